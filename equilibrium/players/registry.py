"""The players' names, and the one place where what a user gives becomes a player.

A player is imported only when it is named, so that light commands stay light.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping
from importlib import import_module
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from equilibrium.game.board import Board
from equilibrium.game.distribution import Weights
from equilibrium.players.chooser import Chooser
from equilibrium.players.guesser import Guesser
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.words.wordlist import WordList

if TYPE_CHECKING:
    from equilibrium.strategy.claim import Claim
    from equilibrium.strategy.strategy import Strategy

# Each name's module, in guessers/ or choosers/, and its class.
GUESSERS = {
    "greedy": "greedy.Greedy",
    "lookahead": "lookahead.Lookahead",
    "entropy": "splitting.Entropy",
    "pool": "splitting.Pool",
    "proportional": "chance.Proportional",
    "random": "chance.Random",
    "speller": "speller.Speller",
    "human": "human.Human",
    "optimal": "optimal.Optimal",
    "equilibrium": "equilibrium.Equilibrium",
}
CHOOSERS = {
    "listed": "weightings.Listed",
    "uniform": "weightings.Uniform",
    "frequency": "weightings.Frequency",
    "zipf": "weightings.Zipf",
    "sigmoid": "weightings.Sigmoid",
    "power:X": "weightings.Power",
    "climb": "climbing.PatternClimb",
    "climb:greedy": "climbing.GreedyClimb",
    "climb:words": "climbing.WordClimb",
    "equilibrium": "equilibrium.Equilibrium",
    "cheat": "cheat.Cheat",
}

GuessFunction: TypeAlias = Callable[[Board, list[str]], str | Mapping[str, float]]
AnyGuesser: TypeAlias = "PathLike | Claim | Strategy | GuessFunction | Guesser"
AnyChooser: TypeAlias = PathLike | Weights | Chooser
Player = TypeVar("Player", Guesser, Chooser)


def guesser_for(given: AnyGuesser) -> Guesser:
    """From a name, a strategy or its file, or a function or its FILE.py:FUNCTION."""
    if isinstance(given, Guesser):
        return given
    name = _name_of(given)
    if isinstance(given, str) and given in GUESSERS:
        guesser: Guesser = _find("guessers", GUESSERS[given])(name)
    elif callable(given):
        guesser = _find("guessers", "function.Function")(name, given)
    elif isinstance(given, str | os.PathLike) and re.search(r"\.py(:\w*)?$", name):
        guesser = _find("guessers", "script.load_script")(name)
    else:
        _require_file("guesser", given, GUESSERS)
        guesser = _find("guessers", "stored.Stored")(name, given)
    return guesser


def chooser_for(given: AnyChooser | None, words: WordList, length: int | None = None) -> Chooser:
    """From a name, a file, or weights. Weights without their words are for that one length."""
    if isinstance(given, Chooser):
        return given
    given = "listed" if given is None else given
    name = _name_of(given)
    entry = CHOOSERS.get(name) or CHOOSERS.get(re.sub(":.*", ":X", name))
    if isinstance(given, str) and entry:
        chooser: Chooser = _find("choosers", entry)(name, words)
    else:
        _require_file("chooser", given, CHOOSERS)
        chooser = _find("choosers", "given.Given")(name, words, given, length)
    return chooser


def several(given: object) -> list[Any]:
    """One player, a list of them, or names with commas between them."""
    if isinstance(given, str) and not Path(given).is_file():
        return list(dict.fromkeys(filter(None, map(str.strip, given.split(",")))))
    if isinstance(given, list | tuple) and not any(isinstance(one, Real) for one in given):
        return list(given)
    return [given]


def named_apart(players: list[Player]) -> list[Player]:
    """Number any that share a name, such as two lambdas, since results go by name."""
    seen: Counter[str] = Counter()
    for player in players:
        seen[player.name] += 1
        if seen[player.name] > 1:
            player.name += f" {seen[player.name]}"
    return players


def _name_of(given: object) -> str:
    if isinstance(given, str | os.PathLike):
        return str(os.fspath(given))
    return getattr(given, "__name__", "custom")


def _find(folder: str, entry: str) -> Any:
    module, name = entry.split(".")
    return getattr(import_module(f"equilibrium.players.{folder}.{module}"), name)


def _require_file(role: str, given: object, names: Mapping[str, str]) -> None:
    if isinstance(given, str | os.PathLike) and not Path(given).is_file():
        raise InputError(
            f"{option(role, str(given))} is neither a file nor one of {', '.join(names)}."
        )
