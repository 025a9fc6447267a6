"""Studies and benchmarks. Run one from the project's folder: `python -m experiments.NAME`."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
REPORTS = ROOT / "reports"
