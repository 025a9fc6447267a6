"""The pattern climb: a chooser found by hill climbing against the lookahead guesser.

Each (letter, pattern) has a multiplier, and a word's weight is the product over its letters. The
climb changes one multiplier at a time, and keeps each change that raises the expected misses.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.nash.checkpoints import SAVE_SECONDS, SavedWork
from equilibrium.players.climb.ascent import STEPS, Ascent, Place, State
from equilibrium.players.climb.factors import factors_of
from equilibrium.players.guessers.lookahead import openers
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.clock import Stopwatch, cutoff_for
from equilibrium.support.errors import InputError, option, require_choice
from equilibrium.support.files import PathLike, write_ranking
from equilibrium.support.results import Fields, Result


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


def climb(
    game: Game,
    against: str = "lookahead",
    per_word: bool = False,
    start: Climb | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Climb:
    """Climb from equal weights, or go on from `start` or from the work saved in the folder `out`.

    `per_word` gives each word a multiplier of its own. A `start` of another variant gives only its
    weights. A climb that finishes is the same for any number of jobs.
    """
    require_choice("against", against, ("lookahead", "greedy"))
    return resume_climb(SavedWork(out, game), against, per_word, Budget.of(limits), start)


def resume_climb(
    saved: SavedWork, against: str, per_word: bool, budget: Budget, start: Climb | None = None
) -> Climb:
    watch = Stopwatch()
    game = saved.game
    names, factors = factors_of(game, per_word)
    is_given = start is not None
    start = start or saved_climb(saved, against, per_word)
    is_same = start is not None and (start.against, start.per_word) == (against, per_word)
    multipliers = _first_multipliers(game, names, per_word, start)
    if start and is_same and start.finished:
        return replace(start, seconds=watch.seconds)

    ascent = Ascent(game, factors, multipliers, against == "greedy", budget)
    if start and is_same:
        ascent.state = State(start.history, start.place, ascent.state.value)
    while True:
        ascent.run(budget.share(most=SAVE_SECONDS))
        history, place, value = ascent.state
        chooser = game.distribution(ascent.weights)
        named = dict(zip(names, ascent.multipliers, strict=True))
        result = Climb(
            game, chooser, named, value, history, place, watch.seconds, against, per_word
        )
        if not ascent.is_exact:
            return replace(result, is_exact=False)
        if not is_given:  # what is saved must be the climb from equal weights
            note = {"multipliers": result.multipliers, "history": history, "place": place}
            saved.keep_note(_note_name(against, per_word), note)
        if result.finished or budget.deadline.passed:
            return result


def saved_climb(saved: SavedWork, against: str, per_word: bool) -> Climb | None:
    def parse(note: dict[str, Any]) -> Climb:
        names, factors = factors_of(saved.game, per_word)
        multipliers = {name: float(note["multipliers"][name]) for name in names}
        history = tuple(map(float, note["history"]))
        step, change, moved = note["place"]
        is_sound = all(0 <= number < np.inf for number in (*multipliers.values(), *history))
        if not (is_sound and step in range(len(STEPS) + 1) and change in range(2 * len(names))):
            raise ValueError("Its numbers are out of range.")
        chooser = saved.game.distribution(factors.weights(np.array(list(multipliers.values()))))
        place = Place(int(step), int(change), bool(moved))
        return Climb(
            saved.game, chooser, multipliers, history[-1], history, place, 0.0, against, per_word
        )

    return saved.note(_note_name(against, per_word), parse)


def _note_name(against: str, per_word: bool) -> str:
    return "climb" + "-greedy" * (against == "greedy") + "-words" * per_word


def _first_multipliers(
    game: Game, names: list[str], per_word: bool, start: Climb | None
) -> list[float]:
    if start is None:
        return [1.0] * len(names)
    if start.game.fingerprint != game.fingerprint:
        raise InputError("The climb to start from is for other words or other rules.")
    if start.per_word == per_word:
        return [start.multipliers[name] for name in names]
    if per_word:
        return list((start.distribution.probabilities * len(names)).tolist())
    raise InputError(f"A climb by word has no patterns to start from. Give {option('per_word')}.")
