"""The `equilibrium` command: its start, its errors and its exit status."""

import gc
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from typing import NoReturn

import click

from equilibrium.cli import play, playing, studies, wordle  # noqa: F401 (the commands)
from equilibrium.cli.running import equilibrium
from equilibrium.cli.terminal import PLAINLY, meter, note
from equilibrium.report.recipe import flag
from equilibrium.support.errors import ContradictionError, InputError, NoFitError, log, option_style
from equilibrium.support.files import files_read
from equilibrium.support.limits import compilation

FAILED = 1
BAD_INPUT = 2  # a fault of the machine counts as bad input
INTERRUPTED = 130
PIPE_CLOSED = 141
GRACE_SECONDS = 1.0  # after Ctrl-C, for saving work


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(f"Warning: {record.getMessage()}")


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    compilation.progress = meter
    style = option_style.set(flag)
    reads = files_read.set(set())
    warnings = _Warnings()
    log.addHandler(warnings)
    try:
        with equilibrium.make_context("equilibrium", list(arguments)) as context:
            equilibrium.invoke(context)
    except (Exception, KeyboardInterrupt) as error:
        return _status_after(error)
    finally:
        meter.clear()
        log.removeHandler(warnings)
        option_style.reset(style)
        files_read.reset(reads)
    return 0


def _status_after(error: BaseException) -> int:
    """Explain an error. Only a false claim, or a board that no word fits, gives status 1."""
    match error:
        case click.exceptions.Exit():
            return error.exit_code
        case KeyboardInterrupt():
            return INTERRUPTED
        case BrokenPipeError():  # the reader has seen enough, and nothing more may be flushed
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED
        case NoFitError():
            note(str(error))
            return FAILED
        case click.ClickException():
            error.show()
        case InputError() | ContradictionError():
            note(f"Error: {error}")
        case MemoryError():
            note("Error: out of memory. Give a smaller --memory, fewer --jobs or a shorter list.")
        case _ if os.environ.get("EQUILIBRIUM_DEBUG"):
            raise error
        case _:
            note(f"Error: {type(error).__name__}: {error}. Set EQUILIBRIUM_DEBUG=1 to see where.")
    return BAD_INPUT


def _interrupt(*_: object) -> NoReturn:
    """End the process soon, even if some thread never looks up."""
    threading.Timer(GRACE_SECONDS, _stop).start()
    raise KeyboardInterrupt


def _stop() -> NoReturn:
    note("Stopped.")
    os._exit(INTERRUPTED)


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=PLAINLY)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    signal.signal(signal.SIGINT, _interrupt)
    gc.set_threshold(100_000)  # imports make many objects, and little garbage
    status = run(sys.argv[1:])
    gc.freeze()
    if status == INTERRUPTED:
        _stop()
    sys.exit(status)
