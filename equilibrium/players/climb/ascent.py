"""A climb in progress: its sweeps, and a copy of its state for each thread."""

import math
import threading
from typing import NamedTuple

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.native.threads import run_with_joblib
from equilibrium.players.climb.kernel import (
    LEAST_GAIN,
    Climber,
    Factors,
    measure_openers,
    take_multipliers,
    try_stretch,
)
from equilibrium.players.climb.valuation import MEMO_ENTRY, Splits, Valuer
from equilibrium.players.guessers.lookahead import opener_costs
from equilibrium.support.arrays import Bools, Floats
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Deadline, cutoff_for

STEPS = (2.0, 1.41, 1.19)  # what a multiplier is raised or lowered by, coarsest first
MEMO_ENTRIES_A_WORD = 64
SHORT_LIST = 1000  # words. Up to here one word can tip the order of openers, so all are tried


class Place(NamedTuple):
    """How far a climb has got: which step, the next change, and whether this sweep has moved."""

    step: int = 0
    change: int = 0
    moved: bool = False


class State(NamedTuple):
    """A climb's progress, and the guesser's expected misses there."""

    history: tuple[float, ...]  # the value at the start and after each sweep, whole or begun
    place: Place
    value: float

    @property
    def progress(self) -> tuple[int, int]:
        """The whole sweeps made, and the changes tried since."""
        begun = 1 if self.place.change else 0
        return len(self.history) - begun, self.place.change


class Ascent:
    """A *sweep* tries raising and lowering every multiplier once, in *stretches* of changes."""

    def __init__(
        self,
        game: Game,
        factors: Factors,
        multipliers: list[float],
        budget: Budget,
        *,
        against_greedy: bool,
    ) -> None:
        """The guesser is `lookahead`, unless the climb is `against_greedy`."""
        self._game = game
        self._factors = factors
        self._against_greedy = against_greedy
        self._climbers: list[Climber] = []  # made only once there is time to climb
        self._leader = np.array(multipliers)  # those that `state` is for
        weights = self.weights
        cutoff = cutoff_for(len(weights), budget.deadline)
        value = _expected_misses(
            game, weights / weights.sum(), cutoff, against_greedy=against_greedy
        )
        self.is_exact = (
            against_greedy or not cutoff.passed
        )  # else lookahead had no time for some openers
        self.state = State((value,), Place(), value)

    @property
    def weights(self) -> Floats:
        return self._factors.weights(self._leader)

    @property
    def multipliers(self) -> list[float]:
        return list(self._leader.tolist())

    def run(self, budget: Budget) -> None:
        """Sweep until the climb ends or the time is up. The first to end a sweep leads the rest."""
        if budget.deadline.passed:
            return
        if not self._climbers:
            self._climbers = _climbers(
                self._game, self._factors, budget, against_greedy=self._against_greedy
            )
        halted = np.zeros((budget.jobs, 1), bool)
        lock = threading.Lock()
        over = threading.Event()

        def work(thread: int) -> None:
            climber = self._climbers[thread]
            while True:
                with lock:
                    is_finished = self.state.place.step == len(STEPS)
                    if is_finished or over.is_set() or budget.deadline.passed:
                        return
                    halted[thread] = False
                    start = self.state
                    multipliers = self._leader
                take_multipliers(climber, multipliers)
                reached = _sweep(climber, start, halted[thread])
                with lock:
                    if reached.progress > self.state.progress:
                        self.state = reached
                        self._leader = climber.multipliers.copy()
                        halted[:] = True
                status = f"{reached.value:.4f} misses"
                done = reached.place.step / len(STEPS)
                budget.report(f"Length {self._game.length}: climbing", status, done)

        def halt() -> None:
            with lock:
                over.set()
                halted[:] = True

        run_with_joblib(work, budget.jobs, budget.deadline, halt)


def _climbers(
    game: Game, factors: Factors, budget: Budget, *, against_greedy: bool
) -> list[Climber]:
    """One for each thread. Their words have no weight until they take some multipliers."""
    entries = min(budget.memory // (8 * MEMO_ENTRY), MEMO_ENTRIES_A_WORD * len(game.words))
    memo = np.zeros((1 << (entries.bit_length() - 1), MEMO_ENTRY), np.int64)
    splits = Splits.of(game, against_greedy=against_greedy)
    boards = len(game.openings)
    openers = splits.part_of.shape[1]
    return [
        Climber(
            valuer=Valuer.weightless(game, splits, memo),
            factors=factors,
            multipliers=np.ones(len(factors.word_starts) - 1),
            openers=np.tile(np.arange(openers), (boards, 1)),
            distances=np.zeros((boards, openers)),
            costs=np.zeros(boards),
            thread=thread,
            threads=budget.jobs,
        )
        for thread in range(budget.jobs)
    ]


def _sweep(climber: Climber, state: State, halted: Bools) -> State:
    """Try each multiplier up and then down. After a sweep with no gain, the step shrinks."""
    step, first, _ = state.place
    change = first
    value = measure_openers(climber)
    while change < 2 * len(climber.multipliers) and not halted[0]:
        change, value = _stretch(climber, change, STEPS[step], value, halted)
    if change == first:
        return state
    earlier = state.history[:-1] if first else state.history
    has_moved = value > earlier[-1] + LEAST_GAIN / 2  # and not by rounding alone
    if change < 2 * len(climber.multipliers):
        place = Place(step, change, has_moved)
    else:
        place = Place(step if has_moved else step + 1)
    return State((*earlier, value), place, value)


def _stretch(
    climber: Climber, first: int, step: float, value: float, halted: Bools
) -> tuple[int, float]:
    """Try some changes, and return the next one and the value. If halted, it changes nothing.

    Should an opener that was left out spoil the gain, the stretch is made again with all of them.
    """
    multipliers = climber.multipliers.copy()
    is_short = len(climber.valuer.work.words) <= SHORT_LIST
    for drift in [math.inf] if is_short else [0.0, math.inf]:
        change, has_changed = try_stretch(climber, first, halted, step, value, drift)
        if not halted[0]:
            reached = measure_openers(climber) if has_changed else value
            if reached > value or not has_changed:
                return change, reached
        take_multipliers(climber, multipliers)
    return first, value


def _expected_misses(
    game: Game, weights: Floats, cutoff: Deadline, *, against_greedy: bool
) -> float:
    if against_greedy:
        return float(weights @ game.greedy_play(weights))
    return float(opener_costs(game, weights, Objective(), game.openings, cutoff).min(axis=1).sum())
