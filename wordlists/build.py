"""Build the bundled lists from SCOWL, as Debian's `scowl` package installs it.

Run `python wordlists/build.py`. It rewrites english.txt, british.txt, wordle.txt and the notice.
"""

import argparse
import codecs
import gzip
import re
import unicodedata
from pathlib import Path

HERE = Path(__file__).parent
SIZES = (10, 20, 35)
SPELLINGS = {"english": "american", "british": "british"}
# Wordle's answers are common words, and seldom inflected. These are about the shares of each kind
# among the original game's answers, as listed by alex1770/wordle.
WEIGHT_OF_SIZE = {10: 1000, 20: 1000, 35: 900, 40: 600, 50: 350, 55: 120, 60: 80, 70: 20}
WORDLE_SPELLINGS = {"english": 1, "american": 1, "variant_1": 0.5, "variant_2": 0.3, "british": 0.1}
PLURAL = 0.002
PAST = 0.03


def left_out() -> set[str]:
    """The slurs and obscenities, which are kept in ROT13 so that nobody meets them by accident."""
    lines = (HERE / "left-out.rot13").read_text().splitlines()
    return {
        codecs.decode(word, "rot13") for line in lines if line[:1] != "#" for word in line.split()
    }


def words_of(scowl: Path, spelling: str) -> list[str]:
    files = [scowl / f"{kind}-words.{size}" for kind in ("english", spelling) for size in SIZES]
    entries = {entry for file in files for entry in file.read_text("latin-1").split()}
    return sorted({entry for entry in entries if re.fullmatch("[a-z]{2,}", entry)} - left_out())


def wordle_weights(scowl: Path) -> dict[str, float]:
    weights: dict[str, float] = {}
    for kind, share in WORDLE_SPELLINGS.items():
        for size, weight in WEIGHT_OF_SIZE.items():
            file = scowl / f"{kind}-words.{size}"
            text = unicodedata.normalize("NFD", file.read_text("latin-1") if file.exists() else "")
            for word in text.encode("ascii", "ignore").decode().split():
                weights[word] = max(weights.get(word, 0), share * weight)

    def inflection(word: str) -> float:
        stems = {word[:-1], word[:-2], word[:-3] + "y"} if word[-2] == "e" else {word[:-1]}
        if stems.isdisjoint(weights) or word.endswith("ss"):
            return 1
        if word.endswith("s"):
            return PLURAL
        return PAST if word.endswith("ed") else 1

    words = sorted({word for word in weights if re.fullmatch("[a-z]{5}", word)} - left_out())
    return {word: weights[word] * inflection(word) for word in words}


def notice(readme: Path) -> str:
    text = gzip.decompress(readme.read_bytes()).decode(errors="replace")
    return text[
        text.index("COPYRIGHT, SOURCES, and CREDITS:") : text.index("FUTURE PLANS:")
    ].strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--readme", type=Path, default=Path("/usr/share/doc/scowl/README.gz"))
    arguments = parser.parse_args()
    for name, spelling in SPELLINGS.items():
        words = words_of(arguments.scowl, spelling)
        (HERE / f"{name}.txt").write_text("\n".join(words) + "\n")
        print(f"{name}: {len(words):,} words")
    weights = wordle_weights(arguments.scowl)
    (HERE / "wordle.txt").write_text("".join(f"{word},{weights[word]:g}\n" for word in weights))
    print(f"wordle: {len(weights):,} words")
    (HERE / "SCOWL-NOTICE.txt").write_text(notice(arguments.readme) + "\n")


if __name__ == "__main__":
    main()
