"""What every result can do: give flat rows, a short repr, and a table in a notebook."""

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
        count = [f"{len(self.results):,} results"] if hasattr(self, "results") else []
        return f"<{type(self).__name__}: {', '.join(count + parts)}>"

    def _repr_html_(self) -> str:
        rows = self.rows()
        names = list({name: None for row in rows for name in row})
        lines = ["".join(f"<th>{escape(name)}</th>" for name in names)] + [
            "".join(f"<td>{escape(_shown(row.get(name)))}</td>" for name in names)
            for row in rows[:MOST_ROWS_SHOWN]
        ]
        more = f"<p>{MOST_ROWS_SHOWN} of {len(rows):,} rows</p>" * (len(rows) > MOST_ROWS_SHOWN)
        return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>{more}"


def _shown(value: object) -> str:
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
