"""What to guess next on a live board. The default, greedy, needs no compiled code."""

from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.objective import Objective
from equilibrium.players.chooser import Chooser
from equilibrium.players.guesser import Guesser, Move, Turn
from equilibrium.players.registry import AnyChooser, AnyGuesser, chooser_for, guesser_for
from equilibrium.players.scenario import Scenario
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import SOLVE_GAP
from equilibrium.support.errors import InputError, NoFitError, option, require_amount
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.language import language_of
from equilibrium.words.loading import Words, as_word_list, words_and_budget

SHOWN_WORDS = 20


@dataclass(frozen=True, repr=False)
class Hint(Result):
    """The next letter, and what is known of the board."""

    letter: str | None  # None once the board is full
    candidates: int
    words: tuple[str, ...]  # the likeliest
    letters: dict[str, float]  # each open letter's chance of a hit, best first
    note: str = ""  # what the guesser knows of its advice
    status: Status = Status.PROVED  # of both players

    def rows(self) -> list[Fields]:
        return [
            {"letter": letter, "hit_probability": chance, "advised": letter == self.letter}
            for letter, chance in self.letters.items()
        ]


def hint(
    words: Words,
    board: str | Board,
    missed: str = "",
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    seed: int = 0,
    out: PathLike | None = None,
    gap: float | None = None,
    vocabulary: Words | None = None,
    **limits: Unpack[CommonOptions],
) -> Hint:
    """The next letter for a board such as `c_t`.

    If no word fits it raises NoFitError, whose `letter` is the one that `speller` would play.

    `misses` is the whole game's allowance, which the missed letters have already eaten into. An
    equilibrium saved in `out` is used as it stands, unless a `gap` to solve it to is given.
    """
    listed, budget = words_and_budget(words, limits)
    objective = Objective(misses)
    require_amount("gap", gap or 0)
    player = guesser_for(guesser)
    if isinstance(board, str):
        spelling = player.spelling or listed.spelling
        marks = listed.has_marks
        board = Board.parse(board, missed, spelling, listed.rules, marks)
    board = board.under(listed.rules)
    if misses and len(board.missed) >= misses:
        raise InputError(
            f"With {option('misses', misses)}, {len(board.missed)} missed letters have lost the "
            "game."
        )
    listed = player.words_for(listed, board.length)
    known = None if vocabulary is None else as_word_list(vocabulary, listed.spelling)
    scenario = Scenario(listed, board.length, known, out, seed, resumes=gap is not None)
    scenario.gap = SOLVE_GAP if gap is None else gap
    picker = chooser_for(chooser, listed, board.length)
    return advise(player, turn_on(board, scenario, picker, objective, budget.share(0.7)), budget)


def turn_on(
    board: Board, scenario: Scenario, chooser: Chooser, objective: Objective, budget: Budget
) -> Turn:
    """An adversary is worked out only if its weights can matter."""
    if scenario.vocabulary is not None:
        return Turn(scenario, objective, board, scenario.known_words, Status.PROVED)
    turn = Turn(scenario, objective, board, chooser.weighted or scenario.words, Status.PROVED)
    if chooser.weighted or turn.count < 2:
        return turn
    chosen, status, _ = chooser.choose(scenario, objective, budget)
    believed = scenario.words.with_words(chosen.words, chosen.probabilities)
    return Turn(scenario, objective, board, believed, status)


def advise(guesser: Guesser, turn: Turn, budget: Budget) -> Hint:
    if not turn.count and guesser.knows_list:
        raise _no_fit(turn, budget)
    must_think = turn.count > 1 if guesser.knows_list else not turn.board.is_solved
    lone = Move(dict.fromkeys(list(turn.hit_chances)[:1], 1.0))
    chances, status, note = guesser.move(turn, budget) if must_think else lone
    letters = sorted(chances, key=lambda letter: -chances[letter])
    notes = [note]
    letter = letters[0] if letters else None
    if len(letters) > 1:
        seed = [abs(turn.scenario.seed), *map(ord, "".join(sorted(turn.board.guessed)))]
        odds = [chances[one] for one in letters]
        letter = letters[np.random.default_rng(seed).choice(len(letters), p=odds)]
        mix = ", ".join(f"{one} {chances[one]:.0%}" for one in letters if chances[one] >= 0.005)
        notes.append(f"Drawn from the strategy's mix: {mix}.")
    if turn.status.cut_short:
        notes.append("The chooser's search was cut short, so its weights are an estimate.")
    elif status.cut_short and not note:
        notes.append("The guesser's search was cut short, so this may not be its best.")
    likeliest = tuple(turn.candidates(SHOWN_WORDS)[0])
    note = " ".join(filter(None, notes))
    return Hint(letter, turn.count, likeliest, turn.hit_chances, note, status | turn.status)


def _no_fit(turn: Turn, budget: Budget) -> NoFitError:
    error = f"No word in {turn.believed.name} fits {turn.board.described}."
    if turn.board.is_solved:
        return NoFitError(error)
    scenario = replace(
        turn.scenario, vocabulary=language_of(turn.scenario.words, turn.scenario.vocabulary)
    )
    letter = next(
        iter(guesser_for("speller").move(replace(turn, scenario=scenario), budget).chances), None
    )
    return NoFitError(error + f" By spelling alone, guess {letter}." * bool(letter), letter)
