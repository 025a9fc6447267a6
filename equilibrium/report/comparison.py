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
from equilibrium.report.text import about, bounds, measured, rules_sentences, runs, source_of
from equilibrium.studies.compare import Comparison, Pairing
from equilibrium.support.clock import Deadline
from equilibrium.support.results import Fields
from equilibrium.support.status import Status
from equilibrium.support.wording import percentage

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
        name="compare",
        title=f"Guessers compared on {result.name}",
        question=(
            "Which way of guessing does best? This is for anyone who studies or programs a guesser."
        ),
        answer=answer(result),
        sections=sections,
        checking=(
            f"The words are from {source_of(result.name)}. To check a figure, equilibrium hardest "
            f"writes the result for every word of the same guesser and chooser.{remark}"
        ),
        terms={"K", *_distinct(result, "guesser"), *_distinct(result, "chooser")},
        document=document(result),
        records=result.rows(),
    )


def document(result: Comparison) -> Fields:
    rows = [vars(row) | {"worst_word": row.worst.word} for row in result.results]
    return vars(result) | {"results": rows}


def answer(result: Comparison) -> list[str]:
    lines = [_against(result, chooser) for chooser in _distinct(result, "chooser")]
    if len(_distinct(result, "length")) > 1:
        lines.append("These are means over the lengths, each weighted by its number of words.")
    if result.unplayed_lengths:
        lines.append(unplayed_note(result.unplayed_lengths).strip())
    lines += rules_sentences(result.rules)
    if result.vocabulary:
        lines.append(f"The guessers know only {result.vocabulary}.")
    return lines


def _against(result: Comparison, chooser: str) -> str:
    """The best guesser and the worst against one chooser."""
    rows = {guesser: _select(result, guesser, chooser) for guesser in _distinct(result, "guesser")}
    higher_is_better = bool(result.misses)
    best, *others = sorted(
        rows, key=lambda name: _mean(result, rows[name]), reverse=higher_is_better
    )
    guarantee = _guarantee(result, rows[best])
    achieved = f"{_result_phrase(result, rows[best])}, and {guarantee} on its worst word"
    scope = f"That is for words of {runs(row.length for row in rows[best])} letters."
    if not others:
        return f"Against the {chooser} chooser, {best} {achieved}. {scope}"
    last = others[-1]
    return (
        f"Against the {chooser} chooser, {best} does best: it {achieved}. "
        f"Last is {last}, which {_result_phrase(result, rows[last])}. {scope}"
    )


def _headline(result: Comparison) -> Table:
    """Narrow enough for a phone."""
    choosers = _distinct(result, "chooser")
    rows = []
    for chooser in choosers:
        for guesser in _distinct(result, "guesser"):
            pairings = _select(result, guesser, chooser)
            name = f"{guesser} against {chooser}" if len(choosers) > 1 else guesser
            rows.append([name, _figure(result, pairings), _guarantee(result, pairings)])
    title = f"Games won at K = {result.misses}" if result.misses else "Misses a word"
    note = "The worst word's figure is a guarantee, unless it is marked ~ for simulated."
    return Table(title, ["Guesser", "On average", "Worst word"], rows, note)


def _guarantee(result: Comparison, rows: Sequence[Pairing]) -> str:
    """The result on the worst word of any length."""
    guarantees = [row.guarantee for row in rows]
    worst = min(guarantees) if result.misses else max(guarantees)
    return about(measured(worst, percent=bool(result.misses)), _status(rows))


def _status(rows: Sequence[Pairing]) -> Status:
    return Status.of_all(row.status for row in rows)


def summary(result: Comparison) -> Table:
    """Every pairing."""
    rows = [_columns(pairing, result.misses) for pairing in result.results]
    terms = f"win rate at K = {result.misses}" if result.misses else "expected misses"
    note = f"The guarantee is the guesser's {terms} on its worst word. "
    if "Exploitability" in rows[0]:
        note += "Exploitability is how far that falls short of the best possible guarantee. "
    note += method_note(_status(result.results))
    cells = [list(row.values()) for row in rows]
    return Table("Expected misses and worst words", list(rows[0]), cells, note)


def _columns(row: Pairing, misses: int | None) -> dict[str, Cell | str | int]:
    """A pairing's cells, by their headers."""
    cells: dict[str, Cell | str | int] = {
        "Length": row.length,
        "Chooser": row.chooser,
        "Guesser": row.guesser,
        "Misses": measured(row.expected_misses, row.expected_misses_margin),
    }
    if row.win_probability is not None:
        wins = measured(row.win_probability, row.win_probability_margin, percent=True)
        cells[f"Wins at K = {misses}"] = wins
    cells["Worst word"] = row.worst.word
    cells["Guarantee"] = word_cells(row.worst)[-1]
    if row.exploitability:
        shortfall = bounds(*row.exploitability, percent=bool(misses))
        cells["Exploitability"] = about(shortfall, row.status)
    method = f"{row.method}, cut short" if row.cut_short else row.method
    cells["Method"] = judged(method, row.status)
    return cells


def win_table(result: Comparison) -> Table:
    shown = range(
        1, min(MOST_COLUMNS, max(len(row.win_probabilities) for row in result.results)) + 1
    )

    def cell(row: Pairing, misses: int) -> Cell:
        text = percentage(row.win_probabilities.get(misses, 1), 1).removesuffix("%")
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
    """The win probability or the expected misses, with each length weighted by its words."""
    values = [
        row.expected_misses if row.win_probability is None else row.win_probability for row in rows
    ]
    return float(np.average(values, weights=[row.words for row in rows]))


def _figure(result: Comparison, rows: Sequence[Pairing]) -> str:
    return about(measured(_mean(result, rows), percent=bool(result.misses)), _status(rows))


def _result_phrase(result: Comparison, rows: Sequence[Pairing]) -> str:
    figure = measured(_mean(result, rows), percent=bool(result.misses))
    if _status(rows).simulated:
        figure = f"an estimated {figure}"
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
        heat_map(
            axes,
            values,
            rows=list(map(label, guessers)),
            columns=choosers,
            texts=texts,
            scale=scale,
        )
        axes.set(xlabel="Chooser", ylabel="Guesser")
    return picture


def _win_curves(result: Comparison) -> Picture:
    first = max(result.results, key=lambda row: row.words)
    picture = Picture(
        "wins",
        "Win probability against misses",
        f"Length {first.length}, against the {first.chooser} chooser. Dashed lines are simulated.",
    )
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
