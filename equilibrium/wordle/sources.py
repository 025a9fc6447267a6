"""Making a Wordle from word lists, or a Primel from the primes."""

from math import isqrt
from pathlib import Path

import numpy as np

from equilibrium.players.registry import chooser_for
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.wordle.puzzle import Wordle
from equilibrium.words.decoding import decode, read_bytes
from equilibrium.words.loading import Words, as_word_list
from equilibrium.words.wordlist import WordList

USUAL_LENGTH = 5
PRIORS = ("listed", "uniform", "frequency", "zipf", "sigmoid")


def load(
    answers: Words = "english",
    guesses: Words | None = None,
    mode: str = "any",
    length: int | None = None,
    frequencies: Words | None = None,
    prior: str | None = None,
) -> Wordle:
    """Words of that length: by default the answers' only length, or else five.

    The prior is by default `sigmoid` if there are `frequencies`, and otherwise the list's weights.
    """
    listed = as_word_list(answers)
    if length is None:
        length = min(listed.counts) if len(listed.counts) == 1 else USUAL_LENGTH
    words, own = listed.of_length(length)
    others = () if guesses is None else as_word_list(guesses, listed.spelling).of_length(length)[0]
    weights = None if listed.weights is None else own
    if frequencies is not None:
        table = as_word_list(frequencies, listed.spelling)
        if table.weights is None:
            raise InputError(
                f"{table.name} has no numbers, so it cannot be the {option('frequencies')}."
            )
        known = dict(zip(table.words, table.weights.tolist(), strict=True))
        weights = np.array([known.get(word, 0.0) for word in words])
    if weights is not None and not weights.any():
        raise InputError(
            f"No answer has any weight. Give {option('frequencies')} that cover the answers."
        )
    prior = prior or ("listed" if frequencies is None else "sigmoid")
    if prior not in PRIORS:
        raise InputError(f"{option('prior')} takes {', '.join(PRIORS)}, not {prior!r}.")
    chosen = WordList(words, weights, listed.name, listed.spelling)
    weighted = chooser_for(prior, chosen).weighted or chosen
    return Wordle(words, others, weighted.probabilities, mode, listed.spelling)


def primel(mode: str = "any") -> Wordle:
    """Wordle on the five-digit primes."""
    is_prime = np.ones(100_000, bool)
    for factor in range(2, isqrt(len(is_prime)) + 1):
        is_prime[factor * factor :: factor] = False
    return Wordle(
        [str(number) for number in np.flatnonzero(is_prime) if number >= 10_000], mode=mode
    )


def read_numbers(file: PathLike) -> tuple[str, ...]:
    """The secrets for a Primel, which the word reader would drop for their digits."""
    return tuple(decode(read_bytes(Path(file), str(file)), str(file)).replace(",", " ").split())
