"""The words that a guesser finds hardest."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Unpack

import numpy as np

from equilibrium.choosers.chooser import AnyChooser, choosers_for
from equilibrium.choosers.matchup import play
from equilibrium.game.evaluation import DIGITS, Evaluation, WordResult, certain_places
from equilibrium.game.objective import Objective
from equilibrium.guessers.setup import AnyGuesser, Lengths, PlayOptions, Setup
from equilibrium.report.charts import Picture, bars
from equilibrium.report.page import Report
from equilibrium.report.recipe import Study, quoted
from equilibrium.report.tables import Table
from equilibrium.report.text import climb_notes, measured, method_note, runs, some_of
from equilibrium.support.errors import InputError, one_or_more, option, require_count
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, Finding, Status, counted, documented
from equilibrium.words.letters import canonical, letters_of
from equilibrium.words.loading import Words
from equilibrium.words.wordlist import WordList


class HardestRow(Finding):
    """One length's hardest words."""

    length: int
    words: int
    hardest: tuple[WordResult, ...]  # hardest first
    status: Status
    certain_places: int  # how many of them are in the right order, beyond a simulation's noise
    evaluation: Evaluation  # the play on every word

    hidden = ("evaluation",)

    def rows(self) -> list[Fields]:
        return [self._summary() | word.rows()[0] for word in self.hardest]


class Hardest(Study):
    """The hardest words of each length and of all, and the figures for the words named."""

    report_module = __name__

    results: tuple[HardestRow, ...]
    overall: tuple[WordResult, ...]  # the hardest of all lengths
    named: tuple[WordResult, ...]  # the words that were asked for
    guesser: str
    chooser: str
    misses: int | None


@documented
def hardest(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    count: int = 10,
    named: Iterable[str] = (),
    **options: Unpack[PlayOptions],
) -> Hardest:
    """Find the words with the most expected misses, or with `misses` the least chance of a win.

    A simulation plays on among the hardest words until their order is certain, for at most six
    more rounds of games. The result says how many of the places are certain.

    `human` plays as it does in `levels`: it is told each word's category, and a file that is named
    here is read with its digits and punctuation kept.

    Args:
        count: How many words to list for each length.
        named: Words to give the figures of. With these and no `lengths`, only their lengths are
            played.

    >>> [worst] = eq.hardest(["bill", "fill", "hill"], count=1).overall
    >>> worst.word, worst.expected_misses
    ('hill', 2.0)
    """
    require_count("count", count or 0)
    objective = Objective(misses)
    setup = Setup(words, lengths, [guesser], options)
    named_lengths = {word: len(letters_of(word)) for word in _as_listed(setup.words, named)}
    setup.asked = setup.asked or sorted(set(named_lengths.values()))
    [opponent] = choosers_for(setup, chooser)
    shown = setup.playable(opponent)

    played: dict[int, Evaluation] = {}
    for length, time in setup.in_turn({*shown, *named_lengths.values()}):
        scenario = setup.scenario(length, places_to_settle=count)
        [(_, played[length])] = play(scenario, opponent, setup.guessers, objective, time)

    rows = [
        HardestRow(
            length=length,
            words=len(played[length].chooser.words),
            hardest=tuple(played[length].hardest(count, misses)),
            status=played[length].status,
            certain_places=certain_places(played[length], count, misses),
            evaluation=played[length],
        )
        for length in shown
    ]
    overall = sorted((word for row in rows for word in row.hardest), key=_easiness)
    return Hardest(
        results=tuple(rows),
        overall=tuple(overall[:count]),
        named=tuple(played[length].word(word, misses) for word, length in named_lengths.items()),
        guesser=setup.guessers[0].name,
        chooser=opponent.name,
        misses=misses,
        recipe=setup.recipe(),
    )


def _easiness(word: WordResult) -> tuple[float, float]:
    return round(word.win_probability or 0, DIGITS), -round(word.expected_misses, DIGITS)


def _as_listed(words: WordList, named: Iterable[str]) -> list[str]:
    """The named words as the list spells them."""
    typed = list(map(str, one_or_more(named)))
    spellings = dict(zip(map(canonical, words.words), words.words, strict=True)) if typed else {}
    keys = list(map(words.spelling.played, typed))
    if strangers := [word for word, key in zip(typed, keys, strict=True) if key not in spellings]:
        raise InputError(
            f"{strangers[0]!r} is not in {words.name}. "
            f"Name a word of the list, or give other {option('words')}."
        )
    return [spellings[key] for key in keys]


NAMED_WORDS = 10  # in the first sentence, at most


def report(result: Hardest, _: Budget) -> Report:
    status = Status.of_all(row.status for row in result.results)
    overlap = "Words whose intervals overlap could be in either order." if status.simulated else ""
    remarks = [*result.conditions, method_note(status)]
    remarks += [*climb_notes([result.chooser], result.misses), overlap]
    ranked = [row.evaluation.hardest(row.words, result.misses) for row in result.results]
    every = sorted(chain(*ranked), key=_easiness)
    overall = _table(result, "The hardest words", result.overall, _ties(result.overall, every))
    named = _table(result, "The words named", result.named)
    tables = [
        _table(
            result,
            f"Hardest of length {row.length}",
            row.hardest,
            _order_note(row) or _ties(row.hardest, own),
        )
        for row, own in zip(result.results, ranked, strict=True)
    ]
    words = [one.word for one in every if _are_tied(one, every[0])]
    tie = f"{len(words):,} words, which tie: " if words[1:] else ""
    lengths = runs(row.length for row in result.results)
    measure = f"is least likely to win at K = {result.misses}" if result.misses else "misses most"
    command = result.recipe.command(
        "compare",
        length=len(letters_of(words[0])),
        guesser=result.guesser,
        chooser=result.chooser,
        misses=result.misses,
        name="hardest-check",
    )
    options = {name: getattr(result, name) for name in ("guesser", "chooser", "misses")}
    again = result.recipe.again("hardest", **options, count=len(result.overall))
    how = f"This plays every word of that length again, and gives {words[0]} as the worst."
    return Report(
        result=result,
        name="hardest",
        title=f"The hardest words in {result.name}",
        lead=f"The {result.guesser} guesser {measure} on {tie}"
        f"{some_of(words[:NAMED_WORDS], len(words))}. That is "
        f"among the words of {lengths} letters, when it expects the {result.chooser} chooser.",
        table=overall,
        remarks=list(filter(None, remarks)),
        figure=_spread(result),
        check=result.recipe.check(how, command),
        command=" ".join([again, *(quoted(one.word) for one in result.named)]),
        details=tables if tables[1:] else [],
        more=[named],
        terms={"K", result.guesser, result.chooser},
        shown=[*tables, *([overall] if tables[1:] else []), named],
        records=_every_word(result, ranked),
    )


def _spread(result: Hardest) -> Picture:
    played = [row.evaluation.costs(Objective()) for row in result.results]
    counts = np.bincount(np.concatenate(played).round().astype(int))
    return Picture(
        "spread",
        "How many words take each number of misses",
        "Every word that was played, by its expected misses to the nearest whole number.",
        ["Expected misses", "Words"],
        [(misses, count) for misses, count in enumerate(counts.tolist()) if count],
        bars("Words"),
    )


def word_cells(result: WordResult) -> list[str]:
    """The word, its expected misses, and any win probability."""
    cells = [result.word, measured(result.expected_misses, result.expected_misses_margin)]
    if result.win_probability is not None:
        cells.append(measured(result.win_probability, result.win_probability_margin, percent=True))
    return cells


def _table(result: Hardest, title: str, words: Sequence[WordResult], note: str = "") -> Table:
    wins = [f"Guesser wins at K = {result.misses}"] if result.misses else []
    return Table(title, ["Word", "Expected misses", *wins], list(map(word_cells, words)), note)


def _are_tied(one: WordResult, other: WordResult) -> bool:
    """In a game for a win, the expected misses only put the words of a tie in order."""
    figure = 1 if one.win_probability is None else 0
    return _easiness(one)[figure] == _easiness(other)[figure]


def _ties(shown: Sequence[WordResult], every: Sequence[WordResult]) -> str:
    """A note for a table that ends within a tie."""
    more = sum(_are_tied(one, shown[-1]) for one in every[len(shown) :])
    return f"The last of these ties with {counted(more, 'more word')}." if more else ""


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


def _every_word(result: Hardest, ranked: list[list[WordResult]]) -> list[Fields]:
    """A row for each word that was played, hardest first within its length."""
    records = []
    for row, words in zip(result.results, ranked, strict=True):
        [shared] = replace(row, hardest=row.hardest[:1]).rows()
        chances = row.evaluation.chooser.as_dict()
        records += [shared | vars(one) | {"probability": chances[one.word]} for one in words]
    lengths = {row.length for row in result.results}
    return records + [vars(one) for one in result.named if len(letters_of(one.word)) not in lengths]
