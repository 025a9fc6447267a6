"""What counts as a letter, how text is normalized, and how a word falls into letters.

A letter is one character, with any accents that Unicode cannot compose into it. The vowel signs of
scripts such as Devanagari and Thai are letters of their own. A final form (Greek ς, Hebrew ם) is
the same letter as its usual form. Spaces, digits and punctuation are *marks*: they are not letters,
and are shown from the start.

Where a sequence counts as one letter, as ll does in Welsh, `Spelling` puts a JOINER within it. That
has no width, and only stored files and the library's own texts keep it.
"""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from equilibrium.support.arrays import Ints
from equilibrium.support.errors import refusal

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
    return symbols_of(without_marks(canonical(word)))


def without_marks(text: str, gap: str = "") -> str:
    return replaced(text, dict.fromkeys(marks_in(text), gap))


def lengths_of(words: Sequence[str]) -> Iterable[int]:
    if "".join(words).isalpha():
        return map(len, words)
    return (len(word if word.isalpha() else letters_of(word)) for word in words)


def letter_uses(words: Iterable[str]) -> Counter[str]:
    """How often each letter stands in the words."""
    text = without_marks(canonical("".join(words)))
    accented = _LONG_SYMBOL.findall(text) if ACCENT.search(text) else []
    uses: Counter[str] = Counter()
    for start in range(0, len(text), _BLOCK):
        counts = np.bincount(_code_points(text[start : start + _BLOCK]))
        uses.update({chr(point): int(counts[point]) for point in np.flatnonzero(counts)})
    return uses - Counter("".join(accented)) + Counter(accented)


def scripts_of(uses: Mapping[str, int]) -> dict[str, int]:
    """The same by script, commonest first."""
    scripts: Counter[str] = Counter()
    for letter, count in uses.items():
        scripts[script_of(letter)] += count
    return dict(scripts.most_common())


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


EDITION = 3  # of the rules. Only a stored file's words can need an earlier one
_ACCENTED = re.compile(f"[^\x00-\x7f][{ACCENTS}]*|.[{ACCENTS}]+")
DOTLESS_I = {"az", "tr"}
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_]\w+)*")
_STROKES = str.maketrans("øłđħ", "oldh")  # accents that Unicode does not separate
_TYPOGRAPHY = (
    dict.fromkeys("\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " ")
    | {"\u2010": "-", "\u2011": "-", "\u2013": "-", "\u05be": "-", "\u02bc": "'"}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\ufeff", "")
    | {chr(point): unicodedata.normalize("NFKC", chr(point)) for point in range(0xFB00, 0xFB07)}
)
# Ligatures such as ĳ, the presentation forms of Hebrew and Arabic, and wide or narrow forms.
_COMPATIBLE = re.compile(
    "[\u0132\u0133\u01c4-\u01cc\u01f1-\u01f3\ufb13-\ufdfb\ufe70-\ufefc\uff01-\uff9f]"
)
_TATWEEL = "\u0640"  # it only stretches a word
_PERSIAN = {"ك": "ک", "ي": "ی", "ى": "ی"}
# Letters that a language's writers type in two ways.
_TWINS = {"fa": _PERSIAN, "ur": _PERSIAN, "ro": {"ş": "ș", "ţ": "ț"}}
_KANA = (
    {chr(point): chr(point - 0x60) for point in range(0x30A1, 0x30F7)}  # katakana to hiragana
    | dict(zip("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ", strict=True))
    | dict.fromkeys("\u3099\u309a", "")  # the marks of voicing
)
_HANGUL = re.compile("[\u1100-\u11ff\uac00-\ud7a3]")


@cache
def alphabets() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("alphabets.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Spelling:
    """How a list's words, and anything typed against them, are normalized."""

    language: str | None = None  # a code such as "es". It decides the capitals and the alphabet
    fold_accents: bool = False  # read é as e, but keep the language's own letters
    split_syllables: bool = False  # read each Korean syllable as its jamo
    letters: str | None = None  # sequences such as "ll,ch" or "none", in place of the language's
    # Edition 2 has no sequences, and folds Hungarian á. Edition 1 also keeps ligatures, twins and
    # kana apart.
    edition: int = field(default=EDITION, repr=False)

    def __post_init__(self) -> None:
        if self.language is not None and not _LANGUAGE.fullmatch(self.language):
            raise refusal("language", "a code such as en, es or tr", self.language)
        is_text = isinstance(self.letters, str | None)
        if not (is_text and all(is_word(one) and symbols_of(one)[1:] for one in self.sequences)):
            raise refusal("letters", "sequences of letters, such as ll,ch,dd", self.letters)

    @cached_property
    def code(self) -> str | None:
        """The language without its region: pt for pt-BR."""
        return re.split("[-_]", self.language)[0].lower() if self.language else None

    @cached_property
    def alphabet(self) -> list[str]:
        """The language's letters in order, if they are more than its script's."""
        if self.code is None:
            return []
        code = alphabets()["other_codes"].get(self.code, self.code)
        letters = alphabets()["languages"].get(code, ["", ""])[1].split()
        folded = "áéíóú" if code == "hu" and self.edition < 3 else ""
        return [letter for letter in letters if letter not in folded]

    @cached_property
    def sequences(self) -> list[str]:
        """Those that count as one letter, longest first."""
        if self.edition < 3 or self.letters == "none":
            return []
        found = [one for one in self.alphabet if one[1:]]
        if self.letters is not None:
            found = re.findall(r"[^\s,]+", self._unjoined(self.letters))
        return sorted(found, key=len, reverse=True)

    @property
    def options(self) -> dict[str, Any]:
        """As `load_words` takes them and strategy files hold them."""
        rare = {"split_syllables": self.split_syllables, "letters": self.letters}
        usual = {"language": self.language, "fold_accents": self.fold_accents}
        return usual | {name: value for name, value in rare.items() if value}

    def keeping(self, words: Sequence[str]) -> "Spelling":
        """The latest rules by which stored words can be typed."""
        text = "\n".join(words)
        editions = [replace(self, edition=number) for number in range(EDITION, 0, -1)]
        return next((one for one in editions if one.normalize(text) == text), editions[-1])

    def normalize(self, text: str) -> str:
        """Lower case and composed. Unlike case folding, this leaves ß one letter.

        Sequences are found from the left, the longest first: Hungarian ssz is s and sz.
        """
        text = self._unjoined(text)
        if not self.sequences:
            return text
        sequence = f"(?:{'|'.join(self.sequences)})(?![{ACCENTS}])"
        return re.sub(sequence, lambda match: JOINER.join(symbols_of(match[0])), text)

    def played(self, typed: str) -> str:
        """Typed text in the one form in which words and guesses are compared."""
        return canonical(self.normalize(typed.strip()))

    def capital(self, text: str) -> str:
        """In capitals, unless they could be taken for other letters', as with ß."""
        upper = (text.replace("i", "İ") if self.code in DOTLESS_I else text).upper()
        plain = replace(self, fold_accents=False, split_syllables=False)._unjoined
        return upper if plain(upper) == plain(text) else text

    def _unjoined(self, text: str) -> str:
        dotless = self.code in DOTLESS_I
        if text.isascii() and not dotless:
            return text.lower()
        text = replaced(replaced(unjoined(text), _TYPOGRAPHY), {"İ": "i", "I\u0307": "i"})
        if self.edition > 1:
            forms = set(_COMPATIBLE.findall(text))
            plain = {form: unicodedata.normalize("NFKC", form) for form in forms}
            text = replaced(text, plain | {_TATWEEL: ""})
        if dotless:  # composed first, so that an I with an accent is not made dotless
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        # One loose accent would make Python compose the whole text the slow way.
        lines = text.lower().split("\n") if ACCENT.search(text) else [text.lower()]
        text = "\n".join([unicodedata.normalize("NFC", line) for line in lines])
        text = self._merge(text) if self.edition > 1 else text
        return _ACCENTED.sub(self._fold, text) if self.fold_accents else text

    def _merge(self, text: str) -> str:
        """One spelling for each letter. Catalan's l·l is ŀ and l."""
        text = replaced(text, _TWINS.get(self.code or "", {}) | {"l·l": "ŀl", "’": "'", "‘": "'"})
        if self.code == "ja" and self.fold_accents:
            text = unicodedata.normalize("NFC", replaced(unicodedata.normalize("NFD", text), _KANA))
        return _HANGUL.sub(lambda match: _jamo(match[0]), text) if self.split_syllables else text

    def _fold(self, match: re.Match[str]) -> str:
        """The letter less its accents, keeping one that makes a letter of the language's own."""
        parts = unicodedata.normalize("NFD", match[0])
        for accent in [*parts[1:], ""]:
            if (letter := unicodedata.normalize("NFC", parts[0] + accent)) in self.alphabet:
                return letter
        return unicodedata.normalize("NFC", ACCENT.sub("", parts)).translate(_STROKES)


@cache
def _jamo(syllable: str) -> str:
    """The letters as a keyboard has them: a consonant is the same before a vowel and after it."""
    letters = ""
    for part in unicodedata.normalize("NFD", syllable):
        try:
            letters += unicodedata.lookup(f"HANGUL LETTER {unicodedata.name(part).split()[-1]}")
        except KeyError:
            letters += part
    return letters
