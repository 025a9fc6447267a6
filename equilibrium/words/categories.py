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
    weights = weights_by_word(words)
    shares = {name: np.array([weights[word] for word in own]) for name, own in members.items()}
    return {
        name: words.with_words(own, shares[name] if shares[name].any() else None)
        for name, own in members.items()
    }


def weights_by_word(words: WordList) -> dict[str, float]:
    """Each word's weight, as a share of the largest. Unlike a sum, that ignores their order."""
    if words.weights is None:
        return dict.fromkeys(words.words, 1.0)
    return dict(zip(words.words, (words.weights / words.weights.max()).tolist(), strict=True))


def in_order(words: WordList) -> WordList:
    """The words sorted, so that nothing worked out from them depends on the order of a file."""
    ordered = sorted(words.words)
    if words.weights is None:
        return words.with_words(ordered)
    weights = weights_by_word(words)
    return words.with_words(ordered, np.array([weights[word] for word in ordered]))
