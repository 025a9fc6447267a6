"""Hangman on the words of one length, as a table of replies."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Unpack, cast

import numpy as np

from equilibrium.game.board import Board, hidden_places, index_of
from equilibrium.game.distribution import Distribution, Weights, read_weights
from equilibrium.game.positions import Positions
from equilibrium.game.workspace import MISS, Workspace, greedy_letters, greedy_misses
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.support.errors import InputError, option, require_count
from equilibrium.support.results import Fields, counted, documented
from equilibrium.words.house_rules import CommonOptions, RuleOptions
from equilibrium.words.letters import MAX_LETTERS, Spelling, encode, letter_uses
from equilibrium.words.loading import Words, words_and_budget


@documented
class Game:
    """Hangman on the words of one length, which both players know.

    Args:
        length: The number of letters. It may be left out if the words have only one length.

    Attributes:
        words, alphabet: Words and letters are numbered by their places in these.
        replies: `replies[letter, word]` numbers the reply to a guess. It is 0 for a miss.
        places: The bits of `places[letter][reply]` are the places that the reply fills.
        letter_sets: The bits of `letter_sets[word]` are the letters that the word hides at the
            start.
        layouts: Each board that a game can start from, with the numbers of the words behind it.
            There is only one, unless the words have spaces or marks, or house rules show some
            letters.

    >>> game = eq.Game(["bill", "fill", "ball"])
    >>> game
    <Game of 3 words of length 4>
    >>> [game.words[number] for number in game.fitting(eq.Board.parse("_ill"))]
    ['bill', 'fill']
    """

    def __init__(
        self, words: Words, length: int | None = None, **rules: Unpack[RuleOptions]
    ) -> None:
        require_count("length", length)
        self.listed, _ = words_and_budget(words, cast(CommonOptions, rules))
        if length is None and len(self.listed.counts) > 1:
            raise InputError(
                "The words have several lengths. Choose one, as in "
                f"Game(words, length={max(self.listed.counts)})."
            )
        self.length = min(self.listed.counts) if length is None else length
        self.spelling = self.listed.spelling
        self.rules = self.listed.rules
        self.words, self.weights = self.listed.of_length(self.length)
        self.alphabet, spelled = encode(self.words)
        if len(self.alphabet) > MAX_LETTERS:
            raise InputError(
                f"The words of length {self.length} use {len(self.alphabet)} distinct letters, and "
                f"the limit is {MAX_LETTERS}. {_fewer_letters(self.words, self.spelling)}"
            )

        groups = self.rules.layouts(self.words, self.length)
        self.layouts: dict[str, Ints] = {layout: np.array(some) for layout, some in groups.items()}
        hidden = np.ones(spelled.shape, bool)  # [word, place]
        if self.rules:
            for layout, numbers in self.layouts.items():
                hidden[numbers] = hidden_places(layout)
        self.replies, self.places = _reply_table(spelled, hidden, len(self.alphabet))
        self.reply_count = max(map(len, self.places))
        self.letter_sets = np.bitwise_or.reduce(hidden.astype(np.int64) << spelled, axis=1)

    def __repr__(self) -> str:
        return f"<Game of {len(self.words):,} words of length {self.length}>"

    @property
    def heading(self) -> str:
        """`Length 4, 9 words`, with any house rules."""
        rules = f", with {self.rules}" if self.rules else ""
        return f"Length {self.length}, {counted(len(self.words), 'word')}{rules}"

    def fields(self) -> Fields:
        """How a result names its game."""
        return {"length": self.length, "words": len(self.words), "rules": self.rules}

    def __getstate__(self) -> dict[str, Any]:
        """A pickled game leaves the list's other lengths behind."""
        return vars(self) | {"listed": self.listed.only(self.length)}

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's number."""
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def fingerprint(self) -> str:
        """The same for two games exactly when they have the same words, order and rules."""
        lines = list(self.words)
        if self.rules:
            lines.append(json.dumps(self.rules.options))
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()

    @cached_property
    def openings(self) -> Positions:
        """The set of words behind each of the `layouts`."""
        return Positions.of(*self.layouts.values())

    @cached_property
    def board_of(self) -> Ints:
        """The number of each word's layout."""
        boards = np.empty(len(self.words), np.int64)
        boards[self.openings.members] = np.arange(len(self.layouts)).repeat(self.openings.sizes)
        return boards

    @cached_property
    def useful_openers(self) -> Bools:
        """`result[layout, letter]`: whether the letter tells some of the layout's words apart."""
        return np.array([np.ptp(self.replies[:, some], 1) > 0 for some in self.layouts.values()])

    def is_miss(self, replies: Ints) -> Bools:
        return np.asarray(replies == MISS)

    def finish(self, positions: Positions) -> Ints:
        """Each member's misses under greedy play with all candidates equally likely."""
        return greedy_misses(self.workspace(), positions)

    def plain_guesses(self, positions: Positions) -> Ints:
        """The next letter of that play in each set."""
        return greedy_letters(self.workspace(), positions)

    def greedy_play(self, weights: Floats) -> Ints:
        """Each word's misses against the greedy guesser who knows those weights.

        A word that has no weight is not played, and gets 0.
        """
        misses = np.empty(len(self.words), np.int64)
        misses[self.openings.members] = greedy_misses(self.workspace(weights), self.openings)
        return misses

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

    @property
    def guesses(self) -> tuple[str, ...]:
        return self.alphabet

    @cached_property
    def _patterns(self) -> list[list[str]]:
        return [
            [
                "".join(letter if places >> i & 1 else "_" for i in range(self.length))
                for places in own.tolist()
            ]
            for letter, own in zip(self.alphabet, self.places, strict=True)
        ]

    @cached_property
    def _pattern_numbers(self) -> list[dict[str, int]]:
        return [{name: reply for reply, name in enumerate(own)} for own in self._patterns]

    def reply_name(self, guess: int, reply: int) -> str:
        """Its pattern, such as `_a___a__`."""
        return self._patterns[guess][reply]

    def reply_number(self, guess: int, name: str) -> int | None:
        return self._pattern_numbers[guess].get(name)

    def top_patterns(self, chooser: Distribution, count: int = 5) -> list[tuple[str, float]]:
        """The patterns that a chooser's word most often has, with their probabilities."""
        shares = [
            (share, letter, reply)
            for letter, replies in enumerate(self.replies)
            for reply, share in enumerate(np.bincount(replies, chooser.probabilities).tolist())
            if reply != MISS and share
        ]
        top = sorted(shares, key=lambda one: -one[0])[:count]
        return [(self.reply_name(letter, reply), share) for share, letter, reply in top]

    def fitting(self, board: Board) -> Ints:
        """The numbers of the words that could be behind a board."""
        if board.layout not in self.layouts:
            return np.empty(0, np.int64)
        index = index_of(self.listed, board.layout)
        places = index.order[index.members(index.fitting(board))]
        return self.layouts[board.layout][np.sort(places, kind="stable")]

    def distribution(self, weights: Weights | None = None) -> Distribution:
        """A distribution over exactly this game's words; by default the list's own.

        Words that the weights leave out get none.
        """
        if isinstance(weights, str):
            raise InputError(f"Give weights, not {weights!r}. A chooser's name goes to `choose`.")
        if isinstance(weights, Distribution) and weights.words == self.words:
            return weights
        numbers = self.weights if weights is None else read_weights(weights, self.words)
        if isinstance(numbers, Mapping):
            if strangers := [word for word in numbers if numbers[word] and word not in self.index]:
                raise InputError(
                    f"The chooser plays {strangers[0]!r}, which is not among the words of length "
                    f"{self.length}. Give the {option('words')} that the chooser was made for."
                )
            numbers = np.array([numbers.get(word, 0.0) for word in self.words])
        return Distribution.from_weights(self.words, numbers)


def as_game(game: "Game | Words") -> Game:
    """A game as it is, or else the game on those words."""
    return game if isinstance(game, Game) else Game(game)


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
    """Return a game's `replies` and `places`, from the letter at each place of each word."""
    count, length = spelled.shape
    masks = np.zeros((letters, 1 + count), np.uint64)  # column 0 stays empty, so MISS is reply 0
    bits = hidden.astype(np.uint64) << np.arange(length, dtype=np.uint64)
    np.add.at(masks, (spelled, 1 + np.arange(count)[:, None]), bits)
    places = [np.unique(row) for row in masks]
    replies = [own.searchsorted(row[1:]) for own, row in zip(places, masks, strict=True)]
    return np.array(replies, np.uint32), places
