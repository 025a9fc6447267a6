"""Rows as a table to read, as CSV and as JSON."""

import csv
import io
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, is_dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from equilibrium.report.text import markdown, printable
from equilibrium.support.results import Fields, Result, Status
from equilibrium.words.house_rules import HouseRules

JSON_FORMAT = 2


class Cell(NamedTuple):
    """`style` is `proved`, `estimate`, `letters` or empty. Plain output shows the text alone."""

    text: str
    style: str = ""


@dataclass(frozen=True)
class Table:
    """Text in rows and columns, for the terminal, Markdown and HTML."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell | str | int]]
    note: str = ""

    @property
    def cells(self) -> list[list[Cell]]:
        return [list(map(_cell, row)) for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds only numbers."""
        cells = self.cells
        return [
            all(re.fullmatch(r"[-+\d.,%–±<>~ ]*", row[column].text) for row in cells)
            for column in range(len(self.headers))
        ]

    def as_markdown(self) -> str:
        """The table and its note, without the title."""
        marks = {"proved": "**", "estimate": "*", "letters": "**", "": ""}
        lines = [
            list(map(markdown, self.headers)),
            ["--:" if numeric else "---" for numeric in self.numeric],
            *(
                [marks[style] + markdown(text) + marks[style] for text, style in row]
                for row in self.cells
            ),
        ]
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return f"{grid}\n\n{markdown(self.note)}" if self.note else grid


Block: TypeAlias = Table | str


def _cell(value: Cell | str | int) -> Cell:
    if isinstance(value, Cell):
        return value
    return Cell(value if isinstance(value, str) else f"{value:,}")


def judged(text: str, status: Status) -> Cell:
    """A cell that is styled as proved or as an estimate."""
    return Cell(text, "proved" if status.proved else "estimate")


def as_csv(rows: Sequence[Fields]) -> str:
    text = io.StringIO()
    names = list(dict.fromkeys(chain.from_iterable(rows)))
    columns = [[row.get(name) for row in rows] for name in names]
    safe = [[spreadsheet(one) if isinstance(one, str) else one for one in own] for own in columns]
    csv.writer(text, lineterminator="\n").writerows([names, *zip(*safe, strict=True)])
    return text.getvalue()


def as_json(fields: Fields) -> str:
    text = json.dumps({"format": JSON_FORMAT, **fields}, default=_plain, allow_nan=False)
    return re.sub(r"(\\\\)|\\u034f", r"\1", text) + "\n"  # without the JOINER


def _plain(value: Any) -> Any:
    """A value that `json` cannot write, as one that it can."""
    if isinstance(value, HouseRules):
        return value.options
    if isinstance(value, Result):
        return value.fields()
    if is_dataclass(value):
        return vars(value)
    return str(value) if isinstance(value, Path | Status) else value.item()  # a NumPy number


def spreadsheet(text: str) -> str:
    """A CSV cell that a spreadsheet will not run as a formula."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{printable(text)}" if is_formula else printable(text)
