"""Proving what a chooser is worth, by an exact search of every opener.

A target or an aim is in mean guesses. A ceiling is the same in the chooser's whole weights.
"""

import math
from typing import Any

import numpy as np

from equilibrium.exact.saved import Notes, Saver
from equilibrium.support.arrays import Ints
from equilibrium.support.cluster import Cluster
from equilibrium.support.limits import Budget, Deadline
from equilibrium.wordle.exact.openers import ENOUGH, Chooser, OpenerBounds, Prover, openers_done
from equilibrium.wordle.exact.search import Search
from equilibrium.wordle.puzzle import Wordle

# With too little time for its target, a proof aims this many guesses lower. Each takes a fraction
# of the time of the one before.
STEPS_DOWN = (0.0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
SAMPLE_STEP = 50  # every so many openers are tried first, to see if there is time for them all
SAMPLE_MARGIN = 1.3
AMPLE_SECONDS = 30.0  # with so much time for each opener in the sample, it is not worth taking


class Proof:
    """`bounds` is the work on the latest chooser, and `best` is the one that has proved most."""

    def __init__(self, search: Search, notes: Notes[Wordle], cluster: Cluster | None) -> None:
        self.bounds: OpenerBounds | None = None
        self.best: OpenerBounds | None = None
        self.saver = Saver(self._save)
        self._search = search
        self._notes = notes
        self._cluster = cluster
        notes.note("chooser", self._resume)

    @property
    def lower(self) -> float:
        """In mean guesses. Every game takes one."""
        return _mean(self.best) if self.best else 1.0

    def could_reach(self, target: float) -> bool:
        """Whether there is work in hand on a chooser that no opener is known to hold under that."""
        return self.bounds is not None and not len(self.refuting(target))

    def refuting(self, target: float) -> Ints:
        """The openers that are known to hold the latest chooser under the target."""
        assert self.bounds
        known = self.bounds.best(len(self.bounds.order))
        return np.asarray(known[self.bounds.lower[known] < _cost(self.bounds, target)])

    def begin(self, chooser: Chooser, first_openers: Ints) -> None:
        """Turn to another chooser. The openers that are likeliest to refute it go first."""
        self.bounds = OpenerBounds.first(self._search, chooser, self._search.game.openers)
        order = dict.fromkeys([*first_openers.tolist(), *self.bounds.order.tolist()])
        self.bounds.order = np.array(list(order))
        self._keep_best()

    def advance(self, target: float, budget: Budget, *, is_last: bool) -> None:
        """Prove the target, or in too little time as much of it as can be.

        It ends at an opener that refutes the target, unless this chooser `is_last`. Then it proves
        that no opener is better still.
        """
        try:
            for _ in STEPS_DOWN:
                aim = self._affordable(target, budget, is_last=is_last)
                self._raise(aim, budget, budget.deadline, is_last=is_last)
                if (
                    aim == target
                    or budget.deadline.passed
                    or (len(self.refuting(target)) and not is_last)
                ):
                    return
        finally:
            self.saver.now()

    def _affordable(self, target: float, budget: Budget, *, is_last: bool) -> float:
        """The highest aim that a sample of the openers reaches within its share of the time."""
        assert self.bounds
        for step in STEPS_DOWN:
            pending = self.bounds.pending(_cost(self.bounds, target - step))
            sample = pending[SAMPLE_STEP // 2 :: SAMPLE_STEP]
            if not len(pending) and step:
                return target
            seconds = budget.deadline.remaining / SAMPLE_STEP / SAMPLE_MARGIN
            if seconds >= AMPLE_SECONDS * len(sample):
                return target - step
            time = Deadline(seconds, within=budget.deadline)
            self._raise(target - step, budget, time, sample, is_last=is_last)
            if not time.passed:
                return target - step
        return target - STEPS_DOWN[-1]

    def _raise(
        self,
        aim: float,
        budget: Budget,
        deadline: Deadline,
        among: Ints | None = None,
        *,
        is_last: bool,
    ) -> None:
        bounds = self.bounds
        assert bounds
        wanted = _cost(bounds, aim)

        def ceiling() -> int:
            cheapest = int(bounds.lower[bounds.is_exact].min(initial=wanted))
            return cheapest if is_last or cheapest == wanted else ENOUGH

        def tick() -> None:
            budget.report(f"Wordle's value: proving {aim:.4f}", *openers_done(bounds, wanted))
            self.saver()

        Prover(self._search, budget, self._cluster, tick).raise_bounds(
            bounds, ceiling, deadline, among
        )
        self._keep_best()

    def _keep_best(self) -> None:
        if self.bounds and _mean(self.bounds) >= self.lower:
            self.best = self.bounds

    def _save(self) -> None:
        if self.bounds and self.best:
            earlier = None if self.best is self.bounds else self.best.fields()
            self._notes.keep_note("chooser", {"latest": self.bounds.fields(), "earlier": earlier})

    def _resume(self, fields: dict[str, Any]) -> None:
        game = self._search.game
        latest = OpenerBounds.of_fields(game, game.openers, fields["latest"])
        self.best = OpenerBounds.of_fields(
            game, game.openers, fields["earlier"] or fields["latest"]
        )
        self.bounds = latest
        self._keep_best()


def _mean(bounds: OpenerBounds) -> float:
    return bounds.least / bounds.chooser.total


def _cost(bounds: OpenerBounds, mean: float) -> int:
    return math.ceil(mean * bounds.chooser.total)
