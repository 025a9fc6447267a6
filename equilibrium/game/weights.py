"""The ways in which a user may give weights to words, reduced to two: by word, or in order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.support.arguments import refusal
from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError
from equilibrium.words import frames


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
