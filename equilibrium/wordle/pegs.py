"""Mastermind and Bulls and Cows, which are Wordle on codes of digits with a vaguer reply.

The reply says how many symbols are right, and how many more are in a wrong place, but not which.
It is written as Wordle's colours, sorted: `gyyb` is one black peg (a bull) and two white (cows).
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations, product

import numpy as np

from equilibrium.support.arrays import Floats, Ints, numbered
from equilibrium.support.errors import InputError, option, require_count
from equilibrium.support.results import documented
from equilibrium.wordle.puzzle import GREEN, GREY, YELLOW, Wordle, parse_colours, reply

DIGITS = "0123456789"
MOST_CODES = 50_000
MOST_PLACES = 15  # so that a reply's number fits in a byte


class Pegs(Wordle):
    """A game with those replies, on any codes."""

    def __repr__(self) -> str:
        return f"<Mastermind of {len(self.words):,} codes>"

    @property
    def reply_count(self) -> int:
        return (self.length + 1) ** 2

    def _plain_kind(self) -> type[Wordle]:
        return Pegs

    def colours(self, guess: str, secret: str) -> str:
        return _sorted(reply(guess, secret))

    def read_colours(self, guess: str, typed: str) -> str:
        """The black and the white pegs, such as `1,2`; or else colours in any order."""
        if not (numbers := re.fullmatch(r"(\d+)\D+(\d+)\D*", typed.strip())):
            return _sorted(parse_colours(typed, self.length))
        black, white = map(int, numbers.groups())
        if black + white > self.length:
            raise InputError(f"The reply {typed!r} has more than {self.length} pegs.")
        return (GREEN * black + YELLOW * white).ljust(self.length, GREY)

    def reply_rows(self, guesses: Ints) -> Iterator[Ints]:
        answers = np.ascontiguousarray(self._spelled[self.guess_of].T)
        copies = np.array([(answers == symbol).sum(axis=0) for symbol in range(len(self.alphabet))])
        for guess in self._spelled[guesses]:
            right = (answers == guess[:, None]).sum(axis=0)
            own_copies = np.bincount(guess, minlength=len(self.alphabet))
            shared = np.minimum(copies, own_copies[:, None]).sum(axis=0)
            wrong = self.length - right
            yield (wrong * (self.length + 1) + shared - right).astype(self.reply_type)


class AllCodes(Pegs):
    """Every code of some size, each as likely as the next.

    Renaming the colours and shuffling the places changes nothing in such a game. So 0012 and 5335
    differ, but 0012 and 4354 are *alike*: each has one colour twice and two once.
    """

    @cached_property
    def kinds(self) -> Ints:
        """For each code, a number that it shares with the codes that are alike."""
        return numbered([tuple(sorted(Counter(code).values())) for code in self.words], {})[0]

    @property
    def openers(self) -> Ints:
        """One of each kind, which does for any chooser who weighs alike codes the same."""
        return np.unique(self.kinds, return_index=True)[1]

    def averaged(self, by_code: Floats) -> Floats:
        """For each code, the mean over its kind. That is its figure after a random renaming."""
        return np.asarray((np.bincount(self.kinds, by_code) / np.bincount(self.kinds))[self.kinds])

    def renaming(self, random: np.random.Generator) -> Ints:
        """For each code, what one random renaming makes of it."""
        recoloured = random.permutation(len(self.alphabet))[self._spelled]
        codes = recoloured[:, random.permutation(self.length)]
        return np.array([self.number("".join(self.alphabet[n] for n in code)) for code in codes])


def has_all_codes(codes: Sequence[str]) -> bool:
    """Whether some distinct codes are all those of Mastermind, or of Bulls and Cows."""
    places = len(codes[0])
    symbols = len(set("".join(codes)))
    has_repeats = any(len(set(code)) < places for code in codes)
    return len(set(codes)) == (symbols**places if has_repeats else math.perm(symbols, places))


def _sorted(colours: str) -> str:
    return "".join(sorted(colours, key=(GREEN, YELLOW, GREY).index))


@documented
def mastermind(places: int = 4, colours: int = 6, *, mode: str = "any") -> Wordle:
    """Make a game of Mastermind. Its colours are the digits from 0 up.

    A reply is written as sorted colours: `gyyb` is one black peg and two white.

    Args:
        places: The length of a code.
        colours: At most 10.

    >>> eq.wordle.mastermind(3, 4)
    <Mastermind of 64 codes>
    """
    require_count("places", places)
    require_count("colours", colours)
    if colours > len(DIGITS) or places > MOST_PLACES or colours**places > MOST_CODES:
        raise InputError(
            f"Mastermind takes up to {len(DIGITS)} colours, {MOST_PLACES} places and "
            f"{MOST_CODES:,} codes."
        )
    return _all_codes(product(DIGITS[:colours], repeat=places), mode)


@documented
def bulls_and_cows(places: int = 4, digits: int = 10, *, mode: str = "any") -> Wordle:
    """Make a game of Bulls and Cows, which is Mastermind with no digit twice in a code or a guess.

    Args:
        places: The length of a code.
        digits: At most 10.

    >>> eq.wordle.bulls_and_cows()
    <Mastermind of 5,040 codes>
    """
    require_count("places", places)
    require_count("digits", digits)
    if not places <= digits <= len(DIGITS) or math.perm(digits, places) > MOST_CODES:
        raise InputError(
            f"Bulls and Cows takes up to {len(DIGITS)} digits, no more places than digits, and up "
            f"to {MOST_CODES:,} codes."
        )
    return _all_codes(permutations(DIGITS[:digits], places), mode)


def _all_codes(codes: Iterator[tuple[str, ...]], mode: str) -> AllCodes:
    if mode == "hard":
        raise InputError(
            f"Pegs do not say which symbols are right, so there is no {option('mode', 'hard')}. "
            f"Try {option('mode', 'candidates')}."
        )
    return AllCodes(list(map("".join, codes)), mode=mode)
