"""What the commands that write a report share."""

from dataclasses import replace
from typing import TYPE_CHECKING

from equilibrium.cli.options import ReportFlags
from equilibrium.cli.terminal import note
from equilibrium.report.tables import Table
from equilibrium.support.limits import Budget, Deadline

if TYPE_CHECKING:
    from equilibrium.report.page import Report

# The time that is kept back for a report: for its figures, and for its tables of words.
REPORT_SECONDS = 2.0
REPORT_SECONDS_A_WORD = 1e-5


def before_report(budget: Budget, words: int) -> Budget:
    """A whole budget that leaves time to finish and report. Figures never get more than half."""
    left = budget.reserving(REPORT_SECONDS_A_WORD * words).deadline.remaining
    return replace(budget, deadline=Deadline(max(left - REPORT_SECONDS, left / 2)))


def publish(
    report: "Report", tables: list[Table], run_flags: ReportFlags, csv_field: str = "csv_file"
) -> None:
    """Show the tables, and under them the answer with how to check it.

    The files come first, so that a closed pipe loses nothing.
    """
    page = replace(report, name=run_flags.stem(report.name)).write(run_flags.out)
    names = {"report_file": page, csv_field: page.with_suffix(".csv")}
    commands = [f"  {command}" for command in report.check.commands]
    words = ["", report.lead, *report.remarks, "", f"How to check: {report.check.text}", *commands]
    run_flags.finish(report.document | names, [*(one for one in tables if one.rows), *words])
    note(f"The report is {page}, with Markdown, CSV and JSON beside it.")
