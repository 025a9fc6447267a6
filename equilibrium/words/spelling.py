"""Normalizing text: case, Unicode composition and, on request, accents."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from equilibrium.support.errors import InputError, option
from equilibrium.words.letters import ACCENT, ACCENTS, replaced

# The accented letters that a language's alphabet lists as letters of their own.
OWN_LETTERS = {
    "az": "çğöşü", "be": "ёйў", "bg": "й", "bs": "čćđšž", "cs": "čřšž", "da": "åø", "eo": "ĉĝĥĵŝŭ",
    "es": "ñ", "et": "šžõäöü", "eu": "ñ", "fi": "åäöšž", "fil": "ñ", "fo": "áíóúýø", "gl": "ñ",
    "hr": "čćđšž", "hu": "öőüű", "is": "áéíóúýö", "kk": "ёй", "lt": "ąčęėįšųūž",
    "lv": "āčēģīķļņšūž", "mk": "ѓќ", "mt": "ċġħż", "nb": "åø", "nn": "åø", "no": "åø",
    "pl": "ąćęłńóśźż", "ro": "ăâîșțşţ", "ru": "ёй", "sh": "čćđšž", "sk": "äčôšž", "sl": "čšž",
    "sq": "çë", "sr": "čćđšž", "sv": "åäö", "tl": "ñ", "tr": "çğöşü", "uk": "їй", "vi": "ăâđêôơư",
}  # fmt: skip
DOTLESS_I = {"az", "tr"}

_STROKES = str.maketrans("øłđħ", "oldh")  # accents that Unicode does not separate
_TYPOGRAPHY = (
    {"\u00a0": " ", "\u2010": "-", "\u2011": "-", "\u2013": "-", "\u05be": "-", "\u02bc": "'"}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\ufeff", "")
    | {chr(point): unicodedata.normalize("NFKC", chr(point)) for point in range(0xFB00, 0xFB07)}
)
_ACCENTED = re.compile(f"[^\x00-\x7f][{ACCENTS}]*|.[{ACCENTS}]+")


@dataclass(frozen=True)
class Spelling:
    """How a list's words, and anything typed against them, are normalized."""

    language: str | None = None
    fold_accents: bool = False

    def __post_init__(self) -> None:
        if self.language is not None and not re.fullmatch(
            r"[A-Za-z]{2,3}([-_]\w+)*", self.language
        ):
            raise InputError(
                f"{option('language')} takes a code such as en, es or tr, not {self.language!r}."
            )

    @cached_property
    def code(self) -> str | None:
        """The language without its region: pt for pt-BR."""
        return re.split("[-_]", self.language)[0].lower() if self.language else None

    def normalize(self, text: str) -> str:
        """Lower case and composed. Unlike case folding, this leaves ß one letter."""
        dotless = self.code in DOTLESS_I
        if text.isascii() and not dotless:
            return text.lower()
        text = replaced(replaced(text, _TYPOGRAPHY), {"İ": "i", "I\u0307": "i"})
        if dotless:  # composed first, so that an I with an accent is not made dotless
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        # One loose accent would make Python compose the whole text the slow way.
        lines = text.lower().split("\n") if ACCENT.search(text) else [text.lower()]
        text = "\n".join([unicodedata.normalize("NFC", line) for line in lines])
        return _ACCENTED.sub(self._fold, text) if self.fold_accents else text

    def _fold(self, match: re.Match[str]) -> str:
        """The letter less its accents, keeping one that makes a letter of the language's own."""
        own = OWN_LETTERS.get(self.code or "", "")
        parts = unicodedata.normalize("NFD", match[0])
        for accent in ["", *parts[1:]]:
            if (letter := unicodedata.normalize("NFC", parts[0] + accent)) in own:
                return letter
        return unicodedata.normalize("NFC", ACCENT.sub("", parts)).translate(_STROKES)
