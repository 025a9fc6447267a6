"""Reading a strategy file's JSON, and refusing one that is damaged or foreign."""

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from equilibrium.game.objective import Objective
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.reading import read_bytes
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import MAX_LENGTH, canonical, is_marked_entry, letters_of
from equilibrium.words.spelling import Spelling

KIND = "hangman-equilibrium strategy"
FORMATS = (1, 2)  # a file is written in the first that can hold it
MEMORY_PER_FILE_BYTE = 25  # of memory, for JSON once it is parsed
MOST_PACKING = 100  # no real strategy shrinks so much under gzip
SUM_TOLERANCE = 1e-9


def read_document(file: PathLike, memory: int | None = None) -> dict[str, Any]:
    """The file's contents, once they are known to describe two strategies for a game."""
    data = read_bytes(Path(file), str(file), MOST_PACKING)
    if memory:
        require_room(file, len(data), memory)
    remedy = "Write one with `equilibrium solve` or `equilibrium optimal`."
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        is_ours = KIND.encode() in data[:99]
        fault = "is damaged: its JSON is broken" if is_ours else "is not a strategy file"
        raise InputError(f"{file} {fault}. {remedy}") from error
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise InputError(f"{file} is not a strategy file. {remedy}")
    if "format" not in document:
        raise InputError(f"{file} is damaged: it has no 'format'. {remedy}")
    if document["format"] not in FORMATS:
        raise InputError(
            f"{file} is in format {document.get('format')}, and this version reads up to "
            f"{FORMATS[-1]}. Upgrade hangman-equilibrium."
        )
    try:
        _check_claim(document)
        _check_graph(document)
    except KeyError as error:
        raise InputError(f"{file} is damaged: it has no {error}. {remedy}") from error
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise InputError(f"{file} is damaged: {str(error).rstrip('.')}. {remedy}") from error
    return document


def require_room(file: PathLike, size: int, memory: int) -> None:
    if size * MEMORY_PER_FILE_BYTE > memory:
        needed = option("memory", f"{size * MEMORY_PER_FILE_BYTE // 2**20 + 1}MB")
        raise InputError(f"{file} is too large to check in that memory. Give {needed}.")


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _are_probabilities(numbers: Iterable[float]) -> bool:
    listed = list(numbers)
    return all(number >= 0 for number in listed) and abs(math.fsum(listed) - 1) <= SUM_TOLERANCE


def _check_claim(document: dict[str, Any]) -> None:
    limits = vars(Objective(**document["objective"])).values()
    _require(not any(isinstance(one, bool) for one in limits), "its objective is not a number")
    HouseRules.parse(Spelling(**document["spelling"]), **document.get("rules", {}))
    _require("rules" not in document or document["format"] > 1, "format 1 has no house rules")
    _require(document["claim"] in ("equilibrium", "best response"), "its claim is unknown")
    _require(math.isfinite(document["lower"] + document["upper"]), "its bounds are not numbers")
    words = document["words"]
    _require(
        isinstance(words, list) and all(map(is_marked_entry, words)), "some words are not words"
    )
    _require(len(set(map(canonical, words))) == len(words), "a word is repeated")
    lengths = {len(letters_of(word)) for word in words}
    _require(len(lengths) == 1 and max(lengths) <= MAX_LENGTH, "the words are not of one length")
    _require(set(document["chooser"]) <= set(words), "the chooser plays a word that is not listed")
    _require(
        _are_probabilities(document["chooser"].values()),
        "the chooser's probabilities do not sum to 1",
    )


def _check_graph(document: dict[str, Any]) -> None:
    positions = document["positions"]
    alphabet = set(letters_of("".join(document["words"])))

    def leads_on(node: int, children: dict[str, int]) -> bool:
        return all(
            type(child) is int and node < child < len(positions) for child in children.values()
        )

    _require(
        isinstance(positions, list) and leads_on(-1, document["roots"]), "a root is not a position"
    )
    for node, moves in enumerate(positions):
        _require(
            _are_probabilities(move[1] for move in moves),
            f"position {node}'s probabilities do not sum to 1",
        )
        for letter, _, children in moves:
            _require(letter in alphabet, f"position {node} plays a letter that no word holds")
            _require(leads_on(node, children), f"position {node} does not lead to later positions")
