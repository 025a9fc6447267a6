"""Cutting lines into cells, and taking the decoration off an entry."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby

from equilibrium.words.columns import WORD_NAMES
from equilibrium.words.numbers import NUMERIC

LIST_MARKS = "\t;|,"
LONGEST_CELL = 50  # lines that a quoted cell may run over
BULLET = re.compile(r"\s*(?:[-*•+]\s+(?:\[[ x]\]\s+)?|\(?\d+(?:\)\s*|\.(?!\d)\s*))(?=\S)")
_QUOTED = re.compile(r"""["“](.*)["”]|'(.*)'|\*\*(.*)\*\*|`(.*)`""")


def rows_of(lines: list[str], mark: str, join: bool = True) -> Iterator[tuple[int, list[str]]]:
    padding, used, other = mark + " \t", 0, f'[^"{re.escape(mark)}]*+'
    has_idle_quotes = re.compile(f'(?:(?:"{other}"|{other})(?:{re.escape(mark)}|$))*+').fullmatch
    for index, line in enumerate(lines):
        if index < used or not line.strip(padding):
            continue
        if mark == " ":
            cells = line.replace('"', "").split()
            yield index + 1, _join_phrases(cells) if join and len(cells) > 2 else cells
        elif mark == " - ":
            yield index + 1, re.split(" [-–—] ", bare(line))
        elif '"' in line and not has_idle_quotes(line):
            cells, taken = _quoted_row(lines[index : index + LONGEST_CELL], mark)
            used = index + taken
            yield index + 1, cells
        elif mark in ":=":
            yield index + 1, bare(line).replace('"', "").split(mark)
        else:
            yield index + 1, line.replace('"', "").split(mark)


def _join_phrases(tokens: list[str]) -> list[str]:
    """Between numbers, neighbouring words are one cell: `3 ice cream 50` has three."""
    cells: list[str] = []
    for numeric, run in groupby(tokens, lambda token: bool(NUMERIC.fullmatch(token))):
        pieces = list(run)
        cells += pieces if numeric else [" ".join(pieces)]
    return tokens if len(cells) == 1 and any(map(WORD_NAMES.fullmatch, tokens)) else cells


def _quoted_row(lines: list[str], mark: str) -> tuple[list[str], int]:
    """The first row and its number of lines. A stray quote never swallows the rows after it."""
    stray = lines[0].count('"') % 2 and (lines[0].startswith('"') or f'"{mark}' in lines[0][-12:])
    reader = csv.reader(
        lines[:1] if stray else lines, delimiter=mark, skipinitialspace=True, strict=True
    )
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return lines[0].split(mark), 1


def bare(text: str) -> str:
    """An entry without padding, empty cells, a bullet, a number or quotes."""
    text = text.strip().strip(LIST_MARKS + " ")
    text = text[bullet.end() :] if (bullet := BULLET.match(text)) else text
    quoted = _QUOTED.fullmatch(text)
    return quoted[quoted.lastindex or 0].strip() if quoted else text
