"""A chooser whose weights the user gives: in a file, in memory, or in an earlier result."""

import os
from typing import Any

import numpy as np

from equilibrium.choosers.chooser import FixedChooser
from equilibrium.game.distribution import Distribution
from equilibrium.game.weights import HasDistribution, Weights, read_weights
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.words.frames import is_frame
from equilibrium.words.letters import canonical
from equilibrium.words.loading import load_words
from equilibrium.words.wordlist import WordList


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
