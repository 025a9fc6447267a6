"""The result of `calibrate`, in words, tables and a figure."""

from equilibrium.people.calibration.calibrate import Calibration
from equilibrium.people.calibration.fit import STOCK
from equilibrium.report.charts import Picture, gg, in_percent
from equilibrium.report.page import Report
from equilibrium.report.recipe import Check, Recipe, quoted
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.support.limits import Budget
from equilibrium.support.results import FEW_GAMES, counted, percentage

CLEAR_GAIN = 0.01  # by which the fit's error must be smaller, for it to be called better


def report(result: Calibration, _: Budget) -> Report:
    return Report(
        result=result,
        name="calibrate",
        title="The model of ordinary players, fitted to your games",
        lead=f"{record(result)} {lead(result)}",
        table=_win_rates(result),
        remarks=remarks(result),
        figure=_curves(result),
        check=_check(result.recipe),
        command=_again(result),
        details=[by_category(result), _parameters(result)],
        terms=["human"],
        shown=[by_category(result), _win_rates(result)],
        fields={"model": result.model.document()},
    )


def record(result: Calibration) -> str:
    """What the players really did."""
    games = counted(result.won + result.lost, "finished game")
    ends = " to ".join(map(str, dict.fromkeys(result.allowed[:1] + result.allowed[-1:])))
    allowed = f", with {ends} misses allowed" if ends else ""
    return f"Your players won {result.won:,} of {games}{allowed}."


def lead(result: Calibration) -> str:
    players = f" by {counted(result.players, 'player')}" if result.players else ""
    return (
        f"The model is fitted to {counted(result.games, 'game')}{players}. On games left out of "
        f"the fit, its win rates are {_points(result.fitted_error)} points from the real ones on "
        f"average, and the stock model's are {_points(result.stock_error)} points from them."
    )


def cautions(result: Calibration) -> list[str]:
    """Why the fit may be of little use."""
    lines = []
    if result.near_stock:
        lines.append(
            f"With so few games the model goes only {percentage(result.weight)} of the way from "
            f"the stock model to what they suggest. Collect {FEW_GAMES} games at least, and "
            "several hundred if you can."
        )
    elif result.fitted_error > result.stock_error - CLEAR_GAIN and not result.status.cut_short:
        lines.append("The fit is no clear gain, so the stock model would do as well.")
    if result.status.cut_short:
        lines.append("Time ran out before the fit was finished, so it is rough.")
    return lines


def remarks(result: Calibration) -> list[str]:
    lines = cautions(result) or ["So the fitted model suits these players better. Use it."]
    if result.stock_bits is None or result.fitted_bits is None:
        lines.append(
            "The log has no guesses, so only the players' recall and their spread of skill are "
            "fitted. Win rates at other numbers of misses than the log's are less sure."
        )
    else:
        lines.append(
            f"A guess surprises the fitted model by {result.fitted_bits:.2f} bits, and the stock "
            f"model by {result.stock_bits:.2f}. Less is better."
        )
    if not result.has_list:
        lines.append(
            "No list was given, so the log's own words stood in for it. The model is refused for a "
            "longer list. If the words were drawn from one, give that with --words."
        )
    return [*lines, *result.conditions]


def _points(difference: float) -> str:
    return f"{100 * difference:.1f}"


def _win_rates(result: Calibration) -> Table:
    rows: list[list[Cell | str | int]] = [
        [
            k,
            result.counts[k],
            percentage(observed),
            judged(percentage(result.stock[k]), result.status),
            judged(percentage(result.fitted[k]), result.status),
        ]
        for k, observed in result.observed.items()
    ]
    note = (
        "The models' figures are estimates from simulated games on the same words. In the last "
        "column, each game is played by a model that was fitted without it."
    )
    return Table("Games won", ["Misses", "Games", "Real", "Stock", "Fitted"], rows, note)


def by_category(result: Calibration) -> Table:
    """It has no rows if the log has one category."""
    rows: list[list[Cell | str | int]] = [
        [name, trial.games, _points(trial.stock_error), _points(trial.fitted_error)]
        for name, trial in result.categories.items()
    ]
    note = "In points of win rate. A category of few games is far off by chance alone."
    return Table("Each model's error", ["Category", "Games", "Stock", "Fitted"], rows, note)


def _parameters(result: Calibration) -> Table:
    values = zip(STOCK._fields, STOCK, result.model.parameters, strict=True)
    rows = [[name, f"{stock:.2f}", f"{fitted:.2f}"] for name, stock, fitted in values]
    note = "The library's HumanModel says what each one means."
    return Table("The parameters", ["Parameter", "Stock", "Fitted"], rows, note)


def _again(result: Calibration) -> str:
    """A log that came with no list stood in for one."""
    words = {} if result.has_list else {"words": None}
    command = result.recipe.again("calibrate", model=None, **words)
    return " ".join([command, *map(quoted, result.logs)])


def _check(recipe: Recipe) -> Check:
    text = (
        "The first command gives the levels for these players. The second makes a game at those "
        "levels, in which you can count their wins again."
    )
    commands = [
        recipe.command("levels", name="calibrate-levels"),
        recipe.command("page", name="calibrate-game"),
    ]
    return recipe.check(text, *commands)


def _curves(result: Calibration) -> Picture:
    curves = {
        "Fitted model": result.fitted,
        "Your players": result.observed,
        "Stock model": result.stock,
    }
    return Picture(
        "wins",
        "Games won for each number of misses",
        "The fitted model's line is from games left out of its fit.",
        ["Misses allowed", "Games won", "Played by"],
        [(k, wins, name) for name, curve in curves.items() for k, wins in curve.items()],
        gg.geom_line(size=1) + gg.geom_point(size=3) + in_percent(),
        legend="Played by",
    )
