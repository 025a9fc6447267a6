"""The result of `compare`, in words, tables, figures and fields."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from equilibrium.compare.compare import Comparison, Pairing
from equilibrium.compare.hardest import word_cells
from equilibrium.game.evaluation import DIGITS
from equilibrium.report.charts import (
    COLOURS,
    HEIGHT,
    drawing,
    finish,
    heat_map,
    in_percent,
    label,
)
from equilibrium.report.page import Picture, Report
from equilibrium.report.recipe import Check, Recipe
from equilibrium.report.text import (
    Cell,
    Table,
    about,
    bounds,
    climb_notes,
    glossary,
    judged,
    measure,
    measured,
    method_note,
    runs,
)
from equilibrium.support.limits import Budget
from equilibrium.support.results import Status, percentage

MOST_COLUMNS = 13
PLAYING_TO_WIN = ("optimal", "equilibrium")  # the guessers whose play depends on K


class Standing(NamedTuple):
    """One guesser against one chooser, with each length weighted by its words."""

    guesser: str
    pairings: list[Pairing]
    is_for_wins: bool  # or else the figures are misses

    @property
    def status(self) -> Status:
        return Status.of_all(row.status for row in self.pairings)

    @property
    def mean(self) -> float:
        values = [
            row.expected_misses if row.win_probability is None else row.win_probability
            for row in self.pairings
        ]
        return float(np.average(values, weights=[row.words for row in self.pairings]))

    @property
    def margin(self) -> float:
        """Half the 95% confidence interval of the mean."""
        weights = np.array([row.words for row in self.pairings])
        margins = [
            row.win_probability_margin if self.is_for_wins else row.expected_misses_margin
            for row in self.pairings
        ]
        return float(np.linalg.norm(weights * margins) / weights.sum())

    @property
    def figure(self) -> str:
        return about(measured(self.mean, percent=self.is_for_wins), self.status)

    @property
    def guarantee(self) -> str:
        """The result on the worst word of any length."""
        guarantees = [row.guarantee for row in self.pairings]
        worst = min(guarantees) if self.is_for_wins else max(guarantees)
        return about(measured(worst, percent=self.is_for_wins), self.status)

    def ties_with(self, other: "Standing") -> bool:
        """Whether the two figures read the same, or are within their simulations' noise."""
        is_noise = abs(self.mean - other.mean) <= np.hypot(self.margin, other.margin)
        return bool(is_noise) or self.figure.lstrip("~") == other.figure.lstrip("~")


def places(result: Comparison, chooser: str) -> list[list[Standing]]:
    """The guessers, best first. Those in one list tie with its first."""
    by_guesser: dict[str, list[Pairing]] = {}
    for row in result.results:
        if row.chooser == chooser:
            by_guesser.setdefault(row.guesser, []).append(row)
    is_for_wins = result.misses is not None
    standings = [Standing(name, rows, is_for_wins) for name, rows in by_guesser.items()]
    groups: list[list[Standing]] = []
    for standing in sorted(standings, key=lambda one: one.mean, reverse=is_for_wins):
        if groups and standing.ties_with(groups[-1][0]):
            groups[-1].append(standing)
        else:
            groups.append([standing])
    return groups


def names(group: Sequence[Standing]) -> str:
    """`greedy, pool and entropy`."""
    *others, last = (standing.guesser for standing in group)
    return f"{', '.join(others)} and {last}" if others else last


def report(result: Comparison, _: Budget) -> Report:
    first, *others = _choosers(result)
    ranking, *rankings = (_ranking(result, chooser) for chooser in _choosers(result))
    tables = [_differences(result), _summary(result), _win_table(result)]
    return Report(
        result=result,
        name="compare",
        title=f"Guessers compared on {result.name}",
        lead=_verdict(result, first),
        table=ranking,
        remarks=[*(_verdict(result, chooser) for chooser in others), *_remarks(result)],
        figure=_win_curves(result),
        check=_check(result, result.recipe),
        details=[*rankings, _heat_map(result), *tables],
        terms={"K", first, *others},
        shown=[*tables[1:], tables[0], ranking, *rankings],
    )


def _verdict(result: Comparison, chooser: str) -> str:
    """The best guessers and the worst against one chooser."""
    best, *others = places(result, chooser)
    opening = f"Against {_opponent(chooser)}, {names(best)}"
    achieved = _achieved(result, best[0])
    if not others:
        return f"{opening} tie: each {achieved}." if best[1:] else f"{opening} {achieved}."
    last = others[-1]
    first_place = f"tie for best: each {achieved}" if best[1:] else f"does best: it {achieved}"
    if last[1:]:
        last_place = f"Last are {names(last)}, which tie: each"
    else:
        last_place = f"Last is {names(last)}, which"
    return f"{opening} {first_place}. {last_place} {_achieved(result, last[0])}."


def _opponent(chooser: str) -> str:
    return "the climb made for each" if chooser == "climb:each" else f"the {chooser} chooser"


def _achieved(result: Comparison, standing: Standing) -> str:
    figure = standing.figure.replace("~", "an estimated ")
    if result.misses:
        return f"wins {figure} of games at K = {result.misses}"
    return f"makes {figure} misses a word"


def _remarks(result: Comparison) -> list[str]:
    lengths = sorted({row.length for row in result.results})
    lines = [f"That is for words of {runs(lengths)} letters."]
    if len(lengths) > 1:
        lines[0] += " Each length counts by its number of words."
    lines += result.conditions
    if result.vocabulary:
        lines.append(f"The guessers know only {result.vocabulary}.")
    elif blind := dict.fromkeys(row.guesser for row in result.results if not row.uses_weights):
        lines.append(f"These guessers ignore the chooser's weights: {', '.join(blind)}.")
    lines += climb_notes(_choosers(result), result.misses)
    guessers = [one.guesser for one in _in_order(result, _choosers(result)[0])]
    lines.append(" ".join(sentence for name in guessers for sentence in glossary([name])))
    lines += [
        f"With a limit on misses, {name} plays to win, and not for few misses. So it may make more "
        "misses on average than a guesser that it beats."
        for name in guessers
        if result.misses and name in PLAYING_TO_WIN
    ]
    return list(filter(None, lines))


def _ranking(result: Comparison, chooser: str) -> Table:
    """Narrow enough for a phone."""
    rows: list[list[str]] = []
    for group in places(result, chooser):
        place = f"={len(rows) + 1}" if group[1:] else str(len(rows) + 1)
        rows += [[one.guesser, place, one.figure, one.guarantee] for one in group]
    figure = f"Games won at K = {result.misses}" if result.misses else "Misses a word"
    note = (
        "Guessers tie (=) if their figures read the same, or differ by less than the noise of a "
        "simulation (~). An exact figure for the worst word is a guarantee."
    )
    headers = ["Guesser", "Place", figure, "On its worst word"]
    if value := _game_value(result):
        rows.append(["The equilibrium's value", "", value, ""])
    return Table(f"The guessers against {_opponent(chooser)}", headers, rows, note)


def _game_value(result: Comparison) -> str:
    """Bounds on it over all the lengths, if it is known at every one."""
    rows = list({row.length: row for row in result.results}.values())
    known = [row.game_value for row in rows if row.game_value]
    if len(known) < len(rows):
        return ""
    lower, upper = np.average(known, axis=0, weights=[row.words for row in rows])
    return bounds(lower, upper, percent=bool(result.misses))


def _differences(result: Comparison) -> Table:
    def difference(row: Pairing) -> str:
        scale = 100 if result.misses else 1
        text = f"{scale * (row.difference or 0):+z.3f}"
        return f"{text} ± {scale * row.difference_margin:.3f}" if row.difference_margin else text

    figure = "win rate, in percentage points" if result.misses else "expected misses"
    return Table(
        f"Each guesser less {result.baseline}",
        ["Length", "Chooser", "Guesser", "Difference", "Words better", "Words worse"],
        [
            [
                row.length,
                row.chooser,
                row.guesser,
                difference(row),
                row.words_better or 0,
                row.words_worse or 0,
            ]
            for row in _best_first(result)
            if result.baseline not in (None, row.guesser)
        ],
        f"The difference is in {figure}. Where it has a margin the games were simulated, and so "
        "the counts of words are rough.",
    )


def _check(result: Comparison, recipe: Recipe) -> Check:
    chooser = _choosers(result)[0]
    best = _in_order(result, chooser)[0]
    length = max(best.pairings, key=lambda row: row.words).length
    command = recipe.command(
        "hardest",
        length=length,
        guesser=best.guesser,
        chooser=chooser,
        misses=result.misses,
        games=recipe.others.get("games") if best.status.simulated else None,
        name="compare-check",
    )
    text = (
        f"This writes the result of {best.guesser} on each word of {length} letters to a CSV file. "
        "Their mean, weighted by the column probability, is its figure for that length."
    )
    return recipe.check(text, command)


def _choosers(result: Comparison) -> list[str]:
    return list(dict.fromkeys(row.chooser for row in result.results))


def _in_order(result: Comparison, chooser: str) -> list[Standing]:
    return [standing for group in places(result, chooser) for standing in group]


def _best_first(result: Comparison) -> list[Pairing]:
    """The pairings by length and chooser, and within those from the best guesser down."""
    choosers = _choosers(result)

    def order(row: Pairing) -> tuple[int, int, float, float]:
        wins = round(row.win_probability or 0, DIGITS)
        return row.length, choosers.index(row.chooser), -wins, round(row.expected_misses, DIGITS)

    return sorted(result.results, key=order)


def _summary(result: Comparison) -> Table:
    """Every pairing."""
    rows = [_columns(pairing, result.misses) for pairing in _best_first(result)]
    headers = max(map(list, rows), key=len)
    terms = f"win rate at K = {result.misses}" if result.misses else "expected misses"
    note = f"The guarantee is the guesser's {terms} on its worst word. "
    if "Exploitability" in rows[0]:
        note += "Exploitability is how far that falls short of the best possible guarantee. "
    note += method_note(Status.of_all(row.status for row in result.results))
    cells = [[row.get(header, "") for header in headers] for row in rows]
    return Table("Expected misses and worst words", headers, cells, note)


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
    if row.game_value:
        cells["Equilibrium"] = bounds(*row.game_value, percent=bool(misses))
    cells["Worst word"] = row.worst.word
    cells["Guarantee"] = word_cells(row.worst)[-1]
    if row.exploitability:
        shortfall = bounds(*row.exploitability, percent=bool(misses))
        cells["Exploitability"] = about(shortfall, row.status)
    cells["Weights"] = "used" if row.uses_weights else "ignored"
    cells["Status"] = judged(str(row.status), row.status)
    return cells


def _win_table(result: Comparison) -> Table:
    shown = range(
        1, min(MOST_COLUMNS, max(len(row.win_probabilities) for row in result.results)) + 1
    )

    def cell(row: Pairing, misses: int) -> Cell:
        text = percentage(row.win_probabilities.get(misses, 1), 1).removesuffix("%")
        return Cell(text, "estimate" if row.status.simulated else "")

    return Table(
        "Win probability (%) for each K",
        ["Length", "Chooser", "Guesser", *map(str, shown)],
        [
            [row.length, row.chooser, row.guesser, *(cell(row, k) for k in shown)]
            for row in _best_first(result)
        ],
        "Each guesser plays one strategy for all K: its own for the stated objective.",
    )


def _heat_map(result: Comparison) -> Picture:
    picture = Picture(
        "matrix",
        "Each guesser against each chooser",
        "Over all the lengths played. A value marked ~ is simulated; the others are exact.",
    )
    means: dict[str, dict[str, float]] = defaultdict(dict)
    texts = {}
    for chooser in _choosers(result):
        for standing in _in_order(result, chooser):
            means[standing.guesser][chooser] = standing.mean
            texts[standing.guesser, chooser] = standing.figure
    with drawing(picture, height=2 + 0.35 * len(means)) as [axes]:
        heat_map(axes, means, measure(result.misses), texts)
        axes.set(xlabel="Chooser", ylabel="Guesser")
    return picture


def _win_curves(result: Comparison) -> Picture:
    """A panel for each chooser, at the length with the most words."""
    length = max(result.results, key=lambda row: row.words).length
    picture = Picture(
        "wins",
        "Win probability against misses",
        f"For words of {length} letters. Dashed lines are simulated.",
    )
    choosers = _choosers(result)
    guessers = [one.guesser for one in _in_order(result, choosers[0])]
    rows = {(row.chooser, row.guesser): row for row in result.results if row.length == length}
    with drawing(picture, len(choosers), height=2.8 if choosers[1:] else HEIGHT) as panels:
        for chooser, axes in zip(choosers, panels, strict=True):
            is_first = axes is panels[0]
            for guesser, colour in zip(guessers, cycle(COLOURS)):
                row = rows[chooser, guesser]
                wins = row.win_probabilities
                style = ".--" if row.status.simulated else ".-"
                name = label(guesser) if is_first else None
                axes.plot(list(wins), list(wins.values()), style, color=colour, label=name)
            axes.set_title(f"Against {_opponent(label(chooser))}", size=11)
            if not is_first:
                axes.sharex(panels[0])
            in_percent(axes)
            finish(axes, "Misses allowed, K", "Guesser wins", "Guesser" if is_first else None)
    return picture
