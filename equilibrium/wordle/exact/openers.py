"""A proved lower bound on what each opener costs against one chooser.

The least of them bounds the whole game, since every strategy begins with some opener. Raising them
is the long part of any proof. Each opener is a piece of work by itself, so they run side by side,
here or on a cluster, and are saved as they finish.
"""

import hashlib
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from equilibrium.support.arrays import Bools, Ints
from equilibrium.support.cluster import Allowance, Cluster
from equilibrium.support.limits import Budget, Deadline
from equilibrium.wordle.exact.search import Search, opening_tag
from equilibrium.wordle.exact.workspace import NEVER
from equilibrium.wordle.puzzle import Wordle

ENOUGH = 0  # a ceiling that every bound has reached, and that so ends the work
SLICE_SECONDS = 15.0  # on a cluster, where the work is saved only when a slice comes back

_worker = threading.local()  # a cluster's thread keeps its search, and so its table, between slices


class Chooser(NamedTuple):
    """Whole weights for the answers, and any limit on guesses. A word of no weight is left out."""

    weights: Ints
    limit: int | None = None

    @property
    def words(self) -> Ints:
        return np.flatnonzero(self.weights)

    @property
    def total(self) -> int:
        return int(self.weights.sum())

    @property
    def digest(self) -> str:
        text = repr((self.weights.tolist(), self.limit))
        return hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass
class OpenerBounds:
    """`order` has the openers that count, likeliest first. The other arrays are by guess."""

    chooser: Chooser
    order: Ints
    lower: Ints
    is_exact: Bools

    @classmethod
    def first(cls, search: Search, chooser: Chooser, openers: Ints) -> "OpenerBounds":
        """The bounds that need no search."""
        search.prepare(chooser.weights, width=1)
        bounds, ratings = search.rated_openers(chooser.words)
        order = openers[np.argsort(ratings[openers], kind="stable")]
        return cls(chooser, order, bounds, np.zeros(len(bounds), bool))

    @property
    def least(self) -> int:
        """No strategy costs less."""
        return int(self.lower[self.order].min())

    def best(self, count: int) -> Ints:
        """The cheapest openers among those whose cost is known. Ties go to the earliest."""
        known = np.sort(self.order[self.is_exact[self.order]])
        return np.asarray(known[np.argsort(self.lower[known], kind="stable")[:count]])

    def pending(self, ceiling: int) -> Ints:
        """The openers that could still cost less than the ceiling, and whose cost is not known."""
        return self.order[((self.lower < ceiling) & ~self.is_exact)[self.order]]

    def ceiling(self, count: int) -> int:
        """The cost under which just the best `count` openers lie, with any that tie the last."""
        costs = self.lower[self.is_exact]
        return int(np.sort(costs)[count - 1]) + 1 if len(costs) >= count else NEVER

    def progress(self, ceiling: int) -> tuple[str, float]:
        """A status, and the share that is done."""
        done = len(self.order) - len(self.pending(ceiling))
        return f"{done:,} of {len(self.order):,} openers", done / len(self.order)

    def record(self, opener: int, ceiling: int, cost: int) -> None:
        self.lower[opener] = max(self.lower[opener], cost)
        self.is_exact[opener] = cost < ceiling

    def fields(self) -> dict[str, Any]:
        return {
            "weights": self.chooser.weights.tolist(),
            "limit": self.chooser.limit,
            "order": self.order.tolist(),
            "lower": self.lower.tolist(),
            "exact": np.flatnonzero(self.is_exact).tolist(),
        }

    @classmethod
    def of_fields(cls, game: Wordle, openers: Ints, fields: dict[str, Any]) -> "OpenerBounds":
        weights, order, lower, exact = (
            np.array(fields[name], np.int64) for name in ("weights", "order", "lower", "exact")
        )
        is_for_game = weights.shape == game.weights.shape and lower.shape == (len(game.guesses),)
        if not (is_for_game and np.array_equal(np.sort(order), np.sort(openers))):
            raise ValueError("It does not have a bound for every opener.")
        if weights.min() < 0 or not weights.any():
            raise ValueError("Its weights are no distribution.")
        is_exact = np.zeros(len(lower), bool)
        is_exact[exact] = True
        return cls(Chooser(weights, fields["limit"]), order, lower, is_exact)


@dataclass(frozen=True)
class Prover:
    """What raises the bounds. `tick` is called now and then, to save them or to show progress."""

    search: Search
    budget: Budget
    cluster: Cluster | None = None
    tick: Callable[[], None] = lambda: None

    def raise_bounds(
        self,
        bounds: OpenerBounds,
        ceiling: Callable[[], int],
        deadline: Deadline,
        among: Ints | None = None,
    ) -> None:
        """Search until every opener's cost is known, or has reached the ceiling, which may fall."""

        def pending() -> Ints:
            openers = bounds.pending(ceiling())
            return openers if among is None else openers[np.isin(openers, among)]

        while self.cluster and self.cluster.threads and len(pending()) and not deadline.passed:
            self._on_cluster(self.cluster, bounds, pending(), ceiling(), deadline)

        def requests() -> Iterator[tuple[int, int]]:
            for opener in pending().tolist():
                if bounds.lower[opener] < (now := ceiling()):
                    yield opener, now

        def must_halt() -> bool:
            self.tick()
            return deadline.passed

        self.search.prepare(bounds.chooser.weights)
        tag = opening_tag(bounds.chooser.limit)
        self.search.try_openers(bounds.chooser.words, tag, requests(), bounds.record, must_halt)

    def _on_cluster(
        self,
        cluster: Cluster,
        bounds: OpenerBounds,
        openers: Ints,
        ceiling: int,
        deadline: Deadline,
    ) -> None:
        """One slice for each of its threads."""
        threads = min(cluster.threads, len(openers))
        allowance = cluster.allowance(replace(self.budget, deadline=deadline), threads)
        slice_of = partial(_slice, self.search.game, bounds.chooser, ceiling, allowance)
        calls = {thread: partial(slice_of, openers[thread::threads]) for thread in range(threads)}
        for _, costs in cluster.run(calls, deadline):
            for opener, cost in costs.items():
                bounds.record(opener, ceiling, cost)
            self.tick()


def _slice(
    game: Wordle, chooser: Chooser, ceiling: int, allowance: Allowance, openers: Ints
) -> dict[int, int]:
    """The costs of as many openers as a slice has time for. It finishes any that it begins."""
    end = Deadline(max(0.0, allowance.end - time.time()))
    if getattr(_worker, "fingerprint", None) != game.fingerprint:
        _worker.search = Search(game, Budget(end, 1, allowance.memory, None))
        _worker.fingerprint = game.fingerprint
    _worker.search.prepare(chooser.weights)
    own_end = Deadline(SLICE_SECONDS)
    requests = ((opener, ceiling) for opener in openers.tolist() if not own_end.passed)
    costs: dict[int, int] = {}

    def hear(opener: int, _: int, cost: int) -> None:
        costs[opener] = cost

    tag = opening_tag(chooser.limit)
    _worker.search.try_openers(chooser.words, tag, requests, hear, lambda: end.passed)
    return costs
