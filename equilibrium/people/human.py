"""`human`: the model of ordinary players as a guesser. Its results are never proved."""

from equilibrium.game.board import Board
from equilibrium.game.evaluation import Evaluation
from equilibrium.guessers.boards import unfold_boards
from equilibrium.guessers.guesser import Guesser, Match, Move, Plan, Turn
from equilibrium.guessers.scenario import Scenario
from equilibrium.guessers.simulation import simulate
from equilibrium.people.model import AnyModel, FittedModel, as_model
from equilibrium.people.people import PeopleByCategory
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.limits import Budget
from equilibrium.support.results import Status
from equilibrium.words.wordlist import categories_of

# The games that are simulated by default.
GAMES_A_LIST = 2_000_000  # over all its words
FEWEST_GAMES = 40  # for each word
MOST_GAMES = 1000  # for each word


class Human(Guesser):
    """The guesser `human`, who is told each word's category if the list has any."""

    uses_weights = False
    draws = True
    knows_list = False
    is_human = True

    def __init__(self, name: str = "human", model: AnyModel | None = None) -> None:
        """`model` is a model file, the result of `calibrate`, or a `HumanModel`."""
        super().__init__(name)
        given = None if model is None else as_model(model)
        self.fitted = given if isinstance(given, FittedModel) else None
        self.model = given.parameters if isinstance(given, FittedModel) else given
        self._status = Status.MODELLED | Status.CALIBRATED if self.fitted else Status.MODELLED
        self._latest: tuple[object, PeopleByCategory] | None = None

    def with_model(self, model: AnyModel) -> "Human":
        return Human(self.name, model)

    def plan(self, match: Match) -> Plan:
        people = self._people(match.scenario)
        cutoff = match.budget.deadline

        def draw(board: Board, _: list[str]) -> dict[str, float]:
            chances = people.chances(board)
            drawn = match.scenario.random.choice(len(chances), p=list(chances.values()))
            return {list(chances)[drawn]: 1.0}

        strategy = unfold_boards(match.scenario.game, draw, cutoff)
        return Plan(
            strategy, self._status | Status.SIMULATED | Status.of_search(finished=not cutoff.passed)
        )

    def evaluate(self, match: Match) -> Evaluation:
        people = self._people(match.scenario)

        def batch(words: Ints, games: int, seed: list[int]) -> Floats:
            return people.play(
                [match.chooser.words[n] for n in words], games, [*seed, match.scenario.length]
            )

        usual = min(MOST_GAMES, max(FEWEST_GAMES, GAMES_A_LIST // len(match.scenario.words)))
        played = simulate(match, batch, usual_games=usual)
        return played.resting_on(self._status)

    def move(self, turn: Turn, budget: Budget) -> Move:
        note = "This is a model of ordinary players, and no advice."
        return Move(self._people(turn.scenario).chances(turn.board), self._status, note)

    def _people(self, scenario: Scenario) -> PeopleByCategory:
        """The lengths of one list come one after another, and share their players."""
        key = scenario.words, scenario.vocabulary, self.model
        latest = self._latest
        if latest is None or latest[0] != key:
            if self.fitted:
                largest = max(map(len, categories_of(scenario.words).values()))
                self.fitted.require_fit_for(scenario.words.name, largest)
            latest = self._latest = key, PeopleByCategory(*key)
        return latest[1]
