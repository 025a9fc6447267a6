"""A claim, and its file: plain JSON that stands alone. docs/formats.md describes it."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypedDict, cast

import msgspec
import numpy as np
from msgspec import Meta

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import ROUNDING, Interval, Objective
from equilibrium.game.positions import ReplyTable
from equilibrium.game.strategy import NO_NODE, Edges, Moves, Spot, Strategy
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike, reading, write_atomically
from equilibrium.support.results import Fields, Result
from equilibrium.words import letters
from equilibrium.words.letters import MAX_LENGTH, Spelling
from equilibrium.words.wordlist import WordList

KIND = "hangman-equilibrium strategy"
FORMAT = 3  # it is written only for joined letters. Format 1 had no house rules
SUM_TOLERANCE = 1e-9
VERDICTS = {
    True: "Valid: the file's claims hold.",
    False: "Not valid: the file claims more than its strategies prove.",
    None: "Undecided: time or memory ran out before a verdict.",
}

Number: TypeAlias = Annotated[float, Meta(ge=-1e9, le=1e9)]
Chance: TypeAlias = Annotated[float, Meta(ge=0, le=1 + SUM_TOLERANCE)]
# A position's moves. Each is a guess, its chance, and the position after each reply.
Position: TypeAlias = list[tuple[str, Chance, dict[str, int]]]
Ends: TypeAlias = tuple[float, float | None]  # a lower bound, and an upper one if it is known


class Document(TypedDict):
    claim: Literal["equilibrium", "best response"]
    objective: dict[str, int | None]
    lower: Number
    upper: Number
    spelling: dict[str, str | bool | None]
    rules: NotRequired[dict[str, Any]]
    words: list[str]
    chooser: dict[str, Chance]
    roots: dict[str, int]
    positions: list[Position]


class StrategyFile(Result, ABC, eq=False):
    """What hangman's claims and Wordle's have in common."""

    strategy: Strategy
    lower: float
    upper: float
    is_equilibrium: bool  # whether the upper bound on the cost holds against every chooser

    @property
    def gap(self) -> float:
        """The distance between the bounds."""
        return self.upper - self.lower

    def save(self, file: PathLike) -> Path:
        """Write a strategy file, which `verify` checks."""
        return write_atomically(file, self.as_json())

    def as_json(self) -> str:
        """What `save` writes."""
        return msgspec.json.encode(self.document()).decode() + "\n"

    @abstractmethod
    def document(self) -> Fields:
        """What its file holds."""


class Claim(StrategyFile, eq=False):
    """Both players' strategies, and the bounds on the objective that they prove.

    For an equilibrium the bounds hold for the game's value. Otherwise they hold for the best that
    a guesser can do against this one chooser.
    """

    game: Game
    objective: Objective
    distribution: Distribution

    hidden = ("strategy", "game", "distribution", "evaluation")

    @property
    def cost(self) -> Interval:
        """The same bounds on what the guesser keeps low: its misses, or its chance to lose."""
        return Interval.between(*self.objective.cost_bounds(self.lower, self.upper))

    def fields(self) -> Fields:
        return self.game.fields() | super().fields() | {"objective": str(self.objective)}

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

    def document(self) -> Fields:
        game = self.game
        return {
            "kind": KIND,
            "format": FORMAT if letters.are_joined(game.words) or game.spelling.letters else 2,
            "claim": "equilibrium" if self.is_equilibrium else "best response",
            "objective": asdict(self.objective),
            "lower": self.lower,
            "upper": self.upper,
            "spelling": game.spelling.options,
            "rules": game.rules.options,
            "words": game.words,
            "chooser": dict(self.distribution.top(len(game.words))),
            **graph_fields(self.strategy),
        }


class Verification(Result):
    """Whether a file's claims hold."""

    valid: bool | None  # None if time or memory ran out first
    statement: str  # what was found, and of which game
    length: int | None = None
    words: int | None = None
    fair_misses: int | None = None  # any fair number that a proof proves
    lower: float | None = None  # for a strategy file, the lower bound as it is proved afresh
    upper: float | None = None  # the upper bound likewise
    claimed_lower: float | None = None  # the lower bound that the file gives
    claimed_upper: float | None = None  # its upper bound

    @classmethod
    def of_bounds(
        cls, game: ReplyTable, subject: str, claimed: Ends, found: Ends, *, valid: bool | None
    ) -> "Verification":
        upper = "unknown" if found[1] is None else f"{found[1]:.8f}"
        lines = [
            subject,
            f"Claimed:       {claimed[0]:.8f} to {claimed[1]:.8f}",
            f"Proved afresh: {found[0]:.8f} to {upper}",
            VERDICTS[valid],
        ]
        return cls(valid, "\n  ".join(lines), game.length, len(game.words), None, *found, *claimed)


def load_claim(file: PathLike) -> Claim:
    """Read a strategy file. Its bounds are taken on trust, unless they cross: `verify` checks them.

    Args:
        file: A file that `Claim.save` or the commands `solve` and `optimal` wrote.

    >>> file = eq.solve(["bill", "fill"], misses=1).save("two.json")
    >>> eq.load_claim(file).game.words
    ('bill', 'fill')
    """
    claim = read_claim(file)[0]
    if claim.lower > claim.upper + ROUNDING:
        raise InputError(f"{file} is damaged: its lower bound is above its upper. Solve it again.")
    return claim


def read_claim(file: PathLike) -> tuple[Claim, Document]:
    """A strategy file's claim, and the fields that it is made from."""
    with reading(file, KIND, FORMAT, Document) as document:
        words = tuple(document["words"])
        require(words and all(map(letters.is_marked_entry, words)), "some words are not words")
        require(len(set(map(letters.canonical, words))) == len(words), "a word is repeated")
        lengths = {len(letters.letters_of(word)) for word in words}
        require(len(lengths) == 1 and max(lengths) <= MAX_LENGTH, "the words are not of one length")
        require(_add_up(document["chooser"].values()), "the chooser's chances do not sum to 1")
        spelling = Spelling(**cast(Any, document["spelling"])).keeping(words)
        game = Game(WordList(words, spelling=spelling), **document.get("rules", {}))
        positions = document["positions"]
        require(set(document["roots"].values()) <= set(range(len(positions))), "a root is lost")
        roots = [document["roots"].get(layout, NO_NODE) for layout in game.layouts]
        claim = Claim(
            game=game,
            objective=Objective(**document["objective"]),
            distribution=game.distribution(document["chooser"]),
            strategy=strategy_from(game, positions, roots),
            lower=document["lower"],
            upper=document["upper"],
            is_equilibrium=document["claim"] == "equilibrium",
        )
    return claim, document


def graph_fields(strategy: Strategy) -> Fields:
    """The fields `roots` and `positions` of a strategy file."""
    roots = zip(strategy.hangman.layouts, strategy.roots.tolist(), strict=True)
    return {
        "roots": {layout: node for layout, node in roots if node != NO_NODE},
        "positions": positions_of(strategy),
    }


def positions_of(strategy: Strategy) -> list[Position]:
    owners, guesses, chances = (column.tolist() for column in strategy.moves)
    leads: list[dict[str, int]] = [{} for _ in guesses]
    for move, reply, child in zip(*(column.tolist() for column in strategy.edges), strict=True):
        leads[move][strategy.game.reply_name(guesses[move], reply)] = child
    positions: list[Position] = [[] for _ in range(len(strategy))]
    for owner, guess, chance, lead in zip(owners, guesses, chances, leads, strict=True):
        positions[owner].append((strategy.game.guesses[guess], chance, lead))
    return positions


def strategy_from(game: ReplyTable, positions: list[Position], roots: list[int]) -> Strategy:
    """The reverse. Each position's chances are scaled to sum to 1, so rounding loses no games."""
    numbers = {guess: number for number, guess in enumerate(game.guesses)}
    moves: list[tuple[int, int]] = []
    chances = []
    edges = []
    for node, position in enumerate(positions):
        own = [chance for _, chance, _ in position]
        require(_add_up(own), f"position {node}'s probabilities do not sum to 1")
        chances += [chance / math.fsum(own) for chance in own]
        for guess, _, leads in position:
            require(guess in numbers, f"position {node} plays {guess!r}, which is no guess here")
            for name, child in leads.items():
                require(node < child < len(positions), f"position {node} leads to no later one")
                if (reply := game.reply_number(numbers[guess], name)) is not None:
                    edges.append((len(moves), reply, child))
            moves.append((node, numbers[guess]))
    owners, guesses = np.array(moves, np.int64).reshape(-1, 2).T
    return Strategy.arranged(
        game,
        np.array(roots),
        Moves(owners, guesses, np.array(chances, float)),
        Edges(*np.array(edges, np.int64).reshape(-1, 3).T),
        sizes=np.zeros(len(positions), np.int64),  # which keeps the file's order
    )


def require(holds: object, fault: str) -> None:
    """For the contents of a file."""
    if not holds:
        raise ValueError(fault)


def _add_up(chances: Collection[float]) -> bool:
    return min(chances, default=0) >= 0 and abs(math.fsum(chances) - 1) <= SUM_TOLERANCE
