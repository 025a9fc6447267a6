"""What results have: a status, JSON fields, flat rows, a short repr and a table in a notebook."""

import dataclasses
from collections.abc import Iterable
from enum import Flag, auto
from functools import reduce
from html import escape
from operator import or_
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, cast, dataclass_transform

Fields: TypeAlias = dict[str, Any]

MOST_ROWS_SHOWN = 60
MOST_FIELDS_SHOWN = 6

CERTAIN_WITHIN = 1e-12  # a chance this near to 0 or 1 differs from it only by rounding


class Status(Flag):
    """What keeps a result from being proved. Join with `|` the statuses of all that it rests on.

    As text it is `proved`, `simulated`, or else `estimated`.
    """

    PROVED = 0
    CUT_SHORT = auto()  # some player's search did not finish
    SIMULATED = auto()
    HEURISTIC = auto()  # it comes from a rule of thumb, where the best was asked for
    MODELLED = auto()  # a player is a fitted model of real ones
    CALIBRATED = auto()  # and that model was fitted to the user's own log

    @classmethod
    def of_search(cls, *, finished: bool) -> "Status":
        return cls.PROVED if finished else cls.CUT_SHORT

    @classmethod
    def of_all(cls, statuses: Iterable["Status"]) -> "Status":
        return reduce(or_, statuses, cls.PROVED)

    def __str__(self) -> str:
        return {Status.PROVED: "proved", Status.SIMULATED: "simulated"}.get(self, "estimated")

    @property
    def proved(self) -> bool:
        return self is Status.PROVED

    @property
    def cut_short(self) -> bool:
        return Status.CUT_SHORT in self

    @property
    def simulated(self) -> bool:
        return Status.SIMULATED in self

    @property
    def modelled(self) -> bool:
        return Status.MODELLED in self


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
class Result:
    """Every subclass is a frozen dataclass. The comment beside a field goes into the reference."""

    hidden: ClassVar[tuple[str, ...]] = ()  # the fields that are too large to show
    derived: ClassVar[tuple[str, ...]] = ()  # the properties that are shown beside the fields

    def __init_subclass__(cls, *, eq: bool = True, kw_only: bool = False) -> None:
        dataclasses.dataclass(cls, frozen=True, repr=False, eq=eq, kw_only=kw_only)

    def fields(self) -> Fields:
        """What its JSON holds."""
        names = [one.name for one in dataclasses.fields(cast(Any, self))]
        return {
            name: getattr(self, name) for name in (*names, *self.derived) if name not in self.hidden
        }

    def rows(self) -> list[Fields]:
        """Flat rows of numbers and text, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        if hasattr(self, "results"):
            return [row for result in self.results for row in result.rows()]
        return [self._summary()]

    def _summary(self) -> Fields:
        """The fields that are a single value."""
        return {
            name: str(value) if isinstance(value, Status) else value
            for name, value in self.fields().items()
            if isinstance(value, str | int | float | Status | None)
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
        lines = ["".join(f"<th>{escape(name)}</th>" for name in names)]
        for row in rows[:MOST_ROWS_SHOWN]:
            lines.append("".join(f"<td>{escape(_shown(row.get(name)))}</td>" for name in names))
        table = f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"
        if len(rows) > MOST_ROWS_SHOWN:
            return f"{table}<p>{MOST_ROWS_SHOWN} of {len(rows):,} rows</p>"
        return table


class Finding(Result, eq=False):
    """A result that has a `status`, which says how far it can be trusted."""

    if TYPE_CHECKING:

        @property
        def status(self) -> Status: ...

    @property
    def proved(self) -> bool:
        """Whether it rests on nothing but exact searches and full replays."""
        return self.status.proved

    def fields(self) -> Fields:
        return super().fields() | {"status": self.status, "proved": self.proved}


def _shown(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def counted(number: int, noun: str) -> str:
    """`1 miss`, `2 misses` or `1,200 words`."""
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def percentage(chance: float, places: int = 0) -> str:
    """`63%`. A chance is never rounded to a certainty that it is not: 0.999 is `>99%`."""
    step = 10.0 ** -(places + 2)
    if CERTAIN_WITHIN < chance <= step / 2:
        return f"<{step:.{places}%}"
    if 1 - step / 2 <= chance < 1 - CERTAIN_WITHIN:
        return f">{1 - step:.{places}%}"
    return f"{chance:z.{places}%}"
