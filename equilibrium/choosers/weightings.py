"""Choosers that weigh the words by a formula."""

import math

import numpy as np

from equilibrium.choosers.chooser import FixedChooser
from equilibrium.support.arrays import Bools, Floats
from equilibrium.support.errors import InputError, option
from equilibrium.words.frequencies import frequencies_of, sigmoid_weights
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
