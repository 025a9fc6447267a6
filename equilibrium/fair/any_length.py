"""One number for any word: the fair number when the chooser also picks the word's length.

The guesser sees the length, so at each K the chooser picks the length at which the guesser wins
least. The guesser's bound must then hold for every length, and the chooser's for any one.
"""

from collections.abc import Sequence
from typing import TypeVar

from equilibrium.fair.curve import WinCurve
from equilibrium.fair.equilibria import EquilibriumTask
from equilibrium.fair.needs import Need, next_need
from equilibrium.fair.tasks import RowTask
from equilibrium.game.fair_number import TIE
from equilibrium.support.clock import Stopwatch
from equilibrium.support.limits import Budget

Task = TypeVar("Task", bound=RowTask)


def lowest_curve(tasks: Sequence[RowTask]) -> WinCurve:
    return WinCurve.lowest([task.curve for task in tasks])


def hardest(tasks: Sequence[Task], misses: int) -> Task:
    """The length that the chooser seems to do best with at that K; on a tie, the shortest."""
    return min(
        tasks, key=lambda task: (round(task.curve.estimate(misses), 6), task.scenario.length)
    )


def settle(tasks: Sequence[RowTask], gap: float, budget: Budget) -> None:
    """Prove the number, and then that no length is harder at it by more than the gap.

    Only equilibria need work for that: any other row's curve is whole once the row is done.
    """
    solved = [task for task in tasks if isinstance(task, EquilibriumTask)]
    last = None
    try:
        while solved and not budget.deadline.passed and (work := _next_work(solved, gap)):
            task, need = work
            if last and last is not task:
                last.close_search()
            watch = Stopwatch()
            last = task
            task.meet(need, budget)
            task.seconds += watch.seconds
    finally:
        if last:
            last.close_search()


def _next_work(tasks: Sequence[EquilibriumTask], gap: float) -> tuple[EquilibriumTask, Need] | None:
    """The hardest length must lower its upper bound, or the least sure must raise its lower one.

    The first is called `chosen` here, and the second `rival`. None means that no work is needed.
    """
    curve = lowest_curve(tasks)
    target = tasks[0].target

    def least_sure(misses: int) -> EquilibriumTask:
        return min(tasks, key=lambda task: task.curve.at(misses).lower)

    need = next_need(curve, target, lambda k: hardest(tasks, k).exact_work(k))
    if need is None:
        fair = curve.fair(target)
        chosen = hardest(tasks, fair)
        rival = least_sure(fair)
        wins = chosen.curve.at(fair)
        if wins.upper - rival.curve.at(fair).lower <= max(gap, 2 * TIE):
            return None
        if rival is chosen or wins.gap > max(gap, 2 * TIE):
            return chosen, Need(fair, upper=wins.lower + gap)
        return rival, Need(fair)
    chosen = hardest(tasks, need.misses)
    rival = least_sure(need.misses)
    wins = chosen.curve.at(need.misses)
    # The lowest curve's gap is the chosen length's own, plus the rival's shortfall below it.
    is_rival_due = need.upper is None or wins.lower - rival.curve.at(need.misses).lower > wins.gap
    return (rival, Need(need.misses)) if is_rival_due else (chosen, need)
