"""Settles hangman: equilibria, optimal guessers and the fair number of misses, with proved bounds.

Each name is imported when it is first used, so that light commands never load the compiler.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "analysis.compare": ("Comparison", "compare"),
    "analysis.fair": ("Fairness", "fair"),
    "analysis.hardest": ("Hardest", "hardest"),
    "analysis.outline": ("miss_line", "outline"),
    "analysis.tiers": ("Tiers", "tiers"),
    "choosers.climb": ("Climb", "climb"),
    "game.board": ("Board",),
    "game.distribution": ("Distribution",),
    "game.evaluation": ("Evaluation",),
    "game.game": ("Game",),
    "game.storage": ("Claim", "load_claim"),
    "guessers.optimal": ("Response", "best_response"),
    "nash.solve": ("Solution", "iterate", "solve"),
    "nash.verify": ("Verification", "verify"),
    "players.hints": ("Hint", "hint"),
    "players.match": ("evaluate",),
    "support.errors": ("InputError", "NoFitError"),
    "words.loading": ("load_words",),
    "words.wordlist": ("WordList",),
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name == "wordle":
        return import_module("equilibrium.wordle")
    if name not in _HOME_OF:
        raise AttributeError(f"module 'equilibrium' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"equilibrium.{_HOME_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "wordle"]
