"""Results go to standard output. Notes and progress go to standard error."""

import codecs
import sys
import threading
import time
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING

from equilibrium.report.tables import Block, Table
from equilibrium.report.text import printable
from equilibrium.support.limits import Update

if TYPE_CHECKING:
    from rich.progress import Progress

STYLES = {"proved": "bold green", "estimate": "italic yellow", "letters": "bold", "": ""}
PIPE_WIDTH = 200
PLAINLY = "plainly"  # the handler for characters that a terminal's encoding lacks
_PLAIN = dict(zip("🟩🟨⬛–—─│├└•×’“”", 'GY.---|+`*x\'""', strict=True)) | {"±": "+/-", "…": "..."}


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """Symbols as their nearest in ASCII, letters without their accents, and the rest as `?`."""
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(_PLAIN.get(one, one) for one in error.object[error.start : error.end])
    bare = (one for one in unicodedata.normalize("NFKD", text) if not unicodedata.combining(one))
    return "".join(bare).encode("ascii", "replace").decode(), error.end


codecs.register_error(PLAINLY, _plainly)


class Meter:
    """A live bar on a terminal. Elsewhere, a line now and then, and less often as time goes on."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._lock = threading.Lock()
        self._started = self._next_line = time.monotonic()

    def __call__(self, update: Update) -> None:
        with self._lock:
            if (now := time.monotonic()) < self._next_line:
                return
            text = printable(f"{update.task}: {update.status}")
            if sys.stderr.isatty():
                bar = self._bar = self._bar or _new_bar()
                bar.tasks[0].total = None if update.done is None else 1
                bar.update(bar.task_ids[0], description=text, completed=update.done or 0)
            else:
                print(text, file=sys.stderr, flush=True)
                self._next_line = now + min(10, 0.5 + (now - self._started) / 5)

    def clear(self) -> None:
        with self._lock:
            if self._bar:
                self._bar.stop()
                self._bar = None


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    columns = SpinnerColumn(), BarColumn(20), TextColumn("{task.description}", markup=False)
    bar = Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=5,
        redirect_stdout=False,
    )
    bar.add_task("")
    bar.start()
    return bar


meter = Meter()


def note(text: str) -> None:
    meter.clear()
    print(printable(text), file=sys.stderr, flush=True)


def show(blocks: Iterable[Block]) -> None:
    meter.clear()
    for block in blocks:
        if isinstance(block, Table):
            _show_table(block)
        else:
            print(printable(block))
    sys.stdout.flush()


def _show_table(table: Table) -> None:
    from rich import box, table as rich_table
    from rich.console import Console
    from rich.text import Text

    grid = rich_table.Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for header, numeric in zip(table.headers, table.numeric, strict=True):
        title = Text(printable(header))
        grid.add_column(title, justify="right" if numeric else "left", overflow="fold")
    for row in table.cells:
        grid.add_row(*(Text(printable(text), STYLES[style]) for text, style in row))
    console = Console(width=None if sys.stdout.isatty() else PIPE_WIDTH)
    with console.capture() as captured:  # on a closed pipe, Rich would exit with a status of 1
        console.print()
        if table.title:
            console.print(Text(printable(table.title), "bold"))
        console.print(grid)
        if table.note:
            console.print(Text(printable(table.note), "dim"))
    print(captured.get(), end="")
