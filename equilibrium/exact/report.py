"""One length's best response or equilibrium: as an outline, as JSON fields, and for reading."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from equilibrium.exact.nash.solve import Solution
from equilibrium.exact.search.best_response import Response
from equilibrium.game.board import Board
from equilibrium.game.claim import Claim
from equilibrium.game.distribution import Distribution
from equilibrium.game.strategy import Spot
from equilibrium.game.workspace import MISS
from equilibrium.report.text import Block, Cell, Table, bounds, judged, mix, shares
from equilibrium.support.errors import require_amount
from equilibrium.support.parameters import documented
from equilibrium.support.results import Fields, Result, counted, percentage

SHOWN_ROUNDS = 6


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


def response_fields(response: Response, levels: int) -> Fields:
    fields = response.fields()
    if response.objective.cap:
        uncapped = response.evaluation.expected_misses
        fields |= {"uncapped_lower": response.lower, "uncapped_upper": uncapped}
    line = [letter for letter, _ in miss_line(response)]
    return fields | {"tree": outline(response, levels=levels), "miss_line": line}


def response_lines(response: Response, levels: int) -> list[Block]:
    status = "proved optimal" if response.proved else "proved bounds; time ran out before they met"
    if response.evaluation.status.cut_short:
        status = "an estimate: the chooser's search was cut short, and this answers it as it stood"
    lines: list[Block] = [
        f"{response.game.heading}, {response.objective}: "
        f"{bounds(response.lower, response.upper)} ({status}, {response.seconds:.1f} s)."
    ]
    if response.objective.cap:
        uncapped = bounds(response.lower, response.evaluation.expected_misses)
        lines.append(f"  So with no cap the optimum is {uncapped}.")
    lines += _tree(outline(response, levels=levels), "  ", "  ")
    if line := miss_line(response):
        lines.append(
            "  While every guess misses: "
            + ", ".join(f"{letter} ({counted(words, 'word')})" for letter, words in line)
        )
    return lines


def response_table(responses: list[Response]) -> Table:
    """Several lengths side by side."""
    objective = responses[0].objective

    def cells(one: Response) -> list[Cell | str | int]:
        value = bounds(one.lower, one.upper, percent=bool(objective.misses))
        trust = "proved" if one.proved else "bounds" if one.evaluation.proved else "estimate"
        line = " ".join(letter for letter, _ in miss_line(one))
        return [
            one.game.length,
            judged(f"{value} ({trust})", one.status),
            line,
            len(one.game.words),
        ]

    measure = "Wins" if objective.misses else "Expected misses"
    headers = ["Length", measure, "While every guess misses", "Words"]
    return Table(f"The optimal guesser: {objective}", headers, list(map(cells, responses)))


def solution_fields(solution: Solution) -> Fields:
    chooser = solution.distribution
    return solution.fields() | {
        "top_words": dict(chooser.top(10)),
        "openers": solution.opening_mix(),
        "average": solution.average,
        "top_families": dict(chooser.top_families(10)),
        "top_patterns": dict(solution.game.top_patterns(chooser, 10)),
        "top_endings": dict(chooser.top_endings()),
        "history": [step._asdict() for step in solution.history],
    }


def solution_lines(solution: Solution) -> list[Block]:
    status = "within the gap" if solution.proved else "time ran out before they were within the gap"
    stride = 1 + len(solution.history) // SHOWN_ROUNDS
    steps = reversed(solution.history[::-stride])  # counted back from the last, so that it is shown
    rows = [
        (f"{seconds:.1f}", bounds(lower, upper), f"{upper - lower:.5f}")
        for seconds, lower, upper in steps
    ]
    opening = mix(solution.opening_mix())
    return [
        f"{solution.game.heading}, {solution.objective} at equilibrium: "
        f"{bounds(solution.lower, solution.upper)} "
        f"(proved bounds, {status}, {solution.seconds:.1f} s).",
        *chooser_lines(solution.distribution),
        f"  Top patterns: {shares(solution.game.top_patterns(solution.distribution))}",
        f"  The guesser gets {bounds(solution.guarantee, solution.guarantee)} on its worst word, "
        f"and {bounds(solution.average, solution.average)} on the list's words on average.",
        f"  The guesser opens with: {opening or 'nothing, since the word is certain'}",
        Table("", ["Seconds", "Bounds", "Gap"], rows),
    ]


def chooser_lines(chosen: Distribution) -> list[str]:
    return [
        f"  Top words, of {chosen.support:,} used: {shares(chosen.top(8))}",
        f"  Top families: {shares(chosen.top_families()) or 'none'}",
        f"  Top endings: {shares(chosen.top_endings(), '-') or 'none'}",
    ]


def _tree(branch: Branch, first: str, rest: str) -> Iterator[str]:
    """A branch and those below it. `first` opens its own line, and `rest` all the others."""
    missed = f" without {branch.missed}" if branch.missed else ""
    play = (
        f"it is {branch.word}" if branch.word else f"{branch.words:,} words, guess {branch.letter}"
    )
    yield f"{first}{branch.board}{missed} ({percentage(branch.probability, 1)}): {play}"
    for child in branch.branches:
        is_last = child is branch.branches[-1] and not branch.more
        yield from _tree(
            child, rest + ("└─ " if is_last else "├─ "), rest + ("   " if is_last else "│  ")
        )
    if branch.branches and branch.more:
        yield f"{rest}└─ and {branch.more} more"
