"""From text to a grid: comments, headings and titles are set aside, and the other lines are cut."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise

from equilibrium.support.errors import InputError
from equilibrium.words.letters import is_word
from equilibrium.words.options import (
    MAX_ENTRIES,
    SEPARATOR_NAMES,
    DoubtError,
    ReadOptions,
    require_few_entries,
)
from equilibrium.words.reader import separators
from equilibrium.words.reader.grid import (
    COMMENTS,
    ERROR_CELLS,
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
from equilibrium.words.reader.names import is_entry, is_number, is_usual_name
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

MOST_LINES = 100_000  # a longer file has no headings but marked ones
SHORTEST_BLOCK = 3  # lines: a heading and two entries
_ERROR_CELL = "|".join(map(re.escape, sorted(ERROR_CELLS)))
_COMMENT = re.compile(rf'"?(?!{_ERROR_CELL})(?:#|//|;;; )[#/ ]*(.*)')
# `[Name]`, `== Name ==`, `**Name**` and `Name:`
_HEADING = re.compile(r"\[([^\[\]]+)\]|(?:==++|--++|\*\*)([^=*]{1,99}?)[-=*]{2,}+:?|([^:,;\t]+):")
_RULED_LINE = re.compile(r"[-=_*+|: ]{3,}")
_SUSPECT = re.compile(r'(?m)^[ \t"|:]*+(?:#|//|;;;|\[|==|--|__|\*\*)|:[ \t,;]*+$')
_LABEL = re.compile(r"\s*+([^:,;|\t]++):\s+(?=\S)")  # as in `Trees: oak, elm`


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
        take_prose(lines, attempt)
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
    found = take_marked(text, lines, attempt)
    if len(found) < 2 and all(heading.is_comment for heading in found.values()):
        found |= take_unmarked(lines, attempt)
    return found


def _take_titles(lines: list[str], found: dict[int, Heading], attempt: Attempt) -> None:
    """Only the lines above the first heading can be titles."""
    first_heading = min((line for line in found if not found[line].is_comment), default=len(lines))
    if first_heading > 1:
        titles = title_lines(_top(lines, attempt.options), attempt)
        attempt.take_lines(lines, [line for line in titles if line < first_heading], TITLES)


def _running_text(lines: list[str], found: dict[int, Heading], options: ReadOptions) -> Grid:
    found |= take_labels(lines)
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


def take_marked(text: str, lines: list[str], attempt: Attempt) -> dict[int, Heading]:
    """Comments, ruled lines, and headings that are marked as such."""
    headings = {}
    index = place = 0
    is_marked = any(
        mark[0] in text and mark in text
        for mark in ("#", "//", ";;;", "[", "==", "--", "__", "**", ":")
    )
    for suspect in _SUSPECT.finditer(text) if is_marked else ():
        index += text.count("\n", place, suspect.start())
        place = suspect.start()
        line = lines[index].strip()
        if _RULED_LINE.fullmatch(line):
            attempt.take_lines(lines, [index + 1], COMMENTS)
        elif found := _COMMENT.match(line) or _HEADING.fullmatch(line.rstrip(PADDING)):
            name = found[found.lastindex or 0].strip(PADDING + '-#:"')
            headings[index + 1] = Heading(name, line, is_comment=found.re is _COMMENT)
            lines[index] = ""
    return headings


def take_unmarked(lines: list[str], attempt: Attempt) -> dict[int, Heading]:
    """Lines that alone have no bullet, no indent, or capitals, if one opens each run of entries."""
    if attempt.options.header is False or len(lines) > MOST_LINES:
        return {}
    texts = {number: text for number, line in enumerate(lines, 1) if (text := line.strip(PADDING))}
    heads = _run_heads(texts, lambda text: not BULLET.match(text))
    heads = heads or _run_heads({n: lines[n - 1] for n in texts}, lambda line: line[0] != " ")
    if (
        heads
        and min(after - before for before, after in pairwise([*heads, max(texts) + 1]))
        < SHORTEST_BLOCK
    ):
        heads = [] if not BULLET.match(texts[max(texts)]) else heads  # each has just its clue
    for has_capitals in (str.isupper, str.istitle):
        if not heads and (found := _run_heads(texts, has_capitals)):
            is_double_spaced = not any(number - 1 in texts for number in texts)
            open_blocks = not is_double_spaced and not any(one - 1 in texts for one in found[1:])
            if open_blocks or (attempt.options.header and has_capitals is str.isupper):
                heads = found
            elif has_capitals is str.isupper:
                cause = f"Lines of {attempt.name} such as {texts[found[0]]} could be headings."
                raise DoubtError(cause, {"header": True}, {"header": False})
    for number in heads:
        lines[number - 1] = ""
    if heads:
        attempt.notes.append(f"Lines such as {texts[heads[0]]!r} were read as headings.")
        attempt.options = replace(attempt.options, header=None)  # any --header meant these
    return {number: Heading(bare(texts[number]), texts[number]) for number in heads}


def _run_heads(texts: dict[int, str], is_head: Callable[[str], bool]) -> list[int]:
    """The lines that pass the test, if they start at the top and each has others under it."""
    numbers = list(texts)
    places = [place for place, text in enumerate(texts.values()) if is_head(text)]
    if places[:2] == [0, 1]:  # the first is a title
        del places[0]
    are_apart = all(after - before > 1 for before, after in pairwise([*places, len(texts)]))
    heads = [numbers[place] for place in places]
    are_names = all(is_entry(bare(texts[one])) and "," not in texts[one] for one in heads)
    is_at_top = len(heads) > 1 and (
        places[0] == 0 or (places[0] == 1 and heads[0] - 1 not in texts)
    )
    return heads if is_at_top and are_apart and are_names else []


def take_prose(lines: list[str], attempt: Attempt) -> None:
    """In a bulleted list the other lines are prose, except a word that may have lost its bullet."""
    plain = [number for number, line in enumerate(lines, 1) if not BULLET.match(line)]
    # A plain line whose number exceeds its place among them has had some bullet above it.
    lost = [
        one for place, one in enumerate(plain, 1) if one > place and is_word(bare(lines[one - 1]))
    ]
    attempt.take_lines(lines, sorted(set(plain) - set(lost)), TITLES)


def take_labels(lines: list[str]) -> dict[int, Heading]:
    """In running text, the label that opens a line is the heading of the words after it."""
    headings = {}
    for index, line in enumerate(lines):
        if label := _LABEL.match(line):
            headings[index + 1] = Heading(bare(label[1]), label[0].strip())
            lines[index] = line[label.end() :]
    return headings
