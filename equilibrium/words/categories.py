"""A list's categories, each as a list of its own."""

import numpy as np

from equilibrium.words.wordlist import WordList

NO_CATEGORY = "other"  # for the entries that have none, in a list that has some


def categories_of(words: WordList) -> dict[str, WordList]:
    """Each category as a list of its own. A list that has none is one."""
    if not words.categories:
        return {words.name: words}
    members: dict[str, dict[str, None]] = {}
    for entry in words.entries:
        if entry.word is not None:
            members.setdefault(entry.category or NO_CATEGORY, {})[entry.word] = None
    weights = dict(zip(words.words, words.probabilities.tolist(), strict=True))
    shares = {name: np.array([weights[word] for word in own]) for name, own in members.items()}
    return {
        name: words.with_words(own, shares[name] if shares[name].any() else None)
        for name, own in members.items()
    }
