"""From an Excel workbook to a grid: the first sheet that is shown and holds a list."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser

from equilibrium.support.errors import InputError, option
from equilibrium.support.files import require_small
from equilibrium.words.reader.account import SKIPPED, TITLES, Attempt
from equilibrium.words.reader.grid import TOP_ROWS, Cells, Grid, spread
from equilibrium.words.reader.names import is_entry
from equilibrium.words.reader.titles import title_lines

ENOUGH_ENTRIES = 8  # to be a list, however long the other sheets are


def workbook_grid(data: bytes, attempt: Attempt) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore"):
            title, cells = _chosen_sheet(data, attempt)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{attempt.name} is not a readable .xlsx workbook. Unpack it, or save it again as "
            ".xlsx or CSV."
        ) from error
    cells = attempt.without(cells, cells.lines <= (attempt.options.skip_lines or 0), SKIPPED)
    top = {row: list(cells.row(row).values()) for row in cells.row_numbers()[:TOP_ROWS].tolist()}
    cells = attempt.without(cells, np.isin(cells.rows, title_lines(top, attempt)), TITLES)
    return Grid(cells, f"sheet {title}", attempt.options.shape == "words")


def _chosen_sheet(data: bytes, attempt: Attempt) -> tuple[str, Cells]:
    name = attempt.name
    chosen = attempt.options.sheet
    require_small(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist), name)
    book = load_workbook(io.BytesIO(data), read_only=True)
    shown = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    attempt.sheets += shown
    if chosen not in (None, *book.sheetnames):
        raise InputError(f"{name} has no sheet {chosen}. It has {', '.join(shown)}.")
    sheets = {}
    sizes = {}
    for title in [chosen] if chosen else shown:
        sheets[title] = Cells.of_places(_cells(book[title]))
        sizes[title] = _count_entries(sheets[title])
        if sizes[title] >= ENOUGH_ENTRIES:
            break
    enough = min(ENOUGH_ENTRIES, 0.75 * max(sizes.values()))
    title = next(one for one, size in sizes.items() if size >= enough)
    _require_values(book[title], name)
    if others := ", ".join(one for one in shown if one != title):
        attempt.notes.append(
            f"Only the sheet {title} was read. {option('sheet')} picks another: {others}."
        )
    return title, sheets[title]


def _stored(sheet: Any, *, data_only: bool) -> Iterator[dict[str, Any]]:
    """Only the cells that the file holds. `iter_rows` would make up all those between them."""
    book = sheet.parent
    parser = WorkSheetParser(
        sheet._get_source(), sheet._shared_strings, data_only, book.epoch, book._date_formats
    )
    return (cell for _, row in parser.parse() for cell in row)


def _cells(sheet: Any) -> list[tuple[str, int, int, int]]:
    """Excel writes a control character as `_x000D_`, and a cell's lines are one entry."""
    cells = [
        (" ".join(unescape(str(one["value"])).split()), one["row"], one["row"], one["column"] - 1)
        for one in _stored(sheet, data_only=True)
        if one["value"] is not None
    ]
    return sorted(cells, key=lambda cell: cell[2:])


def _count_entries(cells: Cells) -> int:
    """The rows that hold a short entry. A cover's sentences, and labels such as `Name:`, do not."""
    rows = (list(cells.row(number).values()) for number in spread(cells.row_numbers().tolist()))
    return sum(
        not row[0].endswith(":") and any(is_entry(text) and text.count(" ") < 3 for text in row)
        for row in rows
    )


def _require_values(sheet: Any, name: str) -> None:
    if not re.search(rb"<(\w+:)?f[ >]", sheet._get_source().read()):
        return
    values = _stored(sheet, data_only=True)
    formulas = _stored(sheet, data_only=False)
    for stored, written in zip(values, formulas, strict=True):
        if written["data_type"] == "f" and stored["value"] is None and stored["data_type"] == "n":
            raise InputError(
                f"Row {stored['row']} of {name} has a formula with no stored value. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
