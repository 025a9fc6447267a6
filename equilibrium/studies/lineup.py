"""A whole list with its players: which lengths to play, and a match and a chooser for each."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias, Unpack

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.players.match import Guesser, Match, resolved
from equilibrium.players.registry import Chooser, fixed_weights, is_adversary
from equilibrium.strategy.claim import Claim
from equilibrium.support.budget import Limits
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.words.loading import Words, as_word_list
from equilibrium.words.wordlist import WordList

Lengths: TypeAlias = int | str | Iterable[int] | None


class Lineup:
    """Choosers are referred to by their place in `choosers`."""

    def __init__(
        self,
        words: Words,
        lengths: Lengths = None,
        choosers: Sequence[Chooser] = ("listed",),
        guessers: Sequence[Guesser] = (),
        misses: int | None = None,
        vocabulary: Words | None = None,
        out: PathLike | None = None,
        seed: int = 0,
        games: int | None = None,
    ) -> None:
        self.words, self.objective = as_word_list(words), Objective(misses)
        self.vocabulary = (
            None if vocabulary is None else as_word_list(vocabulary, self.words.spelling)
        )
        self.choosers, self.guessers = list(choosers), [resolved(guesser) for guesser in guessers]
        self._weighted = [
            None if is_adversary(one) else fixed_weights(self.words, one) for one in choosers
        ]
        self._out, self._seed, self._games = out, seed, games
        self.every_length = lengths is None
        self.lengths = self._playable() if lengths is None else _chosen(self.words, lengths)

    def match(self, length: int) -> Match:
        game = Game(self.words, length)
        return Match(game, self.objective, self.vocabulary, self._out, self._seed, self._games)

    def chooser(self, match: Match, index: int = 0, **limits: Unpack[Limits]) -> Distribution:
        if (weighted := self._weighted[index]) is None:
            return match.adversary(self.choosers[index], **limits)
        return match.game.distribution(weighted.of_length(match.game.length)[1])

    def shares(self, index: int = 0) -> dict[int, float]:
        """How often a chooser picks each length. An adversary goes by the number of words."""
        words = self._weighted[index] or self.words.weighted(None)
        lengths = words.counts if self.every_length else self.lengths
        weights = {length: float(words.of_length(length)[1].sum()) for length in lengths}
        return {length: weight / sum(weights.values()) for length, weight in weights.items()}

    def _playable(self) -> list[int]:
        """The lengths where the guesser has two or more words to tell apart, and all can play."""
        known = self.vocabulary.counts if self.vocabulary else {}
        lengths = [
            length
            for length, count in self.words.counts.items()
            if count + known.get(length, 0) > 1
        ]
        lengths = lengths or list(self.words.counts)
        for weighted in filter(None, self._weighted):
            lengths = [length for length in lengths if weighted.of_length(length)[1].any()]
        for claim in self.guessers:
            if isinstance(claim, Claim):
                lengths = [length for length in lengths if length == claim.game.length]
        if not lengths:
            raise InputError(
                "The chooser and the guesser share no length with two or more words in "
                f"{self.words.name}. Give the --words and --length that they were made for."
            )
        return lengths


def _chosen(words: WordList, lengths: int | str | Iterable[int]) -> list[int]:
    """Read 7, 3-12 or 4,7. A range skips the lengths that have no words."""
    several = isinstance(lengths, Iterable) and not isinstance(lengths, str)
    text = ",".join(map(str, lengths)) if several else str(lengths)  # type: ignore[arg-type]
    chosen: set[int] = set()
    for piece in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", piece)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise InputError(f"Cannot read --length {text}. Give it like 7, 3-12 or 4,7.")
        found = [
            length
            for length in words.counts
            if int(match[1]) <= length <= int(match[2] or match[1])
        ]
        if not found:
            raise words.missing_length(piece.strip())
        chosen.update(found)
    return sorted(chosen)
