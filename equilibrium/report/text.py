"""Numbers as text, and users' text made harmless wherever it is shown."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from equilibrium.words.loading import BUNDLED

ROUNDING = 1e-9
MODEL_NOTE = (
    "The figures for ordinary players are a model's estimates. It was fitted to adults who played "
    "eight English words and were told the category."
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with control characters spelled out so that no terminal obeys them."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def markdown(text: str) -> str:
    entities = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"[\\`*_\[\]|#~$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", entities)


def spreadsheet(text: str) -> str:
    """A CSV cell that a spreadsheet will not run as a formula."""
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + printable(text)


def slug(name: str) -> str:
    """A list's or a player's name, as part of a file name."""
    stem = re.sub(r"(\.[A-Za-z]{2,5})+$", "", re.split(r"[/\\]", name)[-1])
    return re.sub(r"[\W_]+", "-", stem.lower()).strip("-")[:40] or "words"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def some_of(words: Sequence[str], total: int) -> str:
    """`cat, cot, and 12 more`."""
    more = [f"and {total - len(words):,} more"] if total > len(words) else []
    return ", ".join([*words, *more])


def bounds(lower: float, upper: float, percent: bool = False) -> str:
    """One number if the bounds meet. Otherwise both, rounded outwards so that they still hold."""
    form = ".2%" if percent else ".4f"
    scale = 1e4
    if upper - lower <= ROUNDING:
        return format(lower, form)
    lower = math.floor((lower + ROUNDING) * scale)
    upper = math.ceil((upper - ROUNDING) * scale)
    return f"{lower / scale:{form}}–{upper / scale:{form}}"


def measured(value: float, margin: float = 0.0, percent: bool = False) -> str:
    """A value, with the margin of its confidence interval if it has one."""
    form = ".1%" if percent else ".3f"
    return f"{value:{form}} ± {margin:{form}}" if margin > ROUNDING else format(value, form)


def shares(pairs: Iterable[tuple[str, float]], prefix: str = "") -> str:
    """`jazz 12%, buzz 3.1%`."""
    return ", ".join(
        f"{prefix}{name} {share:.{0 if share >= 0.1 else 1 if share >= 0.001 else 2}%}"
        for name, share in pairs
    )


def mix(chances: Mapping[str, float]) -> str:
    """A mixed move's letters with their chances, less the very rare."""
    return shares(pair for pair in chances.items() if pair[1] >= 0.005)


def runs(numbers: Iterable[int]) -> str:
    """`2, 5–7`."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    listed = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in listed)


def source_of(name: str) -> str:
    """Where a list with that name comes from."""
    if name in BUNDLED:
        return f"the bundled list {name}, which is drawn from SCOWL"
    return f"the wordfreq package ({name})" if name.startswith("wordfreq:") else name
