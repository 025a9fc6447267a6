"""A row of `fair` for the optimal guesser against one distribution."""

import hashlib
from copy import deepcopy
from typing import Any

from equilibrium.choosers.chooser import Chooser
from equilibrium.exact.nash.solver import FINEST_GAP
from equilibrium.exact.search.best_response import respond
from equilibrium.fair.curve import WinCurve
from equilibrium.fair.tasks import RowTask
from equilibrium.game.interval import Interval, as_chance
from equilibrium.game.objective import Objective
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.arguments import require_count
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status

STEP_SHARE = 0.7  # of the time left, while other K wait


class ResponseTask(RowTask):
    """Only the K in doubt get an exact search. Any strategy's replay bounds every K from below."""

    def __init__(self, scenario: Scenario, chooser: Chooser, target: float) -> None:
        super().__init__(scenario, chooser, target)
        self.is_urgent = bool(chooser.weighted)
        self._start_curve()

    @property
    def status(self) -> Status:
        return self.choice.status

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
        response = respond(self.scenario.game, self.choice.distribution, Objective(misses), time)
        for other in curve.known:
            curve.record(other, Interval(response.evaluation.win_probability(other), 1.0))
        curve.record(misses, Interval(response.lower, response.upper))
        bounds = [(k, wins.lower, wins.upper) for k, wins in curve.known.items()]
        self.scenario.saved.keep_note(self._note_name, {"bounds": bounds})

    @property
    def _note_name(self) -> str:
        digest = hashlib.sha256(self.choice.distribution.probabilities.tobytes()).hexdigest()
        return f"response-{digest[:32]}"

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

        self.curve = self.scenario.saved.note(self._note_name, with_saved) or curve
