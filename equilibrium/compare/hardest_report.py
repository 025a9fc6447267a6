"""The result of `hardest`, as a report."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from equilibrium.compare.hardest import Hardest, HardestRow
from equilibrium.compare.tiers import Tiers
from equilibrium.game.evaluation import WordResult
from equilibrium.game.objective import Objective
from equilibrium.report.charts import COLOURS, drawing, drawn_in_time, finish
from equilibrium.report.page import Check, Picture, Report
from equilibrium.report.recipe import Recipe
from equilibrium.report.tables import Table
from equilibrium.report.text import climb_notes, credit, measured, model_note, rules_sentences, runs
from equilibrium.support.limits import Deadline
from equilibrium.support.results import Fields, Status
from equilibrium.words.letters import letters_of

NAMED_WORDS = 3  # in the first sentence

CUT_SHORT = "The time limit cut a player's search short, so its play may not be its best."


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


def unplayed_note(lengths: Sequence[int]) -> str:
    if not lengths:
        return ""
    return f" Words of {runs(lengths)} letters are left out, because time ran out."


def word_cells(result: WordResult) -> list[str]:
    """The word, its expected misses, and any win probability."""
    cells = [result.word, measured(result.expected_misses, result.expected_misses_margin)]
    if result.win_probability is not None:
        cells.append(measured(result.win_probability, result.win_probability_margin, percent=True))
    return cells


def word_headers(misses: int | None) -> list[str]:
    headers = ["Word", "Expected misses"]
    return [*headers, f"Guesser wins at K = {misses}"] if misses else headers


def hardest_tables(result: Hardest) -> list[Table]:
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
    closing = f"{tables[-1].note} {method_note(status)}{unplayed_note(result.unplayed_lengths)}"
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


def hardest_fields(result: Hardest) -> Fields:
    """For JSON, which leaves the figures of every word to the CSV file."""
    rows = [
        {name: value for name, value in vars(row).items() if name != "evaluation"}
        for row in result.results
    ]
    return vars(result) | {"results": rows}


def every_word(result: Hardest) -> list[Fields]:
    """A row for each word that was played, hardest first within its length."""
    records = []
    for row in result.results:
        [shared] = replace(row, hardest=row.hardest[:1]).rows()
        words = row.evaluation.hardest(row.words, result.misses) if row.evaluation else row.hardest
        chances = row.evaluation.chooser.as_dict() if row.evaluation else {}
        records += [shared | vars(one) | {"probability": chances.get(one.word)} for one in words]
    return records + [vars(word) for word in result.named if _has_no_row(word, result)]


def _has_no_row(word: WordResult, result: Hardest) -> bool:
    return all(row.length != len(letters_of(word.word)) for row in result.results)


def tier_table(result: Tiers) -> Table:
    rows = [
        (rank, " ".join(tier), f"{result.margins[tier[-1]]:.2f}")
        for rank, tier in enumerate(result.tiers, 1)
    ]
    note = "The lead is the last letter's over the next, in pairs out of order for each word. "
    if result.status.simulated:
        note += "An estimate: the guesser mixes, so its play was sampled."
    else:
        note += "Exact, by a replay of every word."
    if result.status.cut_short:
        note += f" {CUT_SHORT}"
    note += unplayed_note(result.unplayed_lengths)
    return Table("Letters by when they are guessed", ["Tier", "Letters", "Lead"], rows, note)
