"""Running slices of tasks on a Dask cluster. Tasks travel whole, so no disk is shared."""

import time
from asyncio import CancelledError
from collections.abc import Iterator
from contextlib import suppress
from typing import Self, TypeVar

from equilibrium.studies.fair.task import RowTask
from equilibrium.support.budget import LEAST_MEMORY, Budget
from equilibrium.support.clock import Deadline
from equilibrium.support.errors import InputError, log, missing_extra, option

CONNECT_SECONDS = 10
GRACE_SECONDS = 2
POLL_SECONDS = 0.05
USUAL_SLICE = 8  # seconds: a slice is saved only when it comes back

Key = TypeVar("Key")


class Cluster:
    """`threads` falls to 0 if the cluster is lost, and the work then goes on here."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise missing_extra(option("scheduler"), "cluster") from error
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            self.threads = self._count_threads()
        except (OSError, ValueError) as error:
            raise InputError(
                f"No Dask scheduler with a worker answers at {address}. "
                f"Start `dask scheduler` and `dask worker`, or leave out {option('scheduler')}."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(Exception):
            self._client.close(timeout=GRACE_SECONDS)

    def run(
        self, tasks: dict[Key, RowTask], gap: float, budget: Budget
    ) -> Iterator[tuple[Key, RowTask]]:
        """Give each task a slice, and yield them as they come back, until the time is up.

        Dask runs a lost worker's slices again elsewhere.
        """
        remaining = budget.deadline.remaining
        seconds = remaining * min(1, self.threads / len(tasks))
        limits = (
            gap,
            seconds,
            time.time() + remaining,
            max(LEAST_MEMORY, budget.memory // self.threads),
        )
        end, recount = Deadline(remaining + GRACE_SECONDS), Deadline(CONNECT_SECONDS)
        try:
            futures = {
                key: self._client.submit(_slice, task, *limits, pure=False)
                for key, task in tasks.items()
            }
            while futures and not end.passed:
                time.sleep(POLL_SECONDS)
                if self._client.status != "running":
                    raise ConnectionError("the scheduler does not answer")
                if recount.passed:
                    self.threads, recount = self._count_threads(), Deadline(CONNECT_SECONDS)
                for key in [key for key, future in futures.items() if future.done()]:
                    task = futures.pop(key).result(timeout=CONNECT_SECONDS)
                    task.arena.attach(tasks[key].arena.out)
                    yield key, task
        except (Exception, CancelledError) as error:
            self.threads = 0
            log.warning(f"The cluster failed, so the work goes on here: {error!r}")

    def _count_threads(self) -> int:
        self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        return max(1, int(sum(self._client.nthreads().values())))


def _slice(task: RowTask, gap: float, seconds: float, end: float, memory: int) -> RowTask:
    """`end` cuts short a slice that starts late. A task that gets nowhere gets longer ones."""
    allowed = min(seconds, end - time.time(), USUAL_SLICE * 2**task.stalls)
    if allowed > 0:
        before = task.uncertainty
        task.work(gap, Budget(Deadline(allowed, Deadline(end - time.time())), 1, memory, None))
        task.conclude()
        task.stalls += task.uncertainty > before - 1e-3
    return task
