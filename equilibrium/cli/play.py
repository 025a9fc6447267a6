"""A game in the terminal, on either side."""

import random
from contextlib import suppress
from functools import partial
from typing import Any

import equilibrium as eq
from equilibrium.app.live import GuessingGame, SecretGame, lesson, listed_turn
from equilibrium.cli.flags import MODEL, VOCABULARY, chooser, flag, guesser
from equilibrium.cli.running import Run, command
from equilibrium.cli.terminal import show
from equilibrium.game.board import Board
from equilibrium.report.text import printable
from equilibrium.support.errors import InputError, refuse_idle, require_choice, require_count
from equilibrium.support.results import SMALL_LIST, counted, percentage
from equilibrium.words.letters import BLANK, MAX_LENGTH, letters_of
from equilibrium.words.wordlist import WordList, categories_of

USUAL_LENGTHS = range(6, 13)
GALLOWS = ("  +---+", "  |   |", "  |   0", "  |  213", "  |  4 5", "=====")
BODY = "O|/\\/\\"  # the part for each digit of the gallows, in the order drawn


class _QuitError(Exception):
    pass


@command(
    flag("--side SIDE", "Your side: guesser, or chooser to think of the word.", "guesser"),
    flag("--length N", "The word's letters. Default: drawn at random, or asked."),
    flag(
        "--misses K", "The K-th miss loses. Default: the fair number, or people's on a small list."
    ),
    chooser("equilibrium"),
    guesser("equilibrium"),
    VOCABULARY,
    MODEL,
)
def play(
    run: Run, side: str, length: int | None, chooser: str, guesser: str, **options: Any
) -> None:
    """Play hangman against the computer, on either side. Type ? for a hint, or quit to stop."""
    require_choice("side", side, ("guesser", "chooser"))
    require_count("misses", options["misses"])
    is_guessing = side == "guesser"
    refuse_idle("--side chooser", is_guessing, guesser=guesser != "equilibrium")
    refuse_idle("--side chooser", is_guessing, vocabulary=options["vocabulary"])
    refuse_idle("--side guesser", not is_guessing, chooser=chooser != "equilibrium")
    refuse_idle("a command that prints a result", is_idle=True, json=run.json)
    words = run.words()
    set_up = partial(run.call, eq.set_up, words, **options)
    try:
        if side == "guesser":
            length = _drawn_length(words, run.seed) if length is None else length
            setting = set_up(length=length, chooser=chooser, guesser="greedy")
            _announce(setting)
            game = setting.secret_game(run.seed)
            if setting.fairness == "modelled" and len(words.categories) > 1:
                # The model's number of misses is for players who are told the category.
                groups = categories_of(words)
                name = next(name for name in groups if game.secret in groups[name].words)
                show([f"The category is {name}."])
            _person_guesses(game, words)
        else:
            phrases = "keep_phrases" in run.reading or "keep_marks" in run.reading
            board = _blank_board(words, length, phrases=phrases)
            setting = set_up(length=board.length, chooser="uniform", guesser=guesser)
            _announce(setting)
            _computer_guesses(setting.guessing_game(board, run.seed, open_ended=True))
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
    with suppress(EOFError):
        text = input(printable(prompt)).strip()
        if text.lower() not in ("quit", "exit"):
            return text
    raise _QuitError


def _announce(setting: "eq.Setting") -> None:
    remarks = {
        "given": "",
        "sure": " The computer cheats, but perfect play always wins with that many.",
        "modelled": " That gives ordinary adults about an even chance on this list, by a model. "
        "For children, fit the model to their own games with calibrate.",
        "too easy": " No number is fair: a perfect guesser is the favourite even so.",
    }
    fair = remarks.get(setting.fairness, f" That is the fair number ({setting.fairness}).")
    show([f"The guesser loses after {counted(setting.misses, 'miss')}.{fair}"])
    if setting.words.rules:
        show([f"The game starts with {setting.words.rules}."])


def _drawn_length(words: WordList, seed: int | None) -> int:
    """The length of a word that is drawn evenly. In a large list, the usual lengths alone count."""
    counts = words.counts
    if len(words) > SMALL_LIST:
        usual = {n: count for n, count in counts.items() if n in USUAL_LENGTHS and count > 1}
        counts = usual or counts
    return random.Random(seed).choices(list(counts), list(counts.values()))[0]


def _blank_board(words: WordList, length: int | None, *, phrases: bool) -> Board:
    """The board of the person's word. They are asked for it, unless the length says it all."""
    if length is not None and not (phrases or words.rules):
        words.of_length(length)  # which refuses a length that the list lacks
        return Board((BLANK,) * length)
    question = "How many letters has it?"
    if words.rules:
        question = f"Type its board, with {words.rules}, and _ for every other letter."
    elif phrases:
        question += " For a phrase, type its blanks, like ___ _____."
    while True:
        text = _ask(f"Think of a word. {question} ")
        try:
            # A length is capped just above the limit, so that `Board.parse` refuses it.
            typed = BLANK * min(int(text[:9]), MAX_LENGTH + 1) if text.isdecimal() else text
            board = Board.parse(typed, "", words.spelling, words.rules, marks=phrases)
            if board.shown:
                raise InputError("Leave its letters blank, and keep your word to yourself.")
            return board
        except InputError as error:
            show([str(error)])


def _person_guesses(game: SecretGame, words: WordList) -> None:
    """The person guesses the computer's word."""
    show(["Type a letter or the whole word, or ? for a hint.", *gallows(game.board, game.misses)])
    while not (before := game.board).is_solved and len(before.missed) < game.misses:
        text = _ask("Your letter: ")
        try:
            if text == "?":
                letter, chance = next(iter(listed_turn(words, before).hit_chances.items()))
                show([f"Try {letter}: {percentage(chance)} of the words that fit have it."])
                continue
            guess = game.read(text)
            verdict = "A hit." if game.guess(text) else "A miss."
            show([f"{verdict} {lesson(words, before, guess, game.board)}"])
            show(gallows(game.board, game.misses))
        except InputError as error:
            show([str(error)])
    spelled = next(one.text for one in words.entries if one.word == game.secret)
    show([f"You {'win' if game.board.is_solved else 'lose'}. The word was {spelled}."])


def _computer_guesses(game: GuessingGame) -> None:
    """The person answers the computer's guesses."""
    show(["Reply with no, or the letter's places (such as 1 3), or undo."])
    show(gallows(game.board, game.misses))
    while not (before := game.board).is_solved and len(before.missed) < game.misses and game.letter:
        letter = game.letter
        show([""])
        if not game.candidates(before):
            show(["No listed word fits, so I am going by spelling."])
        text = _ask(f"I guess {letter}. Where is it? ")
        try:
            if text.lower() == "undo":
                game.undo()
            else:
                game.reply(text)
                if taught := lesson(game.words, before, letter, game.board):
                    show([str(taught)])
            show(gallows(game.board, game.misses))
        except InputError as error:
            show([str(error)])
    fitting = ", ".join(game.candidates(game.board))
    if game.board.is_solved:
        show([f"I win. Your word is {fitting or game.board}."])
    elif fitting:
        show([f"You win. Words that still fit include {fitting}."])
    else:
        show([_check_revealed_word(game, _ask("You win. What was your word? "))])


def _check_revealed_word(game: GuessingGame, typed: str) -> str:
    word = game.words.spelling.played(typed)
    board = game.board
    if not letters_of(word):
        return "Then I shall never know."
    truth = Board.of(word, board.guessed - board.free, game.words.rules)
    if truth.places == board.places and set(truth.missed) == set(board.missed):
        return f"{typed} is not in {game.words.name}. Well played."
    return f"{typed} does not fit your replies: it would give {truth.described}."
