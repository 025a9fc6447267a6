"""The choosers that are a weight for every word: by a formula, or as a user gives them."""

import math
import os
from typing import Any

import numpy as np

from equilibrium.choosers.chooser import FixedChooser
from equilibrium.game.distribution import Distribution, HasDistribution, Weights, read_weights
from equilibrium.support.arrays import Bools, Floats
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.words.frames import is_frame
from equilibrium.words.frequencies import frequencies_of, sigmoid_weights
from equilibrium.words.letters import canonical
from equilibrium.words.loading import load_words
from equilibrium.words.wordlist import WordList

LOG_BILLION = 9
RAREST_ZIPF = 1.0  # of the rarest words in wordfreq's large lists


class Listed(FixedChooser):
    def weigh(self, words: WordList) -> WordList:
        return words


class Uniform(FixedChooser):
    def weigh(self, words: WordList) -> WordList:
        return words if words.weights is None else words.weighted(None)


class Frequency(FixedChooser):
    def weigh(self, words: WordList) -> WordList:
        return words.weighted(_frequencies(words))


class Sigmoid(FixedChooser):
    def weigh(self, words: WordList) -> WordList:
        return words.weighted(sigmoid_weights(_frequencies(words)))


class Zipf(FixedChooser):
    """The logarithm of uses in a billion words."""

    def weigh(self, words: WordList) -> WordList:
        known, logarithms = _logarithms(words)
        return words.weighted(
            np.where(known, np.maximum(logarithms + LOG_BILLION, RAREST_ZIPF), 0.0)
        )


class Power(FixedChooser):
    """A power of the frequency, scaled in logarithms so that it cannot overflow."""

    def weigh(self, words: WordList) -> WordList:
        try:
            power = float(self.name.partition(":")[2])
        except ValueError:
            power = math.nan
        if not math.isfinite(power):
            raise InputError(f"{option('chooser', self.name)} needs a number, as in power:0.5.")
        known, logarithms = _logarithms(words)
        heaviest = (np.max if power > 0 else np.min)(logarithms[known])
        with np.errstate(over="ignore"):
            scaled = power * (logarithms - heaviest)
        return words.weighted(10 ** np.where(known | (power == 0), scaled, -np.inf))


def _frequencies(words: WordList) -> Floats:
    """The list's own weights if it has any, and otherwise wordfreq's."""
    listed = words.weights is not None
    frequencies = words.probabilities if listed else frequencies_of(words.words, words.spelling)
    if not frequencies.any():
        raise InputError(
            f"wordfreq knows no word of {words.name}. Name their {option('language')}."
        )
    return frequencies


def _logarithms(words: WordList) -> tuple[Bools, Floats]:
    frequencies = _frequencies(words)
    return frequencies > 0, np.log10(np.where(frequencies > 0, frequencies, 1))


class Given(FixedChooser):
    """Its weights are final, even if they come from a search that was cut short."""

    def __init__(
        self, name: str, words: WordList, given: PathLike | Weights, length: int | None
    ) -> None:
        self._weights = _by_word(given, words, length)
        super().__init__(name, words)

    def weigh(self, words: WordList) -> WordList:
        left = dict(self._weights)
        weights = np.array([left.pop(canonical(word), 0.0) for word in words.words])
        if strangers := [word for word, weight in left.items() if weight]:
            raise InputError(
                f"The chooser plays {strangers[0]!r}, which is not in {words.name}. "
                f"Give the {option('words')} that the chooser was made for."
            )
        return words.weighted(weights)


def _by_word(given: PathLike | Weights, words: WordList, length: int | None) -> dict[str, float]:
    """Each word's share. Weights that come without words are for the list, or for that length."""
    if isinstance(given, HasDistribution):
        given = given.distribution
    if isinstance(given, Distribution):
        return {canonical(word): share for word, share in given.as_dict().items()}

    of_length = words if length is None else words.only(length)
    weights: Any = given
    if not isinstance(given, str | os.PathLike) and not is_frame(given):
        weights = read_weights(given, of_length.words)
    if isinstance(weights, np.ndarray):
        weighed = words if len(weights) == len(words) else of_length
        shares = Distribution.from_weights(weighed.words, weights).as_dict()
    else:  # its words are spelled as the list's are
        read = load_words(weights, keep_marks=True, keep_strays=True, **words.spelling.options)
        if is_frame(given) and read.weights is None:
            raise InputError(
                "The chooser's DataFrame has no column that is named as weights. Give one column, "
                'as in frame.set_index("word")["count"], or a mapping of several choosers.'
            )
        shares = Distribution(read.words, read.probabilities).as_dict()
    return {canonical(word): share for word, share in shares.items()}
