import json
from dataclasses import dataclass

import pytest

import equilibrium as eq
from equilibrium.cli.main import run


@pytest.fixture(scope="session")
def english():
    return eq.load_words("english")


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def row(self):
        [row] = self.json["results"]
        return row


@pytest.fixture
def cli(capsys):
    """Run a command in this process. The first argument is split at its spaces."""

    def invoke(line, *more):
        capsys.readouterr()
        status = run([*line.split(), *map(str, more)])
        return Outcome(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def nine(tmp_path):
    """The tutorial's list, as the file nine.txt."""
    words = ["bill", "fill", "hill", "ball", "fall", "hall", "bell", "fell", "belt"]
    (tmp_path / "nine.txt").write_text("\n".join(words))
    return words
