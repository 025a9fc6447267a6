"""What a Wordle strategy file holds: both players' strategies, and the bounds that they prove.

docs/formats.md describes the file.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from equilibrium.game.strategy import NO_NODE, Edges, Moves, Strategy, replay
from equilibrium.support.arrays import Floats
from equilibrium.support.files import PathLike, write_atomically
from equilibrium.wordle.exact.openers import Chooser
from equilibrium.wordle.pegs import AllCodes, Pegs
from equilibrium.wordle.puzzle import LONGEST_DIRECT, Wordle

KIND = "hangman-equilibrium wordle strategy"
FORMAT = 1


@dataclass(frozen=True, eq=False)
class WordleClaim:
    """Bounds on the mean number of guesses.

    No guesser does better than `lower` against the `chooser`, if it opens with any `opener` that is
    given. The `strategy` takes `upper` against that chooser, or for an equilibrium against any.
    """

    game: Wordle
    strategy: Strategy
    chooser: Chooser
    lower: float
    upper: float
    is_equilibrium: bool
    opener: str | None = None

    @property
    def is_renamed(self) -> bool:
        """Whether the guesser first renames the colours and shuffles the places, at random."""
        return self.is_equilibrium and isinstance(self.game, AllCodes)

    def document(self) -> dict[str, Any]:
        game = self.game
        return {
            "kind": KIND,
            "format": FORMAT,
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
            "positions": positions_of(game, self.strategy),
        }

    def save(self, file: PathLike) -> Path:
        return write_atomically(file, self.as_json())

    def as_json(self) -> str:
        """What `save` writes."""
        return json.dumps(self.document(), ensure_ascii=False, separators=(",", ":")) + "\n"


def guess_chances(strategy: Strategy) -> Floats:
    """`result[answer, n]` is the chance that the answer takes `n` guesses, by a replay."""
    return np.pad(replay(strategy), ((0, 0), (1, 0)))


def mean_guesses(strategy: Strategy) -> Floats:
    """For each answer."""
    chances = guess_chances(strategy)
    return np.asarray(chances @ np.arange(chances.shape[1]))


def opening_mix(game: Wordle, strategy: Strategy) -> dict[str, float]:
    """Each opener's chance, likeliest first."""
    if len(game.words) == 1:
        return {game.spelled(game.words[0]): 1.0}
    options = strategy.options(strategy.starts()[0])
    return {game.spelled(game.guesses[guess]): chance for guess, chance, _ in options}


def positions_of(game: Wordle, strategy: Strategy) -> list[list[Any]]:
    """Each position's moves. A move is a guess, its chance, and the position after each reply."""
    moves = strategy.moves
    edges = strategy.edges
    leads: list[dict[str, int]] = [{} for _ in moves.guess]
    texts: dict[int, str] = {}
    # Except for very long words, a reply's number stands for the same colours after any guess.
    keys = (
        edges.reply
        if game.length <= LONGEST_DIRECT
        else moves.guess[edges.move] << 32 | edges.reply
    )
    for key, move, reply, child in zip(
        keys.tolist(), *(column.tolist() for column in edges), strict=True
    ):
        if key not in texts:
            example = np.argmax(game.replies[moves.guess[move]] == reply)
            texts[key] = game.colours(game.guesses[moves.guess[move]], game.words[example])
        leads[move][texts[key]] = child
    positions: list[list[Any]] = [[] for _ in range(len(strategy))]
    for owner, guess, chance, after in zip(
        *(column.tolist() for column in moves), leads, strict=True
    ):
        positions[owner].append([game.guesses[guess], chance, after])
    return positions


def strategy_of(game: Wordle, positions: list[list[Any]]) -> Strategy:
    """The reverse of `positions_of`."""
    numbers = {word: number for number, word in enumerate(game.guesses)}
    listed: list[tuple[Any, ...]] = [
        (owner, *move) for owner, own in enumerate(positions) for move in own
    ]
    moves = Moves(
        np.array([move[0] for move in listed], np.int64),
        np.array([numbers[move[1]] for move in listed], np.int64),
        np.array([move[2] for move in listed], float),
    )
    replies = _ReplyNumbers(game)
    leads = [
        (index, replies.number(numbers[guess], colours), child)
        for index, (_, guess, _, after) in enumerate(listed)
        for colours, child in after.items()
    ]
    edges = Edges(*np.array(leads, np.int64).reshape(-1, 3).T)
    is_forwards = moves.owner[edges.move] < edges.child
    chances = np.bincount(moves.owner, moves.chance, len(positions))
    if not (is_forwards.all() and np.allclose(chances, 1) and (moves.chance >= 0).all()):
        raise ValueError("Its positions are no strategy.")
    roots = np.array([0 if positions else NO_NODE])
    return Strategy.arranged(game, roots, moves, edges, -np.arange(len(positions)))


class _ReplyNumbers:
    """The numbers of replies, from their colours."""

    def __init__(self, game: Wordle) -> None:
        self._game = game
        self._numbers: dict[tuple[int, str], int] = {}

    def number(self, guess: int, colours: str) -> int:
        game = self._game
        scope = 0 if game.length <= LONGEST_DIRECT else guess
        if (scope, colours) not in self._numbers:
            for reply, example in zip(
                *np.unique(game.replies[guess], return_index=True), strict=True
            ):
                self._numbers[scope, game.colours(game.guesses[guess], game.words[example])] = int(
                    reply
                )
        return self._numbers[scope, colours]
