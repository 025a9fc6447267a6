"""The result of `fair`, as a report with its tables."""

from equilibrium.climb.result import Climbs
from equilibrium.fair import charts, sentences
from equilibrium.fair.result import Fairness, Verdict
from equilibrium.fair.sentences import choosers, rows_against, wins
from equilibrium.report.page import Report, report_of
from equilibrium.report.recipe import Check, Recipe, lengths_typed
from equilibrium.report.text import Cell, Table, judged, mix, shares
from equilibrium.support.limits import Budget

OPTIMAL_SECONDS = 5  # for the optimal guesser in the climb's report
ESTIMATE = "An estimate is the best guess that the work so far allows."
SIMULATED = "A range marked ~ is a 95% confidence interval from simulated games."


def report(result: Fairness, budget: Budget) -> Report:
    headline, *others = tables(result)
    return Report(
        result=result,
        name="fair",
        title=f"Fair hangman on {result.name}",
        lead=sentences.lead(result),
        table=headline,
        remarks=sentences.remarks(result),
        figure=charts.fair_misses(result),
        check=_check(result, result.recipe),
        details=[
            *others,
            charts.win_bounds(result),
            _bounds(result),
            _choices(result),
            _opening_mixes(result),
            charts.tied_openers(result),
            charts.gaps(result),
        ],
        terms={"K", result.guesser, *choosers(result)},
        shown=[*others[::-1], headline],
        linked=_climb_report(result, budget.share(most=OPTIMAL_SECONDS)),
    )


def _climb_report(result: Fairness, budget: Budget) -> Report | None:
    """That of the first chooser that is one climb for every K."""
    climbed = [row for row in result.results if row.climb and not row.climb.misses]
    own = tuple(row.climb for row in climbed if row.climb and row.chooser == climbed[0].chooser)
    climbs = Climbs(own, recipe=result.recipe)
    return report_of(climbs, result.recipe.out / "fair-climb", budget) if own else None


def tables(result: Fairness) -> list[Table]:
    """One for each chooser, with the main one first. Each is narrow enough for a phone."""
    return [_table(result, name) for name in choosers(result)]


def _table(result: Fairness, chooser: str) -> Table:
    rows = rows_against(result, chooser)
    notes = []
    if chooser != choosers(result)[0]:  # the main chooser's are in the answer itself
        notes += [sentences.trust(result, chooser), *sentences.for_all_lengths(result, chooser)]
    if not all(row.proved for row in rows):
        notes.append(ESTIMATE)
    if any(row.status.simulated for row in rows):
        notes.append(SIMULATED)
    return Table(
        f"Misses to allow against the {chooser} chooser",
        ["Letters", "Misses, K", "Guesser wins"],
        [[row.length, _number(row), wins(row)] for row in rows],
        " ".join(notes),
    )


def _check(result: Fairness, recipe: Recipe) -> Check:
    main = choosers(result)[0]
    rows = rows_against(result, main)
    is_optimal = result.guesser == "optimal" and result.vocabulary is None
    if is_optimal and (main == "equilibrium" or result.target == 1):
        is_whole_list = len(rows) + len(result.alone) >= len(result.lengths)
        commands = recipe.proving(
            length=None if is_whole_list else lengths_typed(row.length for row in rows),
            target=None if result.target == 0.5 else result.target,
        )
        text = (
            "The first command writes a proof for each length. The second checks the proofs with a "
            "short program that shares no code with the solver."
        )
        return recipe.check(text, *commands)
    row = max(rows, key=lambda row: row.words)
    game = {"length": row.length, "misses": row.fair_misses, "chooser": main}
    if is_optimal:
        commands = recipe.proving(claim="response", **game)
        text = "The first command writes a proof of the guesser's chance, and the second checks it."
    else:
        commands = [recipe.command("compare", **game, guesser=result.guesser, name="fair-check")]
        text = "This plays every word, and gives the guesser's chance at the fair number."
    scope = f"That is for {row.length} letters. For another row, change the length and the misses."
    return recipe.check(f"{text} {scope}", *commands)


def _number(verdict: Verdict) -> Cell:
    number = "none" if verdict.too_easy else verdict.fair_misses
    return judged(f"{number} ({'proved' if verdict.proved else 'estimate'})", verdict.status)


def _bounds(result: Fairness) -> Table:
    return Table(
        "The guesser's chance around the fair number",
        ["Length", "Fair K", "Chooser", "One miss fewer", "At K", "One more", "Seconds"],
        [
            [
                row.length,
                _number(row),
                row.chooser,
                wins(row, -1),
                wins(row),
                wins(row, 1),
                f"{row.seconds:.1f}",
            ]
            for name in choosers(result)
            for row in rows_against(result, name)
        ],
        "Bounds are rounded outwards. Only the K that decide the fair number are worked out "
        f"tightly. The run took {result.seconds:.0f} s.",
    )


def _choices(result: Fairness) -> Table:
    return Table(
        "What the chooser plays",
        ["Length", "Chooser", "Words used", "Top words", "Top endings"],
        [
            [
                row.length,
                row.chooser,
                row.distribution.support,
                shares(row.distribution.top(5)),
                shares(row.distribution.top_endings(3), "-"),
            ]
            for row in result.results
        ],
    )


def _opening_mixes(result: Fairness) -> Table:
    return Table(
        "How the equilibrium guesser opens",
        ["Length", "Openers and their chances"],
        [[row.length, mix(row.opening_mix)] for row in result.results if row.opening_mix],
        "At an equilibrium, all the openers that the guesser mixes are tied.",
    )
