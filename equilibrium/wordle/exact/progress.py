"""Saving and showing a long computation's progress, each no more often than is worth while."""

from collections.abc import Callable

from equilibrium.exact.saved import SAVE_SECONDS
from equilibrium.support.clock import Deadline, Stopwatch
from equilibrium.wordle.exact.openers import OpenerBounds

SAVING_SHARE = 0.05  # of the time, at most


class Saver:
    """Call it often. It saves every few seconds, or less often if saving is slow."""

    def __init__(self, save: Callable[[], None]) -> None:
        self._save = save
        self._next = Deadline(SAVE_SECONDS)

    def __call__(self) -> None:
        if self._next.passed:
            self.now()

    def now(self) -> None:
        watch = Stopwatch()
        self._save()
        self._next = Deadline(max(SAVE_SECONDS, watch.seconds / SAVING_SHARE))


def openers_done(bounds: OpenerBounds, ceiling: int) -> tuple[str, float]:
    """A status, and the share that is done."""
    done = len(bounds.order) - len(bounds.pending(ceiling))
    return f"{done:,} of {len(bounds.order):,} openers", done / len(bounds.order)
