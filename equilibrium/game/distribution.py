"""A chooser's strategy, a probability for each word, and the ways to give it as weights."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from numbers import Real
from pathlib import Path
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np

from equilibrium.support.arrays import Floats, in_safe_range, numbered, totals
from equilibrium.support.errors import InputError, option, refusal
from equilibrium.support.files import PathLike, ranking_csv, write_atomically
from equilibrium.support.results import Fields, Result
from equilibrium.words import frames
from equilibrium.words.letters import symbols_of, unjoined

LONGEST_ENDING = 3  # letters
RARE_ENDING = 0.005  # an ending with a smaller share is not listed
MOST_OF_ENDING = 0.7  # if -ing has this share of -ng, then -ng is not listed
MOST_IN_FAMILIES = 5000  # families are looked for among this many of the likeliest words


class Distribution(Result, eq=False):
    """A probability for each word of one length."""

    words: tuple[str, ...]  # those of the game
    probabilities: Floats  # in their order

    @classmethod
    def from_weights(cls, words: tuple[str, ...], weights: Floats) -> "Distribution":
        """Scale a weight for each word so that they sum to 1."""
        if weights.shape != (len(words),) or not (np.isfinite(weights) & (weights >= 0)).all():
            raise InputError("A chooser needs one finite weight, of 0 or more, for each word.")
        if not weights.any():
            raise InputError(
                f"The chooser gives no weight to {words[0]!r} or any other word of its length. "
                f"Choose another {option('length')} or {option('chooser')}."
            )
        scaled = in_safe_range(weights)
        scaled /= scaled.max()
        return cls(words, scaled / scaled.sum())

    def __repr__(self) -> str:
        return f"<Distribution over {self.support:,} of {len(self.words):,} words>"

    def rows(self) -> list[Fields]:
        return [{"word": word, "probability": share} for word, share in self.top(len(self.words))]

    @property
    def support(self) -> int:
        """How many words can be chosen."""
        return int(np.count_nonzero(self.probabilities))

    def as_dict(self) -> dict[str, float]:
        """Each word's probability."""
        return dict(zip(self.words, self.probabilities.tolist(), strict=True))

    def top(self, count: int = 10) -> list[tuple[str, float]]:
        """The likeliest words with their probabilities."""
        order = np.argsort(-self.probabilities, kind="stable")[: min(count, self.support)]
        words = [self.words[index] for index in order.tolist()]
        return list(zip(words, self.probabilities[order].tolist(), strict=True))

    def ending_share(self, ending: str) -> float:
        """The chance that the chosen word has that ending."""
        return float(self.probabilities[[word.endswith(ending) for word in self.words]].sum())

    def top_endings(self, count: int = 5) -> list[tuple[str, float]]:
        """The likeliest endings. One is left out if a longer one accounts for most of it."""
        return self._endings[:count]

    @cached_property
    def _endings(self) -> list[tuple[str, float]]:
        longest = ["".join(symbols_of(word)[1:][-LONGEST_ENDING:]) for word in self.words]
        numbers: dict[str, int] = {}
        sums = totals(numbered(longest, numbers)[0], self.probabilities)
        shares: dict[str, float] = defaultdict(float)
        for ending, probability in zip(numbers, sums.tolist(), strict=True):
            symbols = symbols_of(ending)
            for start in range(len(symbols)):
                shares["".join(symbols[start:])] += probability
        ranked = sorted(shares.items(), key=lambda pair: -pair[1])
        common = [(ending, share) for ending, share in ranked if share >= RARE_ENDING]
        explained = {
            ending[1:] for ending, share in common if share > MOST_OF_ENDING * shares[ending[1:]]
        }
        return [pair for pair in common if pair[0] not in explained]

    def top_families(self, count: int = 5) -> list[tuple[str, float]]:
        """The likeliest sets of words that differ in one place, such as `-ounding` or `ba_`."""
        return self._families[:count]

    @cached_property
    def _families(self) -> list[tuple[str, float]]:
        likeliest = self.top(MOST_IN_FAMILIES)
        shares: dict[str, float] = defaultdict(float)
        for number, place in _family_places([word for word, _ in likeliest]):
            word, share = likeliest[number]
            symbols = list(symbols_of(word))
            symbols[place] = "_" if place else "-"
            shares["".join(symbols)] += share
        return sorted(shares.items(), key=lambda pair: -pair[1])

    def save(self, file: PathLike) -> Path:
        """Write a CSV, likeliest word first. It is also a valid word list."""
        return write_atomically(file, self.as_csv())

    def as_csv(self) -> str:
        """What `save` writes."""
        shares = {unjoined(word): share for word, share in self.as_dict().items()}
        return ranking_csv(("word", "probability"), shares)


def _family_places(words: list[str]) -> list[list[int]]:
    """Each word's number with each place in which alone it differs from some other word."""
    spelled = [symbols_of(word) for word in words]
    sizes = np.array([len(symbols) for symbols in spelled])
    is_symbol = np.arange(sizes.max()) < sizes[:, None]
    codes = np.zeros(is_symbol.shape, np.int64)
    codes[is_symbol] = np.fromiter(map(hash, chain.from_iterable(spelled)), np.int64)
    terms = codes * np.random.default_rng(0).integers(1 << 62, size=sizes.max())
    keys = terms.sum(axis=1, keepdims=True) - terms  # a hash of the word without each place
    _, which, counts = np.unique(keys[is_symbol], return_inverse=True, return_counts=True)
    return list(np.argwhere(is_symbol)[counts[which] > 1].tolist())


@runtime_checkable
class HasDistribution(Protocol):
    """A result with a chooser in it: a `Climb`, a `Solution` or any other `Claim`."""

    @property
    def distribution(self) -> Distribution: ...


Weights: TypeAlias = (
    Distribution
    | HasDistribution
    | Mapping[str, float]
    | Callable[[str], float]
    | Iterable[float]  # a pandas Series is one, but it is read by its index
)


def read_weights(given: Weights, words: Sequence[str]) -> Mapping[str, float] | Floats:
    """Return the weights by word if they came with their words, and otherwise in their order.

    A function is asked for the weight of each of the `words`.
    """
    if frames.is_frame(given):
        raise InputError('Give one column of weights, as in frame.set_index("word")["count"].')
    if frames.is_series(given):
        return _read_series(given)
    if isinstance(given, HasDistribution):
        given = given.distribution
    if isinstance(given, Distribution):
        return given.as_dict()
    if isinstance(given, Mapping):
        return dict(zip(given, _numbers(given.values()).tolist(), strict=True))
    if callable(given):
        return dict(zip(words, _numbers(map(given, words)).tolist(), strict=True))
    if not isinstance(given, Iterable):
        raise refusal("chooser", "a name, a file, weights or a result", given)
    return _numbers(given)


def _read_series(series: Any) -> Mapping[str, float] | Floats:
    """A Series is read by position only if its index is pandas' default, which says nothing."""
    if frames.is_by_word(series):
        return frames.weights_by_word(series)
    if list(series.index) != list(range(len(series))):
        raise InputError(
            "A Series of weights needs numbers as its values and words as its index, "
            'as in frame.set_index("word")["count"].'
        )
    return _numbers(series)


def _numbers(weights: Iterable[Any]) -> Floats:
    listed = list(weights)
    try:
        return np.fromiter(listed, float)
    except (TypeError, ValueError) as error:
        odd = next(weight for weight in listed if not isinstance(weight, Real))
        raise refusal("chooser", "made of numbers as weights", odd) from error
