"""The hardest words and the letter tiers, as tables."""

from collections.abc import Sequence

from equilibrium.report.tables import Table
from equilibrium.report.text import MODEL_NOTE, measured, runs
from equilibrium.strategy.evaluation import WordResult
from equilibrium.studies.hardest import Hardest
from equilibrium.studies.tiers import Tiers
from equilibrium.support.status import Status


def method_note(status: Status) -> str:
    how = (
        "Figures with ± are estimates from simulated games, with 95% confidence intervals."
        if status.simulated
        else "Every figure is exact, by a replay of every word."
    )
    return (
        how
        + f" {MODEL_NOTE}" * status.modelled
        + " The time limit cut a player's search short, so its play may not be its best."
        * status.cut_short
    )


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


def hardest_tables(result: Hardest, misses: int | None) -> list[Table]:
    headers = ["Word", "Expected misses", *[f"Guesser wins at K = {misses}"] * bool(misses)]
    groups: dict[str, Sequence[WordResult]] = {
        f"Hardest of length {row.length}": row.hardest for row in result.results
    }
    if len(groups) > 1:
        groups["Hardest overall"] = result.overall
    if result.named:
        groups["The words named"] = result.named
    status = Status.of_all(row.status for row in result.results)
    notes = {list(groups)[-1]: method_note(status) + unplayed_note(result.unplayed_lengths)}
    return [
        Table(title, headers, list(map(word_cells, words)), notes.get(title, ""))
        for title, words in groups.items()
    ]


def tier_table(result: Tiers) -> Table:
    rows = [
        (rank, " ".join(tier), f"{result.margins[tier[-1]]:.2f}")
        for rank, tier in enumerate(result.tiers, 1)
    ]
    how = (
        "Exact, by a replay of every word."
        if result.method == "exact"
        else "An estimate: the guesser mixes, so its play was sampled."
    )
    note = " The time limit cut a player's search short." * result.cut_short
    note += unplayed_note(result.unplayed_lengths)
    return Table(
        "Letters by when they are guessed", ["Tier", "Letters", "Lead"], rows,
        "The lead is the last letter's over the next, in pairs out of order for each word. "
        f"{how}{note}",
    )  # fmt: skip
