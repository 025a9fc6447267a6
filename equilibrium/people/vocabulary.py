"""What `speller` learns from a vocabulary, and its view of a board."""

from itertools import groupby
from weakref import WeakKeyDictionary

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.board_index import Index, count
from equilibrium.people import cache
from equilibrium.people.beam import HIDDEN, hit_chances
from equilibrium.people.ngrams import EDGE, Automaton, train
from equilibrium.support.arrays import Floats
from equilibrium.words.letters import (
    BLANK,
    MAX_LETTERS,
    canonical,
    is_mark,
    lengths_of,
    letter_uses,
    marks_in,
    replaced,
    symbols_of,
)
from equilibrium.words.wordlist import WordList

KNOWN_SHARE = 0.1  # the chance that a word is one of the vocabulary's own
FEWEST_CACHED = 5000  # the model of a smaller vocabulary is not worth a file
OTHER = 1  # the symbol for every letter that the vocabulary lacks

_learned: "WeakKeyDictionary[WordList, Vocabulary]" = WeakKeyDictionary()


def learn(words: WordList) -> "Vocabulary":
    if words not in _learned:
        _learned[words] = Vocabulary(words.words)
    return _learned[words]


class Vocabulary:
    """Some words, and a model of how they are spelled."""

    def __init__(self, entries: tuple[str, ...]) -> None:
        text = canonical(" ".join(entries))
        text = replaced(text, dict.fromkeys(marks_in(text.replace(" ", "")), " "))
        self._text = text
        uses = letter_uses([text.replace(" ", "")])
        self.by_frequency = [letter for letter, _ in uses.most_common(MAX_LETTERS)]
        self.alphabet = sorted(self.by_frequency)
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet, OTHER + 1)}
        self._words = list(dict.fromkeys(text.split()))
        self._lengths = np.fromiter(lengths_of(self._words), np.int64)
        self._indexes: dict[int, Index] = {}
        self._forwards, self._backwards = self._models()

    def hit_chances(self, board: Board) -> dict[str, float]:
        """Each open letter's chance to hit, likeliest first. A phrase's words are taken apart."""
        guessed = board.guessed
        letters = [letter for letter in self.alphabet if letter not in guessed]
        misses = np.ones(len(letters))
        for is_gap, run in groupby(board.cells, is_mark):
            cells = tuple(run)
            if letters and not is_gap and BLANK in cells:
                misses *= 1 - self._chances(cells, guessed, letters)
        return {
            letters[n]: min(1.0, 1 - float(misses[n])) for n in np.argsort(misses, kind="stable")
        }

    def _chances(
        self, cells: tuple[str, ...], guessed: frozenset[str], letters: list[str]
    ) -> Floats:
        """The model's, read from both ends, mixed with those of the known words that fit."""
        symbols = [HIDDEN if cell == BLANK else self._numbers.get(cell, OTHER) for cell in cells]
        allowed = np.array([self._numbers[letter] for letter in letters], np.int32)
        ahead, first = hit_chances(self._forwards, symbols, allowed)
        behind, second = hit_chances(self._backwards, symbols[::-1], allowed)
        by_model: Floats = (ahead + behind) / 2
        index = self._index(len(cells))
        fits = index.spelled_like(cells, guessed)
        if not count(fits):
            return by_model

        known = dict(zip(index.alphabet, index.blank_chances(fits, cells), strict=True))
        by_known_words = np.array([known.get(letter, 0) for letter in letters])
        # By Bayes' rule: how likely this board is from a new word, and from a known one.
        if_new = (1 - KNOWN_SHARE) * (first + second) / 2
        if_known = KNOWN_SHARE * count(fits) / len(self._words)
        share = if_known / (if_known + if_new)
        return np.asarray((1 - share) * by_model + share * by_known_words)

    def _index(self, length: int) -> Index:
        if length not in self._indexes:
            words = [self._words[n] for n in np.flatnonzero(self._lengths == length).tolist()]
            self._indexes[length] = Index(words, np.ones(len(words)), np.ones(length, bool))
        return self._indexes[length]

    def _models(self) -> tuple[Automaton, Automaton]:
        """The model of the words read forwards, and of them read backwards."""
        files = cache.files_for(self._text) if len(self._words) >= FEWEST_CACHED else []
        if saved := cache.load(files):
            return saved
        numbers = self._numbers | {" ": EDGE}
        spelled = symbols_of(f" {' '.join(self._words)} ")
        text = np.fromiter((numbers.get(one, OTHER) for one in spelled), np.int64, len(spelled))
        symbols = len(self.alphabet) + 2  # with EDGE and OTHER
        forwards = train(text, symbols)
        backwards = train(text[::-1], symbols)
        cache.save(files, forwards, backwards)
        return forwards, backwards
