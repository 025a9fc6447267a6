"""What a list's words say of their language, where none is given. Nothing is merged on a guess."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from equilibrium.words.options import DoubtError
from equilibrium.words.wordlist import WordList, categories_of

BUNDLED = ("english", "british")
# A list is English if this share of its words is in the bundled lists. Of 12 common French words,
# over half are in one list of a hundred.
ENGLISH_SHARE = 0.6
# Names are in no dictionary. So a category of so many words, with this share, speaks for the rest.
FEWEST_TO_SPEAK = 10
SURE_SHARE = 0.8
MOST_SAMPLED = 100_000
TURKISH_SHARE = 0.1  # of entries with İ or ı. Fewer are taken for names in another language


def bundled(name: str) -> Path:
    installed = Path(__file__).with_name("bundled") / f"{name}.txt"
    checkout = Path(__file__).parents[2] / "wordlists" / installed.name
    return installed if installed.exists() else checkout


def is_english(words: WordList) -> bool:
    if words.spelling.code:
        return words.spelling.code == "en"
    if _english_share(words.words) >= ENGLISH_SHARE:
        return True
    categories = categories_of(words).values() if len(words) < MOST_SAMPLED else ()
    large = [own.words for own in categories if len(own) >= FEWEST_TO_SPEAK]
    return max(map(_english_share, large), default=0) >= SURE_SHARE


def _english_share(words: Sequence[str]) -> float:
    """Of the words; or for a list that has more than the dictionary, of the dictionary's."""
    known, counts = _dictionary()
    stride = 1 + len(words) // MOST_SAMPLED
    parts = set(re.findall(r"[^\W\d_]+", " ".join(words[::stride])))
    possible = sum(counts[length] for length in set(map(len, parts))) / stride
    return len(parts & known) / max(1, min(len(parts), possible))


@cache
def _dictionary() -> tuple[set[str], Counter[int]]:
    """Its words, and how many have each length."""
    known = set("".join(bundled(name).read_text("ascii") for name in BUNDLED).split())
    return known, Counter(map(len, known))


def require_one_capital_i(texts: list[str], name: str) -> None:
    """KIR and KİR are two words in Turkish, and one in any other language."""
    whole = "".join(texts)
    if whole.isascii() or "I" not in whole:
        return
    turkish = [text for text in texts if "İ" in text or "ı" in text]
    twins = {text.replace("İ", "I") for text in turkish if "İ" in text}.intersection(texts)
    if twins or len(turkish) >= TURKISH_SHARE * len(texts):
        raise DoubtError(
            f"{name} has {turkish[0]!r}, so its I may be the capital of ı, as in Turkish, or of i.",
            {"language": "tr"},
            {"language": "en"},
        )
