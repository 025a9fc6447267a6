"""What players are told of one length before they play it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.support.arrays import Floats
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Deadline, cutoff_for
from equilibrium.support.defaults import SOLVE_GAP
from equilibrium.support.errors import require_count
from equilibrium.support.files import PathLike
from equilibrium.words.letters import canonical
from equilibrium.words.wordlist import WordList

if TYPE_CHECKING:  # a plain hint needs no game, and so never loads the compiler
    from equilibrium.game.game import Game
    from equilibrium.nash.checkpoints import SavedWork


@dataclass(eq=False)
class Scenario:
    """Choosers pick from `words`. With a `vocabulary`, guessers know only that it is in either."""

    words: WordList
    length: int
    vocabulary: WordList | None = None
    out: PathLike | None = None
    seed: int = 0
    games: int | None = None  # for each word. Given, it forces a guesser who mixes to be simulated
    gap: float = SOLVE_GAP  # to which an equilibrium is solved
    resumes: bool = True  # whether a saved equilibrium that is not within the gap is solved further
    ranks_words: bool = True  # whether a simulation gives its hardest words more games
    _saved: "dict[str, SavedWork]" = field(default_factory=dict)

    def __post_init__(self) -> None:
        require_count("games", self.games)

    @classmethod
    def of(
        cls, game: "Game", out: PathLike | None = None, seed: int = 0, games: int | None = None
    ) -> "Scenario":
        scenario = cls(game.listed, game.length, None, out, seed, games)
        vars(scenario)["game"] = game
        return scenario

    def __getstate__(self) -> dict[str, object]:
        """A copy for another machine has only this length, and no folder."""
        vocabulary = self.vocabulary and self.vocabulary.only(self.length)
        own = {"words": self.words.only(self.length), "vocabulary": vocabulary, "out": None}
        return vars(self) | own

    def twin(self) -> "Scenario":
        """Another with the same games, whose work and random numbers are its own."""
        twin = replace(self, _saved={})
        vars(twin).update(game=self.game, known_game=self.known_game)
        return twin

    def attach(self, out: PathLike | None) -> None:
        """Save in that folder what such a copy has done."""
        self.out = out
        for saved in self._saved.values():
            saved.attach(out)

    @cached_property
    def game(self) -> "Game":
        from equilibrium.game.game import Game

        return Game(self.words, self.length)

    @cached_property
    def known_game(self) -> "Game":
        """The game as the guesser sees it. The list's own words come first."""
        from equilibrium.game.game import Game

        if self.vocabulary is None:
            return self.game
        return Game(self.known_words, self.length)

    @cached_property
    def known_words(self) -> WordList:
        if self.vocabulary is None:
            return self.words
        own, others = (one.only(self.length).words for one in (self.words, self.vocabulary))
        listed = set(map(canonical, own))
        words = own + tuple(word for word in others if canonical(word) not in listed)
        name = f"{self.words.name} or {self.vocabulary.name}"
        return replace(self.words.with_words(words), name=name)

    def beliefs(self, chooser: Distribution) -> Floats:
        """What the guesser takes each known word's probability to be."""
        return (
            chooser if self.vocabulary is None else self.known_game.distribution()
        ).probabilities

    def cutoff(self, budget: Budget) -> Deadline:
        """When to give up on work that would end by itself. In a small game it always finishes."""
        return cutoff_for(len(self.known_game.words), budget.deadline)

    def saved(self, game: "Game | None" = None) -> "SavedWork":
        """The work done on a game: by default, the chooser's."""
        from equilibrium.nash.checkpoints import SavedWork

        game = game or self.game
        if game.fingerprint not in self._saved:
            self._saved[game.fingerprint] = SavedWork(self.out, game)
        return self._saved[game.fingerprint]

    @cached_property
    def random(self) -> np.random.Generator:
        return np.random.default_rng([abs(self.seed), self.length])
