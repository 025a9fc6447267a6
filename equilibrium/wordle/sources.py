"""Making a Wordle from word lists, or a Primel from the primes."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import replace
from math import isqrt
from pathlib import Path
from typing import Any, cast

import numpy as np

from equilibrium.choosers.chooser import chooser_for
from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError, option, refuse_idle, require_choice
from equilibrium.support.files import PathLike, read_bytes
from equilibrium.support.results import documented
from equilibrium.wordle.puzzle import Wordle
from equilibrium.words.frames import is_by_word, is_series
from equilibrium.words.language import bundled
from equilibrium.words.loading import Words, as_word_list, load_words
from equilibrium.words.reader.formats import decode
from equilibrium.words.wordlist import WordList

USUAL_LENGTH = 5
PRIORS = ("listed", "uniform", "frequency", "zipf", "sigmoid")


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

    Args:
        answers: The possible answers, as anything that `load_words` takes, or a list of numbers or
            of equations.
        guesses: The other words that may be guessed.
        length: By default the answers' only length, or else 5.
        frequencies: Words with their weights, or a function from a word to its weight.
        prior: "listed", "uniform", "frequency", "zipf" or "sigmoid". By default the answers'
            chances are in proportion to the `frequencies`, or else to the list's own weights.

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

    Args:
        **options: Any that `load_words` takes.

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

    Args:
        file: A text with numbers between its spaces, commas or lines.

    >>> print("10007, 10009", file=open("secrets.txt", "w"), flush=True)
    >>> eq.wordle.read_numbers("secrets.txt")
    ('10007', '10009')
    """
    return tuple(decode(read_bytes(Path(file), str(file)), str(file)).replace(",", " ").split())
