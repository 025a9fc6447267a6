"""A report on disk: one self-contained HTML page, and the same as Markdown, CSV and JSON."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from equilibrium.report.charts import Picture
from equilibrium.report.tables import Table, as_csv, as_json
from equilibrium.report.text import markdown, printable
from equilibrium.support.files import PathLike, locked, write_atomically, write_or_beside
from equilibrium.support.results import Fields


@dataclass(frozen=True)
class Report:
    """`name` is the stem of its files. A picture with nothing drawn is left out."""

    name: str
    title: str
    answer: Sequence[str]  # in plain words
    sections: Sequence[Table | Picture]
    document: Fields  # for JSON
    records: Sequence[Fields]  # for CSV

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
        parts = [f"# {markdown(self.title)}", *map(markdown, self.answer)]
        for section in self._shown():
            parts.append(f"## {markdown(section.title)}")
            if isinstance(section, Table):
                parts.append(section.as_markdown())
            else:
                parts += [
                    f"![{markdown(section.title)}]({self._file(section)})",
                    markdown(section.caption),
                ]
        return "\n\n".join(parts) + "\n"

    def as_html(self) -> str:
        templates = Environment(
            loader=PackageLoader("equilibrium.report"),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=lambda value: printable(str(value)),
            trim_blocks=True,
        )
        templates.filters["base64"] = lambda data: base64.b64encode(data).decode()
        return templates.get_template("page.html").render(report=self, sections=self._shown())

    def _shown(self) -> list[Table | Picture]:
        return [one for one in self.sections if (one.rows if isinstance(one, Table) else one.png)]

    def _file(self, picture: Picture) -> str:
        return f"{self.name}-{picture.name}.png"
