"""A report on disk: one self-contained HTML page, and the same as Markdown, CSV and JSON."""

import base64
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Unpack

from jinja2 import Environment, PackageLoader, StrictUndefined

from equilibrium import __version__
from equilibrium.report.charts import Picture
from equilibrium.report.recipe import Check, Study
from equilibrium.report.tables import Table, as_csv, as_json
from equilibrium.report.text import GAME, credit, glossary, markdown, printable
from equilibrium.support.errors import refusal
from equilibrium.support.files import PathLike, write_files
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import Fields, Result, documented

PROGRAM = (
    "hangman-equilibrium is a free Python program under the MIT licence. To get it, copy its "
    "source folder, and run “pip install .” there."
)
THEME = Path(__file__).with_name("templates") / "theme.css"  # the colours of every page


class Section(NamedTuple):
    """Paragraphs, tables and figures under one heading, which is folded away unless it is open."""

    title: str
    parts: Sequence[str | Table | Picture]
    is_open: bool = False


@dataclass(frozen=True)
class Report:
    """All that a report says, in the order in which it says it. `name` is the stem of its files."""

    result: Study
    name: str
    title: str
    lead: str  # the answer, in a sentence or two
    table: Table  # the answer, narrow enough for a phone
    remarks: Sequence[str]  # whom it is for, and how far it can be trusted
    figure: Picture | None
    check: Check
    command: str  # that makes this report again
    details: Sequence[Table | Picture | Section]  # which the page folds away
    terms: Collection[str]  # those that the glossary at its foot is to explain
    more: Sequence[Table] = ()  # further tables of the answer, which are as narrow
    shown: Sequence[Table] = ()  # in a terminal, if more is wanted there than the answer's table
    fields: Fields = field(default_factory=dict)  # for JSON, beyond the result's own
    records: Sequence[Fields] = ()  # for CSV, in place of the result's rows
    attachments: Mapping[str, str] = field(default_factory=dict)  # further files, by name
    linked: "Report | None" = None  # which goes into a folder of its own

    @property
    def document(self) -> Fields:
        origin = {"version": __version__, "seed": self.seed, "command": self.command}
        return self.result.fields() | self.fields | origin | {"program": PROGRAM}

    @property
    def seed(self) -> object:
        return self.result.recipe.others.get("seed") or 0

    @property
    def terms_explained(self) -> list[str]:
        return [GAME, *glossary(self.terms)]

    @property
    def origin(self) -> str:
        """The small print, which the command follows."""
        return (
            f"{credit(self.result.name)} {PROGRAM} Version {__version__} made this report with "
            f"the seed {self.seed}, and this command makes it again:"
        )

    @property
    def sections(self) -> list[Section]:
        """The figure and the details, less any that are empty."""
        given = [Section(self.figure.title, [self.figure], is_open=True)] if self.figure else []
        for one in self.details:
            given.append(one if isinstance(one, Section) else Section(one.title, [one]))
        shown = (one._replace(parts=list(filter(_has_content, one.parts))) for one in given)
        return [section for section in shown if section.parts]

    @property
    def link(self) -> str:
        """The path of the linked report, without a suffix."""
        return f"{self.name}-{self.linked.name}/{self.linked.name}" if self.linked else ""

    def write(self, out: PathLike) -> Path:
        """Write every form, and return the page."""
        write_files(out, self.files())
        return Path(out, f"{self.name}.html")

    def files(self) -> dict[str, str | bytes]:
        """By name. The CSV comes first, since another program is likeliest to hold it open."""
        parts = [self.figure, *self.details, *(part for one in self.sections for part in one.parts)]
        pictures = {one.name: one for one in parts if isinstance(one, Picture)}.values()
        linked = self.linked.files() if self.linked else {}
        page = templates("equilibrium.report").get_template("page.html")
        return {
            f"{self.name}.csv": as_csv(self.records or self.result.rows()),
            f"{self.name}.json": as_json(self.document),
            f"{self.name}.md": self.as_markdown(),
            f"{self.name}.html": page.render(report=self),
            **{name: text for one in pictures for name, text in one.files(self.name).items()},
            **self.attachments,
            **{f"{Path(self.link).parent}/{name}": text for name, text in linked.items()},
        }

    def as_markdown(self) -> str:
        parts = [f"# {markdown(self.title)}", markdown(self.lead), self.table.as_markdown()]
        for table in filter(_has_content, self.more):
            parts += self._section(Section(table.title, [table]))
        parts += map(markdown, self.remarks)
        if self.linked:
            title = markdown(self.linked.title)
            parts.append(f"[{title}]({self.link}.md) has a report of its own.")
        commands = "\n".join(f"    {printable(command)}" for command in self.check.commands)
        parts += ["## How to check", markdown(self.check.text), commands]
        for section in self.sections:
            parts += self._section(section)
        parts += ["## Terms", "\n".join(f"- {markdown(line)}" for line in self.terms_explained)]
        parts += [markdown(self.origin), f"    {printable(self.command)}"]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _section(self, section: Section) -> Iterator[str]:
        yield f"## {markdown(section.title)}"
        for part in section.parts:
            if isinstance(part, str):
                yield markdown(part)
                continue
            if part.title != section.title:
                yield f"### {markdown(part.title)}"
            if isinstance(part, Table):
                yield part.as_markdown()
            else:
                yield f"![{markdown(part.title)}]({self.name}-{part.name}.svg)"
                yield markdown(part.caption)


@documented
def write(result: Result, out: PathLike, **limits: Unpack[Limits]) -> Path:
    """Write a result's report, and return its page. Its Markdown, CSV and JSON go beside that.

    The limits are for the optimal guesser, whose result a climb's report gives.

    Args:
        result: That of climb, climbs, fair, compare, levels, hardest, openers or calibrate.
        out: The folder to write in. A file that is there is replaced only if this package wrote it.

    >>> result = eq.compare(["bill", "fill", "hill"], guessers="greedy")
    >>> eq.report.write(result, "results").name
    'compare.html'
    """
    return report_of(result, out, Budget.of(limits)).write(out)


def report_of(result: Result, out: PathLike, budget: Budget) -> Report:
    """The report as it is to stand in that folder."""
    study = result.as_study() if hasattr(result, "as_study") else result  # one climb has that
    if not isinstance(study, Study):
        wanted = "the result of climb, fair, compare, levels, hardest, openers or calibrate"
        raise refusal("result", wanted, result)
    study = replace(study, recipe=replace(study.recipe, out=Path(out)))
    report: Report = import_module(study.report_module).report(study, budget)
    return report


def _has_content(part: str | Table | Picture) -> bool:
    return isinstance(part, str) or bool(part.rows)


@cache
def templates(package: str) -> Environment:
    """A package's templates. Whatever fills them stays text, unless it is marked as safe."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: value if hasattr(value, "__html__") else printable(str(value)),
        trim_blocks=True,
    )
    environment.filters["base64"] = lambda text: base64.b64encode(text.encode()).decode()
    return environment
