"""Hunspell dictionaries: the stems that are words by themselves."""

import re
import unicodedata
from pathlib import Path

import numpy as np

from equilibrium.support.reading import read_bytes
from equilibrium.words.options import require_few_entries
from equilibrium.words.reader.entries import Entries
from equilibrium.words.reader.grid import COMMENTS, Attempt

_ENTRY = re.compile(r"((?:[^/\t\\]|\\/?)*?)(?:/(\S*).*|\t.*| \w\w:.*)?")
_AFFIX = re.compile(
    r"(?m)^([PS])FX +(\S+) +(\S+) +([^\s/]+)/?(\S*) +((?:[^\s\[\]]|\[[^\s\[\]]+\])+)"
)


def is_hunspell(data: bytes, name: str) -> bool:
    """Its first line counts the others. In a file of another name, it must count them well."""
    counted = re.match(rb"(?:\xef\xbb\xbf)?\s*(\d{1,9})[ \t]*([#\t].*)?[\r\n]", data)
    if not counted or ".dic" in name.lower():
        return bool(counted)
    lines = data.strip().count(b"\n")
    return (
        abs(int(counted[1]) - lines) <= lines / 10
        and len(re.findall(rb"[^\s/]/\w", data[:4000])) > 2
    )


class _Affixes:
    """What the .aff file says of the stems."""

    def __init__(self, text: str) -> None:
        self._lines: dict[str, list[list[str]]] = {}
        for key, values in re.findall(r"(?m)^\ufeff?[ \t]*(?![PS]FX)([A-Z]+)[ \t]+(\S.*)", text):
            self._lines.setdefault(key, []).append(values.split())
        self._aliases = [values[0] for values in self._lines.get("AF", [])]  # first, their number
        self._kind = self.value("FLAG")
        self._needs_affix = {self.value("NEEDAFFIX"), self.value("PSEUDOROOT")}
        self._in_compound = self.value("ONLYINCOMPOUND")
        self._idle: dict[str, list[str]] = {}  # by flag: the stems that an affix leaves as they are
        for kind, flag, old, new, more, condition in _AFFIX.findall(text.replace("\t", " ")):
            if old == new and {*self._needs_affix, self._in_compound}.isdisjoint(self.flags(more)):
                pattern = re.sub(r"[^\w.\[\]^]", lambda mark: "\\" + mark[0], condition)
                self._idle.setdefault(flag, []).append(
                    f"{pattern}$" if kind == "S" else f"^{pattern}"
                )

    def stands_alone(self, stem: str, flags: list[str]) -> bool:
        """A stem that needs an affix may have one that changes nothing, as most French ones do."""
        if self._in_compound in flags:
            return False
        return self._needs_affix.isdisjoint(flags) or any(
            re.search(pattern, stem) for flag in flags for pattern in self._idle.get(flag, ())
        )

    def value(self, key: str) -> str | None:
        return self._lines[key][0][0] if key in self._lines else None

    def flags(self, text: str) -> list[str]:
        if text.isdecimal() and 0 < int(text) < len(self._aliases):
            text = self._aliases[int(text)]
        if self._kind == "num":
            return text.split(",")
        return re.findall(".." if self._kind == "long" else ".", text)

    def converted(self, text: str) -> str:
        """As Hunspell would print it. Composing accents is left to the spelling."""
        pairs = (values[:2] for values in self._lines.get("OCONV", []) if len(values) > 1)
        table = {old: new for old, new in pairs if unicodedata.normalize("NFC", old) != new}
        table |= dict.fromkeys(self.value("IGNORE") or "", "")
        longest_first = "|".join(map(re.escape, sorted(table, key=len, reverse=True)))
        return re.sub(longest_first, lambda match: table[match[0]], text) if table else text


def rules_beside(path: Path | None, data: bytes, encoding: str | None) -> tuple[bytes, str | None]:
    """The .aff file, and the dictionary's encoding: the one given, or the one it sets."""
    beside = path and path.with_name(re.sub(r"(?i)\.dic(\.gz)?$", "", path.name) + ".aff")
    rules = read_bytes(beside, beside.name) if beside and beside.is_file() else b""
    declared = re.search(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*SET\s+(?:microsoft-)?([\w-]+)", rules)
    if declared and not encoding and not data.startswith((b"\xef\xbb\xbf", b"\xff\xfe")):
        encoding = declared[1].decode().removesuffix("-2533")  # Python calls that TIS620
    return rules, encoding


def read_stems(text: str, rules: str, attempt: Attempt) -> Entries:
    """Without the stems that the rules forbid, or allow only as parts of words."""
    require_few_entries(text.count("\n"), attempt.name)
    affixes = _Affixes(rules)
    forbidding = affixes.value("FORBIDDENWORD")
    forbidden = set()
    stems: dict[int, str] = {}  # by line
    bound: dict[int, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        is_count = (
            not stems and not bound and line.strip()[:1].isdecimal() and line.split()[0].isdecimal()
        )
        if is_count or line.startswith(("\t", " ", "/", "#")):
            attempt.leave_out(COMMENTS, [line.strip()], [number] if line.strip() else [])
        elif line:
            found = _ENTRY.fullmatch(line)
            stem, flags = (found[1].strip(), affixes.flags(found[2] or "")) if found else (line, [])
            if forbidding in flags:
                forbidden.add(stem)
            (stems if affixes.stands_alone(stem, flags) else bound)[number] = stem
    banned = [number for number, stem in stems.items() if stem in forbidden]
    attempt.leave_out("forbidden", [stems.pop(number) for number in banned], banned)
    attempt.leave_out("only parts of words", bound.values(), list(bound))
    attempt.notes.append(
        "A Hunspell dictionary lists stems, so plurals and other forms are missing."
    )
    if not rules:
        attempt.notes.append("It has no .aff file beside it, so some stems may be no words.")
    texts = affixes.converted("\n".join(stems.values())).split("\n") if stems else []
    return Entries("Hunspell dictionary", texts, np.array(list(stems), int))
