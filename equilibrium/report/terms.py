"""The project's own terms, explained for a reader who has never met them."""

import re
from collections.abc import Iterable, Sequence

GAME = (
    "In hangman one player, the chooser, picks a word, and the other, the guesser, names letters. "
    "A letter that is not in the word is a miss."
)
TERMS = {
    "equilibrium": "the mix of words, or of letters, that is hardest to beat",
    "climb": "a quicker and weaker way to find hard words",
    "K": "the number of misses that loses",
    "optimal": "the best possible",
    "listed": "who picks by the list's weights, or evenly if it has none",
    "uniform": "who picks every word equally often",
}


def explained(paragraphs: Sequence[str]) -> list[str]:
    """With each term's meaning in brackets where it first stands."""
    texts = list(paragraphs)
    for term, meaning in TERMS.items():
        use = re.compile(
            r"\bK\b( = \d+)?" if term == "K" else rf"(?<![`\w]){term}( chooser| guesser|\b(?!`))"
        )
        first = next((n for n, text in enumerate(texts) if use.search(text)), None)
        if first is not None:
            texts[first] = use.sub(rf"\g<0> ({meaning})", texts[first], count=1)
    return texts


def glossary(texts: Iterable[str], earlier: Iterable[str]) -> str:
    """The meanings of the terms that stand in some texts, and not in the earlier ones."""
    found, known = (set(re.findall(r"\w+", " ".join(part))) for part in (texts, earlier))
    used = found - known
    return " ".join(f"{term.capitalize()}: {TERMS[term]}." for term in TERMS if term in used)
