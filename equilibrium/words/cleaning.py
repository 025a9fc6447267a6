"""From entries to a word list: normalizing, merging, and dropping with a count of each reason."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import compress

import numpy as np

from equilibrium.support.arrays import Ints, totals
from equilibrium.support.errors import InputError, option
from equilibrium.words.entries import Entries, is_marked_entry, is_word_or_phrase
from equilibrium.words.letters import (
    MAX_LENGTH,
    MAX_LETTERS,
    canonical,
    holds_any,
    lengths_of,
    letter_uses,
)
from equilibrium.words.options import ReadOptions
from equilibrium.words.origins import Origins
from equilibrium.words.refusal import DoubtError
from equilibrium.words.wordlist import Dropped, WordList

EXAMPLES = 5
STRAY_SHARE = 0.1  # words in other scripts are strays if they are fewer than this
RARE_SHARE = 0.01  # the most that may go to bring the alphabet within the limit
_NOT_WORDS = ("with non-letters", "phrases", "too long")
_JAPANESE = dict.fromkeys(["HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"], "CJK")


class _Sieve:
    """Entries on their way to being a list."""

    def __init__(self, entries: Entries) -> None:
        self.words, self.weights = entries.texts, entries.weights
        self.dropped: dict[str, Dropped] = {}
        self.places = np.arange(len(self.words))  # of the words left, among the entries
        self.stands_for = self.places.copy()  # for each entry, the first with the same word
        self.reasons: dict[str, Ints] = {}  # the places dropped for each
        for reason, lost in {"titles or headers": entries.skipped, **entries.left_out}.items():
            self.record(reason, lost)

    def record(self, reason: str, lost: list[str]) -> None:
        if lost:
            self.dropped[reason] = Dropped(len(lost), tuple(text[:70] for text in lost[:EXAMPLES]))

    def drop(self, reason: str, marked: Iterable[object]) -> None:
        lost = np.fromiter(marked, bool, len(self.words))
        if lost.any():
            self.record(reason, list(compress(self.words, lost.tolist())))
            self.reasons[reason], self.places = self.places[lost], self.places[~lost]
            self.words = list(compress(self.words, (~lost).tolist()))
            self.weights = None if self.weights is None else self.weights[~lost]

    def merge(self) -> None:
        """Keep each word where it first stood, with the sum of its weights."""
        text = "\n".join(self.words)
        keys = self.words if (same := canonical(text)) == text else same.split("\n")
        first = _first_places(keys)
        self.stands_for[self.places] = self.places[first]
        if self.weights is not None:
            self.weights = totals(first, self.weights, len(first))
        self.drop("repeats", first != np.arange(len(first)))


def _first_places(keys: list[str]) -> Ints:
    """Where each key first stands. Only the keys that share a hash need a dictionary."""
    hashes, first = np.fromiter(map(hash, keys), np.int64, len(keys)), np.arange(len(keys))
    ordered = np.sort(hashes)
    suspects = np.flatnonzero(np.isin(hashes, ordered[1:][np.diff(ordered) == 0]))
    places: dict[str, int] = {}
    first[suspects] = [places.setdefault(keys[place], place) for place in suspects.tolist()]
    return first


def clean(
    entries: Entries, name: str, options: ReadOptions, excluded: Collection[str] = ()
) -> WordList:
    sieve = _Sieve(entries)
    if options.category is not None:
        wanted = _category_named(options.category, entries, name)
        sieve.drop("in other categories", (one != wanted for one in entries.categories or ()))
    if options.drop_capitalized:
        sieve.drop("capitalized", (text[:1] != text[:1].lower() for text in sieve.words))
    _keep_words(sieve, options)
    sieve.merge()
    if excluded:
        sieve.drop("excluded", (canonical(word) in excluded for word in sieve.words))
    if not options.keep_strays:
        _drop_strays(sieve)
    _keep_heaviest(sieve, name, options)

    if not sieve.words:
        others = [{"word_column": 1}, *entries.alternatives[1:]] if entries.alternatives else []
        raise DoubtError(
            _why_empty(name, sieve.dropped), {"keep_phrases": True}, {"keep_marks": True}, *others
        )
    if sieve.weights is not None and not (sieve.weights.any() and np.isfinite(sieve.weights).all()):
        raise DoubtError(
            f"The weights in {name} are all 0, or too large to add.", {"weight_column": "none"}
        )
    return WordList(
        tuple(sieve.words), sieve.weights, name, options.spelling, entries.shape, sieve.dropped,
        tuple(entries.notes), Origins(entries, sieve.places, sieve.stands_for, sieve.reasons),
        options.rules,
    )  # fmt: skip


def lost_share(words: WordList) -> float:
    """The share of the entries that were dropped for not being words."""
    lost = sum(one.count for reason, one in words.dropped.items() if reason in _NOT_WORDS)
    return lost / (len(words) + sum(one.count for one in words.dropped.values()))


def _category_named(typed: str, entries: Entries, name: str) -> str:
    names = [one for one in dict.fromkeys(entries.categories or ()) if one]
    for fits in (str.__eq__, lambda one, other: one.casefold() == other.strip().casefold()):
        if found := [one for one in names if fits(one, typed)]:
            return found[0]
    has = f"It has {', '.join(names[:30])}." if names else "It has none."
    raise InputError(f"{name} has no category {typed!r}. {has}")


def _keep_words(sieve: _Sieve, options: ReadOptions) -> None:
    if not sieve.words:
        return
    text = "\n".join(sieve.words)
    if text.count("\n") >= len(sieve.words):
        text = "\n".join(word.replace("\n", "\ufffd") for word in sieve.words)
    text = options.spelling.normalize(text)
    sieve.words = (re.sub(" +", " ", text) if "  " in text else text).split("\n")
    if not all(map(str.isalpha, sieve.words)):
        sieve.words = list(map(str.strip, sieve.words))
        is_kept = is_marked_entry if options.keep_marks else is_word_or_phrase
        sieve.drop("with non-letters", (not (w.isalpha() or is_kept(w)) for w in sieve.words))
        if not (options.keep_phrases or options.keep_marks):
            sieve.drop("phrases", (" " in word or "-" in word for word in sieve.words))
    if max(map(len, sieve.words), default=0) > MAX_LENGTH:
        sieve.drop("too long", (length > MAX_LENGTH for length in lengths_of(sieve.words)))


def _script(letter: str) -> str:
    script = unicodedata.name(letter[0], "?").split()[0]
    return _JAPANESE.get(script, script)


def _drop_strays(sieve: _Sieve) -> None:
    """Drop the few words in other scripts, and then any few that keep the alphabet too large."""
    if all(map(str.isascii, sieve.words)):
        return
    uses = letter_uses(sieve.words)
    scripts: Counter[str] = Counter()
    for letter, count in uses.items():
        scripts[_script(letter)] += count
    main, size = scripts.most_common(1)[0]
    foreign = {letter for letter in uses if _script(letter) not in (main, "COMBINING", "MODIFIER")}
    allowed = STRAY_SHARE if len(uses) <= MAX_LETTERS else 0.5
    if foreign and 1 - size / uses.total() < allowed:
        sieve.drop("in another script", map(holds_any(foreign), sieve.words))
        uses = letter_uses(sieve.words)
    if len(uses) > MAX_LETTERS:
        rare = list(map(holds_any(dict(uses.most_common()[MAX_LETTERS:])), sieve.words))
        if sum(rare) <= RARE_SHARE * len(rare):
            sieve.drop("with very rare letters", rare)


def _keep_heaviest(sieve: _Sieve, name: str, options: ReadOptions) -> None:
    if options.min_weight is not None:
        if sieve.weights is None:
            raise InputError(
                f"{option('min_weight')} needs weights, and {name} has none. Try {option('top')}."
            )
        sieve.drop("below --min-weight", sieve.weights < options.min_weight)
    if options.top is not None:
        weights = np.ones(len(sieve.words)) if sieve.weights is None else sieve.weights
        ranks = np.argsort(np.argsort(-weights, kind="stable"))
        sieve.drop("beyond --top", ranks >= options.top)


def _why_empty(name: str, dropped: dict[str, Dropped]) -> str:
    if not dropped:
        return f"{name} has no words. Give a file with one word a line."
    reasons = ", ".join(f"{lost.count:,} {reason}" for reason, lost in dropped.items())
    return f"{name} has no words left after dropping {reasons}."
