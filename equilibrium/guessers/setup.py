"""What a public function is given, read and checked: its words, its guessers and its limits.

A player is imported only when it is named, so that light commands stay light.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from numbers import Number
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np

from equilibrium.guessers.guesser import Guesser, Player, Scenario, WorkStore
from equilibrium.report.recipe import Recipe, lengths_typed
from equilibrium.support.errors import InputError, Seed, as_seed, option, refuse_idle
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits
from equilibrium.words.frames import is_series
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList

if TYPE_CHECKING:
    from equilibrium.game.claim import Claim
    from equilibrium.game.game import Game
    from equilibrium.game.strategy import Strategy


# Each name's module and class.
GUESSERS = {
    "greedy": "guessers.guesser.Greedy",
    "lookahead": "guessers.rule.Lookahead",
    "entropy": "guessers.rule.Entropy",
    "pool": "guessers.rule.Pool",
    "proportional": "guessers.chance.Proportional",
    "random": "guessers.chance.Random",
    "speller": "people.speller.Speller",
    "human": "people.human.Human",
    "optimal": "guessers.solved.Optimal",
    "equilibrium": "guessers.solved.Equilibrium",
}
GuessFunction: TypeAlias = Callable[..., str | Mapping[str, float]]
AnyGuesser: TypeAlias = "PathLike | Claim | Strategy | GuessFunction | Guesser"
Guessers: TypeAlias = "AnyGuesser | Sequence[AnyGuesser] | Mapping[str, AnyGuesser]"
Either = TypeVar("Either", bound=Player)
Lengths: TypeAlias = int | str | Iterable[int] | None


class GameOptions(Limits, total=False):
    """The keyword arguments of every function in which a guesser plays."""

    vocabulary: Words | None
    out: PathLike | None
    seed: Seed
    games: int | None
    model: Any


class PlayOptions(GameOptions, CommonOptions, total=False):
    """Those and the house rules, for a function that takes a whole list."""


class Setup:
    """Some guessers, ready to play the lengths of one list."""

    def __init__(
        self,
        words: Words,
        lengths: Lengths,
        guessers: Iterable[AnyGuesser],
        options: Mapping[str, Any],
        *,
        seconds: float | None = None,
        for_people: bool = False,
        has_use_for_model: bool = False,
    ) -> None:
        """`seconds` is the time limit if the options have none."""
        rest = dict(options)
        vocabulary = rest.pop("vocabulary", None)
        self.out: PathLike | None = rest.pop("out", None)
        self.seed = as_seed(rest.pop("seed", 0))
        self.games: int | None = rest.pop("games", None)
        self.model = rest.pop("model", None)
        self.guessers = named_apart([self.guesser_for(one) for one in guessers])
        are_human = {guesser.is_human for guesser in self.guessers}
        self.words, self.budget = words_and_budget(
            words, cast(CommonOptions, rest), seconds, for_people=for_people or are_human == {True}
        )
        self.vocabulary = None
        if vocabulary is not None:
            marks = for_people or self.words.has_marks
            self.vocabulary = as_word_list(vocabulary, self.words.spelling, keep_marks=marks)
        self.asked = [] if lengths is None else _parse_lengths(self.words, lengths)
        self._game: Game | None = None

        is_modelled = has_use_for_model or True in are_human
        refuse_idle(option("guesser", "human"), not is_modelled, model=self.model)
        refuse_idle("a guesser", not self.guessers, vocabulary=vocabulary)
        is_exact = not any(guesser.draws for guesser in self.guessers)
        refuse_idle("a guesser who draws its letters, such as random", is_exact, games=self.games)

    @classmethod
    def of_game(
        cls, given: Game | Words, guessers: list[AnyGuesser], options: GameOptions
    ) -> Setup:
        """For one length, whose game has its own rules."""
        from equilibrium.game.game import as_game

        if unknown := set(options) - set(GameOptions.__annotations__):
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        game = as_game(given)
        setup = cls(game.listed, game.length, guessers, options)
        setup.words = game.listed
        setup._game = game
        return setup

    def guesser_for(self, given: AnyGuesser) -> Guesser:
        guesser = guesser_for(given)
        return guesser if self.model is None else guesser.with_model(self.model)

    def scenario(self, length: int | None = None, **details: Any) -> Scenario:
        """A new scenario, by default of the only length. `details` are any of its other fields."""
        details = {"words": self.words, "built_game": self._game} | details
        return Scenario(
            **details,
            length=length or self.asked[0],
            vocabulary=self.vocabulary,
            store=WorkStore(self.out),
            seed=self.seed,
            games=self.games,
        )

    def playable(self, *choosers: Player) -> list[int]:
        """The lengths asked for, or else all that the guessers and these choosers can play."""
        players = (*self.guessers, *choosers)
        covered = [n for n in self.words.counts if all(one.covers(n) for one in players)]
        if not (lengths := self.asked or covered):
            raise InputError(
                f"The chooser and the guesser share no length in {self.words.name}. "
                f"Give the {option('words')} and {option('lengths')} that they were made for."
            )
        return lengths

    def lengths(self, *choosers: Player) -> list[int]:
        """The playable lengths that get a row.

        A word that is alone at its length gives itself away, so it gets none, unless it was asked
        for or some guesser does not know the list.
        """
        playable = self.playable(*choosers)
        if self.asked or not all(guesser.knows_list for guesser in self.guessers):
            return playable
        others = self.vocabulary.counts if self.vocabulary else {}
        shared = [n for n in playable if self.words.counts[n] + others.get(n, 0) > 1]
        return shared or playable

    def in_turn(self, lengths: Iterable[int]) -> Iterable[tuple[int, Budget]]:
        """Each length with its time. Long words go first: they are quick, and leave theirs over."""
        return self.budget.divide(sorted(lengths, reverse=True))

    def recipe(self, **others: object) -> Recipe:
        given = {"vocabulary": self.vocabulary, "games": self.games, "model": self.model}
        given |= {"seed": self.seed or None, "length": lengths_typed(self.asked) or None}
        return Recipe(self.words, given | others)


def _parse_lengths(words: WordList, lengths: int | str | Iterable[int]) -> list[int]:
    """A range skips the lengths that have no words."""
    chosen: set[int] = set()
    for wanted in ranges_in("length", lengths):
        found = [length for length in words.counts if length in wanted]
        if not found:
            raise words.missing_length("-".join(map(str, sorted({wanted[0], wanted[-1]}))))
        chosen.update(found)
    return sorted(chosen)


def ranges_in(name: str, given: int | str | Iterable[int]) -> list[range]:
    """Read 7, 3-12 or 4,7, for the option of that name."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        given = ",".join(map(str, given))
    ranges = []
    for piece in str(given).split(","):
        ends = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", piece)
        ranges.append(range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0))
    if not all(ranges):
        raise InputError(f"Cannot read {option(name)} {given}. Give it like 7, 3-12 or 4,7.")
    return ranges


class Named(NamedTuple):
    """A player as a user gave it, with the name that the results are to call it by."""

    name: str
    player: Any


def guesser_for(given: AnyGuesser | Named) -> Guesser:
    """From a name, a strategy or its file, or a function or its FILE.py:FUNCTION."""
    if isinstance(given, Named):
        return guesser_for(given.player).renamed(given.name)
    if isinstance(given, Guesser):
        return given
    name = name_of(given)
    if isinstance(given, str) and given in GUESSERS:
        guesser: Guesser = find(GUESSERS[given])(name)
    elif callable(given):
        guesser = find("guessers.function.Function")(name, given)
    elif isinstance(given, str | os.PathLike) and re.search(r"\.py(:\w*)?$", name):
        guesser = find("guessers.function.load_script")(name)
    else:
        require_file("guesser", given, GUESSERS)
        guesser = find("guessers.solved.Stored")(name, given)
    return guesser


def several(given: Any) -> list[Any]:
    """The players in an argument that may hold several.

    That is a list of players, names with commas between them, or a mapping from names to players.
    A list or a mapping of numbers is one chooser's weights.
    """
    if isinstance(given, str) and not Path(given).is_file():
        return list(dict.fromkeys(filter(None, map(str.strip, given.split(",")))))
    is_group = isinstance(given, Mapping | list | tuple | set | frozenset | np.ndarray)
    values = given.values() if isinstance(given, Mapping) else given
    if not (is_group or is_series(given)) or any(isinstance(v, Number | np.bool_) for v in values):
        return [given]
    if isinstance(given, Mapping):
        return [Named(str(name), player) for name, player in given.items()]
    return sorted(given, key=str) if isinstance(given, set | frozenset) else list(given)


def named_apart(players: list[Either]) -> tuple[Either, ...]:
    """Number any that share a name, such as two lambdas, since results go by name."""
    seen: Counter[str] = Counter()
    distinct = []
    for player in players:
        seen[player.name] += 1
        number = seen[player.name]
        distinct.append(player if number == 1 else player.renamed(f"{player.name} {number}"))
    return tuple(distinct)


def name_of(given: object) -> str:
    if isinstance(given, str | os.PathLike):
        return str(os.fspath(given))
    return getattr(given, "__name__", "custom") if callable(given) else "custom"


def find(entry: str) -> Any:
    """Import a class or a function of the package, given as `folder.module.name`."""
    module, _, name = entry.rpartition(".")
    return getattr(import_module(f"equilibrium.{module}"), name)


def require_file(role: str, given: object, names: Iterable[str]) -> None:
    """A text that is no player's name has to be a file."""
    if isinstance(given, str | os.PathLike) and not Path(given).is_file():
        raise InputError(
            f"{option(role, str(given))} is neither a file nor one of {', '.join(names)}."
        )
