"""A card to learn by heart: for each length, the letters to try in order until one hits."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Unpack

from equilibrium.choosers.chooser import AnyChooser, choosers_for
from equilibrium.choosers.matchup import respond_to
from equilibrium.exact.search.best_response import Response
from equilibrium.game.board import Board
from equilibrium.game.objective import Objective
from equilibrium.game.strategy import Spot
from equilibrium.game.workspace import MISS
from equilibrium.guessers.setup import Lengths, Setup
from equilibrium.report.page import Report
from equilibrium.report.recipe import Study, lengths_typed
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.text import climb_notes, measure, measured, runs
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, Finding, Status, documented, percentage
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.letters import BLANK, letters_of
from equilibrium.words.loading import Words


class OpenerRow(Finding):
    """The optimal guesser on one starting board. Its figures are for the whole game."""

    length: int
    board: str  # a length has several only with phrases or house rules
    words: int
    letters: tuple[str, ...]  # to try while each misses, until a hit is sure or the game is lost
    hit_chances: tuple[float, ...]  # for each letter, the chance of a hit by then
    expected_misses: float
    win_probability: float | None
    status: Status

    def rows(self) -> list[Fields]:
        return [self._summary() | {"letters": " ".join(self.letters)}]


class Openers(Study):
    """A row for each length and starting board."""

    report_module = __name__

    results: tuple[OpenerRow, ...]
    chooser: str
    misses: int | None


@documented
def openers(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    out: PathLike | None = None,
    **options: Unpack[CommonOptions],
) -> Openers:
    """Find the letters that the optimal guesser tries, in order, until one of them hits.

    >>> [row] = eq.openers({"bill": 3, "fill": 2, "hill": 1}).results
    >>> row.letters, round(row.expected_misses, 3), row.proved
    (('b', 'f', 'h'), 0.667, True)
    """
    objective = Objective(misses)
    setup = Setup(words, lengths, [], {**options, "out": out})
    [opponent] = choosers_for(setup, chooser)
    rows: list[OpenerRow] = []
    for length, time in setup.in_turn(setup.lengths(opponent)):
        rows += _rows(respond_to(opponent, setup.scenario(length), objective, time))
    rows.sort(key=lambda row: (row.length, -row.words))
    return Openers(tuple(rows), opponent.name, misses, recipe=setup.recipe())


def _rows(response: Response) -> Iterator[OpenerRow]:
    """A row for each starting board that the chooser ever shows."""
    misses = response.evaluation.costs(Objective())
    costs = response.evaluation.costs(response.objective)
    for start in response.strategy.starts():
        total = float(response.distribution.probabilities[start.words].sum())
        if total == 0:
            continue
        shares = response.distribution.probabilities[start.words] / total
        line = _line_of_misses(response, start)
        cost = float(shares @ costs[start.words])
        yield OpenerRow(
            length=response.game.length,
            board=str(Board.of(response.game.words[start.words[0]], (), response.game.rules)),
            words=len(start.words),
            letters=tuple(line),
            hit_chances=tuple(1 - left / total for left in line.values()),
            expected_misses=float(shares @ misses[start.words]),
            win_probability=response.objective.value(cost) if response.objective.misses else None,
            status=response.status,
        )


def _line_of_misses(response: Response, start: Spot) -> dict[str, float]:
    """Each letter in turn, with the probability of the words that even it would miss."""
    game = response.game
    line: dict[str, float] = {}
    spot = start
    while len(line) != response.objective.misses:
        if len(spot.words) == 1:
            word = game.words[spot.words[0]]
            places = zip(letters_of(word), Board.of(word, (), game.rules).places, strict=True)
            hidden = [letter for letter, shown in places if shown == BLANK]
            return line | dict.fromkeys(hidden[:1], 0.0)
        guess, _, after = response.strategy.options(spot)[0]
        letter = game.alphabet[guess]
        left = response.distribution.probabilities[after[MISS].words].sum() if MISS in after else 0
        line[letter] = float(left)
        if left == 0:
            break
        spot = after[MISS]
    return line


def report(result: Openers, _: Budget) -> Report:
    lengths = lengths_typed(row.length for row in result.results)
    options = {"chooser": result.chooser, "misses": result.misses}
    commands = result.recipe.proving(claim="response", length=lengths, **options)
    how = (
        "The first command writes a proof of the best result for each length, and the second "
        "checks it."
    )
    goal = f"to win when miss {result.misses} loses" if result.misses else "for the fewest misses"
    whose = (
        f"These are the letters of a guesser who knows the list, and plays {goal} against the "
        f"{result.chooser} chooser. Its result needs the best play after the first hit, too."
    )
    trust = "It is proved that no other letters do better."
    if unproved := sorted({row.length for row in result.results if not row.proved}):
        trust = (
            f"For {runs(unproved)} letters time ran out, so those rows are the best found, and are "
            "not proved to be the best."
        )
    card, chances = _tables(result)
    return Report(
        result=result,
        name="openers",
        title=f"Hangman openers for {result.name}",
        lead="Find your word's row, and try its letters in order until one of them hits.",
        table=card,
        remarks=[whose, *result.conditions, *climb_notes([result.chooser], result.misses), trust],
        figure=None,
        check=result.recipe.check(how, *commands),
        command=result.recipe.again("openers", **options),
        details=[chances],
        terms={"K", "optimal", result.chooser},
    )


def _tables(result: Openers) -> tuple[Table, Table]:
    """The card and its chances. With phrases and house rules, their boards tell the rows apart."""
    has_boards = any(row.board.strip(BLANK) for row in result.results)
    card: list[list[Cell | str]] = []
    chances = []
    for row in result.results:
        label = f"{row.board} ({row.length})" if has_boards else str(row.length)
        letters = list(map(result.recipe.words.capital, row.letters))
        value = row.expected_misses if row.win_probability is None else row.win_probability
        outcome = judged(measured(value, percent=bool(result.misses)), row.status)
        card.append([label, Cell(" ".join(letters) or "none", "letters"), outcome])
        pairs = zip(letters, map(percentage, row.hit_chances), strict=True)
        chances.append([label, ", ".join(map(" ".join, pairs))])
    header = "Board" if has_boards else "Letters"
    return (
        Table("The letters to try", [header, "Try in this order", measure(result.misses)], card),
        Table("The chance of a hit by each letter", [header, "Chance of a hit so far"], chances),
    )
