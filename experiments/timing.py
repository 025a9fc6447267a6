"""Timing whole commands for the benchmarks, each in a process and a folder of its own."""

import json
import os
import platform
import re
import shlex
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from joblib import cpu_count

from experiments import ROOT

# A new process starts with its parent's peak memory, so a small one stands in between.
_MEASURE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Run(NamedTuple):
    document: dict[str, Any]
    wall: float  # seconds, with start-up and files
    megabytes: float  # at the peak

    @property
    def row(self) -> dict[str, Any]:
        return dict(self.document["results"][0])

    @property
    def proved(self) -> str:
        """Of a run of `fair`."""
        rows = self.document["results"]
        return f"{sum(row['proved'] for row in rows)} of {len(rows)} rows proved"


def run(
    line: str, words: str | Path | None = None, checkout: Path = ROOT, **environment: str
) -> Run:
    """Run `equilibrium LINE --json` from that checkout of the project. It finds no saved work."""
    print(f"{checkout.name}: equilibrium {line}", flush=True)
    environment |= {"PYTHONPATH": str(checkout)}
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-P", "-m", "equilibrium", *shlex.split(line)]
        command += ["--json", "--out", out]
        command += ["--words", str(words)] if words else []
        start = time.perf_counter()
        output = _output([sys.executable, "-S", "-c", _MEASURE, *command], **environment)
        wall = time.perf_counter() - start
    document, peak = output.splitlines()
    return Run(
        json.loads(document), wall, int(peak) / (2**20 if sys.platform == "darwin" else 1024)
    )


def prototype_seconds(program: Path, *arguments: object) -> float:
    """The time that the prototype reports, in the JSON on its last line."""
    return float(
        json.loads(_output([str(program), *map(str, arguments)]).splitlines()[-1])["seconds"]
    )


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{cpu_count()} cores of {model[1] if model else platform.machine()}, "
        f"{platform.system()}, Python {platform.python_version()} and Numba {version('numba')}"
    )


def _output(command: list[str], **environment: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    if done.returncode:
        raise RuntimeError(f"{shlex.join(command)} failed:\n{done.stderr}")
    return done.stdout
