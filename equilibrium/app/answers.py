"""The answer that the app gives for each kind of player, on its page and as a CSV."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from equilibrium.app.setting import perfect_play
from equilibrium.fair.report import wins
from equilibrium.fair.result import Fairness, FairRow
from equilibrium.people.calibration import report as calibration
from equilibrium.people.calibration.calibrate import Calibration
from equilibrium.people.levels import Levels, levels
from equilibrium.people.rates import Level
from equilibrium.report.page import Report
from equilibrium.report.text import as_csv, rules_sentences, why_left_out
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, counted
from equilibrium.words.wordlist import WordList

PLAYERS = {
    "people": "People who know the list",
    "strangers": "People who have never seen it",
    "perfect": "Perfect players",
}
DECIMALS = 3  # in the CSV
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes a CSV for its own country's old encoding


@dataclass(frozen=True)
class Answer:
    """One number in a sentence, then a table of the others, then what else there is to say."""

    lead: str
    headers: list[str]
    rows: list[list[str]]
    remarks: list[str]


def study(
    words: WordList,
    who: str,
    out: Path | None,
    budget: Budget,
    tell: Callable[[str], None],
    fit: Calibration | None = None,
) -> Levels | Fairness:
    """`who` is one of `PLAYERS`. `tell` gets a line for each part that is finished."""

    def tell_level(level: Level) -> None:
        misses = counted(level.recommended_misses, "miss")
        tell(f"{level.category}, {level.name.lower()}: {misses}.")

    def tell_length(row: FairRow) -> None:
        tell(f"{counted(row.length, 'letter')}: {counted(row.fair_misses, 'miss')}.")

    if who == "perfect":
        return perfect_play(words, out=out, on_row=tell_length, **budget.limits)
    if who == "people":
        return levels(words, on_row=tell_level, model=fit, **budget.limits)
    # The program spells better than people do. On a large list of ordinary words it even beats the
    # people who know the list, and strangers cannot be expected to.
    knowing = levels(words, **budget.share(0.5).limits)
    spelling = levels(words, guesser="speller", on_row=tell_level, **budget.limits)
    return max(spelling, knowing, key=lambda result: result.recommended.recommended_misses)


def is_cut_short(result: Levels | Fairness) -> bool:
    if isinstance(result, Levels):
        return result.status.cut_short
    return not all(row.proved for row in result.results)


def answer_of(
    result: Levels | Fairness, report: Report, who: str, fit: Calibration | None
) -> Answer:
    rows = [[cell.text for cell in row] for row in report.table.cells]
    if isinstance(result, Levels):
        remarks = [report.table.note, *report.remarks]
        if fit:
            remarks[1:1] = [calibration.lead(fit), *calibration.cautions(fit)]
        lead = report.lead
        if who == "strangers":
            lead += " People who have never seen the list need at least this many."
        return Answer(lead, list(report.table.headers), rows, remarks)
    remarks = [
        "The table has the fair number for each length, which gives the guesser the chance nearest "
        "to 50%. People need many more misses than this.",
        *rules_sentences(result.rules),
    ]
    if any(row.too_easy for row in result.results):
        remarks.append("Where it says none, the guesser is the favourite even if one miss loses.")
    if result.alone:
        remarks.append("A length that has only one word has no row, since it gives the word away.")
    return Answer(
        _for_perfect_players(result), ["Letters", "Misses", "Guesser wins"], rows, remarks
    )


def _for_perfect_players(result: Fairness) -> str:
    verdict = result.any_word
    if verdict.too_easy:
        outcome = "Even then the guesser is the clear favourite, so no number is fair."
    else:
        outcome = "That comes nearest to an even game against the cleverest choice of word."
    if verdict.proved:
        trust = f"This is proved, and the guesser wins {wins(verdict)} of such games."
    else:
        trust = "This is an estimate, and is not proved."
    return (
        f"Allow {counted(verdict.fair_misses, 'miss')} for a perfect guesser who knows the list. "
        f"{outcome} The last miss loses. {trust}"
    )


def spreadsheet_of(report: Report) -> str:
    """The report's CSV for people to read: rounded, with its reasons in plain words."""
    return BYTE_ORDER_MARK + as_csv([_readable(record) for record in report.result.rows()])


def _readable(record: Fields) -> Fields:
    """Bounds are rounded outwards, so that they still hold."""
    scale = 10**DECIMALS
    rounding = {"win_lower": math.floor, "win_upper": math.ceil}
    rounded = {
        name: rounding.get(name, round)(round(value * scale, 6)) / scale
        for name, value in record.items()
        if isinstance(value, float)
    }
    if record.get("dropped"):
        return record | {"dropped": why_left_out(record["entry"], record["dropped"])}
    return record | rounded
