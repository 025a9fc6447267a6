"""A fault of the machine gets a remedy or one message: no traceback, and never status 1."""

import ast
import importlib
import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core.dispatcher import Dispatcher

import equilibrium as eq
from equilibrium.support.jit import kernel_files
from tests.paths import COMMAND, ROOT


def run(*command, **environment):
    done = subprocess.run(command, capture_output=True, env=os.environ | environment)
    assert b"Traceback" not in done.stderr
    return done


def test_an_unwritable_kernel_cache_costs_only_time(tmp_path):
    Path("file").touch()
    Path("small.py").write_text(
        "from equilibrium.support.jit import kernel\n@kernel\ndef one(): return 1\nprint(one())"
    )
    done = run(sys.executable, "small.py", NUMBA_CACHE_DIR=str(tmp_path / "file" / "no folder"))
    assert done.stdout.strip() == b"1"


def test_the_caches_name_covers_every_constant_that_a_kernel_reads():
    """Otherwise a changed constant would leave old machine code in use."""
    covered = {".".join(one.relative_to(ROOT).with_suffix("").parts): one for one in kernel_files()}
    sources = set()
    for name, file in covered.items():
        values = vars(importlib.import_module(name)).values()
        read = {n for one in values if isinstance(one, Dispatcher) for n in one.__code__.co_names}
        imports = [one for one in ast.parse(file.read_text()).body if type(one) is ast.ImportFrom]
        for one in imports:
            for name in read & {alias.name for alias in one.names}:
                is_module = f"{one.module}.{name}" in sys.modules
                sources.add(f"{one.module}.{name}" if is_module else one.module)
    assert "equilibrium.support.intrinsics" in sources
    assert {one for one in sources if one.startswith("equilibrium")} <= set(covered)


def test_work_that_cannot_be_saved_stops_nothing(cli, nine):
    Path("results").mkdir()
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


def test_a_terminal_without_utf_8_gets_plain_characters(nine):
    line = "wordle hint bell=bbgg --answers nine.txt"
    assert run(*COMMAND, *line.split(), PYTHONIOENCODING="ascii").stdout.startswith(b"..GG  bell")


@pytest.mark.parametrize("line", ["words --list", "tiers", "tiers --json"])
def test_a_closed_pipe_is_not_taken_for_a_false_claim(nine, line):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "equilibrium", *line.split(), "--words", "nine.txt"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, b"Error" in done.stderr) == (141, False)
