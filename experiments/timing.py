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


def run(line: str, folder: Path, **environment: str) -> Run:
    """Run `equilibrium LINE --json` in that folder. It finds no saved work."""
    print(f"equilibrium {line}", flush=True)
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "equilibrium", *shlex.split(line), "--json", "--out", out]
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-S", "-c", _MEASURE, *command],
            stdout=subprocess.PIPE,
            text=True,
            check=True,
            cwd=folder,
            env=os.environ | environment,
        )
        wall = time.perf_counter() - start
    document, peak = done.stdout.splitlines()
    return Run(
        json.loads(document), wall, int(peak) / (2**20 if sys.platform == "darwin" else 1024)
    )


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{cpu_count()} cores of {model[1] if model else platform.machine()}, "
        f"{platform.system()}, Python {platform.python_version()} and Numba {version('numba')}"
    )
