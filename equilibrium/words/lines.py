"""Text that is no table: one entry a line, or several."""

import re
from itertools import groupby

from equilibrium.support.errors import option
from equilibrium.words.cells import BULLET, LIST_MARKS, bare
from equilibrium.words.columns import WORD_NAMES
from equilibrium.words.entries import SAMPLE, Entries, is_word, is_word_or_phrase, spread
from equilibrium.words.headings import Headings, stands_out
from equilibrium.words.options import ReadOptions, require_few_entries

LABEL = re.compile(r"\s*([^:,;|\t]+):\s+(?=\S)")  # as in `Trees: oak, elm`


def list_marks(lines: list[str]) -> str:
    """What parts the entries on a line."""
    text = "\n".join(line.strip().strip(LIST_MARKS) for line in spread(lines))
    return "".join(mark for mark in (*LIST_MARKS, "、", "،") if mark in text) or " "


def items_of(line: str, marks: str) -> tuple[str, list[str]]:
    """A line's label, if it has one, and its entries."""
    label = LABEL.match(line)
    line = line[label.end() :] if label else line
    cells = re.split(f"[{re.escape(marks)}]", line)
    items = (cell if cell.isalpha() else bare(cell) for cell in cells)
    return bare(label[1]) if label else "", [item for item in items if item]


def read_words(lines: list[str], headings: Headings, mark: str | None, name: str) -> Entries:
    marks = mark or list_marks([line for line in lines if line])
    require_few_entries(sum(line.count(one) for line in lines for one in marks), name)
    entries, categories = Entries([], None, "several words a line"), []
    above = headings.over(range(1, len(lines) + 1)) or [""] * len(lines)
    for line, heading in zip(lines, above, strict=True):
        label, items = items_of(line, marks)
        entries.texts += items
        categories += [label or heading] * len(items)
    entries.categories = categories if len(set(categories)) > 1 else None
    return entries


def is_bulleted(sample: list[str]) -> bool:
    """Whether the entries are the lines with bullets or numbers, and the others are prose."""
    plain = [line for line in sample if not BULLET.match(line)]
    return 2 * len(plain) < len(sample) and 2 * sum(is_word(bare(one)) for one in plain) <= len(
        plain
    )


def read_lines(lines: list[str], headings: Headings, name: str, options: ReadOptions) -> Entries:
    entries = Entries([], None, "one word a line")
    if is_bulleted(spread([line for line in lines if line.strip()])):
        entries.skipped = [line for line in lines if line.strip() and not BULLET.match(line)]
        lines = [line if BULLET.match(line) else "" for line in lines]
    stripped = [line if line.isalpha() else bare(line) for line in lines]
    texts = entries.texts = [text for text in stripped if text]
    is_first = not headings.skipped and not entries.skipped
    titles = _title_lines(stripped) if options.skip_lines is None and is_first else 0
    first, rest = "".join(texts[titles : titles + 1]), texts[titles + 1 : SAMPLE]
    if titles and is_word(texts[0]):
        entries.notes.append(
            f"{texts[0]!r} was read as a title. To keep it, add {option('skip_lines', 0)}."
        )
    header = bool(options.header)
    if options.header is None and rest and WORD_NAMES.fullmatch(first):
        sheet = re.search(r"\.(csv|tsv|xlsx)\b", name, re.IGNORECASE)
        header = bool(sheet) or stands_out(first, rest)
        if not header:
            entries.notes.append(
                f"{first!r} was read as a word. If it is a header, add {option('header', True)}."
            )
    entries.skipped += texts[: titles + header]
    del texts[: titles + header]
    if headings.names:
        numbers = [number for number, text in enumerate(stripped, 1) if text]
        entries.categories = headings.over(numbers[titles + header :])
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
        stands_out(line, rest)
        or not is_word_or_phrase(line)
        or (" " in line and not line.islower())
        for line in blocks[0]
    )
    return len(blocks[0]) if all(like_a_title) else 0
