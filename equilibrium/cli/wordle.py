"""The commands of the group `wordle`."""

import re
from functools import partial
from typing import TYPE_CHECKING, Any

from click import Argument, Group

import equilibrium as eq
from equilibrium.cli.flags import READING, SCHEDULER, flag
from equilibrium.cli.running import Run, command, equilibrium
from equilibrium.cli.terminal import note
from equilibrium.report.recipe import quoted
from equilibrium.report.text import slug
from equilibrium.support.errors import InputError, refuse_idle, require_count
from equilibrium.support.files import make_folder, write_files
from equilibrium.support.results import WORDLE_GAP, WORDLE_WIDTH, Fields
from equilibrium.words.letters import is_word_or_phrase

if TYPE_CHECKING:
    from equilibrium.report.charts import Picture
    from equilibrium.wordle.claim import WordleClaim

PUZZLE = [
    flag("--answers FILE", "The possible answers. Default: the bundled five-letter words."),
    flag("--guesses FILE", "The legal guesses. Default: the answers."),
    flag("--primel", "Play on the five-digit primes."),
    flag("--mastermind PLACESxCOLOURS", "Play Mastermind of that size, such as 4x6."),
    flag("--bulls-and-cows", "Play Bulls and Cows on four digits."),
    flag("--mode NAME", "any, hard or candidates.", "any"),
    flag("--length N", "Default: the answers' only length, or 5."),
    flag("--frequencies FILE", "Words with their frequencies, for the prior."),
    flag(
        "--prior NAME",
        "listed, uniform, frequency, zipf or sigmoid. Default: by the weights given.",
    ),
]
GUESSER = [
    flag(
        "--guesser NAME",
        "entropy, pool, score, two-step, search, optimal or equilibrium.",
        "entropy",
    ),
    flag("--opener WORD", "The first guess."),
    flag("--width N", "Guesses that search and two-step try at each position.", WORDLE_WIDTH),
]

wordle = Group("wordle", help="Wordle, Primel and Mastermind: hints, the optimum and the value.")
equilibrium.add_command(wordle)
wordle_command = partial(command, group=wordle, shown=PUZZLE, unshown=READING)


@wordle_command(
    flag("--count N", "How many to list. Default: 20, or all with --json."),
    flag("--by SCORE", "bits or pool.", "bits"),
    flag("--show WORD", "The guess whose replies to plot. Default: the best."),
)
def rank(run: Run, **options: Any) -> None:
    """Openers by bits and by expected pool, with a plot of one guess's reply sizes."""
    if run.reading["mode"] == "hard":
        raise InputError("Any word may open in hard mode, so --mode hard changes no ranking.")
    game = _game(run)
    result = eq.wordle.rank(game, **options, **run.limits)
    plot = _plot(run, game, eq.wordle.report.reply_sizes(result))
    run.finish(result.fields() | plot, eq.wordle.report.ranking_lines(result, options["count"]))


@wordle_command(
    *GUESSER,
    flag("--secrets FILE", "Play only these answers, without telling the guesser."),
    flag("--show WORD", "Print the game for this secret."),
)
def evaluate(run: Run, secrets: str | None, show: str | None, **options: Any) -> None:
    """Play every answer: the total, the mean, and the histogram with its plot."""
    game = _game(run)
    make_folder(run.out)
    if show is not None:
        game.number(show)
    if secrets is not None and not is_word_or_phrase(game.words[0]):
        options["secrets"] = eq.wordle.read_numbers(secrets)
    elif listed := run.beside(secrets, game.spelling):
        options["secrets"], _ = listed.of_length(game.length)
    result = eq.wordle.evaluate(game, **options, seed=run.seed or 0, out=run.out, **run.limits)
    turns = [] if show is None else result.transcript(show)
    plot = _plot(run, game, eq.wordle.report.histogram(result))
    lines = eq.wordle.report.record_lines(result, turns)
    run.finish(result.fields() | {"game": turns} | plot, lines)


@wordle_command(Argument(["turns"], nargs=-1, metavar="[GUESS=COLOURS]..."), *GUESSER)
def hint(run: Run, **options: Any) -> None:
    """The next guess, after turns such as crane=bygbb: g green, y yellow, b grey."""
    game = _game(run, wider=True)
    result = eq.wordle.hint(game, **options, seed=run.seed or 0, out=run.out, **run.limits)
    run.finish(result.fields(), eq.wordle.report.advice_lines(result))


@wordle_command(
    Argument(["played"], nargs=-1, required=True, metavar="GUESS..."),
    flag("--answer WORD", "Default: the last guess."),
)
def review(run: Run, played: list[str], answer: str | None) -> None:
    """Each guess of a game: its skill, its luck, and the best guess there."""
    result = eq.wordle.review(_game(run, wider=True), played, answer, **run.limits)
    run.finish(result.fields(), eq.wordle.report.review_lines(result))


@wordle_command(*GUESSER, flag("--count N", "How many to list.", 20))
def hardest(run: Run, count: int, **options: Any) -> None:
    """The answers that take a guesser the most guesses."""
    require_count("count", count)
    game = _game(run)
    record = eq.wordle.evaluate(game, **options, seed=run.seed or 0, out=run.out, **run.limits)
    answers = eq.wordle.hardest(record, count=count)
    table = eq.wordle.report.hardest_table(record, answers)
    run.finish(record.fields() | {"results": answers}, [table])


@wordle_command(
    flag("--opener WORD", "The first guess. The proof is then only for it."),
    flag("--limit N", "The most guesses that a game may take."),
    flag("--count N", "How many of the best openers to list. Default: 20."),
    SCHEDULER,
)
def optimal(run: Run, opener: str | None, **options: Any) -> None:
    """The least total of guesses, proved, with the best openers. Run it again to resume."""
    game = _game(run)
    best = eq.wordle.optimal(game, opener=opener, **options, out=make_folder(run.out), **run.limits)
    limit = best.limit
    details = ["optimal", slug(opener) if opener else "", f"limit{limit}" if limit else ""]
    if best.claim.chooser.total != len(game.words):
        details.append(best.claim.chooser.digest[:6])
    file = _strategy_file(run, best.claim, "-".join(filter(None, details)))
    run.finish({"results": [best.fields() | file]}, eq.wordle.report.optimum_lines(best))


@wordle_command(
    flag("--gap X", "How close to bring the bounds, in guesses.", WORDLE_GAP), SCHEDULER
)
def solve(run: Run, **options: Any) -> None:
    """The mean guesses when the answer is chosen against the guesser. Run it again to resume."""
    weights = {name: run.reading.get(name) for name in ("frequencies", "prior")}
    refuse_idle("a command in which the chooser does not pick its own", is_idle=True, **weights)
    solution = eq.wordle.solve(_game(run), **options, out=make_folder(run.out), **run.limits)
    file = _strategy_file(run, solution.claim, "equilibrium")
    run.finish({"results": [solution.fields() | file]}, eq.wordle.report.solution_lines(solution))


def _game(run: Run, *, wider: bool = False) -> "eq.wordle.Wordle":
    """It takes the puzzle's flags out of those for reading."""
    given = {one.name: run.reading.pop(one.name) for one in PUZZLE if one.name in run.reading}
    is_made = given.keys() & {"primel", "mastermind", "bulls_and_cows"}
    if is_made or eq.wordle.sources.symbol_list(given.get("answers")):
        refuse_idle("a list of words", is_idle=True, **dict.fromkeys(run.reading, True))
        return _game_of_codes(**given) if is_made else eq.wordle.load(**given)
    if wider and "answers" not in given and given.get("length", 5) == 5:
        given["answers"] = eq.wordle.wider_list(**run.reading)
    else:
        given["answers"] = run.words(given.get("answers", "english"))
    for name in ("guesses", "frequencies"):
        given[name] = run.beside(given.get(name), given["answers"].spelling)
    game = eq.wordle.load(**given)
    sizes = f"{len(game.words):,} answers and {len(game.guesses):,} guesses"
    note(f"Playing {sizes} of {game.length} letters.")
    return game


def _game_of_codes(mode: str, prior: str = "uniform", **given: Any) -> "eq.wordle.Wordle":
    if len(given) > 1 or prior != "uniform":
        raise InputError(
            "Give one of --primel, --mastermind and --bulls-and-cows. Each makes its own words, so "
            "it takes no list, length or prior."
        )
    if "mastermind" not in given:
        return (eq.wordle.primel if "primel" in given else eq.wordle.bulls_and_cows)(mode=mode)
    typed = given["mastermind"]
    if not (size := re.fullmatch(r"(?i)\s*(\d{1,3})\s*[x×]\s*(\d{1,3})\s*", typed)):
        raise InputError(f"--mastermind takes places and colours, such as 4x6, not {typed!r}.")
    return eq.wordle.mastermind(int(size[1]), int(size[2]), mode=mode)


def _stem(game: "eq.wordle.Wordle") -> str:
    """The start of its files' names, so that one game's file never replaces another's."""
    return f"wordle-{len(game.words)}-{game.fingerprint[:6]}"


def _strategy_file(run: Run, claim: "WordleClaim", name: str) -> Fields:
    path = run.out / f"{_stem(claim.game)}-{name}.json"
    write_files(run.out, {path.name: claim.as_json()})
    note(f"Wrote {path}. To check it: equilibrium verify {quoted(path)}")
    return {"strategy_file": path}


def _plot(run: Run, game: "eq.wordle.Wordle", picture: "Picture") -> Fields:
    write_files(run.out, picture.files(_stem(game)))
    path = run.out / f"{_stem(game)}-{picture.name}.svg"
    note(f"The plot is {path}, with its data beside it as CSV.")
    return {"plot_file": path}
