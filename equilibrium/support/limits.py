"""What a computation may spend (time, cores, memory), and whom it tells of its progress."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import NamedTuple, TypedDict, TypeVar

from equilibrium.support import machine
from equilibrium.support.arguments import refusal, require_count
from equilibrium.support.clock import Deadline
from equilibrium.support.errors import InputError, option

DEFAULT_MEMORY = 2 << 30
LEAST_MEMORY = 1 << 20
UNITS = {"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Update(NamedTuple):
    """News of a running task. `done` is the share finished, where that is known."""

    task: str
    status: str
    done: float | None = None


class Limits(TypedDict, total=False):
    """The keyword arguments that every long computation takes.

    `time_limit` is in seconds. `jobs` is a number of threads, by default one for each core.
    `memory` bounds the searches' tables, in bytes or as a size such as "500MB". `progress` is a
    function that is called with each `Update`.
    """

    time_limit: float | Deadline | None
    jobs: int | None
    memory: int | str | None
    progress: Callable[[Update], None] | None


@dataclass(frozen=True)
class Budget:
    """Limits, checked and with their defaults filled in.

    A public function makes one with `of`, and hands a `share` of it to each of its steps. The
    fractions stand in a table at the top of that function's module.
    """

    deadline: Deadline
    jobs: int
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
            deadline=_deadline(limits.get("time_limit", usual_seconds)),
            jobs=limits.get("jobs") or machine.cores(),
            memory=_bytes(limits.get("memory")),
            progress=progress,
        )

    @property
    def limits(self) -> Limits:
        """What is left, as the keyword arguments for a call to another public function."""
        return Limits(
            time_limit=self.deadline, jobs=self.jobs, memory=self.memory, progress=self.progress
        )

    def report(self, task: str, status: str, done: float | None = None) -> None:
        if self.progress:
            self.progress(Update(task, status, done))

    def share(self, fraction: float = 1.0, most: float = math.inf) -> "Budget":
        """For a step that may take that fraction of the time left, and `most` seconds at most."""
        return replace(self, deadline=Deadline(most, within=self.deadline.share(fraction)))

    def reserving(self, seconds: float) -> "Budget":
        """For work that must end that much sooner, since what follows it cannot be cut short."""
        return self.share(most=max(0.0, self.deadline.remaining - seconds))

    def divide(self, items: Sequence[Item]) -> Iterator[tuple[Item, "Budget"]]:
        """Each item in turn with an equal share of the time that the earlier ones left."""
        for done, item in enumerate(items):
            yield item, self.share(1 / (len(items) - done))

    def side_by_side(
        self, work: Callable[[Item, "Budget"], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Work on the items in `jobs` threads, and give the outcomes in order.

        If the caller stops early, as on Ctrl-C, the work's deadline is cancelled.
        """
        from concurrent.futures import ThreadPoolExecutor

        shared = self.share()
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                yield from pool.map(lambda item: work(item, shared), items)
            finally:
                shared.deadline.cancel()


def _deadline(limit: float | Deadline | None) -> Deadline:
    if isinstance(limit, Deadline):
        return limit
    if limit is not None and not (isinstance(limit, Real) and limit > 0):
        raise refusal("time_limit", "a number of seconds above 0", limit)
    return Deadline(limit)


def _bytes(size: int | str | None) -> int:
    """A size such as 500MB, in bytes. By default the tables get at most a third of the machine."""
    if size is None:
        return int(min(DEFAULT_MEMORY, machine.memory() / 3))
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*(?:([kmgt])i?)?b?\s*", str(size).lower())
    if not match:
        raise InputError(
            f"Cannot read {option('memory')} {size}. Give a size such as 500MB or 2GB."
        )
    number, unit = match.groups()
    count = int(float(number) * UNITS.get(unit, 1))
    if count < LEAST_MEMORY:
        raise InputError(
            f"{option('memory')} {size} is too small. Give 1MB or more, with its unit."
        )
    return count
