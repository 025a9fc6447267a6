"""The fair number of misses for each length: the K that gives the guesser an even chance.

If the guesser wins 38% of games at K = 4 and 53% at K = 5, the fair number is 5. Each row of the
result has a task (plan.py), which narrows the bounds on those chances until only one K can be the
nearest (curve.py). The tasks share the cores and the time (schedule.py).
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Unpack

from equilibrium import __version__
from equilibrium.choosers.chooser import Chooser
from equilibrium.choosers.registry import Choosers, choosers_for
from equilibrium.fair.equilibria import settle
from equilibrium.fair.plan import Row, RowPlan
from equilibrium.fair.result import (
    Fairness,
    FairRow,
    Provenance,
    any_length_of,
    row_of,
    verdict_of,
)
from equilibrium.fair.schedule import Schedule
from equilibrium.fair.tasks import ANY_GAP
from equilibrium.guessers.registry import AnyGuesser, several
from equilibrium.guessers.setup import Lengths, PlayOptions, Setup
from equilibrium.guessers.solved import Optimal
from equilibrium.people.levels import level_for_people
from equilibrium.people.rates import Level
from equilibrium.support.cluster import connected
from equilibrium.support.errors import refuse_idle, require_amount, require_win_rate
from equilibrium.support.limits import Stopwatch
from equilibrium.support.parameters import FAIR_GAP, FAIR_SECONDS, SMALL_LIST, documented
from equilibrium.support.results import Fields
from equilibrium.words.loading import Words

PEOPLES_SHARE = 0.2  # of the time, for the model of ordinary players


@documented
def fair(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    choosers: Choosers | None = None,
    guesser: AnyGuesser | None = None,
    target: float = 0.5,
    gap: float = FAIR_GAP,
    people: bool = True,
    on_row: Callable[[FairRow], None] | None = None,
    on_table: Callable[[Fairness], None] | None = None,
    scheduler: str | None = None,
    **options: Unpack[PlayOptions],
) -> Fairness:
    """Find each length's fair number: the misses that give the guesser an even chance.

    Time goes first to proving the numbers, and then to tightening the bounds at those numbers. It
    takes up to 300 s, unless `time_limit` says otherwise.

    Parameters
    ----------
    choosers : chooser, list of choosers, or mapping from names to choosers, optional
        Each is anything that `evaluate` takes. By default the optimal guesser faces "climb" and
        "equilibrium". Any other guesser, or one with a `vocabulary`, faces "listed".
    guesser : optional
        Anything that `evaluate` takes. By default "optimal", or with a `vocabulary` "greedy".
    target : float
        The guesser's win rate to come nearest to. 1 asks for the least K that wins every word.
    gap : float
        How close to bring the bounds on the win probability at each fair number. 1 asks for the
        numbers alone.
    on_row : callable
        It is called with each `FairRow` once: when its number is proved, or else at the end.
    people : bool
        For a list of up to 1,000 words, also find the number for the model of ordinary players.
    on_table : callable, optional
        It is called with the result so far once the numbers are proved, if bounds remain to be
        tightened.

    Examples
    --------
    Against these four words, each miss that is allowed is worth a quarter of the games.

    >>> [row] = eq.fair(["bill", "fill", "hill", "mill"], choosers="equilibrium").results
    >>> row.fair_misses, row.proved
    (2, True)
    """
    require_win_rate("target", target)
    require_amount("gap", gap)
    if guesser is None:  # an exact search over a whole vocabulary is slow, and models nobody
        guesser = "optimal" if options.get("vocabulary") is None else "greedy"
    setup = Setup(
        words, lengths, [guesser], options, seconds=FAIR_SECONDS, has_use_for_model=people
    )
    named = several(_usual_choosers(setup, target) if choosers is None else choosers)
    run = _Run(setup, choosers_for(setup, *named), target, gap)
    if people:
        run.ask_ordinary_players()
    with connected(scheduler, setup.budget.deadline) as cluster:
        schedule = Schedule(run.plan, setup.budget, cluster, run.announcer(on_row))
        run.prove_numbers(schedule)
        if on_table and run.can_tighten():
            on_table(run.result())
        run.tighten_bounds(schedule)
    schedule.finish()
    return run.result()


def _usual_choosers(setup: Setup, target: float) -> str:
    """Only the optimal guesser who knows the list faces adversaries."""
    if setup.vocabulary or not isinstance(setup.guessers[0], Optimal):
        return "listed"
    return "equilibrium" if target == 1 else "climb,equilibrium"


class _Run:
    def __init__(
        self, setup: Setup, choosers: tuple[Chooser, ...], target: float, gap: float
    ) -> None:
        self.watch = Stopwatch()
        self.setup = setup
        self.budget = setup.budget
        self.time_limit = self.budget.deadline.remaining
        self.plan = RowPlan(setup, choosers, target)
        self.gap = gap
        self.people: Level | None = None

    def ask_ordinary_players(self) -> None:
        setup = self.setup
        is_asked = self.plan.guesser.knows_list and len(setup.words) <= SMALL_LIST
        is_idle = not (is_asked or self.plan.guesser.is_human)
        refuse_idle(f"a list of up to {SMALL_LIST:,} words", is_idle, model=setup.model)
        if is_asked:
            words = setup.words.for_people()
            time = self.budget.share(PEOPLES_SHARE)
            self.people = level_for_people(words, self.plan.target, setup.seed, setup.model, time)

    def announcer(self, on_row: Callable[[FairRow], None] | None) -> Callable[[Row], None]:
        """What the schedule calls when a row is settled. Rows that are not shown are not told."""

        def announce(row: Row) -> None:
            if on_row and row in self.plan.shown:
                on_row(row_of(self.plan.tasks[row]))

        return announce

    def prove_numbers(self, schedule: Schedule) -> None:
        """Each row's number, and then the numbers for all lengths together."""
        plan = self.plan
        schedule.run(ANY_GAP)
        asked: set[int] = set()
        while plan.overall_tasks and plan.overall_curve().doubts(plan.target) - asked:
            asked |= plan.overall_curve().doubts(plan.target)
            for task in plan.overall_tasks:  # every length needs bounds at the K that decide it
                task.also_wanted |= asked
            schedule.run(ANY_GAP)
        settle(plan.equilibrium_tasks, ANY_GAP, self.budget)

    def can_tighten(self) -> bool:
        is_loose = any(task.needs_work(self.gap) for task in self.plan.tasks.values())
        return is_loose and not self.budget.deadline.passed

    def tighten_bounds(self, schedule: Schedule) -> None:
        schedule.run(self.gap)
        settle(self.plan.equilibrium_tasks, self.gap, self.budget)

    def result(self) -> Fairness:
        plan = self.plan
        setup = self.setup
        for task in plan.tasks.values():
            task.conclude()
        overall = None
        if plan.overall_tasks:
            overall = verdict_of(plan.overall_curve(), plan.overall_tasks)
        shown = {row.length for row in plan.shown}
        alone = [n for n in setup.playable(self.plan.choosers[0]) if n not in shown]
        return Fairness(
            results=tuple(row_of(plan.tasks[row]) for row in plan.shown),
            overall=overall,
            recipe=setup.recipe(),
            guesser=plan.guesser.name,
            vocabulary=setup.vocabulary.name if setup.vocabulary else None,
            target=plan.target,
            seconds=self.watch.seconds,
            lengths=tuple(setup.words.counts),
            alone=tuple(word for n in alone for word in setup.words.of_length(n)[0]),
            knows_list=plan.guesser.knows_list and setup.vocabulary is None,
            people=self.people,
            provenance=self._provenance(),
            any_length=any_length_of(plan.equilibrium_tasks) if plan.equilibrium_tasks else None,
        )

    def _provenance(self) -> Provenance:
        tasks = self.plan.tasks
        return Provenance(
            version=__version__,
            seed=self.setup.seed,
            options=self._options(),
            digests={row.length: tasks[row].scenario.game.fingerprint for row in self.plan.shown},
            timed_out=any(task.timed_out or task.needs_work(self.gap) for task in tasks.values()),
        )

    def _options(self) -> Fields:
        setup = self.setup
        return {
            "words": setup.words.name,
            "lengths": sorted({row.length for row in self.plan.shown}),
            "choosers": [chooser.name for chooser in self.plan.choosers],
            "guesser": self.plan.guesser.name,
            "target": self.plan.target,
            "vocabulary": setup.vocabulary.name if setup.vocabulary else None,
            "gap": self.gap if self.gap < math.inf else None,
            "games": setup.games,
            "time_limit": round(self.time_limit, 1) if self.time_limit < math.inf else None,
            "jobs": self.budget.jobs,
            "memory": self.budget.memory,
            **setup.words.spelling.options,
            **setup.words.rules.options,
        }
