"""How a list's words, and anything typed against them, are normalized: by their language."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from equilibrium.support.errors import refusal
from equilibrium.words.letters import (
    ACCENT,
    ACCENTS,
    JOINER,
    is_word,
    replaced,
    symbols_of,
    unjoined,
)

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
            text = _COMPATIBLE.sub(lambda match: _plain(match[0]), text).replace(_TATWEEL, "")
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
def _plain(form: str) -> str:
    return unicodedata.normalize("NFKC", form)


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
