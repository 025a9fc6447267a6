"""From rows of cells to entries: finding the titles, the header, the words and the weights."""

import math
import re
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError, option
from equilibrium.words.entries import Entries, is_word, is_word_or_phrase
from equilibrium.words.numbers import NUMERIC, parse_weights
from equilibrium.words.options import ReadOptions

WORD_NAMES = re.compile(
    r"(the |key|head)?words?( ?(list|forms?))?|terms?|tokens?|lemmas?|entry|entries|phrases?|text"
    r"|spelling|answers?|wort|wörter|mots?|palabras?|palavras?|parol[ae]|woord|ord|słowo|слово",
    re.IGNORECASE,
)
WEIGHT_NAMES = re.compile(
    r".*(count(?!r)|fr[eé][qc]|weight|prob|occurr|anzahl|häufigkeit|частота).*", re.IGNORECASE
)
OTHER_NAMES = re.compile(
    r"(.*[ _])?(id|rank|rang|index|no\.?|nr\.?|#|row|len|length|letters|syllables|year)",
    re.IGNORECASE,
)
TOTAL_NAMES = re.compile(r"(grand )?total[es]?|sum(me|a)?|gesamt|итого|всего", re.IGNORECASE)
SAMPLE = 500
MOST_TITLES = 30


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def is_record(self) -> bool:
        """Whether it holds both a word and a number."""
        return any(map(NUMERIC.fullmatch, self.filled)) and any(map(is_word_or_phrase, self.filled))

    @property
    def is_header(self) -> bool:
        cells = self.filled
        return not any(map(NUMERIC.fullmatch, cells)) and any(map(WORD_NAMES.fullmatch, cells))


def read_table(
    rows: Iterable[tuple[int, Sequence[str]]],
    name: str,
    kind: str,
    options: ReadOptions,
    usual_decimal: str | None = None,
) -> Entries:
    """`rows` are line numbers with their cells, and none is blank."""
    rest = iter(rows)
    sample = [Row(*row) for row in islice(rest, SAMPLE)]
    start, header = _find_start(sample, options)
    body = sample[start:]
    if not body:
        return Entries([], None, kind)
    word = _word_column(body, header, name, options)
    weight = _weight_column(body, header, word, name, options)
    width = _usual_width(body, header) if kind.startswith("comma") and weight is not None else 0

    texts, cells, lines = [], [], array("q")
    for line, row in chain(body, rest):
        texts.append(row[word].strip() if word < len(row) else "")
        if weight is not None:
            cells.append(row[weight].strip() if weight < len(row) else "")
            lines.append(line)
            spilled = 0 < width < len(row) and "".join(row[weight + 1 : weight + 2]).isdecimal()
            if spilled and is_word_or_phrase(texts[-1]):
                raise InputError(
                    f"Line {line} of {name} has more cells than the others, so a comma may have "
                    "cut its weight in two. Put the weights in quotes, or take their commas out."
                )
            if not texts[-1].isalpha() and not is_word_or_phrase(texts[-1]):
                cells[-1] = cells[-1] if NUMERIC.fullmatch(cells[-1]) else "0"  # it will be dropped

    entries = Entries(texts, None, f"{kind}, words in column {word + 1}")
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
    elif options.weight_column is None and word > 0 and _share(body, 0, numbers=True) > 0.5:
        entries.notes.append(
            "The numbers before the words were taken as ids. If they are counts, add "
            f"{option('weight_column', 1)}."
        )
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


def _share(body: list[Row], column: int, numbers: bool) -> float:
    test = NUMERIC.fullmatch if numbers else is_word_or_phrase
    return sum(bool(test(row.cell(column))) for row in body) / len(body)


def _usual_width(body: list[Row], header: Row | None) -> int:
    return (
        len(header.cells) if header else min(len(row.cells) for row in body if len(row.cells) > 1)
    )


def _columns(body: list[Row]) -> range:
    return range(min(200, max(len(row.cells) for row in body)))


def _chosen(choice: str | int, body: list[Row], header: Row | None, name: str) -> int:
    labels = [header.cell(column).lower() if header else "" for column in _columns(body)]
    if str(choice).lower() in labels:
        return labels.index(str(choice).lower())
    if str(choice).isdecimal() and int(choice) - 1 in _columns(body):
        return int(choice) - 1
    raise InputError(
        f"{name} has no column {choice}. Give a number from 1 to {len(labels)}, or a header's name."
    )


def _word_column(body: list[Row], header: Row | None, name: str, options: ReadOptions) -> int:
    if options.word_column is not None:
        return _chosen(options.word_column, body, header, name)
    shares = [_share(body, column, numbers=False) for column in _columns(body)]
    worded = [column for column, share in enumerate(shares) if share >= max(shares) / 2]
    named = [column for column in worded if header and WORD_NAMES.fullmatch(header.cell(column))]
    if named or len(worded) == 1 or not any(shares):
        return (named or worded)[0]
    # Beside words with their counts, a column of a few labels (noun, verb) is no rival.
    variety = {column: len({row.cell(column) for row in body}) for column in worded}
    rivals = [column for column in worded if variety[column] * 2 > max(variety.values())]
    if any(row.is_record for row in body):
        return rivals[0]
    raise InputError(
        f"Columns {worded[0] + 1} and {worded[1] + 1} of {name} both hold words. Choose one with "
        f"{option('word_column')} (and {option('header')} if the first row names them), or read "
        f"all with {option('shape', 'words')}."
    )


def _weight_column(
    body: list[Row], header: Row | None, word: int, name: str, options: ReadOptions
) -> int | None:
    """A column that the header calls a count, or else the first number after the word."""
    if options.weight_column is not None:
        unwanted = str(options.weight_column).lower() == "none"
        return None if unwanted else _chosen(options.weight_column, body, header, name)
    labels = {column: header.cell(column) if header else "" for column in _columns(body)}
    numeric = [
        column
        for column, label in labels.items()
        if column != word and not OTHER_NAMES.fullmatch(label) and _is_numeric(body, column)
    ]
    named = [column for column in numeric if WEIGHT_NAMES.fullmatch(labels[column])]
    return next(iter(named or [column for column in numeric if column > word]), None)


def _is_numeric(body: list[Row], column: int) -> bool:
    cells = [row.cell(column) for row in body if row.cell(column)]
    return bool(cells) and 2 * sum(bool(NUMERIC.fullmatch(cell)) for cell in cells) >= len(cells)
