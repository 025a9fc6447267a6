"""Sharing the time among the contests, here or on a cluster."""

import math
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from equilibrium.studies.fair.cluster import Cluster
from equilibrium.studies.fair.contest import Contest
from equilibrium.support.budget import Budget

GROWTH = 1.5  # of a contest's slice of time, from pass to pass

Key = TypeVar("Key")


class Schedule(Generic[Key]):
    """Contests are taken in the order given. `on_settled` hears of each one once."""

    def __init__(
        self, contests: dict[Key, Contest], budget: Budget,
        cluster: Cluster | None, on_settled: Callable[[Key], None],
    ) -> None:  # fmt: skip
        self.contests, self.budget, self.cluster = contests, budget, cluster
        self._on_settled, self._unheard = on_settled, list(contests)

    def play(self, gap: float) -> None:
        """Pass over the unfinished contests. A pass keeps half the time for those that need it."""
        seconds, deadline = 0.0, self.budget.deadline
        self.announce()
        while not deadline.passed and (
            pending := {key: one for key, one in self.contests.items() if one.wanted(gap)}
        ):
            cluster = self.cluster if self.cluster and self.cluster.threads else None
            run = cluster.run if cluster else _run_here
            abreast = min(len(pending), cluster.threads) if cluster else 1
            even = deadline.remaining * abreast / len(pending)
            seconds = even if abreast == len(pending) else max(even / 2, seconds * GROWTH)
            for key, contest in run(pending, gap, seconds, self.budget):
                self.contests[key] = contest
                self.announce()

    def announce(self, unfinished_too: bool = False) -> None:
        for key in list(self._unheard):
            if unfinished_too or not self.contests[key].wanted(math.inf):
                self._unheard.remove(key)
                self._on_settled(key)


def _run_here(
    contests: dict[Key, Contest], gap: float, seconds: float, budget: Budget
) -> Iterator[tuple[Key, Contest]]:
    for (key, contest), time in budget.divide(list(contests.items())):
        if not budget.deadline.passed:
            contest.work(gap, time.share(most=seconds))
            yield key, contest
