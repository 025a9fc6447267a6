"""What parts the cells of a line of text, and cutting lines there."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, takewhile
from statistics import median

from equilibrium.words.letters import is_word, is_word_or_phrase
from equilibrium.words.options import DoubtError, ReadOptions
from equilibrium.words.reader.grid import GAP, Attempt, Cells, mostly
from equilibrium.words.reader.names import (
    has_letter,
    is_number,
    names_weights,
    names_words,
    speaks_of_a_list,
)

LIST_MARKS = "\t;|,、،"
PADDING = LIST_MARKS + " \u00a0\u2009\u202f\u3000"
LEAST_COUNT_OF_WORDS = 20  # `oak 25` is a count if most such numbers reach this,
LEAST_COUNT_OF_TITLES = 100  # but `Apollo 13` is one only among larger numbers
MANY_LINES = 100  # one odd line in more than this is a stray, and not a sign of another shape
BULLET = re.compile(
    r"\s*+(?:[-*•+]\s+(?:\[[ x]\]\s+)?|[-*•](?=[^\W\d_][^*]*$)"
    r"|\(?\d++(?:\)\s*|\.(?!\d)\s*))(?=\S)"
)
_QUOTED = re.compile(r"""["“](.*)["”]|'(.*)'|\*\*(.*)\*\*|`(.*)`""")
_QUOTES = re.compile('"[^"]*"')
NEXT_NUMBER = re.compile(r"(?<=\S)[\s,;]++(?=\d++[.)]\s*[^\W\d])")  # in `1. oak  2. elm`
_TYPED_COUNT = re.compile(r"^(\S+) +(?=[\d.,]+ *$)")  # with a space where the others have a tab
_NOTED = re.compile(r"[^\W\d_][^(\[]*+[(\[].*[)\]]")  # as in `oak (n.)`
_PRONOUNCED = re.compile(r"\S+\s+(?:(?:[A-Z]{1,2}[012]?\b ?){2,}+(?:#.*)?|/.+/)")
_SEPARATORS = {
    "\t": "\t", ";": ";", "|": r"\|", ",": r"(?<!\d),|,(?!\d)", ":": r":(?!//|(?<=\d:)\d)",
    "=": "=", " - ": " [-–—] ",
}  # fmt: skip


def bare(text: str) -> str:
    """An entry without padding, empty cells, a bullet, a number or quotes."""
    text = text.strip().strip(PADDING)
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    quoted = _QUOTED.fullmatch(text)
    if quoted and '"' not in text[1:-1]:
        return quoted[quoted.lastindex or 0].strip()
    return text


def find_separator(sample: list[str], options: ReadOptions) -> str | None:
    """The mark that parts the columns, or None if the lines are not a table's."""
    if options.shape == "lines" or options.delimiter is not None:
        return None if options.shape == "lines" else options.delimiter
    sample = [_QUOTES.sub("q", line) for line in sample if has_letter(line)]
    marks = _marks_by_use(sample)
    for mark in marks:
        if _parts_most_lines(mark, sample, options):
            return mark
    is_numbered = [bool(re.fullmatch(r"\d+ \D+", line)) for line in sample]
    are_titles = options.keep_marks and mostly(bool, is_numbered) and not all(is_numbered[1:])
    if mostly(_has_columns, sample) and not are_titles:  # such as `12 Angry Men`
        return " "
    if not options.asks_for_columns or str(options.word_column) in map(bare, sample):
        return None
    if any(map(_NOTED.fullmatch, sample)):
        return "("
    return " " if mostly(lambda line: " " in line.strip(), sample) else next(iter(marks), None)


def _marks_by_use(sample: list[str]) -> list[str]:
    """The commonest first. Of equals: a tab, then the leftmost, and last a comma as in prose."""
    ranks = {}
    for mark, pattern in _SEPARATORS.items():
        if found := [match for line in sample if (match := re.search(pattern, line))]:
            is_prose = mark == "," and mostly(lambda match: ", " in match.string, found)
            place = median(match.start() for match in found)
            ranks[mark] = (-len(found), mark != "\t", is_prose, place)
    return sorted(ranks, key=ranks.__getitem__)


def _parts_most_lines(mark: str, sample: list[str], options: ReadOptions) -> bool:
    """At least half of the lines must have it. Punctuation that is kept must be on them all."""
    has_mark = re.compile(_SEPARATORS[mark]).search
    titles = takewhile(lambda line: " " in line and not has_mark(line), sample[:5])
    lines = sample[len(list(titles)) :]
    marked = list(filter(has_mark, lines))
    if not any(has_mark(line.strip(PADDING)) for line in marked):
        return False
    is_punctuation = mark in (",", ":", " - ") and mostly(re.compile("[,:-] ").search, marked)
    if is_punctuation and options.keep_marks and not options.asks_for_columns:
        return len(marked) == len(lines) >= min(3, len(sample))
    return len(marked) >= max(len(lines) / 2, min(2, len(lines)))


def _has_columns(line: str) -> bool:
    """Whether spaces part a word from a number or from its sounds, or line up in wide gaps."""
    return _has_number(line) or bool(_PRONOUNCED.fullmatch(line)) or "  " in bare(line)


def _has_number(line: str) -> bool:
    return any(map(is_number, line.split()))


def require_one_a_line(sample: list[str], attempt: Attempt) -> None:
    """Ask about lines such as `oak, elm` among single words, and long rows of equal length."""
    options = attempt.options
    lines = list(map(bare, sample))
    crowded = list(filter(_is_crowded, lines))
    has_phrases = any(" " in line for line in set(lines) - set(crowded))
    if options.keep_marks and has_phrases and 2 * len(crowded) <= len(lines):
        crowded = [line for line in crowded if ", " not in line]  # such as `I, Robot`
    widths = [len(line.split()) for line in lines]  # the last row may be short
    is_even = len(lines) > 1 and len(set(widths[: max(2, len(lines) - 1)])) == 1
    is_even = is_even and options.keep_marks and widths[0] > (2 if len(lines) > 2 else 3)
    noted = [line for line in lines if _NOTED.fullmatch(line)]
    if options.shape is None and MANY_LINES * len(noted) > len(lines):
        cause = f"Some lines of {attempt.name} have brackets, such as {noted[0][:40]!r}."
        raise DoubtError(cause, {"word_column": 1}, {"shape": "lines"})
    if options.shape is None and (is_even or MANY_LINES * len(crowded) > len(lines)):
        cause = f"Some lines of {attempt.name} hold several words."
        raise DoubtError(cause, {"word_column": 1}, {"shape": "words"}, {"shape": "lines"})


def _is_crowded(line: str) -> bool:
    first, *others = map(bare, re.split(f"[{LIST_MARKS}]", line))
    are_plain = all(is_word_or_phrase(cell) or is_number(cell) for cell in others if cell)
    is_sentence = ", " in line and len(others) == 1 and " " in others[0]
    return is_word(first) and bool(others) and are_plain and not is_sentence


def cut_into_cells(lines: list[str], mark: str, sample: list[str], attempt: Attempt) -> Cells:
    if mark == "\t" and mostly(re.compile(r"\t[\d.,]+$").search, sample):
        lines = [line if mark in line else _TYPED_COUNT.sub(r"\1\t", line) for line in lines]
    rows: Iterable[Iterable[str]]
    if mark == " ":
        rows = map(_cutter_at_spaces(sample, attempt), lines)
    elif mark in (" - ", "("):
        rows = map(re.compile(_SEPARATORS.get(mark, r"[][()]")).split, lines)
    elif mark in ("|", ":", "="):  # as in Markdown, whose cells may be decorated
        rows = (map(bare, _csv_row(line, mark)) for line in lines)
    elif '"' not in (text := "\n".join(lines)):
        return Cells.of_lines(lines, mark)
    elif _has_idle_quotes(text, mark):
        return Cells.of_lines(text.replace('"', "").split("\n"), mark)
    else:
        rows = (_csv_row(line, mark) if '"' in line else line.split(mark) for line in lines)
    return Cells.of_lines(list(map(GAP.join, rows)))


def _has_idle_quotes(text: str, mark: str) -> bool:
    """Whether the quotes only stand round cells that do not need them. That reads much faster."""
    ends = re.escape(mark) + "\n"
    return bool(re.fullmatch(f'(?:(?:"[^"{ends}]*+"|[^"{ends}]*+)[{ends}])*+', text + "\n"))


def _csv_row(line: str, mark: str) -> list[str]:
    """As `csv` reads it, or else with its stray quotes taken as they stand."""
    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        return list(map(bare, line.split(mark)))


def _cutter_at_spaces(sample: list[str], attempt: Attempt) -> Callable[[str], list[str]]:
    """A number is a cell, and so is a phrase beside it, unless a column is asked for."""
    options = attempt.options
    is_even = len({len(line.split()) for line in sample}) == 1
    if mostly(_PRONOUNCED.fullmatch, sample):
        return lambda line: line.split(maxsplit=1)
    if mostly(_has_number, sample) and not (is_even and options.word_column):
        _require_counts(sample, attempt)
        return _cut_at_numbers
    if mostly(lambda line: "  " in line.strip(), sample):
        return lambda line: re.split("  +", line.strip())
    is_first_only = str(options.word_column) == "1" and not options.chooses_other_columns
    return lambda line: line.split(maxsplit=1 if is_first_only and not is_even else -1)


def _cut_at_numbers(line: str) -> list[str]:
    """`3 ice cream 50` has three cells. A header such as `Word Count` has one for each name."""
    tokens = line.replace('"', "").split()
    if len(tokens) == 2 and tokens[1].isdecimal():
        return tokens
    cells: list[str] = []
    for are_numbers, run in groupby(tokens, lambda token: bool(is_number(token))):
        pieces = list(run)
        cells += pieces if are_numbers else [" ".join(pieces)]
    is_header = len(cells) == 1 and any(names_words(one) or names_weights(one) for one in tokens)
    if speaks_of_a_list(line) and not any(map(names_weights, tokens)):
        is_header = False
    return tokens if is_header else cells


def _require_counts(sample: list[str], attempt: Attempt) -> None:
    """Where digits are kept, the 2 of `Shrek 2` could belong to the entry. Counts are larger."""
    options = attempt.options
    if not options.keep_marks or options.shape or options.separator or options.asks_for_columns:
        return
    if len(sample) > MANY_LINES or any(map(names_weights, sample[0].split())):
        return
    rows = [row for line in sample if "  " not in line and (row := line.split())[-1].isdecimal()]
    has_phrases = any(len(row) > 2 and not is_number(row[0]) for row in rows)
    ids = [int(found[1]) for line in sample if (found := re.fullmatch(r"(\d{1,4}) \D+ \D+", line))]
    has_phrases |= len(ids) > 1 and max(ids) > len(sample)
    usual_count = LEAST_COUNT_OF_WORDS if "".join(sample).islower() else LEAST_COUNT_OF_TITLES
    if has_phrases or (rows and median(float(row[-1]) for row in rows) < usual_count):
        cause = f"The numbers in {attempt.name} could be weights, or parts of its entries."
        raise DoubtError(cause, {"shape": "lines"}, {"shape": "table"})


def cut_into_words(lines: list[str], sample: list[str], mark: str | None) -> Iterator[list[str]]:
    """Cut at list marks, and at spaces too if the lines without a mark make more cuts."""
    sample = [NEXT_NUMBER.sub("\t", bare(line)) for line in sample]
    marks = sum(line.count(one) for line in sample for one in LIST_MARKS)
    spaces = sum(len(line.split()) - 1 for line in sample if set(line).isdisjoint(LIST_MARKS))
    gap = f"[{PADDING}]+" if spaces > marks or not marks else f"[{LIST_MARKS}]"
    cut = re.compile(re.escape(mark) if mark else gap).split
    for line in lines:
        bullet = BULLET.match(line)
        items = NEXT_NUMBER.split(line[bullet.end() :]) if bullet else [line]
        yield [cell if cell.isalpha() else bare(cell) for item in items for cell in cut(item)]
