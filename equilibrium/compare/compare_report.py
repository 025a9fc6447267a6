"""The result of `compare`, in words, tables, figures and fields."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np

from equilibrium.compare.compare import Comparison, Pairing
from equilibrium.compare.hardest import word_cells
from equilibrium.game.evaluation import DIGITS
from equilibrium.report import text
from equilibrium.report.charts import Picture, gg, in_percent
from equilibrium.report.page import Report
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.support.limits import Budget
from equilibrium.support.results import Status, percentage

MOST_COLUMNS = 13
PLAYING_TO_WIN = ("optimal", "equilibrium")  # the guessers whose play depends on K

Cells: TypeAlias = dict[str, Cell | str | int]  # a pairing's, by their headers


class Standing(NamedTuple):
    """One guesser against one chooser, with each length weighted by its words."""

    guesser: str
    status: Status
    mean: float
    margin: float  # half the 95% confidence interval of the mean
    figure: str  # the mean as it is shown
    guarantee: str  # the result on the worst word of any length

    @classmethod
    def of(cls, rows: list[Pairing], misses: int | None) -> "Standing":
        status = Status.of_all(row.status for row in rows)
        words = np.array([row.words for row in rows])
        values = [row.win_probability or 0 if misses else row.expected_misses for row in rows]
        margins = [
            row.win_probability_margin if misses else row.expected_misses_margin for row in rows
        ]
        mean = float(np.average(values, weights=words))
        margin = float(np.linalg.norm(words * margins) / words.sum())
        worst = (min if misses else max)(row.guarantee for row in rows)
        figures = (text.measured(one, percent=bool(misses)) for one in (mean, worst))
        texts = (text.about(one, status) for one in figures)
        return cls(rows[0].guesser, status, mean, margin, *texts)


def standings(result: Comparison) -> dict[str, list[Standing]]:
    """The guessers against each chooser, best first."""
    rows: dict[tuple[str, str], list[Pairing]] = defaultdict(list)
    for row in result.results:
        rows[row.chooser, row.guesser].append(row)
    ranked: dict[str, list[Standing]] = defaultdict(list)
    for (chooser, _), own in rows.items():
        ranked[chooser].append(Standing.of(own, result.misses))
        ranked[chooser].sort(key=lambda one: one.mean, reverse=bool(result.misses))
    return ranked


def places(ranked: list[Standing]) -> list[list[Standing]]:
    """In groups that tie: each reads the same as its group's first, or is within their noise."""
    groups = [ranked[:1]]
    for one in ranked[1:]:
        first = groups[-1][0]
        is_noise = abs(one.mean - first.mean) <= np.hypot(one.margin, first.margin)
        if is_noise or one.figure.lstrip("~") == first.figure.lstrip("~"):
            groups[-1].append(one)
        else:
            groups.append([one])
    return groups


def names(group: Sequence[Standing]) -> str:
    """`greedy, pool and entropy`."""
    *others, last = (standing.guesser for standing in group)
    return f"{', '.join(others)} and {last}" if others else last


def report(result: Comparison, _: Budget) -> Report:
    ranked = standings(result)
    choosers = list(ranked)
    best = ranked[choosers[0]][0]
    guessers = [one.guesser for one in ranked[choosers[0]]]
    length = max(result.results, key=lambda row: row.words).length
    lead, *verdicts = (_verdict(result, *pair) for pair in ranked.items())
    ranking, *rankings = (_ranking(result, *pair) for pair in ranked.items())
    differences, *tables = _tables(result, choosers)
    command = result.recipe.command(
        "hardest",
        length=length,
        guesser=best.guesser,
        chooser=choosers[0],
        misses=result.misses,
        games=result.recipe.others.get("games") if best.status.simulated else None,
        name="compare-check",
    )
    how = (
        f"This writes the result of {best.guesser} on each word of {length} letters to a CSV file. "
        "Their mean, weighted by the column probability, is its figure for that length."
    )
    return Report(
        result=result,
        name="compare",
        title=f"Guessers compared on {result.name}",
        lead=lead,
        table=ranking,
        remarks=[*verdicts, *_remarks(result, choosers, guessers)],
        figure=_win_curves(result, length, choosers),
        check=result.recipe.check(how, command),
        command=result.recipe.again(
            "compare",
            guesser=",".join(dict.fromkeys(row.guesser for row in result.results)),
            chooser=",".join(choosers),
            misses=result.misses,
            baseline=result.baseline,
            exploitability=any(row.exploitability for row in result.results) or None,
        ),
        more=[_grid(result, ranked)] if rankings else [],
        details=[*rankings, differences, *tables],
        terms={"K", *choosers},
        shown=[*tables, differences, ranking, *rankings],
    )


def _verdict(result: Comparison, chooser: str, ranked: list[Standing]) -> str:
    """The best guessers against one chooser, and their lead over the next."""

    def achieved(group: list[Standing]) -> str:
        figure = group[0].figure.replace("~", "an estimated ")
        wins = f"wins {figure} of games at K = {result.misses}"
        return wins if result.misses else f"makes {figure} misses a word"

    best, *others = places(ranked)
    opening = f"Against {_opponent(chooser)}, {names(best)}"
    if not others:
        return f"{opening}{' tie: each' if best[1:] else ''} {achieved(best)}."
    first_place = "tie for best: each" if best[1:] else "does best: it"
    second = others[0]
    lead = abs(best[0].mean - second[0].mean)
    margin = f"{100 * lead:.2f} points" if result.misses else f"{lead:.3f} misses"
    if (best[0].status | second[0].status).simulated:
        margin = f"about {margin}"
    return (
        f"{opening} {first_place} {achieved(best)}. Next {'are' if second[1:] else 'is'} "
        f"{names(second)}, {margin} behind."
    )


def _opponent(chooser: str) -> str:
    return "the climb made for each" if chooser == "climb:each" else f"the {chooser} chooser"


def _remarks(result: Comparison, choosers: list[str], guessers: list[str]) -> list[str]:
    lengths = sorted({row.length for row in result.results})
    lines = [f"That is for words of {text.runs(lengths)} letters."]
    if len(lengths) > 1:
        lines[0] += " Each length counts by its number of words."
    lines += result.conditions
    if result.vocabulary:
        lines.append(f"The guessers know only {result.vocabulary}.")
    elif blind := dict.fromkeys(row.guesser for row in result.results if not row.uses_weights):
        lines.append(f"These guessers ignore the chooser's weights: {', '.join(blind)}.")
    lines += text.climb_notes(choosers, result.misses)
    lines.append(" ".join(sentence for name in guessers for sentence in text.glossary([name])))
    lines += [
        f"With a limit on misses, {name} plays to win, and not for few misses. So it may make more "
        "misses on average than a guesser that it beats."
        for name in guessers
        if result.misses and name in PLAYING_TO_WIN
    ]
    return list(filter(None, lines))


def _ranking(result: Comparison, chooser: str, ranked: list[Standing]) -> Table:
    """Narrow enough for a phone."""
    rows: list[list[str]] = []
    for group in places(ranked):
        place = f"={len(rows) + 1}" if group[1:] else str(len(rows) + 1)
        rows += [[one.guesser, place, one.figure, one.guarantee] for one in group]
    figure = f"Games won at K = {result.misses}" if result.misses else "Misses a word"
    note = (
        "Guessers tie (=) if their figures read the same, or differ by less than the noise of a "
        "simulation (~). An exact figure for the worst word is a guarantee."
    )
    headers = ["Guesser", "Place", figure, "On its worst word"]
    lengths = {row.length: row for row in result.results}.values()
    known = [row.game_value for row in lengths if row.game_value]
    if len(known) == len(lengths):
        lower, upper = np.average(known, axis=0, weights=[row.words for row in lengths])
        value = text.bounds(lower, upper, percent=bool(result.misses))
        rows.append(["The equilibrium's value", "", value, ""])
    return Table(f"The guessers against {_opponent(chooser)}", headers, rows, note)


def _grid(result: Comparison, ranked: dict[str, list[Standing]]) -> Table:
    rows: dict[str, list[str]] = {}
    for standing in chain(*ranked.values()):
        rows.setdefault(standing.guesser, [standing.guesser]).append(standing.figure)
    title = f"{text.measure(result.misses)} against each chooser"
    return Table(title, ["Guesser", *ranked], list(rows.values()))


def _tables(result: Comparison, choosers: list[str]) -> Iterator[Table]:
    """The differences from any baseline, the summary, and the win rates.

    The pairings go by length and chooser, and within those from the best guesser down.
    """

    def order(row: Pairing) -> tuple[int, int, float, float]:
        wins = round(row.win_probability or 0, DIGITS)
        return row.length, choosers.index(row.chooser), -wins, round(row.expected_misses, DIGITS)

    misses = result.misses
    rows = sorted(result.results, key=order)
    figure = "win rate, in percentage points" if misses else "expected misses"
    yield _table(
        f"Each guesser less {result.baseline}",
        [
            (row, _difference(row, misses))
            for row in rows
            if result.baseline not in (None, row.guesser)
        ],
        f"The difference is in {figure}. Where it has a margin the games were simulated, and so "
        "the counts of words are rough.",
    )

    terms = f"win rate at K = {misses}" if misses else "expected misses"
    note = f"The guarantee is the guesser's {terms} on its worst word. "
    if rows[0].exploitability:
        note += "Exploitability is how far that falls short of the best possible guarantee. "
    note += text.method_note(Status.of_all(row.status for row in rows))
    summary = [(row, _columns(row, misses)) for row in rows]
    yield _table("Expected misses and worst words", summary, note)

    most = min(MOST_COLUMNS, max(len(row.win_probabilities) for row in rows))
    note = "Each guesser plays one strategy for all K: its own for the stated objective."
    yield _table("Win probability (%) for each K", [(row, _wins(row, most)) for row in rows], note)


def _table(title: str, rows: list[tuple[Pairing, Cells]], note: str) -> Table:
    headers = max((list(own) for _, own in rows), key=len, default=[])
    cells = [
        [row.length, row.chooser, row.guesser, *(own.get(header, "") for header in headers)]
        for row, own in rows
    ]
    return Table(title, ["Length", "Chooser", "Guesser", *headers], cells, note)


def _difference(row: Pairing, misses: int | None) -> Cells:
    scale = 100 if misses else 1
    margin = f" ± {scale * row.difference_margin:.3f}" if row.difference_margin else ""
    return {
        "Difference": f"{scale * (row.difference or 0):+z.3f}{margin}",
        "Words better": row.words_better or 0,
        "Words worse": row.words_worse or 0,
    }


def _wins(row: Pairing, most: int) -> Cells:
    style = "estimate" if row.status.simulated else ""
    wins = {k: percentage(row.win_probabilities.get(k, 1), 1) for k in range(1, most + 1)}
    return {str(k): Cell(rate.removesuffix("%"), style) for k, rate in wins.items()}


def _columns(row: Pairing, misses: int | None) -> Cells:
    cells: Cells = {"Misses": text.measured(row.expected_misses, row.expected_misses_margin)}
    if row.win_probability is not None:
        wins = text.measured(row.win_probability, row.win_probability_margin, percent=True)
        cells[f"Wins at K = {misses}"] = wins
    if row.game_value:
        cells["Equilibrium"] = text.bounds(*row.game_value, percent=bool(misses))
    cells["Worst word"] = row.worst.word
    cells["Guarantee"] = word_cells(row.worst)[-1]
    if row.exploitability:
        shortfall = text.bounds(*row.exploitability, percent=bool(misses))
        cells["Exploitability"] = text.about(shortfall, row.status)
    cells["Weights"] = "used" if row.uses_weights else "ignored"
    cells["Status"] = judged(str(row.status), row.status)
    return cells


def _win_curves(result: Comparison, length: int, choosers: list[str]) -> Picture:
    """A panel for each chooser, at the length with the most words."""
    return Picture(
        "wins",
        "Win probability against misses",
        f"For words of {length} letters. Dashed lines are simulated.",
        ["Misses allowed, K", "Guesser wins", "Guesser", "Chooser", "Simulated"],
        [
            (k, wins, row.guesser, f"Against {_opponent(row.chooser)}", row.status.simulated)
            for row in result.results
            for k, wins in row.win_probabilities.items()
            if row.length == length
        ],
        gg.geom_line(gg.aes(linetype="Simulated"), size=1)
        + gg.geom_point(size=2)
        + gg.scale_linetype_manual({False: "solid", True: "dashed"}, guide="none")
        + gg.facet_wrap("Chooser", ncol=1, order=0)
        + in_percent(),
        legend="Guesser",
        height=140 + 240 * len(choosers),
    )
