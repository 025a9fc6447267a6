"""A model that is fitted to a user's own games, and its file. docs/formats.md has the format."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from equilibrium.players.people.model import LIMITS, HumanModel
from equilibrium.support.arguments import refusal, require_path
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike, write_atomically
from equilibrium.support.reading import read_bytes

KIND = "hangman-equilibrium model"
FORMAT = 1
LARGEST_SHIFT = 5.0


@dataclass(frozen=True)
class FittedModel:
    """The model of ordinary players, as `calibrate` fitted it to that many `games`.

    Real players' win rates may differ from the model's by anything from `worst_shift` to
    `best_shift`, in log-odds. Those set the ranges that `levels` gives.
    """

    parameters: HumanModel
    games: int
    worst_shift: float
    best_shift: float

    def document(self) -> dict[str, Any]:
        """The fields of its file."""
        fields = vars(self) | {"parameters": self.parameters._asdict()}
        return {"kind": KIND, "format": FORMAT, **fields}

    def save(self, file: PathLike) -> Path:
        """Write the file that `--model` and `load_model` read."""
        return write_atomically(file, json.dumps(self.document(), indent=1) + "\n")


class HasModel(Protocol):
    """Such as the result of `calibrate`."""

    @property
    def model(self) -> FittedModel: ...


AnyModel: TypeAlias = PathLike | FittedModel | HumanModel | HasModel


def load_model(file: PathLike) -> FittedModel:
    """Read a model file, as `calibrate` writes it.

    Parameters
    ----------
    file : path
        The file.

    Returns
    -------
    FittedModel
        Any function's `model` takes it, or the file's path just as well.

    Examples
    --------
    >>> model = eq.FittedModel(eq.HumanModel(recall=2.0), 600, worst_shift=-0.3, best_shift=0.3)
    >>> eq.load_model(model.save("model.json")).parameters.recall
    2.0
    """
    require_path("file", file)
    data = read_bytes(Path(file), str(file))
    try:
        return _model_in(json.loads(data))
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, InputError) else "it is not JSON"
        raise InputError(
            f"{file} cannot be used as a model, because {cause}. The command calibrate writes one."
        ) from error


def as_model(given: AnyModel) -> FittedModel | HumanModel:
    """From a model, its file, or the result of `calibrate`."""
    if isinstance(given, str | os.PathLike):
        return load_model(given)
    model = getattr(given, "model", given)
    if not isinstance(model, FittedModel | HumanModel):
        raise refusal("model", "a model file, or the result of calibrate", given)
    return model


def _model_in(document: Any) -> FittedModel:
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise InputError("it is another kind of file")
    if document.get("format") != FORMAT:
        raise InputError(f"its format is not {FORMAT}, so it may need a later release")
    parameters = document.get("parameters")
    if not isinstance(parameters, dict) or parameters.keys() != LIMITS.keys():
        raise InputError(f"its parameters must be just these: {', '.join(LIMITS)}")
    return FittedModel(
        parameters=HumanModel(*(_number(parameters, name, *LIMITS[name]) for name in LIMITS)),
        games=int(_number(document, "games", 0, 1e12)),
        worst_shift=_number(document, "worst_shift", -LARGEST_SHIFT, 0),
        best_shift=_number(document, "best_shift", 0, LARGEST_SHIFT),
    )


def _number(fields: dict[str, Any], name: str, least: float, most: float) -> float:
    value = fields.get(name)
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise InputError(f"its {name} is not a number from {least:g} to {most:g}")
    return float(value)
