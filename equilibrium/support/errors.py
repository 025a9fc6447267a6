"""The errors that a user can cause and put right, and the warnings that cost only time."""

import json
import logging
from collections.abc import Callable
from contextvars import ContextVar

log = logging.getLogger("equilibrium")
log.addHandler(logging.NullHandler())

HALF_MESSAGE = 700  # characters


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy."""

    def __init__(self, message: str) -> None:
        """A message that quotes a huge piece of the input loses its middle."""
        is_long = len(message) > 2 * HALF_MESSAGE
        shortened = f"{message[:HALF_MESSAGE]}…{message[-HALF_MESSAGE:]}"
        super().__init__(shortened if is_long else message)


class NoFitError(LookupError):
    """No word agrees with what has been seen of the game. The message says why.

    From a hint, `letter` is the best guess by spelling alone.
    """

    def __init__(self, message: str = "", letter: str | None = None) -> None:
        super().__init__(message)
        self.letter = letter


class ContradictionError(ArithmeticError):
    """Two bounds that should both hold cannot. Saved work is false, or the solver has a fault."""


def _as_argument(name: str, value: object) -> str:
    if value is None:
        return f"`{name}`"
    typed = json.dumps(value, ensure_ascii=False) if isinstance(value, str) else value
    return f"`{name}={typed}`"


# How messages name an option. The command line sets its own.
option_style: ContextVar[Callable[[str, object], str]] = ContextVar("style", default=_as_argument)


def option(name: str, value: object = None) -> str:
    """An option as its user would type it: `top=5` in Python, and --top 5 in a shell."""
    return option_style.get()(name, value)


def switch(name: str) -> str:
    """An option that is switched on: `header=True` in Python, and --header in a shell."""
    return option(name, value=True)


def missing_extra(purpose: str, extra: str) -> InputError:
    return InputError(
        f"{purpose} needs the '{extra}' extra. "
        f"Install it from the project's folder with: pip install '.[{extra}]'"
    )
