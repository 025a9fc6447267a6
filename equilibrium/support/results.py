"""What every result can do: give flat rows, a short repr, and a table in a notebook."""

from collections.abc import Iterable
from html import escape
from typing import Any, TypeAlias

from equilibrium.support.status import Status

Fields: TypeAlias = dict[str, Any]

MOST_ROWS_SHOWN = 60
MOST_FIELDS_SHOWN = 6


class Result:
    """The base of the results' dataclasses, which must set `repr=False`."""

    def rows(self) -> list[Fields]:
        """Flat rows of numbers and text, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        if hasattr(self, "results"):
            return [row for result in self.results for row in result.rows()]
        return [self._summary()]

    def _summary(self) -> Fields:
        """The fields that are a single value."""
        return {
            name: str(value) if isinstance(value, Status) else value
            for name, value in vars(self).items()
            if isinstance(value, str | int | float | Status | None) and not name.startswith("_")
        }

    def __repr__(self) -> str:
        fields = [(name, value) for name, value in self._summary().items() if value is not None]
        parts = [f"{name}={_shown(value)[:30]}" for name, value in fields[:MOST_FIELDS_SHOWN]]
        if hasattr(self, "results"):
            parts.insert(0, f"{len(self.results):,} results")
        return f"<{type(self).__name__}: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        """The table that a notebook shows."""
        rows = self.rows()
        names = list(dict.fromkeys(name for row in rows for name in row))
        lines = [_table_row("th", names)]
        for row in rows[:MOST_ROWS_SHOWN]:
            lines.append(_table_row("td", [row.get(name) for name in names]))
        table = f"<table>{''.join(lines)}</table>"
        if len(rows) > MOST_ROWS_SHOWN:
            return f"{table}<p>{MOST_ROWS_SHOWN} of {len(rows):,} rows</p>"
        return table


def _table_row(tag: str, values: Iterable[object]) -> str:
    cells = (f"<{tag}>{escape(_shown(value))}</{tag}>" for value in values)
    return f"<tr>{''.join(cells)}</tr>"


def _shown(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.6g}" if isinstance(value, float) else str(value)
