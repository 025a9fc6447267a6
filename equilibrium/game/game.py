"""Hangman on the words of one length, as a table of replies."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Unpack, cast

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution, HasDistribution, Weights
from equilibrium.game.greedy import greedy_letters, greedy_misses
from equilibrium.game.positions import Positions
from equilibrium.game.workspace import MISS, Workspace
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.support.errors import InputError, option
from equilibrium.words.house_rules import CommonOptions, RuleOptions
from equilibrium.words.letters import BLANK, MAX_LETTERS, encode, is_mark, letter_uses, symbols_of
from equilibrium.words.loading import Words, words_and_budget
from equilibrium.words.spelling import Spelling


class Game:
    """Both players know these words. `length` may be left out if the words have only one.

    Letters and words are numbered by their place in `alphabet` and `words`.
    `replies[letter, word]` is MISS or the number of a pattern, whose places are the bits of
    `places[letter][reply]`. The bits of `letter_sets[word]` are the word's hidden letters.
    `layouts` gives the words behind each board that a game can start from.
    """

    def __init__(
        self, words: Words, length: int | None = None, **rules: Unpack[RuleOptions]
    ) -> None:
        self.listed = listed = words_and_budget(words, cast(CommonOptions, rules))[0]
        if length is None and len(listed.counts) > 1:
            raise InputError(f"The words have several lengths. Choose one with {option('length')}.")
        self.length = min(listed.counts) if length is None else length
        self.spelling = listed.spelling
        self.rules = listed.rules
        self.words, self.weights = listed.of_length(self.length)
        self.alphabet, spelled = encode(self.words)
        if len(self.alphabet) > MAX_LETTERS:
            raise InputError(
                f"The words of length {self.length} use {len(self.alphabet)} distinct letters, and "
                f"the limit is {MAX_LETTERS}. {_fewer_letters(self.words, self.spelling)}"
            )
        groups = self.rules.layouts(self.words, self.length)
        self.layouts: dict[str, Ints] = {layout: np.array(some) for layout, some in groups.items()}
        hidden = np.ones(spelled.shape, bool)
        for layout, some in self.layouts.items() if self.rules else ():
            hidden[some] = [cell == BLANK for cell in symbols_of(layout) if not is_mark(cell)]
        self.replies, self.places = _reply_table(spelled, hidden, len(self.alphabet))
        self.reply_count = max(map(len, self.places))
        self.letter_sets = np.bitwise_or.reduce(hidden.astype(np.int64) << spelled, axis=1)

    def __repr__(self) -> str:
        return f"<Game of {len(self.words):,} words of length {self.length}>"

    def __getstate__(self) -> dict[str, Any]:
        """A pickled game leaves the list's other lengths behind."""
        return vars(self) | {"listed": self.listed.only(self.length)}

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def fingerprint(self) -> str:
        """The same for two games exactly when they have the same words, order and rules."""
        rules = [json.dumps(self.rules.options)] * bool(self.rules)
        return hashlib.sha256("\n".join([*self.words, *rules]).encode()).hexdigest()

    @cached_property
    def openings(self) -> Positions:
        return Positions.of(*self.layouts.values())

    def is_miss(self, replies: Ints) -> Bools:
        return np.asarray(replies == MISS)

    def finish(self, positions: Positions) -> Ints:
        """Each member's misses under greedy play with all candidates equally likely."""
        return greedy_misses(self.workspace(), positions)

    def plain_guesses(self, positions: Positions) -> Ints:
        """The next letter of that play in each set."""
        return greedy_letters(self.workspace(), positions)

    def workspace(self, weights: Floats | None = None, spare_depth: int = 0) -> Workspace:
        """Memory for one thread's kernels, with those weights or else equal ones."""
        depth = len(self.alphabet) + spare_depth
        work = Workspace.create(self.replies, self.letter_sets, self.reply_count, depth)
        if weights is not None:
            work.words["weight"] = weights
        return work

    def holds(self, words: Ints) -> Bools:
        """`result[i, letter]`: whether word `words[i]` holds the letter."""
        return np.asarray(self.replies.T[words] != MISS)

    def pattern(self, letter: int, reply: int) -> str:
        """A reply as people write it: `_a___a__`."""
        places = int(self.places[letter][reply])
        return "".join(
            self.alphabet[letter] if places >> i & 1 else "_" for i in range(self.length)
        )

    def top_patterns(self, chooser: Distribution, count: int = 5) -> list[tuple[str, float]]:
        """The patterns that a chooser's word most often has, with their probabilities."""
        shares = [
            (share, letter, reply)
            for letter, replies in enumerate(self.replies)
            for reply, share in enumerate(np.bincount(replies, chooser.probabilities).tolist())
            if reply != MISS and share
        ]
        top = sorted(shares, key=lambda one: -one[0])[:count]
        return [(self.pattern(letter, reply), share) for share, letter, reply in top]

    def fitting(self, board: Board) -> Ints:
        """The numbers of the words that could be behind a board."""
        words = self.layouts.get(board.layout, np.empty(0, np.int64))
        for letter in board.guessed - board.free:
            places = sum(1 << i for i, cell in enumerate(board.open_places) if cell == letter)
            if letter in self.alphabet:
                number = self.alphabet.index(letter)
                words = words[self.places[number][self.replies[number, words]] == places]
            elif places:
                return words[:0]
        return words

    def distribution(self, weights: Weights | None = None) -> Distribution:
        """A distribution over exactly this game's words; by default the list's own.

        Words that the weights leave out get none.
        """
        if isinstance(weights, str):
            raise InputError(f"Give weights, not {weights!r}. A chooser's name goes to `choose`.")
        if isinstance(weights, HasDistribution):
            weights = weights.distribution
        if isinstance(weights, Distribution):
            if weights.words == self.words:
                return weights
            weights = weights.as_dict()
        if isinstance(weights, Mapping):
            if strangers := [word for word in weights if weights[word] and word not in self.index]:
                raise InputError(
                    f"The chooser plays {strangers[0]!r}, which is not among the words of length "
                    f"{self.length}. Give the {option('words')} that the chooser was made for."
                )
            weights = [weights.get(word, 0.0) for word in self.words]
        numbers = self.weights if weights is None else np.fromiter(weights, float)
        return Distribution.from_weights(self.words, numbers)


def _fewer_letters(words: tuple[str, ...], spelling: Spelling) -> str:
    """The first remedy that brings these words' alphabet within the limit."""
    remedies: list[dict[str, Any]] = [
        {"split_syllables": True},
        {"fold_accents": True},
        {"language": "ja", "fold_accents": True},
    ]
    for remedy in remedies:
        if len(letter_uses(map(replace(spelling, **remedy).normalize, words))) <= MAX_LETTERS:
            return f"Add {' '.join(option(name, value) for name, value in remedy.items())}."
    return "Give a list with fewer letters."


def _reply_table(spelled: Ints, hidden: Bools, letters: int) -> tuple[Ints, list[Ints]]:
    count, length = spelled.shape
    masks = np.zeros((letters, count), np.uint64)
    for place in range(length):
        masks[spelled[:, place], np.arange(count)] |= hidden[:, place] * np.uint64(1 << place)
    replies = np.zeros((letters, count), np.uint32)
    places: list[Ints] = []
    for letter, row in enumerate(masks):
        holders = np.flatnonzero(row)
        patterns, numbers = np.unique(row[holders], return_inverse=True)
        replies[letter, holders] = numbers + 1  # since MISS is reply 0
        places.append(np.append(np.uint64(0), patterns))
    return replies, places
