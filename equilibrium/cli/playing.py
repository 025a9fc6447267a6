"""The commands for looking things up and for making games."""

import webbrowser
from collections import Counter
from typing import Any

from click import Argument

import equilibrium as eq
from equilibrium.app.hints import Hint
from equilibrium.cli import flags
from equilibrium.cli.running import Run, command
from equilibrium.report.tables import Block, Table
from equilibrium.report.text import model_note, rules_sentences, shares, some_of
from equilibrium.support.errors import InputError, NoFitError
from equilibrium.support.files import make_folder
from equilibrium.support.results import LEVEL_TARGETS, WORKSHEET_BOARDS, Fields, counted, percentage
from equilibrium.words.letters import letter_uses, unjoined
from equilibrium.words.wordlist import WordList

LOOPBACK = "127.0.0.1"
OWN_MISSES = flags.flag("--misses K", "The K-th miss loses. Default: what levels recommends.")


@command(
    flags.flag("--list", "Give every word with its probability.", name="listed"),
    shown=[flags.WORDS, *flags.HOUSE_RULES, *flags.HANGMAN_READING],
    unshown=(),
)
def words(run: Run, *, listed: bool | None) -> None:
    """How a word file is read: what is kept, and what is dropped and why."""
    read = run.words()
    weights = dict(zip(read.words, read.probabilities.tolist(), strict=True)) if listed else {}
    if run.json:
        run.finish(word_fields(read, weights))
    else:
        lines = [f"{unjoined(word):23} {weight:.6g}" for word, weight in weights.items()]
        run.tell(lines or word_lines(read))


@command(
    Argument(["board"], nargs=-1, required=True, metavar="BOARD"),
    flags.flag("--missed LETTERS", "The letters that missed.", ""),
    flags.guesser("greedy"),
    flags.chooser(),
    flags.flag("--misses K", "The game's allowance: the K-th miss loses."),
    flags.flag("--gap X", "Go on solving a saved equilibrium, to this gap."),
    flags.VOCABULARY,
    flags.MODEL,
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


@command(flags.LENGTH, OWN_MISSES, flags.MODEL, flags.NAME)
def page(run: Run, **options: Any) -> None:
    """Write one HTML file to play in. It works offline."""
    path = run.out / f"{run.name}.html"
    run.call(eq.page, run.words(keep_marks=True), file=path, **options)
    run.finish({"page_file": path}, [f"Open {path} in a browser, or hand it out."])


@command(
    flags.LENGTH,
    OWN_MISSES,
    flags.flag("--count N", "The most boards.", WORKSHEET_BOARDS),
    flags.MODEL,
    flags.NAME,
)
def worksheet(run: Run, **options: Any) -> None:
    """Write one HTML file to print: boards, the alphabet and the lives, and an answer key."""
    path = run.out / f"{run.name}.html"
    words = run.words(keep_marks=True)
    result = eq.worksheet(words, file=path, seed=run.seed or 0, **options, **run.limits)
    boards = counted(len(result.entries), "board")
    run.finish(result.fields(), [f"Open {path} in a browser, and print it. It has {boards}."])


@command(
    flags.numbers(
        "--target RATES", "People's wins against easy, medium and hard.", LEVEL_TARGETS, "targets"
    ),
    OWN_MISSES,
    *flags.BANDS,
    flags.MODEL,
)
def export(run: Run, **options: Any) -> None:
    """Write an easy, a medium and a hard opponent for your own game, with hangman.js."""
    result = run.call(eq.export, run.words(keep_marks=True), **options)
    headers = ["Level", "Entries", "It chooses: people win", "It guesses: it wins"]
    rows = [
        (one.level, one.entries, percentage(one.player_wins), percentage(one.computer_wins))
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
    run.finish(result.fields(), [Table("The opponent", headers, rows, note), "", files])


@command(
    flags.flag("--port N", "The port to listen on, or 0 for any that is free.", 8642),
    flags.flag("--no-browser", "Open no browser."),
    shown=(),
    unshown=(),
)
def serve(run: Run, port: int, *, no_browser: bool | None) -> None:
    """Run the local app: paste a list, and get its answer, its report and a game."""
    from waitress import create_server

    from equilibrium.app.jobs import Jobs
    from equilibrium.app.server import MOST_BYTES, App

    if not 0 <= port < 1 << 16:
        raise InputError(f"--port takes a number from 0 to 65535, not {port}.")
    jobs = Jobs(make_folder(run.out), run.budget, run.time_limit)
    try:
        # The server takes more than the app does, so that the app's own message is the one shown.
        server = create_server(
            App(jobs), host=LOOPBACK, port=port, max_request_body_size=5 * MOST_BYTES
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


def word_fields(words: WordList, weights: dict[str, float]) -> Fields:
    fields = {
        "count": len(words),
        "dropped": {reason: lost.count for reason, lost in words.dropped.items()},
        "examples": {reason: lost.examples for reason, lost in words.dropped.items()},
        "shape": words.shape,
        "weighted": words.weights is not None,
        "lengths": words.counts,
        "notes": words.notes,
        "categories": _categories(words),
        "rules": words.rules,
    }
    if weights:
        fields["weights"] = weights
        fields["entries"] = [entry._asdict() for entry in words.entries]
        fields["left_out"] = [cell._asdict() for cell in words.left_out]
    return fields


def word_lines(words: WordList) -> list[Block]:
    alphabet = sorted(letter_uses(words.words))
    first = ", ".join(words.words[:8])
    if words.weights is not None:
        first = shares(zip(words.words[:8], words.probabilities[:8].tolist(), strict=True))
    lengths = ", ".join(f"{length}: {count:,}" for length, count in words.counts.items())
    lines: list[Block] = [
        *rules_sentences(words.rules),
        f"{counted(len(words), 'word')} from {words.name}, read as: {words.shape}",
        f"First words: {first}",
        f"{counted(len(alphabet), 'letter')}: {' '.join(alphabet[:100])}",
        f"Words of each length: {lengths}",
    ]
    if words.categories:
        sizes = ", ".join(f"{name} ({count:,})" for name, count in _categories(words).items())
        lines.append(f"Categories: {sizes}")
    # The entries that were dropped, and then the cells that were never taken for entries.
    rows = [
        (reason, lost.count, ", ".join(map(repr, lost.examples)))
        for reason, lost in (words.dropped | words.passed_over).items()
    ]
    table = Table("", ["Dropped", "Entries", "Examples"], rows)
    return [*lines, table if rows else "Nothing was dropped."]


def hint_lines(hint: Hint) -> list[Block]:
    nothing_left = "There is nothing left to guess."
    advice = f"Guess {hint.letter}. {hint.note}" if hint.letter else nothing_left
    if not hint.candidates:
        return [advice, "No listed word fits."]
    if hint.letter is None:
        return [f"The word is {hint.words[0]}. {advice}"]
    fit = "fits" if hint.candidates == 1 else "fit"
    return [
        advice.strip(),
        f"Chance of a hit: {shares(hint.letters.items())}",
        f"{counted(hint.candidates, 'word')} {fit}: {some_of(hint.words, hint.candidates)}",
    ]


def _categories(words: WordList) -> dict[str, int]:
    """How many words each has."""
    entries = words.entries if words.categories else ()
    pairs = {(one.category, one.word) for one in entries if one.word}
    counts = Counter(category for category, _ in pairs)
    return {name: counts[name] for name in words.categories}
