"""Files with a structure of their own: JSON, Hunspell dictionaries and Excel workbooks."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from equilibrium.support.errors import InputError, option
from equilibrium.words.decoding import decode, read_bytes, require_small
from equilibrium.words.entries import Entries, is_word
from equilibrium.words.numbers import NUMERIC, parse_weights
from equilibrium.words.options import ReadOptions, require_few_entries
from equilibrium.words.tables import SAMPLE, WORD_NAMES, read_table
from equilibrium.words.text import split_lines


class _Pairs(list[tuple[str, Any]]):
    """A JSON object that keeps repeated keys."""


def read_json(text: str, name: str, options: ReadOptions) -> Entries:
    """An array of words, pairs or records; a map from word to weight; or one of those, wrapped."""
    containers = max(text.count("{"), text.count("["))
    require_few_entries(containers if containers > 100 else text.count(","), name)
    value = _parse_json(text, name)
    while isinstance(value, _Pairs) and (inner := _wrapped(value, name, options)) is not None:
        value = inner
    if isinstance(value, _Pairs):
        return _read_map(value, name, options)
    if not isinstance(value, list):
        raise InputError(f"{name} holds no list of words. Give a JSON array or map.")
    if not any(isinstance(item, list) for item in value):
        return Entries(
            [item.strip() if isinstance(item, str) else json.dumps(item) for item in value],
            None,
            "JSON array",
        )
    if not all(isinstance(item, list) for item in value):
        raise InputError(f"{name} mixes plain entries with records. Make them all of one kind.")
    return _read_records(value, name, options)


def _parse_json(text: str, name: str) -> Any:
    decoder = json.JSONDecoder(object_pairs_hook=_Pairs, parse_int=str)
    try:
        lines = text.strip().split("\n", 2)
        if len(lines) > 1 and all(re.fullmatch(r"\{.*\}", line.strip()) for line in lines[:2]):
            return [decoder.decode(line) for line in text.split("\n") if line.strip()]
        return decoder.decode(text)
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply. Give a flat JSON array or map.") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name} is not valid JSON: {error.msg} at line {error.lineno}. Correct it, or read it "
            f"as text with {option('shape', 'lines')}."
        ) from error


def _wrapped(pairs: _Pairs, name: str, options: ReadOptions) -> Any:
    """The list inside an object such as {"title": ..., "words": [...]}, if it is one."""
    inner = {key: value for key, value in pairs if isinstance(value, list)}
    if not inner or (
        all(isinstance(value, _Pairs) for _, value in pairs[: max(2, SAMPLE)]) and len(pairs) > 2
    ):
        return None
    if options.word_column in inner:
        return inner[str(options.word_column)]
    named = [key for key in inner if WORD_NAMES.fullmatch(key) or key in ("weights", "data")]
    if len(inner) == 1 or (
        len(named) == 1 and all(isinstance(inner[key], _Pairs) for key in inner if key not in named)
    ):
        return inner[(named or list(inner))[0]]
    raise InputError(
        f"{name} holds several lists ({', '.join(list(inner)[:5])}). Choose one with "
        f"{option('word_column')}."
    )


def _read_map(pairs: _Pairs, name: str, options: ReadOptions) -> Entries:
    if pairs and all(isinstance(value, _Pairs) for _, value in pairs):
        records = [_Pairs([("word", key), *value]) for key, value in pairs]
        return _read_records(records, name, options)
    entries = Entries([key.strip() for key, _ in pairs], None, "JSON map")
    values = [value for _, value in pairs]
    if all(key.isdecimal() for key, _ in pairs):
        entries.texts = list(map(_cell, values))
    elif options.weight_column != "none" and any(
        NUMERIC.match(_cell(value)) or isinstance(value, float) for value in values
    ):
        cells = list(map(_cell, values))
        entries.weights = parse_weights(
            cells, options.decimal or ".", lambda i: f"Entry {i + 1} of {name}"
        )
    return entries


def _read_records(records: list[Any], name: str, options: ReadOptions) -> Entries:
    keyed = all(isinstance(record, _Pairs) for record in records)
    keys = (
        list(dict.fromkeys(key for record in records[:SAMPLE] for key, _ in record))
        if keyed
        else []
    )

    def rows() -> Iterator[tuple[int, list[str]]]:
        if keyed:
            yield 0, keys
        for number, record in enumerate(records, 1):
            yield number, list(map(_cell, map(dict(record).get, keys) if keyed else record))

    told = replace(options, header=keyed or options.header, skip_lines=0)
    try:
        entries = read_table(rows(), name, "JSON records", told, usual_decimal=".")
    except InputError as error:
        raise InputError(re.sub("^Line", "Record", str(error))) from error
    entries.skipped = [] if keyed else entries.skipped
    return entries


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else "[]" if isinstance(value, list) else str(value)


def is_hunspell(data: bytes, name: str) -> bool:
    counted = re.match(rb"(\xef\xbb\xbf)?\s*\d+[ \t]*(#.*)?[\r\n]", data)
    flagged = len(re.findall(rb"[^\s/]/\w", data[:4000])) > 2
    return bool(counted) and (flagged or ".dic" in name.lower())


def read_hunspell(data: bytes, path: Path | None, name: str, options: ReadOptions) -> Entries:
    """The stems of a .dic file, in the encoding that the .aff file beside it names."""
    encoding = options.encoding
    affixes = path and path.with_name(re.sub(r"(?i)\.dic(\.gz)?$", "", path.name) + ".aff")
    if (
        affixes
        and affixes.is_file()
        and not encoding
        and not data.startswith((b"\xef\xbb\xbf", b"\xff\xfe"))
    ):
        declared = re.search(
            rb"(?m)^\W*SET\s+(?:microsoft-)?([\w-]+)", read_bytes(affixes, affixes.name)
        )
        encoding = declared[1].decode() if declared else None
    lines = split_lines(decode(data, name, encoding), name)
    lines = [line for line in lines if line.strip() and not line.startswith(("\t", " ", "/"))]
    stems = [re.split(r"/|\t| \w\w:", line, maxsplit=1)[0].strip() for line in lines]
    entries = Entries(
        stems[1:] if stems and stems[0][:1].isdecimal() else stems, None, "Hunspell dictionary"
    )
    entries.notes.append(
        "A Hunspell dictionary lists stems, so plurals and other forms are missing."
    )
    return entries


def read_workbook(data: bytes, name: str, options: ReadOptions) -> Entries:
    """The first sheet that holds anything."""
    from openpyxl import load_workbook

    try:
        require_small(
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist), name
        )
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = ((sheet.title, _sheet_rows(sheet, options)) for sheet in book.worksheets)
            title, rows = next((sheet for sheet in sheets if sheet[1]), ("", []))
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{name} is not a readable .xlsx workbook. Unpack it, or save it again as .xlsx or CSV."
        ) from error
    if len(rows) > 2 and rows[1][0] > rows[0][0] + 1 and not is_word("".join(rows[0][1]).strip()):
        rows = rows if any(cell[:1].isdecimal() for cell in rows[0][1]) else rows[1:]
    entries = read_table(rows, name, f"sheet {title}", options, usual_decimal=".")
    if len(book.worksheets) > 1:
        entries.notes.append(f"Only the sheet {title} was read.")
    return entries


def _sheet_rows(sheet: Any, options: ReadOptions) -> list[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs record them wrongly
    rows = enumerate((list(map(_cell, row)) for row in sheet.iter_rows(values_only=True)), 1)
    return [
        (line, row)
        for line, row in rows
        if line > (options.skip_lines or 0) and "".join(row).strip()
    ]
