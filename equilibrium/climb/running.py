"""Running a climb: where it starts, who evaluates its candidates, and when it stops and saves."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Unpack

import numpy as np
from joblib import Parallel

from equilibrium.climb.judge import Judge, LookaheadJudge, Point
from equilibrium.climb.loop import DIGITS, METHODS, hill_climb
from equilibrium.climb.patterns import OFF
from equilibrium.climb.result import Climb, Climbs, Gain, Settings, Step
from equilibrium.exact.saved import Saver
from equilibrium.game.game import Game
from equilibrium.guessers.function import Function
from equilibrium.guessers.guesser import Greedy, Scenario, WorkStore
from equilibrium.guessers.rule import Entropy, Lookahead, Pool
from equilibrium.guessers.setup import AnyGuesser, GameOptions, Lengths, PlayOptions, Setup
from equilibrium.guessers.solved import Optimal
from equilibrium.support.cluster import Cluster, connected
from equilibrium.support.errors import InputError, option, refusal
from equilibrium.support.limits import Budget, Deadline, Stopwatch
from equilibrium.support.results import documented
from equilibrium.words.loading import Words

CANDIDATES = 2  # in a round of either method
FEWEST_FOR_THREADS = 500  # words. With fewer, joblib's threads would take longer than the work

USUAL = Settings(Lookahead("lookahead"))

# The guessers whose play depends on nothing but the game, such as a seed or a user's file.
SAVED = (Lookahead, Greedy, Entropy, Pool, Optimal)


@documented
def climb(
    game: Game | Words,
    *,
    against: AnyGuesser = "lookahead",
    misses: int | None = None,
    method: str = "slopes",
    per_word: bool = False,
    start: Climb | None = None,
    on_step: Callable[[Step], None] | None = None,
    scheduler: str | None = None,
    **options: Unpack[GameOptions],
) -> Climb:
    """Find a hard distribution of words by hill climbing, starting from equal weights.

    A climb that runs to its end is the same for any `jobs`.

    Args:
        start: An earlier `Climb` to go on from, in place of any work in `out`. One with other
            settings gives only its weights.
        on_step: It is called with each `Step` that is kept, from step 0 on.

    The climb learns that BELT gives itself away, and that the other three are equally hard.

    >>> result = eq.climb(["bill", "fill", "hill", "belt"])
    >>> result.history[0], round(result.expected_misses, 1), result.proved
    (0.75, 1.0, True)
    """
    setup = Setup.of_game(game, [against], options)
    settings = Settings(setup.guessers[0], misses, method, per_word)
    budget = setup.budget
    scenario = setup.scenario()
    with connected(scheduler, budget.deadline) as cluster:
        return run_climb(scenario, settings, budget, start=start, cluster=cluster, on_step=on_step)


@documented
def climbs(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    against: AnyGuesser = "lookahead",
    misses: int | None = None,
    method: str = "slopes",
    per_word: bool = False,
    scheduler: str | None = None,
    **options: Unpack[PlayOptions],
) -> Climbs:
    """Climb on each length of a list. With several jobs, several lengths climb at once.

    >>> result = eq.climbs(["cat", "cot", "bill", "fill", "hill"], against="greedy")
    >>> [round(one.expected_misses, 1) for one in result.results]
    [0.5, 1.0]
    """
    setup = Setup(words, lengths, [against], options)
    settings = Settings(setup.guessers[0], misses, method, per_word)
    wanted = setup.lengths()
    with connected(scheduler, setup.budget.deadline) as cluster:
        # Whole lengths keep the cores busier than one round's candidates do.
        most = max(1, cluster.threads // CANDIDATES) if cluster else setup.budget.jobs
        lanes = 1 if isinstance(settings.guesser, Function) else min(most, len(wanted))

        def climb_on(length: int, own: Budget) -> Climb:
            return run_climb(setup.scenario(length), settings, own, cluster=cluster)

        # Long words go first, since they finish soonest and leave their time to the others.
        results = list(setup.budget.in_lanes(climb_on, wanted[::-1], lanes))
    return Climbs(tuple(results[::-1]), recipe=setup.recipe())


def run_climb(
    scenario: Scenario,
    settings: Settings,
    budget: Budget,
    *,
    start: Climb | None = None,
    cluster: Cluster | None = None,
    on_step: Callable[[Step], None] | None = None,
) -> Climb:
    """Go on from `start`, or else from the saved climb, until it ends or the time is up.

    What is saved is always the climb from equal weights, so work on a given one is not saved.
    """
    watch = Stopwatch()
    run = _Run(scenario, settings, budget.share(), on_step)
    if start is None:
        run.begin()
    else:
        run.begin_from(start)

    def save() -> None:
        climb = run.climb
        if start is None and climb.rounds and (name := _name(scenario, settings)):
            fields = {"rounds": climb.rounds, "finished": climb.is_over, "steps": climb.gains}
            scenario.saved.keep_note(name, fields)

    if not run.climb.is_over:
        saver = Saver(save)
        run.play_rounds(cluster, after_each=saver)
        saver.now()
    return replace(run.climb, seconds=watch.seconds)


@dataclass
class _Run:
    """`climb` is the result so far. `best` is its last point, once that has been measured."""

    scenario: Scenario
    settings: Settings
    budget: Budget
    on_step: Callable[[Step], None] | None
    best: Point | None = None

    def __post_init__(self) -> None:
        climb = self.climb = self.settings.unbegun(self.scenario.game)
        is_quick = isinstance(climb.guesser, Lookahead) and not self.scenario.vocabulary
        # A search on one thread breaks its ties in one way, so the climb is the same for any jobs.
        each = Budget(self.budget.deadline, 1, self.budget.memory // CANDIDATES, progress=None)
        scenario = replace(self.scenario, built_game=self.scenario.game, replays_hardest=False)
        kind = LookaheadJudge if is_quick else Judge
        self._judge = kind(scenario, climb.guesser, climb.objective, climb.patterns, each)

    def begin(self) -> None:
        """With the saved climb; or else with equal weights, and any head start that beats them."""
        if earlier := load(self.scenario, self.climb):
            self._adopt(earlier)
            return
        self._keep(self._judge.measure(np.ones(len(self.climb.patterns))))
        for multipliers in self._head_starts():
            point = self._judge.measure(np.array(multipliers))
            is_gain = round(point.cost, DIGITS) > round(self.climb.history[-1], DIGITS)
            if is_gain and not point.status.cut_short:
                self._keep(point)

    def begin_from(self, start: Climb) -> None:
        """A climb with other settings gives only its weights, as step 0."""
        climb = self.climb
        if not isinstance(start, Climb):
            raise refusal("start", "an earlier Climb", start)
        if start.game.fingerprint != climb.game.fingerprint:
            raise InputError("The climb to start from is for other words or other rules.")
        if start.key == climb.key and not start.play_status.cut_short:
            self._adopt(start)
        elif start.per_word == climb.per_word:
            self._keep(self._judge.measure(np.fromiter(start.multipliers.values(), float)))
        elif climb.per_word:
            self._keep(self._judge.measure(start.distribution.probabilities * len(climb.patterns)))
        else:
            raise InputError(
                f"A climb by word has no patterns to start from. Give {option('per_word')}."
            )

    def play_rounds(self, cluster: Cluster | None, after_each: Callable[[], object]) -> None:
        """Play the rounds that are left. One that is cut short is dropped."""
        climb = self.climb
        deadline = self.budget.deadline
        if deadline.passed or climb.play_status.cut_short:
            return
        self.best = self.best or self._judge.measure(np.fromiter(climb.multipliers.values(), float))
        gained = {gain.round for gain in climb.gains}
        rounds = islice(METHODS[climb.method](len(climb.patterns), gained), climb.rounds, None)
        is_light = len(climb.game.words) < FEWEST_FOR_THREADS and type(climb.guesser) is not Optimal
        is_alone = is_light or isinstance(climb.guesser, Function)  # which may be unsafe on threads
        jobs = 1 if is_alone else min(self.budget.jobs, CANDIDATES)
        try:
            with Parallel(jobs, prefer="threads") as here:
                parallel = partial(_on_cluster, cluster, deadline) if cluster else here
                for point in hill_climb(self.best, self._judge, rounds, parallel):
                    if deadline.passed or point.status.cut_short:
                        return
                    self.climb = replace(self.climb, rounds=self.climb.rounds + 1)
                    if point is not self.best:
                        gained.add(self.climb.rounds)
                        self._keep(point)
                    after_each()
        finally:  # after Ctrl-C, this stops the candidates that are still running
            deadline.cancel()
        self.climb = replace(self.climb, is_over=True)

    def _head_starts(self) -> Iterator[list[float]]:
        """Multipliers that are worth trying before the first round."""
        settings = self.settings
        helper = None
        if earlier := multipliers_of_version_1(self.scenario, self.climb):
            yield earlier
            helper = settings  # that may be a low peak, which no stride gets down from
        elif settings.misses or isinstance(settings.guesser, Optimal):
            # The usual climb spares the optimal guesser many searches. And a guesser who wins every
            # word at equal weights shows no slope at all.
            helper = replace(USUAL, per_word=settings.per_word)
        if helper and settings.method == "slopes" and not self.budget.deadline.passed:
            unsaved = replace(self.scenario, store=WorkStore(), built_game=self.climb.game)
            yield list(run_climb(unsaved, helper, self.budget).multipliers.values())

    def _keep(self, point: Point) -> None:
        """Make that point the next step."""
        climb = self.climb
        moved = np.flatnonzero(point.multipliers != (self.best.multipliers if self.best else 1))
        changed = {climb.patterns.names[n]: float(point.multipliers[n]) for n in moved.tolist()}
        opener = self._judge.opener(point)
        gain = Gain(climb.rounds, point.cost, point.expected_misses, opener, changed)
        climb = replace(climb, _openers=climb._openers | {len(climb.gains): point.openers})
        self._adopt(replace(climb, gains=(*climb.gains, gain), play_status=point.status))
        self.best = point

    def _adopt(self, climb: Climb) -> None:
        """Go on from that climb, and tell of its new steps."""
        if self.on_step:
            for step in climb.steps(first=len(self.climb.gains)):
                self.on_step(step)
        self.climb = climb
        value = climb.objective.value(climb.gains[-1].cost)
        news = f"the guesser wins {value:.2%}" if climb.misses else f"{value:.4f} misses"
        self.budget.report(f"Length {climb.game.length}: climbing", news)


def _on_cluster(cluster: Cluster, deadline: Deadline, delayed: Iterable[Any]) -> list[Point]:
    """joblib's calls, on a Dask cluster. Any that it does not answer are made here."""
    calls = dict(enumerate(partial(call, *arguments) for call, arguments, _ in delayed))
    answers = dict(cluster.run(calls, deadline)) if cluster.threads else {}
    return [answers.get(number) or call() for number, call in calls.items()]


def load(scenario: Scenario, unbegun: Climb) -> Climb | None:
    """That climb, as far as it has been saved."""

    def parse(note: dict[str, Any]) -> Climb:
        gains = tuple(Gain(*step) for step in note["steps"])
        climb = replace(unbegun, gains=gains, rounds=note["rounds"], is_over=note["finished"])
        numbers = [*climb.history, climb.expected_misses, *climb.multipliers.values()]
        if not (
            all(0 <= number < math.inf for number in numbers)
            and all(gain.round in range(climb.rounds + 1) for gain in gains)
            and all(min(gain.changed.values(), default=1) > 0 for gain in gains)
            and len(climb.multipliers) == len(climb.patterns)
        ):
            raise ValueError("Its numbers are out of range.")
        return climb

    name = _name(scenario, unbegun)
    return scenario.saved.note(name, parse) if name else None


def multipliers_of_version_1(scenario: Scenario, unbegun: Climb) -> list[float] | None:
    """Where a climb ended that was saved without its steps. It was for expected misses."""

    def parse(note: dict[str, Any]) -> list[float]:
        multipliers = [float(note["multipliers"][name]) for name in unbegun.patterns.names]
        if not all(0 <= number < math.inf for number in multipliers):
            raise ValueError("Its numbers are out of range.")
        return [number or OFF for number in multipliers]

    stem = {Lookahead: "climb", Greedy: "climb-greedy"}.get(type(unbegun.guesser))
    if stem is None or unbegun.misses or scenario.vocabulary:
        return None
    return scenario.saved.note(stem + ("-words" if unbegun.per_word else ""), parse)


def _name(scenario: Scenario, settings: Settings) -> str | None:
    """The name of its file, if it is a climb that is saved."""
    kind = type(settings.guesser)
    if kind not in SAVED or scenario.vocabulary:
        return None
    factors = "words" if settings.per_word else "patterns"
    return f"climb-{kind.__name__.lower()}-{settings.objective.slug}-{settings.method}-{factors}"
