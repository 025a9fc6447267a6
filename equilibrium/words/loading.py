"""Loading a word list, or a language's words and their frequencies, from wherever they are."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

import numpy as np

from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError, missing_extra, option, refusal
from equilibrium.support.files import MOST_PACKING, PathLike, read_bytes, unpacked
from equilibrium.support.limits import Budget, Limits
from equilibrium.words import frames
from equilibrium.words.cleaning import clean, loses_most, other_readings
from equilibrium.words.house_rules import CommonOptions, HouseRules, RuleOptions
from equilibrium.words.language import BUNDLED, bundled
from equilibrium.words.letters import Spelling
from equilibrium.words.options import DoubtError, Reading, ReadingError, ReadOptions, Remedy
from equilibrium.words.reader.account import ONE_A_LINE, Attempt, Entries
from equilibrium.words.reader.formats import read_file
from equilibrium.words.reader.names import checked
from equilibrium.words.wordlist import WordList

Source = PathLike | Iterable[str] | Mapping[str, float]  # pandas objects are iterables
Words = WordList | Source
Reader = Callable[[Attempt], Entries]

FIRST_WORDS = 4  # that a remedy shows
ENOUGH_WORDS = 2000  # to show a language by themselves
NEAR_LANGUAGE = 9  # in langcodes' distance: no and nb, hr and sh, but not af and nl
SIGMOID_CENTRE = 3000
SIGMOID_WIDTH = 10


def load_words(source: Source = "english", *more: Source, **options: Any) -> WordList:
    """Read a word list from a file or from memory.

    Args:
        source: A file, "english", "british", "wordfreq:LANG", "-" for standard input, some words,
            words with their weights, or a DataFrame, which is read as the same table in a file
            would be.
        *more: Further sources. Each source's name is then the category of its words.
        **options: Any field of `ReadOptions`, such as `word_column`, `top` or `fold_accents`. They
            are the command line's options for reading, and the house rules.

    Raises:
        ReadingError: If a file can be read in several ways. Its `readings` hold the options that
            work.

    >>> words = eq.load_words(["Oak", "elm", "oak", "R2D2"])
    >>> words.words
    ('oak', 'elm')
    >>> words.summary
    'Read 2 words from the list (words); dropped 1 with non-letters, 1 repeats.'
    """
    choices = ReadOptions(**options)
    if isinstance(source, str) and source.startswith("wordfreq:"):
        choices = replace(choices, language=choices.language or source.removeprefix("wordfreq:"))
    words = _load([_reader(one) for one in (source, *more)], choices)
    named = [one for one in (source, *more) if isinstance(one, str | os.PathLike) and one != "-"]
    return replace(words, sources=tuple(map(str, named))) if len(named) > len(more) else words


def load_bytes(data: bytes, name: str, **options: Any) -> WordList:
    """Read a file's contents, which are already in memory. The name may hint at their shape."""
    reader = partial(read_file, unpacked(data, name, MOST_PACKING), None)
    return _load([(name, reader)], ReadOptions(**options))


def as_word_list(
    words: Words, spelling: Spelling | None = None, *, keep_marks: bool = False
) -> WordList:
    """A word list as it is, or else loaded.

    Phrases and foreign words in a Python list were put there on purpose, so they are kept.
    """
    if isinstance(words, WordList):
        must_fold = spelling and spelling.fold_accents and not words.spelling.fold_accents
        return words.with_accents_folded() if must_fold else words
    is_typed = not (isinstance(words, str | os.PathLike) or frames.is_frame(words))
    return load_words(
        words,
        keep_phrases=is_typed,
        keep_strays=is_typed,
        keep_marks=keep_marks,
        **(spelling or Spelling()).options,
    )


def words_and_budget(
    words: Words,
    options: CommonOptions,
    usual_seconds: float | None = None,
    *,
    for_people: bool = False,
) -> tuple[WordList, Budget]:
    """How a public function begins: it starts the clock, and loads its list under any house rules.

    `usual_seconds` is the time limit if the options have none. Every function in which people play
    reads the list `for_people`, so that they all play the same game.
    """
    limits: dict[str, Any] = dict(options)
    rules = {name: limits.pop(name) for name in RuleOptions.__annotations__ if name in limits}
    keeps_accents = limits.pop("keep_accents", False)
    budget = Budget.of(cast(Limits, limits), usual_seconds)
    word_list = as_word_list(words, keep_marks=for_people)
    if keeps_accents:
        word_list = replace(word_list, keeps_accents=True)
    if rules:
        house_rules = HouseRules.parse(word_list.spelling, **word_list.rules.options | rules)
        word_list = replace(word_list, rules=house_rules)
    return word_list.for_people() if for_people else word_list, budget


def _load(readers: list[tuple[str, Reader]], choices: ReadOptions) -> WordList:
    """Read the sources, or else refuse them with the remedies that have been seen to work."""
    excluded = _excluded(choices)
    names = ", ".join(name for name, _ in readers)

    def read(remedy: Remedy) -> WordList:
        attempt = Attempt(names, replace(choices, **remedy), is_only_source=not readers[1:])
        parts: dict[str, Entries] = {}
        for name, reader in readers:
            stem = re.sub(r"(\.\w{1,4})+$", "", name)
            category = f"{stem} {len(parts) + 1}" if stem in parts else stem
            entries = parts[category] = reader(replace(attempt, name=name))
        if len(parts) > 1:
            entries = Entries.joined(f"{len(parts)} lists", parts.items())
        return clean(entries, attempt, excluded)

    def read_or_doubt(remedy: Remedy) -> WordList:
        words = read(remedy)
        _doubt_the_losses(words, lambda more: read(remedy | more))
        return words

    try:
        return read_or_doubt({})
    except DoubtError as doubt:
        raise ReadingError(str(doubt), _tried(doubt.remedies, read_or_doubt)) from None


def _doubt_the_losses(words: WordList, read: Callable[[Remedy], WordList]) -> None:
    """A text may lose most of its entries only if no other reading keeps twice as many words."""
    options = words.options
    is_table = "-separated" in words.shape
    is_text = is_table or words.shape == ONE_A_LINE
    if not is_text or options.shape or options.separator or not loses_most(words):
        return
    remedies = other_readings(words.shape, words.dropped, options)
    # Keeping marks always gives more words, and so does cutting up the phrases that are wanted.
    unfair = [{"keep_marks": True}, {"shape": "words"} if options.keep_phrases else {}]
    readings = _tried([remedy for remedy in remedies if remedy not in unfair], read, steps=1)
    if any(reading.words > 2 * len(words) for reading in readings):
        cause = f"Most of {words.name} would be dropped. {words.summary}"
        better = [reading.options for reading in readings if reading.words > len(words)]
        as_it_is = {"shape": "table" if is_table else "lines"}
        raise DoubtError(cause, *better, as_it_is, {"keep_marks": True})


def _tried(
    remedies: Iterable[Remedy], read: Callable[[Remedy], WordList], steps: int = 2
) -> list[Reading]:
    """The remedies that give words. Of several that give the same, the simplest is kept.

    A remedy can lead to another doubt, as a column does to a weight. It may take that many `steps`.
    """
    readings: dict[int, Reading] = {}

    def attempt(remedy: Remedy, steps: int) -> None:
        try:
            words = read(remedy)
        except DoubtError as doubt:
            for more in doubt.remedies if steps > 1 else ():
                would_play_the_syntax = "keep_marks" in more and "shape" in remedy
                if more.keys().isdisjoint(remedy) and not would_play_the_syntax:
                    attempt(remedy | more, steps - 1)
        except InputError:
            return
        else:
            outcome = hash((words.words, words.probabilities.tobytes()))
            reading = Reading(remedy, len(words), words.words[:FIRST_WORDS])
            if outcome not in readings or len(remedy) < len(readings[outcome].options):
                readings[outcome] = reading

    for remedy in remedies:
        attempt(remedy, steps)
    return list(readings.values())


def _reader(source: Source) -> tuple[str, Reader]:
    """The source's name, and a function that reads it as often as is needed."""
    if frames.is_frame(source):
        return "the DataFrame", partial(_read_frame, source)
    if not isinstance(source, str | os.PathLike):
        return "the list", _in_memory(source)
    if isinstance(source, str) and source.startswith("wordfreq:"):
        return source, partial(_read_wordfreq, source.removeprefix("wordfreq:"))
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


def _read_frame(frame: Any, attempt: Attempt) -> Entries:
    """As the CSV file of the same table, except that no rule need guess its separator or header.

    The index is a column unless it only numbers the rows. Numbered columns have no header.
    """
    has_header = frame.columns.dtype.kind not in "iu"
    has_index = frame.index.dtype.kind not in "iu"
    label = (frame.index.name or "word") if frame.index.nlevels == 1 else None
    data = frame.to_csv(header=has_header, index=has_index, index_label=label).encode()
    header = has_header if attempt.options.header is None else attempt.options.header
    return read_file(data, None, attempt.overriding(separator=",", header=header, encoding=None))


def _in_memory(source: Any) -> Reader:
    """From some words, or a mapping to their weights."""
    if frames.is_series(source) and frames.is_by_word(source):
        source = frames.weights_by_word(source)
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise refusal("words", "a file, a list of words or a mapping to their weights", source)
    texts = ["" if frames.is_missing(word) else str(word).strip() for word in source]

    def read(attempt: Attempt) -> Entries:
        if not isinstance(source, Mapping) or attempt.options.weight_column == "none":
            return Entries.listed("words", texts)
        try:
            weights = np.fromiter(source.values(), float)
        except (TypeError, ValueError) as error:
            raise InputError("Each word must map to one number, which is its weight.") from error
        return Entries.listed("words", texts, checked(weights, lambda n: f"The word {texts[n]!r}"))

    return read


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
    return set(map(options.spelling.played, entries.texts))


@cache
def english() -> WordList:
    return load_words("english")


def language_of(words: WordList, vocabulary: WordList | None) -> WordList:
    """The vocabulary; or else English for a small list that is in it; or else the list."""
    is_small = len(words) < ENOUGH_WORDS
    return vocabulary or (english() if is_small and words.is_english else words)


def _wordfreq(language: str, purpose: str) -> dict[str, float]:
    """From the optional wordfreq package. Its data is only ever read at run time."""
    try:
        import wordfreq
    except ImportError as error:
        raise missing_extra(purpose, "frequencies") from error
    from langcodes import closest_match

    known: dict[str, Any] = wordfreq.available_languages()
    try:  # wordfreq itself would settle for any language that its speakers might understand
        match = closest_match(language, list(known), max_distance=NEAR_LANGUAGE)[0]
    except ValueError:
        match = "und"
    if match not in known:
        raise InputError(
            f"wordfreq has no language {language!r}. It has {', '.join(sorted(known))}."
        )
    table: dict[str, float] = wordfreq.get_frequency_dict(match)
    return table


def _read_wordfreq(language: str, attempt: Attempt) -> Entries:
    table = _wordfreq(language, f"{option('words')} wordfreq:")
    # It writes each digit of a longer number as 0, so `00th` stands for many words and is none.
    table = {word: share for word, share in table.items() if not re.search(r"\d\d", word)}
    entries = Entries.listed("word frequencies", list(table), np.array(list(table.values())))
    if language == "el":  # wordfreq spells a final sigma like any other
        entries.texts = [re.sub(r"(?<=.)σ$", "ς", word) for word in entries.texts]
    if language == "de":
        attempt.notes.append("wordfreq spells ß as ss.")
    return entries


def frequencies_of(words: Sequence[str], spelling: Spelling) -> Floats:
    """Each word's frequency in the spelling's language, or English. Unknown words get 0."""
    table = _wordfreq(spelling.code or "en", "A frequency chooser")
    from wordfreq.preprocess import preprocess_text

    def keys(texts: Iterable[str]) -> list[str]:
        """By wordfreq's rules, which merge ß with ss, and Cyrillic Serbian with Latin."""
        return list(preprocess_text("\n".join(texts), spelling.code or "en").split("\n"))

    merged: dict[str, float] = defaultdict(float)
    listed = keys([spelling.normalize("\n".join(table))])
    for key, frequency in zip(listed, table.values(), strict=True):
        merged[key] += frequency

    def frequency_of(key: str) -> float:
        """A phrase is as frequent as its rarest word."""
        pieces = re.findall(r"[^\s,.:;!?&-]+", key)
        return merged.get(key) or min((merged.get(piece, 0.0) for piece in pieces), default=0.0)

    return np.array([frequency_of(key) for key in keys(words)])


def sigmoid_weights(frequencies: Floats, centre: float = SIGMOID_CENTRE) -> Floats:
    """A logistic curve over frequency rank: 1/2 at `centre`. The list spans a width of 10."""
    ranks = np.argsort(np.argsort(-frequencies, kind="stable")) + 1
    return np.asarray((1 + np.tanh(SIGMOID_WIDTH * (centre - ranks) / len(ranks) / 2)) / 2)
