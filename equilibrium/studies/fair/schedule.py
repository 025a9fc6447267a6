"""Sharing the time among the tasks: side by side on this machine's cores, or on a cluster."""

import math
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from equilibrium.studies.fair.cluster import Cluster
from equilibrium.studies.fair.task import RowTask
from equilibrium.support.budget import LEAST_MEMORY, Budget
from equilibrium.support.clock import Deadline

SLICE_SECONDS = 1.0  # after which a task gives way, at the end of its step
LONGEST_STEP = 0.3  # of the time left, while other tasks wait
HEAD_START, HASTE = 0.15, 6  # urgent tasks get that share of the time first, and then that ratio

Key = TypeVar("Key")


class Schedule(Generic[Key]):
    """Whichever task has had least time goes next. `on_settled` hears of each one once.

    Up to `lanes` run side by side, and they share the threads.
    """

    def __init__(
        self, tasks: dict[Key, RowTask], budget: Budget, lanes: int,
        cluster: Cluster | None, on_settled: Callable[[Key], None],
    ) -> None:  # fmt: skip
        self.tasks, self.budget, self.lanes, self.cluster = tasks, budget, lanes, cluster
        self._on_settled, self._unheard = on_settled, list(tasks)
        self._head_start = HEAD_START * min(budget.deadline.remaining, 1e6)

    def play(self, gap: float) -> None:
        """Work until no task wants more for that gap, or the time is up."""
        deadline = self.budget.deadline
        for key in self.tasks:
            self._announce(key)
        while self.cluster and self.cluster.threads and not deadline.passed and self._pending(gap):
            pending = {key: self.tasks[key] for key in self._pending(gap)}
            for key, task in self.cluster.run(pending, gap, self.budget):
                self.tasks[key] = task
                self._announce(key)
        self._play_here(gap)

    def finish(self) -> None:
        for key, task in self.tasks.items():
            task.conclude()
            if key in self._unheard:
                self._on_settled(key)

    def _pending(self, gap: float) -> list[Key]:
        return [key for key, task in self.tasks.items() if task.wanted(gap)]

    def _play_here(self, gap: float) -> None:
        waiting, stop = self._pending(gap), Deadline(within=self.budget.deadline)
        running: dict[Future[None], Key] = {}
        with ThreadPoolExecutor(self.lanes, "task") as pool:
            try:
                while running or (waiting and not stop.passed):
                    while waiting and len(running) < self.lanes and not stop.passed:
                        abreast = len(waiting) + len(running)
                        waiting.remove(key := min(waiting, key=self._time_had))
                        task = partial(_work, self.tasks[key], gap, self._share(abreast, stop))
                        running[pool.submit(copy_context().run, task)] = key
                    for future in wait(running, 0.1, FIRST_COMPLETED).done:
                        future.result()
                        self._announce(key := running.pop(future))
                        waiting += [key] * bool(self.tasks[key].wanted(gap))
                        self._keep_to_memory(set(running.values()), waiting)
            finally:
                stop.cancel()

    def _time_had(self, key: Key) -> float:
        task = self.tasks[key]
        return task.seconds if task.is_urgent else self._head_start + HASTE * task.seconds

    def _share(self, abreast: int, stop: Deadline) -> Budget:
        """Half of the memory is for the searches' tables, and half for what tasks keep."""
        lanes = min(abreast, self.lanes)
        return replace(
            self.budget,
            deadline=stop.share(LONGEST_STEP if abreast > lanes else 1),
            jobs=self.budget.jobs // lanes,
            memory=max(LEAST_MEMORY, self.budget.memory // 2 // lanes),
        )

    def _keep_to_memory(self, busy: set[Key], waiting: list[Key]) -> None:
        idle = [key for key in self.tasks if key not in busy]
        excess = sum(self.tasks[key].nbytes for key in idle) - max(self.budget.memory / 2, 1e8)
        for key in sorted(idle, key=waiting.__contains__):
            if excess > 0:
                excess -= self.tasks[key].nbytes
                self.tasks[key].shrink()

    def _announce(self, key: Key) -> None:
        if key in self._unheard and not self.tasks[key].wanted(math.inf):
            self._unheard.remove(key)
            self.tasks[key].conclude()
            self._on_settled(key)


def _work(task: RowTask, gap: float, budget: Budget) -> None:
    task.work(gap, budget, pause=Deadline(SLICE_SECONDS))
    if task.wanted(gap):
        task.arena.saved().save_if_due()
    else:
        task.conclude()
