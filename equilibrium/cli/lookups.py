"""The commands that answer at once: words and hint."""

from typing import Annotated

from typer import Argument

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import RunFlags, WordFlags, command, typer_option
from equilibrium.report.lookups import hint_lines, word_fields, word_lines
from equilibrium.support.errors import NoFitError

HINT_SECONDS = 30


@command
def words(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    source: Annotated[str | None, Argument(help="The same as --words.")] = None,
    listed: Annotated[
        bool, typer_option("Give every word with its probability.", None, "--list")
    ] = False,
) -> None:
    """How a word file is read: what is kept, and what is dropped and why."""
    found = word_flags.read(source) if source else word_flags.load()
    if run_flags.json:
        run_flags.finish(word_fields(found, listed=listed))
    else:
        run_flags.tell(word_lines(found, listed=listed))


@command
def hint(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    board: Annotated[list[str], Argument(help="Such as c_t, c.t or 'C _ T'.", metavar="BOARD")],
    missed: Annotated[str, typer_option("The letters that missed.", "LETTERS")] = "",
    guesser: options.Guesser = "greedy",
    chooser: options.Chooser = "listed",
    misses: Annotated[
        int | None, typer_option("The game's allowance: the K-th miss loses.", "K")
    ] = None,
    vocabulary: options.Vocabulary = None,
    gap: Annotated[
        float | None, typer_option("Go on solving a saved equilibrium, to this gap.", "G")
    ] = None,
    model: options.Model = None,
) -> None:
    """What to guess next, each letter's chance, and the words that fit."""
    budget = run_flags.budget(HINT_SECONDS)
    typed = " ".join(board)
    # Whatever is not a blank on a starting board is a space or a hyphen.
    is_phrase = bool(not word_flags.keep_marks and eq.Board.parse(typed).layout.strip("_"))
    listed = word_flags.load(keep_phrases=word_flags.keep_phrases or is_phrase)
    try:
        result = eq.hint(
            listed,
            typed,
            missed=missed,
            guesser=guesser,
            chooser=chooser,
            misses=misses,
            seed=run_flags.seed or 0,
            out=run_flags.out,
            gap=gap,
            model=model,
            vocabulary=word_flags.read_beside(vocabulary, listed.spelling),
            **budget.limits,
        )
    except NoFitError as error:
        run_flags.finish(
            vars(eq.Hint(error.letter, candidates=0, words=(), letters={}, note=str(error)))
        )
        raise
    run_flags.finish(vars(result), hint_lines(result))
