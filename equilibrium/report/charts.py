"""A figure: its data, and the layers of Lets-Plot that draw them as SVG."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import lazy_loader

from equilibrium.report.tables import as_csv
from equilibrium.report.text import printable

WIDTH = 480  # pixels. At this width the text can still be read on a phone
HEIGHT = 360
FEW_NUMBERS = 18  # an axis of whole numbers up to this has a tick for each
LEGEND_CHARACTERS = 58  # that fit across a figure
COLOURS = ("#0b6e99", "#d9730d", "#0f7b6c", "#ad1a72", "#6940a5", "#64473a", "#dfab01", "#555555")
BOUNDS = ("At least", "At most")  # the headers of a figure that is known only so far

gg: Any = lazy_loader.load("lets_plot")  # a game's page needs a report's words, but no figure


@dataclass
class Picture:
    """The first two columns are the axes, and the column `legend` gives the colours."""

    name: str  # which goes into the names of its files
    title: str
    caption: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]  # with none, the figure is left out
    layers: Any
    legend: str | None = None
    height: float = HEIGHT
    width: float = WIDTH

    def __post_init__(self) -> None:
        self.svg = self._drawn() if self.rows else ""

    @property
    def csv(self) -> str:
        records = [dict(zip(self.headers, row, strict=True)) for row in self.rows]
        return as_csv(records) if records else ""

    def files(self, stem: str) -> dict[str, str]:
        """The drawing and its data, by name. Both are empty if it has no rows."""
        return {f"{stem}-{self.name}.svg": self.svg, f"{stem}-{self.name}.csv": self.csv}

    def _drawn(self) -> str:
        columns: dict[str, list[Any]] = {
            header: [as_drawn(one) if isinstance(one, str) else one for one in column]
            for header, *column in zip(self.headers, *self.rows, strict=True)
        }
        x, y, *_ = self.headers
        plot = gg.ggplot(columns, gg.aes(x, y, color=self.legend)) + gg.labs(x=x, y=y) + _style()
        for axis, values in {"x": columns[x], "y": columns[y]}.items():
            if all(isinstance(one, int) for one in values) and max(values) <= FEW_NUMBERS:
                plot += gg.scale_continuous(axis, breaks=list(range(max(values) + 1)))
        if self.legend:
            across = max(1, LEGEND_CHARACTERS // (max(map(len, columns[self.legend])) + 7))
            key = gg.guide_legend(self.legend if across > 4 else "", ncol=across, byrow=True)
            is_few = len(set(columns[self.legend])) <= len(COLOURS)
            kinds = ["color", "fill"]
            many = gg.scale_viridis(kinds, option="turbo")
            plot += gg.scale_manual(kinds, COLOURS) if is_few else many
            plot += gg.guides(color=key, fill=key)
        features = self.layers + gg.ggsize(self.width, self.height)
        for layer in (one for one in features if one.kind == "layer"):
            layer.props().update(na_rm=True, sampling="none")  # or it would print remarks on those
        text: str = (plot + features).to_svg()
        if "<clipPath" not in text:  # Lets-Plot draws its errors, and does not raise them
            raise RuntimeError(f"The figure {self.name} could not be drawn")
        text = text.replace("<svg ", f'<svg viewBox="0 0 {self.width} {self.height}" ', 1)
        # Its ids are random, so they are numbered instead, for the same file from every run.
        for number, name in enumerate(re.findall(r' id="(\w+)"', text)):
            text = text.replace(name, f"part{number}")
        return text


def _style() -> Any:
    return gg.theme(
        text=gg.element_text(color="#222222"),
        axis_text=gg.element_text(size=14),
        axis_text_x=gg.element_text(angle=0),
        axis_title=gg.element_text(size=16),
        strip_text=gg.element_text(size=15),
        legend_text=gg.element_text(size=14),
        legend_position="bottom",
        panel_grid_major_x="blank",
        plot_margin=[10, 10, 4, 4],
    )


def in_percent() -> Any:
    """The layers for a vertical axis of chances."""
    return gg.scale_y_continuous(format="~%") + gg.expand_limits(y=[0, 1])


@lru_cache(1000)
def as_drawn(text: str) -> str:
    """The text, wrapped. A word joiner, which has no width, keeps it from being a link or LaTeX."""
    lines = textwrap.fill(printable(text), LEGEND_CHARACTERS - 8, max_lines=2, placeholder="…")
    return re.sub(r"([<\\])", "\\1\u2060", lines)


def heat_map(scale: str, most: float) -> Any:
    """The layers for a grid of cells, which are dark where the column `scale` is high."""
    return (
        gg.geom_tile(gg.aes(fill=scale), color="white", size=0.3)
        + gg.scale_fill_gradient("#ffffe0", "#3fa0cf", limits=[None, most], na_value="#3fa0cf")
        + gg.scale_x_discrete(expand=[0, 0])
        + gg.scale_y_discrete_reversed(expand=[0, 0])
        + gg.coord_cartesian()
        + gg.theme(axis_line="blank", axis_ticks="blank", panel_grid="blank")
    )


def bands(name: str, measure: str, group: str | None = None) -> Any:
    """The layers for a line of each `name`, which widens to a band where its BOUNDS differ."""
    spans = gg.aes(ymin=BOUNDS[0], ymax=BOUNDS[1], fill=name, group=group)
    return gg.geom_ribbon(spans, size=1, alpha=0.2) + gg.ylab(measure)


def bars(label: str) -> Any:
    """The layers for a bar chart, with the column `label` written over each bar."""
    return gg.geom_bar(stat="identity", fill=COLOURS[0]) + gg.geom_text(
        gg.aes(label=label), vjust=0, nudge_y=3, nudge_unit="px", label_format=",.1~f", size=6
    )
