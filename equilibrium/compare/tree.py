"""Any guesser's likely decisions against any chooser, as text and as a picture."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Unpack

from equilibrium.choosers.chooser import AnyChooser
from equilibrium.choosers.matchup import CHOOSER_SHARE, chooser_of
from equilibrium.exact.branches import Branch, Walk
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Match
from equilibrium.guessers.setup import AnyGuesser, GameOptions, Setup
from equilibrium.report.charts import COLOURS, Picture, as_drawn, gg
from equilibrium.report.text import CUT_SHORT
from equilibrium.support import results
from equilibrium.support.errors import refusal
from equilibrium.words.letters import symbols_of
from equilibrium.words.loading import Words
from equilibrium.words.wordlist import WordList

LEAST_PROBABILITY = 0.001  # which already makes a picture of thousands of boards
ROW_PIXELS = 66
CHARACTER_PIXELS = 8.5
EDGE = 0.3  # from a box's middle to its side, as a share of a column
SAMPLED = "The guesser draws its letters, and this is one draw for each board."


class Tree(results.Finding):
    """The boards that play is likely to reach. If it is simulated, it is one sample of the play."""

    length: int
    guesser: str
    chooser: str
    misses: int | None
    min_probability: float  # the least chance of a board that is shown
    root: Branch  # where play starts
    status: results.Status
    listed: WordList

    hidden = ("listed",)

    def rows(self) -> list[results.Fields]:
        return [branch.rows()[0] for branch in _all_below(self.root)]

    @property
    def heading(self) -> list[str]:
        """Sentences on what it shows."""
        return [
            f"The {self.guesser} guesser against the {self.chooser} chooser.",
            f"These boards have a chance of {100 * self.min_probability:g}% or more.",
            *[SAMPLED] * self.status.simulated,
            *[CUT_SHORT] * self.status.cut_short,
        ]

    def picture(self) -> Picture:
        """Play goes from left to right. Its `svg` is the drawing."""
        from bigtree import Node, reingold_tilford

        def node_of(branch: Branch, place: int = 0) -> Any:
            children = [node_of(child, n) for n, child in enumerate(branch.branches)]
            return Node(str(place), branch=branch, children=children)

        root = node_of(self.root)
        reingold_tilford(root)
        rows = []
        for node in (root, *root.descendants):
            before = node.parent or node
            reply = "miss" if node.branch.missed != before.branch.missed else "hit"
            places = node.depth + 0.0, -node.x, before.depth, -before.x
            texts = _texts(node.branch, self.listed.capital)
            rows.append((*places, reply, node.branch.probability, *texts))
        columns = root.max_depth
        height = 1 + max(node.x for node in root.leaves)
        caption = "\n".join(map(as_drawn, self.heading))
        widest = max(len(text) for row in rows for text in row[-3:])
        return Picture(
            "tree",
            "The guesser's likely decisions",
            "",
            ["x", "y", "From x", "From y", "Last guess", "Probability", "Board", "Missed", "Play"],
            rows,
            _layers(rows)
            + gg.labs(caption=caption)
            + gg.xlim(0.55, columns + 0.45)
            + gg.ylim(0.5 - height, 0.5),
            legend="Last guess",
            height=80 + 16 * caption.count("\n") + ROW_PIXELS * height,
            width=max(400, columns * (60 + CHARACTER_PIXELS * widest)),
        )


def _texts(branch: Branch, capital: Callable[[str], str]) -> tuple[str, str, str]:
    missed = f"no {' '.join(symbols_of(capital(branch.missed)))}" if branch.missed else "no miss"
    likeliest = "/".join(list(branch.chances)[:3]) + "…" * (len(branch.chances) > 3)
    play = f"try {capital(likeliest)}" if likeliest else capital(branch.word or "") or branch.play
    return (
        " ".join(symbols_of(capital(branch.board))),
        missed,
        f"{results.percentage(branch.probability)}: {play}",
    )


def _layers(rows: list[tuple[Any, ...]]) -> Any:
    """A line is as thick as its board is likely."""
    starts = [max(1, row[0] - EDGE) for row in rows]
    ends = [row[2] + EDGE * (row[0] > 1) for row in rows]
    widths = [0.7 + 4 * row[5] for row in rows]
    labels = ["\n".join(map(as_drawn, row[-3:])) for row in rows]
    return (
        gg.geom_segment(gg.aes(starts, xend=ends, yend="From y", size=widths))
        + gg.geom_label(
            gg.aes(label=labels), color="#222222", family="monospace", size=6.5, show_legend=False
        )
        + gg.scale_size_identity()
        + gg.scale_color_manual({"hit": COLOURS[0], "miss": COLOURS[1]})
        + gg.theme(
            axis="blank",
            panel_grid="blank",
            axis_title="blank",
            axis_text_x="blank",
            axis_text_y="blank",
        )
    )


def _all_below(branch: Branch) -> Iterator[Branch]:
    yield branch
    for child in branch.branches:
        yield from _all_below(child)


@results.documented
def tree(
    game: Game | Words,
    guesser: AnyGuesser = "optimal",
    chooser: AnyChooser = "listed",
    *,
    misses: int | None = None,
    min_probability: float = results.TREE_PROBABILITY,
    **options: Unpack[GameOptions],
) -> Tree:
    """Find the boards that a guesser is likely to meet, and what it plays on each.

    >>> print(*eq.tree({"bill": 3, "fill": 1}).root.lines(), sep="\\n")
    ____ (100.0%): 2 words, guess b
    ├─ b___ (75.0%): it is bill
    └─ ____ without b (25.0%): it is fill
    """
    if not (isinstance(min_probability, int | float) and LEAST_PROBABILITY <= min_probability <= 1):
        raise refusal("min_probability", f"a number from {LEAST_PROBABILITY} to 1", min_probability)
    setup = Setup.of_game(game, [guesser], options)
    scenario = setup.scenario()
    objective = Objective(misses)
    [player] = setup.guessers
    opponent = chooser_of(chooser, scenario).facing(player)
    choice = opponent.choose(scenario, objective, setup.budget.share(CHOOSER_SHARE))
    plan = player.plan(Match(scenario, choice.distribution, objective, setup.budget))
    return Tree(
        length=scenario.length,
        guesser=player.name,
        chooser=opponent.name,
        misses=misses,
        min_probability=min_probability,
        root=Walk(plan.strategy, choice.distribution, objective, min_probability).whole(),
        status=plan.status | choice.status,
        listed=scenario.words,
    )
