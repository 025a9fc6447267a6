"""The commands that answer at once: words and hint."""

from typing import Annotated

from typer import Argument

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import Listing, Running, command, option
from equilibrium.report.lookups import hint_lines, word_fields, word_lines
from equilibrium.support.errors import NoFitError

HINT_SECONDS = 30


@command
def words(
    listing: Listing,
    running: Running,
    source: Annotated[str | None, Argument(help="The same as --words.")] = None,
    listed: Annotated[
        bool, option("Give every word with its probability.", None, "--list")
    ] = False,
) -> None:
    """How a word file is read: what is kept, and what is dropped and why."""
    found = listing.read(source) if source else listing.load()
    if running.json:
        running.finish(word_fields(found, listed))
    else:
        running.tell(word_lines(found, listed))


@command
def hint(
    listing: Listing,
    running: Running,
    board: Annotated[list[str], Argument(help="Such as c_t, c.t or 'C _ T'.", metavar="BOARD")],
    missed: Annotated[str, option("The letters that missed.", "LETTERS")] = "",
    guesser: options.Guesser = "greedy",
    chooser: options.Chooser = "listed",
    misses: Annotated[int | None, option("The game's allowance: the K-th miss loses.", "K")] = None,
    vocabulary: options.Vocabulary = None,
    gap: Annotated[
        float | None, option("Go on solving a saved equilibrium, to this gap.", "G")
    ] = None,
) -> None:
    """What to guess next, each letter's chance, and the words that fit."""
    budget = running.budget(HINT_SECONDS)
    typed = " ".join(board)
    is_phrase = bool(not listing.keep_marks and eq.Board.parse(typed).layout.strip("_"))
    listed = listing.load(keep_phrases=listing.keep_phrases or is_phrase)
    try:
        result = eq.hint(
            listed,
            typed,
            missed,
            guesser,
            chooser,
            misses,
            running.seed or 0,
            running.out,
            gap,
            listing.read_beside(vocabulary, listed),
            **budget.limits,
        )
    except NoFitError as error:
        running.finish(vars(eq.Hint(error.letter, 0, (), {}, str(error))))
        raise
    running.finish(vars(result), hint_lines(result))
