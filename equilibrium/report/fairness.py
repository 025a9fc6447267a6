"""The result of `fair`, in words, tables and fields."""

from dataclasses import fields
from functools import partial
from itertools import groupby

from equilibrium.game.distribution import Distribution
from equilibrium.report import fairness_charts as charts
from equilibrium.report.charts import GRACE, drawn_in_time
from equilibrium.report.page import Picture, Report
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.text import (
    MODEL_NOTE,
    bounds,
    counted,
    mix,
    runs,
    shares,
    some_of,
    source_of,
)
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
        "fair",
        f"Fair hangman on {result.name}",
        answer(result),
        sections,
        document(result),
        result.rows(),
        "How many misses should the guesser be allowed? This is for anyone who sets the rules.",
        f"The words are from {source_of(result.name)}. {_checking(result)}{remark}",
    )


def _checking(result: Fairness) -> str:
    if (result.guesser, _main_chooser(result), result.vocabulary) == (
        "optimal",
        "equilibrium",
        None,
    ):
        return (
            "To check the numbers against the equilibrium, run equilibrium prove with the same "
            "list, rules and target. It writes a proof for each length, and a short program that "
            "checks them."
        )
    return "To check the numbers, run equilibrium fair again with the options in fair.json."


def _main_chooser(result: Fairness) -> str:
    names = choosers(result)
    return "equilibrium" if "equilibrium" in names else names[0]


def _headline(result: Fairness) -> Table:
    """Narrow enough for a phone."""
    main = _main_chooser(result)
    return Table(
        f"Misses to allow against the {main} chooser",
        ["Letters", "Misses", "Guesser wins"],
        [[row.length, _number(row), _wins(row)] for row in result.results if row.chooser == main],
        LEGEND + SIMULATED * any(row.simulated for row in result.results),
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


def answer(result: Fairness) -> list[str]:
    """The main chooser's fair numbers. That is the equilibrium, if it played."""
    main = _main_chooser(result)
    rows = [row for row in result.results if row.chooser == main]
    lengths = {
        misses: [row.length for row in rows if row.fair_misses == misses and not row.too_easy]
        for misses in dict.fromkeys(row.fair_misses for row in rows)
    }
    allowances = [
        f"{counted(k, 'miss')} for {runs(some)} letters" for k, some in lengths.items() if some
    ]
    knowing = f" who knows only {result.vocabulary}" if result.vocabulary else ""
    lines = [
        f"To give the {result.guesser} guesser{knowing} the nearest to a "
        f"{100 * result.target:g}% chance against the {main} chooser, "
        f"allow {'; '.join(allowances)}. The last miss loses."
    ] * bool(allowances)
    if result.target == 1:
        lines = [
            f"For the {result.guesser} guesser{knowing} to win every word, even if the chooser may "
            f"switch words, allow {'; '.join(allowances)}. The last miss loses."
        ]
    if easy := [row.length for row in rows if row.too_easy]:
        lines.append(
            f"With {runs(easy)} letters no K makes the game fair: "
            "the guesser is the clear favourite even if the first miss loses."
        )
    if overall := result.overall:
        against = f"against the {overall.chooser} chooser"
        is_all = overall.lengths == result.lengths
        scope = "all lengths" if is_all else f"{runs(overall.lengths)} letters"
        line = f"With one number for {scope}, {against}: {_sentence(overall)}."
        lines.insert(0 if overall.chooser == main else len(lines), line)
    return [
        *lines,
        *_for_any_word(result),
        *_audience(result),
        _trust(result),
        *_for_people(result),
    ]


def _for_any_word(result: Fairness) -> list[str]:
    verdict = result.any_length
    if verdict is None or len(verdict.lengths) < 2:
        return []
    is_whole_list = len(verdict.lengths) + len(result.alone) >= len(result.lengths)
    scope = "any word" if is_whole_list else f"any word of {runs(verdict.lengths)} letters"
    return [
        f"With one number for {scope}, where the chooser also picks the length: "
        f"{_sentence(verdict)}. It picks {counted(verdict.length, 'letter')}."
    ]


def _audience(result: Fairness) -> list[str]:
    """Whom the numbers are for, and what they leave out."""
    lines = [f"Each game starts with {result.rules}."] * bool(result.rules)
    if result.knows_list:
        kind = "perfect" if result.guesser in ("optimal", "equilibrium") else "computer"
        lines.append(f"This assumes a {kind} guesser who knows the list.")
    if result.alone:
        lines.append(
            "A word that is alone at its length has no row, since its length gives it away: "
            f"{some_of(result.alone[:10], len(result.alone))}."
        )
    return lines + [MODEL_NOTE] * any(row.status.modelled for row in result.results)


def _for_people(result: Fairness) -> list[str]:
    if (level := result.people) is None:
        return []
    return [
        "People are not like that. On this small list, ordinary players need "
        f"{counted(level.misses, 'miss')} to win about {level.win_probability:.0%} of games, by a "
        "model's estimate. `equilibrium levels` gives their table."
    ]


def _trust(result: Fairness) -> str:
    """What is proved, of everything that the report shows."""
    doubts = [
        f"{runs(lengths)} letters against {name}"
        for name in choosers(result)
        if (lengths := [r.length for r in result.results if r.chooser == name and not r.proved])
    ]
    if result.overall and not result.overall.proved:
        doubts.append("the lengths together")
    if result.any_length and len(result.any_length.lengths) > 1 and not result.any_length.proved:
        doubts.append("the number for any word")
    if doubts:
        return f"This is an estimate, and not proved, for {'; '.join(doubts)}."
    return (
        "For that guesser, the numbers above are proved."
        if result.people
        else "All of this is proved."
    )


def choosers(result: Fairness) -> list[str]:
    return list(dict.fromkeys(row.chooser for row in result.results))


def news(row: FairRow) -> str:
    """One line, for when a row is done."""
    return f"Length {row.length}, {row.chooser}: {_sentence(row)}."


def tightening_note(result: Fairness, gap: float) -> str:
    """For a table that is shown before its bounds are tight."""
    trust = "proved" if all(row.proved for row in result.results) else "as sure as they can be made"
    return (
        f"These numbers are {trust}. The rest of the run only tightens the guesser's chances, to "
        f"within {100 * gap:g}%. Press Ctrl-C to stop there and write the report."
    )


def summary(result: Fairness) -> Table:
    """The choosers side by side."""
    rows: list[list[Cell | str | int]] = []
    for length, group in groupby(result.results, lambda row: row.length):
        same = list(group)
        pairs = {row.chooser: (_number(row), _wins(row)) for row in same}
        cells = (cell for name in choosers(result) for cell in pairs.get(name, ("", "")))
        rows.append([length, same[0].words, *cells])
    headers = [
        header for name in choosers(result) for header in (f"Fair K: {name}", "Guesser wins")
    ]
    simulated = SIMULATED * any(row.simulated for row in result.results)
    return Table(
        "The fair number of misses", ["Length", "Words", *headers], rows, LEGEND + simulated
    )


def _number(verdict: Verdict) -> Cell:
    number = "none" if verdict.too_easy else verdict.fair_misses
    return judged(f"{number} ({'proved' if verdict.proved else 'estimate'})", verdict.proved)


def _wins(verdict: Verdict, step: int = 0) -> str:
    pair = verdict.win_probability.get(verdict.fair_misses + step)
    if pair is None or pair[1] - pair[0] > 0.9999:
        return ""
    text = bounds(*pair, percent=True)
    if text.endswith("–100.00%") and pair[0] < 0.99:
        text = f"at least {text.partition('–')[0]}"
    return "~" * verdict.simulated + text


def _sentence(verdict: Verdict) -> str:
    status = "proved" if verdict.proved else "estimate"
    number = "no K is fair" if verdict.too_easy else f"{counted(verdict.fair_misses, 'miss')}"
    wins = f"; the guesser wins {_wins(verdict)} at K = {verdict.fair_misses}"
    return f"{number} ({status})" + wins * bool(_wins(verdict))


def _bounds(result: Fairness) -> Table:
    return Table(
        "The guesser's chance around the fair number",
        ["Length", "Chooser", "Fair K", "One miss fewer", "At K", "One more", "Seconds"],
        [
            [
                row.length,
                row.chooser,
                _number(row),
                _wins(row, -1),
                _wins(row),
                _wins(row, 1),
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
                chosen.support,
                shares(chosen.top(5)),
                endings(chosen),
            ]
            for row in result.results
            for chosen in [row.distribution]
        ],
    )


def _opening_mixes(result: Fairness) -> Table:
    return Table(
        "How the equilibrium guesser opens",
        ["Length", "Openers and their chances"],
        [[row.length, mix(row.opening_mix)] for row in result.results if row.opening_mix],
        "At an equilibrium, all the openers that the guesser mixes are tied.",
    )
