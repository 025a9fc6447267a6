"""A chooser whose weights the user gives: in a file, in memory, or in an earlier result."""

import os
from collections.abc import Iterable, Mapping

import numpy as np

from equilibrium.game.distribution import Distribution, HasDistribution, Weights
from equilibrium.players.chooser import FixedChooser
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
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
    if isinstance(given, HasDistribution):
        given = given.distribution
    if isinstance(given, str | os.PathLike | Mapping):
        read = load_words(given, keep_marks=True, keep_strays=True, **words.spelling.options)
        given = Distribution(read.words, read.probabilities)
    if not isinstance(given, Distribution):
        if not isinstance(given, Iterable):
            raise InputError(f"A chooser is a name, a file, weights or a result, not {given!r}.")
        weights = np.fromiter(given, float)
        if length is not None and len(weights) != len(words):
            words = words.only(length)
        given = Distribution.from_weights(words.words, weights)
    return {canonical(word): share for word, share in given.as_dict().items()}
