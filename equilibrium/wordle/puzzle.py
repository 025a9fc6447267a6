"""Wordle's rules as a reply table, so that hangman's splits, scores and replay serve it too."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from equilibrium.game.positions import Positions
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.support.errors import InputError, option
from equilibrium.wordle.colours import GREEN, GREY
from equilibrium.words.letters import canonical, encode, letters_of
from equilibrium.words.spelling import Spelling

MODES = ("any", "hard", "candidates")
WIN = 0
LONGEST_DIRECT = 10  # up to this length a reply's number is its colours, read in base 3
MOST_PAIRS = 2_000_000_000


class Wordle:
    """`words` are the possible answers. `guesses` holds them all, and any other legal words.

    A miss is any guess but the winning one, so a game takes one guess more than it has misses.
    """

    def __init__(
        self,
        answers: Sequence[str],
        guesses: Sequence[str] = (),
        weights: Floats | None = None,
        mode: str = "any",
        spelling: Spelling | None = None,
    ) -> None:
        if mode not in MODES:
            raise InputError(f"{option('mode')} takes {', '.join(MODES)}, not {mode!r}.")
        self.words, self.mode, self.spelling = tuple(answers), mode, spelling or Spelling()
        ordered = (*answers, *guesses) if mode == "candidates" else (*guesses, *answers)
        self.guesses = tuple({canonical(word): word for word in ordered}.values())
        self._numbers = {canonical(word): number for number, word in enumerate(self.guesses)}
        lengths = {len(letters_of(word)) for word in self.guesses}
        if len(lengths) != 1 or not answers or len(set(answers)) < len(answers):
            raise InputError("Wordle needs distinct answers, and all its words of one length.")
        if len(self.guesses) * len(answers) > MOST_PAIRS:
            raise InputError(
                f"Guesses times answers may be {MOST_PAIRS:,} at most. Use shorter lists."
            )
        self.length = lengths.pop()
        self.weights = np.ones(len(answers)) if weights is None else weights / weights.max()
        self.guess_of = np.array([self._numbers[canonical(word)] for word in answers])
        self.alphabet, self._spelled = encode(self.guesses)
        self.openings = Positions.of(np.arange(len(answers)))
        self.reply_count = 3**self.length if self.length <= LONGEST_DIRECT else len(answers) + 1

    def __repr__(self) -> str:
        return f"<Wordle of {len(self.words):,} answers and {len(self.guesses):,} guesses>"

    @cached_property
    def replies(self) -> Ints:
        return _reply_table(self._spelled, self._spelled[self.guess_of], self.reply_count)

    def is_miss(self, replies: Ints) -> Bools:
        return np.asarray(replies != WIN)

    def finish(self, positions: Positions) -> Ints:
        """With no strategy, guess the candidates in turn. So a lone one is guessed at once."""
        return np.arange(len(positions.members)) - positions.starts[:-1].repeat(positions.sizes)

    def plain_guesses(self, positions: Positions) -> Ints:
        return np.asarray(self.guess_of[positions.members[positions.starts[:-1]]])

    def number(self, word: str) -> int:
        """A typed word's place among the guesses."""
        if (key := canonical(self.spelling.normalize(word.strip()))) not in self._numbers:
            raise InputError(
                f"{word!r} is not a legal guess. Choose another, or add it to {option('guesses')}."
            )
        return self._numbers[key]

    def playable(self, candidates: Ints, legal: Ints) -> Ints:
        """The guesses to choose among, in the order that breaks ties: candidates first."""
        own = np.sort(self.guess_of[candidates])
        if self.mode == "candidates":
            return own
        is_other = np.ones(len(self.guesses), bool)
        is_other[own] = False
        return np.concatenate([own, legal[is_other[legal]]])

    def still_legal(self, legal: Ints, guess: str, colours: str) -> Ints:
        """In hard mode, greens must stay in place, and every letter revealed must be used."""
        if self.mode != "hard":
            return legal
        tiles = zip(letters_of(guess), colours, strict=True)
        revealed = [
            (place, self.alphabet.index(letter), colour)
            for place, (letter, colour) in enumerate(tiles)
            if colour != GREY
        ]
        for place, letter, colour in revealed:
            if colour == GREEN:
                legal = legal[self._spelled[legal, place] == letter]
        for letter, needed in zip(
            *np.unique([letter for _, letter, _ in revealed], return_counts=True), strict=True
        ):
            legal = legal[(self._spelled[legal] == letter).sum(axis=1) >= needed]
        return legal


def _reply_table(guesses: Ints, answers: Ints, reply_count: int) -> Ints:
    """Green is the digit 0, yellow 1 and grey 2. Each letter of a guess colours its own places.

    Longer words have too many possible replies for that, so theirs are numbered for each guess.
    """
    length = answers.shape[1]
    table = np.zeros((len(guesses), len(answers)), np.min_scalar_type(reply_count - 1))
    kind: Any = table.dtype if length <= LONGEST_DIRECT else np.int64 if length < 40 else object

    @cache
    def digits(letter: int, places: tuple[int, ...]) -> Ints:
        found, total = answers == letter, np.zeros(len(answers), kind)
        spare = found.sum(axis=1) - found[:, places].sum(axis=1)
        for place in places:
            total += np.where(found[:, place], 0, np.where(spare > 0, 1, 2)).astype(kind) * 3**place
            spare -= ~found[:, place]
        return total

    for row, guess in zip(table, guesses.tolist(), strict=True):
        codes = sum(
            digits(one, tuple(i for i in range(length) if guess[i] == one)) for one in set(guess)
        )
        row[:] = (
            codes
            if length <= LONGEST_DIRECT
            else np.unique(np.append(codes, WIN), return_inverse=True)[1][:-1]
        )
    return table
