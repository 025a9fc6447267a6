"""The fair number of misses for each length: the K that gives the guesser an even chance."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Unpack

from equilibrium import __version__
from equilibrium.choosers.matchup import Lengths, Tournament
from equilibrium.fair.equilibria import settle
from equilibrium.fair.result import (
    Fairness,
    FairRow,
    Provenance,
    any_length_of,
    row_of,
    verdict_of,
)
from equilibrium.fair.schedule import Row, RowPlan, Schedule, default_choosers, default_guesser
from equilibrium.fair.tasks import ANY_GAP
from equilibrium.guessers.registry import AnyGuesser, Choosers, guesser_for, several, with_model
from equilibrium.people.levels import level_for_people
from equilibrium.people.model import AnyModel
from equilibrium.people.rates import Level
from equilibrium.support.cluster import connected
from equilibrium.support.defaults import FAIR_GAP, FAIR_SECONDS, SMALL_LIST
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import Seed, require_amount, require_win_rate
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Stopwatch
from equilibrium.support.results import Fields
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, words_and_budget

PEOPLES_SHARE = 0.2  # of the time, for the model of ordinary players


@documented
def fair(  # noqa: PLR0913, PLR0917 (a released signature)
    words: Words = "english",
    lengths: Lengths = None,
    choosers: Choosers | None = None,
    guesser: AnyGuesser | None = None,
    target: float = 0.5,
    vocabulary: Words | None = None,
    gap: float = FAIR_GAP,
    out: PathLike | None = None,
    scheduler: str | None = None,
    seed: Seed = 0,
    games: int | None = None,
    on_row: Callable[[FairRow], None] | None = lambda row: None,
    people: bool = False,  # noqa: FBT001, FBT002
    on_table: Callable[[Fairness], None] | None = None,
    *,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Fairness:
    """Find each length's fair number: the misses that give the guesser an even chance.

    Time goes first to proving the numbers, and then to tightening the bounds at those numbers. It
    takes up to 300 s, unless `time_limit` says otherwise.

    Parameters
    ----------
    words, lengths
    choosers : chooser, list of choosers, or mapping from names to choosers, optional
        Each is anything that `evaluate` takes. By default the optimal guesser faces "climb" and
        "equilibrium". Any other guesser, or one with a `vocabulary`, faces "listed".
    guesser : optional
        Anything that `evaluate` takes. By default "optimal", or with a `vocabulary` "greedy".
    target : float
        The guesser's win rate to come nearest to. 1 asks for the least K that wins every word.
    vocabulary
    gap : float
        How close to bring the bounds on the win probability at each fair number. 1 asks for the
        numbers alone.
    out
    scheduler : str, optional
        The address of a Dask scheduler to share the work with.
    seed, games
    on_row : callable
        It is called with each `FairRow` once: when its number is proved, or else at the end.
    people : bool
        For a list of up to 1,000 words, also find the number for the model of ordinary players.
    on_table : callable, optional
        It is called with the result so far once the numbers are proved, if bounds remain to be
        tightened.
    model, **options

    Returns
    -------
    Fairness
        Its `results` hold a `FairRow` for each length and chooser.

    Examples
    --------
    Against these four words, each miss that is allowed is worth a quarter of the games.

    >>> [row] = eq.fair(["bill", "fill", "hill", "mill"], choosers="equilibrium").results
    >>> row.fair_misses, row.proved
    (2, True)
    """
    require_win_rate("target", target)
    require_amount("gap", gap)
    watch = Stopwatch()
    words, budget = words_and_budget(words, options, FAIR_SECONDS)
    time_limit = budget.deadline.remaining
    if guesser is None or guesser == "":
        guesser = default_guesser(vocabulary)
    [player] = with_model(
        [guesser_for(guesser)], model, is_used_elsewhere=people and len(words) <= SMALL_LIST
    )
    named = [] if choosers is None else several(choosers)
    tournament = Tournament.of(
        words,
        lengths,
        choosers=named or default_choosers(player, vocabulary, target),
        guessers=[player],
        vocabulary=vocabulary,
        out=out,
        seed=seed,
        games=games,
    )

    study = _Study(RowPlan(tournament, target, budget), budget, gap, time_limit, watch)
    if people:
        study.ask_ordinary_players(model)
    with connected(scheduler, budget.deadline) if scheduler else nullcontext() as cluster:
        schedule = Schedule(study.plan, budget, cluster, study.announcer(on_row))
        study.prove_numbers(schedule)
        if on_table and study.can_tighten():
            on_table(study.result())
        study.tighten_bounds(schedule)
    schedule.finish()
    return study.result()


@dataclass
class _Study:
    """One run of `fair`."""

    plan: RowPlan
    budget: Budget
    gap: float
    time_limit: float
    watch: Stopwatch
    people: Level | None = None

    def ask_ordinary_players(self, model: AnyModel | None) -> None:
        words = self.plan.tournament.words
        if self.plan.guesser.knows_list and len(words) <= SMALL_LIST:
            time = self.budget.share(PEOPLES_SHARE)
            seed = self.plan.tournament.seed
            self.people = level_for_people(words.for_people(), self.plan.target, seed, model, time)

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
        tournament = self.plan.tournament
        for task in plan.tasks.values():
            task.conclude()
        overall = None
        if plan.overall_tasks:
            overall = verdict_of(plan.overall_curve(), plan.overall_tasks)
        shown = {row.length for row in plan.shown}
        alone = [n for n in tournament.playable(tournament.choosers[0]) if n not in shown]
        return Fairness(
            results=tuple(row_of(plan.tasks[row]) for row in plan.shown),
            overall=overall,
            name=tournament.words.name,
            guesser=plan.guesser.name,
            vocabulary=tournament.vocabulary.name if tournament.vocabulary else None,
            target=plan.target,
            seconds=self.watch.seconds,
            lengths=tuple(tournament.words.counts),
            rules=tournament.words.rules,
            omissions=tournament.words.omissions,
            alone=tuple(word for n in alone for word in tournament.words.of_length(n)[0]),
            knows_list=plan.guesser.knows_list and tournament.vocabulary is None,
            people=self.people,
            provenance=self._provenance(),
            any_length=any_length_of(plan.equilibrium_tasks) if plan.equilibrium_tasks else None,
        )

    def _provenance(self) -> Provenance:
        tasks = self.plan.tasks
        return Provenance(
            version=__version__,
            seed=self.plan.tournament.seed,
            options=self._options(),
            digests={row.length: tasks[row].scenario.game.fingerprint for row in self.plan.shown},
            timed_out=any(task.timed_out or task.needs_work(self.gap) for task in tasks.values()),
        )

    def _options(self) -> Fields:
        tournament = self.plan.tournament
        return {
            "words": tournament.words.name,
            "lengths": sorted({row.length for row in self.plan.shown}),
            "choosers": [chooser.name for chooser in tournament.choosers],
            "guesser": self.plan.guesser.name,
            "target": self.plan.target,
            "vocabulary": tournament.vocabulary.name if tournament.vocabulary else None,
            "gap": self.gap if self.gap < math.inf else None,
            "games": tournament.games,
            "time_limit": round(self.time_limit, 1) if self.time_limit < math.inf else None,
            "jobs": self.budget.jobs,
            "memory": self.budget.memory,
            **tournament.words.spelling.options,
            **tournament.words.rules.options,
        }
