"""One length's best response or equilibrium: as an outline, as JSON fields, and for reading."""

from equilibrium.exact.branches import Branch, Walk
from equilibrium.exact.nash.solve import Solution
from equilibrium.exact.search.best_response import Response
from equilibrium.game.claim import Claim
from equilibrium.game.distribution import Distribution
from equilibrium.game.strategy import Spot
from equilibrium.game.workspace import MISS
from equilibrium.report.charts import BOUNDS, Picture, bands, in_percent
from equilibrium.report.tables import Block, Cell, Table, judged
from equilibrium.report.text import bounds, mix, shares
from equilibrium.support.errors import require_amount
from equilibrium.support.results import Fields, counted, documented

SHOWN_ROUNDS = 6


@documented
def outline(
    claim: Claim, *, levels: int = 2, breadth: int = 4, min_probability: float = 0.01
) -> Branch:
    """The first moves of a strategy, as a tree.

    Args:
        levels: How many guesses deep to go.
        breadth: How many of the likeliest replies to show after each guess.

    >>> tree = eq.outline(eq.best_response({"bill": 3, "fill": 1}))
    >>> tree.letter, [branch.word for branch in tree.branches]
    ('b', ['bill', 'fill'])
    """
    require_amount("levels", levels)
    require_amount("breadth", breadth)
    walk = Walk(claim.strategy, claim.distribution, claim.objective, min_probability, breadth)
    return walk.root(levels)


@documented
def miss_line(claim: Claim) -> list[tuple[str, int]]:
    """The letters that a strategy plays for as long as every guess misses.

    With each is the number of words that fit before it is guessed.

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
    tree = outline(response, levels=levels)
    return fields | {"misses": response.objective.misses, "tree": tree, "miss_line": line}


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
    lines += outline(response, levels=levels).lines("  ", "  ")
    if line := miss_line(response):
        lines.append(
            "  While every guess misses: "
            + ", ".join(f"{letter} ({counted(words, 'word')})" for letter, words in line)
        )
    return lines


def response_table(responses: list[Response]) -> Table:
    """Several lengths, or several K, side by side."""

    def cells(one: Response) -> list[Cell | str | int]:
        value = bounds(one.lower, one.upper, percent=bool(one.objective.misses))
        trust = "proved" if one.proved else "bounds" if one.evaluation.proved else "estimate"
        result = judged(f"{value} ({trust})", one.status)
        line = " ".join(letter for letter, _ in miss_line(one))
        return [one.game.length, str(one.objective), result, line, len(one.game.words)]

    headers = ["Length", "Objective", "Result", "While every guess misses", "Words"]
    return Table("The optimal guesser", headers, list(map(cells, responses)))


def curve_picture(responses: list[Response]) -> Picture:
    return Picture(
        "curve",
        "The optimal guesser's chance at each number of misses",
        "Where a search had too little time, a band spans the proved bounds.",
        ["Misses allowed, K", *BOUNDS, "Letters"],
        [(one.objective.misses, one.lower, one.upper, str(one.game.length)) for one in responses],
        bands("Letters", "The optimal guesser wins") + in_percent(),
        legend="Letters",
    )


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
