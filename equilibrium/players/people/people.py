"""The model of ordinary players, set up for one category of words."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from equilibrium.game import board_index
from equilibrium.game.board import Board
from equilibrium.native.random import new_state
from equilibrium.players.people import kernel
from equilibrium.players.people.kernel import GRADES, HIDDEN, Layout, Players, View
from equilibrium.players.people.model import HumanModel
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.words.language import language_of
from equilibrium.words.letters import BLANK, canonical, encode, is_mark, letter_uses, symbols_of
from equilibrium.words.loading import Words, as_word_list
from equilibrium.words.wordlist import WordList

VOWELS = set("aeiouæøœıəαεηιουωаеиоуыэюяієㅏㅐㅑㅓㅔㅕㅗㅛㅜㅠㅡㅣ")
SMALLEST_CATEGORY = 50  # in the fit. A shorter list does not make people's own any shorter
MOST_SAMPLED = 40_000  # words of a language, to count its pairs of letters
RAREST = 1e-4  # the share of a language's letters below which people would not think of one
PRIOR_PAIRS = 10  # made up for each letter, so that no pair is impossible
EDGE = " "  # of a word

Pairs = Counter[tuple[str, str]]  # how often each letter or EDGE follows each


class People:
    """Players who are told that the word is of the kind that `words` lists, but see no list.

    Their habits come from the language of the `vocabulary`, or else from English or from the list.
    """

    def __init__(
        self, words: Words, vocabulary: Words | None = None, model: HumanModel | None = None
    ) -> None:
        self.words = words = as_word_list(words)
        if vocabulary is not None:
            vocabulary = as_word_list(vocabulary, words.spelling)
        self.model = HumanModel(*map(float, model or HumanModel()))
        # A word comes to mind whatever its weight, and wherever it stands in the file.
        self._known = words.with_words(sorted(words.words))
        pairs = _count_pairs(language_of(words, vocabulary))
        self.alphabet = sorted(_usual_letters(pairs).union(letter_uses(words.words)))
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet)}
        self._players = _players(self.model, self.alphabet, pairs, len(words))
        self._layouts: dict[str, tuple[Layout, dict[str, int]]] = {}

    def chances(self, board: Board) -> dict[str, float]:
        """Each letter's chance to be played next, by a player of middling skill."""
        fits = self._fitting(board)
        guessed = self._flags(board.guessed)
        if guessed.all():
            return {}
        layout, _ = self._layout(board)
        view = View(self._spell(board.cells), guessed, fits.view(np.int64), np.empty(len(guessed)))
        kernel.fill_chances(self._players, layout, view, board_index.count(fits))
        pairs = zip(self.alphabet, view.chances.tolist(), strict=True)
        return {letter: chance for letter, chance in pairs if chance}

    def count_fitting(self, board: Board) -> int:
        """How many of the words fit a board."""
        return board_index.count(self._fitting(board))

    def play(self, words: Sequence[str], games: int, seed: list[int]) -> Floats:
        """`result[i, m]`: the share of some games on `words[i]` that took `m` misses."""
        counts = np.zeros((len(words), len(self.alphabet) + 1), np.int64)
        for some in self.words.rules.layouts(words, Board.of(words[0]).length).values():
            layout, numbers = self._layout(Board.of(words[some[0]], (), self.words.rules))
            secrets = np.array([numbers[words[place]] for place in some])
            played = counts[some]
            state = new_state(seed)
            kernel.play_games(self._players, layout, _view(layout), secrets, games, state, played)
            counts[some] = played
        return counts / games

    def likelihoods(self, word: str, games: Sequence[str]) -> Floats:
        """`result[game, grade]`: the chance that a player of that grade guesses just so."""
        layout, numbers = self._layout(Board.of(word, (), self.words.rules))
        guesses = np.full((len(games), len(self.alphabet)), -1)
        for row, game in zip(guesses, games, strict=True):
            row[: len(game)] = self._spell(game)
        result = np.empty((len(games), len(GRADES)))
        view = _view(layout)
        kernel.fill_likelihoods(self._players, layout, view, numbers[word], guesses, result)
        return result

    def _fitting(self, board: Board) -> Ints:
        return board_index.index_of(self._known, board.layout).fitting(board)

    def _layout(self, board: Board) -> tuple[Layout, dict[str, int]]:
        """The words that start as that board did, and each one's number among them."""
        if board.layout not in self._layouts:
            index = board_index.index_of(self._known, board.layout)
            numbers = {word: number for number, word in enumerate(index.words)}
            self._layouts[board.layout] = (self._new_layout(board, index), numbers)
        return self._layouts[board.layout]

    def _new_layout(self, board: Board, index: board_index.Index) -> Layout:
        """The index's sets, by this model's numbers for the letters and by cells, marks and all."""
        letters = self._spell(index.alphabet)
        cells = np.flatnonzero([not is_mark(symbol) for symbol in board.cells])
        at = np.zeros((len(self.alphabet), len(board.cells), len(index.everyone)), np.int64)
        at[np.ix_(letters, cells)] = index.at.view(np.int64)
        spelled: Ints = np.empty((0, len(board.cells)), np.int64)
        if index.words:
            symbols, numbers = encode(index.words, marks_too=True)
            spelled = self._spell(map(canonical, symbols))[numbers]
        return Layout(
            spelled=spelled,
            at=at,
            holding=np.bitwise_or.reduce(at, axis=1),
            everyone=index.everyone.view(np.int64),
            shown=self._spell(symbols_of(board.layout)),
            free=self._flags(board.free),
        )

    def _spell(self, symbols: Iterable[str]) -> Ints:
        """As the kernels number them. Whatever is not in the alphabet counts as an edge."""
        numbers = self._numbers | {BLANK: HIDDEN}
        return np.array([numbers.get(symbol, len(self.alphabet)) for symbol in symbols], np.int64)

    def _flags(self, letters: frozenset[str]) -> Bools:
        return np.array([letter in letters for letter in self.alphabet])


def _view(layout: Layout) -> View:
    """Room for one thread's games."""
    return View(
        shown=layout.shown.copy(),
        guessed=layout.free.copy(),
        fits=layout.everyone.copy(),
        chances=np.empty(len(layout.free)),
    )


@lru_cache(4)
def _count_pairs(language: WordList) -> Pairs:
    sample = sorted(language.words)[:: 1 + len(language) // MOST_SAMPLED]
    symbols = symbols_of(canonical(EDGE.join(["", *sample, ""])))
    return Counter(pairwise(EDGE if is_mark(symbol) else symbol for symbol in symbols))


def _usual_letters(pairs: Pairs) -> set[str]:
    uses: Counter[str] = Counter()
    for (_, letter), count in pairs.items():
        uses[letter] += count
    return {letter for letter in uses if uses[letter] >= RAREST * uses.total()} - {EDGE}


def _players(model: HumanModel, alphabet: list[str], pairs: Pairs, category_size: int) -> Players:
    symbols = [*alphabet, EDGE]
    counts = np.array([[pairs[left, right] for right in symbols] for left in symbols], float)
    shares = (counts.sum(axis=0) + 1) / (counts.sum() + len(counts))
    by_chance = np.outer(shares, shares)
    counts += PRIOR_PAIRS * len(counts) * by_chance
    # How much more often each pair is met than its letters' frequencies would explain.
    suits = (counts / counts.sum() / by_chance) ** model.neighbours

    def by_neighbour(table: Floats) -> Floats:
        return np.ascontiguousarray(np.vstack([table[:, :-1], np.ones(len(alphabet))]))

    return Players(
        model=model,
        ease=model.recall - model.crowding * math.log(max(SMALLEST_CATEGORY, category_size)),
        odds=shares[:-1] ** model.frequency,
        is_vowel=np.array([unicodedata.normalize("NFD", one)[0] in VOWELS for one in alphabet]),
        after=by_neighbour(suits),
        before=by_neighbour(suits.T),
    )
