"""Ranking Wordle's openers by how well they split the answers."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from equilibrium.game.scores import score_rows
from equilibrium.support.arguments import require_choice, require_count
from equilibrium.support.arrays import Ints
from equilibrium.support.docstrings import documented
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import Fields, Result
from equilibrium.wordle.puzzle import FEW_PAIRS, Wordle
from equilibrium.wordle.sources import as_wordle
from equilibrium.words.loading import Words

BLOCK_PAIRS = 4_000_000  # replies held at a time, to rank the openers


@dataclass(frozen=True, repr=False)
class Opener(Result):
    """A first guess, with its information and the candidates that it is expected to leave."""

    word: str
    bits: float
    expected_pool: float


@dataclass(frozen=True, repr=False)
class Ranking(Result):
    """The best first `guesses`. `reply_sizes` counts the answers behind each reply to `shown`."""

    guesses: tuple[Opener, ...]
    shown: Opener
    reply_sizes: dict[str, int]
    cut_short: bool = False  # time ran out before every guess was scored

    def rows(self) -> list[Fields]:
        return [opener.rows()[0] for opener in self.guesses]

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.guesses):,} openers, from {self.guesses[0].word}>"


@documented
def rank(
    game: Wordle | Words,
    count: int | None = 20,
    by: str = "bits",
    show: str | None = None,
    **limits: Unpack[Limits],
) -> Ranking:
    """Rank the first guesses by how well they split the answers.

    Parameters
    ----------
    game : Wordle, or words
        A game from `load`, or its possible answers.
    count : int or None
        How many to list. None lists them all.
    by : {"bits", "pool"}
        The most information, or the fewest answers that are expected to be left.
    show : str, optional
        The guess whose replies are counted. By default it is the best.
    **limits

    Returns
    -------
    Ranking
        The best `guesses`, and the number of answers behind each reply to the one `shown`.

    Examples
    --------
    >>> puzzle = eq.wordle.load(["bill", "fill", "hill"], guesses=["chef"])
    >>> eq.wordle.rank(puzzle).guesses[0].word
    'chef'
    """
    game = as_wordle(game)
    require_count("count", count)
    require_choice("by", by, ("bits", "pool"))
    budget = Budget.of(limits)
    everything = game.openings[0]
    playable = game.playable(everything, np.arange(len(game.guesses)))
    openers: dict[int, Opener] = {}
    size = 1 + BLOCK_PAIRS // len(everything)
    for start in range(0, len(playable), size):
        openers |= _openers(game, playable[start : start + size])
        if len(openers) * len(everything) > FEW_PAIRS and budget.deadline.passed:
            break
    ranked = sorted(
        openers.values(), key=lambda one: -one.bits if by == "bits" else one.expected_pool
    )
    shown = ranked[0]
    if show is not None:
        [shown] = _openers(game, np.array([game.number(show)])).values()
    played = game.guesses[game.number(shown.word)]
    sizes = Counter(game.colours(played, answer) for answer in game.words)
    cut_short = len(openers) < len(playable)
    return Ranking(tuple(ranked[:count]), shown, dict(sizes.most_common()), cut_short)


def _openers(game: Wordle, guesses: Ints) -> dict[int, Opener]:
    rows = np.array(list(game.reply_rows(guesses)))
    every = np.arange(len(guesses))
    bits, pool, _ = score_rows(rows, game.reply_count, game.openings[0], game.weights, every)
    return {
        guess: Opener(game.spelled(game.guesses[guess]), *scores)
        for guess, *scores in zip(guesses.tolist(), bits.tolist(), pool.tolist(), strict=True)
    }
