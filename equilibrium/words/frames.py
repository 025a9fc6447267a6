"""Recognizing pandas objects, without importing pandas for those who do not use it."""

import math
import sys
from typing import Any

from equilibrium.support.errors import InputError


def is_frame(value: object) -> bool:
    return _is_pandas(value, "DataFrame")


def is_series(value: object) -> bool:
    return _is_pandas(value, "Series")


def _is_pandas(value: object, class_name: str) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, getattr(pandas, class_name))


def is_missing(value: Any) -> bool:
    """Whether a value is one of the ways in which Python and pandas mark an empty cell."""
    pandas = sys.modules.get("pandas")
    return (
        value is None
        or (pandas is not None and value is pandas.NA)
        or (isinstance(value, float) and math.isnan(value))
    )


def is_by_word(series: Any) -> bool:
    """Whether a Series holds numbers, and its index holds their words."""
    return series.dtype.kind in "biuf" and series.index.dtype.kind not in "iuf"


def weights_by_word(series: Any) -> dict[str, float]:
    """The numbers of a Series by its index. Those of a repeated word add up, as in a file."""
    if series.isna().any():
        word = series.index[series.isna()][0]
        raise InputError(f"The Series has no weight for {word!r}. Drop it, or give it 0.")
    totals = series.groupby(level=0, sort=False).sum()
    return {str(word): float(weight) for word, weight in totals.items()}
