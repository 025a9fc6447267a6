"""The options that commands share. A group of them is a dataclass, and is one parameter."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from equilibrium.cli.terminal import meter, note, show
from equilibrium.guessers.registry import CHOOSERS, GUESSERS
from equilibrium.report.recipe import Recipe
from equilibrium.report.tables import Block, as_json
from equilibrium.report.text import climb_notes
from equilibrium.support.defaults import OUT
from equilibrium.support.errors import ContradictionError, InputError
from equilibrium.support.files import make_folder, require_free
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import Fields
from equilibrium.words.letters import Spelling
from equilibrium.words.loading import load_words
from equilibrium.words.options import SHAPES
from equilibrium.words.wordlist import WordList

OWN_FAULT = "No saved work was used, so this is a fault in hangman-equilibrium. Please report it."
PIPE_CLOSED = 141


def typer_option(
    text: str, metavar: str | None = None, *names: str, panel: str | None = None
) -> Any:
    """A flag. It needs `names` only for an alias, or to spare a switch its `--no-` form."""
    return Option(*names, help=text, metavar=metavar, rich_help_panel=panel)


def _reading(text: str, metavar: str | None = None, *names: str) -> Any:
    return typer_option(text, metavar, *names, panel="Reading the words")


def _ruling(text: str, metavar: str | None = None, *names: str) -> Any:
    return typer_option(text, metavar, *names, panel="House rules")


def _running(text: str, metavar: str | None = None, *names: str) -> Any:
    return typer_option(text, metavar, *names, panel="Running")


Length = Annotated[
    str | None,
    typer_option("Such as 7, 3-12 or 4,7. Default: every length that the command can play.", "N"),
]
Misses = Annotated[
    int | None,
    typer_option(
        "Play to win, when the K-th miss loses. Default: play for the fewest misses.", "K"
    ),
]
CHOOSER_HELP = f"{', '.join(CHOOSERS)}, or a distribution file."
GUESSER_HELP = f"{', '.join(GUESSERS)}, a strategy file, or your own FILE.py:FUNCTION."
Chooser = Annotated[str, typer_option(CHOOSER_HELP, "NAME")]
Guesser = Annotated[str, typer_option(GUESSER_HELP, "NAME")]
Vocabulary = Annotated[
    str | None,
    typer_option(
        "The guesser knows only that the word is one of these or of the list's.", "SOURCE"
    ),
]
Games = Annotated[
    int | None, typer_option("Simulate the guessers who mix, with this many games a word.", "N")
]
Scheduler = Annotated[str | None, typer_option("Run on this Dask cluster.", "ADDRESS")]
Model = Annotated[
    Path | None, typer_option("The model of ordinary players that calibrate wrote.", "FILE")
]
KeepBands = Annotated[
    Path | None, typer_option("An earlier levels.json, whose entries keep their bands.", "FILE")
]
Bands = Annotated[
    str | None,
    typer_option("The expected misses at which medium and hard begin. Default: thirds.", "A,B"),
]


def changed(flags: Any) -> dict[str, Any]:
    """Those of a group's flags that are not at their defaults."""
    usual = vars(type(flags)())
    return {name: value for name, value in vars(flags).items() if value != usual[name]}


def numbers(flag: str, typed: str, example: str) -> list[float]:
    """A flag's numbers, which have commas between them."""
    try:
        return [float(number) for number in typed.split(",")]
    except ValueError as error:
        raise InputError(f"--{flag} takes numbers such as {example}, not {typed!r}.") from error


@dataclass
class ReadFlags:
    """The flags for reading any word file."""

    encoding: Annotated[
        str | None, _reading("For a file that is not UTF-8, UTF-16 or UTF-32.", "NAME")
    ] = None
    language: Annotated[str | None, _reading("The words' language, such as de or tr.", "CODE")] = (
        None
    )
    fold_accents: Annotated[
        bool, _reading("Read é as e, but keep the language's own letters.", None, "--fold-accents")
    ] = False
    drop_capitalized: Annotated[
        bool, _reading("Drop entries that start with a capital.", None, "--drop-capitalized")
    ] = False
    exclude: Annotated[str | None, _reading("Drop the words in this file.", "FILE")] = None
    min_weight: Annotated[float | None, _reading("Drop words that weigh less.", "W")] = None
    keep_strays: Annotated[
        bool, _reading("Keep the few words in other scripts.", None, "--keep-strays")
    ] = False
    split_syllables: Annotated[
        bool, _reading("Read each Korean syllable as its jamo.", None, "--split-syllables")
    ] = False
    category: Annotated[str | None, _reading("Only this category of the list.", "NAME")] = None
    category_column: Annotated[
        str | None, _reading("A name, a number from 1, or none.", "COLUMN")
    ] = None
    sheet: Annotated[str | None, _reading("A workbook's sheet.", "NAME")] = None
    shape: Annotated[str | None, _reading(f"{', '.join(SHAPES)}.", "NAME")] = None
    separator: Annotated[str | None, _reading("A character, or a name such as tab.", "MARK")] = None
    header: Annotated[
        bool | None,
        _reading("Whether the first row names the columns.", None, "--header/--no-header"),
    ] = None
    skip_lines: Annotated[int | None, _reading("Lines of title to skip.", "N")] = None
    word_column: Annotated[str | None, _reading("A name, a number from 1, or all.", "COLUMN")] = (
        None
    )
    weight_column: Annotated[
        str | None, _reading("A name, a number from 1, or none.", "COLUMN")
    ] = None
    decimal: Annotated[str | None, _reading("The weights' decimal mark.", "MARK")] = None

    def read(self, *sources: str, **changes: Any) -> WordList:
        """Every field but `words`, here and in a subclass, is an option of `load_words`."""
        options = {name: value for name, value in vars(self).items() if name != "words"}
        return _announced(load_words(*sources, **(options | changes)))

    def read_beside(self, source: str | None, spelling: Spelling) -> WordList | None:
        """A second list, spelled like the main one. The main file's layout does not apply."""
        if source is None:
            return None
        options = spelling.options | {
            name: vars(self).get(name, False) for name in ("keep_phrases", "keep_marks")
        }
        try:
            return _announced(load_words(source, **options))
        except InputError:
            if self.encoding is None:
                raise
            return _announced(load_words(source, encoding=self.encoding, **options))


@dataclass
class WordFlags(ReadFlags):
    """Those, and the flags that name hangman's list and its house rules."""

    words: Annotated[
        list[str],
        typer_option(
            "A file, english, british, wordfreq:LANG, or - for standard input. Given several "
            "times, each is a category.",
            "SOURCE",
        ),
    ] = ("english",)  # type: ignore[assignment]
    top: Annotated[int | None, _reading("Keep the N heaviest words, or the first N.", "N")] = None
    keep_phrases: Annotated[
        bool, _reading("Keep entries such as 'ice cream'.", None, "--keep-phrases")
    ] = False
    keep_accents: Annotated[
        bool, _reading("Keep é apart from e, even where people play.", None, "--keep-accents")
    ] = False
    keep_marks: Annotated[
        bool,
        _ruling(
            "Keep phrases, digits and punctuation, and show those marks.", None, "--keep-marks"
        ),
    ] = False
    reveal: Annotated[
        str | None, _ruling("Show these places at the start: first, last or numbers.", "PLACES")
    ] = None
    reveal_repeats: Annotated[
        bool, _ruling("Show the revealed letters everywhere.", None, "--reveal-repeats")
    ] = False
    free: Annotated[str | None, _ruling("Show these letters at no cost.", "LETTERS")] = None

    def load(self, **changes: Any) -> WordList:
        return self.read(*self.words, **changes)

    def load_for(self, guessers: str) -> WordList:
        """For `human` alone the list is read as `levels` reads it, so that their figures agree."""
        return self.load(keep_marks=self.keep_marks or guessers == "human")

    def recipe(self, run_flags: "RunFlags", **others: object) -> Recipe:
        """How to type these flags again, and any others that the result depends on."""
        given = changed(self)
        given.pop("words", None)
        return Recipe(tuple(self.words), given, run_flags.out, others | {"seed": run_flags.seed})


@dataclass
class RunFlags:
    """The flags for limits and for output, and the methods that print a command's results."""

    time_limit: Annotated[
        float | None, _running("For the whole command. Then it reports what it has.", "SECONDS")
    ] = None
    memory: Annotated[
        str | None,
        _running("For all the tables. Default: 2GB, or a third of the machine's if less.", "SIZE"),
    ] = None
    jobs: Annotated[int | None, _running("Threads. Default: every core.", "N")] = None
    seed: Annotated[
        int | None, _running("For random choices. Default: 0, but a new one for play.", "N")
    ] = None
    out: Annotated[Path, _running("Where files and saved work go.", "DIR")] = OUT
    json: Annotated[bool, _running("Print one JSON document.", None, "--json")] = False

    def budget(self, usual_seconds: float | None = None) -> Budget:
        """Start the clock."""
        return Budget.of(self.limits(), usual_seconds)

    def limits(self) -> Limits:
        """With no time limit unless one was given, so that a function's own default holds."""
        limits = Limits(jobs=self.jobs, memory=self.memory, progress=meter)
        return limits if self.time_limit is None else limits | Limits(time_limit=self.time_limit)

    def folder(self) -> Path:
        """The output folder, made now so that a bad one is refused before any work is done."""
        return make_folder(self.out)

    def tell(self, blocks: Iterable[Block]) -> None:
        """Show results, unless JSON is wanted."""
        if not self.json:
            show(blocks)

    def finish(self, fields: Fields, blocks: Iterable[Block] = ()) -> None:
        """End a command with its results, as text or as JSON."""
        self.tell(blocks)
        if self.json:
            meter.clear()
            print(as_json(fields), end="", flush=True)


@dataclass
class ReportFlags(RunFlags):
    """Those, for a command that writes a report or a page."""

    name: Annotated[
        str | None, _running("The report's name, in place of the command's own.", "NAME")
    ] = None

    def stem(self, usual: str) -> str:
        if self.name is not None and not re.fullmatch(r"\w[\w -]*", self.name):
            raise InputError(f"--name takes letters, digits and hyphens, not {self.name!r}.")
        return self.name or usual

    def folder_for(self, usual: str) -> Path:
        """The output folder, so that a file in the report's way is found before any work."""
        endings = ("csv", "json", "md", "html")
        require_free(self.folder(), [f"{self.stem(usual)}.{ending}" for ending in endings])
        return self.out


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Make a function into a command for Typer.

    A parameter such as `run_flags: RunFlags` is a group of flags. Typer sees the group's fields as
    parameters, and the function gets them back as one object.
    """
    own = inspect.signature(function).parameters
    groups: dict[str, Any] = {
        name: one.annotation for name, one in own.items() if is_dataclass(one.annotation)
    }
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    flat: list[inspect.Parameter] = []
    for name, parameter in own.items():
        flat += members[name].values() if name in groups else [parameter]

    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in members[name]})
        work = values["run_flags"].out / "work" if "run_flags" in values else None
        may_resume = work is not None and work.is_dir()
        for line in climb_notes((values.get("chooser") or "").split(","), values.get("misses")):
            note(line)
        try:
            function(**values)
        except ContradictionError as error:
            remedy = f"If the saved work is false, delete {work}." if may_resume else OWN_FAULT
            raise ContradictionError(f"{error} {remedy}") from error
        except BrokenPipeError:  # the reader has seen enough, and nothing more may be flushed
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise SystemExit(PIPE_CLOSED) from None
        except EOFError as error:  # Typer would take it for the user's, and exit with 1
            raise OSError(f"a file ended too soon ({error})") from error

    signature = inspect.Signature([one.replace(kind=one.KEYWORD_ONLY) for one in flat])
    run.__dict__["__signature__"] = signature
    run.__annotations__ = {one.name: one.annotation for one in flat}
    run.__name__ = function.__name__
    run.__doc__ = function.__doc__
    return run


def _announced(words: WordList) -> WordList:
    for line in (words.summary, *words.notes):
        note(line)
    return words
