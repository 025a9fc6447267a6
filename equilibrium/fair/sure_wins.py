"""A row of `fair` for a target of 1: the least K at which the optimal guesser wins every word."""

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.exact.search.sure_win import can_always_win
from equilibrium.fair.curve import SURE, WinCurve
from equilibrium.fair.tasks import RowTask
from equilibrium.game.interval import Interval
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status


class SureWinTask(RowTask):
    """It is the same against every chooser. It comes down from the K that greedy play needs."""

    def __init__(self, scenario: Scenario, chooser: Chooser) -> None:
        super().__init__(scenario, chooser, 1.0)
        self.choice = Choice(self.choice.distribution)
        most_misses = int(scenario.game.finish(scenario.game.openings).max())
        self._draw_curve(certain=most_misses + 1, highest_with_loss=0)

    @property
    def status(self) -> Status:
        return Status.PROVED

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
            self.curve.record(
                highest_with_loss, Interval(0.0, 1 - 1 / len(self.scenario.game.words))
            )
