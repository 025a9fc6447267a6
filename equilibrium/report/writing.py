"""Writing any result's report."""

from pathlib import Path

from equilibrium.report import comparison, difficulty, fairness
from equilibrium.studies.compare import Comparison
from equilibrium.studies.fair.rows import Fairness
from equilibrium.studies.levels import Levels
from equilibrium.support.files import PathLike


def write(result: Fairness | Comparison | Levels, out: PathLike) -> Path | None:
    """Write the page, with its Markdown, CSV, JSON and figures, and return the page's path.

    A file that cannot be replaced is written beside its name, or else left out with a warning.
    """
    if isinstance(result, Fairness):
        return fairness.report(result).write(out)["html"]
    if isinstance(result, Levels):
        return difficulty.report(result).write(out)["html"]
    return comparison.report(result).write(out)["html"]
