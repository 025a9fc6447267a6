"""A game in the terminal, on either side."""

import random
from typing import Annotated

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import Listing, Running, command, option
from equilibrium.cli.terminal import show
from equilibrium.game.board import BLANK, Board
from equilibrium.play.live import GuessingGame, SecretGame
from equilibrium.report.text import counted, printable
from equilibrium.support.errors import InputError, NoFitError, require_count
from equilibrium.words.letters import MAX_LENGTH
from equilibrium.words.wordlist import WordList

USUAL_LENGTHS = range(6, 13)
GALLOWS = ("  +---+", "  |   |", "  |   0", "  |  213", "  |  4 5", "=====")
BODY = "O|/\\/\\"  # the part for each digit of the gallows, in the order drawn


class _QuitError(Exception):
    pass


@command
def play(
    listing: Listing,
    running: Running,
    side: Annotated[
        str, option("Your side: guesser, or chooser to think of the word.", "SIDE")
    ] = "guesser",
    length: Annotated[
        int | None, option("The word's letters. Default: drawn at random, or asked.", "N")
    ] = None,
    misses: Annotated[
        int | None, option("The K-th miss loses. Default: the fair number.", "K")
    ] = None,
    chooser: options.Chooser = "equilibrium",
    guesser: options.Guesser = "equilibrium",
) -> None:
    """Play hangman against the computer, on either side. Type quit to stop."""
    if side not in ("guesser", "chooser"):
        raise InputError(f"--side takes guesser or chooser, not {side!r}.")
    require_count("--misses", misses)
    words, seed = listing.load(), running.seed
    try:
        if side == "guesser":
            length = _drawn_length(words, seed) if length is None else length
            setting = eq.set_up(
                words, length, misses, chooser, "greedy", running.out, **running.limits()
            )
            _announce(setting)
            _guess(setting.secret_game(seed))
        else:
            board = _blank_board(words, length, listing.keep_phrases)
            setting = eq.set_up(
                words, board.length, misses, "uniform", guesser, running.out, **running.limits()
            )
            _announce(setting)
            _reply(setting.guessing_game(board, seed))
    except _QuitError:
        show(["", "Goodbye."])


def gallows(board: Board, misses: int) -> list[str]:
    """The figure is whole exactly when the game is lost."""
    missed = len(board.missed)
    parts = max(min(missed, 1), len(BODY) * missed // misses)
    body = str.maketrans("012345", BODY[:parts].ljust(len(BODY)))
    beside = {2: " ".join(board.cells), 4: f"Missed {missed} of {misses}: {' '.join(board.missed)}"}
    return [
        "",
        *(f"{row.translate(body):12}{beside.get(i, '')}".rstrip() for i, row in enumerate(GALLOWS)),
    ]


def _ask(prompt: str) -> str:
    try:
        text = input(printable(prompt)).strip()
    except EOFError:
        text = "quit"
    if text.lower() in ("quit", "exit"):
        raise _QuitError
    return text


def _announce(setting: "eq.Setting") -> None:
    remarks = {
        "given": "",
        "too easy": " No number is fair: a perfect guesser is the favourite even so.",
    }
    fair = remarks.get(setting.fairness, f" That is the fair number ({setting.fairness}).")
    show([f"The guesser loses after {counted(setting.misses, 'miss')}.{fair}"])


def _drawn_length(words: WordList, seed: int | None) -> int:
    counts = {
        length: count
        for length, count in words.counts.items()
        if length in USUAL_LENGTHS and count > 1
    } or words.counts
    return random.Random(seed).choices(list(counts), list(counts.values()))[0]


def _blank_board(words: WordList, length: int | None, phrases: bool) -> Board:
    if length is not None and not phrases:
        words.of_length(length)
        return Board((BLANK,) * length)
    shape = " For a phrase, type its blanks, like ___ _____." * phrases
    while True:
        text = _ask(f"Think of a word. How many letters has it?{shape} ")
        try:
            board = Board.parse(
                BLANK * min(int(text[:9]), MAX_LENGTH + 1) if text.isdecimal() else text
            )
            if board.shown:
                raise InputError("Type a number, and keep your word to yourself.")
            eq.hint(words, board)
            return board
        except (InputError, NoFitError) as error:
            show([str(error)])


def _guess(game: SecretGame) -> None:
    show(gallows(game.board, game.misses))
    while not game.board.is_solved and len(game.board.missed) < game.misses:
        try:
            hit = game.guess(_ask("Your letter: "))
            show(["A hit." if hit else "A miss.", *gallows(game.board, game.misses)])
        except InputError as error:
            show([str(error)])
    show([f"You {'win' if game.board.is_solved else 'lose'}. The word was {game.secret}."])


def _reply(game: GuessingGame) -> None:
    show(
        [
            "Reply with no, or the letter's places (such as 1 3), or undo.",
            *gallows(game.board, game.misses),
        ]
    )
    while not game.board.is_solved and len(game.board.missed) < game.misses:
        letter = game.letter
        show([])
        text = _ask(f"I guess {letter}. Where is it? ")
        try:
            if text.lower() == "undo":
                game.undo()
            else:
                game.reply(text)
            show(gallows(game.board, game.misses))
        except (InputError, NoFitError) as error:
            show([str(error)])
    words = ", ".join(game.candidates(game.board))
    show(
        [
            f"I win. Your word is {words}."
            if game.board.is_solved
            else f"You win. Words that still fit include {words}."
        ]
    )
