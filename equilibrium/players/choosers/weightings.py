"""Choosers that are a fixed weighting of the words."""

import math

import numpy as np

from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError
from equilibrium.words.frequencies import frequencies_of, sigmoid_weights
from equilibrium.words.wordlist import WordList

WEIGHTINGS = ("listed", "uniform", "frequency", "zipf", "sigmoid")
RAREST_ZIPF = 1.0  # of the rarest words in wordfreq's large lists


def is_weighting(name: str) -> bool:
    return name in WEIGHTINGS or name.startswith("power:")


def weigh(words: WordList, name: str) -> Floats:
    """A weight for every word of the list, of all lengths.

    Frequencies are the list's own weights if it has any, and otherwise wordfreq's.
    """
    if name in ("listed", "uniform"):
        return words.probabilities if name == "listed" else np.ones(len(words))
    power = _power(name) if name.startswith("power:") else 1.0
    listed = words.weights is not None
    frequencies = words.probabilities if listed else frequencies_of(words.words, words.spelling)
    known = frequencies > 0
    if not known.any():
        raise InputError(f"wordfreq knows no word of {words.name}. Name their --language.")
    if name == "sigmoid":
        return sigmoid_weights(frequencies)
    logarithms = np.log10(np.where(known, frequencies, 1))
    if name == "zipf":  # the logarithm of uses in a billion words
        return np.asarray(known * np.maximum(logarithms + 9, RAREST_ZIPF))
    scaled = power * logarithms
    return np.asarray(10 ** np.where(known | (power == 0), scaled - scaled[known].max(), -np.inf))


def _power(name: str) -> float:
    try:
        power = float(name.removeprefix("power:"))
    except ValueError:
        power = math.nan
    if not math.isfinite(power):
        raise InputError(f"--chooser {name} needs a number, as in power:0.5.")
    return power
