"""The top of a file as the app shows it: a grid, with what became of each row and column."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from equilibrium.report.text import why_left_out
from equilibrium.support.errors import InputError
from equilibrium.words.options import ReadOptions
from equilibrium.words.reader.account import OTHER_COLUMNS, Attempt, Grid, LeftOut, each_cell
from equilibrium.words.reader.formats import read_file

Reasons = dict[tuple[int, str], str]  # why each cell is left out, by its line and text

MOST_ROWS = 12
MOST_COLUMNS = 30
LONGEST_TEXT = 60


class PreviewRow(NamedTuple):
    line: int
    role: str
    cells: list[tuple[str, bool]]  # each one's text, and whether it is used


@dataclass(frozen=True)
class Preview:
    """A file that is no single table, such as nested JSON, has no rows or columns."""

    rows: list[PreviewRow] = field(default_factory=list)
    columns: list[tuple[str, str]] = field(default_factory=list)  # header or first cell, and role
    further_rows: int = 0
    sheets: list[str] = field(default_factory=list)


def preview(
    data: bytes, name: str, options: dict[str, Any], left_out: list[LeftOut] | None
) -> Preview:
    """`left_out` is the word list's, or None if the file was refused."""
    attempt = Attempt(name, ReadOptions(**options))
    with suppress(InputError):  # whatever the rules had decided by then is still worth showing
        read_file(data, None, attempt)
    if len(attempt.grids) != 1:
        return Preview(sheets=attempt.sheets)
    [grid] = attempt.grids
    numbers = grid.cells.row_numbers()
    top = grid.cells[grid.cells.rows <= numbers[:MOST_ROWS].max(initial=0)]
    width = min(MOST_COLUMNS, int(grid.cells.columns.max(initial=0)) + 1)
    last_line = top.lines.max() if len(numbers) > MOST_ROWS else float("inf")
    losses = each_cell(attempt.left_out) if left_out is None else left_out
    reasons = {(line, text): reason for text, line, reason in losses if line <= last_line}

    rows = []
    for number in numbers[:MOST_ROWS]:
        line = int(top.lines[top.rows == number][0])
        texts = top.row(number)
        role = _row_role(line, texts, grid, reasons, is_read=left_out is not None)
        cells = [texts.get(column, "") for column in range(width)]
        shown = [(text[:LONGEST_TEXT], (line, text) not in reasons) for text in cells]
        rows.append(PreviewRow(line, role, shown))
    outside = _lines_outside(grid, reasons, last_line)
    others = [outside[line] for line in sorted(outside.keys() - top.lines.tolist())]
    names = grid.header or (top.row(numbers[0]) if len(numbers) else {})
    columns = [(names.get(n, "")[:LONGEST_TEXT], _column_role(n + 1, grid)) for n in range(width)]
    return Preview(
        rows=sorted([*rows, *others[:MOST_ROWS]], key=lambda row: row.line),
        columns=columns,
        further_rows=max(0, len(numbers) - MOST_ROWS) + len(others[MOST_ROWS:]),
        sheets=attempt.sheets,
    )


def _row_role(
    line: int, texts: dict[int, str], grid: Grid, reasons: Reasons, *, is_read: bool
) -> str:
    if texts == grid.header and not grid.is_records:
        return "Header"
    entries = [texts.get(grid.word - 1, "")] if grid.word else list(texts.values())
    if all((line, text) in reasons for text in entries):
        return f"Left out: {why_left_out(entries[0], reasons[line, entries[0]])}"
    if not is_read:
        return "Not read yet"
    if not any(entries):
        return "Left out: it has no entry"
    return "Entries" if len(entries) > 1 else "Entry"


def _lines_outside(grid: Grid, reasons: Reasons, last_line: float) -> dict[int, PreviewRow]:
    """The titles, comments and headings, which never became cells of the grid."""
    rows = {
        line: PreviewRow(line, "Category", [(heading.text[:LONGEST_TEXT], True)])
        for line, heading in grid.headings.items()
        if line <= last_line
    }
    for (line, text), reason in reasons.items():
        if reason != OTHER_COLUMNS:
            role = f"Left out: {why_left_out(text, reason)}"
            rows[line] = PreviewRow(line, role, [(text[:LONGEST_TEXT], False)])
    return rows


def _column_role(number: int, grid: Grid) -> str:
    named = {grid.word: "Words", grid.weight: "Weights", grid.category: "Categories"}
    if number in named:
        return named[number]
    if grid.word:
        return "Not used"
    return "Words" if grid.is_all_words else "Undecided"
