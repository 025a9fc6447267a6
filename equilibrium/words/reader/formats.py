"""From a file's bytes to its entries. Its name is a hint that its content must bear out."""

import io
import json
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from equilibrium.support.errors import InputError, option
from equilibrium.support.files import read_bytes, require_small
from equilibrium.words.options import EncodingError
from equilibrium.words.reader import account
from equilibrium.words.reader.account import Attempt, Cells, Entries, Grid, spread
from equilibrium.words.reader.lines import text_grid
from equilibrium.words.reader.names import is_entry
from equilibrium.words.reader.nested import NO_CHARACTER, parse_json, parse_yaml, read_tree
from equilibrium.words.reader.source_code import LEXERS, read_code
from equilibrium.words.reader.table import read_grid
from equilibrium.words.reader.titles import title_lines

ENOUGH_ENTRIES = 8  # to be a list, however long a workbook's other sheets are
_AS_TEXT = "Open it, and use Save As to save it as plain text (.txt)."
_AS_SHEET = "Open it, and use Save As to save it as .xlsx or as CSV text."
_DOCUMENTS = {
    rb"%PDF-": "a PDF document. Copy its words into a plain text file (.txt).",
    rb"\{\\rtf": f"a rich text (.rtf) document. {_AS_TEXT}",
    rb"PK\x03\x04.*word/document": f"a Word (.docx) document. {_AS_TEXT}",
    rb"PK\x03\x04.*opendocument\.text": f"an OpenDocument (.odt) document. {_AS_TEXT}",
    rb"PK\x03\x04.*opendocument\.spreadsheet": f"an OpenDocument (.ods) spreadsheet. {_AS_SHEET}",
    rb"\xd0\xcf\x11\xe0.*W\0o\0r\0d\0D\0o\0c": f"an old Word (.doc) document. {_AS_TEXT}",
    rb"\xd0\xcf\x11\xe0": f"an old Excel (.xls) workbook, or one with a password. {_AS_SHEET}",
}
_NESTED = {"json": "JSON", "yaml": "YAML", "code": "source code"}
_TABLE_OPTIONS = ("word_column", "weight_column", "category_column")
_ARRAY = r"""[\[{(]\s*+["']"""
_DECLARATION = re.compile(
    rf"""(?m)^[^\n"'#=]{{0,99}}[\w\]] *+:?=[^\n"'=]{{0,99}}{_ARRAY}|\A\s*\[\s*'"""
)

_ENTRY = re.compile(r"((?:[^/\t\\]|\\/?)*?)(?:/(\S*).*|\t.*| \w\w:.*)?")
_AFFIX = re.compile(
    r"(?m)^([PS])FX +(\S+) +(\S+) +([^\s/]+)/?(\S*) +((?:[^\s\[\]]|\[[^\s\[\]]+\])+)"
)


def read_file(data: bytes, path: Path | None, attempt: Attempt) -> Entries:
    name = attempt.name
    options = attempt.options
    for start, description in _DOCUMENTS.items():
        if re.match(start, data, re.DOTALL):
            raise InputError(f"{name} is {description}")
    if options.shape == "xlsx" or data.startswith(b"PK\x03\x04"):
        _refuse_unused(("separator", "encoding"), "a workbook", attempt)
        return read_grid(_workbook_grid(data, attempt), attempt)
    _refuse_unused(("sheet",), "text", attempt)
    if options.shape == "hunspell" or (not options.shape and _is_hunspell(data, name)):
        _refuse_unused(("separator", *_TABLE_OPTIONS), "a Hunspell dictionary", attempt)
        return _read_hunspell(data, path, attempt)
    text = _text(data, options.encoding, attempt)
    shape = options.shape or _shape(text, attempt)
    if shape not in _NESTED:
        return read_grid(text_grid(text, attempt), attempt)
    _refuse_unused(("separator",), _NESTED[shape], attempt)
    try:
        if shape == "code":
            return read_code(text, attempt)
        tree = parse_json(text, attempt) if shape == "json" else parse_yaml(text, attempt)
        return read_tree(tree, _NESTED[shape], attempt)
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply. Give a flat array or map.") from error


def _refuse_unused(names: tuple[str, ...], kind: str, attempt: Attempt) -> None:
    """Among several files, an option that means nothing here may be meant for another."""
    given = [name for name in names if getattr(attempt.options, name) not in (None, "none")]
    if given and attempt.is_only_source:
        raise InputError(f"{attempt.name} is {kind}, so {option(given[0])} does not apply to it.")


def _shape(text: str, attempt: Attempt) -> str:
    """JSON, YAML or source code if the content shows it, and otherwise plain text."""
    ends_in = attempt.name.lower().removesuffix(".gz").endswith
    start = text[:100_000]
    if attempt.options.separator and not ends_in((".json", ".jsonl", ".yaml", ".yml", *LEXERS)):
        return "text"
    if ends_in((".yaml", ".yml")) and re.search(r"(?m)^ *(- |[\[{&]|---)|:\s", start):
        return "yaml"
    if re.match(r'\s*[\[{]\s*["\[\]{}]', start):
        return "json"
    if ends_in((".json", ".jsonl")) and re.search(r"(?m)^ *[\[{]", start):
        return "json"
    if ends_in(tuple(LEXERS)) and re.search(r"""[=(\[{:]\s*+\w?["'`]""", start):
        return "code"
    return "code" if _DECLARATION.search(start[:5000]) else "text"


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with every line ending made LF."""
    advice = (
        f"Name its encoding with {option('encoding')}, such as cp1252 (Western), cp1250 (Central "
        "European) or cp1251 (Cyrillic), or save it as UTF-8."
    )
    try:
        text = data.decode(encoding or json.detect_encoding(data))
    except LookupError as error:
        raise InputError(f"{encoding} is no known encoding of {name}. {advice}") from error
    except ValueError as error:
        raise EncodingError(f"{name} is not {encoding or 'UTF-8'} text. {advice}") from error
    if "\0" in text or (encoding and NO_CHARACTER.search(text)):
        raise EncodingError(f"{name} is not text. {advice}")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _text(data: bytes, encoding: str | None, attempt: Attempt) -> str:
    """The text, with any skipped lines left blank so that the others keep their numbers."""
    text = decode(data, attempt.name, encoding)
    lines = f"{text}\n".split("\n", min(attempt.options.skip_lines or 0, len(text)))
    attempt.take_lines(lines, range(1, len(lines)), account.SKIPPED)
    return "\n".join(lines)


def _is_hunspell(data: bytes, name: str) -> bool:
    """Its first line counts the others. In a file of another name, it must count them well."""
    counted = re.match(rb"(?:\xef\xbb\xbf)?\s*(\d{1,9})[ \t]*([#\t].*)?[\r\n]", data)
    if not counted or ".dic" in name.lower():
        return bool(counted)
    lines = data.strip().count(b"\n")
    has_flags = len(re.findall(rb"[^\s/]/\w", data[:4000])) > 2
    return has_flags and abs(int(counted[1]) - lines) <= lines / 10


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
                anchored = f"{pattern}$" if kind == "S" else f"^{pattern}"
                self._idle.setdefault(flag, []).append(anchored)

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


def _read_hunspell(data: bytes, path: Path | None, attempt: Attempt) -> Entries:
    """Without the stems that the .aff file forbids, or allows only as parts of words."""
    beside = path and path.with_name(re.sub(r"(?i)\.dic(\.gz)?$", "", path.name) + ".aff")
    rules = read_bytes(beside, beside.name) if beside and beside.is_file() else b""
    encoding = attempt.options.encoding
    declared = re.search(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*SET\s+(?:microsoft-)?([\w-]+)", rules)
    if declared and not encoding and not data.startswith((b"\xef\xbb\xbf", b"\xff\xfe")):
        encoding = declared[1].decode().removesuffix("-2533")  # Python calls that TIS620
    text = _text(data, encoding, attempt)
    attempt.require_few(text.count("\n"))
    affixes = _Affixes(rules.decode(encoding or "utf-8", "replace"))
    forbidding = affixes.value("FORBIDDENWORD")
    forbidden = set()
    stems: dict[int, str] = {}  # by line
    bound: dict[int, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        is_count = not (stems or bound) and re.match(r"\s*\d+(?!\S)", line)
        if is_count or line.startswith(("\t", " ", "/", "#")):
            attempt.leave_out(account.COMMENTS, [line.strip()], [number] if line.strip() else [])
        elif line:
            found = _ENTRY.fullmatch(line)
            stem, flags = (found[1].strip(), affixes.flags(found[2] or "")) if found else (line, [])
            if forbidding in flags:
                forbidden.add(stem)
            (stems if affixes.stands_alone(stem, flags) else bound)[number] = stem
    banned = [number for number, stem in stems.items() if stem in forbidden]
    attempt.leave_out("forbidden", [stems.pop(number) for number in banned], banned)
    attempt.leave_out("only parts of words", bound.values(), list(bound))
    attempt.notes.append("A Hunspell dictionary lists stems, so forms such as plurals are missing.")
    if not rules:
        attempt.notes.append("It has no .aff file beside it, so some stems may be no words.")
    texts = affixes.converted("\n".join(stems.values())).split("\n") if stems else []
    return Entries("Hunspell dictionary", texts, np.array(list(stems), int))


def _workbook_grid(data: bytes, attempt: Attempt) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore"):
            title, cells = _chosen_sheet(data, attempt)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{attempt.name} is not a readable .xlsx workbook. Unpack it, or save it again as "
            ".xlsx or CSV."
        ) from error
    is_skipped = cells.lines <= (attempt.options.skip_lines or 0)
    cells = attempt.without(cells, is_skipped, account.SKIPPED)
    numbers = cells.row_numbers()[: account.TOP_ROWS].tolist()
    top = {row: list(cells.row(row).values()) for row in numbers}
    cells = attempt.without(cells, np.isin(cells.rows, title_lines(top, attempt)), account.TITLES)
    return Grid(cells, f"sheet {title}", attempt.options.shape == "words")


def _chosen_sheet(data: bytes, attempt: Attempt) -> tuple[str, Cells]:
    """The first that is shown and holds a list."""
    from openpyxl import load_workbook  # only now, since it is slow to import

    name = attempt.name
    chosen = attempt.options.sheet
    require_small(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist), name)
    book = load_workbook(io.BytesIO(data), read_only=True)
    shown = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    attempt.sheets += shown
    if chosen not in (None, *book.sheetnames):
        raise InputError(f"{name} has no sheet {chosen}. It has {', '.join(shown)}.")
    sheets = {}
    sizes = {}
    for title in [chosen] if chosen else shown:
        sheets[title] = Cells.of_places(_cells(book[title]))
        sizes[title] = _count_entries(sheets[title])
        if sizes[title] >= ENOUGH_ENTRIES:
            break
    enough = min(ENOUGH_ENTRIES, 0.75 * max(sizes.values()))
    title = next(one for one, size in sizes.items() if size >= enough)
    _require_values(book[title], name)
    if others := ", ".join(one for one in shown if one != title):
        attempt.notes.append(
            f"Only the sheet {title} was read. {option('sheet')} picks another: {others}."
        )
    return title, sheets[title]


def _stored(sheet: Any, *, data_only: bool) -> Iterator[dict[str, Any]]:
    """Only the cells that the file holds. `iter_rows` would make up all those between them."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    parser = WorkSheetParser(
        sheet._get_source(), sheet._shared_strings, data_only, book.epoch, book._date_formats
    )
    return (cell for _, row in parser.parse() for cell in row)


def _cells(sheet: Any) -> list[tuple[str, int, int, int]]:
    """Excel writes a control character as `_x000D_`, and a cell's lines are one entry."""
    from openpyxl.utils.escape import unescape

    cells = [
        (" ".join(unescape(str(one["value"])).split()), one["row"], one["row"], one["column"] - 1)
        for one in _stored(sheet, data_only=True)
        if one["value"] is not None
    ]
    return sorted(cells, key=lambda cell: cell[2:])


def _count_entries(cells: Cells) -> int:
    """The rows that hold a short entry. A cover's sentences, and labels such as `Name:`, do not."""
    rows = (list(cells.row(number).values()) for number in spread(cells.row_numbers().tolist()))
    return sum(
        not row[0].endswith(":") and any(is_entry(text) and text.count(" ") < 3 for text in row)
        for row in rows
    )


def _require_values(sheet: Any, name: str) -> None:
    if not re.search(rb"<(\w+:)?f[ >]", sheet._get_source().read()):
        return
    values = _stored(sheet, data_only=True)
    formulas = _stored(sheet, data_only=False)
    for stored, written in zip(values, formulas, strict=True):
        if written["data_type"] == "f" and stored["value"] is None and stored["data_type"] == "n":
            raise InputError(
                f"Row {stored['row']} of {name} has a formula with no stored value. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
