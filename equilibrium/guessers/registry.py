"""The players' names, and the one place where what a user gives becomes a player.

A player is imported only when it is named, so that light commands stay light.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from importlib import import_module
from numbers import Number
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from equilibrium.choosers.chooser import Chooser
from equilibrium.game.distribution import Weights
from equilibrium.guessers.guesser import Guesser
from equilibrium.support.errors import InputError, option, refuse_idle
from equilibrium.support.files import PathLike
from equilibrium.words.frames import is_series
from equilibrium.words.wordlist import WordList

if TYPE_CHECKING:
    from equilibrium.game.claim import Claim
    from equilibrium.game.strategy import Strategy
    from equilibrium.people.model import AnyModel

# Each name's module and class.
GUESSERS = {
    "greedy": "guessers.guesser.Greedy",
    "lookahead": "guessers.lookahead.Lookahead",
    "entropy": "guessers.rule.Entropy",
    "pool": "guessers.rule.Pool",
    "proportional": "guessers.chance.Proportional",
    "random": "guessers.chance.Random",
    "speller": "people.speller.Speller",
    "human": "people.human.Human",
    "optimal": "guessers.solved.Optimal",
    "equilibrium": "guessers.solved.Equilibrium",
}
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

GuessFunction: TypeAlias = Callable[..., str | Mapping[str, float]]
AnyGuesser: TypeAlias = "PathLike | Claim | Strategy | GuessFunction | Guesser"
AnyChooser: TypeAlias = PathLike | Weights | Chooser
Guessers: TypeAlias = "AnyGuesser | Sequence[AnyGuesser] | Mapping[str, AnyGuesser]"
Choosers: TypeAlias = "AnyChooser | Sequence[AnyChooser] | Mapping[str, AnyChooser]"
Player = TypeVar("Player", Guesser, Chooser)


class Named(NamedTuple):
    """A player as a user gave it, with the name that the results are to call it by."""

    name: str
    player: Any


def guesser_for(given: "AnyGuesser | Named") -> Guesser:
    """From a name, a strategy or its file, or a function or its FILE.py:FUNCTION."""
    if isinstance(given, Named):
        return _renamed(guesser_for(given.player), given.name)
    if isinstance(given, Guesser):
        return given
    name = _name_of(given)
    if isinstance(given, str) and given in GUESSERS:
        guesser: Guesser = _find(GUESSERS[given])(name)
    elif callable(given):
        guesser = _find("guessers.function.Function")(name, given)
    elif isinstance(given, str | os.PathLike) and re.search(r"\.py(:\w*)?$", name):
        guesser = _find("guessers.function.load_script")(name)
    else:
        _require_file("guesser", given, GUESSERS)
        guesser = _find("guessers.solved.Stored")(name, given)
    return guesser


def chooser_for(
    given: "AnyChooser | Named | None", words: WordList, length: int | None = None
) -> Chooser:
    """From a name, a file, or weights. Weights without their words are for that one length."""
    if isinstance(given, Named):
        return _renamed(chooser_for(given.player, words, length), given.name)
    if isinstance(given, Chooser):
        return given
    if given is None:
        given = "listed"
    name = _name_of(given)
    families = {"power": "power:X", "climb": "climb:GUESSER"}  # by what comes before a colon
    entry = CHOOSERS.get(name) or CHOOSERS.get(families.get(name.partition(":")[0], ""))
    if isinstance(given, str) and entry:
        chooser: Chooser = _find(entry)(name, words)
    else:
        _require_file("chooser", given, CHOOSERS)
        chooser = _find("choosers.weightings.Given")(name, words, given, length)
    return chooser


def several(given: Any) -> list[Any]:
    """The players in an argument that may hold several.

    That is a list of players, names with commas between them, or a mapping from names to players.
    A list or a mapping of numbers is one chooser's weights.
    """
    if isinstance(given, str) and not Path(given).is_file():
        return list(dict.fromkeys(filter(None, map(str.strip, given.split(",")))))
    if isinstance(given, Mapping) and not _has_numbers(given.values()):
        return [Named(str(name), player) for name, player in given.items()]
    if isinstance(given, set | frozenset) and not _has_numbers(given):
        return sorted(given, key=str)
    if (isinstance(given, list | tuple | np.ndarray) or is_series(given)) and not _has_numbers(
        given
    ):
        return list(given)
    return [given]


def with_model(
    guessers: list[Guesser], model: "AnyModel | None", *, is_used_elsewhere: bool = False
) -> list[Guesser]:
    """The guessers, with that model wherever `human` is one of them."""
    if model is None:
        return guessers
    from equilibrium.people.human import Human
    from equilibrium.people.model import as_model

    read = as_model(model)
    is_used = is_used_elsewhere or any(isinstance(one, Human) for one in guessers)
    refuse_idle(option("guesser", "human"), not is_used, model=model)
    return [Human(one.name, read) if isinstance(one, Human) else one for one in guessers]


def is_human(given: Any) -> bool:
    """Whether an argument names the model of ordinary players, and no other guesser."""
    players = [one.player if isinstance(one, Named) else one for one in several(given)]
    kind = _find(GUESSERS["human"])
    return all(one == "human" if isinstance(one, str) else isinstance(one, kind) for one in players)


def named_apart(players: list[Player]) -> tuple[Player, ...]:
    """Number any that share a name, such as two lambdas, since results go by name."""
    seen: Counter[str] = Counter()
    distinct = []
    for player in players:
        seen[player.name] += 1
        number = seen[player.name]
        distinct.append(player if number == 1 else _renamed(player, f"{player.name} {number}"))
    return tuple(distinct)


def _has_numbers(values: Iterable[object]) -> bool:
    return any(
        isinstance(value, Number | np.generic) and not isinstance(value, str) for value in values
    )


def _renamed(player: Player, name: str) -> Player:
    renamed = copy(player)
    renamed.name = name
    return renamed


def _name_of(given: object) -> str:
    if isinstance(given, str | os.PathLike):
        return str(os.fspath(given))
    return getattr(given, "__name__", "custom") if callable(given) else "custom"


def _find(entry: str) -> Any:
    """Import a class or a function of the package, given as `folder.module.name`."""
    module, _, name = entry.rpartition(".")
    return getattr(import_module(f"equilibrium.{module}"), name)


def _require_file(role: str, given: object, names: Mapping[str, str]) -> None:
    """A text that is no player's name has to be a file."""
    if isinstance(given, str | os.PathLike) and not Path(given).is_file():
        raise InputError(
            f"{option(role, str(given))} is neither a file nor one of {', '.join(names)}."
        )
