"""What a public function is given, read and checked: its words, its guessers and its limits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from equilibrium.guessers.guesser import Guesser, Player
from equilibrium.guessers.registry import AnyGuesser, guesser_for, named_apart
from equilibrium.guessers.scenario import Scenario, WorkStore
from equilibrium.report.recipe import Recipe, lengths_typed
from equilibrium.support.errors import InputError, Seed, as_seed, option, refuse_idle
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList

if TYPE_CHECKING:
    from equilibrium.game.game import Game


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
        lengths = self.asked or [
            length for length in self.words.counts if all(one.covers(length) for one in players)
        ]
        if not lengths:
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
        return Recipe(
            self.words,
            given
            | {"seed": self.seed or None, "length": lengths_typed(self.asked) or None}
            | others,
        )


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
