"""Writing any result's report."""

from pathlib import Path

from equilibrium.report import calibration, card, comparison, difficulty, fairness, hard_words
from equilibrium.report.page import Report
from equilibrium.report.recipe import Recipe
from equilibrium.studies.calibration.calibrate import Calibration
from equilibrium.studies.compare import Comparison
from equilibrium.studies.fair.rows import Fairness
from equilibrium.studies.hardest import Hardest
from equilibrium.studies.levels import Levels
from equilibrium.studies.openers import Openers
from equilibrium.support.arguments import refusal
from equilibrium.support.files import PathLike

Reportable = Fairness | Comparison | Levels | Hardest | Openers | Calibration


def write(result: Reportable, out: PathLike) -> Path | None:
    """Write a result's report: an HTML page, with its Markdown, CSV, JSON and figures.

    Parameters
    ----------
    result : Fairness, Comparison, Levels, Hardest, Openers or Calibration
        The result of `fair`, `compare`, `levels`, `hardest`, `openers` or `calibrate`.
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
    if not isinstance(result, Reportable):
        wanted = "the result of fair, compare, levels, hardest, openers or calibrate"
        raise refusal("result", wanted, result)
    return _report(result).write(out)["html"]


def _report(result: Reportable) -> Report:
    recipe = Recipe.recalled(result.name, result.rules)
    match result:
        case Fairness():
            return fairness.report(result, recipe)
        case Levels():
            return difficulty.report(result, recipe)
        case Hardest():
            return hard_words.report(result, recipe)
        case Openers():
            return card.report(result, recipe)
        case Calibration():
            return calibration.report(result, recipe)
        case Comparison():
            return comparison.report(result, recipe)
