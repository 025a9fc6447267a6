"""A user's own guesser, named on the command line as FILE.py:FUNCTION."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import wraps
from pathlib import Path
from typing import Any

from equilibrium.game.board import Board
from equilibrium.guessers.function import Function
from equilibrium.support.errors import InputError


def load_script(name: str) -> Function:
    """Run the file, which may import its neighbours, and take the function from it."""
    file, _, wanted = name.rpartition(":") if not name.endswith(".py") else (name, "", "")
    if not Path(file).is_file():
        raise InputError(f"There is no file {file}. Name a guesser like my_guesser.py:guess.")
    sys.path.append(str(Path(file).resolve().parent))
    with _as_users_code(file, "loading"):
        defined = runpy.run_path(file, run_name=Path(file).stem)
    if not callable(function := defined.get(wanted)):
        own = [
            key for key, one in defined.items() if getattr(one, "__module__", "") == Path(file).stem
        ]
        raise InputError(
            f"{file} has no function {wanted!r}. Name one like {file}:{(*own, 'guess')[0]}."
        )

    @wraps(function)
    def guess(board: Board, candidates: list[str], **weights: list[float]) -> Any:
        with _as_users_code(file, board):
            return function(board, candidates, **weights)

    return Function(name, guess)


@contextmanager
def _as_users_code(file: str, board: Board | str) -> Iterator[None]:
    """What it prints stays out of the results, and its errors are bad input."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" at line {frame.lineno}" for frame in frames if frame.filename == file]
        when = f"on the board {board.described}" if isinstance(board, Board) else f"while {board}"
        raise InputError(
            f"{file} failed{''.join(lines[-1:])} {when}: {type(error).__name__}: {error}"
        ) from error
