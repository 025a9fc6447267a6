"""A word list: distinct words, normalized, with optional weights."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

import numpy as np

from equilibrium.support.arrays import Floats, Ints, Objects, in_safe_range, numbered, totals
from equilibrium.support.errors import InputError, log, switch
from equilibrium.support.results import counted
from equilibrium.words import letters
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import Spelling, canonical
from equilibrium.words.options import ReadOptions
from equilibrium.words.reader.account import GAP, TITLES, Entry, LeftOut, Origins, each_cell

NO_CATEGORY = "other"  # for the entries that have none, in a list that has some
NO_OPTIONS = ReadOptions()


@dataclass(frozen=True)
class Dropped:
    """The entries left out for one reason."""

    count: int  # how many
    examples: tuple[str, ...]  # the first few


@dataclass(frozen=True, eq=False, repr=False)
class WordList:
    """Words in the order read. Make one with `load_words`."""

    words: tuple[str, ...]  # as they are played
    weights: Floats | None = None  # in their order, if the list has any
    name: str = "the list"  # such as that of its file
    spelling: Spelling = field(default_factory=Spelling)
    shape: str = "words"  # how the source was understood
    dropped: dict[str, Dropped] = field(default_factory=dict)  # the entries and titles, by reason
    notes: tuple[str, ...] = ()  # the reader's remarks
    _origins: Origins | None = None
    rules: HouseRules = field(default_factory=HouseRules)
    passed_over: dict[str, Dropped] = field(default_factory=dict)  # cells such as comments and ids
    is_english: bool = False  # by its language, or else by its words
    keeps_accents: bool = False  # whether é stays apart from e even where people play
    sources: tuple[str, ...] = ()  # as a command would name them, unless it came from memory
    options: ReadOptions = NO_OPTIONS  # those by which it was read

    def __post_init__(self) -> None:
        if self.weights is not None:
            object.__setattr__(self, "weights", in_safe_range(self.weights))

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,} words from {self.name}>"

    @cached_property
    def _lengths(self) -> Ints:
        return np.fromiter(letters.lengths_of(self.words), np.uint8)

    @cached_property
    def _array(self) -> Objects:
        return np.array(self.words, object)

    @cached_property
    def counts(self) -> dict[int, int]:
        """How many words each length has."""
        return {length: int(n) for length, n in enumerate(np.bincount(self._lengths)) if n}

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """The names of the categories, in the file's order."""
        if not (self._origins and self._origins.categories):
            return ()
        kept = compress(self._origins.categories, (self._origins.fates >= 0).tolist())
        return tuple(filter(None, dict.fromkeys(kept)))

    @property
    def entries(self) -> list[Entry]:
        """Every entry as the file spells it, repeats and dropped ones too."""
        if not (origins := self._origins):
            return [Entry(word, None, word) for word in self.words]
        texts = origins.texts.split(GAP)
        categories = [name or None for name in origins.categories or [""] * len(texts)]
        played = np.append(self._array, np.full(len(self.dropped), None))[origins.fates]
        reasons = np.append(np.full(len(self), None), list(self.dropped)[::-1])[origins.fates]
        return list(map(Entry._make, zip(texts, categories, played, reasons, strict=True)))

    @property
    def left_out(self) -> list[LeftOut]:
        """Every cell of the file that gave no word, weight or category, with its line and why."""
        if not (origins := self._origins):
            return []
        texts = origins.texts.split(GAP)
        reasons = list(self.dropped)[::-1]
        lost = [
            LeftOut(texts[place], int(origins.lines[place]), reasons[origins.fates[place]])
            for place in np.flatnonzero(origins.fates < 0)
        ]
        return sorted([*lost, *each_cell(origins.other_cells)], key=lambda cell: cell.line)

    @property
    def probabilities(self) -> Floats:
        """The weights scaled to sum to 1, or equal shares if there are none."""
        weights = np.ones(len(self)) if self.weights is None else self.weights / self.weights.max()
        return np.asarray(weights / weights.sum())

    def of_length(self, length: int) -> tuple[tuple[str, ...], Floats]:
        """The words with that many letters, and their weights."""
        if length not in self.counts:
            raise self.missing_length(length)
        chosen = np.flatnonzero(self._lengths == length)
        weights = np.ones(len(chosen)) if self.weights is None else self.weights[chosen]
        return tuple(self._array[chosen].tolist()), weights

    def only(self, length: int) -> "WordList":
        """The list of the words with that many letters, which may be empty."""
        words, weights = self.of_length(length) if length in self.counts else ((), np.empty(0))
        return self.with_words(words, None if self.weights is None else weights)

    def with_words(self, words: Iterable[str], weights: Floats | None = None) -> "WordList":
        """Other words, normalized already, under this list's name, spelling and rules."""
        return WordList(
            tuple(words),
            weights,
            self.name,
            self.spelling,
            rules=self.rules,
            is_english=self.is_english,
            keeps_accents=self.keeps_accents,
        )

    def for_people(self) -> "WordList":
        """The list as people play it: with é as e, unless its language counts the two apart.

        With no language nothing says that ñ is n, so only English is folded, and only if that
        merges no two words.
        """
        is_known = self.spelling.code or self.is_english or "".join(self.words).isascii()
        if self.keeps_accents or self.spelling.fold_accents or not is_known:
            return self
        folded = self.with_accents_folded()
        if len(folded) == len(self):
            return folded
        if not self.spelling.code:
            return self
        note = (
            "Words that differ only by accents are played as one, which leaves "
            f"{len(folded):,} of {len(self):,}."
        )
        log.warning(f"{note} {switch('keep_accents')} keeps them apart.")
        return replace(folded, notes=(*self.notes, note))

    def capital(self, text: str) -> str:
        """In the language's capitals. Words that look Turkish get none unless it is given."""
        return text if self._may_be_turkish else self.spelling.capital(text)

    @cached_property
    def _may_be_turkish(self) -> bool:
        is_known = self.spelling.code or self.is_english
        return not is_known and not set("ığş").isdisjoint("".join(self.words))

    def with_accents_folded(self) -> "WordList":
        """The list as `fold_accents` would have read it."""
        return self.respelled(replace(self.spelling, fold_accents=True))

    def respelled(self, spelling: Spelling) -> "WordList":
        """The list by a spelling that may merge some of its words. Its entries keep their own."""
        rules = HouseRules.parse(spelling, **self.rules.options)
        folded = spelling.normalize("\n".join(self.words)).split("\n")
        if tuple(folded) == self.words:
            return replace(self, spelling=spelling, rules=rules)
        numbers, is_first = numbered(list(map(canonical, folded)), {})
        if origins := self._origins:
            fates = np.append(numbers, np.arange(-len(self.dropped), 0))[origins.fates]
            origins = replace(origins, fates=fates)
        return replace(
            self,
            words=tuple(compress(folded, is_first)),
            weights=None if self.weights is None else totals(numbers, self.weights),
            spelling=spelling,
            rules=rules,
            options=replace(self.options, keep_accents=False, **spelling.options),
            _origins=origins,
        )

    @cached_property
    def has_marks(self) -> bool:
        """Whether any word has digits or punctuation, beyond spaces and hyphens."""
        return not set(letters.marks_in("".join(self.words))) <= set(letters.SEPARATORS)

    def missing_length(self, length: int | str) -> InputError:
        return InputError(
            f"There are no words of length {length} in {self.name}. "
            f"Choose from the lengths {', '.join(map(str, self.counts))}."
        )

    def weighted(self, weights: Floats | None) -> "WordList":
        """The same words with other weights."""
        return replace(self, weights=weights)

    @property
    def omissions(self) -> str:
        """A sentence on the entries that are not played, if there are any."""
        lost = {why: one for why, one in self.dropped.items() if why not in ("repeats", TITLES)}
        if not lost:
            return ""
        count = sum(one.count for one in lost.values())
        reasons = (f"{one.count:,} {why} (such as {one.examples[0]})" for why, one in lost.items())
        return (
            f"This leaves out {count:,} of the list's {len(self) + count:,} entries: "
            f"{', '.join(reasons)}."
        )

    @property
    def summary(self) -> str:
        """One line on what was read and what was dropped."""
        read = f"Read {counted(len(self), 'word')} from {self.name} ({self.shape})"
        reasons = ", ".join(f"{entry.count:,} {reason}" for reason, entry in self.dropped.items())
        return f"{read}; dropped {reasons or 'none'}."


def categories_of(words: WordList) -> dict[str, WordList]:
    """Each category as a list of its own. A list that has none is one."""
    if not words.categories:
        return {words.name: words}
    members: dict[str, dict[str, None]] = {}
    for entry in words.entries:
        if entry.word is not None:
            members.setdefault(entry.category or NO_CATEGORY, {})[entry.word] = None
    weights = weights_by_word(words)
    shares = {name: np.array([weights[word] for word in own]) for name, own in members.items()}
    return {
        name: words.with_words(own, shares[name] if shares[name].any() else None)
        for name, own in members.items()
    }


def weights_by_word(words: WordList) -> dict[str, float]:
    """Each word's weight, as a share of the largest. Unlike a sum, that ignores their order."""
    if words.weights is None:
        return dict.fromkeys(words.words, 1.0)
    return dict(zip(words.words, (words.weights / words.weights.max()).tolist(), strict=True))


def in_order(words: WordList) -> WordList:
    """The words sorted, so that nothing worked out from them depends on the order of a file."""
    ordered = sorted(words.words)
    if words.weights is None:
        return words.with_words(ordered)
    weights = weights_by_word(words)
    return words.with_words(ordered, np.array([weights[word] for word in ordered]))
