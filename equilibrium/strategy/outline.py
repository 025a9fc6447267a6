"""A strategy of certain moves, in a form to read: its first levels, and its line of misses."""

from dataclasses import dataclass

from equilibrium.game.board import Board
from equilibrium.game.workspace import MISS
from equilibrium.strategy.claim import Claim
from equilibrium.strategy.strategy import Spot
from equilibrium.support.results import Result


@dataclass(frozen=True, repr=False)
class Branch(Result):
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
    game = claim.game
    weights = claim.distribution.probabilities

    def branch(spot: Spot, guessed: tuple[str, ...], levels: int) -> Branch:
        first = game.words[spot.words[0]]
        board = Board.of(first, guessed, game.rules)
        probability = float(weights[spot.words].sum())
        place = str(board), "".join(board.missed), len(spot.words), probability
        if len(spot.words) == 1:
            return Branch(*place, None, first, (), 0)
        guess, _, after = claim.strategy.options(spot)[0]
        letter = game.alphabet[guess]
        parts = sorted(after.values(), key=lambda part: -weights[part.words].sum())
        shown = parts[:breadth] if levels else []
        branches = tuple(branch(part, (*guessed, letter), levels - 1) for part in shown)
        return Branch(*place, letter, None, branches, len(parts) - len(shown))

    return branch(_commonest_start(claim), (), levels)


def miss_line(claim: Claim) -> list[tuple[str, int]]:
    """The letters played while every guess misses, each with the number of candidates before it."""
    line = []
    spot: Spot | None = _commonest_start(claim)
    while spot and len(spot.words) > 1:
        guess, _, after = claim.strategy.options(spot)[0]
        line.append((claim.game.alphabet[guess], len(spot.words)))
        spot = after.get(MISS)
    return line


def _commonest_start(claim: Claim) -> Spot:
    return max(claim.strategy.starts(), key=lambda spot: len(spot.words))
