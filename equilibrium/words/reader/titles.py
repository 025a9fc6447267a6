"""Which of a file's first rows are titles."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from equilibrium.words.letters import is_word
from equilibrium.words.reader.grid import Attempt
from equilibrium.words.reader.names import (
    is_number,
    is_usual_name,
    names_weights,
    speaks_of_a_list,
    stands_out,
)
from equilibrium.words.refusal import DoubtError

MOST_TITLES = 5
Row = list[str]  # its non-empty cells


class _Kind(NamedTuple):
    has_several_cells: bool
    has_number: bool


_PLAIN_CELL = _Kind(has_several_cells=False, has_number=False)  # such as `oak`
_NUMBERED_CELL = _Kind(has_several_cells=False, has_number=True)  # such as `oak 12`


def title_lines(top: dict[int, Row], attempt: Attempt) -> list[int]:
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


def _names_the_list(rows: list[Row], *, is_set_off: bool) -> bool:
    """As `My spelling list` does above single words, but not `Schindler's List` among titles."""
    first, *others = (row[0] for row in rows)
    words = re.findall(r"[^\W\d]+", first)
    if len(words) < 2 or not speaks_of_a_list(first) or any(map(names_weights, words)):
        return False
    if is_usual_name(first) and len(rows[0]) > 1:  # a header
        return False
    if not any(" " in other for other in others):
        return True
    for has_sign in (_is_sentence, re.compile(r"\d").search):
        if has_sign(first) and not any(map(has_sign, others)):
            return True
    return is_set_off and first.count(" ") != others[0].count(" ")


def _is_sentence(text: str) -> bool:
    return text == text.capitalize() and len(re.findall(r"[^\W\d]{2,}", text)) > 1


def _count_set_off(rows: list[Row], gaps: list[bool], line: int, attempt: Attempt) -> int:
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
        return 0 if has_its_count or is_usual_name(texts[0]) else count
    is_alone = count == gaps.count(True) == 1 and max(map(len, rest)) == 1
    is_name = texts[0][0].isupper() and keeps(texts[0]) and _kind(block[0]) == _PLAIN_CELL
    if is_alone and is_name and _PLAIN_CELL in kinds and attempt.options.header is None:
        raise _doubt(texts[0], line, attempt)
    return 0


def _doubt(text: str, line: int, attempt: Attempt) -> DoubtError:
    cause = f"The first line of {attempt.name}, {text[:70]!r}, could be a title."
    return DoubtError(cause, {"skip_lines": line}, {"skip_lines": 0})


def _kind(row: Row) -> _Kind:
    has_number = any(is_number(piece) for cell in row for piece in cell.split())
    return _Kind(has_several_cells=len(row) > 1, has_number=has_number)


def _count_lone_cells(rows: list[Row]) -> int:
    """Lone cells above full rows are titles, unless they are words like those in the rows."""
    lone = [row[0] for row in takewhile(lambda row: len(row) == 1, rows)]
    rest = rows[len(lone) :]
    words = list(filter(is_word, lone))
    is_table = sum(len(row) > 1 for row in rest) > 0.9 * len(rest)
    is_like_them = len(words) > 1 or "".join(words).islower()
    are_few = len(lone) <= min(MOST_TITLES, 2 * len(rest))
    return len(lone) if is_table and are_few and not is_like_them else 0
