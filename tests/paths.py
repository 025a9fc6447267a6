import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
INPUTS = ROOT / "tests" / "data" / "inputs"
STORED = ROOT / "tests" / "data" / "stored"
COMMAND = [sys.executable, "-m", "equilibrium"]
