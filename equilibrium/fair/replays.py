"""A row of `fair` for any two players: replay or simulate their games."""

from typing import NamedTuple

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.choosers.matchup import play
from equilibrium.fair.curve import UNKNOWN, WinCurve
from equilibrium.fair.tasks import RowTask
from equilibrium.game.interval import Interval
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status

STEP_SHARE = 0.5  # of the time left, while other K wait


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
        whole = Status.of_search(len(self.played) == self.last)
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
        time = budget if len(wanted) == 1 else budget.share(STEP_SHARE)
        choice, [result] = play(self.scenario, self.chooser, [self.guesser], objective, time)
        wins = {
            k: (result.win_probability(k), result.margin(Objective(k)))
            for k in range(1, result.misses.shape[1] + 1)
        }
        self.played[misses] = Played(choice, wins, result.status)
        self._draw_curve()
        fair = self.curve.fair(self.target)
        self.choice = self.played[min(self.played, key=lambda k: abs(k - fair))].choice

    def _draw_curve(self) -> None:
        beyond = self.played.get(self.last)
        certain = (
            max(self.last, len(beyond.wins))
            if beyond
            else len(self.scenario.known_game.alphabet) + 1
        )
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
