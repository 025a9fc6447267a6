"""The result of `fair` in plain words."""

from collections.abc import Iterator

from equilibrium.fair.result import Fairness, FairRow, Verdict
from equilibrium.report.text import (
    about,
    bounds,
    model_note,
    runs,
    some_of,
)
from equilibrium.support.results import counted

TOO_EASY = "the guesser is the clear favourite even if the first miss loses."


def choosers(result: Fairness) -> list[str]:
    """The first is the one that the answer is about. That is the equilibrium, if it played."""
    names = dict.fromkeys(row.chooser for row in result.results)
    return sorted(names, key=lambda name: name != "equilibrium")


def rows_against(result: Fairness, chooser: str) -> list[FairRow]:
    return [row for row in result.results if row.chooser == chooser]


def lead(result: Fairness) -> str:
    """What the table's numbers are, and how far they can be trusted."""
    main = choosers(result)[0]
    rows = rows_against(result, main)
    numbers = sorted({row.fair_misses for row in rows if not row.too_easy})
    if not numbers:
        return f"No number of misses is fair: {TOO_EASY} {trust(result, main)}"
    allowance = counted(numbers[-1], "miss")
    if len(numbers) > 1:
        allowance = f"{numbers[0]} to {allowance}, by the length of the word"
    guesser = f"the {result.guesser} guesser"
    if result.vocabulary:
        guesser += f", who knows only {result.vocabulary},"
    if result.target == 1:
        effect = "wins every word, even if the chooser may switch words"
    else:
        effect = f"has the nearest to a {100 * result.target:g}% chance against the {main} chooser"
    return f"Allow {allowance}. Then {guesser} {effect}. The last miss loses. {trust(result, main)}"


def remarks(result: Fairness) -> list[str]:
    """What else there is to say of the main chooser, and whom the numbers are for."""
    main = choosers(result)[0]
    lines = []
    easy = [row.length for row in rows_against(result, main) if row.too_easy]
    if 0 < len(easy) < len(rows_against(result, main)):
        lines.append(f"With {runs(easy)} letters no K makes the game fair: {TOO_EASY}")
    lines += for_all_lengths(result, main)
    return [*lines, *_for_any_word(result), *_audience(result), *_for_people(result)]


def for_all_lengths(result: Fairness, chooser: str) -> Iterator[str]:
    """The one number for a fixed chooser who draws from the whole list, if this is that chooser."""
    overall = result.overall
    if overall and overall.chooser == chooser:
        is_whole_list = overall.lengths == result.lengths
        scope = "all lengths" if is_whole_list else f"{runs(overall.lengths)} letters"
        yield f"With one number for {scope}, against the {chooser} chooser: {_verdict(overall)}."


def _for_any_word(result: Fairness) -> Iterator[str]:
    verdict = result.any_length
    if verdict and len(verdict.lengths) > 1:
        is_whole_list = len(verdict.lengths) + len(result.alone) >= len(result.lengths)
        played = " that is played" if result.omissions else ""
        scope = (
            f"any word{played}" if is_whole_list else f"any word of {runs(verdict.lengths)} letters"
        )
        yield (
            f"With one number for {scope}, where the chooser also picks the length: "
            f"{_verdict(verdict)}. It picks {counted(verdict.length, 'letter')}."
        )


def _audience(result: Fairness) -> Iterator[str]:
    """Whom the numbers are for, and what they leave out."""
    yield from result.conditions
    if result.alone:
        yield (
            "A word that is alone at its length has no row, since its length gives it away: "
            f"{some_of(result.alone[:10], len(result.alone))}."
        )
    if result.knows_list:
        kind = "perfect" if result.guesser in ("optimal", "equilibrium") else "computer"
        yield f"This assumes a {kind} guesser who knows the list."
    if any(row.status.modelled for row in result.results):
        yield model_note(result.results[0].status)


def _for_people(result: Fairness) -> Iterator[str]:
    if level := result.people:
        yield (
            "People are not like that. On this small list, ordinary players need "
            f"{counted(level.recommended_misses, 'miss')} to win {level.win_range} of games, by "
            "a model's estimate."
        )
        if result.omissions:
            yield "That too is without the entries that are left out."
        else:
            yield "The command levels gives their table."


def trust(result: Fairness, chooser: str) -> str:
    """What is proved against one chooser. It says nothing of any other."""
    rows = rows_against(result, chooser)
    if unproved := [row.length for row in rows if not row.proved]:
        return f"This is an estimate, and not proved, for {runs(unproved)} letters."
    return "These numbers are proved." if len(rows) > 1 else "This is proved."


def news(row: FairRow) -> str:
    """One line, for when a row is done."""
    return f"Length {row.length}, {row.chooser}: {_verdict(row)}."


def tightening_note(result: Fairness, gap: float) -> str:
    """For a table that is shown before its bounds are tight."""
    trust = "proved" if all(row.proved for row in result.results) else "as sure as they can be made"
    return (
        f"These numbers are {trust}. The rest of the run only tightens the guesser's chances, to "
        f"within {100 * gap:g}%. Press Ctrl-C to stop there and write the report."
    )


def wins(verdict: Verdict, step: int = 0) -> str:
    """The guesser's chance at the fair number, or that many misses above it. It may be unknown."""
    lower, upper = verdict.win_bounds.get(verdict.fair_misses + step, (0.0, 1.0))
    if upper - lower > 0.9999:
        return ""
    text = bounds(lower, upper, percent=True)
    if text.endswith("–100.00%") and lower < 0.99:
        text = f"at least {text.partition('–')[0]}"
    return about(text, verdict.status)


def _verdict(verdict: Verdict) -> str:
    number = "no K is fair" if verdict.too_easy else counted(verdict.fair_misses, "miss")
    text = f"{number} ({'proved' if verdict.proved else 'estimate'})"
    if chance := wins(verdict):
        text += f"; the guesser wins {chance} at K = {verdict.fair_misses}"
    return text
