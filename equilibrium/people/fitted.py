"""A model that is fitted to a user's own games, and its file. docs/formats.md has the format."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from equilibrium.people.model import LIMITS, HumanModel
from equilibrium.support.arguments import refusal, require_path
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike, write_atomically
from equilibrium.support.reading import read_bytes

KIND = "hangman-equilibrium model"
FORMATS = (1, 2)  # the second adds `most_words`
ROOM = 1.25  # how much longer a list may be than the words of a log that had none
LARGEST_SHIFT = 5.0


@dataclass(frozen=True)
class FittedModel:
    """The model of ordinary players, as `calibrate` fitted it to that many `games`.

    Real players' win rates may differ from the model's by anything from `worst_shift` to
    `best_shift`, in log-odds. Those set the ranges that `levels` gives. If the fit had no list,
    `most_words` is the number of words in the log's largest category.
    """

    parameters: HumanModel
    games: int
    worst_shift: float
    best_shift: float
    most_words: int | None = None

    def require_fit_for(self, name: str, size: int) -> None:
        """Without a list, a fit takes players who faced many words for poor ones who faced few."""
        if self.most_words and size > ROOM * self.most_words + 1:
            raise InputError(
                f"The model was fitted with no list, to {self.most_words:,} words of a category, "
                f"and would be wrong for the {size:,} in {name}. Run calibrate again with "
                f"{option('words')}, and give it the list that the games were played on."
            )

    def document(self) -> dict[str, Any]:
        """The fields of its file."""
        fields = vars(self) | {"parameters": self.parameters._asdict()}
        return {"kind": KIND, "format": FORMATS[-1], **fields}

    def save(self, file: PathLike) -> Path:
        """Write the file that `--model` and `load_model` read."""
        return write_atomically(file, self.as_json())

    def as_json(self) -> str:
        """What `save` writes."""
        return json.dumps(self.document(), indent=1) + "\n"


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
    if document.get("format") not in FORMATS:
        raise InputError("its format is unknown, so it may need a later release")
    parameters = document.get("parameters")
    if not isinstance(parameters, dict) or parameters.keys() != LIMITS.keys():
        raise InputError(f"its parameters must be just these: {', '.join(LIMITS)}")
    return FittedModel(
        parameters=HumanModel(*(_number(parameters, name, *LIMITS[name]) for name in LIMITS)),
        games=int(_number(document, "games", 0, 1e12)),
        worst_shift=_number(document, "worst_shift", -LARGEST_SHIFT, 0),
        best_shift=_number(document, "best_shift", 0, LARGEST_SHIFT),
        most_words=document.get("most_words") and int(_number(document, "most_words", 1, 1e12)),
    )


def _number(fields: dict[str, Any], name: str, least: float, most: float) -> float:
    value = fields.get(name)
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise InputError(f"its {name} is not a number from {least:g} to {most:g}")
    return float(value)
