"""From a file's bytes to its entries. Its name is a hint that its content must bear out."""

import json
import re
from pathlib import Path

from equilibrium.support.errors import InputError, option
from equilibrium.words.reader import hunspell
from equilibrium.words.reader.entries import Entries
from equilibrium.words.reader.grid import SKIPPED, Attempt
from equilibrium.words.reader.lines import text_grid
from equilibrium.words.reader.nested import read_tree
from equilibrium.words.reader.source_code import LEXERS, read_code
from equilibrium.words.reader.table import read_grid
from equilibrium.words.reader.trees import NO_CHARACTER, parse_json, parse_yaml
from equilibrium.words.refusal import EncodingError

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


def read_file(data: bytes, path: Path | None, attempt: Attempt) -> Entries:
    name = attempt.name
    options = attempt.options
    for start, description in _DOCUMENTS.items():
        if re.match(start, data, re.DOTALL):
            raise InputError(f"{name} is {description}")
    if options.shape == "xlsx" or data.startswith(b"PK\x03\x04"):
        from equilibrium.words.reader.workbook import workbook_grid  # openpyxl is slow to import

        _refuse_unused(("separator", "encoding"), "a workbook", attempt)
        return read_grid(workbook_grid(data, attempt), attempt)
    _refuse_unused(("sheet",), "text", attempt)
    if options.shape == "hunspell" or (not options.shape and hunspell.is_hunspell(data, name)):
        _refuse_unused(("separator", *_TABLE_OPTIONS), "a Hunspell dictionary", attempt)
        rules, encoding = hunspell.rules_beside(path, data, options.encoding)
        text = _text(data, encoding, attempt)
        return hunspell.read_stems(text, rules.decode(encoding or "utf-8", "replace"), attempt)
    text = _text(data, options.encoding, attempt)
    shape = options.shape or _shape(text, attempt)
    if shape not in _NESTED:
        return read_grid(text_grid(text, attempt), attempt)
    _refuse_unused(("separator",), _NESTED[shape], attempt)
    try:
        if shape == "code":
            return read_code(text, attempt)
        tree = parse_json(text, attempt) if shape == "json" else parse_yaml(text, name)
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

    def ends_in(*endings: str) -> bool:
        return attempt.name.lower().removesuffix(".gz").endswith(endings)

    start = text[:100_000]
    if attempt.options.separator and not ends_in(".json", ".jsonl", ".yaml", ".yml", *LEXERS):
        return "text"
    if ends_in(".yaml", ".yml") and re.search(r"(?m)^ *(- |[\[{&]|---)|:\s", start):
        return "yaml"
    if re.match(r'\s*[\[{]\s*["\[\]{}]', start):
        return "json"
    if ends_in(".json", ".jsonl") and re.search(r"(?m)^ *[\[{]", start):
        return "json"
    if ends_in(*LEXERS) and re.search(r"""[=(\[{:]\s*+\w?["'`]""", start):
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
    attempt.take_lines(lines, range(1, len(lines)), SKIPPED)
    return "\n".join(lines)
