"""A climb in progress: its sweeps, and a copy of its state for each thread."""

import threading
from typing import NamedTuple

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_misses
from equilibrium.game.objective import Objective
from equilibrium.game.positions import word_keys
from equilibrium.game.workspace import NO_LETTER
from equilibrium.native.threads import run_with_joblib
from equilibrium.players.climb.kernel import Climber, Factors, set_multiplier, try_changes
from equilibrium.players.guessers.lookahead import opener_costs
from equilibrium.support.arrays import Bools, Floats
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Deadline, cutoff_for

STEPS = (2.0, 1.41, 1.19)
MEMO_BYTES = 32


class Place(NamedTuple):
    """How far a climb has got: which step, the next change, and whether this sweep has moved."""

    step: int = 0
    change: int = 0
    moved: bool = False


class State(NamedTuple):
    history: tuple[float, ...]  # the value at the start and after each sweep, whole or begun
    place: Place
    value: float

    @property
    def progress(self) -> tuple[int, int]:
        """The whole sweeps made, and the changes tried since."""
        return len(self.history) - bool(self.place.change), self.place.change


class Ascent:
    def __init__(
        self, game: Game, factors: Factors, multipliers: list[float], plain: bool, budget: Budget
    ) -> None:
        """A `plain` guesser is greedy from its first letter."""
        entries = max(16, min(budget.memory // MEMO_BYTES, 64 * len(game.words)))
        memo = np.zeros((1 << entries.bit_length() - 1, MEMO_BYTES // 8), np.int64)
        letters = np.array([NO_LETTER] if plain else range(len(game.alphabet)), np.int64)
        self._length, openings = game.length, game.openings
        self._climbers = [
            Climber(
                game.workspace(), factors, np.ones(len(multipliers)), openings.members,
                openings.starts, np.tile(letters, (len(openings), 1)), np.zeros(len(openings)),
                word_keys(len(game.words)), memo, thread, budget.jobs,
            )
            for thread in range(budget.jobs)
        ]  # fmt: skip
        for factor, multiplier in enumerate(multipliers):
            if multiplier != 1:
                set_multiplier(self._climbers[0], factor, multiplier)
        weights = self._climbers[0].work.words["weight"]
        cutoff = cutoff_for(len(weights), budget.deadline)
        value = _expected_misses(game, weights / weights.sum(), plain, cutoff)
        self.is_exact = plain or not cutoff.passed  # else lookahead had no time for some openers
        self._take(State((value,), Place(), value), self._climbers[0])

    @property
    def weights(self) -> Floats:
        return np.array(self._leader[1]["weight"])

    @property
    def multipliers(self) -> list[float]:
        return list(self._leader[0].tolist())

    def go_on(self, budget: Budget) -> None:
        """Sweep until the climb ends or the time is up. The first to end a sweep leads the rest."""
        halted = np.zeros((budget.jobs, 1), bool)
        lock, over = threading.Lock(), threading.Event()

        def work(thread: int) -> None:
            climber = self._climbers[thread]
            while True:
                with lock:
                    if (
                        over.is_set()
                        or budget.deadline.passed
                        or self.state.place.step == len(STEPS)
                    ):
                        return
                    halted[thread], start = False, self.state
                    climber.multipliers[:], climber.work.words[:] = self._leader
                reached = _sweep(climber, start, halted[thread])
                with lock:
                    if reached.progress > self.state.progress:
                        self._take(reached, climber)
                        halted.fill(True)
                status, done = f"{reached.value:.4f} misses", reached.place.step / len(STEPS)
                budget.report(f"Length {self._length}: climbing", status, done)

        def halt() -> None:
            with lock:
                over.set()
                halted.fill(True)

        run_with_joblib(work, budget.jobs, budget.deadline, halt)

    def _take(self, state: State, climber: Climber) -> None:
        self.state, self._leader = state, (climber.multipliers.copy(), climber.work.words.copy())


def _sweep(climber: Climber, state: State, halted: Bools) -> State:
    """Try each multiplier up and then down. After a sweep that moves none, the step shrinks."""
    step, first, moved = state.place
    change, value = try_changes(climber, first, halted, STEPS[step], state.value)
    if change == first:
        return state
    history = (*state.history[: -1 if first else None], value)
    moved, is_whole = moved or value > state.value, change >= 2 * len(climber.multipliers)
    return State(
        history, Place(step + (not moved)) if is_whole else Place(step, change, moved), value
    )


def _expected_misses(game: Game, weights: Floats, plain: bool, cutoff: Deadline) -> float:
    if plain:
        misses = greedy_misses(game.workspace(weights), game.openings)
        return float(weights[game.openings.members] @ misses)
    return float(opener_costs(game, weights, Objective(), game.openings, cutoff).min(axis=1).sum())
