"""The pattern climb: a chooser found by hill climbing against the lookahead guesser.

The word JAZZ has three *patterns*: `j___`, `_a__` and `__zz`. Each pattern has a multiplier, and a
word's weight is the product of its patterns' multipliers. The climb changes one multiplier at a
time, and keeps each change that raises the guesser's expected misses.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game, as_game
from equilibrium.nash.checkpoints import SavedWork
from equilibrium.nash.notes import SAVE_SECONDS
from equilibrium.players.climb.ascent import STEPS, Ascent, Place, State
from equilibrium.players.climb.factors import factors_of
from equilibrium.players.guessers.lookahead import openers
from equilibrium.support.arguments import refusal, require_choice
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.clock import Stopwatch, cutoff_for
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike, write_ranking
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.loading import Words


@dataclass(frozen=True, eq=False, repr=False)
class Climb(Result):
    """The distribution that a hill climb reached, and how it got there."""

    game: Game
    distribution: Distribution
    multipliers: dict[str, float]  # by pattern, or by word
    expected_misses: float  # against the guesser that it climbed against
    history: tuple[float, ...]  # the expected misses at the start and after each sweep
    place: Place  # where it stopped
    seconds: float
    against: str = "lookahead"
    per_word: bool = False
    is_exact: bool = True  # else time ran out even for measuring it, and the value is too high

    def _summary(self) -> Fields:
        return {"length": self.game.length, "finished": self.finished} | super()._summary()

    @property
    def finished(self) -> bool:
        """False if time ran out first."""
        return self.place.step == len(STEPS)

    @property
    def status(self) -> Status:
        """Whether this is the distribution at which the climb ends."""
        return Status.of_search(self.finished)

    def openers(self, **limits: Unpack[Limits]) -> dict[str, float]:
        """Each opening letter's expected misses when greedy play follows it, best first."""
        cutoff = cutoff_for(len(self.game.words), Budget.of(limits).deadline)
        return openers(self.game, self.distribution.probabilities, cutoff)

    def top_patterns(self, count: int = 5) -> list[tuple[str, float]]:
        """The patterns that the chosen word most often has, with their probabilities."""
        return self.game.top_patterns(self.distribution, count)

    def save_multipliers(self, file: PathLike) -> Path:
        """Write a CSV, largest multiplier first."""
        return write_ranking(file, ("pattern", "multiplier"), self.multipliers)


class Variant(NamedTuple):
    """Which guesser a climb is against, and what its multipliers apply to."""

    against: str = "lookahead"
    per_word: bool = False

    @property
    def slug(self) -> str:
        """A name for files: climb, climb-greedy, climb-words or climb-greedy-words."""
        parts = ["climb"]
        if self.against == "greedy":
            parts.append("greedy")
        if self.per_word:
            parts.append("words")
        return "-".join(parts)


@documented
def climb(
    game: Game | Words,
    against: str = "lookahead",
    per_word: bool = False,  # noqa: FBT001, FBT002 (a released signature)
    start: Climb | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Climb:
    """Find a hard distribution of words by hill climbing, starting from equal weights.

    Parameters
    ----------
    game
    against : {"lookahead", "greedy"}
        The guesser whose expected misses the climb raises.
    per_word : bool
        Give each word a multiplier of its own, in place of one for each letter pattern.
    start : Climb, optional
        An earlier climb to go on from, in place of any work in `out`. One with other settings
        gives only its weights.
    out, **limits

    Returns
    -------
    Climb
        The distribution that was reached. A climb that finishes is the same for any `jobs`.

    Examples
    --------
    >>> result = eq.climb(["bill", "fill", "hill", "belt"])
    >>> result.finished, result.expected_misses > result.history[0]
    (True, True)
    """
    require_choice("against", against, ("lookahead", "greedy"))
    budget = Budget.of(limits)
    return resume_climb(SavedWork(out, as_game(game)), Variant(against, per_word), budget, start)


def resume_climb(
    saved: SavedWork, variant: Variant, budget: Budget, given: Climb | None = None
) -> Climb:
    """Go on from the `given` climb, or else from the saved one, and save every few seconds.

    The saved climb is always the one from equal weights, so work on a given one is not saved.
    """
    watch = Stopwatch()
    game = saved.game
    names, factors = factors_of(game, per_word=variant.per_word)
    start = given or saved_climb(saved, variant)
    multipliers = _first_multipliers(game, names, variant, start)
    resumed = start if start and (start.against, start.per_word) == variant else None
    if resumed and resumed.finished:
        return replace(resumed, seconds=watch.seconds)

    ascent = Ascent(game, factors, multipliers, budget, against_greedy=variant.against == "greedy")
    if resumed:
        ascent.state = State(resumed.history, resumed.place, ascent.state.value)
    while True:
        ascent.run(budget.share(most=SAVE_SECONDS))
        result = Climb(
            game=game,
            distribution=game.distribution(ascent.weights),
            multipliers=dict(zip(names, ascent.multipliers, strict=True)),
            expected_misses=ascent.state.value,
            history=ascent.state.history,
            place=ascent.state.place,
            seconds=watch.seconds,
            against=variant.against,
            per_word=variant.per_word,
            is_exact=ascent.is_exact,
        )
        if result.is_exact and given is None:
            note = {name: getattr(result, name) for name in ("multipliers", "history", "place")}
            saved.keep_note(variant.slug, note)
        if result.finished or budget.deadline.passed or not result.is_exact:
            return result


def saved_climb(saved: SavedWork, variant: Variant) -> Climb | None:
    def parse(note: dict[str, Any]) -> Climb:
        names, factors = factors_of(saved.game, per_word=variant.per_word)
        multipliers = [float(note["multipliers"][name]) for name in names]
        history = tuple(map(float, note["history"]))
        step, change, moved = note["place"]
        is_sound = all(0 <= number < np.inf for number in (*multipliers, *history))
        if not (is_sound and step in range(len(STEPS) + 1) and change in range(2 * len(names))):
            raise ValueError("Its numbers are out of range.")
        return Climb(
            game=saved.game,
            distribution=saved.game.distribution(factors.weights(np.array(multipliers))),
            multipliers=dict(zip(names, multipliers, strict=True)),
            expected_misses=history[-1],
            history=history,
            place=Place(int(step), int(change), bool(moved)),
            seconds=0.0,
            against=variant.against,
            per_word=variant.per_word,
        )

    return saved.note(variant.slug, parse)


def _first_multipliers(
    game: Game, names: list[str], variant: Variant, start: Climb | None
) -> list[float]:
    if start is None:
        return [1.0] * len(names)
    if not isinstance(start, Climb):
        raise refusal("start", "an earlier Climb", start)
    if start.game.fingerprint != game.fingerprint:
        raise InputError("The climb to start from is for other words or other rules.")
    if start.per_word == variant.per_word:
        return [start.multipliers[name] for name in names]
    if variant.per_word:
        return list((start.distribution.probabilities * len(names)).tolist())
    raise InputError(f"A climb by word has no patterns to start from. Give {option('per_word')}.")
