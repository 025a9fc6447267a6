"""What to guess next on a live board. The default, greedy, needs no compiled code."""

from __future__ import annotations

from dataclasses import replace
from typing import Unpack

import numpy as np

from equilibrium.choosers.chooser import AnyChooser, Chooser, chooser_for
from equilibrium.game.board import Board
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Move, Scenario, Turn
from equilibrium.guessers.setup import AnyGuesser, PlayOptions, Setup, guesser_for
from equilibrium.report.text import mix
from equilibrium.support import errors
from equilibrium.support.errors import InputError, NoFitError, option
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, Finding, Status, documented
from equilibrium.words.letters import is_letter, letters_of, unjoined
from equilibrium.words.loading import Words, language_of
from equilibrium.words.wordlist import WordList

SHOWN_WORDS = 20
USUAL_SECONDS = 30.0  # the time limit
CHOOSER_SHARE = 0.7  # of the time, for working out an adversary before the guesser thinks


class Hint(Finding):
    """The next letter, and what is known of the board."""

    letter: str | None  # the one to guess, or None once the board is full
    candidates: int  # how many words fit
    words: tuple[str, ...]  # the likeliest 20 of them
    letters: dict[str, float]  # each open letter's chance of a hit, best first
    note: str = ""  # what the guesser knows of its advice
    status: Status = Status.HEURISTIC  # it is proved only if no letter is better

    def rows(self) -> list[Fields]:
        return [
            {"letter": letter, "hit_probability": chance, "advised": letter == self.letter}
            for letter, chance in self.letters.items()
        ]


@documented
def hint(
    words: Words,
    board: str | Board,
    missed: str = "",
    *,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    gap: float | None = None,
    **options: Unpack[PlayOptions],
) -> Hint:
    """Say which letter to guess next on a board.

    It thinks for up to 30 s, unless `time_limit` says otherwise.

    Args:
        board: Such as "c_t".
        missed: The letters that have missed, if `board` is a text.
        misses: The whole game's allowance, of which the missed letters have already used some.
        gap: Go on solving an equilibrium that is saved in `out`, to this gap. By default it is used
            as it stands.

    Raises:
        NoFitError: If no word fits. Its `letter` is the best guess by spelling alone.

    >>> advice = eq.hint(["bill", "fill", "fell", "ball"], "__ll", missed="a")
    >>> advice.letter, advice.words
    ('f', ('bill', 'fill', 'fell'))
    """
    objective = Objective(misses)
    errors.require_amount("gap", gap or 0)
    setup = Setup(words, None, [guesser], options, seconds=USUAL_SECONDS)
    errors.refuse_idle("a whole game", is_idle=True, games=setup.games)
    words = setup.words
    [player] = setup.guessers
    board = _read_board(board, missed, words, player)
    if misses and len(board.missed) >= misses:
        raise InputError(
            f"With {option('misses', misses)}, {len(board.missed)} missed letters have lost the "
            "game."
        )

    words = player.words_for(words, board.length)
    aim = {"resumes": False} if gap is None else {"gap": gap}
    scenario = setup.scenario(board.length, words=words, **aim)
    opponent = chooser_for(chooser, words, board.length)
    is_solved_for = "equilibrium" in (player.name, opponent.name)
    errors.refuse_idle("the equilibrium as guesser or as chooser", not is_solved_for, gap=gap)
    needed = f"a guesser who knows the list, and so no {option('vocabulary')}"
    errors.refuse_idle(needed, setup.vocabulary is not None, chooser=opponent.name != "listed")
    turn = _turn(board, scenario, opponent, objective, setup.budget.share(CHOOSER_SHARE))
    if not turn.count and player.knows_list:
        raise _no_fit(turn, setup.budget)
    is_certain = turn.count == 1 if player.knows_list else board.is_solved
    if is_certain:  # the guesser is asked only while it has something to find out
        move = Move(dict.fromkeys(list(turn.hit_chances)[:1], 1.0), Status.PROVED)
    else:
        move = player.move(turn, setup.budget)
    return _described(move, turn)


def _read_board(board: str | Board, missed: str, words: WordList, guesser: Guesser) -> Board:
    if isinstance(board, Board):
        named = filter(is_letter, letters_of(words.spelling.normalize(missed or "")))
        if not set(named) <= set(board.missed):
            raise InputError(f"A Board has its own misses, and {option('missed')} names others.")
        return board.under(words.rules)
    if not isinstance(board, str):
        raise errors.refusal("board", "a text such as c_t, or a Board", board)
    spelling = guesser.spelling or words.spelling
    return Board.parse(board, missed or "", spelling, words.rules, marks=words.has_marks)


def _turn(
    board: Board, scenario: Scenario, chooser: Chooser, objective: Objective, budget: Budget
) -> Turn:
    """The board with the guesser's beliefs. An adversary is worked out only if it can matter."""
    if scenario.vocabulary is not None:
        return Turn(scenario, objective, board, scenario.known_words, Status.PROVED)
    turn = Turn(scenario, objective, board, chooser.weighted or scenario.words, Status.PROVED)
    if chooser.weighted or turn.count < 2:
        return turn
    chosen, status, _ = chooser.choose(scenario, objective, budget)
    believed = scenario.words.with_words(chosen.words, chosen.probabilities)
    return Turn(scenario, objective, board, believed, status)


def _described(move: Move, turn: Turn) -> Hint:
    """One letter is drawn from a mix. The same seed and guesses always draw the same one."""
    chances = dict(sorted(move.chances.items(), key=lambda pair: -pair[1]))
    letter = next(iter(chances), None)
    notes = [move.note] if move.note else []
    if len(chances) > 1:
        seed = [abs(turn.scenario.seed), *map(ord, "".join(sorted(turn.board.guessed)))]
        letter = str(np.random.default_rng(seed).choice(list(chances), p=list(chances.values())))
        notes.append(f"Drawn from the strategy's mix: {mix(chances)}.")
    if turn.status.cut_short:
        notes.append("The chooser's search was cut short, so its weights are an estimate.")
    elif move.status.cut_short and not move.note:
        notes.append("The guesser's search was cut short, so this may not be its best.")
    likeliest, _ = turn.candidates(SHOWN_WORDS)
    return Hint(
        letter=letter and unjoined(letter),
        candidates=turn.count,
        words=tuple(map(unjoined, likeliest)),
        letters={unjoined(one): chance for one, chance in turn.hit_chances.items()},
        note=" ".join(notes),
        status=move.status | turn.status,
    )


def _no_fit(turn: Turn, budget: Budget) -> NoFitError:
    """The error for a board that no word fits, with the speller's letter if it has one."""
    message = f"No word in {turn.believed.name} fits {turn.board.described}."
    if turn.board.is_solved:
        return NoFitError(message)
    language = language_of(turn.scenario.words, turn.scenario.vocabulary)
    by_spelling = replace(turn, scenario=replace(turn.scenario, vocabulary=language))
    letter = next(iter(guesser_for("speller").move(by_spelling, budget).chances), None)
    if letter:
        message += f" By spelling alone, guess {letter}."
    return NoFitError(message, letter and unjoined(letter))
