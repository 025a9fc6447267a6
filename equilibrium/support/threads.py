"""Running kernels side by side, and halting them at a deadline or on Ctrl-C, which they cannot see.

A task is called with its thread's number. `halt` must make every task return soon.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from equilibrium.support.clock import Deadline

POLL_SECONDS = 0.02
MOST_THREADS = 4096  # never the real limit, since `run` is told how many to use

Outcome = TypeVar("Outcome")


class Threads(ThreadPoolExecutor):
    """Threads that start when first needed, and stay alive between the search's many calls."""

    def __init__(self) -> None:
        super().__init__(MOST_THREADS, "search")

    def run(
        self,
        task: Callable[[int], object],
        count: int,
        must_halt: Callable[[], bool],
        halt: Callable[[], None],
    ) -> None:
        """Run the task on `count` threads, and halt them if `must_halt` comes to say so."""
        try:
            futures = [self.submit(task, thread) for thread in range(count)]
            while wait(futures, POLL_SECONDS).not_done:
                if must_halt():
                    halt()
        except BaseException:
            halt()
            raise
        for future in futures:
            future.result()


def run_with_joblib(
    task: Callable[[int], Outcome], count: int, deadline: Deadline, halt: Callable[[], None]
) -> list[Outcome]:
    """Run the task `count` times under joblib, and halt them all at the deadline.

    This is for long tasks, since a call costs 10 ms. A user's joblib settings may make them run one
    after another, so no task may wait for another.
    """
    from joblib import Parallel, delayed

    over = threading.Event()

    def watch() -> None:
        while not deadline.passed and not over.wait(POLL_SECONDS):
            pass
        halt()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:  # with one job, joblib would use this thread, which must stay free to notice Ctrl-C
        pool = Parallel(max(2, count), backend="threading")
        return list(pool(delayed(task)(thread) for thread in range(count)))
    finally:
        over.set()
        watcher.join()
