"""The model of ordinary players, set up for one category of words."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.board_index import index_of, words_of
from equilibrium.native.random import new_state
from equilibrium.players.people import kernel
from equilibrium.players.people.kernel import GRADES, Habits, Mind
from equilibrium.players.people.model import HumanModel
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.words.language import language_of
from equilibrium.words.letters import BLANK, canonical, encode, is_mark, letter_uses, symbols_of
from equilibrium.words.wordlist import WordList

VOWELS = set("aeiouæøœıəαεηιουωаеиоуыэюяієㅏㅐㅑㅓㅔㅕㅗㅛㅜㅠㅡㅣ")
MOST_IN_MIND = 64  # words of a layout, in a simulated game
SMALLEST_CATEGORY = 50  # in the fit. A shorter list does not make people's own any shorter
MOST_SAMPLED = 40_000  # words of a language
RAREST = 1e-4  # the share of a language's letters below which people would not think of one


@lru_cache(4)
def _pairs(language: WordList) -> Counter[tuple[str, str]]:
    """How often each letter follows each. A space is a word's edge."""
    text = canonical(" ".join(language.words[:: 1 + len(language) // MOST_SAMPLED]))
    return Counter(pairwise(" " if is_mark(one) else one for one in symbols_of(f" {text} ")))


class People:
    """Players who are told that the word is of the kind that `words` lists, but see no list."""

    def __init__(
        self, words: WordList, vocabulary: WordList | None = None, model: HumanModel | None = None
    ) -> None:
        self.words = words
        self.model = HumanModel(*map(float, model or HumanModel()))
        pairs = _pairs(language_of(words, vocabulary))
        uses = Counter[str]()
        for (_, letter), count in pairs.items():
            uses[letter] += count
        usual = {letter for letter in uses if uses[letter] >= RAREST * uses.total()} - {" "}
        self.alphabet = sorted(usual.union(letter_uses(words.words)))
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet)}
        symbols = [*self.alphabet, " "]
        counts = np.array([[pairs[left, right] for right in symbols] for left in symbols], float)
        shares = (counts.sum(axis=0) + 1) / (counts.sum() + len(counts))
        counts += 10 * len(counts) * np.outer(shares, shares)  # so that no pair is impossible
        fit = (counts / counts.sum() / np.outer(shares, shares)) ** self.model.neighbours
        after, before = (np.vstack([one[:, :-1], np.ones(len(fit) - 1)]) for one in (fit, fit.T))
        is_vowel = [unicodedata.normalize("NFD", one)[0] in VOWELS for one in self.alphabet]
        odds = shares[:-1] ** self.model.frequency
        self._habits = Habits(odds, np.array(is_vowel), *map(np.ascontiguousarray, (after, before)))
        self._starts: dict[str, tuple[Mind, dict[str, int]]] = {}
        self._ease = self.model.recall - self.model.crowding * math.log(
            max(SMALLEST_CATEGORY, len(words))
        )

    def chances(self, board: Board) -> dict[str, float]:
        """Each letter's chance to be played next, by a player of middling skill."""
        index = index_of(self.words, board.layout)
        mind = self._mind([index.words[n] for n in index.members(index.fitting(board))], board)
        if mind.guessed.all():
            return {}
        kernel.fill_chances(self.model, self._habits, mind, len(mind.words), self._ease)
        pairs = zip(self.alphabet, mind.chances.tolist(), strict=True)
        return {letter: chance for letter, chance in pairs if chance}

    def play(self, words: Sequence[str], games: int, seed: list[int]) -> Floats:
        """`result[i, m]`: the share of some games on `words[i]` that took `m` misses."""
        counts = np.zeros((len(words), len(self.alphabet) + 1), np.int64)
        state = new_state(seed)
        for layout, numbers in self.words.rules.layouts(words, Board.of(words[0]).length).items():
            mind, barred, places = self._start(layout, words[numbers[0]], MOST_IN_MIND)
            secrets = np.array([places[words[n]] for n in numbers])
            own = counts[numbers]
            kernel.play_games(
                self.model, self._habits, mind, barred, secrets, self._ease, games, state, own
            )
            counts[numbers] = own
        return counts / games

    def likelihoods(self, word: str, games: Sequence[str]) -> Floats:
        """`result[game, grade]`: the chance that a player of that grade guesses just so."""
        layout = "".join(self.words.rules.start(word))
        mind, barred, places = self._start(layout, word, len(self.words))
        guesses = np.full((len(games), len(self.alphabet)), -1)
        for row, game in zip(guesses, games, strict=True):
            row[: len(game)] = self._spelled(game)
        result = np.empty((len(games), len(GRADES)))
        kernel.fill_likelihoods(
            self.model, self._habits, mind, barred, places[word], self._ease, guesses, result
        )
        return result

    def _start(self, layout: str, word: str, most: int) -> tuple[Mind, Bools, dict[str, int]]:
        """A thread's own mind at the start, the letters that it need not guess, and its words."""
        if layout not in self._starts:
            words = words_of(self.words, layout)[0]
            places = {word: place for place, word in enumerate(words)}
            self._starts[layout] = self._mind(words, Board.of(word, (), self.words.rules)), places
        first, places = self._starts[layout]
        shared = first._replace(fitting=first.fitting[:most])
        own = Mind._make([first.words, *(array.copy() for array in shared[1:])])
        return own, first.guessed, places

    def _mind(self, words: list[str], board: Board) -> Mind:
        symbols, numbers = encode(words, marks_too=True) if words else ((), np.empty(0, np.int64))
        spelled = self._spelled(map(canonical, symbols))[numbers].reshape(-1, len(board.cells))
        shown = self._spelled(board.cells)
        guessed = board.guessed
        barred = np.array([letter in guessed for letter in self.alphabet])
        scratch = np.empty((2, len(self.alphabet)))
        return Mind(spelled, shown < 0, shown, barred, np.arange(len(words)), *scratch)

    def _spelled(self, symbols: Iterable[str]) -> Ints:
        numbers = self._numbers | {BLANK: -1}
        edge = len(self.alphabet)
        return np.array([numbers.get(symbol, edge) for symbol in symbols], np.int64)
