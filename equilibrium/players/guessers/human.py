"""`human`: the model of ordinary players as a guesser. Its results are never proved."""

from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.players.guesser import Guesser, Move, Plan, Turn
from equilibrium.players.guessers.boards import unfold_boards
from equilibrium.players.people.model import HumanModel
from equilibrium.players.people.people import People
from equilibrium.players.scenario import Scenario
from equilibrium.players.simulation import simulate
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.budget import Budget
from equilibrium.support.status import Status

GAMES = 1000  # for each word of a small list,
GAMES_A_LIST, FEWEST_GAMES = 2_000_000, 40  # and of a large one


class Human(Guesser):
    """The guesser `human`, by default with the fitted parameters."""

    knows_list = False

    def __init__(self, name: str = "human", model: HumanModel | None = None) -> None:
        super().__init__(name)
        self.model = model
        self._latest: tuple[object, People] | None = None

    def __getstate__(self) -> dict[str, object]:
        """A copy for another machine leaves the list behind."""
        return vars(self) | {"_latest": None}

    def plan(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Plan:
        people = self._people(scenario)
        cutoff = budget.deadline.whole

        def draw(board: Board, _: list[str]) -> dict[str, float]:
            chances = people.chances(board)
            return {list(chances)[scenario.random.choice(len(chances), p=[*chances.values()])]: 1.0}

        strategy = unfold_boards(scenario.game, draw, cutoff)
        return Plan(
            strategy, Status.MODELLED | Status.SIMULATED | Status.of_search(not cutoff.passed)
        )

    def evaluate(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Evaluation:
        people = self._people(scenario)

        def batch(words: Ints, games: int, seed: list[int]) -> Floats:
            return people.play([chooser.words[n] for n in words], games, [*seed, scenario.length])

        usual = min(GAMES, max(FEWEST_GAMES, GAMES_A_LIST // len(scenario.words)))
        return simulate(scenario, chooser, objective, batch, budget, usual=usual).resting_on(
            Status.MODELLED
        )

    def move(self, turn: Turn, budget: Budget) -> Move:
        note = "This is a model of ordinary players, and no advice."
        return Move(self._people(turn.scenario).chances(turn.board), Status.MODELLED, note)

    def _people(self, scenario: Scenario) -> People:
        """The lengths of one list come one after another, and share their players."""
        key = scenario.words, scenario.vocabulary, self.model
        latest = self._latest
        if latest is None or latest[0] != key:
            latest = self._latest = key, People(*key)
        return latest[1]
