"""The commands for looking things up and for making games: words, hint, page, export and serve."""

import webbrowser
from typing import Any

from click import Argument

import equilibrium as eq
from equilibrium.cli.options import (
    BANDS,
    HANGMAN_READING,
    HOUSE_RULES,
    LENGTH,
    MODEL,
    NAME,
    VOCABULARY,
    WORDS,
    chooser,
    flag,
    guesser,
    numbers,
)
from equilibrium.cli.readouts import hint_lines, word_fields, word_lines
from equilibrium.cli.running import Run, command
from equilibrium.report.text import Table, model_note
from equilibrium.support.errors import InputError, NoFitError
from equilibrium.support.files import make_folder
from equilibrium.support.parameters import LEVEL_TARGETS
from equilibrium.support.results import counted, percentage

LOOPBACK = "127.0.0.1"
OWN_MISSES = flag("--misses K", "The K-th miss loses. Default: what levels recommends.")


@command(
    flag("--list", "Give every word with its probability.", name="listed"),
    shown=[WORDS, *HOUSE_RULES, *HANGMAN_READING],
    unshown=(),
)
def words(run: Run, *, listed: bool | None) -> None:
    """How a word file is read: what is kept, and what is dropped and why."""
    if run.json:
        run.finish(word_fields(run.words(), listed=bool(listed)))
    else:
        run.tell(word_lines(run.words(), listed=bool(listed)))


@command(
    Argument(["board"], nargs=-1, required=True, metavar="BOARD"),
    flag("--missed LETTERS", "The letters that missed.", ""),
    guesser("greedy"),
    chooser(),
    flag("--misses K", "The game's allowance: the K-th miss loses."),
    flag("--gap X", "Go on solving a saved equilibrium, to this gap."),
    VOCABULARY,
    MODEL,
)
def hint(run: Run, board: list[str], **options: Any) -> None:
    """What to guess next on a BOARD such as c_t, c.t or 'C _ T', and the words that fit."""
    typed = " ".join(board)
    # Whatever is not a blank on a starting board is a space or a hyphen.
    if "keep_marks" not in run.reading and eq.Board.parse(typed).layout.strip("_"):
        run.reading["keep_phrases"] = True
    try:
        result = run.call(eq.hint, board=typed, **options)
    except NoFitError as error:
        run.finish(eq.Hint(error.letter, 0, words=(), letters={}, note=str(error)).fields())
        raise
    run.finish(result.fields(), hint_lines(result))


@command(LENGTH, OWN_MISSES, MODEL, NAME)
def page(run: Run, **options: Any) -> None:
    """Write one HTML file to play in. It works offline."""
    path = run.out / f"{run.name}.html"
    run.call(eq.page, run.words(keep_marks=True), file=path, **options)
    run.finish({"page_file": path}, [f"Open {path} in a browser, or hand it out."])


@command(
    numbers(
        "--target RATES",
        "People's wins against easy, medium and hard.",
        LEVEL_TARGETS,
        "targets",
    ),
    OWN_MISSES,
    *BANDS,
    MODEL,
)
def export(run: Run, **options: Any) -> None:
    """Write an easy, a medium and a hard opponent for your own game, with hangman.js."""
    result = run.call(eq.export, run.words(keep_marks=True), **options)
    run.finish(result.fields(), _promises(result))


def _promises(result: "eq.Opponent") -> list[Table | str]:
    headers = ["Level", "Entries", "It chooses: people win", "It guesses: it wins"]
    rows: list[list[str | int]] = [
        [one.level, one.entries, percentage(one.player_wins), percentage(one.computer_wins)]
        for one in result.results
    ]
    note = (
        "As chooser it gives each word its own misses. As guesser it loses after "
        f"{counted(result.misses, 'miss')}, and the word is any of the list's. The hard guesser's "
        f"figure is exact, and the others are from simulated games. {model_note(result.status)}"
    )
    if result.status.cut_short:
        note += " Time ran out, so the figures are rough."
    files = f"Copy {result.opponent_file.parent} into your game. It has hangman.js and its data."
    return [Table("The opponent", headers, rows, note), "", files]


@command(
    flag("--port N", "The port to listen on, or 0 for any that is free.", 8642),
    flag("--no-browser", "Open no browser."),
    shown=(),
    unshown=(),
)
def serve(run: Run, port: int, *, no_browser: bool | None) -> None:
    """Run the local app: paste a list, and get its answer, its report and a game."""
    from waitress import create_server

    from equilibrium.app.jobs import Jobs
    from equilibrium.app.server import MOST_BYTES, create_app

    if not 0 <= port < 1 << 16:
        raise InputError(f"--port takes a number from 0 to 65535, not {port}.")
    jobs = Jobs(make_folder(run.out), run.budget, run.time_limit)
    try:
        # The server takes more than the app does, so that the app's own message is the one shown.
        server = create_server(
            create_app(jobs), host=LOOPBACK, port=port, max_request_body_size=5 * MOST_BYTES
        )
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port} ({error.strerror}). Try --port 0."
        ) from error
    address = f"http://{LOOPBACK}:{server.effective_port}/"
    run.finish({"address": address}, [f"The app is at {address} until you press Ctrl-C."])
    jobs.warm_up()
    if not no_browser:
        webbrowser.open(address)
    server.run()  # it returns only on Ctrl-C
    jobs.close()
    raise KeyboardInterrupt
