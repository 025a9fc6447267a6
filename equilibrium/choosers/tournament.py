"""A whole list with its players: which lengths they play, and a scenario for each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from equilibrium.choosers.chooser import Chooser
from equilibrium.exact.store import WorkStore
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.registry import (
    AnyChooser,
    AnyGuesser,
    chooser_for,
    guesser_for,
    named_apart,
    with_model,
)
from equilibrium.guessers.scenario import Scenario
from equilibrium.people.fitted import AnyModel
from equilibrium.support.arguments import Seed, as_seed, refuse_idle
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.words.loading import Words, as_word_list
from equilibrium.words.wordlist import WordList

Lengths: TypeAlias = int | str | Iterable[int] | None


@dataclass(frozen=True)
class Tournament:
    """Some guessers against some choosers, on the lengths of one list. Make one with `of`."""

    words: WordList
    asked_lengths: list[int] | None
    choosers: tuple[Chooser, ...]
    guessers: tuple[Guesser, ...]
    vocabulary: WordList | None
    out: PathLike | None
    seed: int
    games: int | None

    @classmethod
    def of(
        cls,
        words: WordList,
        lengths: Lengths,
        *,
        choosers: Iterable[AnyChooser] = ("uniform",),
        guessers: Iterable[AnyGuesser] = (),
        vocabulary: Words | None = None,
        out: PathLike | None = None,
        seed: Seed = 0,
        games: int | None = None,
        model: AnyModel | None = None,
    ) -> "Tournament":
        """From the arguments of a public function, as its user gave them."""
        if vocabulary is not None:
            vocabulary = as_word_list(vocabulary, words.spelling, keep_marks=words.has_marks)
        asked = None if lengths is None else _parse_lengths(words, lengths)
        only_length = asked[0] if asked and len(asked) == 1 else None
        tournament = cls(
            words=words,
            asked_lengths=asked,
            choosers=named_apart([chooser_for(one, words, only_length) for one in choosers]),
            guessers=named_apart(with_model([guesser_for(one) for one in guessers], model)),
            vocabulary=vocabulary,
            out=out,
            seed=as_seed(seed),
            games=games,
        )
        if not tournament.choosers:
            raise InputError(f"Name at least one in {option('choosers')}.")
        require_drawing(tournament.guessers, games)
        return tournament

    def including(self, guesser: AnyGuesser, model: AnyModel | None) -> tuple["Tournament", str]:
        """The tournament with that guesser in it, and its name. A name may be one of its own."""
        names = [one.name for one in self.guessers]
        if isinstance(guesser, str) and guesser in names:
            return self, guesser
        [added] = with_model([guesser_for(guesser)], model, is_used_elsewhere=True)
        if added.name in names:
            return self, added.name
        return replace(self, guessers=(*self.guessers, added)), added.name

    def scenario(self, length: int, **details: Any) -> Scenario:
        """A new scenario, with a store of its own. The `details` are any of its other fields."""
        return Scenario(
            words=self.words,
            length=length,
            vocabulary=self.vocabulary,
            store=WorkStore(self.out),
            seed=self.seed,
            games=self.games,
            **details,
        )

    def playable(self, *choosers: Chooser) -> list[int]:
        """The lengths asked for, or else all that the guessers and these choosers can play."""
        players: tuple[Guesser | Chooser, ...] = (*self.guessers, *(choosers or self.choosers))
        lengths = self.asked_lengths or [
            length for length in self.words.counts if all(one.covers(length) for one in players)
        ]
        if not lengths:
            raise InputError(
                f"The chooser and the guesser share no length in {self.words.name}. "
                f"Give the {option('words')} and {option('lengths')} that they were made for."
            )
        return lengths

    def lengths(self, *choosers: Chooser) -> list[int]:
        """The playable lengths that get a row.

        A word that is alone at its length gives itself away, so it gets none, unless it was asked
        for or some guesser does not know the list.
        """
        playable = self.playable(*choosers)
        if self.asked_lengths or not all(guesser.knows_list for guesser in self.guessers):
            return playable
        others = self.vocabulary.counts if self.vocabulary else {}
        shared = [n for n in playable if self.words.counts[n] + others.get(n, 0) > 1]
        return shared or playable

    def shares(self, chooser: Chooser, lengths: Iterable[int]) -> dict[int, float]:
        """How often a chooser picks each of some lengths.

        An adversary has no weights for lengths, so for it each counts by its number of words.
        """
        words = chooser.weighted or self.words.weighted(None)
        weights = {length: float(words.of_length(length)[1].sum()) for length in lengths}
        total = sum(weights.values())
        return {length: weight / total for length, weight in weights.items()}


def require_drawing(guessers: Iterable[Guesser], games: int | None) -> None:
    """A number of games is only for a guesser who can be simulated."""
    is_exact = not any(guesser.draws for guesser in guessers)
    refuse_idle("a guesser who draws its letters, such as random", is_exact, games=games)


def _parse_lengths(words: WordList, lengths: int | str | Iterable[int]) -> list[int]:
    """Read 7, 3-12 or 4,7. A range skips the lengths that have no words."""
    if isinstance(lengths, Iterable) and not isinstance(lengths, str):
        lengths = ",".join(map(str, lengths))
    chosen: set[int] = set()
    for piece in str(lengths).split(","):
        ends = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", piece)
        wanted = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        if not wanted:
            raise InputError(
                f"Cannot read {option('length')} {lengths}. Give it like 7, 3-12 or 4,7."
            )
        found = [length for length in words.counts if length in wanted]
        if not found:
            raise words.missing_length(piece.strip())
        chosen.update(found)
    return sorted(chosen)
