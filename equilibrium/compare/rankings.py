"""The hardest words and the letter tiers, as tables and as fields."""

from collections.abc import Sequence
from dataclasses import replace

from equilibrium.compare.hardest import Hardest, HardestRow
from equilibrium.compare.tiers import Tiers
from equilibrium.game.evaluation import WordResult
from equilibrium.report.tables import Table
from equilibrium.report.text import measured, model_note, runs
from equilibrium.support.results import Fields
from equilibrium.support.status import Status
from equilibrium.words.letters import letters_of

CUT_SHORT = "The time limit cut a player's search short, so its play may not be its best."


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
