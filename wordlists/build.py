"""Build the bundled lists from SCOWL, as Debian's `scowl` package installs it.

Run `python wordlists/build.py`. It rewrites english.txt, british.txt and SCOWL-NOTICE.txt.
"""

import argparse
import codecs
import gzip
import re
from pathlib import Path

HERE = Path(__file__).parent
SIZES = (10, 20, 35)
SPELLINGS = {"english": "american", "british": "british"}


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
    (HERE / "SCOWL-NOTICE.txt").write_text(notice(arguments.readme) + "\n")


if __name__ == "__main__":
    main()
