"""What a Wordle strategy file holds: both players' strategies, and the bounds that they prove.

docs/formats.md describes the file.
"""

from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

import numpy as np
from msgspec import Meta

from equilibrium.game.claim import Number, Position, StrategyFile, positions_of, strategy_from
from equilibrium.game.strategy import NO_NODE, Strategy, replay
from equilibrium.support.arrays import Floats
from equilibrium.support.files import PathLike
from equilibrium.support.results import Finding, Status
from equilibrium.wordle.exact.openers import Chooser
from equilibrium.wordle.pegs import AllCodes, Pegs
from equilibrium.wordle.puzzle import Wordle
from equilibrium.words.letters import are_joined

KIND = "hangman-equilibrium wordle strategy"
FORMAT = 2  # it is written only for joined letters


class Document(TypedDict):
    claim: Literal["optimal", "equilibrium"]
    lower: Number
    upper: Number
    replies: Literal["colours", "pegs"]
    mode: str
    limit: Annotated[int, Meta(ge=1)] | None
    opener: str | None
    renamed: bool
    answers: list[str]
    guesses: list[str]
    chooser: list[Annotated[int, Meta(ge=0)]]
    positions: list[Position]


class WordleClaim(StrategyFile, eq=False):
    """Bounds on the mean number of guesses.

    No guesser does better than `lower` against the `chooser`, if it opens with any `opener` that is
    given. The `strategy` takes `upper` against that chooser, or for an equilibrium against any.
    """

    game: Wordle
    chooser: Chooser
    opener: str | None = None

    @property
    def is_renamed(self) -> bool:
        """Whether the guesser first renames the colours and shuffles the places, at random."""
        return self.is_equilibrium and isinstance(self.game, AllCodes)

    def document(self) -> dict[str, Any]:
        game = self.game
        return {
            "kind": KIND,
            "format": FORMAT if are_joined(game.guesses) else 1,
            "claim": "equilibrium" if self.is_equilibrium else "optimal",
            "lower": self.lower,
            "upper": self.upper,
            "replies": "pegs" if isinstance(game, Pegs) else "colours",
            "mode": game.mode,
            "limit": self.chooser.limit,
            "opener": self.opener,
            "renamed": self.is_renamed,
            "answers": game.words,
            "guesses": game.guesses,
            "chooser": self.chooser.weights.tolist(),
            "positions": positions_of(self.strategy),
        }


class Solved(Finding, eq=False, kw_only=True):
    """A solver's result, which can be saved as a strategy file."""

    status: Status
    seconds: float
    claim: WordleClaim

    hidden = ("claim",)

    @property
    def strategy(self) -> Strategy:
        return self.claim.strategy

    def save(self, file: PathLike) -> Path:
        """Write a strategy file, which `verify` checks."""
        return self.claim.save(file)


def mean_guesses(strategy: Strategy) -> Floats:
    """For each answer, by a replay."""
    chances = np.pad(replay(strategy), ((0, 0), (1, 0)))
    return np.asarray(chances @ np.arange(chances.shape[1]))


def opening_mix(game: Wordle, strategy: Strategy) -> dict[str, float]:
    """Each opener's chance, likeliest first."""
    if len(game.words) == 1:
        return {game.spelled(game.words[0]): 1.0}
    options = strategy.options(strategy.starts()[0])
    return {game.spelled(game.guesses[guess]): chance for guess, chance, _ in options}


def saved_strategy(game: Wordle, positions: list[Position]) -> Strategy:
    return strategy_from(game, positions, [0 if positions else NO_NODE])
