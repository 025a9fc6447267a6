"""The figures in the report of `fair`. Filled marks are proved, and hollow ones are estimates."""

from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from equilibrium.fair.result import Fairness, FairRow
from equilibrium.game.objective import Objective
from equilibrium.guessers.lookahead import openers
from equilibrium.report.charts import COLOURS, drawing, finish, heat_map, label, shades
from equilibrium.report.page import Picture
from equilibrium.support.results import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TIED = 0.02  # an opener ties if it costs at most this share more than the best
PANELS_ACROSS = 3
MOST_PANELS = 24


def _played(result: Fairness) -> list[FairRow]:
    """The rows worth a line: those with a fair number, if there are any."""
    lengths = {row.length for row in result.results if not row.too_easy}
    return [row for row in result.results if row.length in lengths or not lengths]


def fair_misses(result: Fairness) -> Picture:
    picture = Picture(
        "misses", "Fair misses for each length",
        "A filled mark is proved, and a hollow one is an estimate. A cross says that no K is fair.",
    )  # fmt: skip
    groups = result.by_chooser
    with drawing(picture) as [axes]:
        for index, ((name, rows), colour) in enumerate(zip(groups.items(), cycle(COLOURS))):
            places = np.array([row.length for row in rows]) + 0.16 * (index - (len(groups) - 1) / 2)
            axes.plot(places, [row.fair_misses for row in rows], color=colour, label=label(name))
            for place, row in zip(places, rows, strict=True):
                face = colour if row.proved else "white"
                mark = "X" if row.too_easy else "o"
                axes.plot(place, row.fair_misses, mark, color=colour, mfc=face, ms=7)
        axes.set_ylim(0, max(row.fair_misses for row in result.results) + 0.7)
        axes.locator_params("y", integer=True)
        finish(axes, "Letters in the word", "Fair number of misses", "Chooser")
    return picture


def win_bounds(result: Fairness) -> Picture:
    """A panel for each length, with a bar from each lower bound to its upper bound."""
    main, *_ = result.by_chooser
    rows = [row for row in _played(result) if row.chooser == main][:MOST_PANELS]
    kind = (
        "95% confidence interval" if any(row.status.simulated for row in rows) else "proved bounds"
    )
    picture = Picture(
        "wins", "The guesser's chance at each number of misses",
        f"Against the {main} chooser. Each bar spans the {kind} at one K, so a tall bar means "
        "that little is known there. The orange bar is the fair number's, and the dashed line is "
        "the target.",
    )  # fmt: skip
    if not rows:
        return picture
    columns = min(PANELS_ACROSS, len(rows))
    height = 1.5 if len(rows) > PANELS_ACROSS else 2.8
    with drawing(picture, len(rows), height, columns) as panels:
        for number, (row, axes) in enumerate(zip(rows, panels, strict=True)):
            _draw_bounds(axes, row)
            axes.axhline(result.target, color="grey", ls="--", lw=1)
            axes.set_title(counted(row.length, "letter"), size=10, pad=3)
            axes.set_yticks([0, 0.5, 1], ["0%", "50%", "100%"])
            axes.tick_params(labelsize=9, labelleft=number % columns == 0)
        panels[0].figure.supxlabel("Misses allowed, K", size=11)
        panels[0].figure.supylabel("Guesser wins", size=11)
    return picture


def _draw_bounds(axes: "Axes", row: FairRow) -> None:
    """The bars near the fair number. One whose bounds meet shows as a line."""
    near = range(max(1, row.fair_misses - 2), row.fair_misses + 3)
    for misses in near:
        if misses in row.win_bounds:
            lower, upper = row.win_bounds[misses]
            colour = COLOURS[1] if misses == row.fair_misses else COLOURS[0]
            axes.bar(misses, upper - lower, 0.6, lower, fc=(colour, 0.3), ec=colour, lw=1.5)
    axes.set(xticks=near, xlim=(near[0] - 0.6, near[-1] + 0.6), ylim=(-0.05, 1.05))


def tied_openers(result: Fairness) -> Picture:
    groups = result.by_chooser
    chooser = next((name for name in groups if name != "equilibrium"), "")
    costs = {
        str(row.length): openers(row.game, row.distribution.probabilities, Objective())
        for row in groups.get(chooser, [])
    }
    picture = Picture(
        "openers", "Tied openers",
        f"Each opener followed by greedy play that knows the {chooser} chooser. A dot marks the "
        f"openers within {TIED:.0%} of the best one's expected misses.",
    )  # fmt: skip
    if not costs:
        return picture
    letters = sorted({letter for row in costs.values() for letter in row})
    extra = {}
    dots: dict[tuple[str, str], str] = {}
    for length, own in costs.items():
        best = min(own.values())
        extra[length] = {letter: own.get(letter, np.nan) - best for letter in letters}
        dots |= {(length, one): "•" for one in own if own[one] <= best * (1 + TIED) + 1e-12}
    with drawing(picture, height=min(8, 2.2 + 0.19 * len(costs))) as [axes]:
        heat_map(axes, extra, "Extra misses", dots, most=1)
        axes.set(xlabel="Opening letter", ylabel="Length")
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
                gap = np.maximum(upper - lower, 1e-5)
                axes.loglog(seconds, gap, ".-", color=colour, ms=3, label=str(length))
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
