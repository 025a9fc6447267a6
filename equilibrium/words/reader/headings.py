"""The lines of a text that hold no entries. Each is left blank, so the rest keep their numbers."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from equilibrium.words.letters import is_word
from equilibrium.words.reader.grid import COMMENTS, ERROR_CELLS, TITLES, Attempt, Heading
from equilibrium.words.reader.names import is_entry
from equilibrium.words.reader.separators import BULLET, PADDING, bare
from equilibrium.words.refusal import DoubtError

MOST_LINES = 100_000  # a longer file has no headings but marked ones
SHORTEST_BLOCK = 3  # lines: a heading and two entries
_ERROR_CELL = "|".join(map(re.escape, sorted(ERROR_CELLS)))
_COMMENT = re.compile(rf'"?(?!{_ERROR_CELL})(?:#|//|;;; )[#/ ]*(.*)')
# `[Name]`, `== Name ==`, `**Name**` and `Name:`
_HEADING = re.compile(r"\[([^\[\]]+)\]|(?:==++|--++|\*\*)([^=*]{1,99}?)[-=*]{2,}+:?|([^:,;\t]+):")
_RULED_LINE = re.compile(r"[-=_*+|: ]{3,}")
_SUSPECT = re.compile(r'(?m)^[ \t"|:]*+(?:#|//|;;;|\[|==|--|__|\*\*)|:[ \t,;]*+$')
_LABEL = re.compile(r"\s*+([^:,;|\t]++):\s+(?=\S)")  # as in `Trees: oak, elm`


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
