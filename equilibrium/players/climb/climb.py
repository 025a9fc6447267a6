"""The pattern climb: a chooser found by hill climbing against the lookahead guesser.

Each (letter, pattern) has a multiplier, and a word's weight is the product over its letters. The
climb changes one multiplier at a time, and keeps each change that raises the expected misses.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Unpack

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import MISS, Game
from equilibrium.game.greedy import greedy_misses
from equilibrium.game.objective import Objective
from equilibrium.game.positions import word_keys
from equilibrium.game.workspace import NO_LETTER
from equilibrium.native.threads import Threads
from equilibrium.players.climb.kernel import Climber, Factors, set_multiplier, try_changes
from equilibrium.players.guessers.heuristics import opener_costs, openers
from equilibrium.support.arrays import Floats, Ints, offsets
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.clock import Stopwatch
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike, write_ranking

STEPS = (2.0, 1.41, 1.19)
MEMO_BYTES = 32


class Place(NamedTuple):
    """How far a climb has got: which step, the next change, and whether this sweep has moved."""

    step: int = 0
    change: int = 0
    moved: bool = False


@dataclass(frozen=True, eq=False)
class Climb:
    game: Game
    distribution: Distribution
    multipliers: dict[str, float]  # by pattern, or by word
    expected_misses: float  # against the guesser that it climbed against
    history: tuple[float, ...]  # the expected misses at the start and after each sweep
    place: Place  # where it stopped
    seconds: float

    @property
    def finished(self) -> bool:
        """False if time ran out first."""
        return self.place.step == len(STEPS)

    def openers(self) -> dict[str, float]:
        """Each opening letter's expected misses when greedy play follows it, best first."""
        return openers(self.game, self.distribution.probabilities)

    def top_patterns(self, count: int = 5) -> list[tuple[str, float]]:
        """The patterns that the chosen word most often has, with their probabilities."""
        game, weights = self.game, self.distribution.probabilities
        shares = [
            (game.pattern(letter, reply), float(share))
            for letter, replies in enumerate(game.replies)
            for reply, share in enumerate(np.bincount(replies, weights))
            if reply != MISS and share
        ]
        return sorted(shares, key=lambda pair: -pair[1])[:count]

    def save_multipliers(self, file: PathLike) -> Path:
        return write_ranking(file, ("pattern", "multiplier"), self.multipliers)


def climb(
    game: Game,
    against: str = "lookahead",
    per_word: bool = False,
    start: Climb | None = None,
    **limits: Unpack[Limits],
) -> Climb:
    """Climb from equal weights, or go on with a climb that ran out of time.

    `per_word` gives each word a multiplier of its own. A climb that finishes is the same for any
    number of jobs.
    """
    if against not in ("lookahead", "greedy"):
        raise InputError(f"The climb plays against lookahead or greedy, not {against!r}.")
    watch, budget = Stopwatch(), Budget(**limits)
    names, factors = _word_factors(game) if per_word else _pattern_factors(game)
    with Threads(budget.jobs) as threads:
        ascent = _Ascent(game, factors, against == "greedy", threads, budget)
        ascent.reset([start.multipliers[name] if start else 1.0 for name in names])
        place, history = (start.place, list(start.history)) if start else (Place(), [ascent.value])
        while place.step < len(STEPS) and not ascent.halted:
            place = ascent.sweep(place)
            history.append(ascent.value)
            budget.report(
                f"Length {game.length}: climbing",
                f"{ascent.value:.4f} misses",
                place.step / len(STEPS),
            )
    multipliers = dict(zip(names, ascent.climbers[0].multipliers.tolist(), strict=True))
    distribution = game.distribution(ascent.weights)
    return Climb(
        game, distribution, multipliers, ascent.value, tuple(history), place, watch.seconds
    )


def restored(
    game: Game, multipliers: dict[str, float], history: list[float], place: list[int]
) -> Climb:
    """A climb, from the fields that were saved of it."""
    names, factors = _word_factors(game) if game.words[0] in multipliers else _pattern_factors(game)
    each = np.array([multipliers[name] for name in names], float)[factors.factors]
    distribution = game.distribution(np.multiply.reduceat(each, factors.factor_starts[:-1]))
    step, change, moved = place
    return Climb(
        game,
        distribution,
        multipliers,
        history[-1],
        tuple(history),
        Place(step, change, bool(moved)),
        0.0,
    )


class _Ascent:
    """A climb in progress, with a copy of its state for each thread."""

    def __init__(
        self, game: Game, factors: Factors, plain: bool, threads: Threads, budget: Budget
    ) -> None:
        self.game, self.plain, self.threads, self.deadline = game, plain, threads, budget.deadline
        self.value, self.halted = 0.0, False
        self.changes = 2 * (len(factors.word_starts) - 1)
        entries = max(16, min(budget.memory // MEMO_BYTES, 64 * len(game.words)))
        memo = np.zeros((1 << entries.bit_length() - 1, MEMO_BYTES // 8), np.int64)
        letters = [NO_LETTER] if plain else range(len(game.alphabet))
        openings = game.openings
        self.climbers = [
            Climber(
                game.workspace(), factors, np.ones(self.changes // 2), openings.members,
                openings.starts, np.tile(np.array(letters, np.int64), (len(openings), 1)),
                np.zeros(len(openings)), word_keys(len(game.words)), memo, thread, threads.size,
            )
            for thread in range(threads.size)
        ]  # fmt: skip

    @property
    def weights(self) -> Floats:
        return np.array(self.climbers[0].work.words["weight"])

    def reset(self, multipliers: list[float]) -> None:
        for factor, multiplier in enumerate(multipliers):
            for climber in self.climbers:
                set_multiplier(climber, factor, multiplier)
        game, weights = self.game, self.weights / self.weights.sum()
        if self.plain:
            misses = greedy_misses(game.workspace(weights), game.openings)
            self.value = float(weights[game.openings.members] @ misses)
        else:
            self.value = float(
                opener_costs(game, weights, Objective(), game.openings).min(axis=1).sum()
            )

    def sweep(self, place: Place) -> Place:
        """Try each multiplier up and then down. After a sweep that moves none, the step shrinks."""
        step, first, moved = place
        end = np.array([0 if self.deadline.passed else self.changes])

        def work(thread: int) -> tuple[int, float]:
            reached = try_changes(self.climbers[thread], first, end, STEPS[step], self.value, 0, 1)
            end.fill(0)  # the others need not finish too
            return reached

        results = self.threads.run(work, self.deadline, halt=lambda: end.fill(0))
        change, value = max(results)
        leader = self.climbers[results.index((change, value))]
        for climber in self.climbers:
            climber.multipliers[:], climber.work.words[:] = leader.multipliers, leader.work.words
        moved, self.value, self.halted = moved or value > self.value, value, change < self.changes
        return Place(step, change, moved) if self.halted else Place(step + (not moved))


def _factors(factor_of: Ints, word_of: Ints, words: int) -> Factors:
    """From pairs of a factor and a word that it applies to."""
    return Factors(
        word_of[np.argsort(factor_of, kind="stable")],
        offsets(np.bincount(factor_of)),
        factor_of[np.argsort(word_of, kind="stable")],
        offsets(np.bincount(word_of, minlength=words)),
    )


def _word_factors(game: Game) -> tuple[list[str], Factors]:
    every = np.arange(len(game.words))
    return list(game.words), _factors(every, every, len(every))


def _pattern_factors(game: Game) -> tuple[list[str], Factors]:
    """The commonest pattern comes first."""
    letters, words = np.nonzero(game.replies)
    codes = letters * game.reply_count + game.replies[letters, words]
    distinct, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    names = [game.pattern(*divmod(code, game.reply_count)) for code in distinct[order].tolist()]
    return names, _factors(np.argsort(order)[which], words, len(game.words))
