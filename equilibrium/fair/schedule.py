"""Sharing the time among the tasks: side by side on this machine's cores, or on a cluster."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from equilibrium.choosers.chooser import Chooser
from equilibrium.fair.tasks import ANY_GAP, RowTask
from equilibrium.support.cluster import Allowance, Cluster
from equilibrium.support.limits import LEAST_MEMORY, Budget, Deadline

# Each comment says what a higher value does.
SLICE_SECONDS = 0.5  # lets a task go on for longer before it gives way, at the end of its step
FIRST_SLICE_SECONDS = 0.1  # does so for its first slice, which is for a rough estimate
LONGEST_STEP = 0.3  # lets one step take more of the time left, while other tasks wait
HEAD_START = 0.15  # gives the urgent tasks more of the time before the others start
HASTE = 6  # and more seconds after that, for each second that the others get
LEAST_KEPT = 100e6  # lets waiting tasks keep more bytes, however small the memory limit
USUAL_SLICE = 8  # seconds on a cluster, where a slice is saved only when it comes back,
SLICE_GROWTH = 0.25  # but it may take this share of its task's time so far, so that any step ends


class Row(NamedTuple):
    """One length against one chooser."""

    length: int
    chooser: Chooser


class Schedule:
    """Whichever task has had least time goes next, so the cheap rows finish first.

    `on_settled` hears of each row once: when its number is proved, or else at the end.
    """

    def __init__(
        self,
        tasks: dict[Row, RowTask],
        budget: Budget,
        cluster: Cluster | None,
        on_settled: Callable[[Row], None],
    ) -> None:
        self._tasks = tasks
        self._budget = budget
        self._cluster = cluster
        self._lanes = 1 if any(task.runs_alone for task in tasks.values()) else budget.jobs
        self._on_settled = on_settled
        self._unannounced = list(tasks)
        self._unfinished = 0  # the tasks that are running or waiting
        self._head_start = HEAD_START * min(budget.deadline.remaining, 1e6)

    def run(self, gap: float) -> None:
        """Work until no task needs more for that gap, or the time is up."""
        for row in self._tasks:
            self._announce_if_settled(row)
        if self._cluster:
            self._run_on(self._cluster, gap)
        self._run_here(gap)

    def finish(self) -> None:
        """Announce the rows that time ran out for."""
        for row in self._unannounced:
            self._tasks[row].conclude()
            self._on_settled(row)

    def _pending(self, gap: float) -> list[Row]:
        return [row for row, task in self._tasks.items() if task.needs_work(gap)]

    def _run_on(self, cluster: Cluster, gap: float) -> None:
        while cluster.threads and not self._budget.deadline.passed and self._pending(gap):
            pending = self._pending(gap)
            allowance = cluster.allowance(self._budget, len(pending))
            calls = {
                row: partial(_slice_elsewhere, self._tasks[row], gap, allowance) for row in pending
            }
            for row, task in cluster.run(calls, self._budget.deadline):
                task.scenario.store.attach(self._tasks[row].scenario.store.out)
                self._tasks[row] = task
                self._announce_if_settled(row)

    def _run_here(self, gap: float) -> None:
        waiting = self._pending(gap)
        running: dict[Future[None], Row] = {}
        stop = Deadline(within=self._budget.deadline)
        with ThreadPoolExecutor(self._lanes, "task") as pool:
            try:
                while running or (waiting and not stop.passed):
                    while waiting and len(running) < self._lanes and not stop.passed:
                        self._unfinished = len(waiting) + len(running)
                        share = self._share(stop)
                        row = min(waiting, key=self._time_had)
                        waiting.remove(row)
                        task = self._tasks[row]
                        running[pool.submit(copy_context().run, _slice, task, gap, share)] = row
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        future.result()
                        row = running.pop(future)
                        self._announce_if_settled(row)
                        if self._tasks[row].needs_work(gap):
                            waiting.append(row)
                        self._unfinished = len(waiting) + len(running)
                        self._keep_to_memory(set(running.values()), waiting)
            finally:
                stop.cancel()

    def _time_had(self, row: Row) -> float:
        task = self._tasks[row]
        return task.seconds if task.is_urgent else self._head_start + HASTE * task.seconds

    def _share(self, stop: Deadline) -> Budget:
        """A third of the memory is for the searches' tables, and a third for what tasks keep."""
        return replace(
            self._budget,
            deadline=stop.share(LONGEST_STEP if self._unfinished > self._lanes else 1),
            threads=self._jobs_a_task(),
            current_jobs=self._jobs_a_task,
            memory=max(LEAST_MEMORY, self._budget.memory // 3 // self._busy_lanes()),
        )

    def _busy_lanes(self) -> int:
        return max(1, min(self._unfinished, self._lanes))

    def _jobs_a_task(self) -> int:
        return self._budget.jobs // self._busy_lanes()

    def _keep_to_memory(self, busy: set[Row], waiting: list[Row]) -> None:
        """Finished tasks give up their memory first."""
        idle = [row for row in self._tasks if row not in busy]
        allowed = max(self._budget.memory / 3, LEAST_KEPT)
        excess = sum(self._tasks[row].nbytes for row in idle) - allowed
        for row in sorted(idle, key=waiting.__contains__):
            if excess > 0:
                excess -= self._tasks[row].nbytes
                self._tasks[row].release()

    def _announce_if_settled(self, row: Row) -> None:
        if row in self._unannounced and not self._tasks[row].needs_work(ANY_GAP):
            self._unannounced.remove(row)
            self._tasks[row].conclude()
            self._on_settled(row)


def _slice(task: RowTask, gap: float, budget: Budget) -> None:
    seconds = min(SLICE_SECONDS, FIRST_SLICE_SECONDS + task.seconds)
    task.work(gap, budget, pause=Deadline(seconds))
    if not task.needs_work(gap):
        task.conclude()


def _slice_elsewhere(task: RowTask, gap: float, allowance: Allowance) -> RowTask:
    left = allowance.end - time.time()
    seconds = min(allowance.seconds, left, max(USUAL_SLICE, SLICE_GROWTH * task.seconds))
    if seconds > 0:
        task.work(gap, Budget(Deadline(seconds), threads=1, memory=allowance.memory, progress=None))
        task.conclude()
    return task
