"""The errors that a user can cause and put right, and the checks of arguments that raise them."""

import json
import logging
import os
import reprlib
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

log = logging.getLogger("equilibrium")
log.addHandler(logging.NullHandler())


Seed: TypeAlias = "int | np.random.Generator | np.random.RandomState | np.random.SeedSequence"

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


def refusal(name: str, wanted: str, value: object) -> InputError:
    """The error for an argument that is not what it should be."""
    shown = str(value) if isinstance(value, Real) else reprlib.repr(value)
    return InputError(f"{option(name)} must be {wanted}, not {shown}.")


def refuse_idle(needed: str, is_idle: bool, **given: object) -> None:  # noqa: FBT001
    """Refuse an option that was given and would have no effect. None and False are not given."""
    for name, value in given.items():
        if is_idle and value is not None and value is not False:
            raise InputError(f"{option(name)} would change nothing here. It needs {needed}.")


def require_count(name: str, value: int | None) -> None:
    """Allow None, or a whole number from 1 up."""
    if value is not None and not (isinstance(value, Integral) and value >= 1):
        raise refusal(name, "a whole number from 1 up", value)


def require_amount(name: str, value: float) -> None:
    if not (isinstance(value, Real) and value >= 0):
        raise refusal(name, "a number from 0 up", value)


def require_win_rate(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 < value <= 1):
        raise refusal(name, "a win rate up to 1, such as 0.7", value)


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{option(name)} takes one of {', '.join(choices)}, not {value!r}.")


def require_path(name: str, value: object) -> None:
    """Allow None, or a path."""
    if not isinstance(value, str | os.PathLike | None):
        raise refusal(name, "a path", value)


def one_or_more(values: object) -> list[Any]:
    """An argument that may be a collection, as a list. A text is one item, and not its letters."""
    if values is None:
        return []
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    return list(values)


def as_seed(seed: "Seed | None") -> int:
    """A seed as a whole number. One of NumPy's generators is asked for one, and None is 0."""
    if seed is None:
        return 0
    if isinstance(seed, Integral):
        return int(seed)
    if isinstance(seed, np.random.RandomState):
        return int(seed.randint(1 << 30))
    if isinstance(seed, np.random.Generator | np.random.SeedSequence):
        return int(np.random.default_rng(seed).integers(1 << 30))
    raise refusal("seed", "a whole number or a NumPy Generator", seed)


def random_numbers(seed: "Seed | None") -> np.random.Generator:
    """A generator that repeats for a seed, and is fresh each time for None."""
    return np.random.default_rng(None if seed is None else abs(as_seed(seed)))
