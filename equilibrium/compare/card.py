"""The result of `openers`, as a card to print."""

from equilibrium.compare.openers import OpenerRow, Openers
from equilibrium.compare.rankings import unplayed_note
from equilibrium.report.page import Check, Report
from equilibrium.report.recipe import Recipe, lengths_typed
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.terms import climb_notes
from equilibrium.report.text import credit, measured, rules_sentences, runs
from equilibrium.support.wording import percentage
from equilibrium.words.letters import BLANK, capital


def report(result: Openers, recipe: Recipe) -> Report:
    lengths = lengths_typed(row.length for row in result.results)
    commands = recipe.proving(
        claim="response", length=lengths, chooser=result.chooser, misses=result.misses
    )
    how = (
        "The first command writes a proof of the best result for each length, and the second "
        "checks it."
    )
    return Report(
        name="openers",
        title=f"Hangman openers for {result.name}",
        lead="Find your word's row, and try its letters in order until one of them hits.",
        table=_card(result),
        remarks=_remarks(result),
        figure=None,
        check=Check(f"{how} {recipe.caveat}".strip(), commands),
        details=[_hit_chances(result)],
        source=credit(result.name),
        terms={"K", "optimal", result.chooser},
        document=vars(result).copy(),
        records=result.rows(),
    )


def _remarks(result: Openers) -> list[str]:
    goal = f"to win when miss {result.misses} loses" if result.misses else "for the fewest misses"
    lines = [
        f"These are the letters of a guesser who knows the list, and plays {goal} against the "
        f"{result.chooser} chooser. Its result needs the best play after the first hit, too.",
        *rules_sentences(result.rules, result.omissions),
        *climb_notes([result.chooser], result.misses),
    ]
    if unproved := sorted({row.length for row in result.results if not row.proved}):
        lines.append(
            f"For {runs(unproved)} letters time ran out, so those rows are the best found, and are "
            "not proved to be the best."
        )
    else:
        lines.append("It is proved that no other letters do better.")
    if result.unplayed_lengths:
        lines.append(unplayed_note(result.unplayed_lengths).strip())
    return lines


def _card(result: Openers) -> Table:
    def outcome(row: OpenerRow) -> Cell:
        if row.win_probability is None:
            return judged(measured(row.expected_misses), row.status)
        return judged(measured(row.win_probability, percent=True), row.status)

    header, labels = _labels(result)
    rows: list[list[Cell | str]] = [
        [label, Cell(" ".join(map(capital, row.letters)) or "none", "letters"), outcome(row)]
        for label, row in zip(labels, result.results, strict=True)
    ]
    measure = f"Wins at K = {result.misses}" if result.misses else "Expected misses"
    return Table("The letters to try", [header, "Try in this order", measure], rows)


def _labels(result: Openers) -> tuple[str, list[str]]:
    """What tells the rows apart: their lengths, or with phrases and house rules their boards."""
    if any(row.board.strip(BLANK) for row in result.results):
        return "Board", [f"{row.board} ({row.length})" for row in result.results]
    return "Letters", [str(row.length) for row in result.results]


def _hit_chances(result: Openers) -> Table:
    def chances(row: OpenerRow) -> str:
        pairs = zip(row.letters, row.hit_chances, strict=True)
        return ", ".join(f"{capital(letter)} {percentage(chance)}" for letter, chance in pairs)

    header, labels = _labels(result)
    rows = [[label, chances(row)] for label, row in zip(labels, result.results, strict=True)]
    return Table("The chance of a hit by each letter", [header, "Chance of a hit so far"], rows)
