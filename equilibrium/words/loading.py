"""Loading a word list from wherever it is."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np

from equilibrium.support.budget import Budget, Limits
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.support.reading import read_bytes, unpacked
from equilibrium.words.cleaning import clean, lost_share, other_readings
from equilibrium.words.frequencies import wordfreq_entries
from equilibrium.words.house_rules import CommonOptions, HouseRules, RuleOptions
from equilibrium.words.letters import canonical
from equilibrium.words.options import ReadOptions
from equilibrium.words.reader.entries import Entries
from equilibrium.words.reader.formats import read_file
from equilibrium.words.reader.grid import ONE_A_LINE, Attempt
from equilibrium.words.reader.numbers import checked
from equilibrium.words.refusal import DoubtError, ReadingError, Remedy, tried
from equilibrium.words.spelling import Spelling
from equilibrium.words.wordlist import WordList

BUNDLED = ("english", "british")
MOST_PACKING = 100  # how many times its size an upload may unpack to

Source = PathLike | Iterable[str] | Mapping[str, float]
Words = WordList | Source
Reader = Callable[[Attempt], Entries]


def load_words(source: Source = "english", *more: Source, **options: Any) -> WordList:
    """Read a file, a bundled list, `wordfreq:LANG`, `-` (standard input), or words in memory.

    With several sources, each one's name is the category of its words. The options are the fields
    of `ReadOptions`. A file that can be read in several ways raises `ReadingError`.
    """
    choices = ReadOptions(**options)
    if isinstance(source, str) and source.startswith("wordfreq:"):
        choices = replace(choices, language=choices.language or source.removeprefix("wordfreq:"))
    return _load([_reader(one) for one in (source, *more)], choices)


def load_bytes(data: bytes, name: str, **options: Any) -> WordList:
    """Read a file's contents, which are already in memory. The name may hint at their shape."""
    reader = partial(read_file, unpacked(data, name, MOST_PACKING), None)
    return _load([(name, reader)], ReadOptions(**options))


def as_word_list(words: Words, spelling: Spelling | None = None, marks: bool = False) -> WordList:
    """A word list as it is, or else loaded. Phrases given in memory are meant, so they stay."""
    if isinstance(words, WordList):
        return words
    meant = not isinstance(words, str | Path)
    return load_words(
        words,
        keep_phrases=meant,
        keep_strays=meant,
        keep_marks=marks,
        **(spelling or Spelling()).options,
    )


def words_and_budget(
    words: Words, settings: CommonOptions, usual_seconds: float | None = None, marks: bool = False
) -> tuple[WordList, Budget]:
    """A public function's list, under any house rules among its keywords, and its budget."""
    given: dict[str, Any] = dict(settings)
    rules = {name: given.pop(name) for name in RuleOptions.__annotations__ if name in given}
    budget = Budget.of(cast(Limits, given), usual_seconds)
    listed = as_word_list(words, None, marks)
    if rules:
        listed = replace(
            listed, rules=HouseRules.parse(listed.spelling, **listed.rules.options | rules)
        )
    return listed, budget


def bundled(name: str) -> Path:
    installed = Path(__file__).with_name("bundled") / f"{name}.txt"
    checkout = Path(__file__).parents[2] / "wordlists" / installed.name
    return installed if installed.exists() else checkout


def _load(readers: list[tuple[str, Reader]], choices: ReadOptions) -> WordList:
    """Read the sources, or else refuse them with the remedies that have been seen to work."""
    excluded = _excluded(choices)

    def read(remedy: Remedy) -> WordList:
        return _read(readers, replace(choices, **remedy), excluded)

    def read_or_doubt(remedy: Remedy) -> WordList:
        words = read(remedy)
        _doubt_the_losses(words, replace(choices, **remedy), lambda more: read(remedy | more))
        return words

    try:
        return read_or_doubt({})
    except DoubtError as doubt:
        raise ReadingError(str(doubt), tried(doubt.remedies, read_or_doubt)) from None


def _read(readers: list[tuple[str, Reader]], options: ReadOptions, excluded: set[str]) -> WordList:
    attempt = Attempt(", ".join(name for name, _ in readers), options)
    parts: dict[str, Entries] = {}
    for name, reader in readers:
        stem = re.sub(r"(\.\w{1,4})+$", "", name)
        category = f"{stem} {len(parts) + 1}" if stem in parts else stem
        parts[category] = reader(replace(attempt, name=name))
    if len(parts) == 1:
        return clean(parts[category], attempt, excluded)
    return clean(Entries.joined(f"{len(parts)} lists", parts.items()), attempt, excluded)


def _doubt_the_losses(
    words: WordList, options: ReadOptions, read: Callable[[Remedy], WordList]
) -> None:
    """A text may lose most of its entries only if no other reading keeps twice as many words."""
    shape = "lines" if words.shape == ONE_A_LINE else "table" if "-separated" in words.shape else ""
    if not shape or options.shape or options.separator or lost_share(words) <= 0.5:
        return
    remedies = other_readings(words.shape, words.dropped, options)
    # Keeping marks always gives more words, and so does cutting up the phrases that are wanted.
    unfair = [{"keep_marks": True}, {"shape": "words"} if options.keep_phrases else {}]
    readings = tried([remedy for remedy in remedies if remedy not in unfair], read, steps=1)
    if any(reading.words > 2 * len(words) for reading in readings):
        cause = f"Most of {words.name} would be dropped. {words.summary}"
        better = [reading.options for reading in readings if reading.words > len(words)]
        raise DoubtError(cause, *better, {"shape": shape}, {"keep_marks": True})


def _reader(source: Source) -> tuple[str, Reader]:
    """The source's name, and a function that reads it as often as is needed."""
    if not isinstance(source, str | os.PathLike):
        return "the list", partial(
            _in_memory, source if isinstance(source, Mapping) else list(source)
        )
    if isinstance(source, str) and source.startswith("wordfreq:"):
        return source, partial(wordfreq_entries, source.removeprefix("wordfreq:"))
    if source in BUNDLED:
        text = bundled(str(source)).read_text("ascii")
        return str(source), lambda _: Entries.listed("bundled list", text.split())
    path = None if source == "-" else Path(source)
    name = "standard input" if path is None else path.name or str(path)
    if path is not None and not path.exists():
        raise InputError(
            f"There is no file {path}. Give a file, {', '.join(BUNDLED)} or wordfreq:LANG."
        )
    return name, partial(read_file, read_bytes(path, name), path)


def _in_memory(words: Iterable[str], attempt: Attempt) -> Entries:
    entries = Entries.listed("words", [str(word).strip() for word in words])
    if isinstance(words, Mapping) and attempt.options.weight_column != "none":
        weights = np.array(list(words.values()), float)
        entries.weights = checked(weights, lambda index: f"The word {entries.texts[index]!r}")
    return entries


def _excluded(options: ReadOptions) -> set[str]:
    """That file shares the main one's encoding only if it is not UTF-8."""
    if options.exclude is None:
        return set()
    name, reader = _reader(options.exclude)
    plain = ReadOptions(weight_column="none", keep_phrases=True)
    try:
        entries = reader(Attempt(name, plain))
    except ReadingError:
        entries = reader(Attempt(name, replace(plain, encoding=options.encoding)))
    return {canonical(options.spelling.normalize(text)) for text in entries.texts}
