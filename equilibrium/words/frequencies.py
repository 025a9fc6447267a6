"""Word frequencies from the optional wordfreq package. Its data is only ever read at run time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError, missing_extra, option
from equilibrium.words.letters import Spelling
from equilibrium.words.reader.account import Attempt
from equilibrium.words.reader.grid import Entries

NEAR_LANGUAGE = 9  # in langcodes' distance: no and nb, hr and sh, but not af and nl
SIGMOID_CENTRE = 3000
SIGMOID_WIDTH = 10


def _table(language: str, purpose: str) -> dict[str, float]:
    try:
        import wordfreq
    except ImportError as error:
        raise missing_extra(purpose, "frequencies") from error
    from langcodes import closest_match

    known: dict[str, Any] = wordfreq.available_languages()
    try:  # wordfreq itself would settle for any language that its speakers might understand
        match = closest_match(language, list(known), max_distance=NEAR_LANGUAGE)[0]
    except ValueError:
        match = "und"
    if match not in known:
        raise InputError(
            f"wordfreq has no language {language!r}. It has {', '.join(sorted(known))}."
        )
    table: dict[str, float] = wordfreq.get_frequency_dict(match)
    return table


def wordfreq_entries(language: str, attempt: Attempt) -> Entries:
    table = _table(language, f"{option('words')} wordfreq:")
    # It writes each digit of a longer number as 0, so `00th` stands for many words and is none.
    table = {word: share for word, share in table.items() if not re.search(r"\d\d", word)}
    entries = Entries.listed("word frequencies", list(table), np.array(list(table.values())))
    if language == "el":  # wordfreq spells a final sigma like any other
        entries.texts = [re.sub(r"(?<=.)σ$", "ς", word) for word in entries.texts]
    if language == "de":
        attempt.notes.append("wordfreq spells ß as ss.")
    return entries


def frequencies_of(words: Sequence[str], spelling: Spelling) -> Floats:
    """Each word's frequency in the spelling's language, or English. Unknown words get 0."""
    table = _table(spelling.code or "en", "A frequency chooser")
    from wordfreq.preprocess import preprocess_text

    def keys(texts: Iterable[str]) -> list[str]:
        """By wordfreq's rules, which merge ß with ss, and Cyrillic Serbian with Latin."""
        return list(preprocess_text("\n".join(texts), spelling.code or "en").split("\n"))

    merged: dict[str, float] = defaultdict(float)
    listed = keys([spelling.normalize("\n".join(table))])
    for key, frequency in zip(listed, table.values(), strict=True):
        merged[key] += frequency

    def frequency_of(key: str) -> float:
        """A phrase is as frequent as its rarest word."""
        pieces = re.findall(r"[^\s,.:;!?&-]+", key)
        return merged.get(key) or min((merged.get(piece, 0.0) for piece in pieces), default=0.0)

    return np.array([frequency_of(key) for key in keys(words)])


def sigmoid_weights(frequencies: Floats, centre: float = SIGMOID_CENTRE) -> Floats:
    """A logistic curve over frequency rank: 1/2 at `centre`. The list spans a width of 10."""
    ranks = np.argsort(np.argsort(-frequencies, kind="stable")) + 1
    return np.asarray((1 + np.tanh(SIGMOID_WIDTH * (centre - ranks) / len(ranks) / 2)) / 2)
