"""From rows of cells to entries: finding the titles, the header, the words and the weights."""

import math
import re
import sys
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise

from equilibrium.support.arrays import Floats
from equilibrium.support.errors import option
from equilibrium.words.columns import Columns, Row
from equilibrium.words.entries import SAMPLE, Entries, is_word, is_word_or_phrase
from equilibrium.words.headings import Headings
from equilibrium.words.numbers import NUMERIC, parse_weights
from equilibrium.words.options import ReadOptions
from equilibrium.words.refusal import DoubtError

MOST_TITLES = 30
TOTAL_NAMES = re.compile(r"(grand )?total[es]?|sum(me|a)?|gesamt|итого|всего", re.IGNORECASE)


def read_table(
    rows: Iterable[tuple[int, Sequence[str]]],
    name: str,
    kind: str,
    options: ReadOptions,
    usual_decimal: str | None = None,
    sample_rows: Iterable[tuple[int, Sequence[str]]] = (),
    headings: Headings | None = None,
) -> Entries:
    """`rows` are line numbers with their cells, and none is blank. The sample is from them all."""
    rest = iter(rows)
    sample = [Row(*row) for row in islice(rest, SAMPLE)]
    start, header = _find_start(sample, options)
    body = sample[start:]
    if not body:
        return Entries([], None, kind)
    if options.shape == "words":
        return _read_grid(chain(body, rest), header, kind)
    judged = [Row(*row) for row in sample_rows if row[0] >= body[0].line] or body
    columns = Columns(judged, header, name, options)
    word = columns.word()
    weight = columns.weight(word)
    category = columns.category((word, weight))
    width = _usual_width(judged, header) if kind.startswith("comma") and weight is not None else 0

    texts, cells, labels, lines = [], [], [], array("q")
    for line, row in chain(body, rest):
        texts.append(row[word].strip() if word < len(row) else "")
        lines.append(line)
        if category is not None:
            labels.append(sys.intern(row[category].strip()) if category < len(row) else "")
        if weight is not None:
            cells.append(row[weight].strip() if weight < len(row) else "")
            spilled = 0 < width < len(row) and "".join(row[weight + 1 : weight + 2]).isdecimal()
            if spilled and is_word_or_phrase(texts[-1]):
                raise DoubtError(
                    f"Line {line} of {name} has more cells than the others, so a comma may have "
                    "cut its weight in two. Put the weights in quotes, or take their commas out.",
                    {"weight_column": "none"},
                )
            if not texts[-1].isalpha() and not is_word_or_phrase(texts[-1]):
                cells[-1] = cells[-1] if NUMERIC.fullmatch(cells[-1]) else "0"  # it will be dropped

    entries = Entries(texts, None, f"{kind}, words in column {word + 1}")
    entries.categories = labels or (headings.over(lines) if headings else None)
    entries.skipped = [" ".join(row.filled) for row in sample[:start]]
    if weight is not None:
        decimal = options.decimal or _decimal(cells[:SAMPLE], usual_decimal)
        entries.weights = parse_weights(cells, decimal, lambda i: f"Line {lines[i]} of {name}")
        entries.shape += f", weights in column {weight + 1}"
        if _ends_with_total(texts, entries.weights):
            entries.notes.append(
                f"The last row, {texts.pop()!r}, sums the others and was left out."
            )
            entries.weights = entries.weights[:-1]
            entries.categories = entries.categories and entries.categories[:-1]
    elif options.weight_column is None and word > 0 and columns.share(0, NUMERIC.fullmatch) > 0.5:
        entries.notes.append(
            "The numbers before the words were taken as ids. If they are counts, add "
            f"{option('weight_column', 1)}."
        )
    return entries


def _read_grid(rows: Iterable[tuple[int, Sequence[str]]], header: Row | None, kind: str) -> Entries:
    """Every cell is an entry, and a column's name is its category."""
    cells = [(column, cell.strip()) for _, row in rows for column, cell in enumerate(row)]
    entries = Entries([cell for _, cell in cells if cell], None, f"{kind}, words in every column")
    if header:
        entries.categories = [header.cell(column) for column, cell in cells if cell]
        entries.skipped = [" ".join(header.filled)]
    return entries


def _ends_with_total(texts: list[str], weights: Floats) -> bool:
    named = len(texts) > 2 and TOTAL_NAMES.fullmatch(texts[-1])
    return bool(named) and math.isclose(weights[-1], weights[:-1].sum(), rel_tol=0.01)


def _decimal(cells: list[str], usual: str | None) -> str | None:
    """The kind of file's usual mark, unless a cell shows that the mark is a comma."""
    return (
        None
        if any(re.search(r",(\d{1,2}|\d{4,})%?$|^0,|\..*[.,]", cell) for cell in cells)
        else usual
    )


def _find_start(sample: list[Row], options: ReadOptions) -> tuple[int, Row | None]:
    """Where the data starts, and the header if there is one."""
    first = sample[: 1 if options.skip_lines is not None else MOST_TITLES]
    if options.header is False and options.skip_lines is not None:
        return 0, None
    widest = max((len(row.filled) for row in sample[len(sample) // 2 :]), default=0)
    full = [i for i, row in enumerate(first) if len(row.filled) >= min(2, widest)]
    named = next((i for i in full[: 3 if widest > 1 else 1] if first[i].is_header), None)
    if options.header is not False and named is not None:
        return named + 1, first[named]
    if options.header and full:
        return full[0] + 1, first[full[0]]
    titles = int(options.skip_lines is None and _opens_with_title(sample))
    start = next((i for i, row in enumerate(first) if i >= titles and row.is_record), None)
    if start is None or sum(row.is_record for row in sample) * 2 < len(sample) - start:
        start = full[0] if full else 0
        return start, None
    while start > titles and _is_data(first[start - 1], first[start]):
        start -= 1
    labelled = start > titles and len(first[start - 1].filled) > 1 and options.header is None
    return start, first[start - 1] if labelled else None


def _opens_with_title(sample: list[Row]) -> bool:
    """A title such as "My list, 2024" looks like a record, but a blank line sets it off."""
    gaps = [below.line - row.line for row, below in pairwise(sample[:3])]
    return len(gaps) == 2 and gaps[0] > gaps[1] and " " in "".join(sample[0].filled[:1])


def _is_data(row: Row, below: Row) -> bool:
    """Whether a row above the first record is one too, with an odd word or a weight left out."""
    if len(row.cells) == len(below.cells) and any(map(NUMERIC.fullmatch, row.filled)):
        return True
    lone = row.filled[0] if len(row.filled) == 1 and row.line + 1 == below.line else ""
    return is_word(lone) and lone.islower()


def _usual_width(body: list[Row], header: Row | None) -> int:
    widths = (len(row.cells) for row in body if len(row.cells) > 1)
    return len(header.cells) if header else min(widths, default=0)
