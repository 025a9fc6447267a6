"""Writing any result's report."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from equilibrium.climb import report as climbing
from equilibrium.climb.result import Climb, Climbs
from equilibrium.compare import (
    compare_report as comparison,
    hardest_report as hard_words,
    openers as card,
)
from equilibrium.compare.compare import Comparison
from equilibrium.compare.hardest import Hardest
from equilibrium.compare.openers import Openers
from equilibrium.fair import report as fairness
from equilibrium.fair.result import Fairness
from equilibrium.people import report as difficulty
from equilibrium.people.calibration import report as calibration
from equilibrium.people.calibration.calibrate import Calibration
from equilibrium.people.levels import Levels
from equilibrium.report.page import Report
from equilibrium.report.recipe import Recipe
from equilibrium.support.errors import refusal
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget

Reportable = Climbs | Fairness | Comparison | Levels | Hardest | Openers | Calibration
REPORTS: dict[type, Callable[..., Report]] = {
    Fairness: fairness.report,
    Comparison: comparison.report,
    Levels: difficulty.report,
    Hardest: hard_words.report,
    Openers: card.report,
    Calibration: calibration.report,
}


def write(result: Reportable | Climb, out: PathLike) -> Path:
    """Write a result's report: an HTML page, with its Markdown, CSV, JSON and figures.

    Parameters
    ----------
    result : Climb, Climbs, Fairness, Comparison, Levels, Hardest, Openers or Calibration
        The result of `climb`, `climbs`, `fair`, `compare`, `levels`, `hardest`, `openers` or
        `calibrate`.
    out : path
        The folder to write in. A file that is there is replaced only if this package wrote it.

    Returns
    -------
    Path
        The page.

    Examples
    --------
    >>> result = eq.compare(["bill", "fill", "hill"], guessers="greedy")
    >>> eq.report.write(result, "results").name
    'compare.html'
    """
    if isinstance(result, Climb):
        words = result.game.listed
        result = Climbs((result,), words.name, words.rules, words.omissions)
    if not isinstance(result, Reportable):
        wanted = "the result of climb, fair, compare, levels, hardest, openers or calibrate"
        raise refusal("result", wanted, result)
    return _report(result, Path(out)).write(out)


def _report(result: Reportable, out: Path) -> Report:
    recipe = replace(Recipe.recalled(result.name, result.rules), out=out)
    if isinstance(result, Climbs):
        budget = Budget.of({})
        return climbing.report(result, climbing.outcomes_of(result, budget), recipe, budget)
    return REPORTS[type(result)](result, recipe)
