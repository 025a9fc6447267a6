"""A report on disk: one self-contained HTML page, and the same as Markdown, CSV and JSON."""

import base64
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from equilibrium.report.tables import Table, as_csv, as_json
from equilibrium.report.terms import GAME, glossary
from equilibrium.report.text import markdown, printable
from equilibrium.support.files import PathLike, locked, write_atomically, write_or_beside
from equilibrium.support.results import Fields

THEME = Path(__file__).with_name("templates") / "theme.css"  # the colours of every page


@dataclass
class Picture:
    """A figure. `name` goes into its file's name. One with no `png` is left out."""

    name: str
    title: str = ""
    caption: str = ""
    png: bytes = b""


class Check(NamedTuple):
    """How a reader can check an answer: a sentence or two, and the commands to type."""

    text: str
    commands: Sequence[str]


@dataclass(frozen=True)
class Report:
    """All that a report says, in the order in which it says it. `name` is the stem of its files."""

    name: str
    title: str
    lead: str  # the answer, in a sentence or two
    table: Table  # the answer, narrow enough for a phone
    remarks: Sequence[str]  # whom it is for, and how far it can be trusted
    figure: Picture | None
    check: Check
    details: Sequence[Table | Picture]  # which the page folds away
    source: str  # where the words are from, and any last remark
    terms: Collection[str]  # those that the glossary at its foot is to explain
    document: Fields  # for JSON
    records: Sequence[Fields]  # for CSV

    @property
    def glossary(self) -> list[str]:
        return [GAME, *glossary(self.terms)]

    @property
    def shown_details(self) -> list[Table | Picture]:
        return [one for one in self.details if (one.rows if isinstance(one, Table) else one.png)]

    def write(self, out: PathLike) -> dict[str, Path | None]:
        """Write every form that can be written, and return their paths by suffix."""
        folder = Path(out)
        pictures = [one for one in (self.figure, *self.details) if isinstance(one, Picture)]
        files: dict[str, str | bytes] = {
            **{self._file(picture): picture.png for picture in pictures},
            f"{self.name}.json": as_json(self.document),
            f"{self.name}.csv": as_csv(self.records),
            f"{self.name}.md": self.as_markdown(),
            f"{self.name}.html": self.as_html(),
        }
        paths = {}
        with locked(folder):
            for name, contents in files.items():
                if contents:
                    write = partial(write_atomically, contents=contents)
                    paths[name.rpartition(".")[2]] = write_or_beside(write, folder / name)
                else:  # an earlier run's picture would be taken for this one's
                    with suppress(OSError):
                        (folder / name).unlink()
        return paths

    def as_markdown(self) -> str:
        parts = [f"# {markdown(self.title)}", markdown(self.lead), self.table.as_markdown()]
        parts += map(markdown, self.remarks)
        if self.figure and self.figure.png:
            parts += self._section(self.figure)
        commands = "\n".join(f"    {printable(command)}" for command in self.check.commands)
        parts += ["## How to check", markdown(self.check.text), commands]
        for section in self.shown_details:
            parts += self._section(section)
        terms = "\n".join(f"- {markdown(line)}" for line in self.glossary)
        parts += ["## Terms", terms, markdown(self.source)]
        return "\n\n".join(filter(None, parts)) + "\n"

    def as_html(self) -> str:
        return templates("equilibrium.report").get_template("page.html").render(report=self)

    def _section(self, section: Table | Picture) -> list[str]:
        title = markdown(section.title)
        if isinstance(section, Table):
            return [f"## {title}", section.as_markdown()]
        return [f"## {title}", f"![{title}]({self._file(section)})", markdown(section.caption)]

    def _file(self, picture: Picture) -> str:
        return f"{self.name}-{picture.name}.png"


def templates(package: str) -> Environment:
    """A package's templates. Whatever fills them stays text, unless it is marked as safe."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: value if hasattr(value, "__html__") else printable(str(value)),
        trim_blocks=True,
    )
    environment.filters["base64"] = lambda data: base64.b64encode(data).decode()
    return environment
