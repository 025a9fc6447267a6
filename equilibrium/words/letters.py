"""What counts as a letter, and how a normalized word falls into letters.

A letter is one character, with any accents that Unicode cannot compose into it. The vowel signs of
scripts such as Devanagari and Thai are letters of their own. A final form (Greek ς, Hebrew ם) is
the same letter as its usual form. Spaces and hyphens are not letters: they are shown from the
start.
"""

import re
from collections.abc import Sequence

import numpy as np

from equilibrium.support.arrays import Ints

MAX_LENGTH = 64
MAX_LETTERS = 64
SEPARATORS = " -"

# Combining accents, and the optional vowel points of Hebrew and Arabic.
ACCENTS = (
    "\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670"
)
ACCENT = re.compile(f"[{ACCENTS}]")
_SYMBOL = re.compile(f".[{ACCENTS}]*")
_USUAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")


def identity(word: str) -> str:
    """The word with final forms made usual. Spellings with one identity are one word."""
    return word if word.isascii() else word.translate(_USUAL_FORMS)


def symbols_of(word: str) -> Sequence[str]:
    """The letters and separators as spelled."""
    return word if word.isascii() or not ACCENT.search(word) else _SYMBOL.findall(word)


def letters_of(word: str) -> Sequence[str]:
    """The letters that must be guessed, in order."""
    return symbols_of(identity(word).replace(" ", "").replace("-", ""))


def layout_of(word: str) -> str:
    """What the guesser sees at the start: `___ _____` for "ice cream"."""
    return "".join(symbol if symbol in SEPARATORS else "_" for symbol in symbols_of(word))


def encode(words: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """The sorted alphabet of words of one length, and a row of letter numbers for each word."""
    letters = letters_of("".join(words))
    if isinstance(letters, str):
        points = np.frombuffer(letters.encode("utf-32-le"), np.uint32)
        used = np.bincount(points) > 0
        alphabet, numbers = list(map(chr, np.flatnonzero(used))), (np.cumsum(used) - 1)[points]
    else:
        distinct, numbers = np.unique(letters, return_inverse=True)
        alphabet = distinct.tolist()
    return tuple(alphabet), numbers.reshape(len(words), -1)
