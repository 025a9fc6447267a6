"""What every guesser is told, and what it can do: play a whole game, and move on a board.

To add one, subclass `Guesser`. If its letter follows from the *candidates* alone, which are the
words that still fit, subclass `RuleGuesser`, as `Entropy` in rule.py does. Then add it to
`GUESSERS` in setup.py, and to `GLOSSARY` in report/text.py.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from equilibrium.game.board import Board, Index, count_of, index_of
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.objective import Objective
from equilibrium.support.arrays import Floats, Ints, equal_if_all_zero
from equilibrium.support.errors import require_count, require_path
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import SOLVE_GAP, Status
from equilibrium.words.letters import Spelling, canonical
from equilibrium.words.wordlist import WordList

if TYPE_CHECKING:  # a plain hint needs no strategy, and so never loads the compiler
    from equilibrium.exact.saved import SavedWork
    from equilibrium.game.game import Game
    from equilibrium.game.strategy import Strategy


class Match(NamedTuple):
    """All that a guesser is told before it plays the words of one length."""

    scenario: Scenario
    chooser: Distribution
    objective: Objective
    budget: Budget

    @property
    def game(self) -> Game:
        """The game as the guesser sees it. The chooser's words come first, in the same order."""
        return self.scenario.known_game

    @property
    def beliefs(self) -> Floats:
        """What the guesser takes the probability of each of that game's words to be."""
        return self.scenario.beliefs(self.chooser)

    def replay(self, plan: Plan) -> Evaluation:
        """Play a plan against each of the chooser's words. The plan may know other words too."""
        game = plan.strategy.hangman
        misses = plan.strategy.misses
        if game.words != self.chooser.words:
            misses = misses[[game.index[word] for word in self.chooser.words]]
        return Evaluation(self.chooser, misses, status=plan.status)


class Plan(NamedTuple):
    """A guesser's strategy. If `status` says simulated, it is one sample of the guesser's play."""

    strategy: Strategy
    status: Status = Status.PROVED


class Move(NamedTuple):
    """Each letter's chance to be played next, and what the guesser can say of it."""

    chances: dict[str, float]
    status: Status = Status.HEURISTIC  # it is proved only if no move is better
    note: str = ""


@dataclass(frozen=True)
class Turn:
    """A board to move on. `believed` is the words that the guesser considers, with its beliefs."""

    scenario: Scenario
    objective: Objective  # the whole game's
    board: Board
    believed: WordList
    status: Status  # of those beliefs

    @property
    def index(self) -> Index:
        return index_of(self.believed, self.board.layout)

    @cached_property
    def fits(self) -> Ints:
        """The words that fit the board, as a set of the index."""
        return self.index.fitting(self.board)

    @cached_property
    def count(self) -> int:
        """How many words fit."""
        return count_of(self.fits)

    def candidates(self, most: int | None = None) -> tuple[list[str], Floats]:
        """The words that fit, likeliest first, and their weights."""
        index = self.index
        members = index.members(self.fits, most)
        return [index.words[number] for number in members.tolist()], index.weights[members]

    @cached_property
    def hit_chances(self) -> dict[str, float]:
        """Each open letter that can hit, likeliest first."""
        if not self.count:
            return {}
        index = self.index
        guessed = self.board.guessed
        chances = zip(index.alphabet, index.hit_chances(self.fits).round(12).tolist(), strict=True)
        ranked = sorted(chances, key=lambda pair: -pair[1])
        return {letter: chance for letter, chance in ranked if chance and letter not in guessed}

    @property
    def chooser(self) -> Distribution:
        """The beliefs about the whole length. If none has any weight, all count equally."""
        words, weights = self.believed.of_length(self.scenario.length)
        return Distribution.from_weights(words, equal_if_all_zero(weights))


class Player:
    """A guesser or a chooser. Results go by its name."""

    # Whether its play differs from one K to another, up to the number of words or of letters.
    depends_on_misses = False

    def __init__(self, name: str) -> None:
        self.name = name

    def renamed(self, name: str) -> Self:
        twin = copy(self)
        twin.name = name
        return twin

    def covers(self, length: int) -> bool:
        """Whether it can play the words of that length."""
        return True


class Guesser(Player, ABC):
    """A way to pick the next letter. Only `plan` is needed: the rest follows from it."""

    # Whether its play depends on the chooser's weights, which every guesser is told.
    uses_weights = True
    # Whether it may draw its letters, so that its games can be simulated.
    draws = False
    # A guesser who does not know the list plays until the board is full, even if no word fits it.
    knows_list = True
    # A model of people reads the list as they do, and needs all its lengths, so no cluster runs it.
    is_human = False
    # The rules by which a typed board is read, if they must differ from the list's.
    spelling: Spelling | None = None

    @abstractmethod
    def plan(self, match: Match) -> Plan:
        """Its strategy for the whole game."""

    def evaluate(self, match: Match) -> Evaluation:
        """How it fares against each of the chooser's words."""
        return match.replay(self.plan(match))

    def move(self, turn: Turn, budget: Budget) -> Move:
        """What it plays where two or more words fit; or anywhere, if it does not know the list."""
        strategy, status = self.plan(Match(turn.scenario, turn.chooser, turn.objective, budget))
        return Move(strategy.action_probabilities(turn.board), status)

    def words_for(self, words: WordList, length: int) -> WordList:
        """The words to give a hint from."""
        return words

    def with_model(self, model: Any) -> Guesser:
        """The guesser who follows that model of ordinary players. Most have no use for one."""
        return self


class Greedy(Guesser):
    """The letter that is likeliest to hit. Its move needs no compiled code, so a hint is quick."""

    def plan(self, match: Match) -> Plan:
        from equilibrium.game.strategy import Moves, unfold
        from equilibrium.game.workspace import greedy_letters

        work = match.game.workspace(match.beliefs)
        return Plan(unfold(match.game, lambda sets, _: Moves.certain(greedy_letters(work, sets))))

    def evaluate(self, match: Match) -> Evaluation:
        """One compiled pass, unless some words have no weight and would be left out of it."""
        if not match.beliefs.all():
            return super().evaluate(match)
        misses = match.game.greedy_play(match.beliefs)
        return Evaluation.certain(match.chooser, misses[: len(match.chooser.words)])

    def move(self, turn: Turn, budget: Budget) -> Move:
        return Move({next(iter(turn.hit_chances)): 1.0})


class WorkStore:
    """The saved work on each game: in the folder `out`, or with no folder only in memory.

    A copy that is pickled for another machine leaves the folder behind. When the copy comes back,
    `attach` saves what it has done.
    """

    def __init__(self, out: PathLike | None = None) -> None:
        require_path("out", out)
        self.out = out
        self._by_fingerprint: dict[str, SavedWork] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"out": None}

    def work_on(self, game: Game) -> SavedWork:
        from equilibrium.exact.saved import SavedWork

        if game.fingerprint not in self._by_fingerprint:
            self._by_fingerprint[game.fingerprint] = SavedWork(self.out, game)
        return self._by_fingerprint[game.fingerprint]

    def attach(self, out: PathLike | None) -> None:
        self.out = out
        for saved in self._by_fingerprint.values():
            saved.attach(out)


@dataclass(frozen=True, eq=False)
class Scenario:
    """What the players are told: the chooser picks one of the `words` that has this `length`.

    The guesser knows that too, unless there is a `vocabulary`. Then it knows only that the word is
    in one list or the other. So there are two games: the chooser's `game`, and the `known_game`.
    """

    words: WordList
    length: int
    vocabulary: WordList | None = None
    store: WorkStore = field(default_factory=WorkStore)
    built_game: Game | None = None  # the chooser's game, if the caller has it already

    # For a player who needs an equilibrium.
    gap: float = SOLVE_GAP  # to which it is solved
    resumes: bool = True  # whether a saved one that is not within the gap is solved further

    # For a guesser who mixes.
    seed: int = 0
    games: int | None = None  # for each word. If it is given, even a small game is simulated
    batches: int = 40  # in which they are played, and whose spread gives the mean's margin
    replays_hardest: bool = True  # whether the hardest words get extra games
    places_to_settle: int = 0  # and still more, until this many of them are in a certain order

    def __post_init__(self) -> None:
        require_count("games", self.games)

    def __getstate__(self) -> dict[str, object]:
        """A copy for another machine has only the words of this length."""
        vocabulary = self.vocabulary and self.vocabulary.only(self.length)
        return vars(self) | {"words": self.words.only(self.length), "vocabulary": vocabulary}

    @cached_property
    def game(self) -> Game:
        from equilibrium.game.game import Game

        return self.built_game or Game(self.words, self.length)

    @cached_property
    def known_game(self) -> Game:
        from equilibrium.game.game import Game

        return self.game if self.vocabulary is None else Game(self.known_words, self.length)

    @cached_property
    def known_words(self) -> WordList:
        """The words that the guesser thinks possible."""
        if self.vocabulary is None:
            return self.words
        own = self.words.only(self.length).words
        listed = set(map(canonical, own))
        others = self.vocabulary.only(self.length).words
        words = own + tuple(word for word in others if canonical(word) not in listed)
        name = f"{self.words.name} or {self.vocabulary.name}"
        return replace(self.words.with_words(words), name=name)

    @property
    def saved(self) -> SavedWork:
        """The work that has been done on the chooser's game."""
        return self.store.work_on(self.game)

    @cached_property
    def random(self) -> np.random.Generator:
        return np.random.default_rng([abs(self.seed), self.length])

    def beliefs(self, chooser: Distribution) -> Floats:
        """What the guesser takes each known word's probability to be."""
        if self.vocabulary is None:
            return chooser.probabilities
        return self.known_game.distribution().probabilities
