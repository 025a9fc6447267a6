"""The errors that a user can cause and put right, and the warnings that cost only time."""

import json
import logging
from collections.abc import Callable
from contextvars import ContextVar
from numbers import Integral

log = logging.getLogger("equilibrium")
log.addHandler(logging.NullHandler())


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy."""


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
    return f"`{name}={json.dumps(value, ensure_ascii=False) if isinstance(value, str) else value}`"


# How messages name an option. The command line sets its own.
option_style: ContextVar[Callable[[str, object], str]] = ContextVar("style", default=_as_argument)


def option(name: str, value: object = None) -> str:
    """An option as its user would type it: `top=5` in Python, and --top 5 in a shell."""
    return option_style.get()(name, value)


def require_count(name: str, value: int | None) -> None:
    """Refuse anything for that option but None or a whole number from 1 up."""
    if value is not None and not (isinstance(value, Integral) and value >= 1):
        raise InputError(f"{option(name)} must be a whole number from 1 up, not {value}.")


def require_amount(name: str, value: float) -> None:
    if not value >= 0:
        raise InputError(f"{option(name)} must be a number from 0 up, not {value:g}.")


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{option(name)} takes one of {', '.join(choices)}, not {value!r}.")


def missing_extra(purpose: str, extra: str) -> InputError:
    return InputError(
        f"{purpose} needs the '{extra}' extra. "
        f"Install it from the project's folder with: pip install '.[{extra}]'"
    )
