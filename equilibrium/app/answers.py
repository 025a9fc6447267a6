"""What the app tells each kind of player, on the job's page and as a CSV. It names no command."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from equilibrium.app.setting import perfect_play
from equilibrium.fair.result import Fairness, FairRow
from equilibrium.people.calibration import report as calibration
from equilibrium.people.calibration.calibrate import Calibration
from equilibrium.people.levels import Levels, levels
from equilibrium.people.model import AnyModel
from equilibrium.people.rates import Level
from equilibrium.people.report import players
from equilibrium.report.page import Report
from equilibrium.report.tables import Table, as_csv
from equilibrium.report.text import rules_sentences, why_left_out
from equilibrium.support.limits import Budget
from equilibrium.support.results import FEW_GAMES, Fields, counted, percentage
from equilibrium.words.wordlist import WordList

PLAYERS = {
    "people": "People who know the list",
    "strangers": "People who have never seen it",
    "perfect": "Perfect players",
}
CLEAR_GAP = 0.1  # between a class's win rates and the stock model's, for it to be mentioned
# The CSV's columns, and their headers. A number in a column's name is a target.
HEADERS = {
    "entry": "Entry", "category": "Category", "expected_misses": "Misses on average",
    "band": "Difficulty", "in_doubt": "Difficulty in doubt", "dropped": "Left out because",
    "category_misses": "Misses to allow in its category, for {} wins",
    "recommended_misses": "Misses to allow for this entry, for {} wins",
    "length": "Letters", "words": "Words", "fair_misses": "Misses to allow",
    "too_easy": "No number is fair", "win_lower": "Guesser wins at least",
    "win_upper": "Guesser wins at most", "proved": "Proved",
}  # fmt: skip
DECIMALS = 3  # in the CSV
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes a CSV for its own country's old encoding


@dataclass(frozen=True)
class Answer:
    """One number in a sentence, then a table of the others, then what else there is to say."""

    lead: str
    headers: list[str]
    rows: list[list[str]]
    remarks: list[str]
    record: str = ""  # what the class really did, which comes first
    categories: list[list[str]] = field(default_factory=list)  # a table, with its header


def study(
    words: WordList,
    who: str,
    out: Path | None,
    budget: Budget,
    tell: Callable[[str], None],
    model: AnyModel | None = None,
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
        return levels(words, on_row=tell_level, model=model, **budget.limits)
    # The program spells better than people do. On a large list of ordinary words it even beats the
    # people who know the list, and strangers cannot be expected to.
    knowing = levels(words, **budget.share(0.5).limits)
    spelling = levels(words, guesser="speller", on_row=tell_level, **budget.limits)
    return max(spelling, knowing, key=lambda result: result.recommended.recommended_misses)


def answer_of(
    result: Levels | Fairness, report: Report, who: str, fit: Calibration | None
) -> Answer:
    headers, *rows = _texts(report.table)
    if isinstance(result, Fairness):
        headers = ["Letters", "Misses", "Guesser wins"]
        return Answer(_for_perfect_players(result), headers, rows, _on_lengths(result))
    lead = report.lead
    remarks = [report.table.note, *report.remarks]
    categories = _texts(report.more[0]) if report.more[0].rows else []
    if who == "strangers":
        lead += " People who have never seen the list need at least this many."
    if 0 < (result.logged_games or 0) < FEW_GAMES:  # the model's win rates are not this class's
        lead = _for_a_few_games(result, fit)
        headers, *rows = (row[:2] for row in (headers, *rows))
    if fit:
        remarks[1:1] = [calibration.lead(fit), *calibration.cautions(fit)]
    return Answer(lead, headers, rows, remarks, calibration.record(fit) if fit else "", categories)


def _texts(table: Table) -> list[list[str]]:
    return [list(table.headers), *([cell.text for cell in row] for row in table.cells)]


def _for_a_few_games(result: Levels, fit: Calibration | None) -> str:
    gap = fmean(fit.observed[k] - fit.stock[k] for k in fit.observed) if fit else 0
    verdict = "did worse than adults do, and will probably need more" if gap < 0 else "did better"
    return (
        f"Allow {counted(result.recommended.recommended_misses, 'miss')} for {players(result)}. "
        + (f"Your players {verdict}. " if abs(gap) > CLEAR_GAP else "")
        + f"It takes {FEW_GAMES} games to give a number of their own. The last miss loses."
    )


def _on_lengths(result: Fairness) -> list[str]:
    remarks = [
        "The game gives each word the number for its length, and draws it as the cleverest chooser "
        "does. People need many more misses than this.",
        *rules_sentences(result.rules),
    ]
    if result.results[1:] and not (verdict := result.any_word).too_easy:
        number = counted(verdict.fair_misses, "miss")
        remarks.append(
            f"If the chooser may pick the length too, one number for any word is {number}."
        )
    if any(row.too_easy for row in result.results):
        remarks.append("Where it says none, the guesser is the favourite even if one miss loses.")
    if result.alone:
        remarks.append("A length that has only one word has no row, since it gives the word away.")
    return remarks


def _for_perfect_players(result: Fairness) -> str:
    numbers = sorted({row.fair_misses for row in result.results if not row.too_easy})
    allowance = counted(max(numbers, default=1), "miss")
    outcome = "That comes nearest to an even game against the cleverest choice of word."
    if not numbers:
        outcome = "Even then the guesser is the clear favourite, so no number is fair."
    elif numbers[1:]:
        allowance = f"{numbers[0]} to {allowance}"
        outcome = f"The number goes by the length of the word. {outcome}"
    is_proved = all(row.proved for row in result.results)
    return (
        f"Allow {allowance} for a perfect guesser who knows the list. {outcome} The last miss "
        f"loses. This is {'proved' if is_proved else 'an estimate, and is not proved'}."
    )


def spreadsheet_of(result: Levels | Fairness) -> str:
    return BYTE_ORDER_MARK + as_csv(list(map(_readable, result.rows())))


def _readable(record: Fields) -> Fields:
    """For people: in plain words, and with bounds rounded outwards so that they hold."""
    scale = 10**DECIMALS
    rounding = {"win_lower": math.floor, "win_upper": math.ceil}
    row = {}
    for name, header in HEADERS.items():
        for column, value in record.items():
            if not (found := re.fullmatch(rf"{name}(?:_([\d.]+))?", column)):
                continue
            if isinstance(value, bool):
                value = "yes" if value else "no"
            elif isinstance(value, float):
                value = rounding.get(name, round)(round(value * scale, 6)) / scale
            elif name == "dropped" and value:
                value = why_left_out(record["entry"], value)
            row[header.format(percentage(float(found[1] or 0)))] = value
    return row
