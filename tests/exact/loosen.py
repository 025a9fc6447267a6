"""Loosen each pruning rule a little, in a copy of the project, and see a test fail."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.paths import ROOT

RULES = Path("equilibrium", "exact", "search", "pruning.py")
TESTS = "tests/exact/test_pruning.py"
# Each rule's text, and a version that claims slightly too much.
LOOSENINGS = {
    "settled": ("size <= lives and", "size <= lives + 1 and"),
    "dominance": ("part.start + part.size):", "part.start + part.size - (part.size > 4)):"),
    "cover": ("bound += weight", "bound += 1.01 * weight // 1"),
    "pass": ("return passed - hit", "return passed - 0.9 * hit // 1"),
    "last life": ("return weight - gain", "return weight - 0.98 * gain // 1"),
    "informed, for misses": ("return parts if", "return 1.02 * parts // 1 if"),
    "informed, for wins": ("parts - miss.bound", "parts - 0.9 * miss.bound // 1"),
    "hint": ("return parts_alone", "return 1.02 * parts_alone // 1"),
    "too rare": ("missed > hit * (", "missed > 0.88 * hit * ("),
    "too rare, in a large alphabet": ("hit * (intrinsics.count_bits(risky) - 1)", "hit * 4"),
}


def loosened_copy(rule: str, folder: Path) -> dict[str, str]:
    """Copy the project there, and return the environment that runs the copy."""
    for name in ("equilibrium", "tests", "wordlists"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "pyproject.toml", folder)
    text = (ROOT / RULES).read_text()
    sound, loose = LOOSENINGS[rule]
    if text.count(sound) != 1:
        raise LookupError(f"{RULES} does not hold {sound!r} exactly once.")
    (folder / RULES).write_text(text.replace(sound, loose))
    return os.environ | {"PYTHONPATH": str(folder), "NUMBA_CACHE_DIR": str(folder / "kernels")}


def is_caught(rule: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        environment = loosened_copy(rule, Path(folder))
        command = [sys.executable, "-m", "pytest", "-q", TESTS]
        run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return run.returncode == 1 and " passed" in run.stdout  # and so it did compile


def main() -> None:
    missed = 0
    for rule in sys.argv[1:] or LOOSENINGS:
        caught = is_caught(rule)
        print(f"{rule}: {'a test fails' if caught else 'NO TEST FAILS'}", flush=True)
        missed += not caught
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
