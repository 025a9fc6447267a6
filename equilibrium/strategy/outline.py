"""A strategy of certain moves, in a form to read: its first levels, and its line of misses."""

from dataclasses import dataclass

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.greedy import greedy_letters
from equilibrium.game.positions import Positions, split
from equilibrium.strategy.claim import Claim
from equilibrium.strategy.strategy import NO_NODE
from equilibrium.support.arrays import Ints


@dataclass(frozen=True)
class Branch:
    """A board that play can reach. `letter` is the guess there, or None if `word` is certain."""

    board: str
    missed: str
    words: int
    probability: float
    letter: str | None
    word: str | None
    branches: tuple["Branch", ...]  # the likeliest
    more: int  # branches not shown


def outline(claim: Claim, levels: int = 2, breadth: int = 4) -> Branch:
    """The strategy's first levels on the commonest layout, with its likeliest replies."""
    game, weights = claim.game, claim.distribution.probabilities

    def branch(words: Ints, node: int, guessed: tuple[str, ...], levels: int) -> Branch:
        board, probability = Board.of(game.words[words[0]], guessed), float(weights[words].sum())
        place = str(board), "".join(board.missed), len(words), probability
        if len(words) == 1:
            return Branch(*place, None, game.words[words[0]], (), 0)
        letter, parts = _step(claim, words, node)
        parts.sort(key=lambda part: -weights[part[0]].sum())
        shown = parts[:breadth] if levels else []
        branches = tuple(
            branch(part, child, (*guessed, letter), levels - 1) for part, child, _ in shown
        )
        return Branch(*place, letter, None, branches, len(parts) - len(shown))

    return branch(*_start(claim), (), levels)


def miss_line(claim: Claim) -> list[tuple[str, int]]:
    """The letters played while every guess misses, each with the number of candidates before it."""
    line, (words, node) = [], _start(claim)
    while len(words) > 1:
        letter, parts = _step(claim, words, node)
        line.append((letter, len(words)))
        words, node = next(
            ((part, child) for part, child, missed in parts if missed), (words[:0], node)
        )
    return line


def _start(claim: Claim) -> tuple[Ints, int]:
    layout = int(claim.game.openings.sizes.argmax())
    return claim.game.openings[layout], int(claim.strategy.roots[layout])


def _step(claim: Claim, words: Ints, node: int) -> tuple[str, list[tuple[Ints, int, bool]]]:
    """The likeliest letter, and each part's words, its node and whether it is the miss."""
    game, strategy, position = claim.game, claim.strategy, Positions.of(words)
    move, letter = NO_NODE, greedy_letters(game.workspace(), position)[0]
    if node != NO_NODE:
        move = max(strategy.moves_at(np.array([node]))[0], key=strategy.moves.chance.__getitem__)
        letter = strategy.moves.guess[move]
    parts, owner, reply = split(game, position, np.array([0]), np.array([letter]))
    children, missed = strategy.follow(owner + move, reply), game.is_miss(reply)
    return game.alphabet[letter], [
        (parts[i], int(children[i]), bool(missed[i])) for i in range(len(parts))
    ]
