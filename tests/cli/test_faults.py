"""A fault of the machine gets a remedy or one message: no traceback, and never status 1."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.game import workspace
from equilibrium.native.cache import digest_of
from equilibrium.search import branch_and_bound, pruning
from equilibrium.support import machine
from equilibrium.support.budget import Budget
from tests.paths import COMMAND, ROOT

GREEDY = "import equilibrium as eq; print(eq.evaluate(eq.Game(['ab', 'cd'])).expected_misses)"


def run(*command, **environment):
    done = subprocess.run(command, capture_output=True, env=os.environ | environment)
    assert b"Traceback" not in done.stderr
    return done


def test_a_damaged_or_unwritable_kernel_cache_costs_only_time(tmp_path):
    def play(folder):
        return run(sys.executable, "-c", GREEDY, NUMBA_CACHE_DIR=str(folder)).stdout.strip()

    assert play(tmp_path) == b"0.5"
    for pattern, kept in (("*.nbc", 100), ("*.nbi", 0)):
        [file] = tmp_path.rglob(pattern)
        file.write_bytes(file.read_bytes()[:kept])
        assert play(tmp_path) == b"0.5"
        assert file.stat().st_size > kept
    assert play(file / "no folder") == b"0.5"
    assert not list((ROOT / "equilibrium").rglob("*.nbi"))


@pytest.mark.parametrize(("module", "name"), [(pruning, "UNLIMITED"), (workspace, "LANES")])
def test_a_kernels_digest_covers_the_constants_compiled_into_it(monkeypatch, module, name):
    before = digest_of(branch_and_bound.answer.py_func)
    monkeypatch.setattr(module, name, 99)
    assert digest_of(branch_and_bound.answer.py_func) != before


def test_a_file_that_cannot_be_replaced_stops_nothing(cli, nine):
    for name in ("fair.csv", "fair.html", "nine-4-k2-equilibrium.csv", ".lock"):
        Path("results", name, "in use").mkdir(parents=True)
    Path("results", "work").write_text("not a folder")
    result = cli("fair --words nine.txt --json")
    assert result.json["report_file"] == str(Path("results", "fair-2.html"))
    assert "fair.csv cannot be replaced" in result.err
    assert "not being saved" in result.err
    assert json.loads(Path("results/fair.json").read_text())["results"][0]["proved"]
    row = cli("solve --words nine.txt --misses 2 --json").row
    assert Path(row["distribution_file"]).is_file()


def test_a_shared_folder_stays_open_to_everyone(nine):
    Path("shared").mkdir()
    Path("shared").chmod(0o777)
    eq.report.write(eq.fair(nine, out="shared"), "shared")
    made = [one for one in Path("shared").rglob("*") if one.is_dir() or one.name == ".lock"]
    assert len(made) >= 2
    assert all(one.stat().st_mode & stat.S_IWOTH for one in made)


@pytest.mark.parametrize("error", [OSError(28, "No space left"), EOFError(), ZeroDivisionError()])
def test_no_fault_is_taken_for_a_false_claim_or_a_goodbye(cli, monkeypatch, error):
    def fail(*_, **__):
        raise error

    for name, line in (("verify", "verify any.json"), ("set_up", "play")):
        monkeypatch.setattr(eq, name, fail)
        result = cli(line)
        assert (result.status, "Error:" in result.err, "Goodbye" in result.out) == (2, True, False)


@pytest.mark.parametrize(
    "files",
    [
        {"job/cpu.max": "50000 100000", "job/memory.max": "314572800",
         "job/step/memory.max": "max"},
        {"cpu/cpu.cfs_quota_us": "100", "cpu/cpu.cfs_period_us": "100",
         "memory/memory.limit_in_bytes": "314572800"},
    ],
)  # fmt: skip
def test_the_defaults_respect_a_containers_limits(monkeypatch, tmp_path, files):
    for name, text in (files | {"own": "0::/job/step"}).items():
        eq.write_atomically(name, text)
    monkeypatch.setattr(machine, "GROUPS", tmp_path)
    monkeypatch.setattr(machine, "MEMBERSHIP", tmp_path / "own")
    for name in ("cores", "memory"):
        monkeypatch.setattr(machine, name, getattr(machine, name).__wrapped__)
    assert (Budget.of({}).jobs, Budget.of({}).memory) == (1, 100 << 20)


def test_a_terminal_without_utf_8_gets_plain_characters(nine):
    line = "wordle hint bell=bbgg --answers nine.txt"
    assert run(*COMMAND, *line.split(), PYTHONIOENCODING="ascii").stdout.startswith(b"..GG  bell")
