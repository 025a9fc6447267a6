"""What the players are told before they play one length: its words, and how to play them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.support.arrays import Floats
from equilibrium.support.errors import require_count, require_path
from equilibrium.support.files import PathLike
from equilibrium.support.parameters import SOLVE_GAP
from equilibrium.words.letters import canonical
from equilibrium.words.wordlist import WordList

if TYPE_CHECKING:  # a plain hint needs no game, and so never loads the compiler
    from equilibrium.exact.saved import SavedWork
    from equilibrium.game.game import Game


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

    def work_on(self, game: "Game") -> "SavedWork":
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
    """The chooser picks one of the `words` that has this `length`.

    The guesser knows that too, unless there is a `vocabulary`. Then it knows only that the word is
    in one list or the other. So there are two games: the chooser's `game`, and the `known_game`.
    """

    words: WordList
    length: int
    vocabulary: WordList | None = None
    store: WorkStore = field(default_factory=WorkStore)
    built_game: "Game | None" = None  # the chooser's game, if the caller has it already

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
    def game(self) -> "Game":
        from equilibrium.game.game import Game

        return self.built_game or Game(self.words, self.length)

    @cached_property
    def known_game(self) -> "Game":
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
    def saved(self) -> "SavedWork":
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
