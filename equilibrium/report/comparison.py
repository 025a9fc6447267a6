"""The result of `compare`, in words, tables, figures and fields."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle

import numpy as np

from equilibrium.report.charts import (
    COLOURS,
    drawing,
    drawn_in_time,
    finish,
    heat_map,
    in_percent,
    label,
)
from equilibrium.report.page import Picture, Report
from equilibrium.report.rankings import method_note, unplayed_note, word_cells
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.text import bounds, measured, runs, source_of
from equilibrium.studies.compare import Comparison, Pairing
from equilibrium.support.clock import Deadline
from equilibrium.support.results import Fields
from equilibrium.support.status import Status

MOST_COLUMNS = 13


def report(result: Comparison, deadline: Deadline | None = None) -> Report:
    drawers = {"matrix": partial(_heat_map, result), "wins": partial(_win_curves, result)}
    figures, remark = drawn_in_time(drawers, deadline)
    sections: list[Table | Picture] = [
        _headline(result),
        figures["matrix"],
        summary(result),
        figures["wins"],
        win_table(result),
    ]
    return Report(
        "compare",
        f"Guessers compared on {result.name}",
        answer(result),
        sections,
        document(result),
        result.rows(),
        "Which way of guessing does best? This is for anyone who studies or programs a guesser.",
        f"The words are from {source_of(result.name)}. To check a figure, equilibrium hardest "
        f"writes the result for every word of the same guesser and chooser.{remark}",
    )


def document(result: Comparison) -> Fields:
    rows = [vars(row) | {"worst_word": row.worst.word} for row in result.results]
    return vars(result) | {"results": rows}


def answer(result: Comparison) -> list[str]:
    lines = []
    for chooser in _distinct(result, "chooser"):
        rows = {
            guesser: _select(result, guesser, chooser) for guesser in _distinct(result, "guesser")
        }
        best, *others = sorted(
            rows, key=lambda name: _mean(result, rows[name]), reverse=bool(result.misses)
        )
        feat = (
            f"{_feat(result, rows[best])}, and {_guarantee(result, rows[best])} on its worst word"
        )
        if others:
            worst = _feat(result, rows[others[-1]])
            feat = f"does best: it {feat}. Last is {others[-1]}, which {worst}"
        lines.append(
            f"Against the {chooser} chooser, {best} {feat}. That is for words of "
            f"{runs(row.length for row in rows[best])} letters."
        )
    if len(_distinct(result, "length")) > 1:
        lines.append("These are means over the lengths, each weighted by its number of words.")
    if result.unplayed_lengths:
        lines.append(unplayed_note(result.unplayed_lengths).strip())
    lines += [f"Each game starts with {result.rules}."] * bool(result.rules)
    return lines + [f"The guessers know only {result.vocabulary}."] * bool(result.vocabulary)


def _headline(result: Comparison) -> Table:
    """Narrow enough for a phone."""
    choosers = _distinct(result, "chooser")
    rows = [
        [
            guesser + f" against {chooser}" * (len(choosers) > 1),
            _figure(result, own),
            _guarantee(result, own),
        ]
        for chooser in choosers
        for guesser in _distinct(result, "guesser")
        for own in [_select(result, guesser, chooser)]
    ]
    title = f"Games won at K = {result.misses}" if result.misses else "Misses a word"
    note = "The worst word's figure is a guarantee, unless it is marked ~ for simulated."
    return Table(title, ["Guesser", "On average", "Worst word"], rows, note)


def _guarantee(result: Comparison, rows: Sequence[Pairing]) -> str:
    worst = (min if result.misses else max)(row.guarantee for row in rows)
    return "~" * any(row.method != "exact" for row in rows) + measured(
        worst, percent=bool(result.misses)
    )


def summary(result: Comparison) -> Table:
    def cells(row: Pairing) -> list[Cell | str | int]:
        figures = [measured(row.expected_misses, row.expected_misses_margin)]
        if row.win_probability is not None:
            figures.append(measured(row.win_probability, row.win_probability_margin, percent=True))
        method = judged(row.method + ", cut short" * row.cut_short, row.status.proved)
        word, *_, guarantee = word_cells(row.worst)
        figures += [word, guarantee]
        if row.exploitability:
            figures.append(
                "~" * row.status.simulated + bounds(*row.exploitability, bool(result.misses))
            )
        return [row.length, row.chooser, row.guesser, *figures, method]

    wins = [f"Wins at K = {result.misses}"] * bool(result.misses)
    headers = [
        "Length",
        "Chooser",
        "Guesser",
        "Misses",
        *wins,
        "Worst word",
        "Guarantee",
        *["Exploitability"] * bool(result.results[0].exploitability),
        "Method",
    ]
    terms = f"win rate at K = {result.misses}" if result.misses else "expected misses"
    note = f"The guarantee is the guesser's {terms} on its worst word. "
    if result.results[0].exploitability:
        note += "Exploitability is how far that falls short of the best possible guarantee. "
    note += method_note(Status.of_all(row.status for row in result.results))
    return Table("Expected misses and worst words", headers, list(map(cells, result.results)), note)


def win_table(result: Comparison) -> Table:
    shown = range(
        1, min(MOST_COLUMNS, max(len(row.win_probabilities) for row in result.results)) + 1
    )

    def cell(row: Pairing, misses: int) -> Cell:
        text = f"{100 * row.win_probabilities.get(misses, 1):.1f}"
        return Cell(text, "" if row.method == "exact" else "estimate")

    return Table(
        "Win probability (%) for each K",
        ["Length", "Chooser", "Guesser", *map(str, shown)],
        [
            [row.length, row.chooser, row.guesser, *(cell(row, k) for k in shown)]
            for row in result.results
        ],
        "Each guesser plays one strategy for all K: its own for the stated objective.",
    )


def _distinct(result: Comparison, field: str) -> list[str]:
    return list(dict.fromkeys(str(getattr(row, field)) for row in result.results))


def _select(result: Comparison, guesser: str, chooser: str) -> list[Pairing]:
    return [row for row in result.results if (row.guesser, row.chooser) == (guesser, chooser)]


def _mean(result: Comparison, rows: Sequence[Pairing]) -> float:
    values = [row.win_probability or 0 if result.misses else row.expected_misses for row in rows]
    return float(np.average(values, weights=[row.words for row in rows]))


def _figure(result: Comparison, rows: Sequence[Pairing]) -> str:
    about = "~" * any(row.method != "exact" for row in rows)
    return about + measured(_mean(result, rows), percent=bool(result.misses))


def _feat(result: Comparison, rows: Sequence[Pairing]) -> str:
    figure = _figure(result, rows).replace("~", "an estimated ")
    return (
        f"wins {figure} of games at K = {result.misses}"
        if result.misses
        else f"makes {figure} misses a word"
    )


def _heat_map(result: Comparison) -> Picture:
    picture = Picture(
        "matrix",
        "Each guesser against each chooser",
        "Over all the lengths played. A value marked ~ is simulated; the others are exact.",
    )
    guessers = _distinct(result, "guesser")
    choosers = _distinct(result, "chooser")
    grid = [[_select(result, guesser, chooser) for chooser in choosers] for guesser in guessers]
    values = np.array([[_mean(result, rows) for rows in line] for line in grid])
    texts = {
        (i, j): _figure(result, rows) for i, line in enumerate(grid) for j, rows in enumerate(line)
    }
    with drawing(picture, height=2 + 0.35 * len(guessers)) as [axes]:
        scale = f"Wins at K = {result.misses}" if result.misses else "Expected misses"
        heat_map(axes, values, list(map(label, guessers)), choosers, texts, scale)
        axes.set(xlabel="Chooser", ylabel="Guesser")
    return picture


def _win_curves(result: Comparison) -> Picture:
    first = max(result.results, key=lambda row: row.words)
    picture = Picture(
        "wins", "Win probability against misses",
        f"Length {first.length}, against the {first.chooser} chooser. Dashed lines are simulated.",
    )  # fmt: skip
    rows = [
        row for row in result.results if (row.length, row.chooser) == (first.length, first.chooser)
    ]
    with drawing(picture) as [axes]:
        for row, colour in zip(rows, cycle(COLOURS)):
            wins = row.win_probabilities
            style = ".-" if row.method == "exact" else ".--"
            axes.plot(
                list(wins), list(wins.values()), style, color=colour, label=label(row.guesser)
            )
        in_percent(axes)
        finish(axes, "Misses allowed, K", "Guesser wins", "Guesser")
    return picture
