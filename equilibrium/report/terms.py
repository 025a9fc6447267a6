"""The project's own terms, explained for a reader who has never met them."""

from collections.abc import Collection

GAME = (
    "In hangman one player, the chooser, picks a word, and the other, the guesser, names letters. "
    "A letter that is not in the word is a miss."
)
GLOSSARY = {
    "K": "K is the number of misses that loses the game.",
    "equilibrium": (
        "At the equilibrium, each player draws its words or its letters from the mix that is "
        "hardest to beat."
    ),
    "climb": (
        "The climb chooser finds hard words by a quicker method than the equilibrium, and is "
        "easier to beat."
    ),
    "listed": "The listed chooser picks words by the list's weights, or evenly if it has none.",
    "uniform": "The uniform chooser picks every word equally often.",
    "optimal": "The optimal guesser plays as well as is possible against its chooser.",
    "greedy": "The greedy guesser always plays the letter that is likeliest to be in the word.",
    "lookahead": "The lookahead guesser plays the best first letter, and is greedy after that.",
    "entropy": "The entropy guesser plays the letter whose reply gives the most information.",
    "pool": "The pool guesser plays the letter that leaves the fewest words on average.",
    "proportional": "The proportional guesser draws each letter by its chance of a hit.",
    "random": "The random guesser draws any letter that could tell the remaining words apart.",
    "speller": "The speller knows how the language is spelled, and never sees the list.",
    "human": "The human guesser is a model of ordinary players, who are told any category.",
}


def glossary(terms: Collection[str]) -> list[str]:
    """A sentence for each of those terms that has one. A user's own player has none."""
    return [sentence for term, sentence in GLOSSARY.items() if term in terms]
