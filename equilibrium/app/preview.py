"""The top of a file as a grid, with what the reader made of each row and column."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from equilibrium.report.reasons import why_left_out
from equilibrium.support.errors import InputError
from equilibrium.words.options import ReadOptions
from equilibrium.words.reader.entries import LeftOut
from equilibrium.words.reader.formats import read_file
from equilibrium.words.reader.grid import GAP, OTHER_COLUMNS, Attempt, Roles

MOST_ROWS = 12
MOST_COLUMNS = 30
LONGEST_TEXT = 60


class PreviewCell(NamedTuple):
    text: str
    is_used: bool


class PreviewRow(NamedTuple):
    line: int
    role: str
    cells: list[PreviewCell]


class PreviewColumn(NamedTuple):
    number: int  # from 1
    name: str  # its header, or else its first cell
    role: str


@dataclass(frozen=True)
class Preview:
    """A file that is no single table, such as nested JSON, has no rows or columns."""

    rows: list[PreviewRow] = field(default_factory=list)
    columns: list[PreviewColumn] = field(default_factory=list)
    further_rows: int = 0
    sheets: list[str] = field(default_factory=list)


def preview(
    data: bytes, name: str, options: dict[str, Any], left_out: list[LeftOut] | None
) -> Preview:
    """`left_out` is the word list's, or None if the file was refused."""
    attempt = Attempt(name, ReadOptions(**options))
    with suppress(InputError):  # whatever the rules had decided by then is still worth showing
        read_file(data, None, attempt)
    if len(attempt.roles) != 1:
        return Preview(sheets=attempt.sheets)
    [roles] = attempt.roles
    numbers = roles.grid.cells.row_numbers()
    top = roles.grid.cells[roles.grid.cells.rows <= numbers[:MOST_ROWS].max(initial=0)]
    width = min(MOST_COLUMNS, int(roles.grid.cells.columns.max(initial=0)) + 1)
    last_line = top.lines.max() if len(numbers) > MOST_ROWS else float("inf")
    reasons = {
        (cell.line, cell.text): cell.reason
        for cell in (_set_aside(attempt) if left_out is None else left_out)
        if cell.line <= last_line
    }

    rows = []
    for number in numbers[:MOST_ROWS]:
        line = int(top.lines[top.rows == number][0])
        texts = top.row(number)
        role = _row_role(line, texts, roles, reasons, is_read=left_out is not None)
        cells = [texts.get(column, "") for column in range(width)]
        shown = [PreviewCell(text[:LONGEST_TEXT], (line, text) not in reasons) for text in cells]
        rows.append(PreviewRow(line, role, shown))
    others = _lines_outside(roles, reasons, set(top.lines.tolist()), last_line)
    names = roles.header or (top.row(numbers[0]) if len(numbers) else {})
    return Preview(
        rows=sorted([*rows, *others[:MOST_ROWS]], key=lambda row: row.line),
        columns=[
            PreviewColumn(n + 1, names.get(n, "")[:LONGEST_TEXT], _column_role(n + 1, roles))
            for n in range(width)
        ],
        further_rows=max(0, len(numbers) - MOST_ROWS) + len(others[MOST_ROWS:]),
        sheets=attempt.sheets,
    )


def _set_aside(attempt: Attempt) -> Iterable[LeftOut]:
    for reason, joined, lines in attempt.left_out:
        for text, line in zip(joined.split(GAP), lines.tolist(), strict=True):
            yield LeftOut(text, line, reason)


def _row_role(
    line: int,
    texts: dict[int, str],
    roles: Roles,
    reasons: dict[tuple[int, str], str],
    *,
    is_read: bool,
) -> str:
    if texts == roles.header and not roles.grid.is_records:
        return "Header"
    entries = [texts.get(roles.word - 1, "")] if roles.word else list(texts.values())
    lost = [(text, reasons[line, text]) for text in entries if (line, text) in reasons]
    if len(lost) == len(entries):
        return f"Left out: {why_left_out(*lost[0])}"
    if not is_read:
        return "Not read yet"
    if not any(entries):
        return "Left out: it has no entry"
    return "Entries" if len(entries) > 1 else "Entry"


def _lines_outside(
    roles: Roles, reasons: dict[tuple[int, str], str], taken: set[int], last_line: float
) -> list[PreviewRow]:
    """The titles, comments and headings, which never became cells of the grid."""
    rows = {
        line: PreviewRow(line, "Category", [PreviewCell(heading.text[:LONGEST_TEXT], is_used=True)])
        for line, heading in roles.grid.headings.items()
        if line <= last_line
    }
    for (line, text), reason in reasons.items():
        if reason != OTHER_COLUMNS:
            cell = PreviewCell(text[:LONGEST_TEXT], is_used=False)
            rows[line] = PreviewRow(line, f"Left out: {why_left_out(text, reason)}", [cell])
    return [rows[line] for line in sorted(rows) if line not in taken]


def _column_role(number: int, roles: Roles) -> str:
    named = {roles.word: "Words", roles.weight: "Weights", roles.category: "Categories"}
    if number in named:
        return named[number]
    if roles.is_all_words:
        return "Words"
    return "Not used" if roles.word else "Undecided"
