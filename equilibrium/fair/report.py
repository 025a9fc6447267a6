"""The result of `fair`, as a report, with its tables and its JSON fields."""

from dataclasses import fields, replace
from functools import partial

from equilibrium.climb import report as climbing
from equilibrium.climb.result import Climbs
from equilibrium.fair import charts, sentences
from equilibrium.fair.result import Fairness, FairRow, Verdict
from equilibrium.fair.sentences import choosers, rows_against, wins
from equilibrium.game.distribution import Distribution
from equilibrium.report.charts import GRACE, drawn_in_time
from equilibrium.report.page import Check, Report
from equilibrium.report.recipe import Recipe, lengths_typed
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.text import credit, mix, shares
from equilibrium.support.limits import Budget, Deadline, Limits, cutoff_for
from equilibrium.support.results import Fields

OPTIMAL_SECONDS = 5  # for the optimal guesser in the climb's report
ESTIMATE = "An estimate is the best guess that the work so far allows."
SIMULATED = "A range marked ~ is a 95% confidence interval from simulated games."


def report(result: Fairness, recipe: Recipe, deadline: Deadline | None = None) -> Report:
    """Figures are left out once the time is up."""
    drawers = {
        "misses": partial(charts.fair_misses, result),
        "wins": partial(charts.win_bounds, result),
        "gap": partial(charts.gaps, result),
        "openers": partial(charts.tied_openers, result, deadline or Deadline()),
    }
    figures, remark = drawn_in_time(drawers, deadline)
    headline, *others = tables(result)
    return Report(
        name="fair",
        title=f"Fair hangman on {result.name}",
        lead=sentences.lead(result),
        table=headline,
        remarks=sentences.remarks(result),
        figure=figures["misses"],
        check=_check(result, recipe),
        details=[
            *others,
            figures["wins"],
            _bounds(result),
            _choices(result, deadline or Deadline()),
            _opening_mixes(result),
            figures["openers"],
            figures["gap"],
        ],
        source=credit(result.name) + remark,
        terms={"K", result.guesser, *choosers(result)},
        document=document(result),
        records=result.rows(),
        linked=_climb_report(result, recipe, deadline),
    )


def _climb_report(result: Fairness, recipe: Recipe, deadline: Deadline | None) -> Report | None:
    """That of the first chooser that is one climb for every K."""
    climbed = [row for row in result.results if row.climb and not row.climb.misses]
    own = tuple(row.climb for row in climbed if row.climb and row.chooser == climbed[0].chooser)
    if not own:
        return None
    climbs = Climbs(own, result.name, result.rules, result.omissions)
    options = result.provenance.options if result.provenance else {}
    budget = Budget.of(
        Limits(time_limit=deadline, jobs=options.get("jobs"), memory=options.get("memory"))
    )
    outcomes = climbing.outcomes_of(climbs, budget, OPTIMAL_SECONDS)
    return climbing.report(climbs, outcomes, replace(recipe, out=recipe.out / "fair-climb"), budget)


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
    if any(row.simulated for row in rows):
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
        return Check(f"{text} {recipe.caveat}".strip(), commands)
    row = max(rows, key=lambda row: row.words)
    game = {"length": row.length, "misses": row.fair_misses, "chooser": main}
    if is_optimal:
        commands = recipe.proving(claim="response", **game)
        text = "The first command writes a proof of the guesser's chance, and the second checks it."
    else:
        commands = [recipe.command("compare", **game, guesser=result.guesser, name="fair-check")]
        text = "This plays every word, and gives the guesser's chance at the fair number."
    scope = f"That is for {row.length} letters. For another row, change the length and the misses."
    return Check(f"{text} {scope} {recipe.caveat}".strip(), commands)


def document(result: Fairness) -> Fields:
    def row_fields(row: FairRow) -> Fields:
        return {
            "length": row.length,
            "words": row.words,
            **{field.name: getattr(row, field.name) for field in fields(Verdict)},
            "seconds": row.seconds,
            "top_words": dict(row.distribution.top(10)),
            "strategy_files": row.strategy_files,
        }

    return vars(result) | {"results": list(map(row_fields, result.results))}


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


def _choices(result: Fairness, deadline: Deadline) -> Table:
    def endings(chosen: Distribution) -> str:
        if cutoff_for(chosen.support, deadline).overrun > GRACE:
            return "no time to count"
        return shares(chosen.top_endings(3), "-")

    return Table(
        "What the chooser plays",
        ["Length", "Chooser", "Words used", "Top words", "Top endings"],
        [
            [
                row.length,
                row.chooser,
                row.distribution.support,
                shares(row.distribution.top(5)),
                endings(row.distribution),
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
