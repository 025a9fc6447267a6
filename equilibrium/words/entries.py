"""What a file holds, before any spelling is looked at."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from equilibrium.support.arrays import Floats
from equilibrium.words.letters import BLANK, SEPARATORS, symbols_of
from equilibrium.words.refusal import DoubtError, Remedy

SAMPLE = 500

Item = TypeVar("Item")


@dataclass
class Entries:
    texts: list[str]
    weights: Floats | None
    shape: str  # how the source was understood, in words
    skipped: list[str] = field(default_factory=list)  # titles and headers
    notes: list[str] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=dict)  # by other reasons
    categories: list[str] | None = None  # for each text; empty where it has none
    alternatives: list[Remedy] = field(default_factory=list)  # other plausible readings

    @classmethod
    def joined(cls, parts: Mapping[str, "Entries"], shape: str) -> "Entries":
        """Named lists as one. A name is the category of the entries that have none of their own."""
        weights = [part.weights for part in parts.values() if part.weights is not None]
        if 0 < len(weights) < sum(bool(part.texts) for part in parts.values()):
            cause = "Some of the lists have weights, and others have none."
            raise DoubtError(cause, {"weight_column": "none"})
        categories: list[str] = []
        whole = cls([], np.concatenate(weights) if weights else None, shape, categories=categories)
        for name, part in parts.items():
            categories += (one or name for one in part.categories or [""] * len(part.texts))
            whole.texts += part.texts
            whole.skipped += part.skipped
            for reason, lost in part.left_out.items():
                whole.left_out.setdefault(reason, []).extend(lost)
            whole.notes += [note for note in part.notes if note not in whole.notes]
        return whole


def spread(items: Sequence[Item]) -> list[Item]:
    """A sample from the whole of something, in order. Its steps are uneven, so no period hides."""
    if len(items) <= SAMPLE:
        return list(items)
    places = np.arange(SAMPLE) * 0.6180339887498949 % 1 * len(items)
    return [items[place] for place in np.unique(places.astype(int)).tolist()]


def is_word(text: str) -> bool:
    """Whether the text is letters alone, with any marks that go on them."""
    if text.isalpha() or text.isascii():
        return text.isalpha()
    return text[0].isalpha() and all(unicodedata.category(symbol)[0] in "LM" for symbol in text)


def is_letter(text: str) -> bool:
    """Whether the text is one letter. That may be a vowel sign, which cannot start a word."""
    return len(symbols_of(text)) == 1 and is_word("a" + text)


def is_word_or_phrase(text: str) -> bool:
    """Whether the text is letters, with any spaces and hyphens inside."""
    return text == text.strip(SEPARATORS) and is_word(text.replace(" ", "").replace("-", ""))


def is_marked_entry(text: str) -> bool:
    """Whether the text is letters with any digits, spaces and punctuation: `Toy Story 2`."""
    kinds = "".join(unicodedata.category(symbol)[0] for symbol in text)
    is_tidy = text.isprintable() and text == text.strip() and BLANK not in text
    return is_tidy and "L" in kinds and not re.search("(^|[^LM])M", kinds)
