"""`speller`: a guesser who knows how a language is spelled, and never sees the list."""

from functools import cached_property

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Move, Plan, Turn
from equilibrium.guessers.scenario import Scenario
from equilibrium.people.vocabulary import Vocabulary, learn
from equilibrium.support.errors import InputError, option
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status
from equilibrium.support.wording import percentage
from equilibrium.words.language import english, is_in_english_letters
from equilibrium.words.letters import letter_uses, letters_of


class Speller(Guesser):
    """It plays its likeliest letter. Once it has none left, the list's other letters follow."""

    uses_weights = False
    knows_list = False

    def plan(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Plan:
        from equilibrium.guessers.boards import unfold_boards

        guess = _Guesses(scenario)
        cutoff = budget.deadline.whole
        strategy = unfold_boards(scenario.game, lambda board, _: {guess(board): 1.0}, cutoff)
        return Plan(strategy, Status.of_search(not cutoff.passed))

    def evaluate(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Evaluation:
        """Each board is thought about once. If time runs out, letters go by their frequency."""
        guess = _Guesses(scenario)
        cutoff = budget.deadline.whole
        misses = []
        chosen: dict[Board, str] = {}
        for done, word in enumerate(chooser.words):
            budget.report(
                f"Length {scenario.length}: spelling", f"word {done:,}", done / len(chooser.words)
            )
            guessed: list[str] = []
            while not (board := Board.of(word, guessed, scenario.words.rules)).is_solved:
                if cutoff.passed:
                    guessed += guess.in_a_hurry(board, word)
                    continue
                if board not in chosen:
                    chosen[board] = guess(board)
                guessed.append(chosen[board])
            misses.append(len(board.missed))
        return Evaluation.certain(chooser, np.array(misses), Status.of_search(not cutoff.passed))

    def move(self, turn: Turn, budget: Budget) -> Move:
        guess = _Guesses(turn.scenario)
        chances = guess.vocabulary.hit_chances(turn.board)
        letter = next(iter(chances), None) or guess(turn.board)
        chance = percentage(chances.get(letter, 0))
        note = f"By spelling alone its chance of a hit is about {chance}."
        return Move({letter: 1.0} if letter else {}, note=note)


class _Guesses:
    """The speller's letter for any board of one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        if scenario.vocabulary is None and not is_in_english_letters(scenario.words):
            raise InputError(f"speller knows only English. Give it a {option('vocabulary')}.")
        self._scenario = scenario
        self.vocabulary: Vocabulary = learn(scenario.vocabulary or english())

    @cached_property
    def _keyboard(self) -> list[str]:
        """Every letter that it could play, commonest first."""
        own = sorted(letter_uses(self._scenario.words.only(self._scenario.length).words))
        return list(dict.fromkeys([*self.vocabulary.by_frequency, *own]))

    def __call__(self, board: Board) -> str:
        """The next letter; or nothing, if every letter that it knows of has been played."""
        best = next(iter(self.vocabulary.hit_chances(board)), "")
        return best or next((one for one in self._keyboard if one not in board.guessed), "")

    def in_a_hurry(self, board: Board, word: str) -> list[str]:
        """The rest of a game, by frequency alone."""
        pairs = zip(letters_of(word), board.places, strict=True)
        last = max(self._keyboard.index(letter) for letter, cell in pairs if letter != cell)
        guessed = board.guessed
        return [letter for letter in self._keyboard[: last + 1] if letter not in guessed]
