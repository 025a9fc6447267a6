"""The fair number of misses for each length: the K that gives the guesser an even chance.

The K-th miss loses. If the guesser wins 38% of games at K = 4 and 53% at K = 5, the fair number is
5. On a tie it is the smaller. A *row* of the result is one length against one chooser. Each has a
task (tasks.py), which narrows the bounds on those chances until only one K can be the nearest
(curve.py). The tasks share the cores and the time (schedule.py).
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache, partial
from operator import mul
from typing import Unpack

from equilibrium import __version__
from equilibrium.choosers.adversaries import Equilibrium
from equilibrium.choosers.chooser import Chooser, Choosers, choosers_for
from equilibrium.fair.compiling import compile_kernels
from equilibrium.fair.curve import WinCurve
from equilibrium.fair.equilibria import EquilibriumTask, settle
from equilibrium.fair.result import Fairness, FairRow, Provenance, any_length_of, row_of, verdict_of
from equilibrium.fair.schedule import Schedule
from equilibrium.fair.tasks import ANY_GAP, ReplayTask, ResponseTask, RowTask, SureWinTask
from equilibrium.game.game import Game
from equilibrium.guessers import solved
from equilibrium.guessers.guesser import Scenario
from equilibrium.guessers.setup import AnyGuesser, Lengths, PlayOptions, Setup, several
from equilibrium.people.levels import level_for_people
from equilibrium.people.rates import Level
from equilibrium.support.cluster import connected
from equilibrium.support.errors import refuse_idle, require_amount, require_win_rate
from equilibrium.support.limits import Stopwatch
from equilibrium.support.results import FAIR_GAP, FAIR_SECONDS, SMALL_LIST, documented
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

    Args:
        choosers: One, or several as `compare` takes them. By default the optimal guesser faces
            "climb" and "equilibrium". Any other guesser, or one with a `vocabulary`, faces
            "listed".
        guesser: Anything that `evaluate` takes. By default "optimal", or with a `vocabulary`
            "greedy".
        target: The guesser's win rate to come nearest to. 1 asks for the least K that wins every
            word.
        gap: How close to bring the bounds on the win probability at each fair number. 1 asks for
            the numbers alone.
        on_row: It is called with each `FairRow` once: when its number is proved, or else at the
            end.
        people: For a list of up to 1,000 words, also find the number for the model of ordinary
            players.
        on_table: It is called with the result so far once the numbers are proved, if bounds remain
            to be tightened.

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
    if isinstance(setup.guessers[0], solved.Optimal):
        compile_kernels(setup.budget)
    if choosers is None:  # only the optimal guesser who knows the list faces adversaries
        adversaries = "equilibrium" if target == 1 else "climb,equilibrium"
        is_perfect = isinstance(setup.guessers[0], solved.Optimal) and not setup.vocabulary
        choosers = adversaries if is_perfect else "listed"
    run = _Run(setup, choosers_for(setup, *several(choosers)), target, gap)
    if people:
        run.ask_ordinary_players()

    def announce(task: RowTask) -> None:
        task.conclude()
        if on_row and task in run.shown:
            on_row(row_of(task))

    with connected(scheduler, setup.budget.deadline) as cluster:
        helpers = None if run.guesser.is_human else cluster
        schedule = Schedule(run.tasks, setup.budget, helpers, announce)
        run.prove_numbers(schedule)
        if on_table and schedule.pending(gap) and not setup.budget.deadline.passed:
            on_table(run.result())
        schedule.run(gap)
        settle(run.equilibrium_tasks, gap, setup.budget)
    schedule.finish()
    return run.result()


class _Run:
    """A task for each row that is shown, and for each length that only the overall number needs."""

    def __init__(
        self, setup: Setup, choosers: tuple[Chooser, ...], target: float, gap: float
    ) -> None:
        self.watch = Stopwatch()
        self.time_limit = setup.budget.deadline.remaining
        self.setup = setup
        self.choosers = choosers
        self.target = target
        self.gap = gap
        self.people: Level | None = None
        [self.guesser] = setup.guessers
        rows = [(length, chooser) for chooser in choosers for length in setup.lengths(chooser)]

        # The overall number is for the first chooser that weighs the lengths too.
        shares = {}
        if fixed := next((chooser for chooser in choosers if chooser.weighted), None):
            by_length = fixed.length_shares(setup.words, setup.playable(fixed))
            shares = {(length, fixed): share for length, share in by_length.items()}

        tasks = {}
        game_of = cache(partial(Game, setup.words))  # the rows of one length share theirs
        for length, chooser in sorted(dict.fromkeys([*rows, *shares]), key=lambda row: -row[0]):
            setup.budget.report("Preparing", f"length {length}")
            scenario = setup.scenario(length, built_game=game_of(length), replays_hardest=False)
            tasks[length, chooser] = self._task(scenario, chooser)
        self.tasks = list(tasks.values())
        self.shares = {tasks[row]: share for row, share in shares.items()}
        self.shown = sorted((tasks[row] for row in rows), key=lambda task: task.scenario.length)
        equilibrium = next((one for one in choosers if isinstance(one, Equilibrium)), None)
        self.equilibrium_tasks = [task for task in self.shown if task.chooser is equilibrium]

    def _task(self, scenario: Scenario, chooser: Chooser) -> RowTask:
        """Optimal play has bounds that spare most of the work. Any other is played out."""
        is_optimal = isinstance(self.guesser, solved.Optimal) or (
            isinstance(self.guesser, solved.Equilibrium) and isinstance(chooser, Equilibrium)
        )
        if is_optimal and scenario.vocabulary is None:
            if self.target == 1 and chooser.keeps_word:
                return SureWinTask(scenario, chooser)
            if isinstance(chooser, Equilibrium):
                return EquilibriumTask(scenario, chooser, self.target)
            if not chooser.depends_on_misses:
                return ResponseTask(scenario, chooser, self.target)
        return ReplayTask(scenario, chooser, self.guesser, self.target)

    @property
    def overall_curve(self) -> WinCurve:
        """The curve when each length is played with its probability."""
        curves = [task.curve for task in self.shares]
        return WinCurve.joined(curves, lambda wins: sum(map(mul, self.shares.values(), wins)))

    def ask_ordinary_players(self) -> None:
        setup = self.setup
        is_asked = self.guesser.knows_list and len(setup.words) <= SMALL_LIST
        is_idle = not (is_asked or self.guesser.is_human)
        refuse_idle(f"a list of up to {SMALL_LIST:,} words", is_idle, model=setup.model)
        if is_asked:
            words = setup.words.for_people()
            time = setup.budget.share(PEOPLES_SHARE)
            self.people = level_for_people(words, self.target, setup.seed, setup.model, time)

    def prove_numbers(self, schedule: Schedule) -> None:
        """Each row's number, and then the numbers for all lengths together."""
        schedule.run(ANY_GAP)
        asked: set[int] = set()
        while self.shares and (doubts := self.overall_curve.doubts(self.target) - asked):
            asked |= doubts
            for task in self.shares:  # every length needs bounds at the K that decide it
                task.also_wanted |= doubts
            schedule.run(ANY_GAP)
        settle(self.equilibrium_tasks, ANY_GAP, self.setup.budget)

    def result(self) -> Fairness:
        setup = self.setup
        for task in self.tasks:
            task.conclude()
        rows = tuple(map(row_of, self.shown))
        digests = {row.length: row.game.fingerprint for row in rows}
        alone = [length for length in setup.playable(self.choosers[0]) if length not in digests]
        timed_out = any(task.timed_out or task.needs_work(self.gap) for task in self.tasks)
        vocabulary = setup.vocabulary.name if setup.vocabulary else None
        options = {
            "words": setup.words.name,
            "lengths": list(digests),
            "choosers": [chooser.name for chooser in self.choosers],
            "guesser": self.guesser.name,
            "target": self.target,
            "vocabulary": vocabulary,
            "gap": self.gap if self.gap < math.inf else None,
            "games": setup.games,
            "time_limit": round(self.time_limit, 1) if self.time_limit < math.inf else None,
            "jobs": setup.budget.jobs,
            "memory": setup.budget.memory,
            **setup.words.spelling.options,
            **setup.words.rules.options,
        }
        return Fairness(
            results=rows,
            overall=verdict_of(self.overall_curve, list(self.shares)) if self.shares else None,
            recipe=setup.recipe(),
            guesser=self.guesser.name,
            vocabulary=vocabulary,
            target=self.target,
            seconds=self.watch.seconds,
            lengths=tuple(setup.words.counts),
            alone=tuple(word for length in alone for word in setup.words.of_length(length)[0]),
            knows_list=self.guesser.knows_list and setup.vocabulary is None,
            people=self.people,
            provenance=Provenance(__version__, setup.seed, options, digests, timed_out),
            any_length=any_length_of(self.equilibrium_tasks) if self.equilibrium_tasks else None,
        )
