"""Names for the kinds of array, and index arithmetic on rows of unequal length."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Objects: TypeAlias = NDArray[np.object_]
Structs: TypeAlias = NDArray[Any]
Struct: TypeAlias = Any  # one element of Structs, whose fields a kernel reads as attributes
Array = TypeVar("Array", Floats, Ints)

LIGHTEST = 1e-200
CACHE_LINE = 64  # bytes


def record(**fields: Any) -> np.dtype[Any]:
    """The type of a Struct with those fields, laid out as C would."""
    return np.dtype(list(fields.items()), align=True)


def numbered(keys: Sequence[Hashable], known: dict[Any, int]) -> tuple[Ints, Bools]:
    """Each key's number, and where a new key first stands. New keys join the `known`."""
    first_new = len(known)
    numbers = np.array([known.setdefault(key, len(known)) for key in keys], np.int64)
    return numbers, np.diff(np.maximum.accumulate(np.append(first_new - 1, numbers))) > 0


def offsets(sizes: Ints) -> Ints:
    """Where each of some rows starts when they are laid end to end, and where the last ends."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The indices of some runs, end to end. Each run has a start and a size."""
    ends = offsets(sizes)
    return np.arange(ends[-1]) + np.repeat(starts - ends[:-1], sizes)


def spans(starts: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """The flat indices of the given rows' items, and the rows' sizes."""
    sizes = starts[rows + 1] - starts[rows]
    return ranges(starts[rows], sizes), sizes


def totals(groups: Ints, values: Floats, count: int = 0) -> Floats:
    """The sum of the values in each group, for at least `count` groups."""
    return np.asarray(np.bincount(groups, values, count), float)


def in_safe_range(weights: Floats) -> Floats:
    """Weights that can be added up and scaled with no overflow, and no loss of precision.

    Ordinary ones are left as they are. One that is not 0 weighs at least LIGHTEST of the heaviest.
    """
    heaviest = weights.max(initial=0.0)
    if heaviest and not 1e-50 < heaviest < 1e50:
        return np.where(weights > 0, np.maximum(weights / heaviest, LIGHTEST), 0.0)
    return np.where(weights > 0, np.maximum(weights, LIGHTEST * heaviest), 0.0)


def equal_if_all_zero(weights: Floats) -> Floats:
    """The weights, or equal ones if they are all 0."""
    return weights if weights.any() else np.ones(len(weights))


def widened(rows: Array, width: int) -> Array:
    """The array with zeros added to its last axis, if that is narrower than the width."""
    if (missing := width - rows.shape[-1]) <= 0:
        return rows
    return np.concatenate([rows, np.zeros((*rows.shape[:-1], missing), rows.dtype)], axis=-1)


def packed(flags: Bools) -> Ints:
    """Flags along the last axis as bits, 64 to a block."""
    eights = np.packbits(flags, axis=-1, bitorder="little")
    return np.ascontiguousarray(widened(eights, (flags.shape[-1] + 63) // 64 * 8)).view(np.uint64)


def aligned_zeros(count: int, kind: DTypeLike) -> Ints:
    """Zeros that begin where a line of the processor's cache does."""
    spacious = np.zeros(count + CACHE_LINE, kind)
    start = -spacious.ctypes.data % CACHE_LINE // spacious.itemsize
    return spacious[start : start + count]
