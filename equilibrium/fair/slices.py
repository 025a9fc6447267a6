"""Giving slices of time to tasks on a cluster. Tasks travel whole, so no disk is shared."""

import time
from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from equilibrium.fair.tasks import RowTask
from equilibrium.support.clock import Deadline
from equilibrium.support.cluster import Allowance, Cluster
from equilibrium.support.limits import Budget

USUAL_SLICE = 8  # seconds: a slice is saved only when it comes back
LEAST_PROGRESS = 1e-3  # a slice that lowers the uncertainty by less has stalled

Key = TypeVar("Key")


def run_slices(
    cluster: Cluster, tasks: dict[Key, RowTask], gap: float, budget: Budget
) -> Iterator[tuple[Key, RowTask]]:
    """Give each task a slice, and yield them as they come back, until the time is up."""
    allowance = cluster.allowance(budget, len(tasks))
    calls = {key: partial(_slice, task, gap, allowance) for key, task in tasks.items()}
    for key, task in cluster.run(calls, budget.deadline):
        task.scenario.store.attach(tasks[key].scenario.store.out)
        yield key, task


def _slice(task: RowTask, gap: float, allowance: Allowance) -> RowTask:
    """A task that gets nowhere gets longer slices."""
    left = allowance.end - time.time()
    seconds = min(allowance.seconds, left, USUAL_SLICE * 2**task.stalls)
    if seconds > 0:
        before = task.uncertainty
        deadline = Deadline(seconds, within=Deadline(left))
        task.work(gap, Budget(deadline, jobs=1, memory=allowance.memory, progress=None))
        task.conclude()
        if task.uncertainty > before - LEAST_PROGRESS:
            task.stalls += 1
    return task
