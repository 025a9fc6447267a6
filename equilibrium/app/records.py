"""The app's small files, which outlast a restart. docs/formats.md has their fields."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from equilibrium.support.errors import log
from equilibrium.support.files import write_atomically

FORMAT = 1

Record = TypeVar("Record")


def save_record(record: Any, file: Path) -> None:
    """`record` is a dataclass."""
    write_atomically(file, json.dumps({"format": FORMAT, **asdict(record)}, indent=1) + "\n")


def load_records(folder: Path, name: str, make: Callable[..., Record]) -> dict[str, Record]:
    """The record in each folder that has a file of that name, by the folder's name.

    One that is damaged, or from a later version, is passed over and left as it is.
    """
    records = {}
    for file in sorted(folder.glob(f"*/{name}")):
        try:
            fields = dict(json.loads(file.read_bytes()))
            if fields.pop("format", None) != FORMAT:
                raise ValueError("it is in another format")
            records[file.parent.name] = make(**fields)
        except (OSError, ValueError, TypeError) as error:
            log.warning("The app cannot show %s: %s.", file, error)
    return records
