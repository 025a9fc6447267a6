import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
INPUTS = DATA / "inputs"
STORED = DATA / "stored"
COMMAND = [sys.executable, "-m", "equilibrium"]
