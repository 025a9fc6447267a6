"""The errors that a user can cause, and so can put right."""

from numbers import Integral


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy."""


class NoFitError(LookupError):
    """No word agrees with what has been seen of the game. The message says why."""


def require_count(name: str, value: int | None) -> None:
    """Refuse anything but None or a whole number from 1 up."""
    if value is not None and not (isinstance(value, Integral) and value >= 1):
        raise InputError(f"{name} must be a whole number from 1 up, not {value}.")


def missing_extra(purpose: str, extra: str) -> InputError:
    return InputError(
        f"{purpose} needs the '{extra}' extra. "
        f"Install it from the project's folder with: pip install '.[{extra}]'"
    )
