"""Pages that several scripts share. Each script rewrites its own section."""

import re
from functools import partial
from pathlib import Path

from equilibrium.support.files import write_atomically
from experiments import REPORTS

PEOPLE = """# The models of players, tested

[Methods](../docs/methods.md#ordinary-players) describes the models. Each section names its script.
"""


def write_section(path: Path, introduction: str, title: str, text: str) -> None:
    earlier = re.split(r"(?m)^## ", path.read_text("utf-8"))[1:] if path.exists() else []
    sections = {section.split("\n")[0]: section.rstrip() for section in earlier}
    sections[title] = f"{title}\n\n{text}"
    page = introduction + "".join(f"\n## {sections[name]}\n" for name in sorted(sections))
    print("Wrote", write_atomically(path, page))


write_on_people = partial(write_section, REPORTS / "people.md", PEOPLE)
