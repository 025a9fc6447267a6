"""The parameters of the model of ordinary players, and the file of a fitted model.

The stock values are fitted to 1,592 games from Mazor, Firestone and Phillips
(the self-model/pretendingNotToKnow repository, MIT licence): adults, on eight English words, who
were told the category.
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Protocol, TypeAlias

from msgspec import Meta, convert

from equilibrium.support.errors import InputError, option, refusal, require_path
from equilibrium.support.files import MOST_PACKING, PathLike, read_bytes, reading, write_atomically

KIND = "hangman-equilibrium model"
FORMAT = 3  # the first had no `most_words`, and the second no `largest`
ROOM = 1.25  # how much longer a list may be than the words of a log that had none
LARGEST_SHIFT = 5.0


class HumanModel(NamedTuple):
    """On each turn a player either recalls a word that fits the board, or goes by habit.

    A player who recalls a word plays one of its hidden letters. Every word that fits is equally
    likely to be recalled, so the player uses nothing but the board. A player who goes by habit
    draws a letter that has not been played, by odds that favour the common ones.
    """

    frequency: float = 0.79  # habit's odds go by this power of a letter's frequency
    neighbours: float = 0.15  # they also go by this power of how well it suits its neighbours
    vowels: float = 1.68  # the log of a vowel's extra odds, which fade as the board fills
    alphabet: float = 0.67  # the log of the extra odds of the alphabet's first unplayed letter
    recall: float = 3.73  # the log odds of recall, where one word fits a blank board
    cue: float = 10.0  # what a full board would add to those log odds
    crowding: float = 1.44  # the odds of recall fall by this power of the category's size
    choice: float = 0.72  # they rise by this power of the number of words that fit
    familiar: float = 5.66  # each word that fits counts as this many, as set words are familiar
    in_order: float = 0.65  # the chance that a recalled word's first hidden letter is played
    skill: float = 2.72  # the standard deviation of the log odds of recall among players
    largest: float = 1000.0  # the size at which crowding stops. It rests on reasoning, not on data


# The least and the most that a fit may give each parameter, and that a model file may hold.
LIMITS = {
    "frequency": (-1.0, 5.0),
    "neighbours": (-1.0, 3.0),
    "vowels": (-5.0, 10.0),
    "alphabet": (-5.0, 10.0),
    "recall": (-30.0, 30.0),
    "cue": (0.0, 30.0),
    "crowding": (0.0, 3.0),
    "choice": (0.0, 2.0),
    "familiar": (0.01, 1000.0),
    "in_order": (0.0, 1.0),
    "skill": (0.0, 5.5),
    "largest": (1.0, 1e9),
}


@dataclass(frozen=True)
class FittedModel:
    """The model of ordinary players, as `calibrate` fitted it.

    Real players' win rates may differ from the model's by anything from `worst_shift` to
    `best_shift`, in log-odds. Those set the ranges that `levels` gives.
    """

    parameters: HumanModel  # its numbers
    games: Annotated[int, Meta(ge=0)]  # how many it was fitted to
    worst_shift: Annotated[float, Meta(ge=-LARGEST_SHIFT, le=0)]
    best_shift: Annotated[float, Meta(ge=0, le=LARGEST_SHIFT)]
    most_words: Annotated[int, Meta(ge=1)] | None = None  # with no list: in the largest category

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
        return {"kind": KIND, "format": FORMAT, **fields}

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

    Args:
        file: The file.

    >>> model = eq.FittedModel(eq.HumanModel(recall=2.0), 600, worst_shift=-0.3, best_shift=0.3)
    >>> eq.load_model(model.save("model.json")).parameters.recall
    2.0
    """
    require_path("file", file)
    return model_from(read_bytes(Path(file), str(file), MOST_PACKING), file)


def model_from(data: bytes, file: PathLike) -> FittedModel:
    with reading(file, KIND, FORMAT, dict[str, Any], data) as document:
        given = dict(document["parameters"])
        if document["format"] < 3:  # it was fitted with crowding that never stops
            given["largest"] = LIMITS["largest"][1]
        if given.keys() != LIMITS.keys():
            raise ValueError(f"its parameters must be just these: {', '.join(LIMITS)}")
        for name, (least, most) in LIMITS.items():
            if not (isinstance(given[name], int | float) and least <= given[name] <= most):
                raise ValueError(f"its {name} is not a number from {least:g} to {most:g}")
        return convert(document | {"parameters": HumanModel(**given)}, FittedModel)


def as_model(given: AnyModel) -> FittedModel | HumanModel:
    """From a model, its file, or the result of `calibrate`."""
    if isinstance(given, str | os.PathLike):
        return load_model(given)
    model = getattr(given, "model", given)
    if not isinstance(model, FittedModel | HumanModel):
        raise refusal("model", "a model file, or the result of calibrate", given)
    return model
