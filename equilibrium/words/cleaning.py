"""From entries to a word list: normalizing, merging, and dropping with a count of each reason."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import compress, groupby

import numpy as np

from equilibrium.support.arrays import Ints, totals
from equilibrium.support.errors import InputError, option
from equilibrium.words import letters
from equilibrium.words.house_rules import HouseRules, RuleOptions
from equilibrium.words.language import is_english, require_one_capital_i
from equilibrium.words.letters import MAX_LENGTH, MAX_LETTERS, canonical, holds_any, letter_uses
from equilibrium.words.options import UNWEIGHTED, DoubtError, ReadOptions, Remedy
from equilibrium.words.reader import account
from equilibrium.words.reader.account import Attempt, Entries, Origins
from equilibrium.words.reader.names import folded, has_letter
from equilibrium.words.wordlist import Dropped, WordList

EXAMPLES = 5
STRAY_SHARE = 0.1  # words in other scripts are strays if they are fewer than this
RARE_SHARE = 0.01  # the most that may go to bring the alphabet within the limit
OTHER_CATEGORIES = "in other categories"  # the reason for what `category` leaves out
_NOT_WORDS = ("with non-letters", "phrases", "too long")


class _Sieve:
    """Entries on their way to being a list."""

    def __init__(self, entries: Entries, dropped: dict[str, Dropped]) -> None:
        self.words = entries.texts
        self.weights = entries.weights
        self.dropped = dropped
        self.places = np.arange(len(self.words))  # of the words left, among the entries
        self.stands_for = self.places.copy()  # for each entry, the first with the same word
        self.fates = self.places.copy()  # as in `Origins`

    def drop(self, reason: str, marked: Iterable[object]) -> None:
        lost = np.fromiter(marked, bool, len(self.words))
        if lost.any():
            texts = list(compress(self.words, lost.tolist()))
            self.dropped[reason] = _dropped(texts, len(texts))
            self.fates[self.places[lost]] = -len(self.dropped)
            self.places = self.places[~lost]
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


def _joined(texts: list[str], gap: str) -> str:
    """One string that can be split at the gap again, even if some of the texts hold it."""
    joined = gap.join(texts)
    if joined.count(gap) < len(texts):
        return joined
    return gap.join(text.replace(gap, "\ufffd") for text in texts)


def _first_places(keys: list[str]) -> Ints:
    """Where each key first stands. Only the keys that share a hash need a dictionary."""
    hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
    first = np.arange(len(keys))
    ordered = np.sort(hashes)
    suspects = np.flatnonzero(np.isin(hashes, ordered[1:][np.diff(ordered) == 0]))
    places: dict[str, int] = {}
    first[suspects] = [places.setdefault(keys[place], place) for place in suspects.tolist()]
    return first


def clean(entries: Entries, attempt: Attempt, excluded: Collection[str] = ()) -> WordList:
    name = attempt.name
    options = attempt.options
    spellings: dict[str, str] = {}  # of each category, as it is first written
    labels = dict.fromkeys(entries.categories or ())
    same = {label: spellings.setdefault(folded(label), label) for label in labels}
    if len(spellings) < len(same):
        entries.categories = [same[label] for label in entries.categories or ()]

    dropped = _set_aside(attempt)
    passed_over = {why: dropped.pop(why) for why in account.NEVER_ENTRIES if why in dropped}
    sieve = _Sieve(entries, dropped)
    if options.category is not None:
        wanted = spellings.get(folded(options.category))
        if not wanted:
            known = ", ".join([label[:40] for label in spellings.values() if label][:30])
            raise InputError(
                f"{name} has no category {options.category!r}. It has {known or 'none'}."
            )
        sieve.drop(OTHER_CATEGORIES, (one != wanted for one in entries.categories or ()))
    if options.drop_capitalized:
        sieve.drop("capitalized", (text[:1] != text[:1].lower() for text in sieve.words))
    if options.language is None:
        require_one_capital_i(sieve.words, name)
    _keep_words(sieve, options)
    sieve.merge()
    if excluded:
        sieve.drop("excluded", (canonical(word) in excluded for word in sieve.words))
    if not options.keep_strays:
        _drop_strays(sieve)
    _keep_heaviest(sieve, name, options)

    if not sieve.words:
        remedies = other_readings(entries.shape, dropped, options)
        raise DoubtError(_why_empty(name, entries, dropped), *remedies)
    if sieve.weights is not None and not (sieve.weights.any() and np.isfinite(sieve.weights).all()):
        raise DoubtError(f"The weights in {name} are all 0, or too large to add.", UNWEIGHTED)
    sieve.fates[sieve.places] = np.arange(len(sieve.places))
    fates = sieve.fates[sieve.stands_for]
    texts = _joined(entries.texts, account.GAP)
    rules = {name: getattr(options, name) for name in RuleOptions.__annotations__}
    words = WordList(
        words=tuple(sieve.words),
        weights=sieve.weights,
        name=name,
        spelling=options.spelling,
        shape=entries.shape,
        dropped=dropped,
        notes=tuple(dict.fromkeys(attempt.notes)),
        _origins=Origins(texts, entries.lines, entries.categories, fates, attempt.left_out),
        rules=HouseRules.parse(options.spelling, **rules),
        passed_over=passed_over,
        keeps_accents=options.keep_accents,
        options=options,
    )
    return replace(words, is_english=entries.shape == "bundled list" or is_english(words))


def _dropped(texts: list[str], count: int) -> Dropped:
    return Dropped(count, tuple(text[:70] for text in texts[:EXAMPLES]))


def _set_aside(attempt: Attempt) -> dict[str, Dropped]:
    """What the reader left out, by reason. The cells of a title's row count as one."""
    found: dict[str, Dropped] = {}
    for reason, joined, lines in attempt.left_out:
        if reason == account.TITLES:
            rows = groupby(zip(lines, joined.split(account.GAP), strict=True), lambda cell: cell[0])
            texts = [" ".join(text for _, text in row) for _, row in rows]
            new = _dropped(texts, len(texts))
        else:
            new = _dropped(joined.split(account.GAP, EXAMPLES), len(lines))
        old = found.get(reason, Dropped(0, ()))
        found[reason] = _dropped([*old.examples, *new.examples], old.count + new.count)
    return found


def other_readings(shape: str, dropped: dict[str, Dropped], options: ReadOptions) -> list[Remedy]:
    """What could make words of the entries that were dropped as none."""
    examples = [text for why in dropped if why in _NOT_WORDS for text in dropped[why].examples]
    remedies: list[Remedy] = [{"keep_phrases": True}, {"word_column": 1}]
    if shape == account.ONE_A_LINE:
        remedies.append({"shape": "hunspell" if "/" in "".join(examples) else "words"})
    elif shape.endswith("map"):
        remedies.append({"word_column": 2})
    elif shape.startswith(("comma", "semicolon", "colon", "dash")):
        remedies.append({"separator": "space", "word_column": 1})
    remedies.append({"keep_marks": True})
    return [one for one in remedies if examples and not any(getattr(options, name) for name in one)]


def loses_most(words: WordList) -> bool:
    """Whether over half of the entries were dropped for not being words."""
    counts = {why: one.count for why, one in words.dropped.items() if why != account.TITLES}
    return 2 * sum(counts.get(one, 0) for one in _NOT_WORDS) > len(words) + sum(counts.values())


def _keep_words(sieve: _Sieve, options: ReadOptions) -> None:
    if not sieve.words:
        return
    text = options.spelling.normalize(_joined(sieve.words, "\n"))
    sieve.words = (re.sub(" +", " ", text) if "  " in text else text).split("\n")
    if not all(map(str.isalpha, sieve.words)):
        sieve.words = list(map(str.strip, sieve.words))
        is_kept = letters.is_marked_entry if options.keep_marks else letters.is_word_or_phrase
        sieve.drop("with non-letters", (not (w.isalpha() or is_kept(w)) for w in sieve.words))
        if not (options.keep_phrases or options.keep_marks):
            sieve.drop("phrases", (" " in word or "-" in word for word in sieve.words))
    if max(map(len, sieve.words), default=0) > MAX_LENGTH:
        sieve.drop("too long", (length > MAX_LENGTH for length in letters.lengths_of(sieve.words)))


def _drop_strays(sieve: _Sieve) -> None:
    """Drop the few words in other scripts, and then any few that keep the alphabet too large."""
    if all(map(str.isascii, sieve.words)):
        return
    uses = letter_uses(sieve.words)
    (main, size), *_ = letters.scripts_of(uses).items()
    own = (main, "COMBINING", "MODIFIER")
    foreign = {letter for letter in uses if letters.script_of(letter) not in own}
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


def _why_empty(name: str, entries: Entries, dropped: dict[str, Dropped]) -> str:
    if not entries.texts:
        return f"{name} has no words. Give a file with one word a line."
    if not any(map(has_letter, entries.texts)):
        return (
            f"{name} has no words, since none of its entries has a letter to guess. Only Wordle "
            "can be played with numbers or equations."
        )
    reasons = ", ".join(f"{lost.count:,} {reason}" for reason, lost in dropped.items())
    return f"{name} has no words left after dropping {reasons}."
