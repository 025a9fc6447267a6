"""What every command does: take its flags, read its words, and show or write its result."""

import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

import equilibrium as eq
from equilibrium.cli.flags import HANGMAN_READING, HOUSE_RULES, RUNNING, WORDS
from equilibrium.cli.terminal import meter, note, show
from equilibrium.report.recipe import flag
from equilibrium.report.tables import Block, as_json
from equilibrium.report.text import climb_notes
from equilibrium.support.errors import ContradictionError, InputError
from equilibrium.support.files import require_free
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import Fields
from equilibrium.words.letters import Spelling
from equilibrium.words.loading import load_words
from equilibrium.words.wordlist import WordList

if TYPE_CHECKING:
    from equilibrium.report.page import Report

OWN_FAULT = "No saved work was used, so this is a fault in hangman-equilibrium. Please report it."
NO_LANGUAGE = (
    "The words do not seem to be English. Until --language names their language, accented letters "
    "are kept apart, and ordinary players' habits come from the list itself."
)
READING_HELP = "`equilibrium words --help` lists the options for reading a word file."

Answer = TypeVar("Answer")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(eq.__version__, message="hangman-equilibrium %(version)s")
def equilibrium() -> None:
    """Settles hangman: equilibria, optimal guessers and the fair number of misses."""


def command(
    *own: click.Parameter,
    group: click.Group = equilibrium,
    shown: Sequence[click.Option] = (WORDS, *HOUSE_RULES),
    unshown: Sequence[click.Option] = HANGMAN_READING,
) -> Callable[[Callable[..., None]], None]:
    """Make a function a command. It gets a `Run`, and each of its `own` flags as a keyword.

    The flags for reading its words are `shown` in its help, or `unshown`.
    """
    hidden = [copy(one) for one in unshown]
    for one in hidden:
        one.hidden = True

    def register(function: Callable[..., None]) -> None:
        def call(**values: Any) -> None:
            reading = {str(one.name): values.pop(str(one.name)) for one in (*shown, *unshown)}
            running = {str(one.name): values.pop(str(one.name)) for one in RUNNING}
            run = Run(values.pop("name", None), function.__name__, reading, **running)
            named = values.get("chooser") or values.get("choosers") or ""
            for line in climb_notes(named.split(","), values.get("misses")):
                note(line)
            work = run.out / "work"
            remedy = f"If the saved work is false, delete {work}." if work.is_dir() else OWN_FAULT
            try:
                function(run, **values)
            except ContradictionError as error:
                raise ContradictionError(f"{error} {remedy}") from error

        group.command(
            function.__name__,
            params=[*own, *shown, *hidden, *RUNNING],
            help=function.__doc__,
            short_help=(function.__doc__ or "").partition("\n")[0],
            epilog=READING_HELP if hidden else None,
        )(call)

    return register


class Run:
    """A command under way. The clock of its time limit starts when it is made."""

    def __init__(self, name: str | None, command: str, reading: Fields, **running: Any) -> None:
        if name is not None and not re.fullmatch(r"\w[\w -]*", name):
            raise InputError(f"--name takes letters, digits and hyphens, not {name!r}.")
        self.name = name or {"page": "play"}.get(command, command)
        self.sources: tuple[str, ...] = reading.pop("words", ())
        self.reading = {name: value for name, value in reading.items() if value is not None}
        self.out: Path = running["out"]
        self.json: bool = running["json"]
        self.seed: int | None = running["seed"]
        self.time_limit: float | None = running["time_limit"]
        # With no time limit here, a function's own holds.
        self.limits = Limits(jobs=running["jobs"], memory=running["memory"], progress=meter)
        self.budget = Budget.of(self.limits | Limits(time_limit=self.time_limit))
        if self.time_limit is not None:
            self.limits = self.budget.limits

    def words(self, *sources: str, **changes: Any) -> WordList:
        """The list that was named, or else those sources, read by the flags."""
        words = _announced(load_words(*sources or self.sources, **self.reading | changes))
        if changes.get("keep_marks") and not (words.is_english or words.spelling.code):
            note(NO_LANGUAGE)
        return words

    def beside(self, source: str | None, spelling: Spelling) -> WordList | None:
        """A second list, spelled like the main one. The main file's layout does not apply."""
        if source is None:
            return None
        options = {name: name in self.reading for name in ("keep_phrases", "keep_marks")}
        try:
            return _announced(load_words(source, **spelling.options | options))
        except InputError:
            if not (encoding := self.reading.get("encoding")):
                raise
            return _announced(load_words(source, encoding=encoding, **spelling.options | options))

    def call(
        self, function: Callable[..., Answer], words: WordList | None = None, **options: Any
    ) -> Answer:
        """Call a function that takes a whole list, with the flags that every command has."""
        if words is None:
            is_human = "human" in map(options.get, ("guesser", "guessers", "against"))
            words = self.words(keep_marks=True) if is_human else self.words()
        if "vocabulary" in options:
            options["vocabulary"] = self.beside(options["vocabulary"], words.spelling)
        seed = {} if self.seed is None else {"seed": self.seed}
        return function(words, **{"out": self.out, **seed, **self.limits, **options})

    def make_room(self) -> None:
        """Find a bad folder, or a file in the report's way, before any work is done."""
        endings = ("csv", "json", "md", "html")
        require_free(self.out, [f"{self.name}.{ending}" for ending in endings])

    def study(
        self, function: Callable[..., Any], words: WordList | None = None, **options: Any
    ) -> None:
        """Call such a function, and publish its result."""
        self.make_room()
        self.publish(self.report(self.call(function, words, **options)))

    def report(self, result: Any) -> "Report":
        from equilibrium.report.page import report_of

        report = report_of(result, self.out, self.budget)
        renamed = "" if self.name == report.name else f" {flag('name', self.name)}"
        return replace(report, name=self.name, command=report.command + renamed)

    def publish(self, report: "Report") -> None:
        """The files come first, so that a closed pipe loses nothing."""
        page = report.write(self.out)
        tables = [table for table in report.shown or [report.table, *report.more] if table.rows]
        check = [
            f"How to check: {report.check.text}",
            *(f"  {one}" for one in report.check.commands),
        ]
        self.finish(
            report.document | {"report_file": page, "csv_file": page.with_suffix(".csv")},
            [*tables, "", report.lead, *report.remarks, "", *check],
        )
        note(f"The report is {page}, with Markdown, CSV and JSON beside it.")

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


def _announced(words: WordList) -> WordList:
    for line in (words.summary, *words.notes):
        note(line)
    return words
