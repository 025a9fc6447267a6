"""The work behind one row of `fair`: one length, one chooser and one guesser.

A task works in slices of time, and keeps what it has learned between them. It can be pickled, so a
slice can run on another machine.
"""

import hashlib
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.choosers.matchup import play
from equilibrium.exact.nash.solve import Driver
from equilibrium.exact.nash.solver import FINEST_GAP
from equilibrium.exact.search.best_response import respond, respond_narrowly
from equilibrium.exact.search.search import Search
from equilibrium.exact.search.sure_win import can_always_win
from equilibrium.fair.curve import SURE, UNKNOWN, WinCurve
from equilibrium.game.objective import Interval, Objective, as_chance
from equilibrium.guessers.guesser import Guesser, Scenario
from equilibrium.support.errors import require_count
from equilibrium.support.limits import Budget, Deadline, Stopwatch
from equilibrium.support.results import Status

ANY_GAP = math.inf  # the gap that asks only for the fair number to be proved


class RowTask(ABC):
    """`curve` holds what is known so far of the guesser's chance to win at each K."""

    curve: WinCurve
    is_urgent = True  # else it gives way to the others when time is short
    runs_alone = False  # or else tasks run side by side, on threads

    def __init__(self, scenario: Scenario, chooser: Chooser, target: float) -> None:
        self.scenario = scenario
        self.chooser = chooser
        self.target = target
        # As far as it has been worked out. If it depends on K, it is the one for the fair number.
        even = scenario.game.distribution(np.ones(len(scenario.game.words)))
        self.choice = chooser.recall(scenario) or Choice(even, Status.CUT_SHORT)
        self.drivers: dict[int, Driver] = {}  # an equilibrium's solvers, by K
        self.opening_mix: dict[str, float] = {}  # and its guesser's first letters
        self.search: Search | None = None  # kept from round to round within a slice
        self.also_wanted: set[int] = set()  # K that another result needs
        self.seconds = 0.0
        self.timed_out = False

    @property
    def status(self) -> Status:
        """Whether the curve's bounds are proved, and for the players asked for."""
        return self.choice.status

    @abstractmethod
    def needs_work(self, gap: float) -> bool:
        """Whether the fair number is in doubt, or the bounds at it are wider than the gap."""

    @abstractmethod
    def step(self, gap: float, budget: Budget) -> None:
        """Do some of the work that is needed."""

    def work(self, gap: float, budget: Budget, pause: Deadline | None = None) -> None:
        """Work until none is needed or the time is up, or to the first step's end after `pause`.

        A pause changes no result, so a run repeats exactly unless a step runs out of time.
        """
        with self.working(budget):
            while self.needs_work(gap) and not budget.deadline.passed:
                self.step(gap, budget)
                if pause and pause.passed:
                    break

    @contextmanager
    def working(self, budget: Budget) -> Iterator[None]:
        """One slice, whose time is counted."""
        watch = Stopwatch()
        yield
        self.search = None
        self.seconds += watch.seconds
        self.timed_out |= budget.deadline.passed

    def conclude(self) -> None:
        """Check and save what a row is about to be made from."""
        return

    def played_wins(self) -> dict[int, float]:
        """At each K, what the best strategy found wins against the chooser of the fair number."""
        return {misses: self.curve.estimate(misses) for misses in self.curve.bounds()}

    def greedy_wins(self) -> dict[int, float]:
        """Greedy's win probability at each K, up to the first sure win: a quick first estimate."""
        chooser = self.choice.distribution
        misses = self.scenario.known_game.greedy_play(self.scenario.beliefs(chooser))
        shares = np.bincount(misses[: len(chooser.words)], chooser.probabilities)
        return dict(enumerate(map(as_chance, shares.cumsum()), 1))


STEP_SHARE = 0.7  # of the time left, while other K wait


class ResponseTask(RowTask):
    """Only the K in doubt get an exact search. Any strategy's replay bounds every K from below."""

    def __init__(self, scenario: Scenario, chooser: Chooser, target: float) -> None:
        super().__init__(scenario, chooser, target)
        self.is_urgent = bool(chooser.weighted)
        self._tried_narrowly: set[int] = set()
        self._start_curve()

    def needs_work(self, gap: float) -> bool:
        return not self.status.proved or bool(self._wanted(gap))

    def _wanted(self, gap: float) -> set[int]:
        curve = self.curve
        wanted = curve.doubts(self.target) | self.also_wanted
        wanted |= {k for k in curve.around(self.target) if curve.at(k).gap > gap}
        return {k for k in wanted if curve.at(k).gap > FINEST_GAP}

    def step(self, gap: float, budget: Budget) -> None:
        if not self.status.proved:
            self.choice = self.chooser.choose(self.scenario, Objective(), budget)
            self._start_curve()
            return
        curve = self.curve
        wanted = self._wanted(gap)
        misses = min(wanted, key=lambda k: (curve.at(k).upper < 1, k))
        time = budget if len(wanted) == 1 else budget.share(STEP_SHARE)
        chooser = self.choice.distribution
        is_next_up = curve.at(misses - 1).upper < 1 <= curve.at(misses).upper
        if gap >= 1 and is_next_up and misses not in self._tried_narrowly:
            self._tried_narrowly.add(misses)  # a good strategy may show that this K is too many
            played = respond_narrowly(self.scenario.game, chooser, Objective(misses), time)
        else:
            response = respond(self.scenario.game, chooser, Objective(misses), time)
            curve.record(misses, Interval(response.lower, response.upper))
            played = response.evaluation
        for other in curve.known:
            curve.record(other, Interval(played.win_probability(other), 1.0))
        bounds = [(k, wins.lower, wins.upper) for k, wins in curve.known.items()]
        self.scenario.saved.keep_note(self._note_name, {"bounds": bounds})

    def _start_curve(self) -> None:
        curve = WinCurve(certain=len(self.scenario.game.alphabet) + 1)
        for misses, win in self.greedy_wins().items():
            curve.record(misses, Interval(win, 1.0))

        def with_saved(note: dict[str, Any]) -> WinCurve:
            both = deepcopy(curve)
            for misses, lower, upper in note["bounds"]:
                wins = Interval.between(as_chance(lower), as_chance(upper))
                require_count("misses", misses or 0)  # in a damaged note, even null must fail
                both.record(misses, wins)
            return both

        digest = hashlib.sha256(self.choice.distribution.probabilities.tobytes()).hexdigest()
        self._note_name = f"response-{digest[:32]}"
        self.curve = self.scenario.saved.note(self._note_name, with_saved) or curve


class SureWinTask(RowTask):
    """It is the same against every chooser. It comes down from the K that greedy play needs."""

    runs_alone = True  # it is one long search, which keeps every core busy

    def __init__(self, scenario: Scenario, chooser: Chooser) -> None:
        super().__init__(scenario, chooser, 1.0)
        self.choice = Choice(self.choice.distribution)
        most_misses = int(scenario.game.finish(scenario.game.openings).max())
        self._draw_curve(certain=most_misses + 1, highest_with_loss=0)

    def needs_work(self, gap: float) -> bool:
        return bool(self.curve.doubts(1))

    def step(self, gap: float, budget: Budget) -> None:
        game = self.scenario.game
        misses = self.curve.certain - 1
        budget.report(f"Length {game.length}", f"can every word be won at K = {misses}?")
        can_win = can_always_win(game, game.openings, misses, budget)
        if can_win:
            self._draw_curve(certain=misses, highest_with_loss=0)
        elif can_win is not None:
            self._draw_curve(certain=misses + 1, highest_with_loss=misses)

    def _draw_curve(self, certain: int, highest_with_loss: int) -> None:
        self.curve = WinCurve(certain, highest_with_loss=highest_with_loss)
        self.curve.record(certain, SURE)
        # An equilibrium could play all n words evenly. One is lost, so it holds wins to 1 - 1/n.
        if highest_with_loss and not self.chooser.weighted and self.chooser.depends_on_misses:
            most = 1 - 1 / len(self.scenario.game.words)
            self.curve.record(highest_with_loss, Interval(0.0, most))


REPLAY_SHARE = 0.5  # of the time left, while other K wait


class Played(NamedTuple):
    """The two players' games for one K."""

    choice: Choice
    wins: dict[int, tuple[float, float]]  # at each K up to the first sure win, with its margin
    status: Status


class ReplayTask(RowTask):
    """One evaluation gives the whole curve, unless a player's play depends on K.

    Then each K has its own. From K = `last` on a guesser need never lose, so the players for that K
    serve for all above it.
    """

    runs_alone = True  # a user's function need not be safe on threads

    def __init__(
        self, scenario: Scenario, chooser: Chooser, guesser: Guesser, target: float
    ) -> None:
        super().__init__(scenario, chooser, target)
        self.last = 1
        if guesser.depends_on_misses or chooser.depends_on_misses:
            self.last = min(len(scenario.known_game.words), len(scenario.known_game.alphabet))
        self.guesser = guesser
        self.played: dict[int, Played] = {}
        self._first_guess = self.greedy_wins()
        self._draw_curve()

    @property
    def status(self) -> Status:
        whole = Status.of_search(finished=len(self.played) == self.last)
        return whole | Status.of_all(one.status for one in self.played.values())

    def needs_work(self, gap: float) -> bool:
        return bool(self._unplayed())

    def _unplayed(self) -> set[int]:
        done = {misses for misses, one in self.played.items() if not one.status.cut_short}
        return set(range(1, self.last + 1)) - done

    def step(self, gap: float, budget: Budget) -> None:
        """Play the K that is nearest to the fair number, of those that need it."""
        fair = self.curve.fair(self.target)
        wanted = self._unplayed()
        misses = min(wanted, key=lambda k: (k in self.played, abs(k - fair), k))
        objective = Objective(misses)
        time = budget if len(wanted) == 1 else budget.share(REPLAY_SHARE)
        [(choice, result)] = play(self.scenario, self.chooser, [self.guesser], objective, time)
        wins = {
            k: (result.win_probability(k), result.margin(Objective(k)))
            for k in range(1, result.misses.shape[1] + 1)
        }
        self.played[misses] = Played(choice, wins, result.status)
        self._draw_curve()
        fair = self.curve.fair(self.target)
        self.choice = self.played[min(self.played, key=lambda k: abs(k - fair))].choice

    def _draw_curve(self) -> None:
        certain = len(self.scenario.known_game.alphabet) + 1
        if beyond := self.played.get(self.last):
            certain = max(self.last, len(beyond.wins))
        if self.target == 1:
            certain = min([certain, *(k for k, one in self.played.items() if len(one.wins) <= k)])
        # Confidence intervals are no bounds, and say nothing of their neighbours.
        self.curve = WinCurve(certain, rising=self.last == 1 and not self.status.simulated)
        self.curve.highest_with_loss = certain - 1  # as it is, once every K has been played
        for misses in range(1, certain + 1):
            if played := self.played.get(min(misses, self.last)):
                win, margin = played.wins.get(misses, (1.0, 0.0))
                self.curve.record(misses, Interval(win - margin, win + margin), win)
            else:
                self.curve.record(misses, UNKNOWN, self._first_guess.get(misses, 1.0))
