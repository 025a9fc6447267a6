"""Which row of a grid is its header."""

import re

import numpy as np

from equilibrium.support.errors import switch
from equilibrium.words.letters import is_word
from equilibrium.words.reader import names
from equilibrium.words.reader.grid import (
    SAMPLE,
    TITLES,
    TOP_ROWS,
    Attempt,
    Cells,
    Grid,
    mostly,
    spread,
)
from equilibrium.words.reader.names import is_number, is_usual_name, names_words, stands_out
from equilibrium.words.reader.titles import MOST_TITLES

Row = dict[int, str]  # its texts, by column


def split_header(grid: Grid, attempt: Attempt) -> tuple[Row | None, Cells]:
    """The header if there is one, and the cells below it."""
    cells = grid.cells
    every = cells.row_numbers()
    numbers = [*every[:TOP_ROWS], *spread(every[TOP_ROWS:])]
    rows = list(map(cells.row, numbers))
    index = _find(rows, grid, attempt) if rows and attempt.options.header is not False else None
    if index is None:
        return None, cells
    header = rows[index]
    unwanted = numbers[: index + 1]
    if len(header) > 1:  # files that were joined end to end repeat it
        suspects = np.unique(cells.rows[cells.texts == _first(header)])
        unwanted += [number for number in suspects if cells.row(number) == header]
    return header, attempt.without(cells, np.isin(cells.rows, unwanted), TITLES)


def _find(rows: list[Row], grid: Grid, attempt: Attempt) -> int | None:
    options = attempt.options
    choices = (options.word_column, options.weight_column, options.category_column)
    chosen = {names.folded(one) for one in choices if isinstance(one, str) and not one.isdecimal()}
    for index, row in enumerate(rows[:TOP_ROWS]):
        if (chosen - {"none", "all"}) & set(map(names.folded, row.values())):
            return index
    if not grid.is_all_words:
        if _differs_in_kind(rows[0], rows[1:]) or _heads_one_column(rows, attempt):
            return 0
        for index in range(1, min(MOST_TITLES + 1, len(rows) - 1)):
            if options.skip_lines is None and _stands_under_titles(rows, index):
                return index
    return 0 if options.header else None


def _differs_in_kind(row: Row, below: list[Row]) -> bool:
    columns = {column: _column(below, column) for column in row}
    if len(row) < 2 or any(map(is_number, row.values())):
        return False
    if _is_above_numbers(row, below) or all(map(is_usual_name, row.values())):
        return True
    if any(text in columns[column] or _is_clue(text) for column, text in row.items()):
        return False
    if len(below) > 1 and all(stands_out(text, columns[column]) for column, text in row.items()):
        return True
    # In rows of plain words, "answer" or "level" may be just one more.
    plain = {column for column in row if _are_distinct_words(columns[column])}
    return any(
        (names_words(text) and len(plain) < 3) or (is_usual_name(text) and column not in plain)
        for column, text in row.items()
    )


def _is_above_numbers(row: Row, below: list[Row]) -> bool:
    named = [column for column, text in row.items() if not names.names_no_value(text)]
    next_to_numbers = [column for column in named if below and is_number(below[0].get(column, ""))]
    return any(mostly(is_number, _column(below, column)) for column in next_to_numbers)


def _stands_under_titles(rows: list[Row], index: int) -> bool:
    """Under rows that could be data, it takes a usual name and a second sign to be a header."""
    row = rows[index]
    below = rows[index + 1 :]
    if len(row) < max(map(len, rows)) - 1 or not any(map(is_usual_name, row.values())):
        return False
    is_set_off = len(rows[index - 1]) < len(row) or stands_out(_first(row), map(_first, below))
    return _differs_in_kind(row, below) and (is_set_off or _is_above_numbers(row, below))


def _heads_one_column(rows: list[Row], attempt: Attempt) -> bool:
    """A lone `word` is a header in a spreadsheet's file, or with a capital of its own."""
    text = _first(rows[0])
    is_sheet = re.search(r"(?i)\.(csv|tsv|xlsx)\b", attempt.name)
    is_named = names_words(text) or (is_sheet and text.lower() in ("title", "name"))
    if len(rows[0]) > 1 or len(rows) < 2 or attempt.options.header:
        return False
    has_capital = stands_out(text, map(_first, rows[1:]))
    if is_named and (is_sheet or has_capital):
        return True
    if is_named or (has_capital and is_word(text) and len(rows) < SAMPLE):
        remedy = switch("header")
        attempt.notes.append(f"{text!r} was read as a word. If it is a header, add {remedy}.")
    return False


def _column(rows: list[Row], column: int) -> list[str]:
    return [row[column] for row in rows if column in row]


def _first(row: Row) -> str:
    return next(iter(row.values()))


def _is_clue(text: str) -> bool:
    return text.count(" ") > 3 or text.lower().startswith(("a ", "an ", "to "))


def _are_distinct_words(texts: list[str]) -> bool:
    return mostly(is_word, texts) and 2 * len(set(texts)) > len(texts)
