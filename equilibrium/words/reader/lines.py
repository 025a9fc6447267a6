"""From text to a grid: comments, headings and titles are set aside, and the other lines are cut."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise, takewhile
from statistics import median

from equilibrium.support.errors import InputError
from equilibrium.words.letters import is_word, is_word_or_phrase
from equilibrium.words.options import SEPARATOR_NAMES, DoubtError, ReadOptions
from equilibrium.words.reader import account, names
from equilibrium.words.reader.account import Attempt, Cells, Grid, Heading, mostly, spread
from equilibrium.words.reader.titles import title_lines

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
_ERROR_CELL = "|".join(map(re.escape, sorted(names.ERROR_CELLS)))
_COMMENT = re.compile(rf'"?(?!{_ERROR_CELL})(?:#|//|;;; )[#/ ]*(.*)')
# `[Name]`, `== Name ==`, `**Name**` and `Name:`
_HEADING = re.compile(r"\[([^\[\]]+)\]|(?:==++|--++|\*\*)([^=*]{1,99}?)[-=*]{2,}+:?|([^:,;\t]+):")
_RULED_LINE = re.compile(r"[-=_*+|: ]{3,}")
_SUSPECT = re.compile(r'(?m)^[ \t"|:]*+(?:#|//|;;;|\[|==|--|__|\*\*)|:[ \t,;]*+$')
_LABEL = re.compile(r"\s*+([^:,;|\t]++):\s+(?=\S)")  # as in `Trees: oak, elm`


def text_grid(text: str, attempt: Attempt) -> Grid:
    """A line that is set aside is left blank."""
    attempt.require_few(text.count("\n") - text.count("\n\n"))
    lines = (_BROKEN_CELL.sub(_on_one_line, text) if '"' in text else text).split("\n")
    if max(map(len, lines)) > MOST_CHARACTERS:
        raise InputError(f"A line of {attempt.name} has over {MOST_CHARACTERS:,} characters.")
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):  # Excel's note to itself, as in `sep=;`
        separator = attempt.options.separator or declared[1]
        attempt.options = replace(attempt.options, separator=separator)
        attempt.take_lines(lines, [1], account.COMMENTS)
    found = _take_marked(text, lines, attempt)
    if len(found) < 2 and all(heading.is_comment for heading in found.values()):
        found |= _take_unmarked(lines, attempt)
    first_heading = min((line for line in found if not found[line].is_comment), default=len(lines))

    sample = _sample(lines)
    is_bulleted = mostly(BULLET.match, sample[:1] + sample)  # the first line breaks a tie
    if is_bulleted:
        _take_prose(lines, attempt)
    elif first_heading > 1:  # only the lines above it can be titles
        titles = title_lines(_top(lines, attempt.options), attempt)
        attempt.take_lines(lines, [line for line in titles if line < first_heading], account.TITLES)
    return _cut(lines, found, attempt, is_bulleted=is_bulleted)


def _cut(
    lines: list[str], found: dict[int, Heading], attempt: Attempt, *, is_bulleted: bool
) -> Grid:
    """As running text, as one entry a line, or as a table."""
    options = attempt.options
    sample = _sample(lines)
    if not options.header and _is_running_text(sample, options):
        for index, line in enumerate(lines):
            if label := _LABEL.match(line):  # it is the heading of the words after it
                found[index + 1] = Heading(bare(label[1]), label[0].strip())
                lines[index] = line[label.end() :]
        rows = _cut_into_words(lines, _sample(lines), options.delimiter)
        cells = Cells.of_lines(list(map(account.GAP.join, rows)))
        return Grid(cells, account.RUNNING_TEXT, is_all_words=True, headings=found)
    if is_bulleted and options.word_column in (None, 1, "1"):
        lines = list(map(bare, lines))
        sample = list(map(bare, sample))
    mark = _find_separator(sample, options)
    if mark is None:
        _require_one_a_line(sample, attempt)
        entries = [line if line.isalpha() else bare(line) for line in lines]
        return Grid(Cells.of_lines(entries), account.ONE_A_LINE, headings=found)
    for number, heading in list(found.items()):
        # A row such as `#Alive,Horror` only looked like a comment.
        if re.match(r'"?#[^ #]', heading.text) and mark in heading.text:
            lines[number - 1] = found.pop(number).text
    cells = _cut_into_cells(lines, mark, sample, attempt)
    kind = f"{SEPARATOR_NAMES.get(mark, mark)}-separated table"
    return Grid(cells, kind, is_all_words=options.shape == "words", headings=found, separator=mark)


def _on_one_line(row: re.Match[str]) -> str:
    """The line breaks move to its end, so that the later lines keep their numbers."""
    return row[0].replace("\n", " ") + "\n" * row[0].count("\n")


def _is_running_text(sample: list[str], options: ReadOptions) -> bool:
    """Whether every word is an entry: in a list numbered across, or on the file's only line."""
    if options.shape is not None or options.asks_for_columns or not sample:
        return options.shape == "words"
    numbered = [line for line in sample if BULLET.match(line) and NEXT_NUMBER.search(line)]
    if len(sample) > 1 or numbered:
        return 2 * len(numbered) >= len(sample)
    words = _words_of(sample[0], options)
    numbers = list(filter(names.is_number, words))
    return len(words) > max(1, 3 * len(numbers)) and not all(map(names.is_usual_name, words))


def _sample(lines: list[str]) -> list[str]:
    """Filled lines from the whole file."""
    some = spread(lines)
    if not mostly(lambda line: line.strip(PADDING), some):
        some = spread([line for line in lines if line.strip(PADDING)])
    return [line[:LONGEST_LINE] for line in some if line[:LONGEST_LINE].strip(PADDING).strip()]


def _top(lines: list[str], options: ReadOptions) -> dict[int, list[str]]:
    """The first filled lines with their cells, by the separator that they seem to have."""
    filled = ((number, bare(line[:LONGEST_LINE])) for number, line in enumerate(lines, 1) if line)
    texts = dict(islice(((number, line) for number, line in filled if line), account.TOP_ROWS))
    mark = _find_separator(list(texts.values()), options)
    top = {number: [line] for number, line in texts.items()}
    if mark not in (None, " "):
        top = {number: _filled(line.split(mark)) or [line] for number, line in texts.items()}
    elif 1 < len(top) < 4:  # the last line may be running text under titles
        last = max(top)
        words = _words_of(texts[last], options)
        fewest = 6 if words == texts[last].split() else 3
        if sum(not names.is_number(word) for word in words) >= fewest:
            top[last] = words
    return top


def _words_of(line: str, options: ReadOptions) -> list[str]:
    return _filled(next(_cut_into_words([line], [line], options.delimiter)))


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, map(bare, cells)))


def _take_marked(text: str, lines: list[str], attempt: Attempt) -> dict[int, Heading]:
    """Comments, ruled lines, and headings that are marked as such."""
    headings = {}
    index = place = 0
    marks = ("#", "//", ";;;", "[", "==", "--", "__", "**", ":")
    is_marked = any(mark[0] in text and mark in text for mark in marks)
    for suspect in _SUSPECT.finditer(text) if is_marked else ():
        index += text.count("\n", place, suspect.start())
        place = suspect.start()
        line = lines[index].strip()
        if _RULED_LINE.fullmatch(line):
            attempt.take_lines(lines, [index + 1], account.COMMENTS)
        elif found := _COMMENT.match(line) or _HEADING.fullmatch(line.rstrip(PADDING)):
            name = found[found.lastindex or 0].strip(PADDING + '-#:"')
            headings[index + 1] = Heading(name, line, is_comment=found.re is _COMMENT)
            lines[index] = ""
    return headings


def _take_unmarked(lines: list[str], attempt: Attempt) -> dict[int, Heading]:
    """Lines that alone have no bullet, no indent, or capitals, if one opens each run of entries."""
    if attempt.options.header is False or len(lines) > MOST_LINES:
        return {}
    texts = {number: text for number, line in enumerate(lines, 1) if (text := line.strip(PADDING))}
    heads = _run_heads(texts, lambda text: not BULLET.match(text))
    heads = heads or _run_heads({n: lines[n - 1] for n in texts}, lambda line: line[0] != " ")
    sizes = [after - before for before, after in pairwise([*heads, max(texts, default=0) + 1])]
    if heads and min(sizes) < SHORTEST_BLOCK and not BULLET.match(texts[max(texts)]):
        heads = []  # each has just its clue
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
    are_names = all(names.is_entry(bare(texts[one])) and "," not in texts[one] for one in heads)
    is_at_top = heads[1:] and (places[0] == 0 or (places[0] == 1 and heads[0] - 1 not in texts))
    return heads if is_at_top and are_apart and are_names else []


def _take_prose(lines: list[str], attempt: Attempt) -> None:
    """In a bulleted list the other lines are prose, except a word that may have lost its bullet."""
    plain = [number for number, line in enumerate(lines, 1) if not BULLET.match(line)]
    # A plain line whose number exceeds its place among them has had some bullet above it.
    prose = [n for place, n in enumerate(plain, 1) if n == place or not is_word(bare(lines[n - 1]))]
    attempt.take_lines(lines, prose, account.TITLES)


def bare(text: str) -> str:
    """An entry without padding, empty cells, a bullet, a number or quotes."""
    text = text.strip().strip(PADDING)
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    quoted = _QUOTED.fullmatch(text)
    if quoted and '"' not in text[1:-1]:
        return quoted[quoted.lastindex or 0].strip()
    return text


def _find_separator(sample: list[str], options: ReadOptions) -> str | None:
    """The mark that parts the columns, or None if the lines are not a table's."""
    if options.shape == "lines" or options.delimiter is not None:
        return None if options.shape == "lines" else options.delimiter
    sample = [_QUOTES.sub("q", line) for line in sample if names.has_letter(line)]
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
    return names.has_number(line) or bool(_PRONOUNCED.fullmatch(line)) or "  " in bare(line)


def _require_one_a_line(sample: list[str], attempt: Attempt) -> None:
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
    are_plain = all(is_word_or_phrase(cell) or names.is_number(cell) for cell in others if cell)
    is_sentence = ", " in line and len(others) == 1 and " " in others[0]
    return is_word(first) and bool(others) and are_plain and not is_sentence


def _cut_into_cells(lines: list[str], mark: str, sample: list[str], attempt: Attempt) -> Cells:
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
    return Cells.of_lines(list(map(account.GAP.join, rows)))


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
    if mostly(names.has_number, sample) and not (is_even and options.word_column):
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
    for are_numbers, run in groupby(tokens, lambda token: bool(names.is_number(token))):
        pieces = list(run)
        cells += pieces if are_numbers else [" ".join(pieces)]
    names_words = any(map(names.names_words, tokens)) and not names.speaks_of_a_list(line)
    is_header = len(cells) == 1 and (names_words or any(map(names.names_weights, tokens)))
    return tokens if is_header else cells


def _require_counts(sample: list[str], attempt: Attempt) -> None:
    """Where digits are kept, the 2 of `Shrek 2` could belong to the entry. Counts are larger."""
    options = attempt.options
    if not options.keep_marks or options.shape or options.separator or options.asks_for_columns:
        return
    if len(sample) > MANY_LINES or any(map(names.names_weights, sample[0].split())):
        return
    rows = [row for line in sample if "  " not in line and (row := line.split())[-1].isdecimal()]
    has_phrases = any(len(row) > 2 and not names.is_number(row[0]) for row in rows)
    ids = [int(found[1]) for line in sample if (found := re.fullmatch(r"(\d{1,4}) \D+ \D+", line))]
    has_phrases |= len(ids) > 1 and max(ids) > len(sample)
    usual_count = LEAST_COUNT_OF_WORDS if "".join(sample).islower() else LEAST_COUNT_OF_TITLES
    if has_phrases or (rows and median(float(row[-1]) for row in rows) < usual_count):
        cause = f"The numbers in {attempt.name} could be weights, or parts of its entries."
        raise DoubtError(cause, {"shape": "lines"}, {"shape": "table"})


def _cut_into_words(lines: list[str], sample: list[str], mark: str | None) -> Iterator[list[str]]:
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
