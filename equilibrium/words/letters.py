"""What counts as a letter, how text is normalized, and how a word falls into letters.

A letter is one character, with any accents that Unicode cannot compose into it. The vowel signs of
scripts such as Devanagari and Thai are letters of their own. A final form (Greek ς, Hebrew ם) is
the same letter as its usual form. Spaces, digits and punctuation are *marks*: they are not letters,
and are shown from the start.

Where a sequence counts as one letter, as ll does in Welsh, `Spelling` puts a JOINER within it. That
has no width, and only stored files and the library's own texts keep it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

import numpy as np

from equilibrium.support.arrays import Ints

MAX_LENGTH = 64
MAX_LETTERS = 64
SEPARATORS = " -"
BLANK = "_"
JOINER = "\u034f"  # Unicode's combining grapheme joiner, which is among the ACCENTS
_BLOCK = 1 << 20  # characters counted at a time, to keep memory small

# Combining accents, and the optional vowel points of Hebrew and Arabic.
ACCENTS = (
    "\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670"
)
ACCENT = re.compile(f"[{ACCENTS}]")
_SYMBOL = re.compile(f".(?:{JOINER}.|[{ACCENTS}])*")
_JAPANESE = dict.fromkeys(["HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"], "CJK")
_USUAL_FORMS = dict(zip("ςךםןףץ", "σכמנפצ", strict=True))


_LONG_SYMBOL = re.compile(f".(?:{JOINER}.|[{ACCENTS}])+")


def replaced(text: str, table: Mapping[str, str]) -> str:
    """Like `str.translate`, which is many times slower outside ASCII."""
    for old, new in table.items():
        text = text.replace(old, new)
    return text


def canonical(word: str) -> str:
    """The word with final forms made usual. Spellings with one canonical form are one word."""
    return word if word.isascii() else replaced(word, _USUAL_FORMS)


def unjoined(text: str) -> str:
    """The text as people write it."""
    return text.replace(JOINER, "")


def are_joined(words: Iterable[str]) -> bool:
    return JOINER in "".join(words)


def script_of(letter: str) -> str:
    """Such as LATIN or GREEK, as Unicode's names have it. Japanese counts as one script."""
    script = unicodedata.name(letter[0], "?").split()[0]
    return _JAPANESE.get(script, script)


def symbols_of(word: str) -> Sequence[str]:
    """The letters and marks as spelled."""
    return word if word.isascii() or not ACCENT.search(word) else _SYMBOL.findall(word)


@cache
def is_mark(symbol: str) -> bool:
    return symbol != BLANK and unicodedata.category(symbol[0])[0] not in "LM"


def marks_in(text: str) -> list[str]:
    return [] if text.isalpha() else list(filter(is_mark, set(text)))


def letters_of(word: str) -> Sequence[str]:
    """The letters that must be guessed, in order."""
    return symbols_of(_without_marks(canonical(word)))


def _without_marks(text: str) -> str:
    return replaced(text, dict.fromkeys(marks_in(text), ""))


def lengths_of(words: Sequence[str]) -> Iterable[int]:
    if "".join(words).isalpha():
        return map(len, words)
    return (len(word if word.isalpha() else letters_of(word)) for word in words)


def letter_uses(words: Iterable[str]) -> Counter[str]:
    """How often each letter stands in the words."""
    text = _without_marks(canonical("".join(words)))
    accented = _LONG_SYMBOL.findall(text) if ACCENT.search(text) else []
    uses: Counter[str] = Counter()
    for start in range(0, len(text), _BLOCK):
        counts = np.bincount(_code_points(text[start : start + _BLOCK]))
        uses.update({chr(point): int(counts[point]) for point in np.flatnonzero(counts)})
    return uses - Counter("".join(accented)) + Counter(accented)


def scripts_of(words: Iterable[str]) -> list[str]:
    """The commonest first."""
    uses: Counter[str] = Counter()
    for letter, count in letter_uses(words).items():
        uses[script_of(letter)] += count
    return [script for script, _ in uses.most_common()]


def holds_any(letters: Iterable[str]) -> Callable[[str], bool]:
    """A test for words. Most fail it at a glance, by holding none of the letters' last marks."""
    wanted = frozenset(letters)
    finals = [final for final, usual in _USUAL_FORMS.items() if usual in wanted]
    glance = re.compile(f"[{re.escape(''.join(one[-1] for one in (*wanted, *finals)))}]").search
    return lambda word: bool(glance(word)) and not wanted.isdisjoint(letters_of(word))


def encode(words: Sequence[str], *, marks_too: bool = False) -> tuple[tuple[str, ...], Ints]:
    """The sorted alphabet of words of one length, and a row of letter numbers for each word."""
    letters = symbols_of("".join(words)) if marks_too else letters_of("".join(words))
    if isinstance(letters, str):
        points = _code_points(letters)
        used = np.bincount(points) > 0
        alphabet = list(map(chr, np.flatnonzero(used)))
        numbers = (np.cumsum(used) - 1)[points]
    else:
        distinct, numbers = np.unique(letters, return_inverse=True)
        alphabet = distinct.tolist()
    return tuple(alphabet), numbers.reshape(len(words), -1)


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


def _code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)
