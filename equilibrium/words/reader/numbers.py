"""Reading a column of weights. Its decimal mark is decided once, for the whole column."""

import re
from collections.abc import Callable

import numpy as np

from equilibrium.support.arrays import Floats
from equilibrium.words.reader.grid import spread
from equilibrium.words.refusal import DoubtError

UNWEIGHTED = {"weight_column": "none"}
_GROUPING = "'’_ \u00a0\u202f"


def _grammar(decimal: str, grouping: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:[{grouping}{_GROUPING}]\d{{2,3}}(?=\D))*[{grouping}{_GROUPING}]\d{{3}}"
    )
    return re.compile(
        rf"[-+]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?\s?%?"
    )


_SHOWS_COMMA = re.compile(r",(\d{1,2}|\d{4,})%?$|^0,|\..*[.,]")
_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_PLAIN = {
    ".": str.maketrans("", "", _GROUPING + ",%"),
    ",": str.maketrans(",", ".", _GROUPING + ".%"),
}


def parse_weights(
    cells: list[str], decimal: str | None, where: Callable[[int], str], *, has_points: bool
) -> Floats:
    """The cells as weights. `where` names a cell's place, for messages.

    A format that `has_points` is taken to use them, unless a cell shows that the mark is a comma.
    """
    if all(cells) and "".join(cells).isdecimal():
        return checked(np.fromiter(map(float, cells), float, len(cells)), where)
    if has_points and not decimal and not any(map(_SHOWS_COMMA.search, spread(cells))):
        decimal = "."
    marks = [decimal] if decimal else [".", ","]
    misfits = {mark: _first_misfit(cells, mark) for mark in marks}
    fitting = [mark for mark in marks if misfits[mark] == len(cells)]
    if not fitting:
        index = max(misfits.values())
        fault = f"the weight {cells[index][:40]!r}, which is not a number like the others"
        raise DoubtError(
            f"{where(index)} has {fault if cells[index] else 'no weight'}. Correct it.",
            *([{"decimal": "," if decimal == "." else "."}] if decimal else []),
            *([{"header": True}] if index == 0 and not cells[0] else []),
            UNWEIGHTED,
        )
    weights = _convert(cells, fitting[0])
    if len(fitting) == 2:
        _require_agreement(cells, weights, where)
    return checked(weights, where)


def checked(weights: Floats, where: Callable[[int], str]) -> Floats:
    wrong = np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))
    if len(wrong):
        raise DoubtError(
            f"{where(wrong[0])} has the weight {weights[wrong[0]]:g}. Weights must be finite and "
            "not negative: correct it.",
            UNWEIGHTED,
        )
    return weights


def _first_misfit(cells: list[str], decimal: str) -> int:
    fits = _GRAMMARS[decimal].fullmatch
    if all(cell.replace(decimal, "", 1).isdecimal() for cell in cells):
        return len(cells)
    return next((index for index, cell in enumerate(cells) if not fits(cell)), len(cells))


def _convert(cells: list[str], decimal: str) -> Floats:
    text = "\n".join(cells)
    weights = np.fromiter(
        map(float, text.translate(_PLAIN[decimal]).split("\n")), float, len(cells)
    )
    return (
        weights / np.where([cell.endswith("%") for cell in cells], 100, 1)
        if "%" in text
        else weights
    )


def _require_agreement(cells: list[str], weights: Floats, where: Callable[[int], str]) -> None:
    """Refuse a column such as 1,200 and 500, whose shares depend on what the mark means."""
    marked = next((i for i, cell in enumerate(cells) if "," in cell or "." in cell), None)
    if marked is None:
        return
    other = _convert(cells, ",")
    if not np.allclose(weights * other.sum(), other * weights.sum(), atol=0):
        raise DoubtError(
            f"{where(marked)} has the weight {cells[marked]}, whose mark could be a decimal mark "
            "or could group thousands.",
            {"decimal": "."},
            {"decimal": ","},
        )
