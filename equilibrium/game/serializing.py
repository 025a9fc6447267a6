"""A hangman strategy's graph as JSON, and back."""

import math
from typing import Any

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.strategy import NO_NODE, Edges, Moves, Strategy


def graph_fields(strategy: Strategy) -> dict[str, Any]:
    """The fields `roots` and `positions` of a strategy file."""
    game = strategy.hangman
    roots = zip(game.layouts, strategy.roots.tolist(), strict=True)
    return {
        "roots": {layout: node for layout, node in roots if node != NO_NODE},
        "positions": _positions(game, strategy),
    }


def _positions(game: Game, strategy: Strategy) -> list[list[Any]]:
    patterns = _patterns(game)
    guesses = strategy.moves.guess.tolist()
    leads: list[dict[str, int]] = [{} for _ in guesses]
    for move, reply, child in zip(*(column.tolist() for column in strategy.edges), strict=True):
        leads[move][patterns[guesses[move]][reply]] = child
    positions: list[list[Any]] = [[] for _ in range(len(strategy))]
    owners = strategy.moves.owner.tolist()
    chances = strategy.moves.chance.tolist()
    for owner, guess, chance, lead in zip(owners, guesses, chances, leads, strict=True):
        positions[owner].append([game.alphabet[guess], chance, lead])
    return positions


def _patterns(game: Game) -> list[list[str]]:
    """`result[letter][reply]`: the reply as a file writes it, such as `_a__`."""
    return [
        [game.pattern(letter, reply) for reply in range(len(places))]
        for letter, places in enumerate(game.places)
    ]


def strategy_from(document: dict[str, Any], game: Game) -> Strategy:
    """Each position's probabilities are scaled to sum to 1, so that rounding loses no games."""
    numbers = [{pattern: reply for reply, pattern in enumerate(row)} for row in _patterns(game)]
    letters = {letter: number for number, letter in enumerate(game.alphabet)}
    moves: list[tuple[int, int]] = []
    chances = []
    edges = []
    for node, position in enumerate(document["positions"]):
        total = math.fsum(chance for _, chance, _ in position)
        for letter, chance, leads in position:
            replies = numbers[letters[letter]]
            edges += [(len(moves), replies[p], child) for p, child in leads.items() if p in replies]
            moves.append((node, letters[letter]))
            chances.append(chance / total)
    owner, guess = np.array(moves, np.int64).reshape(-1, 2).T
    return Strategy.arranged(
        game,
        np.array([document["roots"].get(layout, NO_NODE) for layout in game.layouts]),
        Moves(owner, guess, np.array(chances, float)),
        Edges(*np.array(edges, np.int64).reshape(-1, 3).T),
        sizes=np.zeros(len(document["positions"]), np.int64),  # which keeps the file's order
    )
