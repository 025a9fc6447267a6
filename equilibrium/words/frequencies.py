"""Word frequencies from the optional wordfreq package. Its data is only ever read at run time."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError, missing_extra, option
from equilibrium.words.entries import Entries
from equilibrium.words.letters import canonical
from equilibrium.words.spelling import Spelling

SIGMOID_CENTRE = 3000
SIGMOID_WIDTH = 10


def _table(language: str, purpose: str) -> dict[str, float]:
    try:
        import wordfreq
    except ImportError as error:
        raise missing_extra(purpose, "frequencies") from error
    known: dict[str, Any] = wordfreq.available_languages()
    if language not in known:
        raise InputError(
            f"wordfreq has no language {language!r}. It has {', '.join(sorted(known))}."
        )
    table: dict[str, float] = wordfreq.get_frequency_dict(language)
    return table


def wordfreq_entries(language: str) -> Entries:
    table = _table(language, f"{option('words')} wordfreq:")
    entries = Entries(list(table), np.array(list(table.values())), "word frequencies")
    if language == "el":  # wordfreq spells a final sigma like any other
        entries.texts = [re.sub(r"(?<=.)σ$", "ς", word) for word in entries.texts]
    if language == "de":
        entries.notes.append("wordfreq spells ß as ss.")
    return entries


def frequencies_of(words: Sequence[str], spelling: Spelling) -> Floats:
    """Each word's frequency in the spelling's language, or English. Unknown words get 0."""
    table = _table(spelling.code or "en", "A frequency chooser")
    if spelling.fold_accents:
        folded = spelling.normalize("\n".join(table)).split("\n")
        listed, table = table, {}
        for word, frequency in zip(folded, listed.values(), strict=True):
            table[word] = table.get(word, 0.0) + frequency

    def frequency_of(word: str) -> float:
        """A phrase is as frequent as its rarest word."""
        pieces = word.replace("-", " ").split()
        return min(table.get(p) or table.get(canonical(p).replace("ß", "ss"), 0.0) for p in pieces)

    return np.array([frequency_of(word) for word in words])


def sigmoid_weights(frequencies: Floats, centre: float = SIGMOID_CENTRE) -> Floats:
    """A logistic curve over frequency rank: 1/2 at `centre`. The list spans a width of 10."""
    ranks = np.argsort(np.argsort(-frequencies, kind="stable")) + 1
    return np.asarray((1 + np.tanh(SIGMOID_WIDTH * (centre - ranks) / len(ranks) / 2)) / 2)
