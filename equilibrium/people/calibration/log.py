"""A log's file as rows of named cells. docs/formats.md has its columns."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from equilibrium.support.errors import InputError, one_or_more, option, refusal
from equilibrium.support.files import PathLike, files_in, read_bytes
from equilibrium.words import frames
from equilibrium.words.reader.formats import decode

COLUMNS = (
    "word", "guesses", "misses_allowed", "won", "player", "category", "game_key",
    "reveal", "reveal_repeats", "free", "fold_accents",
)  # fmt: skip
SEPARATORS = ",;\t"
FORMULA_GUARD = re.compile("^'(?=[=+@-])")  # which keeps a spreadsheet from running a cell
NEEDED = "A log needs the column word, and either guesses or both misses_allowed and won."


class LogFile(NamedTuple):
    """A log's contents, which are already in memory."""

    name: str
    data: bytes


# A DataFrame is an iterable too.
Logs: TypeAlias = PathLike | Iterable[PathLike | LogFile] | Iterable[Mapping[str, Any]]


class Row(NamedTuple):
    """One game. `cells` has every one of `COLUMNS`, with an empty text for those that it lacks."""

    file: str
    line: int
    cells: dict[str, str]

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"


def read_rows(logs: Logs, encoding: str | None) -> list[Row]:
    """The games of one log or several.

    Games with the same `game_key` count once. Among several files, a game that has no player is
    taken for its file's.
    """
    files = _files(logs)
    rows = [row for file in files for row in _rows(file.name, _text(file, encoding))]
    if not rows:
        raise InputError(f"There are no games in {', '.join(name for name, _ in files)}.")
    distinct: dict[object, Row] = {}
    for number, row in enumerate(rows):
        key = row.cells["game_key"] or number
        # A pupil may save the same games twice, and give a name only the second time.
        if key not in distinct or not distinct[key].cells["player"]:
            distinct[key] = row
    if len(files) > 1:
        for row in rows:
            row.cells["player"] = row.cells["player"] or row.file
    return list(distinct.values())


def _text(file: LogFile, encoding: str | None) -> str:
    if file.data.startswith(b"PK\x03\x04"):
        raise InputError(f"{file.name} is a workbook or a ZIP file. A log must be saved as CSV.")
    try:
        return decode(file.data, file.name, encoding)
    except InputError as error:  # its advice is for a list's encoding
        raise InputError(
            f"{file.name} is not {encoding or 'UTF-8'} text. Save it as CSV UTF-8, or name its "
            f"encoding, as in {option('log_encoding', 'cp1252')}."
        ) from error


def _files(logs: Any) -> list[LogFile]:
    """A table in memory becomes the file that would hold it."""
    if frames.is_frame(logs):
        return [LogFile("the DataFrame", logs.to_csv(index=False).encode())]
    items = one_or_more(logs)
    if items and all(isinstance(item, Mapping) for item in items):
        text = io.StringIO()
        writer = csv.DictWriter(text, list(dict.fromkeys(name for game in items for name in game)))
        writer.writeheader()
        writer.writerows(items)
        return [LogFile("the log", text.getvalue().encode())]
    if not items or not all(isinstance(item, str | os.PathLike | LogFile) for item in items):
        raise refusal("log", "a CSV file or several, a DataFrame, or a mapping for each game", logs)
    files = [item for item in items if isinstance(item, LogFile)]
    for path in files_in([item for item in items if not isinstance(item, LogFile)], "*.csv"):
        name = "standard input" if path == "-" else str(path)
        files.append(LogFile(name, read_bytes(None if path == "-" else Path(path), name)))
    return files


def _rows(name: str, text: str) -> Iterator[Row]:
    """The header is the first line that names the column word. Any lines above it are a title."""
    lines = text.split("\n")
    start, separator = _find_header(name, lines)
    records = _records(name, lines, start, separator)
    _, titles = next(records)
    header = _names(titles)
    where = f"{name}, line {start + 1}"
    if not ("guesses" in header or {"misses_allowed", "won"} <= set(header)):
        raise InputError(f"{where}: the columns are {', '.join(filter(None, header))}. {NEEDED}")
    if twice := [column for column in COLUMNS if header.count(column) > 1]:
        raise InputError(f"{where}: two columns are called {twice[0]}. Rename one.")
    width = max(place for place, column in enumerate(header, 1) if column)
    for line, cells in records:
        if not any(cells) or _names(cells) == header:  # logs that were pasted together repeat it
            continue
        if any(cells[width:]):
            raise InputError(
                f"{name}, line {line}: it has more cells than the header has names. Put a cell "
                f"that holds {separator!r} in quotes."
            )
        named = dict(zip(header, cells, strict=False))
        if not named.get("word"):
            raise InputError(f"{name}, line {line}: it has no word.")
        for column in named.keys() & {"word", "category"}:
            named[column] = FORMULA_GUARD.sub("", named[column])
        yield Row(name, line, {column: named.get(column, "") for column in COLUMNS})


def _find_header(name: str, lines: list[str]) -> tuple[int, str]:
    """Its place among the lines, and the mark between its cells."""
    for place, line in enumerate(lines):
        for separator in SEPARATORS:
            if "word" in _names(line.split(separator)):
                return place, separator
    raise InputError(f"{name}, line 1: there is no header with the column word. {NEEDED}")


def _records(
    name: str, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line, and its cells."""
    ended = (f"{line}\n" for line in lines[start:])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: its quotes do not pair up ({error}).") from error


def _names(titles: list[str]) -> list[str]:
    """`Misses allowed` is misses_allowed."""
    return [re.sub(r"[\s-]+", "_", title.strip().strip('"').strip().lower()) for title in titles]
