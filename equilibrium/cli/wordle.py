"""Wordle, Primel and Mastermind: openers, hints, the proved optimum, and the game's value."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

import equilibrium as eq
from equilibrium.cli.options import ReadFlags, RunFlags, changed, command, typer_option
from equilibrium.cli.terminal import note
from equilibrium.report.recipe import quoted
from equilibrium.report.text import slug
from equilibrium.support.defaults import WORDLE_GAP, WORDLE_WIDTH
from equilibrium.support.errors import InputError, refuse_idle, require_count
from equilibrium.support.files import write_files
from equilibrium.words.letters import is_word_or_phrase

if TYPE_CHECKING:
    from equilibrium.report.page import Picture


Guesser = Annotated[
    str, typer_option("entropy, pool, score, two-step, search, optimal or equilibrium.", "NAME")
]
Opener = Annotated[str | None, typer_option("The first guess.", "WORD")]
Width = Annotated[int, typer_option("Guesses that search and two-step try at each position.", "N")]
Scheduler = Annotated[str | None, typer_option("Run the proof on this Dask cluster.", "ADDRESS")]


@dataclass
class PuzzleFlags:
    """The flags that say which Wordle is played."""

    answers: Annotated[
        str | None,
        typer_option("The possible answers. Default: the bundled five-letter words.", "FILE"),
    ] = None
    guesses: Annotated[
        str | None, typer_option("The legal guesses. Default: the answers.", "FILE")
    ] = None
    primel: Annotated[bool, typer_option("Play on the five-digit primes.", None, "--primel")] = (
        False
    )
    mastermind: Annotated[
        str | None, typer_option("Play Mastermind of that size, such as 4x6.", "PLACESxCOLOURS")
    ] = None
    bulls_and_cows: Annotated[
        bool, typer_option("Play Bulls and Cows on four digits.", None, "--bulls-and-cows")
    ] = False
    mode: Annotated[str, typer_option("any, hard or candidates.", "NAME")] = "any"
    length: Annotated[int | None, typer_option("Default: the answers' only length, or 5.", "N")] = (
        None
    )
    frequencies: Annotated[
        str | None, typer_option("Words with their frequencies, for the prior.", "FILE")
    ] = None
    prior: Annotated[
        str | None,
        typer_option(
            "listed, uniform, frequency, zipf or sigmoid. "
            "Default: frequency with --frequencies, else listed.",
            "NAME",
        ),
    ] = None

    def load(self, read_flags: ReadFlags, *, wider: bool = False) -> "eq.wordle.Wordle":
        from equilibrium.wordle.sources import symbol_list

        is_made = self.primel or self.bulls_and_cows or self.mastermind is not None
        if is_made or symbol_list(self.answers):
            given = dict.fromkeys(changed(read_flags), True)
            refuse_idle("a list of words", is_idle=True, **given)
            if is_made:
                return self._game_of_codes()
            return eq.wordle.load(
                self.answers or "",
                self.guesses,
                self.mode,
                self.length,
                self.frequencies,
                self.prior,
            )
        if wider and self.answers is None and self.length in (None, 5):
            answers = eq.wordle.wider_list(**vars(read_flags))
        else:
            answers = read_flags.read(self.answers or "english")
        guesses, frequencies = (
            read_flags.read_beside(one, answers.spelling)
            for one in (self.guesses, self.frequencies)
        )
        game = eq.wordle.load(answers, guesses, self.mode, self.length, frequencies, self.prior)
        sizes = f"{len(game.words):,} answers and {len(game.guesses):,} guesses"
        note(f"Playing {sizes} of {game.length} letters.")
        return game

    def _game_of_codes(self) -> "eq.wordle.Wordle":
        chosen = {
            "--primel": self.primel,
            "--mastermind": self.mastermind is not None,
            "--bulls-and-cows": self.bulls_and_cows,
        }
        flag, *others = (name for name, is_chosen in chosen.items() if is_chosen)
        if others:
            raise InputError(f"Give {flag} or {others[0]}, not both.")
        given = self.answers, self.guesses, self.frequencies, self.length
        if any(given) or self.prior not in (None, "uniform"):
            raise InputError(f"{flag} makes its own words, so it takes no list, length or prior.")
        if self.primel:
            return eq.wordle.primel(self.mode)
        if self.bulls_and_cows:
            return eq.wordle.bulls_and_cows(mode=self.mode)
        if not (
            size := re.fullmatch(r"(?i)\s*(\d{1,3})\s*[x×]\s*(\d{1,3})\s*", self.mastermind or "")
        ):
            raise InputError(
                f"--mastermind takes places and colours, such as 4x6, not {self.mastermind!r}."
            )
        return eq.wordle.mastermind(int(size[1]), int(size[2]), self.mode)


def _written(
    game: "eq.wordle.Wordle", name: str, contents: str | bytes, run_flags: RunFlags
) -> Path:
    """Its name tells games apart, so that one's file never replaces another's."""
    path = run_flags.out / f"wordle-{len(game.words)}-{game.fingerprint[:6]}-{name}"
    write_files(run_flags.out, {path.name: contents})
    return path


def _strategy_file(
    result: "eq.wordle.Optimum | eq.wordle.Solution", name: str, run_flags: RunFlags
) -> Path:
    path = _written(result.claim.game, f"{name}.json", result.claim.as_json(), run_flags)
    note(f"Wrote {path}. To check it: equilibrium verify {quoted(path)}")
    return path


def _saved(picture: "Picture", game: "eq.wordle.Wordle", run_flags: RunFlags) -> Path:
    path = _written(game, f"{picture.name}.png", picture.png, run_flags)
    note(f"The plot is {path}.")
    return path


def _secrets(
    source: str | None, game: "eq.wordle.Wordle", read_flags: ReadFlags
) -> tuple[str, ...] | None:
    if source is not None and not is_word_or_phrase(game.words[0]):
        return eq.wordle.read_numbers(source)
    listed = read_flags.read_beside(source, game.spelling)
    return None if listed is None else listed.of_length(game.length)[0]


@command
def rank(
    puzzle_flags: PuzzleFlags,
    read_flags: ReadFlags,
    run_flags: RunFlags,
    *,
    count: Annotated[
        int | None,
        typer_option("How many to list. Default: 20, or all with --json.", "N", "--count", "--top"),
    ] = None,
    by: Annotated[str, typer_option("bits or pool.", "SCORE")] = "bits",
    show: Annotated[
        str | None,
        typer_option(
            "The guess whose replies to plot. Default: the best.", "WORD", "--show", "--opener"
        ),
    ] = None,
) -> None:
    """Openers by bits and by expected pool, with a plot of one guess's reply sizes."""
    budget = run_flags.budget()
    if puzzle_flags.mode == "hard":
        raise InputError("Any word may open in hard mode, so --mode hard changes no ranking.")
    game = puzzle_flags.load(read_flags)
    result = eq.wordle.rank(game, count, by, show, **budget.limits)
    from equilibrium.wordle.report import ranking_lines, reply_sizes

    plot = _saved(reply_sizes(result), game, run_flags)
    run_flags.finish(vars(result) | {"plot_file": plot}, ranking_lines(result, count))


@command
def evaluate(
    puzzle_flags: PuzzleFlags,
    read_flags: ReadFlags,
    run_flags: RunFlags,
    *,
    guesser: Guesser = "entropy",
    opener: Opener = None,
    width: Width = WORDLE_WIDTH,
    secrets: Annotated[
        str | None, typer_option("Play only these answers, without telling the guesser.", "FILE")
    ] = None,
    show: Annotated[str | None, typer_option("Print the game for this secret.", "WORD")] = None,
) -> None:
    """Play every answer: the total, the mean, and the histogram with its plot."""
    budget = run_flags.budget()
    game = puzzle_flags.load(read_flags)
    run_flags.folder()
    if show is not None:
        game.number(show)
    played = _secrets(secrets, game, read_flags)
    result = eq.wordle.evaluate(
        game,
        guesser,
        opener=opener,
        secrets=played,
        width=width,
        seed=run_flags.seed or 0,
        out=run_flags.out,
        **budget.limits,
    )
    from equilibrium.wordle.report import game_lines, histogram, record_fields, record_lines

    turns = [] if show is None else result.transcript(show)
    fields = record_fields(result) | {
        "game": turns,
        "plot_file": _saved(histogram(result), game, run_flags),
    }
    run_flags.finish(fields, [*record_lines(result), *game_lines(turns)])


@command
def hint(
    puzzle_flags: PuzzleFlags,
    read_flags: ReadFlags,
    run_flags: RunFlags,
    *,
    turns: Annotated[
        list[str] | None,
        Argument(
            help="Such as crane=bygbb: g green, y yellow, b grey.", metavar="[GUESS=COLOURS]..."
        ),
    ] = None,
    guesser: Guesser = "entropy",
    opener: Opener = None,
    width: Width = WORDLE_WIDTH,
) -> None:
    """The next guess, the candidates, and the bits gained and left."""
    limits = run_flags.limits()
    if run_flags.time_limit is not None:  # or else the guesser's own limit holds
        limits = run_flags.budget().limits
    game = puzzle_flags.load(read_flags, wider=True)
    result = eq.wordle.hint(
        game,
        turns or (),
        guesser,
        opener=opener,
        width=width,
        seed=run_flags.seed or 0,
        out=run_flags.out,
        **limits,
    )
    from equilibrium.wordle.report import advice_lines

    run_flags.finish(vars(result), advice_lines(result))


@command
def hardest(
    puzzle_flags: PuzzleFlags,
    read_flags: ReadFlags,
    run_flags: RunFlags,
    *,
    guesser: Guesser = "entropy",
    opener: Opener = None,
    width: Width = WORDLE_WIDTH,
    count: Annotated[int, typer_option("How many to list.", "N")] = 20,
) -> None:
    """The answers that take a guesser the most guesses."""
    budget = run_flags.budget()
    require_count("count", count)
    game = puzzle_flags.load(read_flags)
    record = eq.wordle.evaluate(
        game,
        guesser,
        opener,
        width=width,
        seed=run_flags.seed or 0,
        out=run_flags.out,
        **budget.limits,
    )
    from equilibrium.wordle.report import hardest_table, record_fields

    answers = eq.wordle.hardest(record, count)
    run_flags.finish(record_fields(record) | {"results": answers}, [hardest_table(record, answers)])


@command
def optimal(
    puzzle_flags: PuzzleFlags,
    read_flags: ReadFlags,
    run_flags: RunFlags,
    *,
    opener: Annotated[
        str | None, typer_option("The first guess. The proof is then only for it.", "WORD")
    ] = None,
    limit: Annotated[
        int | None, typer_option("The most guesses that a game may take.", "N")
    ] = None,
    count: Annotated[
        int | None, typer_option("How many of the best openers to list. Default: 20.", "N")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """The least total of guesses, proved, with the best openers. Run it again to resume."""
    budget = run_flags.budget()
    game = puzzle_flags.load(read_flags)
    best = eq.wordle.optimal(
        game, opener, limit, count, out=run_flags.folder(), scheduler=scheduler, **budget.limits
    )
    from equilibrium.wordle.report import optimum_lines, result_fields

    details = ["optimal", slug(opener) if opener else "", f"limit{limit}" if limit else ""]
    if best.claim.chooser.total != len(game.words):
        details.append(best.claim.chooser.digest[:6])
    file = _strategy_file(best, "-".join(filter(None, details)), run_flags)
    run_flags.finish(
        {"results": [result_fields(best) | {"strategy_file": file}]}, optimum_lines(best)
    )


@command
def solve(
    puzzle_flags: PuzzleFlags,
    read_flags: ReadFlags,
    run_flags: RunFlags,
    *,
    gap: Annotated[
        float, typer_option("How close to bring the bounds, in guesses.", "G")
    ] = WORDLE_GAP,
    scheduler: Scheduler = None,
) -> None:
    """The mean guesses when the answer is chosen against the guesser. Run it again to resume."""
    budget = run_flags.budget()
    weights = {"frequencies": puzzle_flags.frequencies, "prior": puzzle_flags.prior}
    refuse_idle("a command in which the chooser does not pick its own", is_idle=True, **weights)
    game = puzzle_flags.load(read_flags)
    solution = eq.wordle.solve(
        game, gap, out=run_flags.folder(), scheduler=scheduler, **budget.limits
    )
    from equilibrium.wordle.report import result_fields, solution_lines

    file = _strategy_file(solution, "equilibrium", run_flags)
    fields = result_fields(solution) | {"strategy_file": file}
    run_flags.finish({"results": [fields]}, solution_lines(solution))
