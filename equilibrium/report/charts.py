"""The few kinds of chart that reports use. They never touch pyplot's global state.

Matplotlib takes half a second to load, so it is imported only when something is drawn.
"""

import io
import math
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from equilibrium.report.page import Picture
from equilibrium.report.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH = 5.2  # inches. At this width the text can still be read on a phone
HEIGHT = 3.8
DPI = 160
LEGEND_CHARACTERS = 56  # that fit across a figure
COLOURS = ("#0b6e99", "#d9730d", "#0f7b6c", "#ad1a72", "#6940a5", "#64473a", "#dfab01", "#555555")
_STYLE: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "legend.frameon": False,
    "font.size": 11,
}


@contextmanager
def drawing(
    picture: Picture, panels: int = 1, height: float = HEIGHT, columns: int = 1
) -> Iterator[list["Axes"]]:
    """Axes to draw on, in rows of that `height` and that many `columns`. The picture gets them."""
    import matplotlib
    from matplotlib.figure import Figure

    rows = math.ceil(panels / columns)
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # a script the font lacks
        figure = Figure((WIDTH, height * rows), dpi=DPI, layout="constrained")
        yield [figure.add_subplot(rows, columns, number + 1) for number in range(panels)]
        stream = io.BytesIO()
        figure.savefig(stream, format="png", metadata={"Software": None})
        picture.png = stream.getvalue()


def label(name: str) -> str:
    """A user's name for something, short enough for a legend."""
    text = printable(name).lstrip("_")
    return text if len(text) <= 24 else "…" + text[-23:]


def in_percent(axes: "Axes") -> None:
    """Show the vertical axis's shares as percentages."""
    from matplotlib.ticker import PercentFormatter

    axes.yaxis.set_major_formatter(PercentFormatter(1))


def finish(
    axes: "Axes", x: str, y: str, legend: str | None = None, *, whole_x: bool = True
) -> None:
    """Label the axes, and put any legend under them."""
    axes.set(xlabel=x, ylabel=y)
    axes.grid(axis="y", alpha=0.25)
    if whole_x:
        axes.locator_params("x", nbins=10, integer=True, min_n_ticks=1)
    if legend is not None:
        longest = max(map(len, axes.get_legend_handles_labels()[1]))
        axes.figure.legend(
            title=legend,
            loc="outside lower center",
            ncols=max(1, LEGEND_CHARACTERS // (longest + 6)),
            fontsize=10,
            columnspacing=0.9,
            handlelength=1.2,
        )


def heat_map(
    axes: "Axes",
    table: Mapping[str, Mapping[str, float]],
    scale: str,
    texts: Mapping[tuple[str, str], str],
    most: float | None = None,
) -> None:
    """Draw `table[row][column]`, with high values dark. `texts` gives the words for some cells."""
    rows = list(table)
    columns = list(table[rows[0]])
    values = [[row[column] for column in columns] for row in table.values()]
    image = axes.imshow(values, cmap="YlGnBu", aspect="auto", vmax=most)
    axes.set_xticks(range(len(columns)), list(map(label, columns)))
    axes.set_yticks(range(len(rows)), list(map(label, rows)))
    axes.tick_params(length=0, labelsize=10 if len(columns) < 30 else 6)
    if sum(len(column) for column in columns if column[1:]) > 36:
        axes.tick_params("x", labelrotation=45)
    dark = np.interp(0.55, (0, 1), image.get_clim())
    for (row, column), text in texts.items():
        colour = "white" if table[row][column] > dark else "black"
        size = 10 if len(columns) < 9 or len(text) < 2 else 6
        place = columns.index(column), rows.index(row)
        axes.text(*place, text, ha="center", va="center", color=colour, size=size, in_layout=False)
    extend = "neither" if most is None else "max"
    axes.figure.colorbar(image, label=scale, extend=extend, location="bottom", aspect=35)
