"""The result of `hardest`, as a report."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from equilibrium.compare.hardest import Hardest, HardestRow
from equilibrium.game.evaluation import WordResult
from equilibrium.game.objective import Objective
from equilibrium.report.charts import COLOURS, drawing, finish
from equilibrium.report.page import Picture, Report
from equilibrium.report.recipe import Check, Recipe
from equilibrium.report.text import Table, climb_notes, measured, model_note, runs
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, Status
from equilibrium.words.letters import letters_of

NAMED_WORDS = 3  # in the first sentence

CUT_SHORT = "The time limit cut a player's search short, so its play may not be its best."


def report(result: Hardest, _: Budget) -> Report:
    status = Status.of_all(row.status for row in result.results)
    remarks = [*result.conditions, method_note(status)]
    remarks += climb_notes([result.chooser], result.misses)
    if status.simulated:
        remarks.append("Words whose intervals overlap could be in either order.")
    rows = list(map(word_cells, result.overall))
    tables = _tables(result)
    return Report(
        result=result,
        name="hardest",
        title=f"The hardest words in {result.name}",
        lead=_lead(result),
        table=Table("The hardest words", word_headers(result.misses), rows),
        remarks=remarks,
        figure=_spread(result),
        check=_check(result, result.recipe),
        details=[table for table in tables if table.rows != rows],
        terms={"K", result.guesser, result.chooser},
        shown=tables,
        records=_every_word(result),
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
    return recipe.check(text, command)


def _spread(result: Hardest) -> Picture:
    picture = Picture(
        "spread",
        "How many words take each number of misses",
        "Every word that was played, by its expected misses to the nearest whole number.",
    )
    played = [row.evaluation.costs(Objective()) for row in result.results]
    counts = np.bincount(np.concatenate(played).round().astype(int))
    with drawing(picture) as [axes]:
        bars = axes.bar(range(len(counts)), counts, color=COLOURS[0])
        axes.bar_label(bars, [f"{n:,}" if 0 < n < 1000 else "" for n in counts], size=9)
        axes.locator_params("y", integer=True)
        finish(axes, "Expected misses", "Words")
    return picture


def method_note(status: Status) -> str:
    """How some figures were found, and how far they can be trusted."""
    notes = ["Every figure is exact, by a replay of every word."]
    if status.simulated:
        notes = [
            "Figures with ± are estimates from simulated games, with 95% confidence intervals."
        ]
    if status.modelled:
        notes += ["The players are told the category, if the list has any.", model_note(status)]
    if status.cut_short:
        notes.append(CUT_SHORT)
    return " ".join(notes)


def word_cells(result: WordResult) -> list[str]:
    """The word, its expected misses, and any win probability."""
    cells = [result.word, measured(result.expected_misses, result.expected_misses_margin)]
    if result.win_probability is not None:
        cells.append(measured(result.win_probability, result.win_probability_margin, percent=True))
    return cells


def word_headers(misses: int | None) -> list[str]:
    headers = ["Word", "Expected misses"]
    return [*headers, f"Guesser wins at K = {misses}"] if misses else headers


def _tables(result: Hardest) -> list[Table]:
    def table(title: str, words: Sequence[WordResult], note: str = "") -> Table:
        return Table(title, word_headers(result.misses), list(map(word_cells, words)), note)

    status = Status.of_all(row.status for row in result.results)
    tables = [
        table(f"Hardest of length {row.length}", row.hardest, _order_note(row))
        for row in result.results
    ]
    if len(tables) > 1:
        note = "Words whose intervals overlap could be in either order." if status.simulated else ""
        tables.append(table("Hardest overall", result.overall, note))
    if result.named:
        tables.append(table("The words named", result.named))
    closing = f"{tables[-1].note} {method_note(status)}"
    return [*tables[:-1], replace(tables[-1], note=closing.strip())]


def _order_note(row: HardestRow) -> str:
    if not row.status.simulated:
        return ""
    if row.certain_places == len(row.hardest):
        return "Enough games were played to settle this order."
    if row.certain_places == 0:
        return "This order is not settled: the first words are too close to tell apart."
    return (
        f"The order is settled down to {row.hardest[row.certain_places - 1].word}. "
        "The words after it are too close to tell apart."
    )


def _every_word(result: Hardest) -> list[Fields]:
    """A row for each word that was played, hardest first within its length."""
    records = []
    for row in result.results:
        [shared] = replace(row, hardest=row.hardest[:1]).rows()
        words = row.evaluation.hardest(row.words, result.misses)
        chances = row.evaluation.chooser.as_dict()
        records += [shared | vars(one) | {"probability": chances[one.word]} for one in words]
    lengths = {row.length for row in result.results}
    return records + [vars(one) for one in result.named if len(letters_of(one.word)) not in lengths]
