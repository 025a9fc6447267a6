"""The app's controls for reading a file: their labels, their choices, and the options they set."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from equilibrium.report.text import why_left_out
from equilibrium.support.errors import InputError
from equilibrium.words.letters import alphabets
from equilibrium.words.options import SEPARATOR_NAMES, ReadOptions
from equilibrium.words.reader.account import OTHER_COLUMNS, Attempt, Grid, LeftOut, each_cell
from equilibrium.words.reader.formats import read_file

Options = dict[str, Any]  # of `load_words`
Reasons = dict[tuple[int, str], str]  # why each cell is left out, by its line and text

USUAL_OPTIONS: Options = {
    "keep_marks": True, "fold_accents": True, "keep_phrases": False, "drop_capitalized": False,
}  # fmt: skip
AUTOMATIC = {"": "Automatic"}

SWITCHES = {
    "fold_accents": "Play é as e, if the language is known and allows it",
    "keep_marks": "Keep phrases, digits and punctuation",
    "keep_phrases": "Keep phrases, even if digits and punctuation go",
    "drop_capitalized": "Leave out names that begin with a capital",
}
LABELS = {
    "word_column": "Words",
    "header": "First row",
    "category_column": "Categories",
    "weight_column": "Weights",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "language": "Language",
    "shape": "Kind of file",
    "separator": "Between the columns",
    "skip_lines": "Lines to skip",
    "decimal": "Decimal mark",
    "free": "Free letters",
}
ENCODINGS = {
    "cp1252": "Western European", "cp1250": "Central European", "cp1251": "Cyrillic",
    "cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic",
    "cp1257": "Baltic", "mac_roman": "Western European (Mac)", "koi8-r": "Cyrillic (KOI8-R)",
    "iso8859-2": "Central European (ISO)", "shift_jis": "Japanese", "euc-kr": "Korean",
    "gb18030": "Chinese",
}  # fmt: skip
SHAPES = {
    "lines": "One entry a line", "words": "Every word is an entry", "table": "A table",
    "json": "JSON", "yaml": "YAML", "code": "Source code", "hunspell": "A Hunspell dictionary",
}  # fmt: skip
_HEADERS = {"True": "A header", "False": "Not a header"}
_MOST_SKIPPED = 30


def menus(preview: Preview) -> dict[str, dict[str, str]]:
    """For each option, the texts of its menu by their values. An empty value sets no option."""
    columns = {
        str(number): f"Column {number}" + (f" ({name})" if name else "")
        for number, (name, _) in enumerate(preview.columns, 1)
    }
    languages = {code: name for code, (name, _) in alphabets()["languages"].items()}
    return {
        "word_column": AUTOMATIC | columns | {"all": "Every column"},
        "header": AUTOMATIC | _HEADERS,
        "category_column": AUTOMATIC | {"none": "None"} | columns,
        "weight_column": AUTOMATIC | {"none": "None"} | columns,
        "sheet": AUTOMATIC | {sheet: sheet for sheet in preview.sheets},
        "encoding": {"": "Unicode"} | ENCODINGS,
        "language": {"": "Not given"} | languages | {"und": "Another language"},
        "shape": AUTOMATIC | SHAPES,
        "separator": AUTOMATIC | {name: name.capitalize() for name in SEPARATOR_NAMES.values()},
        "skip_lines": AUTOMATIC | {str(count): str(count) for count in range(_MOST_SKIPPED + 1)},
        "decimal": AUTOMATIC | {".": "A point", ",": "A comma"},
    }


def options_from(form: Mapping[str, str], old: Options, preview: Preview) -> Options:
    """The options once a form has been sent. A value that no menu offers changes nothing."""
    options = old | {name: name in form for name in SWITCHES}
    for name, menu in menus(preview).items():
        value = form.get(name, "")
        is_column = name.endswith("_column") and value.isdecimal()
        if name in form and (value in menu or is_column):
            options[name] = _typed(name, value)
    if preview.columns and options.get("sheet") != old.get("sheet"):  # it has other columns
        options |= dict.fromkeys(["word_column", "weight_column", "category_column", "header"])
    return options


def _typed(name: str, value: str) -> str | int | None:
    if not value:
        return None
    if name == "header":
        return value == "True"
    return int(value) if name == "skip_lines" else value


def described(options: Options, preview: Preview) -> str:
    """`Words: Column 2. First row: A header.`"""
    every = menus(preview)
    parts = [
        SWITCHES.get(name) or f"{LABELS[name]}: {every[name].get(str(value), value)}"
        for name, value in options.items()
    ]
    return " ".join(f"{part}." for part in parts)


def as_control(name: str, value: object) -> str:
    """How a message names an option in the app. It is an `option_style`."""
    if name == "log_encoding":  # the app has no control for it
        return ""
    label = SWITCHES.get(name) or LABELS.get(name) or name.replace("_", " ")
    choice = f": {_HEADERS[str(value)]}" if name == "header" and value is not None else ""
    return f"“{label}{choice}”"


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
    return Preview(
        rows=sorted([*rows, *others[:MOST_ROWS]], key=lambda row: row.line),
        columns=[
            (names.get(n, "")[:LONGEST_TEXT], _column_role(n + 1, grid)) for n in range(width)
        ],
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
