"""Which of a file's first rows are titles, and which is its header."""

import re
from itertools import pairwise, takewhile

import numpy as np

from equilibrium.support.errors import switch
from equilibrium.words.letters import is_word
from equilibrium.words.options import DoubtError
from equilibrium.words.reader import account, names
from equilibrium.words.reader.names import is_number, stands_out

MOST_TITLES = 5
Line = list[str]  # its non-empty cells

Row = dict[int, str]  # its texts, by column


# A row's kind is whether it has several cells, and whether it has a number.
_PLAIN_CELL = (False, False)  # such as `oak`
_NUMBERED_CELL = (False, True)  # such as `oak 12`


def title_lines(top: dict[int, Line], attempt: account.Attempt) -> list[int]:
    """Given the first rows by their lines, the lines of the titles."""
    lines = list(top)
    rows = list(top.values())
    if attempt.options.skip_lines is not None or len(rows) < 2:
        return []
    gaps = [below - above > 1 for above, below in pairwise(lines)]
    count = 0
    if _names_the_list(rows, is_set_off=gaps[0]):
        count = 1
        is_alike = all(word[0].isupper() for row in rows for word in row[0].split())
        if is_alike and not gaps[0] and len(rows[0]) == 1 and attempt.options.keeps(rows[0][0]):
            raise _doubt(rows[0][0], lines[0], attempt)
    elif True in gaps[:MOST_TITLES]:
        count = _count_set_off(rows, gaps, lines[0], attempt)
    count += _count_lone_cells(rows[count:])
    if count and is_word(" ".join(rows[0])):
        attempt.notes.append(f"{rows[0][0]!r} was read as a title, and not as a word.")
    return lines[:count]


def _names_the_list(rows: list[Line], *, is_set_off: bool) -> bool:
    """As `My spelling list` does above single words, but not `Schindler's List` among titles."""
    first, *others = (row[0] for row in rows)
    words = re.findall(r"[^\W\d]+", first)
    if len(words) < 2 or not names.speaks_of_a_list(first) or any(map(names.names_weights, words)):
        return False
    if names.is_usual_name(first) and len(rows[0]) > 1:  # a header
        return False
    if not any(" " in other for other in others):
        return True
    for has_sign in (_is_sentence, re.compile(r"\d").search):
        if has_sign(first) and not any(map(has_sign, others)):
            return True
    return is_set_off and first.count(" ") != others[0].count(" ")


def _is_sentence(text: str) -> bool:
    return text == text.capitalize() and len(re.findall(r"[^\W\d]{2,}", text)) > 1


def _count_set_off(rows: list[Line], gaps: list[bool], line: int, attempt: account.Attempt) -> int:
    """The rows above the first blank line are titles, if none is like the rows below it."""
    count = gaps.index(True) + 1
    block = rows[:count]
    rest = rows[count:]
    keeps = attempt.options.keeps
    kinds = set(map(_kind, rest))
    if all(_kind(row) not in kinds and not any(map(keeps, row)) for row in block):
        return count
    if all(gaps[count : count + 2]) or any(len(row) > 1 for row in block):
        return 0
    texts = [row[0] for row in block]
    others = [row[0] for row in rest]
    if all(stands_out(text, others) and (count == 1 or " " in text) for text in texts):
        has_its_count = _NUMBERED_CELL in kinds and _kind(block[0]) == _NUMBERED_CELL
        return 0 if has_its_count or names.is_usual_name(texts[0]) else count
    is_alone = count == gaps.count(True) == 1 and max(map(len, rest)) == 1
    is_name = texts[0][0].isupper() and keeps(texts[0]) and _kind(block[0]) == _PLAIN_CELL
    if is_alone and is_name and _PLAIN_CELL in kinds and attempt.options.header is None:
        raise _doubt(texts[0], line, attempt)
    return 0


def _doubt(text: str, line: int, attempt: account.Attempt) -> DoubtError:
    cause = f"The first line of {attempt.name}, {text[:70]!r}, could be a title."
    return DoubtError(cause, {"skip_lines": line}, {"skip_lines": 0})


def _kind(row: Line) -> tuple[bool, bool]:
    return len(row) > 1, any(map(names.has_number, row))


def _count_lone_cells(rows: list[Line]) -> int:
    """Lone cells above full rows are titles, unless they are words like those in the rows."""
    lone = [row[0] for row in takewhile(lambda row: len(row) == 1, rows)]
    rest = rows[len(lone) :]
    words = list(filter(is_word, lone))
    is_table = sum(len(row) > 1 for row in rest) > 0.9 * len(rest)
    is_like_them = len(words) > 1 or "".join(words).islower()
    are_few = len(lone) <= min(MOST_TITLES, 2 * len(rest))
    return len(lone) if is_table and are_few and not is_like_them else 0


def split_header(grid: account.Grid, attempt: account.Attempt) -> tuple[Row | None, account.Cells]:
    """The header if there is one, and the cells below it."""
    cells = grid.cells
    every = cells.row_numbers()
    numbers = [*every[: account.TOP_ROWS], *account.spread(every[account.TOP_ROWS :])]
    rows = list(map(cells.row, numbers))
    index = _find(rows, grid, attempt) if rows and attempt.options.header is not False else None
    if index is None:
        return None, cells
    header = rows[index]
    unwanted = numbers[: index + 1]
    if len(header) > 1:  # files that were joined end to end repeat it
        suspects = np.unique(cells.rows[cells.texts == _first(header)])
        unwanted += [number for number in suspects if cells.row(number) == header]
    return header, attempt.without(cells, np.isin(cells.rows, unwanted), account.TITLES)


def _find(rows: list[Row], grid: account.Grid, attempt: account.Attempt) -> int | None:
    options = attempt.options
    choices = (options.word_column, options.weight_column, options.category_column)
    chosen = {names.folded(one) for one in choices if isinstance(one, str) and not one.isdecimal()}
    for index, row in enumerate(rows[: account.TOP_ROWS]):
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
    if _is_above_numbers(row, below) or all(map(names.is_usual_name, row.values())):
        return True
    if any(text in columns[column] or _is_clue(text) for column, text in row.items()):
        return False
    if len(below) > 1 and all(stands_out(text, columns[column]) for column, text in row.items()):
        return True
    # In rows of plain words, "answer" or "level" may be just one more.
    plain = {column for column in row if _are_distinct_words(columns[column])}
    return any(
        (names.names_words(text) and len(plain) < 3)
        or (names.is_usual_name(text) and column not in plain)
        for column, text in row.items()
    )


def _is_above_numbers(row: Row, below: list[Row]) -> bool:
    named = [column for column, text in row.items() if not names.names_no_value(text)]
    next_to_numbers = [column for column in named if below and is_number(below[0].get(column, ""))]
    return any(account.mostly(is_number, _column(below, column)) for column in next_to_numbers)


def _stands_under_titles(rows: list[Row], index: int) -> bool:
    """Under rows that could be data, it takes a usual name and a second sign to be a header."""
    row = rows[index]
    below = rows[index + 1 :]
    if len(row) < max(map(len, rows)) - 1 or not any(map(names.is_usual_name, row.values())):
        return False
    is_set_off = len(rows[index - 1]) < len(row) or stands_out(_first(row), map(_first, below))
    return _differs_in_kind(row, below) and (is_set_off or _is_above_numbers(row, below))


def _heads_one_column(rows: list[Row], attempt: account.Attempt) -> bool:
    """A lone `word` is a header in a spreadsheet's file, or with a capital of its own."""
    text = _first(rows[0])
    is_sheet = re.search(r"(?i)\.(csv|tsv|xlsx)\b", attempt.name)
    is_named = names.names_words(text) or (is_sheet and text.lower() in ("title", "name"))
    if len(rows[0]) > 1 or len(rows) < 2 or attempt.options.header:
        return False
    has_capital = stands_out(text, map(_first, rows[1:]))
    if is_named and (is_sheet or has_capital):
        return True
    if is_named or (has_capital and is_word(text) and len(rows) < account.SAMPLE):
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
    return account.mostly(is_word, texts) and 2 * len(set(texts)) > len(texts)
