"""A claim, and its file: plain JSON that stands alone. docs/formats.md describes it."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.interval import ROUNDING, Interval
from equilibrium.game.objective import Objective
from equilibrium.game.serializing import graph_fields, strategy_from
from equilibrium.game.strategy import Spot, Strategy
from equilibrium.game.validation import KIND, read_document
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike, write_atomically
from equilibrium.support.results import Fields, Result
from equilibrium.words.spelling import Spelling
from equilibrium.words.wordlist import WordList


@dataclass(frozen=True, eq=False, repr=False)
class Claim(Result):
    """Both players' strategies, and the bounds on the objective that they prove.

    For an equilibrium the bounds hold for the game's value. Otherwise they hold for the best that
    a guesser can do against this one chooser.
    """

    game: Game
    objective: Objective
    distribution: Distribution
    strategy: Strategy
    lower: float
    upper: float
    is_equilibrium: bool

    @property
    def cost(self) -> Interval:
        """The same bounds on what the guesser keeps low: its misses, or its chance to lose."""
        return Interval.between(*self.objective.cost_bounds(self.lower, self.upper))

    def _summary(self) -> Fields:
        game = {"length": self.game.length, "words": len(self.game.words)}
        return game | {"objective": str(self.objective)} | super()._summary()

    def is_equilibrium_of(self, game: Game, objective: Objective) -> bool:
        """Whether it solves that very game."""
        is_same = self.game.fingerprint == game.fingerprint
        return self.is_equilibrium and is_same and self.objective == objective

    def opening_mix(self) -> dict[str, float]:
        """Each letter's chance to open on the commonest layout, likeliest first."""
        start = self.commonest_start()
        if len(start.words) < 2:
            return {}
        chances: dict[str, float] = defaultdict(float)
        for guess, chance, _ in self.strategy.options(start):
            if chance > 0:
                chances[self.game.alphabet[guess]] += chance
        return dict(sorted(chances.items(), key=lambda pair: -pair[1]))

    def commonest_start(self) -> Spot:
        """Where play begins on the starting board that has the most words behind it."""
        return max(self.strategy.starts(), key=lambda spot: len(spot.words))

    def save(self, file: PathLike) -> Path:
        """Write a strategy file."""
        return write_atomically(file, self.as_json())

    def as_json(self) -> str:
        """What `save` writes."""
        return json.dumps(self.document(), ensure_ascii=False, separators=(",", ":")) + "\n"

    def document(self) -> Fields:
        """What a strategy file holds."""
        game = self.game
        has_marks = game.listed.only(game.length).has_marks
        needs_format_2 = game.rules or game.spelling.split_syllables or has_marks
        return {
            "kind": KIND,
            "format": 2 if needs_format_2 else 1,
            "claim": "equilibrium" if self.is_equilibrium else "best response",
            "objective": asdict(self.objective),
            "lower": self.lower,
            "upper": self.upper,
            "spelling": game.spelling.options,
            **({"rules": game.rules.options} if game.rules else {}),
            "words": game.words,
            "chooser": dict(self.distribution.top(len(game.words))),
            **graph_fields(self.strategy),
        }


def load_claim(file: PathLike) -> Claim:
    """Read a strategy file. Its bounds are taken on trust, unless they cross: `verify` checks them.

    Parameters
    ----------
    file : path
        A file that `Claim.save` or the commands `solve` and `optimal` wrote.

    Returns
    -------
    Claim
        The game, both players' strategies, and the bounds.

    Examples
    --------
    >>> file = eq.solve(["bill", "fill"], misses=1).save("two.json")
    >>> eq.load_claim(file).game.words
    ('bill', 'fill')
    """
    claim = claim_of(read_document(file))
    if claim.lower > claim.upper + ROUNDING:
        raise InputError(f"{file} is damaged: its lower bound is above its upper. Solve it again.")
    return claim


def claim_of(document: dict[str, Any]) -> Claim:
    """The claim in the contents of a strategy file, which `read_document` has checked."""
    words = tuple(document["words"])
    spelling = Spelling(**document["spelling"]).keeping(words)
    game = Game(WordList(words, spelling=spelling), **document.get("rules", {}))
    return Claim(
        game=game,
        objective=Objective(**document["objective"]),
        distribution=game.distribution(document["chooser"]),
        strategy=strategy_from(document, game),
        lower=document["lower"],
        upper=document["upper"],
        is_equilibrium=document["claim"] == "equilibrium",
    )
