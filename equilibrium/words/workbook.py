"""Excel workbooks: the first sheet that is shown and holds a list."""

import io
import re
import warnings
import zipfile
from typing import Any, TypeAlias

from equilibrium.support.errors import InputError, option
from equilibrium.words.columns import is_entry
from equilibrium.words.decoding import require_small
from equilibrium.words.entries import Entries, is_word, spread
from equilibrium.words.options import ReadOptions
from equilibrium.words.tables import read_table

ENOUGH_ENTRIES = 8  # to be a list, however long the other sheets are

Rows: TypeAlias = list[tuple[int, list[str]]]


def read_workbook(data: bytes, name: str, options: ReadOptions) -> Entries:
    try:
        with warnings.catch_warnings(action="ignore"):
            title, rows, titles = _chosen_sheet(data, name, options)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{name} is not a readable .xlsx workbook. Unpack it, or save it again as .xlsx or CSV."
        ) from error
    if len(rows) > 2 and rows[1][0] > rows[0][0] + 1 and not is_word("".join(rows[0][1]).strip()):
        rows = rows if any(cell[:1].isdecimal() for cell in rows[0][1]) else rows[1:]
    entries = read_table(rows, name, f"sheet {title}", options, ".", spread(rows))
    if others := [one for one in titles if one != title]:
        entries.notes.append(
            f"Only the sheet {title} was read. {option('sheet')} picks another: "
            f"{', '.join(others)}."
        )
    return entries


def _chosen_sheet(data: bytes, name: str, options: ReadOptions) -> tuple[str, Rows, list[str]]:
    from openpyxl import load_workbook

    archive = zipfile.ZipFile(io.BytesIO(data))
    require_small(sum(part.file_size for part in archive.filelist), name)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    shown = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if options.sheet not in (None, *book.sheetnames):
        raise InputError(f"{name} has no sheet {options.sheet}. It has {', '.join(shown)}.")
    sheets: dict[str, Rows] = {}
    for title in [options.sheet] if options.sheet else shown:
        sheets[title] = _rows(book[title], options)
        if _size(sheets[title]) >= ENOUGH_ENTRIES:
            break
    enough = min(ENOUGH_ENTRIES, 0.75 * max(map(_size, sheets.values())))
    title = next(one for one, rows in sheets.items() if _size(rows) >= enough)
    if any(
        re.search(rb"<(\w+:)?f[ >]", archive.read(part))
        for part in archive.namelist()
        if "sheets/" in part
    ):
        _require_values(book[title], load_workbook(io.BytesIO(data), read_only=True)[title], name)
    return title, sheets[title], shown


def _rows(sheet: Any, options: ReadOptions) -> Rows:
    """Only as wide as their contents: a formatted cell can stand 16,000 columns away."""
    sheet.reset_dimensions()  # some programs record them wrongly
    rows = []
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells: list[str] = []
        left = len(row) - row.count(None)
        while left:
            left -= (value := row[len(cells)]) is not None
            cells.append("" if value is None else str(value))
        if line > (options.skip_lines or 0) and "".join(cells).strip():
            rows.append((line, cells))
    return rows


def _size(rows: Rows) -> float:
    """About how many entries a sheet holds. A cover's sentences and labels count against it."""

    def credit(cells: list[str]) -> float:
        texts = [cell.strip() for cell in cells if cell.strip()]
        if texts[0].endswith(":") or not any(is_entry(one) and one.count(" ") < 4 for one in texts):
            return -0.5
        return 1.0 if any(map(is_word, texts)) else 0.4

    sample = spread(rows)
    return max(0.01 * bool(rows), sum(credit(cells) for _, cells in sample))


def _require_values(values: Any, formulas: Any, name: str) -> None:
    formulas.reset_dimensions()
    for stored, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        for value, cell in zip(stored, written, strict=True):
            if cell.data_type == "f" and value.value is None and value.data_type == "n":
                raise InputError(
                    f"Cell {cell.coordinate} of {name} is a formula with no stored value. "
                    "Open the workbook in a spreadsheet program, and save it again."
                )
