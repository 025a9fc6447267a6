"""The names of the players, and the weights that a fixed chooser's name stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TypeAlias, TypeVar

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.players.choosers.weightings import WEIGHTINGS, is_weighting, weigh
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.words.letters import canonical
from equilibrium.words.loading import load_words
from equilibrium.words.wordlist import WordList

HEURISTICS = ("greedy", "lookahead", "entropy", "pool")
CHANCE_GUESSERS = ("proportional", "random")
GUESSERS = (*HEURISTICS, *CHANCE_GUESSERS, "optimal", "equilibrium")
USUAL_GUESSERS = ",".join((*HEURISTICS, *CHANCE_GUESSERS))
CLIMBS = ("climb", "climb:greedy", "climb:words")
ADVERSARIES = (*CLIMBS, "equilibrium")
CHOOSERS = (*WEIGHTINGS, "power:X", *ADVERSARIES)

Chooser: TypeAlias = PathLike | Distribution | Mapping[str, float]
Player = TypeVar("Player")


def name_of(player: object) -> str:
    if isinstance(player, str | Path):
        return str(player)
    return getattr(player, "__name__", "custom")


def as_list(players: Player | Sequence[Player] | None) -> list[Player]:
    """One player, several, or several names with commas between them."""
    if isinstance(players, str) and not Path(players).is_file():
        return [name.strip() for name in dict.fromkeys(players.split(",")) if name.strip()]  # type: ignore[misc]
    if isinstance(players, list | tuple):
        return list(players)
    return [] if players is None else [players]  # type: ignore[list-item]


def is_adversary(chooser: Chooser) -> bool:
    """Whether the chooser has to be worked out for each length."""
    return isinstance(chooser, str) and chooser in ADVERSARIES


def require_file(option: str, name: PathLike, names: tuple[str, ...]) -> None:
    if not Path(name).is_file():
        raise InputError(f"{option} {name} is neither a file nor one of {', '.join(names)}.")


def fixed_weights(words: WordList, chooser: Chooser) -> WordList:
    """The list with a fixed chooser's weights in place of its own."""
    if isinstance(chooser, str) and is_weighting(chooser):
        return words if chooser == "listed" else words.weighted(weigh(words, chooser))
    if isinstance(chooser, Distribution):
        chooser = chooser.as_dict()
    if not isinstance(chooser, Mapping):
        require_file("--chooser", chooser, CHOOSERS)
    chosen = load_words(chooser, keep_phrases=True, keep_strays=True, **asdict(words.spelling))
    weights = dict(zip(map(canonical, chosen.words), chosen.probabilities.tolist(), strict=True))
    result = np.array([weights.pop(canonical(word), 0.0) for word in words.words])
    if strangers := [word for word, weight in weights.items() if weight]:
        raise InputError(
            f"The chooser plays {strangers[0]!r}, which is not in {words.name}. "
            "Give the --words that the chooser was made for."
        )
    return words.weighted(result)
