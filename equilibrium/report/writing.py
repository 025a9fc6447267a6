"""Writing any result's report."""

from pathlib import Path

from equilibrium.report import comparison, difficulty, fairness
from equilibrium.studies.compare import Comparison
from equilibrium.studies.fair.rows import Fairness
from equilibrium.studies.levels import Levels
from equilibrium.support.arguments import refusal
from equilibrium.support.files import PathLike


def write(result: Fairness | Comparison | Levels, out: PathLike) -> Path | None:
    """Write a result's report: an HTML page, with its Markdown, CSV, JSON and figures.

    Parameters
    ----------
    result : Fairness, Comparison or Levels
        The result of `fair`, `compare` or `levels`.
    out : path
        The folder to write in. A file that cannot be replaced is written beside its name, or else
        left out with a warning.

    Returns
    -------
    Path or None
        The page, if it could be written.

    Examples
    --------
    >>> result = eq.compare(["bill", "fill", "hill"], guessers="greedy")
    >>> eq.report.write(result, "results").name
    'compare.html'
    """
    if not isinstance(result, Fairness | Comparison | Levels):
        raise refusal("result", "the result of fair, compare or levels", result)
    if isinstance(result, Fairness):
        return fairness.report(result).write(out)["html"]
    if isinstance(result, Levels):
        return difficulty.report(result).write(out)["html"]
    return comparison.report(result).write(out)["html"]
