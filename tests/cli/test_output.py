"""A command's files never destroy others, and come whole or not at all."""

import resource
import subprocess
import sys
from pathlib import Path

import pytest

from equilibrium.support.files import write_atomically
from tests.paths import COMMAND

pytestmark = pytest.mark.usefixtures("nine")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("[!.]*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("levels --guesser greedy --words levels.csv", "levels.csv"),
        ("compare --words nine.txt", "compare.md"),
        ("fair --words nine.txt", "fair-climb/climb.csv"),
        ("page --words nine.txt", "play.html"),
        ("prove --words nine.txt", "proofs/words.txt"),
    ],
)
def test_a_users_file_is_never_replaced(cli, line, name):
    write_atomically(name, "bill\nfill\nhill\n")
    result = cli(line, "--out", ".")
    assert (result.status, f"{name} is in the way" in result.err) == (2, True)
    assert Path(name).read_text() == "bill\nfill\nhill\n"


def test_a_report_is_replaced_unless_it_is_read_or_has_been_edited(cli):
    assert [cli("hardest --words nine.txt").status for _ in range(2)] == [0, 0]
    before = contents("results")
    assert (
        "this run reads it" in cli("hardest --weight-column none --words results/hardest.csv").err
    )
    assert contents("results") == before
    Path("results/hardest.md").write_text("My notes")
    assert "it has changed" in cli("hardest --words nine.txt").err


def test_a_report_from_before_the_record_is_replaced(cli):
    cli("hardest --words nine.txt")
    Path("results/.written.json").unlink()
    assert cli("hardest --words nine.txt --misses 2").status == 0


@pytest.mark.parametrize("command", ["solve", "optimal", "climb"])
def test_a_file_that_is_named_for_a_game_holds_that_game_only(cli, command):
    for name, text in {"a/w.csv": "bill\nfill\n", "b/w.csv": "ball\nfall\n"}.items():
        write_atomically(name, text)
    Path("w.csv").write_text("word,category\nbill,a\nfill,a\nball,b\nfall,b\n")
    lists = ["a/w.csv", "b/w.csv", "w.csv --category a", "w.csv --category b", "a/w.csv"]
    rows = [cli(f"{command} --json --words {words}").row for words in lists]
    files = [row.get("strategy_file") or row["distribution_file"] for row in rows]
    assert (len(set(files)), files[0]) == (4, files[-1])
    assert ["bill" in Path(file).read_text() for file in files] == [True, False, True, False, True]


@pytest.mark.parametrize("command", ["levels --guesser greedy", "climb", "export"])
def test_a_full_disk_is_an_error_and_leaves_the_old_files(cli, command):
    assert cli(f"{command} --words nine.txt").status == 0
    before = {path: text for path, text in contents("results").items() if "work" not in path.parts}
    done = subprocess.run(
        [*COMMAND, *command.split(), "--words", "nine.txt", "--exclude", "-"],
        input=b"belt\n",
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert (done.returncode, b"Cannot write" in done.stderr) == (2, True)
    assert before.items() <= contents("results").items()
    assert not list(Path("results").rglob("*.tmp"))


def test_the_next_run_removes_a_killed_runs_drafts(cli):
    script = "import os, equilibrium as eq; os.fsync = lambda _: os._exit(9); "
    subprocess.run([sys.executable, "-c", script + "eq.export('nine.txt', misses=3)"])
    assert list(Path("results").rglob("*.tmp"))
    assert cli("export --words nine.txt --misses 3").status == 0
    assert not list(Path("results").rglob("*.tmp"))
