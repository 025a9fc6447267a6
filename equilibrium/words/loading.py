"""Loading a word list from wherever it is."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.words.cleaning import clean
from equilibrium.words.decoding import decode, read_bytes
from equilibrium.words.entries import Entries
from equilibrium.words.formats import is_hunspell, read_hunspell, read_json, read_workbook
from equilibrium.words.frequencies import wordfreq_entries
from equilibrium.words.letters import canonical
from equilibrium.words.numbers import checked
from equilibrium.words.options import ReadOptions
from equilibrium.words.spelling import Spelling
from equilibrium.words.text import read_text
from equilibrium.words.wordlist import WordList

BUNDLED = ("english", "british")

Source = PathLike | Iterable[str] | Mapping[str, float]
Words = WordList | Source


def load_words(source: Source = "english", **options: Any) -> WordList:
    """Read a file, a bundled list, `wordfreq:LANG`, `-` (standard input), or words in memory.

    The options are the fields of `ReadOptions`.
    """
    choices = ReadOptions(**options)
    if isinstance(source, str) and source.startswith("wordfreq:"):
        language = source.removeprefix("wordfreq:")
        name, entries = source, wordfreq_entries(language)
        choices = replace(choices, language=choices.language or language)
    elif isinstance(source, str) or hasattr(source, "__fspath__"):
        name, entries = _read(source, choices)  # type: ignore[arg-type]
    else:
        name, entries = "the list", _in_memory(source)
    return clean(entries, name, choices, _excluded(choices))


def as_word_list(words: Words, spelling: Spelling | None = None) -> WordList:
    """A word list as it is, or else loaded. Phrases given in memory are meant, so they stay."""
    if isinstance(words, WordList):
        return words
    meant = not isinstance(words, str | Path)
    return load_words(
        words, keep_phrases=meant, keep_strays=meant, **asdict(spelling or Spelling())
    )


def _bundled(name: str) -> Path:
    installed = Path(__file__).with_name("bundled") / f"{name}.txt"
    return (
        installed
        if installed.exists()
        else Path(__file__).parents[2] / "wordlists" / installed.name
    )


def _read(source: PathLike, options: ReadOptions) -> tuple[str, Entries]:
    if source in BUNDLED:
        words = _bundled(str(source)).read_text("ascii").split()
        return str(source), Entries(words, None, "bundled list")
    path = None if source == "-" else Path(source)
    name = "standard input" if path is None else path.name or str(path)
    if path is not None and not path.exists():
        raise InputError(
            f"There is no file {path}. Give a file, {', '.join(BUNDLED)} or wordfreq:LANG."
        )
    data, shape = read_bytes(path, name), options.shape
    if shape == "xlsx" or (shape is None and data.startswith(b"PK\x03\x04")):
        return name, read_workbook(data, name, options)
    if shape == "hunspell" or (shape is None and is_hunspell(data, name)):
        return name, read_hunspell(data, path, name, options)
    text = decode(data, name, options.encoding)
    del data
    if shape == "json" or (shape is None and _is_json(text, name)):
        return name, read_json(text, name, options)
    return name, read_text(text, name, options)


def _is_json(text: str, name: str) -> bool:
    named = re.search(r"(?i)\.jsonl?(\.gz)?$", name)
    return bool(re.match(r'\s*[\[{]\s*["\[\]{}]', text) or (named and text.strip()))


def _in_memory(words: Iterable[str]) -> Entries:
    entries = Entries([str(word).strip() for word in words], None, "words")
    if isinstance(words, Mapping):
        weights = np.array(list(words.values()), float)
        entries.weights = checked(weights, lambda index: f"The word {entries.texts[index]!r}")
    return entries


def _excluded(options: ReadOptions) -> set[str]:
    if options.exclude is None:
        return set()
    plain = ReadOptions(weight_column="none", keep_phrases=True)
    try:
        _, entries = _read(options.exclude, plain)
    except InputError:
        if options.encoding is None:
            raise
        _, entries = _read(options.exclude, replace(plain, encoding=options.encoding))
    return {canonical(options.spelling.normalize(text)) for text in entries.texts}
