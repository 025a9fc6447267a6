"""Running slices of contests on a Dask cluster. Contests travel whole, so no disk is shared."""

import queue
import threading
import time
from collections.abc import Iterator
from typing import Any, Self, TypeVar

from joblib import Parallel, delayed, parallel_config

from equilibrium.studies.fair.contest import Contest
from equilibrium.support.budget import LEAST_MEMORY, Budget
from equilibrium.support.clock import Deadline
from equilibrium.support.errors import InputError, missing_extra, option

CONNECT_SECONDS = 10
GRACE_SECONDS = 2
LONGEST_SLICE = 60

Key = TypeVar("Key")


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise missing_extra(f"{option('scheduler')}", "cluster") from error
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS)
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(
                f"No Dask scheduler with a worker answers at {address}. "
                f"Start `dask scheduler` and `dask worker`, or leave out {option('scheduler')}."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    @property
    def threads(self) -> int:
        return max(1, int(sum(self._client.nthreads().values())))

    def run(
        self, contests: dict[Key, Contest], gap: float, seconds: float, budget: Budget
    ) -> Iterator[tuple[Key, Contest]]:
        """Give each contest a slice, and yield them as they come back, until the time is up.

        Dask runs a lost worker's slices again elsewhere.
        """
        threads, remaining = self.threads, budget.deadline.remaining
        # A slice is saved only when it comes back, so none may be long.
        seconds = min(
            seconds, max(LONGEST_SLICE, remaining / 4), remaining * threads / len(contests)
        )
        memory, end = max(LEAST_MEMORY, budget.memory // threads), time.time() + remaining
        calls = [
            delayed(_slice)(number, contest, gap, seconds, end, memory)
            for number, contest in enumerate(contests.values())
        ]
        results: queue.SimpleQueue[Any] = queue.SimpleQueue()

        def collect() -> None:
            try:
                with parallel_config(backend="dask", client=self._client):
                    pool = Parallel(
                        -1, batch_size=1, pre_dispatch="all", return_as="generator_unordered"
                    )
                    for result in pool(calls):
                        results.put(result)
            except BaseException as error:
                results.put(error)

        threading.Thread(target=collect, daemon=True).start()
        for _ in calls:
            try:
                result = results.get(timeout=min(budget.deadline.remaining + GRACE_SECONDS, 1e6))
            except queue.Empty:
                return
            if isinstance(result, BaseException):
                raise InputError(
                    f"The cluster failed: {result!r}. Check that every worker has this version of "
                    "hangman-equilibrium, and run the command again to resume."
                ) from result
            key, contest = list(contests)[result[0]], result[1]
            contest.arena.attach(contests[key].arena.out)
            yield key, contest


def _slice(
    key: int, contest: Contest, gap: float, seconds: float, end: float, memory: int
) -> tuple[int, Contest]:
    """`end` cuts short a slice that starts late, after its first worker was lost."""
    if (allowed := min(seconds, end - time.time())) > 0:
        contest.work(gap, Budget(Deadline(allowed), 1, memory, None))
    return key, contest
