"""The result of `levels`, in words, tables and a figure."""

from functools import partial
from itertools import cycle, groupby

from equilibrium.report.charts import COLOURS, drawing, drawn_in_time, finish, in_percent, label
from equilibrium.report.page import Picture, Report
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.text import MODEL_NOTE, measured, rules_sentences, some_of, source_of
from equilibrium.studies.levels import Levels
from equilibrium.support.clock import Deadline
from equilibrium.support.wording import counted

MOST_ENTRIES = 1000  # on the page. The CSV has every entry
MOST_CURVES = 16


def report(result: Levels, deadline: Deadline | None = None) -> Report:
    figures, remark = drawn_in_time({"wins": partial(_curves, result)}, deadline)
    sections: list[Table | Picture] = [summary(result), figures["wins"], _entries(result)]
    return Report(
        name="levels",
        title=f"How hard is {result.name}?",
        question="How many misses make it easy or hard? This is for teachers and game designers.",
        answer=answer(result),
        sections=sections,
        checking=(
            f"The words are from {source_of(result.name)}. To check the figures, count your own "
            f"players' wins at one of these numbers.{remark}"
        ),
        terms=[] if result.status.modelled else [result.guesser],
        document=vars(result).copy(),
        records=result.rows(),
    )


def answer(result: Levels) -> list[str]:
    who = "ordinary players" if result.status.modelled else f"the {result.guesser} guesser"
    lines = []
    for target in _targets(result):
        numbers = [level.misses for level in result.levels if level.target == target]
        allowance = counted(max(numbers), "miss")
        if min(numbers) < max(numbers):
            allowance = f"{min(numbers)} to {allowance}, by category"
        lines.append(f"For {who} to win about {100 * target:g}% of games, allow {allowance}.")
    lines += rules_sentences(result.rules)
    if dropped := [one.entry for one in result.entries if one.dropped]:
        lines.append(
            "These entries were dropped, and have no figures: "
            f"{some_of(dropped[:8], len(dropped))}."
        )
    if result.unplayed:
        lines.append(
            f"Time ran out, so these figures rest on a sample, and {result.unplayed:,} "
            "entries are not listed."
        )
    return [*lines, MODEL_NOTE if result.status.modelled else f"These figures are {result.status}."]


def summary(result: Levels) -> Table:
    rows: list[list[Cell | str | int]] = []
    for category, levels in groupby(result.levels, lambda level: level.category):
        texts = (f"{one.misses} (wins {one.win_probability:.0%})" for one in levels)
        rows.append([category, *(judged(text, result.status) for text in texts)])
    targets = [level.target for level in result.levels[: len(rows[0]) - 1]]
    headers = ["Category", *(f"For {100 * target:g}%" for target in targets)]
    return Table("Misses to allow", headers, rows, "The last of the misses allowed loses the game.")


def _targets(result: Levels) -> list[float]:
    return list(dict.fromkeys(level.target for level in result.levels))


def _entries(result: Levels) -> Table:
    ranked = sorted(result.entries, key=lambda one: -(one.expected_misses or 0))
    rows = [
        [
            one.entry,
            one.band or f"dropped: {one.dropped}",
            measured(one.expected_misses or 0, one.expected_misses_margin or 0) if one.band else "",
            one.category,
        ]
        for one in ranked[:MOST_ENTRIES]
    ]
    note = "The bands are the thirds of all the entries. The CSV beside this page has every entry."
    return Table(
        "Entries, hardest first", ["Entry", "Band", "Expected misses", "Category"], rows, note
    )


def _curves(result: Levels) -> Picture:
    picture = Picture(
        "wins", "Games won for each number of misses", "The dashed lines are the targets."
    )
    last = max(level.misses for level in result.levels) + 3
    with drawing(picture) as [axes]:
        curves = list(result.curves.items())[:MOST_CURVES]
        for (name, wins), colour in zip(curves, cycle(COLOURS)):
            shown = wins[:last]
            axes.plot(range(1, len(shown) + 1), shown, "o-", color=colour, ms=4, label=label(name))
        for target in _targets(result):
            axes.axhline(target, color="grey", ls="--", lw=1)
        axes.set_ylim(0, 1.03)
        in_percent(axes)
        finish(axes, "Misses allowed", "Games won", "Category")
    return picture
