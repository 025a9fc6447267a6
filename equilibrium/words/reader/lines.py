"""From text to a grid: comments, headings and titles are set aside, and the other lines are cut."""

import re
from dataclasses import replace
from itertools import islice

from equilibrium.support.errors import InputError
from equilibrium.words.options import MAX_ENTRIES, SEPARATOR_NAMES, ReadOptions, require_few_entries
from equilibrium.words.reader import headings, separators
from equilibrium.words.reader.grid import (
    COMMENTS,
    GAP,
    ONE_A_LINE,
    RUNNING_TEXT,
    TITLES,
    TOP_ROWS,
    Attempt,
    Cells,
    Grid,
    Heading,
    mostly,
    spread,
)
from equilibrium.words.reader.names import is_number, is_usual_name
from equilibrium.words.reader.separators import BULLET, NEXT_NUMBER, PADDING, bare
from equilibrium.words.reader.titles import title_lines

LONGEST_LINE = 10_000  # the characters of a line that a rule looks at
MOST_CHARACTERS = 5_000_000  # in a line
# A quoted cell with line breaks, and the rest of its row. So that a stray quote swallows no rows,
# one that opens a line may hold no separator.
_BROKEN_CELL = re.compile(
    r'(?m)(?:^"[^"\n,;\t]++(?:\n[^"\n,;\t]*+){1,2}|(?<=[,;\t])"(?:[^"\n]|"")*+(?:\n(?:[^"\n]|"")*+)'
    r'{1,50}+)"(?:[,;\t](?:"[^"]*+"|[^"\n]*+))*+$'
)


def text_grid(text: str, attempt: Attempt) -> Grid:
    """Follow step 2 of docs/word-lists.md. A line that is set aside is left blank."""
    if (breaks := text.count("\n")) > MAX_ENTRIES:
        require_few_entries(breaks - text.count("\n\n"), attempt.name)
    lines = (_BROKEN_CELL.sub(_on_one_line, text) if '"' in text else text).split("\n")
    if max(map(len, lines)) > MOST_CHARACTERS:
        raise InputError(f"A line of {attempt.name} has over {MOST_CHARACTERS:,} characters.")
    _take_declared_separator(lines, attempt)
    found = _take_headings(text, lines, attempt)

    sample = _sample(lines)
    is_bulleted = mostly(BULLET.match, sample[:1] + sample)  # the first line breaks a tie
    if is_bulleted:
        headings.take_prose(lines, attempt)
    else:
        _take_titles(lines, found, attempt)

    options = attempt.options
    sample = _sample(lines)
    if not options.header and _is_running_text(sample, options):
        return _running_text(lines, found, options)
    if is_bulleted and options.word_column in (None, 1, "1"):
        lines = list(map(bare, lines))
        sample = list(map(bare, sample))
    mark = separators.find_separator(sample, options)
    if mark is None:
        separators.require_one_a_line(sample, attempt)
        entries = [line if line.isalpha() else bare(line) for line in lines]
        return Grid(Cells.of_lines(entries), ONE_A_LINE, headings=found)
    return _table(lines, mark, sample, found, attempt)


def _on_one_line(row: re.Match[str]) -> str:
    """The line breaks move to its end, so that the later lines keep their numbers."""
    return row[0].replace("\n", " ") + "\n" * row[0].count("\n")


def _take_declared_separator(lines: list[str], attempt: Attempt) -> None:
    """Excel may open a file with a note to itself, such as `sep=;`."""
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):
        separator = attempt.options.separator or declared[1]
        attempt.options = replace(attempt.options, separator=separator)
        attempt.take_lines(lines, [1], COMMENTS)


def _take_headings(text: str, lines: list[str], attempt: Attempt) -> dict[int, Heading]:
    """The marked headings. If there are none but a lone comment, look for unmarked ones too."""
    found = headings.take_marked(text, lines, attempt)
    if len(found) < 2 and all(heading.is_comment for heading in found.values()):
        found |= headings.take_unmarked(lines, attempt)
    return found


def _take_titles(lines: list[str], found: dict[int, Heading], attempt: Attempt) -> None:
    """Only the lines above the first heading can be titles."""
    first_heading = min((line for line in found if not found[line].is_comment), default=len(lines))
    if first_heading > 1:
        titles = title_lines(_top(lines, attempt.options), attempt)
        attempt.take_lines(lines, [line for line in titles if line < first_heading], TITLES)


def _running_text(lines: list[str], found: dict[int, Heading], options: ReadOptions) -> Grid:
    found |= headings.take_labels(lines)
    rows = separators.cut_into_words(lines, _sample(lines), options.delimiter)
    cells = Cells.of_lines(list(map(GAP.join, rows)))
    return Grid(cells, RUNNING_TEXT, is_all_words=True, headings=found)


def _table(
    lines: list[str], mark: str, sample: list[str], found: dict[int, Heading], attempt: Attempt
) -> Grid:
    for number, heading in list(found.items()):
        # A row such as `#Alive,Horror` only looked like a comment.
        if re.match(r'"?#[^ #]', heading.text) and mark in heading.text:
            lines[number - 1] = found.pop(number).text
    return Grid(
        cells=separators.cut_into_cells(lines, mark, sample, attempt),
        kind=f"{SEPARATOR_NAMES.get(mark, mark)}-separated table",
        is_all_words=attempt.options.shape == "words",
        headings=found,
        separator=mark,
    )


def _is_running_text(sample: list[str], options: ReadOptions) -> bool:
    """Whether every word is an entry: in a list numbered across, or on the file's only line."""
    if options.shape is not None or options.asks_for_columns or not sample:
        return options.shape == "words"
    numbered = [line for line in sample if BULLET.match(line) and NEXT_NUMBER.search(line)]
    if len(sample) > 1 or numbered:
        return 2 * len(numbered) >= len(sample)
    words = _words_of(sample[0], options)
    numbers = list(filter(is_number, words))
    return len(words) > max(1, 3 * len(numbers)) and not all(map(is_usual_name, words))


def _sample(lines: list[str]) -> list[str]:
    """Filled lines from the whole file."""
    some = spread(lines)
    if not mostly(lambda line: line.strip(PADDING), some):
        some = spread([line for line in lines if line.strip(PADDING)])
    return [line[:LONGEST_LINE] for line in some if line[:LONGEST_LINE].strip(PADDING).strip()]


def _top(lines: list[str], options: ReadOptions) -> dict[int, list[str]]:
    """The first filled lines with their cells, by the separator that they seem to have."""
    filled = ((number, bare(line[:LONGEST_LINE])) for number, line in enumerate(lines, 1) if line)
    texts = dict(islice(((number, line) for number, line in filled if line), TOP_ROWS))
    mark = separators.find_separator(list(texts.values()), options)
    top = {number: [line] for number, line in texts.items()}
    if mark not in (None, " "):
        top = {number: _filled(line.split(mark)) or [line] for number, line in texts.items()}
    elif 1 < len(top) < 4:  # the last line may be running text under titles
        last = max(top)
        words = _words_of(texts[last], options)
        if sum(not is_number(word) for word in words) >= (6 if words == texts[last].split() else 3):
            top[last] = words
    return top


def _words_of(line: str, options: ReadOptions) -> list[str]:
    return _filled(next(separators.cut_into_words([line], [line], options.delimiter)))


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, map(bare, cells)))
