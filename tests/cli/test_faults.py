"""A fault of the machine gets a remedy or one message: no traceback, and never status 1."""

import json
import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.exact.search import branch_and_bound, pruning
from equilibrium.game import workspace
from equilibrium.support import jit as cache, limits as machine
from equilibrium.support.files import locked
from equilibrium.support.jit import digest_of, kernel
from equilibrium.support.limits import Budget
from tests.paths import COMMAND, ROOT

# It compiles one small kernel.
SPLIT = (
    "import equilibrium as eq, numpy as np; "
    "print(eq.Positions.of([3], [4, 5]).select(np.array([1])).sizes)"
)


def run(*command, **environment):
    done = subprocess.run(command, capture_output=True, env=os.environ | environment)
    assert b"Traceback" not in done.stderr
    return done


def play_with_cache(folder):
    return run(sys.executable, "-c", SPLIT, NUMBA_CACHE_DIR=str(folder)).stdout.strip()


def flip_a_bit(data):
    return data[:-999] + bytes([data[-999] ^ 1]) + data[-998:]


def test_a_damaged_kernel_cache_costs_only_time(tmp_path):
    assert play_with_cache(tmp_path) == b"[2]"
    for pattern, damage in (("*.nbc", flip_a_bit), ("*.nbi", lambda _: b"")):
        [file] = tmp_path.rglob(pattern)
        damaged = damage(file.read_bytes())
        file.write_bytes(damaged)
        assert play_with_cache(tmp_path) == b"[2]"
        assert file.read_bytes() != damaged


def test_an_unwritable_kernel_cache_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert play_with_cache(tmp_path / "file" / "no folder") == b"[2]"
    assert not list((ROOT / "equilibrium").rglob("*.nbi"))


def test_with_no_home_folder_nothing_is_cached_and_all_else_works(monkeypatch, caplog):
    def homeless(_):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr("platformdirs.user_cache_path", homeless)
    monkeypatch.setattr(cache, "_warn_unwritable", cache._warn_unwritable.__wrapped__)
    assert kernel(lambda number: number + 1)(1) == 2
    assert "Set NUMBA_CACHE_DIR" in caplog.text
    monkeypatch.setattr("equilibrium.people.speller.FEWEST_CACHED", 0)
    assert eq.hint(["zoo"], "ca_", guesser="speller", vocabulary=["cat", "cot"]).letter == "t"
    assert list(Path().iterdir()) == []


def test_a_lock_that_another_user_made_still_keeps_runs_apart(monkeypatch):
    """In a sticky folder filelock may not open it, and it is then taken as a reader."""

    def refuse(*_, **__):
        raise PermissionError

    inside = threading.Event()

    def enter():
        with locked("shared"):
            inside.set()

    with locked("shared"):
        monkeypatch.setattr("filelock.FileLock", refuse)
        other = threading.Thread(target=enter)
        other.start()
        assert not inside.wait(0.3)
    other.join()
    assert inside.is_set()


@pytest.mark.parametrize(("module", "name"), [(pruning, "UNLIMITED"), (workspace, "LANES")])
def test_a_kernels_digest_covers_the_constants_compiled_into_it(monkeypatch, module, name):
    before = digest_of(branch_and_bound.answer.py_func)
    monkeypatch.setattr(module, name, 99)
    assert digest_of(branch_and_bound.answer.py_func) != before


def test_work_that_cannot_be_locked_or_saved_stops_nothing(cli, nine):
    Path("results", ".lock", "in use").mkdir(parents=True)
    Path("results", "work").write_text("not a folder")
    result = cli("fair --words nine.txt --json")
    assert "not being saved" in result.err
    assert json.loads(Path("results/fair.json").read_text())["results"][0]["proved"]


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
