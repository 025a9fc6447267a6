"""The games: Wordle on word lists, Primel on the primes, and Mastermind on codes of digits."""

from __future__ import annotations

import math
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import permutations, product
from math import isqrt
from pathlib import Path
from typing import Any, cast

import numpy as np

from equilibrium.choosers.registry import chooser_for
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.errors import (
    InputError,
    option,
    refuse_idle,
    require_choice,
    require_count,
)
from equilibrium.support.files import PathLike, read_bytes
from equilibrium.support.parameters import documented
from equilibrium.wordle.puzzle import GREEN, GREY, YELLOW, Wordle, parse_colours, reply
from equilibrium.words.frames import is_by_word, is_series
from equilibrium.words.loading import Words, as_word_list, bundled, load_words
from equilibrium.words.reader.formats import decode
from equilibrium.words.wordlist import WordList

USUAL_LENGTH = 5
PRIORS = ("listed", "uniform", "frequency", "zipf", "sigmoid")
DIGITS = "0123456789"
MOST_CODES = 50_000
MOST_PLACES = 15  # so that a reply's number fits in a byte


@documented
def load(
    answers: Words = "english",
    guesses: Words | None = None,
    *,
    mode: str = "any",
    length: int | None = None,
    frequencies: Words | Callable[[str], float] | None = None,
    prior: str | None = None,
) -> Wordle:
    """Make a game of Wordle from word lists.

    Parameters
    ----------
    answers : words
        The possible answers, as anything that `load_words` takes, or a list of numbers or of
        equations.
    guesses : words, optional
        The other words that may be guessed.
    length : int, optional
        By default the answers' only length, or else 5.
    frequencies : words with weights, or callable, optional
        How common each answer is.
    prior : {"listed", "uniform", "frequency", "zipf", "sigmoid"}, optional
        How the frequencies become the answers' probabilities. By default they are in proportion to
        the `frequencies`, or else to the list's own weights.

    Examples
    --------
    >>> eq.wordle.load(["bill", "fill", "hill"], guesses=["chef"])
    <Wordle of 3 answers and 4 guesses>
    """
    if symbols := symbol_list(answers):
        if frequencies is not None or prior not in (None, "listed", "uniform"):
            raise InputError(
                "Numbers and equations are equally likely, so they take no "
                f"{option('frequencies')} or {option('prior')}."
            )
        return _symbol_game(symbols, guesses, mode, length)
    listed = as_word_list(answers)
    if length is None:
        length = min(listed.counts) if len(listed.counts) == 1 else USUAL_LENGTH
    words, own_weights = listed.of_length(length)
    others: tuple[str, ...] = ()
    spellings = _accented(listed)
    if guesses is not None:
        legal = as_word_list(guesses, listed.spelling)
        others, _ = legal.of_length(length)
        spellings = _accented(legal) | spellings

    weights = None if listed.weights is None else own_weights
    if frequencies is not None:
        weights = _frequencies_of(words, frequencies, listed)
    if weights is not None and not weights.any():
        raise InputError(
            f"No answer has any weight. Give {option('frequencies')} that cover the answers."
        )
    prior = prior or ("listed" if frequencies is None else "frequency")
    require_choice("prior", prior, PRIORS)
    refuse_idle("another prior than uniform", prior == "uniform", frequencies=frequencies)
    chosen = WordList(words, weights, listed.name, listed.spelling)
    weighted = chooser_for(prior, chosen).weighted or chosen
    game = Wordle(words, others, weighted.probabilities, mode, listed.spelling)
    game.spellings = {word: text for word, text in spellings.items() if text != word}
    return game


def _accented(words: WordList) -> dict[str, str]:
    """If accents are folded: each word as the first entry for it has it, with its accents."""
    if not words.spelling.fold_accents:
        return {}
    unfolded = replace(words.spelling, fold_accents=False)
    entries = reversed(words.entries)
    return {entry.word: unfolded.normalize(entry.text) for entry in entries if entry.word}


def as_wordle(game: Wordle | Words) -> Wordle:
    """A game as it is, or else the game on those answers."""
    return game if isinstance(game, Wordle) else load(game)


def _frequencies_of(
    words: tuple[str, ...], source: Words | Callable[[str], float], answers: WordList
) -> Floats:
    if callable(source):
        source = {word: source(word) for word in words}
    table = as_word_list(source, answers.spelling)
    if table.weights is None:
        raise InputError(
            f"{table.name} has no numbers, so it cannot be the {option('frequencies')}."
        )
    known = dict(zip(table.words, table.weights.tolist(), strict=True))
    return np.array([known.get(word, 0.0) for word in words])


def wider_list(**options: Any) -> WordList:
    """Load the bundled five-letter words for hints. Common ones weigh most, and plurals little.

    Parameters
    ----------
    **options
        Any that `load_words` takes.

    Examples
    --------
    >>> "crane" in eq.wordle.wider_list().words
    True
    """
    words = load_words(bundled("wordle"), **options)
    return replace(words, name="the wider list", shape="bundled list")


def symbol_list(source: Words | None) -> tuple[str, ...]:
    """The entries of a list of numbers or equations; nothing if the source is any other."""
    if isinstance(source, str | os.PathLike) and Path(source).is_file():
        try:
            source = decode(read_bytes(Path(source), ""), "").split("\n")
        except InputError:
            return ()
    if not (isinstance(source, list | tuple) or (is_series(source) and not is_by_word(source))):
        return ()
    texts = (str(one).strip() for one in cast(Any, source))
    entries = [text for text in texts if text and not text.startswith("#")]
    # Each must have a digit, and otherwise only digits and operators.
    is_symbolic = all(re.fullmatch(r"(?=.*\d)(?:\d|[^\w\s,;\"\[\]])+", one) for one in entries)
    return tuple(dict.fromkeys(entries)) if is_symbolic else ()


def _symbol_game(
    answers: tuple[str, ...], guesses: Words | None, mode: str, length: int | None
) -> Wordle:
    lengths = sorted(set(map(len, answers)))
    others = symbol_list(guesses)
    length = length or (lengths[0] if len(lengths) == 1 else USUAL_LENGTH)
    if length not in lengths:
        raise InputError(
            f"No answer has {length} symbols. Give {option('length')}, one of {lengths}."
        )
    if guesses is not None and not others:
        raise InputError("The answers are numbers or equations, so the guesses must be too.")
    kept, more = ([one for one in some if len(one) == length] for some in (answers, others))
    return Wordle(kept, more, mode=mode)


@documented
def primel(*, mode: str = "any") -> Wordle:
    """Make the game of Primel, which is Wordle on the five-digit primes.

    Examples
    --------
    >>> eq.wordle.primel()
    <Wordle of 8,363 answers and 8,363 guesses>
    """
    is_prime = np.ones(100_000, bool)
    for factor in range(2, isqrt(len(is_prime)) + 1):
        is_prime[factor * factor :: factor] = False
    primes = np.flatnonzero(is_prime)
    return Wordle(list(map(str, primes[primes >= 10_000])), mode=mode)


def read_numbers(file: PathLike) -> tuple[str, ...]:
    """Read the secrets for a Primel, which `load_words` would drop for their digits.

    Parameters
    ----------
    file : path
        A text with numbers between its spaces, commas or lines.

    Examples
    --------
    >>> print("10007, 10009", file=open("secrets.txt", "w"), flush=True)
    >>> eq.wordle.read_numbers("secrets.txt")
    ('10007', '10009')
    """
    return tuple(decode(read_bytes(Path(file), str(file)), str(file)).replace(",", " ").split())


class Pegs(Wordle):
    """Mastermind or Bulls and Cows on any codes. Each is Wordle with a vaguer reply.

    The reply says how many symbols are right, and how many more are in a wrong place, but not
    which. It is written as Wordle's colours, sorted: `gyyb` is one black peg (a bull) and two white
    (cows).
    """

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
        shapes = [tuple(sorted(Counter(code).values())) for code in self.words]
        numbers = {shape: number for number, shape in enumerate(dict.fromkeys(shapes))}
        return np.array([numbers[shape] for shape in shapes])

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

    Parameters
    ----------
    places : int
        The length of a code.
    colours : int
        At most 10.

    Examples
    --------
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

    Parameters
    ----------
    places : int
        The length of a code.
    digits : int
        At most 10.

    Examples
    --------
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
