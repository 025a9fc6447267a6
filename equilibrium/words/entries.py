"""What a file holds, before any spelling is looked at."""

import unicodedata
from dataclasses import dataclass, field

from equilibrium.support.arrays import Floats
from equilibrium.words.letters import SEPARATORS, symbols_of


@dataclass
class Entries:
    texts: list[str]
    weights: Floats | None
    shape: str  # how the source was understood, in words
    skipped: list[str] = field(default_factory=list)  # titles and headers
    notes: list[str] = field(default_factory=list)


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
