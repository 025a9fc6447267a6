"""Which rows a run of `fair` has, and which kind of task works out each."""

from __future__ import annotations

from typing import NamedTuple

from equilibrium.choosers.adversaries import Equilibrium
from equilibrium.choosers.chooser import Chooser
from equilibrium.fair.curve import WinCurve
from equilibrium.fair.equilibria import EquilibriumTask
from equilibrium.fair.tasks import ReplayTask, ResponseTask, RowTask, SureWinTask
from equilibrium.game.game import Game
from equilibrium.guessers import solved
from equilibrium.guessers.scenario import Scenario
from equilibrium.guessers.setup import Setup


class Row(NamedTuple):
    """One length against one chooser."""

    length: int
    chooser: Chooser


class RowPlan:
    """A task for each row that is shown, and for each length that only the overall number needs."""

    def __init__(self, setup: Setup, choosers: tuple[Chooser, ...], target: float) -> None:
        self.setup = setup
        self.choosers = choosers
        self.target = target
        [self.guesser] = setup.guessers
        rows = [Row(length, chooser) for chooser in choosers for length in setup.lengths(chooser)]
        self.shown = sorted(rows, key=lambda row: row.length)

        # The overall number is for the first chooser that weighs the lengths too.
        self._shares: dict[Row, float] = {}
        if fixed := next((chooser for chooser in choosers if chooser.weighted), None):
            shares = fixed.length_shares(setup.words, setup.playable(fixed))
            self._shares = {Row(length, fixed): share for length, share in shares.items()}

        self.tasks: dict[Row, RowTask] = {}
        games: dict[int, Game] = {}  # the rows of one length share theirs
        for row in sorted(dict.fromkeys([*rows, *self._shares]), key=lambda row: -row.length):
            setup.budget.report("Preparing", f"length {row.length}")
            if row.length not in games:
                games[row.length] = Game(setup.words, row.length)
            scenario = setup.scenario(
                row.length, built_game=games[row.length], replays_hardest=False
            )
            self.tasks[row] = self._task(scenario, row.chooser)

    @property
    def overall_tasks(self) -> list[RowTask]:
        """The tasks behind the one number for all lengths together, if there is to be one."""
        return [self.tasks[row] for row in self._shares]

    def overall_curve(self) -> WinCurve:
        parts = [(share, self.tasks[row].curve) for row, share in self._shares.items()]
        return WinCurve.mixture(parts)

    @property
    def equilibrium_tasks(self) -> list[RowTask]:
        """The rows of the equilibrium chooser, if it plays."""
        first = next((one for one in self.choosers if isinstance(one, Equilibrium)), None)
        return [self.tasks[row] for row in self.shown if row.chooser is first]

    def lanes(self, jobs: int) -> int:
        """How many tasks can run side by side.

        A user's function need not be safe on threads, and a sure win is one long search.
        """
        is_played_out = any(isinstance(task, ReplayTask) for task in self.tasks.values())
        return 1 if is_played_out or self.target == 1 else jobs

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
