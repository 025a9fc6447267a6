"""A text file's lines, less its comments and its headings. A heading names a category."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from equilibrium.words.options import require_few_entries

# `# Name`, `// Name`, `[Name]`, `== Name ==`, `**Name**` and `Name:`
_COMMENT = re.compile(r'[ "]*(?:#(?![,;\t|]\w)|//)[#/\s]*(.*)')
_HEADING = re.compile(
    r"\s*(?:\[([^\[\]]+)\]|(?:={2,}|-{2,}|\*\*)([^=*]*\w[^=*]*)[-=*]{2,}:?|([^:,;\t]+):)\s*"
)
_SUSPECT = re.compile(r'(?m)^[ \t"]*(?:#|//|\[|==|--|\*\*)|:[ \t]*$')
MOST_LINES_FOR_BLOCKS = 100_000


@dataclass(frozen=True)
class Headings:
    names: dict[int, str]  # by line number
    skipped: list[str]  # those that were no comments

    def over(self, lines: Sequence[int]) -> list[str] | None:
        """The heading above each line. A lone comment at the top is no category."""
        if not self.names:
            return None
        places = np.searchsorted(list(self.names), lines)
        if len(np.unique(places)) < 2 and not self.skipped:
            return None
        names = ["", *self.names.values()]
        return [names[place] for place in places.tolist()]


def split_lines(text: str, name: str, skip: int | None = None) -> tuple[list[str], Headings]:
    """The lines, with comments, headings and skipped lines left blank so that numbering holds."""
    if (breaks := text.count("\n")) > 1_000_000:
        require_few_entries(breaks - text.count("\n\n"), name)
    lines, headings = text.split("\n"), Headings({}, [])
    lines[: skip or 0] = [""] * len(lines[: skip or 0])
    index = place = 0
    is_marked = any(mark in text for mark in ("#", "//", "[", "==", "--", "**", ":"))
    for suspect in _SUSPECT.finditer(text) if is_marked else ():
        index, place = index + text.count("\n", place, suspect.start()), suspect.start()
        if found := _COMMENT.match(lines[index]) or _HEADING.fullmatch(lines[index]):
            headings.skipped.extend([found[0].strip()] * (found.re is _HEADING))
            headings.names[index + 1] = found[found.lastindex or 0].strip(' -#:",;')
            lines[index] = ""
    if not headings.names and len(lines) < MOST_LINES_FOR_BLOCKS:
        for index in _block_heads(lines):
            headings.names[index + 1], lines[index] = lines[index].strip(), ""
            headings.skipped.append(headings.names[index + 1])
    return lines, headings


def stands_out(line: str, rest: list[str]) -> bool:
    """Whether the line has capitals in a way that none of the rest has."""
    return any(case(line) and not any(map(case, rest)) for case in (str.istitle, str.isupper))


def _block_heads(lines: list[str]) -> list[int]:
    """Where blank lines part the file and every part opens in capitals of its own, those lines."""
    runs = groupby(range(len(lines)), lambda index: bool(lines[index].strip()))
    blocks = [block for filled, run in runs if filled and len(block := list(run)) > 1]
    rest = [lines[index] for block in blocks for index in block[1:]]
    heads = [block[0] for block in blocks]
    is_plain = all(re.fullmatch(r"[\w &'’-]+", lines[index].strip()) for index in heads)
    if len(heads) > 1 and is_plain and all(stands_out(lines[index], rest) for index in heads):
        return heads
    return []
