"""The bytes of a file or of standard input, unpacked if they are gzipped, up to a limit."""

import gzip
import io
import math
import sys
import zlib
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from equilibrium.support.errors import InputError

MAX_BYTES = 500_000_000

# The files that a command has read, which it must not then replace. The command line sets it.
files_read: ContextVar[set[Path]] = ContextVar("files_read")


def was_read(path: Path) -> bool:
    return any(one.exists() and one.samefile(path) for one in files_read.get(set()))


def read_bytes(path: Path | None, name: str, most_packing: float = math.inf) -> bytes:
    """A file's contents, or with no path standard input's."""
    try:
        if path is None:
            data = _read_past(sys.stdin.buffer, MAX_BYTES)
        else:
            files_read.get(set()).add(path)
            require_small(path.stat().st_size, name)
            with path.open("rb") as stream:
                data = _read_past(stream, MAX_BYTES)
    except OSError as error:
        raise InputError(
            f"Cannot read {path or name}: {error.strerror}. Check the path."
        ) from error
    return unpacked(data, name, most_packing)


def unpacked(data: bytes, name: str, most_packing: float = math.inf) -> bytes:
    """Past a megabyte, gzipped data may grow to `most_packing` times its size."""
    if data.startswith(b"\x1f\x8b"):
        most = int(min(MAX_BYTES, max(1 << 20, most_packing * len(data))))
        try:
            data = _read_past(gzip.GzipFile(fileobj=io.BytesIO(data)), most)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name} is a damaged gzip file. Fetch or pack it again.") from error
        if most < len(data) and most < MAX_BYTES:
            raise InputError(
                f"{name} unpacks to over {most_packing} times its size, so it is refused."
            )
    require_small(len(data), name)
    return data


def _read_past(stream: BinaryIO | gzip.GzipFile, most: int) -> bytes:
    """Everything, or else a little more than `most`. One read would reserve that much memory."""
    whole = io.BytesIO()
    while whole.tell() <= most and (block := stream.read(1 << 20)):
        whole.write(block)
    return whole.getvalue()


def require_small(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{name} holds more than {MAX_BYTES // 10**6} MB, which is the limit. "
            "Cut it down first."
        )
