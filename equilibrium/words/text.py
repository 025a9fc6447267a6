"""Text files. Each plausible shape is tried on a sample of the whole, and the best one is read.

A shape earns up to 1 for each line, by how well it explains that line.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from equilibrium.words.cells import BULLET, LIST_MARKS, bare, rows_of
from equilibrium.words.columns import WORD_NAMES, Columns, Row, is_entry
from equilibrium.words.entries import Entries, is_word, is_word_or_phrase, spread
from equilibrium.words.headings import split_lines
from equilibrium.words.lines import LABEL, is_bulleted, items_of, list_marks, read_lines, read_words
from equilibrium.words.numbers import NUMERIC
from equilibrium.words.options import SEPARATOR_NAMES, ReadOptions
from equilibrium.words.refusal import Remedy, RivalsError
from equilibrium.words.tables import read_table

WHOLLY, NEARLY, PLAUSIBLY, BARELY = 1.0, 0.85, 0.6, 0.3
CLOSE = 0.9  # a shape that earns this share of the best one's credit is its rival
LONGEST_LINE = 10_000  # characters judged


class Shape(NamedTuple):
    options: Remedy  # that ask for it
    credit: float
    entries: frozenset[str]  # that it finds in the sample


def read_text(text: str, name: str, options: ReadOptions) -> Entries:
    lines, headings = split_lines(text, name, options.skip_lines)
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):  # Excel's note to itself
        options, lines[0] = replace(options, separator=options.separator or declared[1]), ""
    every = range(1, len(lines) + 1)
    padding, some = LIST_MARKS + " ", spread(every)
    if len(numbers := [n for n in some if lines[n - 1].strip(padding)]) < len(some) / 2:
        numbers = spread([n for n in every if lines[n - 1].strip(padding)])
    sample = [lines[number - 1][:LONGEST_LINE] for number in numbers]
    if options.shape is None and _is_one_run(sample, options):
        entries = read_words([lines[numbers[-1] - 1]], headings, options.mark, name)
        entries.skipped = sample[:-1]
        return entries

    shapes = sorted(_shapes(sample, options), key=lambda shape: -shape.credit)
    best = replace(options, **shapes[0].options)
    if rivals := [shape for shape in shapes[1:] if _disagrees(shape, shapes[0])]:
        remedies = (shape.options for shape in (shapes[0], *rivals))
        raise RivalsError(f"{name} can be read in more than one way.", *remedies)
    if best.shape == "lines":
        entries = read_lines(lines, headings, name, best)
    elif best.shape == "words" and not best.header:
        entries = read_words(lines, headings, best.mark, name)
    else:
        mark, join = best.mark or list_marks(sample)[0], best.word_column is None
        kind = f"{SEPARATOR_NAMES.get(mark, mark)}-separated table"
        judged = [(n, row) for n in numbers for _, row in rows_of([lines[n - 1]], mark, join)]
        rows, decimal = rows_of(lines, mark, join), "." if mark == "," else None
        entries = read_table(rows, name, kind, best, decimal, judged, headings)
    entries.skipped += headings.skipped
    if options.shape is None and options.separator is None:
        others = [shape.options for shape in shapes[1:] if shape.credit > BARELY * len(sample)]
        entries.alternatives = [shapes[0].options, *others]
    return entries


def _shapes(sample: list[str], options: ReadOptions) -> Iterator[Shape]:
    """Those that the options allow. Of equals, the first is taken."""
    columns = options.word_column, options.weight_column, options.category_column
    is_table = options.shape == "table" or any(one not in (None, "none") for one in columns)
    if options.shape in ("lines", "words") or not sample:
        yield Shape({"shape": options.shape or "lines"}, 0, frozenset())
        return
    if not is_table and options.mark is None:
        yield _as_lines(sample, options)
    for mark in [options.mark] if options.mark else SEPARATOR_NAMES:
        if mark in (options.mark, " ") or any(mark.strip(" ") in line for line in _dashed(sample)):
            yield _as_table(sample, mark, options)
    if not is_table:
        yield _as_words(sample, options.mark or list_marks(sample))


def _dashed(sample: list[str]) -> Iterator[str]:
    return (re.sub("[–—]", "-", line) for line in sample)


def _disagrees(shape: Shape, best: Shape) -> bool:
    shared = len(shape.entries & best.entries) / max(1, len(shape.entries | best.entries))
    return shape.credit >= CLOSE * best.credit > 0 and shared < 0.5


def _as_lines(sample: list[str], options: ReadOptions) -> Shape:
    """A phrase is plausible, and an entry with other marks barely so."""
    texts, bulleted = list(map(bare, sample)), is_bulleted(sample)
    phrase = NEARLY if options.keep_phrases or options.keep_marks else PLAUSIBLY

    def credit(line: str, text: str) -> float:
        if is_word(text) or (bulleted and not BULLET.match(line)):
            return WHOLLY
        if is_word_or_phrase(text):
            return phrase
        if options.keep_marks and is_entry(text) and not re.search(r"\d$|,\S", text):
            return phrase
        return PLAUSIBLY * CLOSE if is_entry(text) else BARELY * (not re.search(r"[\t;|]", text))

    return Shape({"shape": "lines"}, sum(map(credit, sample, texts)), frozenset(texts))


def _as_table(sample: list[str], mark: str, options: ReadOptions) -> Shape:
    """A row should have an entry and something beside it. Spaces make rows only with numbers."""
    remedy = {"shape": "table", "separator": SEPARATOR_NAMES.get(mark, mark)}
    rows = [Row(0, cells) for line in sample for _, cells in rows_of([line], mark)]
    if not rows:
        return Shape(remedy, 0, frozenset())
    word = Columns(rows, None, "", options).rivals()[0]
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]

    def credit(row: Row) -> float:
        if len(row.filled) < 2:
            return BARELY * is_entry(row.cell(word))
        if row is rows[0] and row.is_header:
            return WHOLLY
        if mark == " ":
            is_tidy = len(row.cells) == usual and is_word(row.cell(word).split(" ")[0])
            return (WHOLLY if is_word(row.cell(word)) else NEARLY) * (is_tidy and row.is_record)
        if not is_entry(row.cell(word)):
            return PLAUSIBLY * (mark in LIST_MARKS and len(row.cells) == usual)
        is_even = len(row.cells) == usual or not all(map(is_word, row.filled))
        return WHOLLY if is_even else PLAUSIBLY

    return Shape(remedy, sum(map(credit, rows)), frozenset(row.cell(word) for row in rows))


def _as_words(sample: list[str], marks: str) -> Shape:
    """Between spaces, the words could as well be a phrase's or a sentence's."""
    lists = [items_of(line, marks)[1] for line in sample]

    def credit(line: str, items: list[str]) -> float:
        if not all(map(is_entry, items)) or 2 * sum(map(is_word, items)) < len(items):
            return 0.0
        if marks == " " or len(items) < 2:
            return PLAUSIBLY * CLOSE**2
        return WHOLLY if LABEL.match(line) else NEARLY

    found = frozenset(item for items in lists for item in items)
    return Shape({"shape": "words"}, sum(map(credit, sample, lists)), found)


def _is_one_run(sample: list[str], options: ReadOptions) -> bool:
    """Whether the file is one line of words, under any titles, and not a phrase or a record."""
    if (
        not 0 < len(sample) <= 3
        or options.word_column
        or options.weight_column not in (None, "none")
    ):
        return False
    marks = options.mark or list_marks(sample[-1:])
    *above, cells = (items_of(line, marks)[1] for line in sample)
    numbers = sum(bool(NUMERIC.fullmatch(cell)) for cell in cells)
    if len(cells) == 2 and WORD_NAMES.fullmatch(cells[0]):
        return False
    if not above:
        return len(cells) > 1 and numbers * 3 < len(cells)
    are_titles = all(not is_word(line.strip()) or line.istitle() for line in sample[:-1])
    fewest = max(*(len(line) + 1 for line in above), 5 if marks == " " else 2)
    return are_titles and numbers == 0 and len(cells) > fewest and not LABEL.match(sample[0])
