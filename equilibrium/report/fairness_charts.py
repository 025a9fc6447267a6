"""The figures in the report of `fair`. Filled marks are proved, and hollow ones are estimates."""

import math
from itertools import cycle

import numpy as np

from equilibrium.players.guessers.lookahead import openers
from equilibrium.report.charts import COLOURS, drawing, finish, heat_map, in_percent, label, shades
from equilibrium.report.page import Picture
from equilibrium.studies.fair.rows import Fairness, FairRow
from equilibrium.support.clock import Deadline, cutoff_for

TIED = 0.02  # an opener ties if it costs at most this share more than the best
TIGHT = 0.05  # bounds this close make a filled mark
MOST_PANELS = 4


def _by_chooser(result: Fairness) -> dict[str, list[FairRow]]:
    return {
        row.chooser: [one for one in result.results if one.chooser == row.chooser]
        for row in result.results
    }


def _played(result: Fairness) -> list[FairRow]:
    """The rows worth a line: those with a fair number, if there are any."""
    lengths = {row.length for row in result.results if not row.too_easy}
    return [row for row in result.results if row.length in lengths or not lengths]


def fair_misses(result: Fairness) -> Picture:
    picture = Picture(
        "misses", "Fair misses for each length",
        "A filled mark is proved, and a hollow one is an estimate. A cross says that no K is fair.",
    )  # fmt: skip
    groups = _by_chooser(result)
    with drawing(picture) as [axes]:
        for index, ((name, rows), colour) in enumerate(zip(groups.items(), cycle(COLOURS))):
            places = np.array([row.length for row in rows]) + 0.16 * (index - (len(groups) - 1) / 2)
            axes.plot(places, [row.fair_misses for row in rows], color=colour, label=label(name))
            for place, row in zip(places, rows, strict=True):
                face = colour if row.proved else "white"
                axes.plot(
                    place,
                    row.fair_misses,
                    "X" if row.too_easy else "o",
                    color=colour,
                    mfc=face,
                    ms=7,
                )
        axes.set_ylim(0, max(row.fair_misses for row in result.results) + 0.7)
        axes.locator_params("y", integer=True)
        finish(axes, "Letters in the word", "Fair number of misses", "Chooser")
    return picture


def win_curves(result: Fairness) -> Picture:
    picture = Picture(
        "wins", "Win probability against misses",
        f"A filled mark has proved bounds within {TIGHT:.0%}; a hollow one is an estimate. The "
        "equilibrium is a different game for each K, and is solved only near the target.",
    )  # fmt: skip
    names = list(_by_chooser(result))[:MOST_PANELS]
    rows = _played(result)
    colours = shades(sorted({row.length for row in rows}))
    with drawing(picture, len(names), height=3.6) as panels:
        for name, axes in zip(names, panels, strict=True):
            for row in (row for row in rows if row.chooser == name):
                wins = row.estimates
                colour = colours[row.length]
                tight = [
                    k
                    for k, (lower, upper) in row.win_probability.items()
                    if upper - lower <= TIGHT and not row.simulated
                ]
                every = range(min(wins), max(wins) + 1)  # the line breaks where a K has no figure
                axes.plot(
                    every,
                    [wins.get(k, math.nan) for k in every],
                    "o-",
                    color=colour,
                    mfc="white",
                    ms=4,
                    lw=1,
                    label=str(row.length),
                )
                axes.plot(tight, [wins[k] for k in tight], "o", color=colour, ms=5)
            axes.axhline(result.target, color="grey", ls="--", lw=1)
            axes.set(title=f"Against {label(name)}", ylim=(-0.03, 1.03))
            in_percent(axes)
            finish(axes, "Misses allowed, K", "Guesser wins", "Length")
    return picture


def _opener_costs(rows: list[FairRow], deadline: Deadline) -> dict[int, dict[str, float]]:
    """Each opener's expected misses, by length. Once the time is up, large lengths are left out."""
    costs = {}
    for row in rows:
        cutoff = cutoff_for(row.words, deadline)
        if not cutoff.passed:
            costs[row.length] = openers(row.game, row.distribution.probabilities, cutoff)
    return costs


def tied_openers(result: Fairness, deadline: Deadline) -> Picture:
    groups = _by_chooser(result)
    chooser = next((name for name in groups if name != "equilibrium"), "")
    costs = _opener_costs(groups.get(chooser, []), deadline)
    picture = Picture(
        "openers", "Tied openers",
        f"Each opener followed by greedy play that knows the {chooser} chooser. A dot marks the "
        f"openers within {TIED:.0%} of the best one's expected misses.",
    )  # fmt: skip
    if not costs:
        return picture
    letters = sorted({letter for row in costs.values() for letter in row})
    misses = np.array([[row.get(letter, np.nan) for letter in letters] for row in costs.values()])
    best = np.nanmin(misses, axis=1, keepdims=True)
    dots = {
        (int(row), int(column)): "•"
        for row, column in np.argwhere(misses <= best * (1 + TIED) + 1e-12)
    }
    with drawing(picture, height=min(7, 2.2 + 0.16 * len(costs))) as [axes]:
        heat_map(
            axes,
            misses - best,
            rows=list(map(str, costs)),
            columns=letters,
            texts=dots,
            scale="Extra misses",
            most=1,
        )
        axes.set(xlabel="Opening letter", ylabel="Length")
    return picture


def climbs(result: Fairness) -> Picture:
    picture = Picture(
        "climb",
        "The climb's progress",
        "Exact expected misses of the guesser that the chooser climbs against.",
    )
    climbed = [row for row in _played(result) if row.climb]
    histories = {
        row.length: row.climb.history
        for row in climbed
        if row.climb and row.chooser == climbed[0].chooser
    }
    if histories:
        with drawing(picture) as [axes]:
            for length, colour in shades(list(histories)).items():
                axes.plot(histories[length], ".-", color=colour, ms=3, label=str(length))
            finish(axes, "Sweeps over the multipliers", "Expected misses", "Length")
    return picture


def gaps(result: Fairness) -> Picture:
    picture = Picture(
        "gap",
        "The gap closing",
        "The distance between the equilibrium's proved bounds at the fair number, in this run.",
    )
    histories = {
        row.length: row.histories[row.fair_misses]
        for row in _played(result)
        if row.histories.get(row.fair_misses)
    }
    if histories:
        with drawing(picture) as [axes]:
            for length, colour in shades(list(histories)).items():
                seconds, lower, upper = np.array(histories[length]).T
                axes.loglog(
                    seconds,
                    np.maximum(upper - lower, 1e-5),
                    ".-",
                    color=colour,
                    ms=3,
                    label=str(length),
                )
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter("{x:g}")
                axis.set_minor_formatter("")
            finish(
                axes,
                "Seconds on this length and K",
                "Upper less lower bound",
                "Length",
                whole_x=False,
            )
    return picture
