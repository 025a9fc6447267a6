"""The model of ordinary players on a whole list, where each word's category is told."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from equilibrium.game.board import Board
from equilibrium.people.model import HumanModel
from equilibrium.people.people import People
from equilibrium.support.arrays import Floats
from equilibrium.words.categories import categories_of
from equilibrium.words.wordlist import WordList


class PeopleByCategory:
    """LYNX is played by people who are told "animals", and so think of no film or fruit."""

    def __init__(
        self, words: WordList, vocabulary: WordList | None, model: HumanModel | None
    ) -> None:
        categories = categories_of(words)
        self._people = [People(categories[name], vocabulary, model) for name in sorted(categories)]
        self._by_word: dict[str, list[People]] = defaultdict(list)
        if len(self._people) > 1:
            for people in self._people:
                for word in people.words.words:
                    self._by_word[word].append(people)

    def play(self, words: Sequence[str], games: int, seed: list[int]) -> Floats:
        """As `People.play`. A word that is in several categories shares its games among them."""
        if len(self._people) == 1:
            return self._people[0].play(words, games, seed)
        places: dict[tuple[People, int], list[int]] = defaultdict(list)  # by the number of games
        for place, word in enumerate(words):
            told = self._by_word[word]
            for turn, people in enumerate(told, sum(seed)):  # the seed says who gets any odd games
                if share := (games + turn % len(told)) // len(told):
                    places[people, share].append(place)

        most_misses = max(len(people.alphabet) for people in self._people)
        chances = np.zeros((len(words), most_misses + 1))
        for (people, share), some in places.items():
            played = people.play([words[place] for place in some], share, seed)
            chances[some, : played.shape[1]] += played * (share / games)
        return chances

    def chances(self, board: Board) -> dict[str, float]:
        """A board does not show its category, so each counts by its number of words that fit."""
        if len(self._people) == 1:
            return self._people[0].chances(board)
        weights = [people.count_fitting(board) for people in self._people]
        if not any(weights):
            weights = [len(people.words) for people in self._people]
        odds: dict[str, float] = defaultdict(float)
        for people, weight in zip(self._people, weights, strict=True):
            if weight:
                for letter, chance in people.chances(board).items():
                    odds[letter] += weight * chance
        total = sum(odds.values())
        return {letter: odds[letter] / total for letter in sorted(odds)}
