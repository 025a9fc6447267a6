"""The result of `fair`, as a report, with its tables and its JSON fields."""

from dataclasses import fields
from functools import partial
from itertools import groupby

from equilibrium.game.distribution import Distribution
from equilibrium.report import fairness_charts as charts
from equilibrium.report.charts import GRACE, drawn_in_time
from equilibrium.report.fairness_sentences import answer, checking, choosers, main_chooser, wins
from equilibrium.report.page import Picture, Report
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.text import mix, shares, source_of
from equilibrium.studies.fair.rows import Fairness, FairRow, Verdict
from equilibrium.support.clock import Deadline, cutoff_for
from equilibrium.support.results import Fields

LEGEND = (
    "The K-th miss loses. A proved number follows from exact bounds on the guesser's chance to "
    "win; an estimate is the best guess that the work so far allows."
)
SIMULATED = " A range marked ~ is a 95% confidence interval from simulated games."


def report(result: Fairness, deadline: Deadline | None = None) -> Report:
    """Figures are left out once the time is up."""
    drawers = {
        "misses": partial(charts.fair_misses, result),
        "wins": partial(charts.win_curves, result),
        "gap": partial(charts.gaps, result),
        "climb": partial(charts.climbs, result),
        "openers": partial(charts.tied_openers, result, deadline or Deadline()),
    }
    figures, remark = drawn_in_time(drawers, deadline)
    sections: list[Table | Picture] = [_headline(result), figures["misses"]]
    if len(choosers(result)) > 1:
        sections.append(summary(result))
    sections += [
        _bounds(result),
        figures["wins"],
        _choices(result, deadline or Deadline()),
        figures["openers"],
        _opening_mixes(result),
        figures["climb"],
        figures["gap"],
    ]
    return Report(
        name="fair",
        title=f"Fair hangman on {result.name}",
        question=(
            "How many misses should the guesser be allowed? This is for anyone who sets the rules."
        ),
        answer=answer(result),
        sections=sections,
        checking=f"The words are from {source_of(result.name)}. {checking(result)}{remark}",
        terms={"K", result.guesser, *choosers(result)},
        document=document(result),
        records=result.rows(),
    )


def _legend(result: Fairness) -> str:
    return LEGEND + SIMULATED if any(row.simulated for row in result.results) else LEGEND


def _headline(result: Fairness) -> Table:
    """Narrow enough for a phone."""
    main = main_chooser(result)
    return Table(
        f"Misses to allow against the {main} chooser",
        ["Letters", "Misses", "Guesser wins"],
        [[row.length, _number(row), wins(row)] for row in result.results if row.chooser == main],
        _legend(result),
    )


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


def summary(result: Fairness) -> Table:
    """The choosers side by side."""
    rows: list[list[Cell | str | int]] = []
    for length, group in groupby(result.results, lambda row: row.length):
        same = list(group)
        pairs = {row.chooser: (_number(row), wins(row)) for row in same}
        cells = (cell for name in choosers(result) for cell in pairs.get(name, ("", "")))
        rows.append([length, same[0].words, *cells])
    headers = [
        header for name in choosers(result) for header in (f"Fair K: {name}", "Guesser wins")
    ]
    return Table("The fair number of misses", ["Length", "Words", *headers], rows, _legend(result))


def _number(verdict: Verdict) -> Cell:
    number = "none" if verdict.too_easy else verdict.fair_misses
    return judged(f"{number} ({'proved' if verdict.proved else 'estimate'})", verdict.status)


def _bounds(result: Fairness) -> Table:
    return Table(
        "The guesser's chance around the fair number",
        ["Length", "Chooser", "Fair K", "One miss fewer", "At K", "One more", "Seconds"],
        [
            [
                row.length,
                row.chooser,
                _number(row),
                wins(row, -1),
                wins(row),
                wins(row, 1),
                f"{row.seconds:.1f}",
            ]
            for row in result.results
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
