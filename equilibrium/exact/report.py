"""One length's climb, best response, equilibrium or verification: as fields, and for reading."""

from collections.abc import Iterator

from equilibrium.climb.result import Climb
from equilibrium.exact.nash.solve import Solution
from equilibrium.exact.outline import Branch, miss_line, outline
from equilibrium.exact.proof.verify import Verification
from equilibrium.exact.search.best_response import Response
from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.report.tables import Block, Cell, Table, judged
from equilibrium.report.text import VERDICTS, about, bounds, mix, shares
from equilibrium.support.results import Fields, Status, counted, percentage
from equilibrium.words.house_rules import HouseRules

SHOWN_ROUNDS = 6


def climb_lines(climb: Climb) -> list[Block]:
    objective = climb.settings.objective
    start = about(f"{objective.value(climb.history[0]):.4f}", climb.status)
    end = about(f"{objective.value(climb.history[-1]):.4f}", climb.status)
    ending = "finished" if climb.finished else "stopped by the time limit"
    openers = (f"{letter} {objective.value(cost):.3f}" for letter, cost in climb.openers().items())
    return [
        f"{_heading(climb.game)}: {end} {objective} against {climb.against}, from {start} "
        f"({ending}, {climb.seconds:.1f} s).",
        *_chooser_lines(climb.distribution),
        f"  Top patterns: {shares(climb.top_patterns())}",
        f"  Openers, with greedy play after them: {', '.join(openers)}",
    ]


def response_fields(response: Response, levels: int) -> Fields:
    names = ("lower", "upper", "proved", "first_letter", "seconds")
    fields = _game_fields(response.game) | {name: getattr(response, name) for name in names}
    if response.objective.cap:
        fields |= {
            "uncapped_lower": response.lower,
            "uncapped_upper": response.evaluation.expected_misses,
        }
    return fields | {
        "cut_short": response.evaluation.status.cut_short,
        "tree": outline(response, levels),
        "miss_line": [letter for letter, _ in miss_line(response)],
    }


def response_lines(response: Response, levels: int) -> list[Block]:
    status = "proved optimal" if response.proved else "proved bounds; time ran out before they met"
    if response.evaluation.status.cut_short:
        status = "an estimate: the chooser's search was cut short, and this answers it as it stood"
    lines: list[Block] = [
        f"{_heading(response.game)}, {response.objective}: "
        f"{bounds(response.lower, response.upper)} ({status}, {response.seconds:.1f} s)."
    ]
    if response.objective.cap:
        uncapped = bounds(response.lower, response.evaluation.expected_misses)
        lines.append(f"  So with no cap the optimum is {uncapped}.")
    lines += _tree(outline(response, levels), "  ", "  ")
    if line := miss_line(response):
        lines.append(
            "  While every guess misses: "
            + ", ".join(f"{letter} ({counted(words, 'word')})" for letter, words in line)
        )
    return lines


def response_table(rows: list[Fields], objective: Objective) -> Table:
    """Several lengths side by side, from their `response_fields`."""

    def cells(row: Fields) -> list[Cell | str | int]:
        value = bounds(row["lower"], row["upper"], percent=bool(objective.misses))
        trust = "proved" if row["proved"] else "estimate" if row["cut_short"] else "bounds"
        result = judged(f"{value} ({trust})", Status.of_search(row["proved"]))
        return [row["length"], result, " ".join(row["miss_line"]), row["words"]]

    headers = [
        "Length",
        "Wins" if objective.misses else "Expected misses",
        "While every guess misses",
        "Words",
    ]
    return Table(f"The optimal guesser: {objective}", headers, list(map(cells, rows)))


def solution_fields(solution: Solution) -> Fields:
    chooser = solution.distribution
    return _game_fields(solution.game) | {
        "lower": solution.lower,
        "upper": solution.upper,
        "value": solution.value,
        "gap": solution.gap,
        "converged": solution.converged,
        "nash_conv": solution.nash_conv,
        "exploitability": solution.exploitability,
        "seconds": solution.seconds,
        "top_words": dict(chooser.top(10)),
        "openers": solution.opening_mix(),
        "guarantee": solution.guarantee,
        "average": solution.average,
        "top_families": dict(chooser.top_families(10)),
        "top_patterns": dict(solution.game.top_patterns(chooser, 10)),
        "top_endings": dict(chooser.top_endings()),
        "history": [step._asdict() for step in solution.history],
    }


def solution_lines(solution: Solution) -> list[Block]:
    status = (
        "within the gap" if solution.converged else "time ran out before they were within the gap"
    )
    stride = 1 + len(solution.history) // SHOWN_ROUNDS
    steps = reversed(solution.history[::-stride])  # counted back from the last, so that it is shown
    rows = [
        (f"{seconds:.1f}", bounds(lower, upper), f"{upper - lower:.5f}")
        for seconds, lower, upper in steps
    ]
    opening = mix(solution.opening_mix())
    return [
        f"{_heading(solution.game)}, {solution.objective} at equilibrium: "
        f"{bounds(solution.lower, solution.upper)} "
        f"(proved bounds, {status}, {solution.seconds:.1f} s).",
        *_chooser_lines(solution.distribution),
        f"  Top patterns: {shares(solution.game.top_patterns(solution.distribution))}",
        f"  The guesser gets {bounds(solution.guarantee, solution.guarantee)} on its worst word, "
        f"and {bounds(solution.average, solution.average)} on the list's words on average.",
        f"  The guesser opens with: {opening or 'nothing, since the word is certain'}",
        Table("", ["Seconds", "Bounds", "Gap"], rows),
    ]


def verification_lines(result: Verification) -> list[Block]:
    return [
        f"Length {result.length}, {counted(result.words, 'word')}, {result.objective}"
        f"{_with(result.rules)}.",
        f"  Claimed:       {result.claimed_lower:.8f} to {result.claimed_upper:.8f}",
        f"  Proved afresh: {result.lower:.8f} to {result.upper:.8f}",
        VERDICTS[result.valid],
    ]


def _game_fields(game: Game) -> Fields:
    return {"length": game.length, "words": len(game.words), "rules": game.rules}


def _heading(game: Game) -> str:
    return f"Length {game.length}, {counted(len(game.words), 'word')}{_with(game.rules)}"


def _with(rules: HouseRules) -> str:
    return f", with {rules}" if rules else ""


def _chooser_lines(chosen: Distribution) -> list[str]:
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
