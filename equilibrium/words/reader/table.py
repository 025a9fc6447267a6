"""From a grid to entries. Each cell becomes an entry, a weight or a category, or is left out."""

import math
import re
from itertools import pairwise

import numpy as np

from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError, option
from equilibrium.words.options import DoubtError, names_a_column, require_few_entries
from equilibrium.words.reader import names
from equilibrium.words.reader.columns import Column, Columns
from equilibrium.words.reader.entries import UNWEIGHTED, Entries, parse_weights
from equilibrium.words.reader.grid import (
    COMMENTS,
    ERROR_CELLS,
    ONE_A_LINE,
    OTHER_COLUMNS,
    RUNNING_TEXT,
    TITLES,
    Attempt,
    Cells,
    Grid,
    Roles,
)
from equilibrium.words.reader.titles import split_header


def read_grid(grid: Grid, attempt: Attempt) -> Entries:
    roles = Roles(grid)
    attempt.roles.append(roles)
    if "#" in "".join(grid.cells.texts.tolist()):
        is_error = np.array([text in ERROR_CELLS for text in grid.cells.texts])
        grid.cells = attempt.without(grid.cells, is_error, "error cells")
    header = grid.header
    body = grid.cells
    if header is None:
        header, body = split_header(grid, attempt)
    roles.header = header

    is_every_cell = grid.is_all_words and not attempt.options.asks_for_columns
    columns = None if is_every_cell or not len(body) else Columns(body, header, grid, attempt)
    word = columns and columns.word()
    if columns and word:
        entries = _by_columns(roles, body, columns, word, attempt)
    else:
        labels = columns.chosen_category() if columns else None
        roles.is_all_words = True
        roles.category = labels.number if labels else None
        entries = _every_cell(grid, body, header, labels, attempt)
    require_few_entries(len(entries.texts), attempt.name)
    _apply_headings(grid, entries, attempt)
    return entries


def _every_cell(
    grid: Grid, body: Cells, header: dict[int, str] | None, labels: Column | None, attempt: Attempt
) -> Entries:
    """A word's category is its row's label if a column is chosen for that, or else its header."""
    if len(body) and names_a_column(attempt.options.weight_column):
        raise InputError(f"Where every cell is a word, there is no {option('weight_column')}.")
    cells = body[body.columns != labels.number - 1] if labels else body
    entries = Entries(grid.kind, cells.texts.tolist(), cells.lines)
    if labels:
        entries.categories = labels.cells.beside(cells)
    elif header:
        entries.categories = [header.get(column, "") for column in cells.columns.tolist()]
    if grid.kind != RUNNING_TEXT and len(cells):
        entries.shape += ", words in every column"
    return entries


def _by_columns(
    roles: Roles, body: Cells, columns: Columns, word: Column, attempt: Attempt
) -> Entries:
    grid = roles.grid
    roles.word = word.number
    # With marks kept, a cell such as `Lee, Ann` is one entry.
    are_lists = grid.kind != ONE_A_LINE and word.holds_lists(3 if attempt.options.keep_marks else 2)
    category = columns.category(word)
    if are_lists and attempt.options.category_column is None:
        before = (one for one in columns.all if one.number < word.number and not one.is_numeric)
        category = category or next(before, None)
    weight = columns.weight(word, category)
    entries = Entries(grid.kind, word.cells.texts.tolist(), word.cells.lines)
    if grid.kind != ONE_A_LINE:
        entries.shape += f", words in column {word.number}"
    is_used = body.columns == word.number - 1
    if category:
        roles.category = category.number
        entries.categories = _categories(category, word)
        is_label = body.columns == category.number - 1
        labels = set(entries.categories)
        is_used[is_label] = [text in labels for text in category.cells.texts.tolist()]
    if weight:
        roles.weight = weight.number
        _require_whole_weights(grid, body, weight, columns, attempt)
        entries.weights = _weights(grid, weight, word, attempt)
        entries.shape += f", weights in column {weight.number}"
        is_used |= (body.columns == weight.number - 1) & np.isin(body.rows, word.cells.rows)
        entries = _without_summaries(entries, weight, word, attempt)
    if attempt.options.word_column is None:
        _require_no_strays(body, columns, word, attempt)
    attempt.leave_out(OTHER_COLUMNS, body.texts[~is_used], body.lines[~is_used])
    return _unpacked(entries) if are_lists else entries


def _require_no_strays(body: Cells, columns: Columns, word: Column, attempt: Attempt) -> None:
    """A word that stands alone among the ids, as `ash` does under `2 elm`, must not be lost."""
    ids = columns.all[0]
    if not ids.is_numeric or len(ids.cells) <= len(word.cells):
        return
    alone = ids.cells[~np.isin(ids.cells.rows, body.rows[body.columns >= ids.number])]
    for text, line in zip(alone.texts, alone.lines, strict=True):
        if text.isalpha():
            cause = (
                f"Line {line} of {attempt.name} has {text[:40]!r} where the others have numbers."
            )
            raise DoubtError(cause, {"shape": "words"}, {"word_column": word.number})


def _categories(category: Column, word: Column) -> list[str]:
    """Where no label is repeated on the next row, each holds for the rows below it."""
    labels = category.cells
    if len(labels) == len(word.cells) or any(a == b for a, b in pairwise(labels.texts)):
        return labels.beside(word.cells)
    places = np.searchsorted(labels.rows, word.cells.rows, "right")
    return list(np.array(["", *labels.texts], object)[places].tolist())


def _unpacked(entries: Entries) -> Entries:
    """The words in cells such as `oak, elm, ash`."""
    lists = [re.findall(r"[^\s,](?:[^,]*[^\s,])?", text) for text in entries.texts]
    unpacked = entries.chosen(np.repeat(np.arange(len(lists)), list(map(len, lists))))
    unpacked.texts = [text for some in lists for text in some]
    return unpacked


def _weights(grid: Grid, weight: Column, word: Column, attempt: Attempt) -> Floats:
    texts = weight.cells.beside(word.cells)
    entries = word.cells.texts.tolist()
    if not "".join(entries).isalpha():  # a list of plain words needs no look at each one
        for index, entry in enumerate(entries):
            is_odd = not entry.isalpha() and not names.is_number(texts[index])
            if is_odd and not attempt.options.keeps(entry):
                texts[index] = "0"  # the entry is about to be dropped, so it needs no weight
    has_points = grid.separator in (None, ",")

    def where(index: int) -> str:
        return f"Line {word.cells.lines[index]} of {attempt.name}"

    return parse_weights(texts, attempt.options.decimal, where, has_points=has_points)


def _require_whole_weights(
    grid: Grid, body: Cells, weight: Column, columns: Columns, attempt: Attempt
) -> None:
    """In `oak,1,200` the separator has cut a weight in two, if other rows have fewer cells."""
    after = body[body.columns == weight.number]
    if grid.separator not in (",", " ") or not len(after):
        return
    named = [column.number for column in columns.all if column.name]
    if named:
        is_long = np.isin(after.rows, body.rows[body.columns >= max(named)])
    else:
        is_long = np.full(len(after), len(after) < len(weight.cells))
    for text, line in zip(after.texts[is_long], after.lines[is_long], strict=True):
        if text.isdecimal():
            raise DoubtError(
                f"Line {line} of {attempt.name} has more cells than the others, so its weight may "
                "have been cut in two. Put the weights in quotes, or write them as plain digits.",
                UNWEIGHTED,
            )


def _without_summaries(entries: Entries, weight: Column, word: Column, attempt: Attempt) -> Entries:
    """A row named Total or Average is left out if it stands at either end and is just that."""
    texts = entries.texts
    weights = entries.weights
    if weights is None:
        return entries
    rows = range(len(texts))
    ends = sorted({*rows[:2], *rows[-2:]})
    named = [row for row in ends if names.names_total(texts[row]) or names.names_mean(texts[row])]
    if not named or len(texts) - len(named) < 2:
        return entries
    others = np.delete(weights, named)
    summaries = []
    for row in named:
        expected = others.sum() if names.names_total(texts[row]) else others.mean()
        if math.isclose(weights[row], expected, rel_tol=0.01):
            summaries.append(row)
            attempt.notes.append(f"The row {texts[row]!r} sums up the others and was left out.")
            cells = [texts[row], weight.cells.beside(word.cells)[row]]
            attempt.leave_out("a total", cells, entries.lines[[row, row]])
    return entries.chosen(np.delete(np.arange(len(texts)), summaries))


def _apply_headings(grid: Grid, entries: Entries, attempt: Attempt) -> None:
    """A heading is the category of the entries below it. A lone comment at the top is none."""
    lines = sorted(grid.headings)
    places = np.searchsorted(lines, entries.lines, "right") if lines else np.zeros(0, int)
    distinct = np.unique(places).tolist()
    used = {lines[place - 1] for place in distinct if place}
    if entries.categories or (len(distinct) < 2 and all(grid.headings[n].is_comment for n in used)):
        used = set()
    if used:
        labels = ["", *(grid.headings[line].name for line in lines)]
        entries.categories = [labels[place] for place in places.tolist()]
    for line in lines:
        if line not in used:
            heading = grid.headings[line]
            attempt.leave_out(COMMENTS if heading.is_comment else TITLES, [heading.text], [line])
