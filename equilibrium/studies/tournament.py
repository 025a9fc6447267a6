"""A whole list with its players: which lengths to play, and a scenario for each."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from equilibrium.players.chooser import Chooser
from equilibrium.players.registry import (
    AnyChooser,
    AnyGuesser,
    chooser_for,
    guesser_for,
    named_apart,
)
from equilibrium.players.scenario import Scenario
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.words.loading import Words, as_word_list
from equilibrium.words.wordlist import WordList

Lengths: TypeAlias = int | str | Iterable[int] | None


class Tournament:
    def __init__(
        self, words: Words, lengths: Lengths, choosers: Iterable[AnyChooser],
        guessers: Iterable[AnyGuesser] = (), vocabulary: Words | None = None,
        out: PathLike | None = None, seed: int = 0, games: int | None = None,
    ) -> None:  # fmt: skip
        self.words = as_word_list(words)
        self.vocabulary = (
            None
            if vocabulary is None
            else as_word_list(vocabulary, self.words.spelling, self.words.has_marks)
        )
        self._asked = None if lengths is None else _chosen(self.words, lengths)
        only = self._asked[0] if self._asked and len(self._asked) == 1 else None
        self.choosers = named_apart([chooser_for(one, self.words, only) for one in choosers])
        self.guessers = named_apart([guesser_for(one) for one in guessers])
        self._settings = out, seed, games
        if not self.choosers:
            raise InputError(f"Name at least one in {option('choosers')}.")

    def scenario(self, length: int) -> Scenario:
        return Scenario(self.words, length, self.vocabulary, *self._settings)

    def playable(self, *choosers: Chooser) -> list[int]:
        """The lengths asked for; or else all that the guessers and these choosers can play."""
        players = (*self.guessers, *(choosers or self.choosers))
        lengths = self._asked or [
            length for length in self.words.counts if all(one.covers(length) for one in players)
        ]
        if not lengths:
            raise InputError(
                f"The chooser and the guesser share no length in {self.words.name}. "
                f"Give the {option('words')} and {option('lengths')} that they were made for."
            )
        return lengths

    def lengths(self, *choosers: Chooser) -> list[int]:
        """Those that get a row: unless it is asked for, a length needs two words to tell apart.

        One is enough for a guesser who does not know the list.
        """
        playable = self.playable(*choosers)
        known = self.vocabulary.counts if self.vocabulary else {}
        plural = [n for n in playable if self.words.counts[n] + known.get(n, 0) > 1]
        is_blind = not all(guesser.knows_list for guesser in self.guessers)
        return self._asked or (plural if plural and not is_blind else playable)

    def shares(self, chooser: Chooser, lengths: Iterable[int]) -> dict[int, float]:
        """How often a chooser picks each of some lengths. An adversary goes by their words."""
        words = chooser.weighted or self.words.weighted(None)
        weights = {length: float(words.of_length(length)[1].sum()) for length in lengths}
        return {length: weight / sum(weights.values()) for length, weight in weights.items()}


def _chosen(words: WordList, lengths: int | str | Iterable[int]) -> list[int]:
    """Read 7, 3-12 or 4,7. A range skips the lengths that have no words."""
    several = isinstance(lengths, Iterable) and not isinstance(lengths, str)
    text = ",".join(map(str, lengths)) if several else str(lengths)  # type: ignore[arg-type]
    chosen: set[int] = set()
    for piece in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", piece)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise InputError(f"Cannot read {option('length')} {text}. Give it like 7, 3-12 or 4,7.")
        found = [
            length
            for length in words.counts
            if int(match[1]) <= length <= int(match[2] or match[1])
        ]
        if not found:
            raise words.missing_length(piece.strip())
        chosen.update(found)
    return sorted(chosen)
