"""Text files. One shape is decided for the whole file: lines, running words, or a table."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, islice

from equilibrium.support.errors import InputError, option
from equilibrium.words.entries import Entries, is_word, is_word_or_phrase
from equilibrium.words.numbers import NUMERIC
from equilibrium.words.options import SEPARATOR_NAMES, ReadOptions, require_few_entries
from equilibrium.words.tables import SAMPLE, WEIGHT_NAMES, WORD_NAMES, Row, read_table

LIST_MARKS = "\t;|,"
LONGEST_CELL = 50  # lines that a quoted cell may run over
_BULLET = re.compile(r"[-*•]\s+")
_QUOTED = re.compile(r"""["“](.*)["”]|'(.*)'""")


def split_lines(text: str, name: str, skip: int | None = None) -> list[str]:
    """The lines, with comments and skipped lines left blank so that the numbering holds."""
    if (breaks := text.count("\n")) > 1_000_000:
        require_few_entries(breaks - text.count("\n\n"), name)
    lines = text.split("\n")
    if "#" in text or "//" in text:
        lines = ["" if _is_comment(line) else line for line in lines]
    lines[: skip or 0] = [""] * len(lines[: skip or 0])
    return lines


def _is_comment(line: str) -> bool:
    return line.lstrip(' "').startswith(("#", "//")) and not re.match(r"#[,;\t|]\w", line)


def read_text(text: str, name: str, options: ReadOptions) -> Entries:
    lines = split_lines(text, name, options.skip_lines)
    mark = options.mark
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):  # Excel's note to itself
        mark, lines[0] = mark or declared[1], ""
    if options.shape == "lines":
        return _read_lines(lines, name, options)
    if options.shape == "words":
        return _read_words(lines, mark, name)

    sample = list(islice(filter(str.strip, lines), SAMPLE))
    columns_named = options.word_column is not None or options.weight_column not in (None, "none")
    told = options.shape == "table" or columns_named
    listed = 0 < len(sample) <= 3 and not told and _is_run_of_words(sample, mark)
    if listed and all(map(_is_title, sample[:-1])):
        entries = _read_words(sample[-1:], mark, name)
        entries.skipped = sample[:-1]
        return entries
    mark = mark or _table_mark(sample) or (" " if told else None)
    if mark is None:
        _refuse_running_text(sample, name, options)
        return _read_lines(lines, name, options)
    kind = f"{SEPARATOR_NAMES.get(mark, mark)}-separated table"
    rows = _rows(lines, mark, join=options.word_column is None)
    return read_table(rows, name, kind, options, usual_decimal="." if mark == "," else None)


def _is_run_of_words(sample: list[str], mark: str | None) -> bool:
    """Whether the last line is a whole list, and not a phrase or a row of a table."""
    line = sample[-1][:10_000]
    marks = [mark] if mark else [found for found in LIST_MARKS if found in line.strip(LIST_MARKS)]
    cells = Row(0, line.split(marks[0] if marks else None)).filled
    numbers = sum(bool(NUMERIC.fullmatch(cell)) for cell in cells)
    if len(cells) == 2 and WORD_NAMES.fullmatch(cells[0]) and WEIGHT_NAMES.fullmatch(cells[1]):
        return False
    if len(sample) == 1:
        return len(cells) > 1 and numbers * 3 < len(cells)
    above = max(len(line.split(marks[0] if marks else None)) for line in sample[:-1])
    return numbers == 0 and len(cells) > max(above + 1, 2 if marks else 5)


def _is_title(line: str) -> bool:
    return not is_word(line.strip()) or line.istitle()


def _table_mark(sample: list[str]) -> str | None:
    """The separator that best makes rows of the lines, if they are rows at all."""
    lone = sum(is_word(_bare(line)) for line in sample)
    tables = {mark: [Row(*row) for row in _rows(sample, mark)] for mark in SEPARATOR_NAMES}
    records = {mark: sum(row.is_record for row in rows) for mark, rows in tables.items()}
    wide = {mark: sum(len(row.filled) > 1 for row in tables[mark]) for mark in LIST_MARKS}
    best, widest = max(records, key=records.__getitem__), max(wide, key=wide.__getitem__)
    mostly_wide = wide[widest] * 2 > len(sample)
    if mostly_wide and records[widest] * 2 >= records[best]:
        return widest if best == " " or records[best] == records[widest] else best
    if records[best] and records[best] >= (lone / 4 if best in LIST_MARKS else lone):
        phrases = sum(is_word_or_phrase(_bare(line)) for line in sample)
        if best in LIST_MARKS or records[best] * 2 > phrases:
            return best
    return widest if mostly_wide else None


def _refuse_running_text(sample: list[str], name: str, options: ReadOptions) -> None:
    long = sum(len(line.split(maxsplit=3)) > 3 for line in sample)
    if long * 2 > len(sample) and not options.keep_phrases:
        raise InputError(
            f"Most lines of {name} hold several words. Read each word with "
            f"{option('shape', 'words')}, or each line as a phrase with {option('keep_phrases')}."
        )


def _rows(lines: list[str], mark: str, join: bool = True) -> Iterator[tuple[int, list[str]]]:
    padding, used, other = mark + " \t", 0, f'[^"{re.escape(mark)}]*+'
    has_idle_quotes = re.compile(f'(?:(?:"{other}"|{other})(?:{re.escape(mark)}|$))*+').fullmatch
    for index, line in enumerate(lines):
        if index < used or not line.strip(padding):
            continue
        if mark == " ":
            cells = line.replace('"', "").split()
            yield index + 1, _join_phrases(cells) if join and len(cells) > 2 else cells
        elif '"' in line and not has_idle_quotes(line):
            cells, taken = _quoted_row(lines[index : index + LONGEST_CELL], mark)
            used = index + taken
            yield index + 1, cells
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


def _bare(text: str) -> str:
    """An entry without padding, empty cells, a bullet or quotes."""
    text = _BULLET.sub("", text.strip().strip(LIST_MARKS + " "), 1) if text[:1] in "-*•" else text
    text = text.strip().strip(LIST_MARKS + " ")
    quoted = _QUOTED.fullmatch(text)
    return (quoted[1] or quoted[2] or "").strip() if quoted else text


def _read_words(lines: list[str], mark: str | None, name: str) -> Entries:
    text = "\n".join(lines)
    marks = mark or "".join(found for found in LIST_MARKS if found in text.strip(LIST_MARKS + "\n"))
    marks = marks or " "
    require_few_entries(sum(map(text.count, marks)), name)
    cells = text.split() if marks == " " else re.split(f"[\n{re.escape(marks)}]", text)
    texts = [cell if cell.isalpha() else _bare(cell) for cell in cells]
    return Entries([text for text in texts if text], None, "several words a line")


def _read_lines(lines: list[str], name: str, options: ReadOptions) -> Entries:
    bare = [line if line.isalpha() else _bare(line) for line in lines]
    entries = Entries([text for text in bare if text], None, "one word a line")
    texts = entries.texts
    titles = _title_lines(bare) if options.skip_lines is None else 0
    first, rest = "".join(texts[titles : titles + 1]), texts[titles + 1 : SAMPLE]
    if titles and is_word(texts[0]):
        entries.notes.append(
            f"{texts[0]!r} was read as a title. To keep it, add {option('skip_lines', 0)}."
        )
    header = bool(options.header)
    if options.header is None and rest and WORD_NAMES.fullmatch(first):
        sheet = re.search(r"\.(csv|tsv|xlsx)\b", name, re.IGNORECASE)
        header = bool(sheet) or _stands_out(first, rest)
        if not header:
            entries.notes.append(
                f"{first!r} was read as a word. If it is a header, add {option('header')}."
            )
    entries.skipped = texts[: titles + header]
    del texts[: titles + header]
    return entries


def _title_lines(lines: list[str]) -> int:
    """How many lines of title there are. A blank line sets them off."""
    blocks = [list(block) for filled, block in groupby(lines[:SAMPLE], bool) if filled]
    if len(blocks) < 2 or len(blocks[0]) > 3 or len(blocks[1]) < 2:
        return 0
    if len(blocks[0]) > 1 and all(map(is_word, blocks[0])):
        return 0
    rest = [line for block in blocks[1:] for line in block]
    like_a_title = (
        _stands_out(line, rest)
        or not is_word_or_phrase(line)
        or (" " in line and not line.islower())
        for line in blocks[0]
    )
    return len(blocks[0]) if all(like_a_title) else 0


def _stands_out(line: str, rest: list[str]) -> bool:
    """Whether the line has capitals in a way that none of the rest has."""
    return any(case(line) and not any(map(case, rest)) for case in (str.istitle, str.isupper))
