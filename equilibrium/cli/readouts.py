"""How a list was read, and a hint: as fields, and for reading. Nothing here is slow to import."""

from collections import Counter

from equilibrium.app.hints import Hint
from equilibrium.report.text import Block, Table, rules_sentences, shares, some_of
from equilibrium.support.results import Fields, counted
from equilibrium.words.letters import letter_uses
from equilibrium.words.wordlist import WordList


def word_fields(words: WordList, *, listed: bool) -> Fields:
    fields = {
        "count": len(words),
        "dropped": {reason: lost.count for reason, lost in words.dropped.items()},
        "examples": {reason: lost.examples for reason, lost in words.dropped.items()},
        "shape": words.shape,
        "weighted": words.weights is not None,
        "lengths": words.counts,
        "notes": words.notes,
        "categories": _categories(words),
        "rules": words.rules,
    }
    if listed:
        fields["weights"] = _weights(words)
        fields["entries"] = [entry._asdict() for entry in words.entries]
        fields["left_out"] = [cell._asdict() for cell in words.left_out]
    return fields


def word_lines(words: WordList, *, listed: bool) -> list[Block]:
    if listed:
        return [f"{word}\t{weight:.6g}".expandtabs(24) for word, weight in _weights(words).items()]
    alphabet = sorted(letter_uses(words.words))
    first = ", ".join(words.words[:8])
    if words.weights is not None:
        first = shares(zip(words.words[:8], words.probabilities[:8].tolist(), strict=True))
    lengths = ", ".join(f"{length}: {count:,}" for length, count in words.counts.items())
    lines: list[Block] = [
        *rules_sentences(words.rules),
        f"{counted(len(words), 'word')} from {words.name}, read as: {words.shape}",
        f"First words: {first}",
        f"{counted(len(alphabet), 'letter')}: {' '.join(alphabet[:100])}",
        f"Words of each length: {lengths}",
    ]
    if words.categories:
        sizes = ", ".join(f"{name} ({count:,})" for name, count in _categories(words).items())
        lines.append(f"Categories: {sizes}")
    return [*lines, _left_out(words)]


def _left_out(words: WordList) -> Block:
    """The entries that were dropped, and then the cells that were never taken for entries."""
    rows = [
        (reason, lost.count, ", ".join(map(repr, lost.examples)))
        for reason, lost in (words.dropped | words.passed_over).items()
    ]
    return Table("", ["Dropped", "Entries", "Examples"], rows) if rows else "Nothing was dropped."


def hint_lines(hint: Hint) -> list[Block]:
    if not hint.candidates:
        advice = (
            f"Guess {hint.letter}. {hint.note}"
            if hint.letter
            else "There is nothing left to guess."
        )
        return [advice, "No listed word fits."]
    if hint.letter is None:
        return [f"The word is {hint.words[0]}. There is nothing left to guess."]
    fit = "fits" if hint.candidates == 1 else "fit"
    return [
        f"Guess {hint.letter}. {hint.note}".strip(),
        f"Chance of a hit: {shares(hint.letters.items())}",
        f"{counted(hint.candidates, 'word')} {fit}: {some_of(hint.words, hint.candidates)}",
    ]


def _categories(words: WordList) -> dict[str, int]:
    """How many words each has."""
    pairs = (
        {(one.category, one.word) for one in words.entries if one.word} if words.categories else ()
    )
    counts = Counter(category for category, _ in pairs)
    return {name: counts[name] for name in words.categories}


def _weights(words: WordList) -> dict[str, float]:
    return dict(zip(words.words, words.probabilities.tolist(), strict=True))
