"""A strategy of certain moves, in a form to read: its first levels, and its line of misses."""

from dataclasses import dataclass
from functools import partial

from equilibrium.game.board import Board
from equilibrium.game.claim import Claim
from equilibrium.game.strategy import Spot
from equilibrium.game.workspace import MISS
from equilibrium.support.errors import require_amount
from equilibrium.support.parameters import documented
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


@documented
def outline(claim: Claim, *, levels: int = 2, breadth: int = 4) -> Branch:
    """The first moves of a strategy, as a tree. Where it mixes, its likeliest move is followed.

    Parameters
    ----------
    levels : int
        How many guesses deep to go.
    breadth : int
        How many of the likeliest replies to show after each guess.

    Examples
    --------
    >>> tree = eq.outline(eq.best_response({"bill": 3, "fill": 1}))
    >>> tree.letter, [branch.word for branch in tree.branches]
    ('b', ['bill', 'fill'])
    """
    require_amount("levels", levels)
    require_amount("breadth", breadth)
    game = claim.game

    def probability(spot: Spot) -> float:
        return float(claim.distribution.probabilities[spot.words].sum())

    def branch(spot: Spot, guessed: tuple[str, ...], levels: int) -> Branch:
        first = game.words[spot.words[0]]
        board = Board.of(first, guessed, game.rules)
        here = partial(
            Branch, str(board), "".join(board.missed), len(spot.words), probability(spot)
        )
        if len(spot.words) == 1:
            return here(letter=None, word=first, branches=(), more=0)
        guess, _, after = claim.strategy.options(spot)[0]
        letter = game.alphabet[guess]
        parts = sorted(after.values(), key=probability, reverse=True)
        shown = parts[:breadth] if levels else []
        branches = tuple(branch(part, (*guessed, letter), levels - 1) for part in shown)
        return here(letter=letter, word=None, branches=branches, more=len(parts) - len(shown))

    return branch(claim.commonest_start(), (), levels)


@documented
def miss_line(claim: Claim) -> list[tuple[str, int]]:
    """The letters that a strategy plays for as long as every guess misses.

    With each is the number of words that fit before it is guessed.

    Examples
    --------
    >>> eq.miss_line(eq.best_response({"bill": 3, "fill": 2, "hill": 1}))
    [('b', 3), ('f', 2)]
    """
    line = []
    spot: Spot | None = claim.commonest_start()
    while spot and len(spot.words) > 1:
        guess, _, after = claim.strategy.options(spot)[0]
        line.append((claim.game.alphabet[guess], len(spot.words)))
        spot = after.get(MISS)
    return line
