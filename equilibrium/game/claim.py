"""A claim, and its file: plain JSON that stands alone. docs/formats.md describes it."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import ROUNDING, Interval, Objective
from equilibrium.game.strategy import NO_NODE, Edges, Moves, Spot, Strategy
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike, read_bytes, write_atomically
from equilibrium.support.results import Fields, Result
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import MAX_LENGTH, Spelling, canonical, is_marked_entry, letters_of
from equilibrium.words.wordlist import WordList

KIND = "hangman-equilibrium strategy"
FORMATS = (1, 2)  # a file is written in the first that can hold it
MEMORY_PER_FILE_BYTE = 25  # of memory, for JSON once it is parsed
MOST_PACKING = 100  # no real strategy shrinks so much under gzip
SUM_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False, repr=False)
class Claim(Result):
    """Both players' strategies, and the bounds on the objective that they prove.

    For an equilibrium the bounds hold for the game's value. Otherwise they hold for the best that
    a guesser can do against this one chooser.
    """

    game: Game
    objective: Objective
    distribution: Distribution
    strategy: Strategy
    lower: float
    upper: float
    is_equilibrium: bool

    @property
    def cost(self) -> Interval:
        """The same bounds on what the guesser keeps low: its misses, or its chance to lose."""
        return Interval.between(*self.objective.cost_bounds(self.lower, self.upper))

    def _summary(self) -> Fields:
        game = {"length": self.game.length, "words": len(self.game.words)}
        return game | {"objective": str(self.objective)} | super()._summary()

    def is_equilibrium_of(self, game: Game, objective: Objective) -> bool:
        """Whether it solves that very game."""
        is_same = self.game.fingerprint == game.fingerprint
        return self.is_equilibrium and is_same and self.objective == objective

    def opening_mix(self) -> dict[str, float]:
        """Each letter's chance to open on the commonest layout, likeliest first."""
        start = self.commonest_start()
        if len(start.words) < 2:
            return {}
        chances: dict[str, float] = defaultdict(float)
        for guess, chance, _ in self.strategy.options(start):
            if chance > 0:
                chances[self.game.alphabet[guess]] += chance
        return dict(sorted(chances.items(), key=lambda pair: -pair[1]))

    def commonest_start(self) -> Spot:
        """Where play begins on the starting board that has the most words behind it."""
        return max(self.strategy.starts(), key=lambda spot: len(spot.words))

    def save(self, file: PathLike) -> Path:
        """Write a strategy file."""
        return write_atomically(file, self.as_json())

    def as_json(self) -> str:
        """What `save` writes."""
        return json.dumps(self.document(), ensure_ascii=False, separators=(",", ":")) + "\n"

    def document(self) -> Fields:
        """What a strategy file holds."""
        game = self.game
        has_marks = game.listed.only(game.length).has_marks
        needs_format_2 = game.rules or game.spelling.split_syllables or has_marks
        return {
            "kind": KIND,
            "format": 2 if needs_format_2 else 1,
            "claim": "equilibrium" if self.is_equilibrium else "best response",
            "objective": asdict(self.objective),
            "lower": self.lower,
            "upper": self.upper,
            "spelling": game.spelling.options,
            **({"rules": game.rules.options} if game.rules else {}),
            "words": game.words,
            "chooser": dict(self.distribution.top(len(game.words))),
            **graph_fields(self.strategy),
        }


def load_claim(file: PathLike) -> Claim:
    """Read a strategy file. Its bounds are taken on trust, unless they cross: `verify` checks them.

    Parameters
    ----------
    file : path
        A file that `Claim.save` or the commands `solve` and `optimal` wrote.

    Returns
    -------
    Claim
        The game, both players' strategies, and the bounds.

    Examples
    --------
    >>> file = eq.solve(["bill", "fill"], misses=1).save("two.json")
    >>> eq.load_claim(file).game.words
    ('bill', 'fill')
    """
    claim = claim_of(read_document(file))
    if claim.lower > claim.upper + ROUNDING:
        raise InputError(f"{file} is damaged: its lower bound is above its upper. Solve it again.")
    return claim


def claim_of(document: dict[str, Any]) -> Claim:
    """The claim in the contents of a strategy file, which `read_document` has checked."""
    words = tuple(document["words"])
    spelling = Spelling(**document["spelling"]).keeping(words)
    game = Game(WordList(words, spelling=spelling), **document.get("rules", {}))
    return Claim(
        game=game,
        objective=Objective(**document["objective"]),
        distribution=game.distribution(document["chooser"]),
        strategy=strategy_from(document, game),
        lower=document["lower"],
        upper=document["upper"],
        is_equilibrium=document["claim"] == "equilibrium",
    )


def graph_fields(strategy: Strategy) -> dict[str, Any]:
    """The fields `roots` and `positions` of a strategy file."""
    game = strategy.hangman
    roots = zip(game.layouts, strategy.roots.tolist(), strict=True)
    return {
        "roots": {layout: node for layout, node in roots if node != NO_NODE},
        "positions": _positions(game, strategy),
    }


def _positions(game: Game, strategy: Strategy) -> list[list[Any]]:
    patterns = _patterns(game)
    guesses = strategy.moves.guess.tolist()
    leads: list[dict[str, int]] = [{} for _ in guesses]
    for move, reply, child in zip(*(column.tolist() for column in strategy.edges), strict=True):
        leads[move][patterns[guesses[move]][reply]] = child
    positions: list[list[Any]] = [[] for _ in range(len(strategy))]
    owners = strategy.moves.owner.tolist()
    chances = strategy.moves.chance.tolist()
    for owner, guess, chance, lead in zip(owners, guesses, chances, leads, strict=True):
        positions[owner].append([game.alphabet[guess], chance, lead])
    return positions


def _patterns(game: Game) -> list[list[str]]:
    """`result[letter][reply]`: the reply as a file writes it, such as `_a__`."""
    return [
        [game.pattern(letter, reply) for reply in range(len(places))]
        for letter, places in enumerate(game.places)
    ]


def strategy_from(document: dict[str, Any], game: Game) -> Strategy:
    """Each position's probabilities are scaled to sum to 1, so that rounding loses no games."""
    numbers = [{pattern: reply for reply, pattern in enumerate(row)} for row in _patterns(game)]
    letters = {letter: number for number, letter in enumerate(game.alphabet)}
    moves: list[tuple[int, int]] = []
    chances = []
    edges = []
    for node, position in enumerate(document["positions"]):
        total = math.fsum(chance for _, chance, _ in position)
        for letter, chance, leads in position:
            replies = numbers[letters[letter]]
            edges += [(len(moves), replies[p], child) for p, child in leads.items() if p in replies]
            moves.append((node, letters[letter]))
            chances.append(chance / total)
    owner, guess = np.array(moves, np.int64).reshape(-1, 2).T
    return Strategy.arranged(
        game,
        np.array([document["roots"].get(layout, NO_NODE) for layout in game.layouts]),
        Moves(owner, guess, np.array(chances, float)),
        Edges(*np.array(edges, np.int64).reshape(-1, 3).T),
        sizes=np.zeros(len(document["positions"]), np.int64),  # which keeps the file's order
    )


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
