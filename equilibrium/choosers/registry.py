"""The choosers' names, and the one place where what a user gives becomes a chooser."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from equilibrium.choosers.chooser import Chooser
from equilibrium.game.distribution import Weights
from equilibrium.guessers.registry import Named, find, name_of, named_apart, renamed, require_file
from equilibrium.guessers.setup import Setup
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.words.wordlist import WordList

CHOOSERS = {
    "listed": "choosers.weightings.Listed",
    "uniform": "choosers.weightings.Uniform",
    "frequency": "choosers.weightings.Frequency",
    "zipf": "choosers.weightings.Zipf",
    "sigmoid": "choosers.weightings.Sigmoid",
    "power:X": "choosers.weightings.Power",
    "climb": "choosers.adversaries.UsualClimb",
    "climb:words": "choosers.adversaries.WordClimb",
    "climb:each": "choosers.adversaries.ClimbForEach",
    "climb:GUESSER": "choosers.adversaries.ClimbAgainst",
    "equilibrium": "choosers.adversaries.Equilibrium",
    "cheat": "choosers.adversaries.Cheat",
}

AnyChooser: TypeAlias = PathLike | Weights | Chooser
Choosers: TypeAlias = AnyChooser | Sequence[AnyChooser] | Mapping[str, AnyChooser]


def chooser_for(
    given: AnyChooser | Named | None, words: WordList, length: int | None = None
) -> Chooser:
    """From a name, a file, or weights. Weights without their words are for that one length."""
    if isinstance(given, Named):
        return renamed(chooser_for(given.player, words, length), given.name)
    if isinstance(given, Chooser):
        return given
    if given is None:
        given = "listed"
    name = name_of(given)
    families = {"power": "power:X", "climb": "climb:GUESSER"}  # by what comes before a colon
    entry = CHOOSERS.get(name) or CHOOSERS.get(families.get(name.partition(":")[0], ""))
    if isinstance(given, str) and entry:
        chooser: Chooser = find(entry)(name, words)
    else:
        require_file("chooser", given, CHOOSERS)
        chooser = find("choosers.weightings.Given")(name, words, given, length)
    return chooser


def choosers_for(setup: Setup, *given: AnyChooser | None) -> tuple[Chooser, ...]:
    if not given:
        raise InputError(f"Name at least one in {option('choosers')}.")
    length = setup.asked[0] if len(setup.asked) == 1 else None
    return named_apart([chooser_for(one, setup.words, length) for one in given])
