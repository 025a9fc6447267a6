"""The result of `hardest`, as a report."""

from functools import partial

import numpy as np

from equilibrium.compare.hardest import Hardest
from equilibrium.compare.rankings import (
    every_word,
    hardest_fields,
    hardest_tables,
    method_note,
    unplayed_note,
    word_cells,
    word_headers,
)
from equilibrium.game.objective import Objective
from equilibrium.report.charts import COLOURS, drawing, drawn_in_time, finish
from equilibrium.report.page import Check, Picture, Report
from equilibrium.report.recipe import Recipe
from equilibrium.report.tables import Table
from equilibrium.report.terms import climb_notes
from equilibrium.report.text import credit, rules_sentences, runs
from equilibrium.support.clock import Deadline
from equilibrium.support.status import Status
from equilibrium.words.letters import letters_of

NAMED_WORDS = 3  # in the first sentence


def report(result: Hardest, recipe: Recipe, deadline: Deadline | None = None) -> Report:
    figures, remark = drawn_in_time({"spread": partial(_spread, result)}, deadline)
    status = Status.of_all(row.status for row in result.results)
    remarks = [*rules_sentences(result.rules, result.omissions), method_note(status)]
    remarks += climb_notes([result.chooser], result.misses)
    if status.simulated:
        remarks.append("Words whose intervals overlap could be in either order.")
    if result.unplayed_lengths:
        remarks.append(unplayed_note(result.unplayed_lengths).strip())
    rows = list(map(word_cells, result.overall))
    tables = hardest_tables(result)
    return Report(
        name="hardest",
        title=f"The hardest words in {result.name}",
        lead=_lead(result),
        table=Table("The hardest words", word_headers(result.misses), rows),
        remarks=remarks,
        figure=figures["spread"],
        check=_check(result, recipe),
        details=[table for table in tables if table.rows != rows],
        source=credit(result.name) + remark,
        terms={"K", result.guesser, result.chooser},
        document=hardest_fields(result),
        records=every_word(result),
    )


def _lead(result: Hardest) -> str:
    words = ", ".join(one.word for one in result.overall[:NAMED_WORDS])
    lengths = runs(row.length for row in result.results)
    measure = f"is least likely to win at K = {result.misses}" if result.misses else "misses most"
    return (
        f"The {result.guesser} guesser {measure} on these words: {words}. That is among the words "
        f"of {lengths} letters, when it expects the {result.chooser} chooser."
    )


def _check(result: Hardest, recipe: Recipe) -> Check:
    word = result.overall[0].word
    command = recipe.command(
        "compare",
        length=len(letters_of(word)),
        guesser=result.guesser,
        chooser=result.chooser,
        misses=result.misses,
        name="hardest-check",
    )
    text = f"This plays every word of that length again, and gives {word} as the worst."
    return Check(f"{text} {recipe.caveat}".strip(), [command])


def _spread(result: Hardest) -> Picture:
    picture = Picture(
        "spread",
        "How many words take each number of misses",
        "Every word that was played, by its expected misses to the nearest whole number.",
    )
    played = [row.evaluation.costs(Objective()) for row in result.results if row.evaluation]
    if played:
        counts = np.bincount(np.concatenate(played).round().astype(int))
        with drawing(picture) as [axes]:
            bars = axes.bar(range(len(counts)), counts, color=COLOURS[0])
            axes.bar_label(bars, [f"{n:,}" if 0 < n < 1000 else "" for n in counts], size=9)
            axes.locator_params("y", integer=True)
            finish(axes, "Expected misses", "Words")
    return picture
