"""joblib threads that stay alive between tasks, since a joblib call costs about 10 ms."""

import queue
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from typing import Any, Self, TypeVar

from joblib import Parallel, delayed

from equilibrium.support.clock import Deadline

POLL_SECONDS = 0.02

Result = TypeVar("Result")


class Threads:
    """`size` threads that run kernels side by side. Use it as a context manager.

    The caller only waits, so it stays free to notice Ctrl-C or a deadline, which a kernel cannot.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._tasks: queue.SimpleQueue[tuple[Callable[[int], Any], int, Future[Any]] | None]
        self._tasks = queue.SimpleQueue()
        self._threads: Iterator[None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._threads is not None:
            for _thread in range(self.size):
                self._tasks.put(None)
            list(self._threads)
            self._threads = None

    def run(
        self,
        task: Callable[[int], Result],
        deadline: Deadline | None = None,
        halt: Callable[[], None] = lambda: None,
    ) -> list[Result]:
        """Call `task(thread)` for every thread at once. `halt` must make them return soon."""
        self._start()
        futures: list[Future[Result]] = [Future() for _ in range(self.size)]
        try:
            for thread, future in enumerate(futures):
                self._tasks.put((task, thread, future))
            while wait(futures, POLL_SECONDS).not_done:
                if deadline and deadline.passed:
                    halt()
        except BaseException:
            halt()
            raise
        return [future.result() for future in futures]

    def _start(self) -> None:
        if self._threads is None:
            # With n_jobs=1, joblib would run the task in the calling thread.
            pool = Parallel(max(2, self.size), backend="threading", return_as="generator")
            self._threads = pool([delayed(self._serve)() for _ in range(self.size)])

    def _serve(self) -> None:
        while order := self._tasks.get():
            task, thread, future = order
            try:
                future.set_result(task(thread))
            except BaseException as error:
                future.set_exception(error)
