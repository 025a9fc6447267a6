"""What a computation may spend (time, cores, memory), and whom it tells of its progress.

A time limit bounds searches, climbs and simulations, which stop with their best so far. Reading,
replays and reports always run to their end.
"""

import math
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import NamedTuple, TypedDict, TypeVar

from equilibrium.support.errors import refusal, require_count
from equilibrium.support.results import Status

DEFAULT_MEMORY = 2 << 30
LEAST_MEMORY = 1 << 20
UNITS = {"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}
POLL_SECONDS = 0.02
MOST_QUEUED = 1000  # tasks, since a simulation may plan millions
MOST_THREADS = 4096  # never the real limit, since `Threads.run` is told how many to use

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Deadline:
    """A moment to stop by. It also passes when the one that it is within does."""

    def __init__(self, seconds: float | None = None, within: "Deadline | None" = None) -> None:
        self._end = math.inf if seconds is None else time.monotonic() + seconds
        self._within = within

    def __reduce__(self) -> tuple[type["Deadline"], tuple[float]]:
        """Another machine has another clock, so a copy for it has only the time that is left."""
        return Deadline, (self.remaining,)

    @property
    def remaining(self) -> float:
        own = max(0.0, self._end - time.monotonic())
        return min(own, self._within.remaining) if self._within else own

    @property
    def passed(self) -> bool:
        return self.remaining == 0

    @property
    def status(self) -> Status:
        """That of work which stops when this passes."""
        return Status.of_search(finished=not self.passed)

    def cancel(self) -> None:
        self._end = min(self._end, time.monotonic())

    def share(self, fraction: float) -> "Deadline":
        """A deadline at that fraction of the remaining time."""
        return Deadline(self.remaining * fraction, within=self)


class Compilation:
    """The compiling of kernels on any thread. Its time includes loading compiled ones."""

    def __init__(self) -> None:
        self.timer: object = None  # Numba's, once that is imported
        self.functions = 0  # that have been begun
        self.expected = 0  # about how many that will come to, while it is known
        self.progress: Callable[[Update], None] = lambda _: None

    @property
    def seconds(self) -> float:
        return getattr(self.timer, "duration", 0.0)

    @property
    def update(self) -> "Update":
        done = min(0.99, self.functions / self.expected) if self.expected else None
        status = f"function {self.functions}" if done is None else f"{done:.0%}"
        return Update("Compiling, for the first run only", status, done)


compilation = Compilation()


class Stopwatch:
    """Wall time since it was made, less compilation."""

    def __init__(self) -> None:
        self._start = time.monotonic() - compilation.seconds

    @property
    def seconds(self) -> float:
        return max(0.0, time.monotonic() - compilation.seconds - self._start)


class Update(NamedTuple):
    """News of a running task."""

    task: str  # what it is
    status: str  # how it stands
    done: float | None = None  # the share that is finished, where that is known


class Limits(TypedDict, total=False):
    """The keyword arguments that every long computation takes."""

    time_limit: float | Deadline | None
    jobs: int | None
    memory: int | str | None
    progress: Callable[[Update], None] | None


@dataclass(frozen=True)
class Budget:
    """Limits, checked and with their defaults filled in.

    A public function makes one with `of`, and hands a `share` of it to each of its steps. A
    constant such as `CHOOSER_SHARE` is that step's fraction of the time left when it begins.
    """

    deadline: Deadline
    threads: int | None  # or else one for each core
    memory: int
    progress: Callable[[Update], None] | None
    # Where tasks run side by side: the jobs that this one may use by now, as the others finish.
    current_jobs: Callable[[], int] | None = None

    @classmethod
    def of(cls, limits: Limits, usual_seconds: float | None = None) -> "Budget":
        """Start the clock. `usual_seconds` is the time limit if `limits` has none."""
        if unknown := set(limits) - set(Limits.__annotations__):
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        require_count("jobs", limits.get("jobs"))
        progress = limits.get("progress")
        if progress and not callable(progress):
            raise refusal("progress", "a function that takes an Update", progress)
        return cls(
            deadline=as_deadline(limits.get("time_limit", usual_seconds)),
            threads=limits.get("jobs"),
            memory=_bytes(limits.get("memory")),
            progress=progress,
        )

    @property
    def jobs(self) -> int:
        return self.threads or _cores()

    @property
    def limits(self) -> Limits:
        """What is left, as the keyword arguments for a call to another public function."""
        return Limits(
            time_limit=self.deadline, jobs=self.threads, memory=self.memory, progress=self.progress
        )

    def report(self, task: str, status: str, done: float | None = None) -> None:
        if self.progress:
            self.progress(Update(task, status, done))

    def require(self, nbytes: int = 0) -> None:
        """For work that has no best so far: raise TimeoutError unless there is time, and memory."""
        if self.deadline.passed or nbytes > self.memory:
            raise TimeoutError("time ran out" if self.deadline.passed else "memory ran out")

    def share(self, fraction: float = 1.0, most: float = math.inf) -> "Budget":
        """For a step that may take that fraction of the time left, and `most` seconds at most."""
        return replace(self, deadline=Deadline(most, within=self.deadline.share(fraction)))

    def divide(self, items: Sequence[Item]) -> Iterator[tuple[Item, "Budget"]]:
        """Each item in turn with an equal share of the time that the earlier ones left."""
        for done, item in enumerate(items):
            yield item, self.share(1 / (len(items) - done))

    def in_lanes(
        self,
        work: Callable[[Item, "Budget"], Outcome],
        items: Sequence[Item],
        lanes: int,
        least_share: float = 0.0,
    ) -> Iterator[Outcome]:
        """`divide`, for that many items at once. They share the cores and the memory too."""
        unfinished = set(range(len(items)))

        def jobs() -> int:
            return max(1, self.jobs // min(lanes, len(unfinished)))

        def in_turn(done: int, shared: Budget) -> Outcome:
            time = shared.share(min(1, max(least_share, lanes / (len(items) - done))))
            memory = max(LEAST_MEMORY, self.memory // lanes)
            own = replace(time, threads=jobs(), current_jobs=jobs, memory=memory)
            outcome = work(items[done], own)
            unfinished.remove(done)
            return outcome

        return replace(self, threads=lanes).side_by_side(in_turn, range(len(items)))

    def meanwhile(self, work: Callable[[], Outcome]) -> Callable[[], Outcome]:
        """Begin some work, and return what waits for its outcome. With one job it is done now."""
        pool = ThreadPoolExecutor(1)
        future = pool.submit(copy_context().run, work)
        pool.shutdown(wait=self.jobs == 1)
        return future.result

    def side_by_side(
        self, work: Callable[[Item, "Budget"], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Work on the items in `jobs` threads, and give the outcomes in order.

        If the caller stops early, as on Ctrl-C, the work's deadline is cancelled.
        """
        shared = self.share()
        if self.jobs == 1:
            yield from (work(item, shared) for item in items)
            return
        context = copy_context()
        waiting = iter(items)
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                while wave := list(islice(waiting, MOST_QUEUED)):
                    yield from pool.map(lambda item: context.copy().run(work, item, shared), wave)
            finally:
                shared.deadline.cancel()


@cache
def _cores() -> int:
    from joblib import cpu_count  # only now, since it would double the time of a hint

    return int(cpu_count())


@cache
def _usual_memory() -> int:
    """At most a third of the machine's, or of the container's."""
    sizes = [3 * DEFAULT_MEMORY]
    with suppress(AttributeError, OSError, ValueError):  # which say that there is no such limit
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        sizes.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(sizes) // 3


def as_deadline(limit: float | Deadline | None) -> Deadline:
    if isinstance(limit, Deadline):
        return limit
    if limit is not None and not (isinstance(limit, Real) and limit > 0):
        raise refusal("time_limit", "a number of seconds above 0", limit)
    return Deadline(limit)


def _bytes(size: int | str | None) -> int:
    """A size such as 500MB, in bytes."""
    if size is None:
        return _usual_memory()
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*(?:([kmgt])i?)?b?\s*", str(size).lower())
    if not match or (count := int(float(match[1]) * UNITS.get(match[2], 1))) < LEAST_MEMORY:
        raise refusal("memory", "a size of 1MB or more with its unit, such as 500MB or 2GB", size)
    return count


class Threads(ThreadPoolExecutor):
    """Threads that start when first needed, and last for as long as their search does."""

    def __init__(self) -> None:
        super().__init__(MOST_THREADS, "search")

    def run(
        self,
        task: Callable[[int], object],
        count: int,
        must_halt: Callable[[], bool],
        halt: Callable[[], None],
    ) -> None:
        """Call the task with each thread's number. `halt` must make all those calls return soon."""
        try:
            futures = [self.submit(task, thread) for thread in range(count)]
            while wait(futures, POLL_SECONDS).not_done:
                if must_halt():
                    halt()
        except BaseException:
            halt()
            self.shutdown()
            raise
        for future in futures:
            future.result()
