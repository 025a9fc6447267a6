"""The project's own terms, explained for a reader who has never met them."""

from collections.abc import Collection, Iterable, Iterator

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
        "The climb chooser finds hard words by hill climbing on the lookahead guesser's expected "
        "misses. That is quicker than the equilibrium, and easier to beat."
    ),
    "pattern": (
        "A pattern is the places of one letter: JAZZ has j___, _a__ and __zz. The climb gives each "
        "pattern a multiplier, and weighs a word by the product of its patterns' multipliers."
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


def climb_notes(choosers: Iterable[str], misses: int | None) -> Iterator[str]:
    """In a game that is played for a win, what each climb among the choosers was climbed for."""
    for name in choosers if misses else ():
        if name in ("climb", "climb:words"):
            yield (
                f"The {name} chooser was climbed for lookahead's expected misses, and not for a "
                f"win at K = {misses}. A climb that names its guesser, such as climb:lookahead, is."
            )
        elif name.startswith("climb:"):
            yield f"The {name} chooser was climbed to lower the chance of a win at K = {misses}."
