"""Strategy files: plain JSON that stands alone. docs/formats.md describes it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters
from equilibrium.game.objective import Objective
from equilibrium.strategy.strategy import NO_NODE, Edges, Moves, Strategy
from equilibrium.strategy.validation import FORMAT, KIND, read_document
from equilibrium.support.files import PathLike, write_atomically
from equilibrium.words.spelling import Spelling
from equilibrium.words.wordlist import WordList


@dataclass(frozen=True, eq=False)
class Claim:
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

    def is_equilibrium_of(self, game: Game, objective: Objective) -> bool:
        return self.is_equilibrium and self.game.words == game.words and self.objective == objective

    def opening_mix(self) -> dict[str, float]:
        """Each letter's chance to open on the commonest layout, likeliest first."""
        game, moves = self.game, self.strategy.moves
        layout = game.openings.sizes.argmax(0, keepdims=True)
        at_root = moves.owner == self.strategy.roots[layout]
        if not at_root.any():
            letter = greedy_letters(game.workspace(), game.openings.select(layout))[0]
            return {game.alphabet[letter]: 1.0} if letter >= 0 else {}
        chances = np.bincount(moves.guess[at_root], moves.chance[at_root])
        order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]
        return {game.alphabet[letter]: float(chances[letter]) for letter in order}

    def save(self, file: PathLike) -> Path:
        """Write a strategy file."""
        game = self.game
        document = {
            "kind": KIND,
            "format": FORMAT,
            "claim": "equilibrium" if self.is_equilibrium else "best response",
            "objective": asdict(self.objective),
            "lower": self.lower,
            "upper": self.upper,
            "spelling": asdict(game.spelling),
            "words": game.words,
            "chooser": dict(self.distribution.top(len(game.words))),
            "roots": {
                layout: node
                for layout, node in zip(game.layouts, self.strategy.roots.tolist(), strict=True)
                if node != NO_NODE
            },
            "positions": _positions(game, self.strategy),
        }
        return write_atomically(
            file, json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"
        )


def load_claim(file: PathLike) -> Claim:
    """Read a strategy file. Its bounds are taken on trust; `verify` checks them."""
    return claim_of(read_document(file))


def claim_of(document: dict[str, Any]) -> Claim:
    game = Game(WordList(tuple(document["words"]), spelling=Spelling(**document["spelling"])))
    return Claim(
        game,
        Objective(**document["objective"]),
        game.distribution(document["chooser"]),
        _strategy(game, document),
        document["lower"],
        document["upper"],
        document["claim"] == "equilibrium",
    )


def _positions(game: Game, strategy: Strategy) -> list[list[Any]]:
    patterns = _patterns(game)
    guesses = strategy.moves.guess.tolist()
    leads: list[dict[str, int]] = [{} for _ in guesses]
    for move, reply, child in zip(*(column.tolist() for column in strategy.edges), strict=True):
        leads[move][patterns[guesses[move]][reply]] = child
    positions: list[list[Any]] = [[] for _ in range(len(strategy))]
    for owner, guess, chance, lead in zip(
        *(column.tolist() for column in strategy.moves), leads, strict=True
    ):
        positions[owner].append([game.alphabet[guess], chance, lead])
    return positions


def _patterns(game: Game) -> list[list[str]]:
    return [
        [game.pattern(letter, reply) for reply in range(len(places))]
        for letter, places in enumerate(game.places)
    ]


def _strategy(game: Game, document: dict[str, Any]) -> Strategy:
    numbers = [{pattern: reply for reply, pattern in enumerate(row)} for row in _patterns(game)]
    letters = {letter: number for number, letter in enumerate(game.alphabet)}
    moves: list[tuple[int, int]] = []
    chances, edges = [], []
    for node, position in enumerate(document["positions"]):
        for letter, chance, leads in position:
            replies = numbers[letters[letter]]
            edges += [(len(moves), replies[p], child) for p, child in leads.items() if p in replies]
            moves.append((node, letters[letter]))
            chances.append(chance)
    owner, guess = np.array(moves, np.int64).reshape(-1, 2).T
    return Strategy.arranged(
        np.array([document["roots"].get(layout, NO_NODE) for layout in game.layouts]),
        Moves(owner, guess, np.array(chances, float)),
        Edges(*np.array(edges, np.int64).reshape(-1, 3).T),
        np.zeros(len(document["positions"]), np.int64),
    )
