"""A report on disk: one self-contained HTML page, and the same as Markdown, CSV and JSON."""

import base64
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from equilibrium.report.tables import Table, as_csv, as_json
from equilibrium.report.terms import GAME, glossary
from equilibrium.report.text import markdown, printable
from equilibrium.support.files import PathLike, locked, write_atomically, write_or_beside
from equilibrium.support.results import Fields


@dataclass
class Picture:
    """A figure. `name` goes into its file's name. One with no `png` is left out."""

    name: str
    title: str = ""
    caption: str = ""
    png: bytes = b""


@dataclass(frozen=True)
class Report:
    """All that a report says. `name` is the stem of its files.

    The page folds away all but the first two `sections`.
    """

    name: str
    title: str
    answer: Sequence[str]  # in plain words
    sections: Sequence[Table | Picture]
    document: Fields  # for JSON
    records: Sequence[Fields]  # for CSV
    question: str
    checking: str  # where the words are from, and how to check the answer
    terms: Collection[str] = ()  # those that the glossary at its foot is to explain

    @property
    def introduction(self) -> str:
        return f"{GAME} {self.question}"

    @property
    def glossary(self) -> list[str]:
        return glossary(self.terms)

    def write(self, out: PathLike) -> dict[str, Path | None]:
        """Write every form that can be written, and return their paths by suffix."""
        folder = Path(out)
        pictures = {self._file(one): one.png for one in self.sections if isinstance(one, Picture)}
        files: dict[str, str | bytes] = {
            **pictures,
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
        paragraphs = [self.introduction, *self.answer, self.checking]
        parts = [f"# {markdown(self.title)}", *map(markdown, paragraphs)]
        for section in self._shown():
            parts.append(f"## {markdown(section.title)}")
            if isinstance(section, Table):
                parts.append(section.as_markdown())
            else:
                parts += [
                    f"![{markdown(section.title)}]({self._file(section)})",
                    markdown(section.caption),
                ]
        if self.glossary:
            parts += ["## Terms", "\n".join(f"- {markdown(line)}" for line in self.glossary)]
        return "\n\n".join(filter(None, parts)) + "\n"

    def as_html(self) -> str:
        template = templates("equilibrium.report").get_template("page.html")
        return template.render(report=self, sections=self._shown())

    def _shown(self) -> list[Table | Picture]:
        return [one for one in self.sections if (one.rows if isinstance(one, Table) else one.png)]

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
