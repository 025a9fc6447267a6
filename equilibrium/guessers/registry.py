"""The guessers' names, and the one place where what a user gives becomes a guesser.

A player is imported only when it is named, so that light commands stay light.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from numbers import Number
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from equilibrium.guessers.guesser import Guesser, Player
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.words.frames import is_series

if TYPE_CHECKING:
    from equilibrium.game.claim import Claim
    from equilibrium.game.strategy import Strategy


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
GuessFunction: TypeAlias = Callable[..., str | Mapping[str, float]]
AnyGuesser: TypeAlias = "PathLike | Claim | Strategy | GuessFunction | Guesser"
Guessers: TypeAlias = "AnyGuesser | Sequence[AnyGuesser] | Mapping[str, AnyGuesser]"
Either = TypeVar("Either", bound=Player)


class Named(NamedTuple):
    """A player as a user gave it, with the name that the results are to call it by."""

    name: str
    player: Any


def guesser_for(given: AnyGuesser | Named) -> Guesser:
    """From a name, a strategy or its file, or a function or its FILE.py:FUNCTION."""
    if isinstance(given, Named):
        return guesser_for(given.player).renamed(given.name)
    if isinstance(given, Guesser):
        return given
    name = name_of(given)
    if isinstance(given, str) and given in GUESSERS:
        guesser: Guesser = find(GUESSERS[given])(name)
    elif callable(given):
        guesser = find("guessers.function.Function")(name, given)
    elif isinstance(given, str | os.PathLike) and re.search(r"\.py(:\w*)?$", name):
        guesser = find("guessers.function.load_script")(name)
    else:
        require_file("guesser", given, GUESSERS)
        guesser = find("guessers.solved.Stored")(name, given)
    return guesser


def several(given: Any) -> list[Any]:
    """The players in an argument that may hold several.

    That is a list of players, names with commas between them, or a mapping from names to players.
    A list or a mapping of numbers is one chooser's weights.
    """
    if isinstance(given, str) and not Path(given).is_file():
        return list(dict.fromkeys(filter(None, map(str.strip, given.split(",")))))
    is_group = isinstance(given, Mapping | list | tuple | set | frozenset | np.ndarray)
    values = given.values() if isinstance(given, Mapping) else given
    if not (is_group or is_series(given)) or any(isinstance(v, Number | np.bool_) for v in values):
        return [given]
    if isinstance(given, Mapping):
        return [Named(str(name), player) for name, player in given.items()]
    return sorted(given, key=str) if isinstance(given, set | frozenset) else list(given)


def named_apart(players: list[Either]) -> tuple[Either, ...]:
    """Number any that share a name, such as two lambdas, since results go by name."""
    seen: Counter[str] = Counter()
    distinct = []
    for player in players:
        seen[player.name] += 1
        number = seen[player.name]
        distinct.append(player if number == 1 else player.renamed(f"{player.name} {number}"))
    return tuple(distinct)


def name_of(given: object) -> str:
    if isinstance(given, str | os.PathLike):
        return str(os.fspath(given))
    return getattr(given, "__name__", "custom") if callable(given) else "custom"


def find(entry: str) -> Any:
    """Import a class or a function of the package, given as `folder.module.name`."""
    module, _, name = entry.rpartition(".")
    return getattr(import_module(f"equilibrium.{module}"), name)


def require_file(role: str, given: object, names: Iterable[str]) -> None:
    """A text that is no player's name has to be a file."""
    if isinstance(given, str | os.PathLike) and not Path(given).is_file():
        raise InputError(
            f"{option(role, str(given))} is neither a file nor one of {', '.join(names)}."
        )
