"""The `equilibrium` command: its subcommands and its exit status."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Annotated, NoReturn

import typer

import equilibrium
from equilibrium.cli.interrupts import INTERRUPTED, stop_now, watch_for_interrupts
from equilibrium.cli.terminal import PLAINLY, meter, note
from equilibrium.report.recipe import flag
from equilibrium.support.errors import ContradictionError, InputError, NoFitError, log, option_style
from equilibrium.support.files import files_read
from equilibrium.support.limits import compilation

FAILED = 1
BAD_INPUT = 2  # a fault of the machine counts as bad input

# The commands in each module of this folder. Those of wordle.py form a group of their own.
COMMANDS = {
    "studies": ("fair", "compare", "hardest", "tiers", "openers"),
    "designing": ("levels", "calibrate", "export"),
    "solving": ("climb", "optimal", "solve"),
    "proving": ("prove", "verify"),
    "lookups": ("words", "hint"),
    "play": ("play",),
    "browser": ("page", "serve"),
}
WORDLE_COMMANDS = ("hint", "rank", "evaluate", "hardest", "optimal", "solve")


def _application(first: str | None) -> typer.Typer:
    """With only the command named by the first argument, if it is one: that starts sooner."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    modules = {name: module for module, names in COMMANDS.items() for name in names}
    for name in [first] if first in modules else modules:
        app.command()(getattr(import_module(f"equilibrium.cli.{modules[name]}"), name))
    if first not in modules:
        from equilibrium.cli import wordle

        group = typer.Typer(no_args_is_help=True, help=wordle.__doc__)
        for name in WORDLE_COMMANDS:
            group.command()(getattr(wordle, name))
        app.add_typer(group, name="wordle")
    return app


def _show_version(wanted: bool) -> None:  # noqa: FBT001 (Typer calls it)
    if wanted:
        print(f"hangman-equilibrium {equilibrium.__version__}")
        raise typer.Exit


def _options(
    *,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Settles hangman: equilibria, optimal guessers and the fair number of misses."""


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(f"Warning: {record.getMessage()}")


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    compilation.announce = cache(
        lambda: note("Compiling the kernels. They are kept, so later runs start at once.")
    )
    style = option_style.set(flag)
    reads = files_read.set(set())
    warnings = _Warnings()
    log.addHandler(warnings)
    try:
        _application(arguments[0] if arguments else None)(list(arguments), prog_name="equilibrium")
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except NoFitError as error:
        note(str(error))
        return FAILED
    except Exception as error:  # status 1 would say that a claim is false
        note(f"Error: {_explanation(error)}")
        return BAD_INPUT
    finally:
        meter.clear()
        log.removeHandler(warnings)
        option_style.reset(style)
        files_read.reset(reads)
    return 0


def _explanation(error: Exception) -> str:
    if isinstance(error, InputError | ContradictionError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory. Give a smaller --memory, fewer --jobs or a shorter list."
    if os.environ.get("EQUILIBRIUM_DEBUG"):
        raise error
    return f"{type(error).__name__}: {error}. Set EQUILIBRIUM_DEBUG=1 to see where."


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=PLAINLY)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    watch_for_interrupts()
    gc.set_threshold(100_000)  # imports make many objects, and little garbage
    status = run(sys.argv[1:])
    gc.freeze()
    if status == INTERRUPTED:
        stop_now()
    sys.exit(status)
