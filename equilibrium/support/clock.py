"""Deadlines, and a stopwatch that leaves out compilation."""

import math
import threading
import time
from collections.abc import Callable

FEW_WORDS = 2000  # a pass over this many takes no time worth saving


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
    def overrun(self) -> float:
        """The seconds since it passed, or 0."""
        own = max(0.0, time.monotonic() - self._end)
        return max(own, self._within.overrun) if self._within else own

    @property
    def whole(self) -> "Deadline":
        """The deadline of the whole run, which this one is a share of."""
        return self._within.whole if self._within else self

    def cancel(self) -> None:
        self._end = min(self._end, time.monotonic())

    def share(self, fraction: float) -> "Deadline":
        """A deadline at that fraction of the remaining time."""
        return Deadline(self.remaining * fraction, within=self)


def cutoff_for(words: int, deadline: Deadline) -> Deadline:
    """When to give up on work that needs no search, only a few passes over that many words.

    Such work may use the whole run's time, and not just its share. On few words it always finishes.
    """
    return deadline.whole if words > FEW_WORDS else Deadline()


class Compilation:
    """The time during which any thread was compiling kernels, or loading compiled ones."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.announce: Callable[[], None] = lambda: None  # called whenever a compilation starts
        self._lock = threading.Lock()
        self._depth = 0
        self._since = 0.0

    def enter(self) -> None:
        with self._lock:
            self._depth += 1
            if self._depth == 1:
                self._since = time.monotonic()

    def leave(self) -> None:
        with self._lock:
            self._depth -= 1
            if self._depth == 0:
                self.seconds += time.monotonic() - self._since


compilation = Compilation()


class Stopwatch:
    """Wall time since it was made, less compilation."""

    def __init__(self) -> None:
        self._start = time.monotonic() - compilation.seconds

    @property
    def seconds(self) -> float:
        return max(0.0, time.monotonic() - compilation.seconds - self._start)
