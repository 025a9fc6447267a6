"""From a file or standard input to bytes, and from bytes to text. No encoding is guessed."""

import codecs
import gzip
import io
import re
import sys
import zlib
from pathlib import Path
from typing import BinaryIO

from equilibrium.support.errors import InputError, option
from equilibrium.words.options import MAX_BYTES
from equilibrium.words.refusal import DoubtError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_COMMON = ("cp1252", "cp1251", "cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r")
_KIN = (("cp1252", "cp1250", "iso8859-2"), ("cp1251", "koi8-r"))  # easily taken for each other


def read_bytes(path: Path | None, name: str, most_packing: int = MAX_BYTES) -> bytes:
    """A file's contents, or with no path standard input's, unpacked if they are gzipped."""
    try:
        if path is None:
            data = _read_past(sys.stdin.buffer, MAX_BYTES)
        else:
            require_small(path.stat().st_size, name)
            with path.open("rb") as stream:
                data = _read_past(stream, MAX_BYTES)
    except OSError as error:
        raise InputError(
            f"Cannot read {path or name}: {error.strerror}. Check the path."
        ) from error
    if data.startswith(b"\x1f\x8b"):
        most = min(MAX_BYTES, max(1 << 20, most_packing * len(data)))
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


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with every line ending made LF."""
    marked = next((found for mark, found in _MARKS.items() if data.startswith(mark)), None)
    chosen = encoding or marked or "utf-8"
    try:
        text = data.decode(chosen)
    except LookupError as error:
        raise InputError(
            f"Unknown {option('encoding')} {chosen}. Try one such as cp1252."
        ) from error
    except UnicodeError as error:
        raise _undecodable(data, name, chosen, getattr(error, "start", 0)) from error
    if "\0" in text:
        raise _undecodable(data, name, chosen, 0)
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _undecodable(data: bytes, name: str, encoding: str, place: int) -> InputError:
    likely = _likely_encoding(data[max(0, place - 10_000) & ~1 :][:100_000])
    if likely is None:
        return InputError(f"{name} is not {encoding} text. Save it as UTF-8 text, CSV or .xlsx.")
    likely_ones = dict.fromkeys([likely, *next((kin for kin in _KIN if likely in kin), ())])
    return DoubtError(
        f"{name} is not {encoding} text.", *({"encoding": one} for one in likely_ones)
    )


def _likely_encoding(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes

    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if even or odd:
        return "utf-16-le" if odd > 8 * even else "utf-16-be" if even > 8 * odd else None
    # Western words have an accent here and there; other alphabets have runs of high bytes.
    if not re.search(rb"[\x80-\xff]{3}|[\x81\x8d\x8f\x90\x9d\xa1-\xbf]", sample):
        return "cp1252"
    if len(sample) < 200 and not re.search(rb"[A-Za-z]", sample):
        return "cp1251"  # too little to tell by, and the commonest
    best = from_bytes(sample, cp_isolation=list(_COMMON)).best() or from_bytes(sample).best()
    return best.encoding if best else "cp1252"
