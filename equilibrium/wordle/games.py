"""Playing a guesser's strategy against every answer, and ranking the first guesses."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from equilibrium.game.positions import DIGITS, Positions
from equilibrium.game.strategy import Moves, Strategy, unfold
from equilibrium.support.arrays import Bools, Ints
from equilibrium.support.errors import (
    InputError,
    Seed,
    as_seed,
    one_or_more,
    option,
    refusal,
    require_choice,
    require_count,
)
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits, Stopwatch
from equilibrium.support.parameters import WORDLE_WIDTH, documented
from equilibrium.support.results import Fields, Finding, Result, Status
from equilibrium.wordle.claim import opening_mix
from equilibrium.wordle.guessers import (
    SOLVED_GUESSERS,
    Guesser,
    Plan,
    drawn,
    legal_after,
    scores_of,
)
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.sources import as_wordle
from equilibrium.words.loading import Words


@dataclass(frozen=True, eq=False, repr=False)
class Record(Finding):
    """The exact result of one strategy.

    The total and the mean count every secret once, whatever its weight in the guesser's prior. If
    the strategy mixes, every count is an expected one, and `opener` is the likeliest. `proved` says
    that no strategy does better against the prior, with any opener that was given.
    """

    opener: str
    total_guesses: float
    mean_guesses: float
    histogram: dict[int, float]
    guesses: dict[str, float]  # for each secret
    status: Status
    seconds: float
    game: Wordle
    strategy: Strategy
    seed: int = 0  # for the transcripts of a strategy that mixes

    hidden = ("guesses", "game", "strategy", "seed")

    def fields(self) -> Fields:
        return super().fields() | {"games": len(self.guesses)}

    def rows(self) -> list[Fields]:
        return [{"secret": secret, "guesses": count} for secret, count in self.guesses.items()]

    def transcript(self, secret: str) -> list[tuple[str, str]]:
        """Each guess of one game, with its colours."""
        game = self.game
        secret = game.guesses[game.number(secret)]
        if secret not in self.guesses:
            raise InputError(f"{secret!r} is not among the secrets played. Show one that is.")
        words = []
        random = np.random.default_rng(abs(self.seed))
        [spot] = self.strategy.starts()
        answer = game.words.index(secret)
        while len(spot.words) > 1:
            guess, _, after = drawn(self.strategy.options(spot), random)
            words.append(game.guesses[guess])
            spot = after[int(game.replies[guess, answer])]
        return [
            (game.spelled(word), game.colours(word, secret))
            for word in dict.fromkeys([*words, secret])
        ]


@dataclass(frozen=True, repr=False)
class HardAnswer(Result):
    """An answer and the guesses that it takes, which are a mean if the guesser mixes."""

    word: str
    guesses: float


@documented
def evaluate(
    game: Wordle | Words,
    guesser: str = "entropy",
    *,
    opener: str | None = None,
    secrets: Iterable[str] | None = None,
    width: int = WORDLE_WIDTH,
    seed: Seed = 0,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Record:
    """Play a guesser against every answer.

    Parameters
    ----------
    guesser : {"entropy", "pool", "score", "two-step", "search", "optimal", "equilibrium"}
        The way to choose each guess. The last two play the strategies of `optimal` and `solve`.
    secrets : list of str, optional
        Play only these answers, without telling the guesser so.

    Examples
    --------
    >>> puzzle = eq.wordle.load(["bill", "fill", "hill"], guesses=["chef"])
    >>> eq.wordle.evaluate(puzzle).transcript("hill")
    [('chef', 'bybb'), ('hill', 'gggg')]
    """
    watch = Stopwatch()
    budget = Budget.of(limits)
    game = as_wordle(game)
    played = _secrets(game, secrets)
    player = Guesser(game, guesser, width, as_seed(seed), budget)
    is_solved = guesser in SOLVED_GUESSERS
    plan = player.solved(opener, out) if is_solved else _unfolded(player, opener, played)
    chances = plan.guess_chances()[played]
    if opener is not None and len(game.words) == 1 and game.number(opener) != game.guess_of[0]:
        chances = np.pad(chances, ((0, 0), (1, 0)))  # a strategy has no moves for one candidate
    if np.array_equal(chances, chances.round()):
        chances = chances.astype(int)
    needed = chances @ np.arange(chances.shape[1])
    first = opener or next(iter(opening_mix(game, plan.strategy)))
    return Record(
        opener=game.spelled(game.guesses[game.number(first)]),
        total_guesses=needed.sum().item(),
        mean_guesses=float(needed.mean()),
        histogram={n: games for n, games in enumerate(chances.sum(axis=0).tolist()) if games},
        guesses=dict(zip(itertools.compress(game.words, played), needed.tolist(), strict=True)),
        status=plan.status,
        seconds=watch.seconds,
        game=game,
        strategy=plan.strategy,
        seed=player.seed,
    )


def hardest(record: Record, *, count: int | None = 20) -> tuple[HardAnswer, ...]:
    """List the answers that take a guesser the most guesses.

    Parameters
    ----------
    record : Record
        The guesser's games, from `evaluate`.
    count : int or None
        How many to list. None lists them all.

    Examples
    --------
    >>> [answer] = eq.wordle.hardest(eq.wordle.evaluate(["bill", "fill", "hill"]), count=1)
    >>> answer.word, answer.guesses
    ('hill', 3)
    """
    if not isinstance(record, Record):
        raise refusal("record", "the result of wordle.evaluate", record)
    require_count("count", count)
    ranked = sorted(record.guesses.items(), key=lambda item: -round(item[1], DIGITS))
    return tuple(HardAnswer(record.game.spelled(word), guesses) for word, guesses in ranked[:count])


def _secrets(game: Wordle, secrets: Iterable[str] | None) -> Bools:
    """For each answer, whether it is to be played."""
    if secrets is None:
        return np.ones(len(game.words), bool)
    wanted = dict.fromkeys(map(game.spelling.normalize, one_or_more(secrets)))
    answers = set(game.words)
    if strangers := [word for word in wanted if word not in answers]:
        raise InputError(
            f"The secret {strangers[0]!r} is not a possible answer. Add it to {option('answers')}."
        )
    if not wanted:
        raise InputError("There are no secrets to play. Give at least one.")
    return np.array([word in wanted for word in game.words])


def _unfolded(guesser: Guesser, opener: str | None, played: Bools) -> Plan:
    """Write out a guesser's strategy for the `played` answers.

    A position's tag is its last guess, whose demands in hard mode include all the earlier ones.
    """
    game = guesser.game
    game.table(guesser.budget)
    forced = None if opener is None else game.number(opener)
    every_guess = np.arange(len(game.guesses))
    start = len(every_guess)  # a tag of its own, so that an opener that splits nothing leads onward
    turns = itertools.count(1)

    def guess(candidates: Ints, tag: int) -> int:
        if tag == start:
            return guesser.guess(candidates, every_guess) if forced is None else forced
        return guesser.guess(candidates, legal_after(game, every_guess, tag, candidates))

    def policy(positions: Positions, tags: Ints) -> Moves:
        turn = f"guess {next(turns)}"
        guesses = np.full(len(positions), -1)
        for index in np.flatnonzero(positions.totals(played.astype(float))):
            guesser.budget.report("Playing", turn, index / len(positions))
            guesses[index] = guess(positions[index], tags[index])
        return Moves.certain(guesses)

    is_hard = game.mode == "hard"
    strategy = unfold(game, policy, start, lambda _, guesses, __: guesses * is_hard)
    return Plan(strategy, guesser.status)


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

    def rows(self) -> list[Fields]:
        return [opener.rows()[0] for opener in self.guesses]

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.guesses):,} openers, from {self.guesses[0].word}>"


@documented
def rank(
    game: Wordle | Words,
    *,
    count: int | None = None,
    by: str = "bits",
    show: str | None = None,
    **limits: Unpack[Limits],
) -> Ranking:
    """Rank the first guesses by how well they split the answers.

    Parameters
    ----------
    count : int, optional
        How many to list. By default, all.
    by : {"bits", "pool"}
        The most information, or the fewest answers that are expected to be left.
    show : str, optional
        The guess whose replies are counted. By default it is the best.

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
    playable = game.playable(game.openings[0], np.arange(len(game.guesses)))
    openers: list[Opener] = []
    size = 1 + BLOCK_PAIRS // len(game.words)
    for start in range(0, len(playable), size):
        openers += _openers(game, playable[start : start + size])
        budget.report("Ranking", f"{len(openers):,} openers", len(openers) / len(playable))
    ranked = sorted(openers, key=lambda one: -one.bits if by == "bits" else one.expected_pool)
    shown = ranked[0] if show is None else _openers(game, np.array([game.number(show)]))[0]
    played = game.guesses[game.number(shown.word)]
    sizes = Counter(game.colours(played, answer) for answer in game.words)
    return Ranking(tuple(ranked[:count]), shown, dict(sizes.most_common()))


def _openers(game: Wordle, guesses: Ints) -> list[Opener]:
    bits, pool, _ = scores_of(game, game.openings[0], guesses)
    words = (game.spelled(game.guesses[guess]) for guess in guesses)
    return list(map(Opener, words, bits.tolist(), pool.tolist()))
