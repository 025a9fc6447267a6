"""Sharing the time among the tasks: side by side on this machine's cores, or on a cluster."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial

from equilibrium.fair.tasks import ANY_GAP, RowTask
from equilibrium.support.cluster import Allowance, Cluster
from equilibrium.support.limits import LEAST_MEMORY, Budget, Deadline

# Each comment says what a higher value does.
SLICE_SECONDS = 0.5  # lets a task go on for longer before it gives way, at the end of its step
FIRST_SLICE_SECONDS = 0.1  # does so for its first slice, which is for a rough estimate
LONGEST_STEP = 0.3  # lets one step take more of the time left, while other tasks wait
HEAD_START = 0.15  # gives the urgent tasks more of the time before the others start
HASTE = 6  # and more seconds after that, for each second that the others get
AMPLE = 15  # asks for more time left, for each second that a task has had, to favour that task
LEAST_KEPT = 100e6  # lets waiting tasks keep more bytes, however small the memory limit
USUAL_SLICE = 8  # seconds on a cluster, where a slice is saved only when it comes back,
SLICE_GROWTH = 0.25  # but it may take this share of its task's time so far, so that any step ends


@dataclass
class Schedule:
    """Whichever task has had least time goes next, so the cheap rows finish first.

    `on_settled` hears of each task once: when its number is proved, or else at the end.
    """

    tasks: list[RowTask]
    budget: Budget
    cluster: Cluster | None
    on_settled: Callable[[RowTask], None]

    def __post_init__(self) -> None:
        self._lanes = 1 if any(task.runs_alone for task in self.tasks) else self.budget.jobs
        self._unannounced = list(self.tasks)
        self._unfinished = 0  # the tasks that are running or waiting
        self._head_start = HEAD_START * min(self.budget.deadline.remaining, 1e6)

    def run(self, gap: float) -> None:
        """Work until no task needs more for that gap, or the time is up."""
        for task in self.tasks:
            self._announce_if_settled(task)
        if self.cluster:
            self._run_on(self.cluster, gap)
        self._run_here(gap)

    def finish(self) -> None:
        """Announce the rows that time ran out for."""
        for task in self._unannounced:
            self.on_settled(task)

    def pending(self, gap: float) -> list[RowTask]:
        return [task for task in self.tasks if task.needs_work(gap)]

    def _run_on(self, cluster: Cluster, gap: float) -> None:
        while cluster.threads and not self.budget.deadline.passed and (due := self.pending(gap)):
            allowance = cluster.allowance(self.budget, len(due))
            calls = {task: partial(_slice_elsewhere, task, gap, allowance) for task in due}
            for task, twin in cluster.run(calls, self.budget.deadline):
                twin.scenario.store.attach(task.scenario.store.out)
                vars(task).update(vars(twin))
                self._announce_if_settled(task)

    def _run_here(self, gap: float) -> None:
        waiting = self.pending(gap)
        running: dict[Future[None], RowTask] = {}
        stop = Deadline(within=self.budget.deadline)
        with ThreadPoolExecutor(self._lanes, "task") as pool:
            try:
                while running or (waiting and not stop.passed):
                    while waiting and len(running) < self._lanes and not stop.passed:
                        self._unfinished = len(waiting) + len(running)
                        share = self._share(stop)
                        task = self._next(waiting, running.values())
                        waiting.remove(task)
                        running[pool.submit(copy_context().run, _slice, task, gap, share)] = task
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        future.result()
                        task = running.pop(future)
                        self._announce_if_settled(task)
                        if task.needs_work(gap):
                            waiting.append(task)
                        self._unfinished = len(waiting) + len(running)
                        self._keep_to_memory(set(running.values()), waiting)
            finally:
                stop.cancel()

    def _next(self, waiting: list[RowTask], running: Iterable[RowTask]) -> RowTask:
        """While time is ample the longest task keeps a core, or it would run alone at the end."""
        longest = max([*waiting, *running], key=lambda task: task.seconds)
        is_ample = AMPLE * longest.seconds < self.budget.deadline.remaining
        if is_ample and self._lanes > 1 and longest in waiting:
            return longest
        return min(waiting, key=self._time_had)

    def _time_had(self, task: RowTask) -> float:
        return task.seconds if task.is_urgent else self._head_start + HASTE * task.seconds

    def _share(self, stop: Deadline) -> Budget:
        """A third of the memory is for the searches' tables, and a third for what tasks keep."""
        return replace(
            self.budget,
            deadline=stop.share(LONGEST_STEP if self._unfinished > self._lanes else 1),
            threads=self._jobs_a_task(),
            current_jobs=self._jobs_a_task,
            memory=max(LEAST_MEMORY, self.budget.memory // 3 // self._busy_lanes()),
        )

    def _busy_lanes(self) -> int:
        return max(1, min(self._unfinished, self._lanes))

    def _jobs_a_task(self) -> int:
        return self.budget.jobs // self._busy_lanes()

    def _keep_to_memory(self, busy: set[RowTask], waiting: list[RowTask]) -> None:
        """Free what only makes further work quicker. Finished tasks give theirs up first."""
        idle = sorted((task for task in self.tasks if task not in busy), key=waiting.__contains__)
        solvers = [driver.solver for task in idle for driver in task.drivers.values()]
        excess = sum(solver.nbytes for solver in solvers) - max(self.budget.memory / 3, LEAST_KEPT)
        for solver in solvers:
            if excess > 0:
                excess -= solver.nbytes
                solver.release()

    def _announce_if_settled(self, task: RowTask) -> None:
        if task in self._unannounced and not task.needs_work(ANY_GAP):
            self._unannounced.remove(task)
            self.on_settled(task)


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
