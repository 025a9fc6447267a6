"""The `equilibrium` command: its subcommands, its exit status, and Ctrl-C."""

import io
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Sequence
from functools import cache
from typing import Annotated, NoReturn

import typer

import equilibrium
from equilibrium.cli import lookups, play, solving, studies, wordle
from equilibrium.cli.terminal import meter, note
from equilibrium.support.clock import compilation
from equilibrium.support.errors import InputError, NoFitError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
GRACE_SECONDS = 1.0

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (studies, solving, lookups, play):
    app.add_typer(module.app)
app.add_typer(wordle.app, name="wordle")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"hangman-equilibrium {equilibrium.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Settles hangman: equilibria, optimal guessers and the fair number of misses."""


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    compilation.announce = cache(
        lambda: note("Compiling the kernels. They are kept, so later runs start at once.")
    )
    try:
        app(list(arguments), prog_name="equilibrium")
    except SystemExit as stop:
        return int(stop.code or 0)
    except InputError as error:
        note(f"Error: {error}")
        return BAD_INPUT
    except NoFitError as error:
        note(str(error))
        return FAILED
    except MemoryError:
        note("Error: out of memory. Give a smaller --memory, fewer --jobs or a shorter list.")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        meter.clear()
    return 0


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    listener, alarm = socket.socketpair()
    alarm.setblocking(False)
    signal.set_wakeup_fd(alarm.fileno())
    threading.Thread(target=_watch, args=[listener], daemon=True).start()
    status = run(sys.argv[1:])
    if status == INTERRUPTED:
        _stop()
    sys.exit(status)


def _watch(listener: socket.socket) -> None:
    """End the process soon after Ctrl-C, even if a compiler or a solver never looks up."""
    while signals := listener.recv(64):
        if signal.SIGINT in signals:
            time.sleep(GRACE_SECONDS)
            _stop()


def _stop() -> NoReturn:
    note("Stopped.")
    os._exit(INTERRUPTED)
