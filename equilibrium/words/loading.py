"""Loading a word list from wherever it is. A remedy is named only once it has been seen to work."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from equilibrium.support.budget import Budget, Limits
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.words.cleaning import clean, lost_share
from equilibrium.words.decoding import decode, read_bytes
from equilibrium.words.entries import Entries
from equilibrium.words.frequencies import wordfreq_entries
from equilibrium.words.house_rules import HouseRules, RuleOptions, Settings
from equilibrium.words.hunspell import is_hunspell, read_hunspell
from equilibrium.words.letters import canonical
from equilibrium.words.nested import is_json, read_json, read_yaml
from equilibrium.words.numbers import checked
from equilibrium.words.options import ReadOptions
from equilibrium.words.refusal import DoubtError, Reading, ReadingError, Remedy, RivalsError
from equilibrium.words.source_code import is_source_code, read_source_code
from equilibrium.words.spelling import Spelling
from equilibrium.words.text import read_text
from equilibrium.words.wordlist import WordList
from equilibrium.words.workbook import read_workbook

BUNDLED = ("english", "british")
FIRST_WORDS = 4
MOST_STEPS = 2  # a remedy can lead to another doubt, as an encoding does to a column

Source = PathLike | Iterable[str] | Mapping[str, float]
Words = WordList | Source
Reader = Callable[[ReadOptions], Entries]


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
    return _load([(name, lambda choices: _read(data, None, name, choices))], ReadOptions(**options))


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


def settled(
    words: Words, settings: Settings, usual_seconds: float | None = None, marks: bool = False
) -> tuple[WordList, Budget]:
    """A public function's list, under any house rules among its keywords, and its budget."""
    given: dict[str, Any] = dict(settings)
    rules = {name: given.pop(name) for name in RuleOptions.__annotations__ if name in given}
    budget, listed = Budget.of(cast(Limits, given), usual_seconds), as_word_list(words, None, marks)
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
    name, excluded = ", ".join(name for name, _ in readers), _excluded(choices)

    def attempt(options: ReadOptions, insist: bool = True) -> WordList:
        parts: dict[str, Entries] = {}
        for own, read in readers:
            stem = re.sub(r"(\.\w{1,4})+$", "", own)
            parts[f"{stem} {len(parts) + 1}" if stem in parts else stem] = read(options)
        entries = Entries.joined(parts, f"{len(parts)} lists") if len(parts) > 1 else parts[stem]
        words = clean(entries, name, options, excluded)
        if not insist and entries.alternatives and lost_share(words) > 0.5:
            _doubt_the_losses(words, entries.alternatives, options, attempt)
        return words

    try:
        return attempt(choices, insist=False)
    except DoubtError as doubt:
        tried = _readings(attempt, choices, doubt.remedies, MOST_STEPS)
        distinct: dict[int, Reading] = {}
        for key, reading in tried:
            distinct.setdefault(key, reading)
        if isinstance(doubt, RivalsError) and [one.options for one in distinct.values()] == [
            doubt.remedies[0]
        ]:
            return attempt(replace(choices, **doubt.remedies[0]))
        raise ReadingError(str(doubt), distinct.values()) from None


def _doubt_the_losses(
    words: WordList, shapes: list[Remedy], options: ReadOptions,
    attempt: Callable[[ReadOptions], WordList],
) -> None:  # fmt: skip
    """Most of the file was dropped. That stands only if no other reading keeps many more words."""
    others = [{"keep_phrases": True}] * (not options.keep_phrases) + shapes[1:]
    readings = _readings(attempt, options, others, 1)
    if better := [one.options for _, one in readings if one.words > 2 * len(words)]:
        others = [*better, {"keep_marks": True}, {"word_column": 1}, shapes[0]]
        raise DoubtError(f"Most of {words.name} would be dropped. {words.summary}", *others)


def _readings(
    attempt: Callable[[ReadOptions], WordList], options: ReadOptions,
    remedies: Iterable[Remedy], steps: int,
) -> Iterator[tuple[int, Reading]]:  # fmt: skip
    """The remedies that work, each with a key that is the same for the same result."""
    for remedy in remedies:
        try:
            words = attempt(replace(options, **remedy))
        except DoubtError as doubt:
            further = [remedy | more for more in doubt.remedies if not more.keys() & {"encoding"}]
            yield from _readings(attempt, options, further * (steps > 1), steps - 1)
        except InputError:
            continue
        else:
            telling = [word for word in words.words if "encoding" in remedy and not word.isascii()]
            key = hash((words.words, words.probabilities.tobytes()))
            yield key, Reading(remedy, len(words), tuple((telling or words.words)[:FIRST_WORDS]))


def _reader(source: Source) -> tuple[str, Reader]:
    """The source's name, and a function that reads it as often as is needed."""
    if not isinstance(source, str | os.PathLike):
        listed = source if isinstance(source, Mapping) else list(source)
        return "the list", lambda options: _in_memory(listed, options)
    if isinstance(source, str) and source.startswith("wordfreq:"):
        return source, lambda _: wordfreq_entries(source.removeprefix("wordfreq:"))
    if source in BUNDLED:
        text = bundled(str(source)).read_text("ascii")
        return str(source), lambda _: Entries(text.split(), None, "bundled list")
    path = None if source == "-" else Path(source)
    name = "standard input" if path is None else path.name or str(path)
    if path is not None and not path.exists():
        raise InputError(
            f"There is no file {path}. Give a file, {', '.join(BUNDLED)} or wordfreq:LANG."
        )
    data = read_bytes(path, name)
    return name, lambda options: _read(data, path, name, options)


def _read(data: bytes, path: Path | None, name: str, options: ReadOptions) -> Entries:
    shape = options.shape
    if shape == "xlsx" or data.startswith(b"PK\x03\x04"):
        return read_workbook(data, name, options)
    if shape == "hunspell" or (shape is None and is_hunspell(data, name)):
        return read_hunspell(data, path, name, options)
    text = decode(data, name, options.encoding)
    if shape == "json" or (shape is None and is_json(text, name)):
        return read_json(text, name, options)
    if shape == "yaml" or (shape is None and re.search(r"(?i)\.ya?ml(\.gz)?$", name)):
        return read_yaml(text, name, options)
    if shape == "code" or (shape is None and is_source_code(text, name)):
        return read_source_code(text)
    return read_text(text, name, options)


def _in_memory(words: Iterable[str], options: ReadOptions) -> Entries:
    entries = Entries([str(word).strip() for word in words], None, "words")
    if isinstance(words, Mapping) and options.weight_column != "none":
        weights = np.array(list(words.values()), float)
        entries.weights = checked(weights, lambda index: f"The word {entries.texts[index]!r}")
    return entries


def _excluded(options: ReadOptions) -> set[str]:
    if options.exclude is None:
        return set()
    plain, (_, read) = (
        ReadOptions(weight_column="none", keep_phrases=True),
        _reader(options.exclude),
    )
    try:
        entries = read(plain)
    except InputError:
        if options.encoding is None:
            raise
        entries = read(replace(plain, encoding=options.encoding))
    return {canonical(options.spelling.normalize(text)) for text in entries.texts}
