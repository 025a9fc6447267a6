"""A strategy's likely boards, as a tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.game.strategy import Spot, Strategy
from equilibrium.report.text import mix
from equilibrium.support.arrays import Floats
from equilibrium.support.results import Result, percentage
from equilibrium.words.letters import BLANK, symbols_of


class Branch(Result):
    """A board that play reaches."""

    board: str  # such as c_t
    missed: str  # the letters that have missed
    words: int  # how many fit
    probability: float  # the chance that play gets here
    letter: str | None  # the likeliest guess. There is none if one word fits, or the game is lost
    chances: dict[str, float]  # each guess's chance
    word: str | None  # the one that fits, if only one does
    branches: tuple["Branch", ...]  # the boards that follow, likeliest first
    more: int  # how many more follow, and are not shown

    @property
    def play(self) -> str:
        """What happens here, in a few words."""
        if self.chances:
            return f"guess {mix(self.chances) if len(self.chances) > 1 else self.letter}"
        if self.branches or self.more:
            return "see how it starts"
        return f"it is {self.word}" if self.word else "lost"

    def lines(self, first: str = "", rest: str = "") -> Iterator[str]:
        """It and those below it. `first` opens its own line, and `rest` all the others."""
        missed = f" without {', '.join(symbols_of(self.missed))}" if self.missed else ""
        words = "" if self.word else f"{self.words:,} words, "
        yield f"{first}{self.board}{missed} ({percentage(self.probability, 1)}): {words}{self.play}"
        for child in self.branches:
            is_last = child is self.branches[-1] and not self.more
            twig, stem = ("└─ ", "   ") if is_last else ("├─ ", "│  ")
            yield from child.lines(rest + twig, rest + stem)
        if self.branches and self.more:
            yield f"{rest}└─ and {self.more} more"


@dataclass(frozen=True)
class Walk:
    """A strategy against a chooser. After each board it takes at most `breadth` of the next."""

    strategy: Strategy
    chooser: Distribution
    objective: Objective
    min_probability: float
    breadth: int | None = None

    def root(self, levels: float = np.inf) -> Branch:
        """From the likeliest starting board."""
        start = max(self.strategy.starts(), key=lambda spot: self._weights[spot.words].sum())
        return self._branch(start, (), 1.0, levels)

    def whole(self) -> Branch:
        """From every starting board. Where there are several, they hang from a blank one."""
        game = self.strategy.hangman
        starts = [self._branch(start, (), 1.0, np.inf) for start in self.strategy.starts()]
        if len(starts) == 1:
            return starts[0]
        starts.sort(key=lambda start: -start.probability)
        likely = tuple(one for one in starts if one.probability >= self.min_probability)
        more = len(starts) - len(likely)
        return Branch(BLANK * game.length, "", len(game.words), 1.0, None, {}, None, likely, more)

    @cached_property
    def _weights(self) -> Floats:
        """The strategy may know words that the chooser does not."""
        chances = self.chooser.as_dict()
        return np.array([chances.get(word, 0.0) for word in self.strategy.hangman.words])

    def _branch(self, spot: Spot, guessed: tuple[str, ...], flow: float, levels: float) -> Branch:
        """`flow` is the chance that the guesser makes those guesses."""
        game = self.strategy.hangman
        word = game.words[spot.words[0]]
        board = Board.of(word, guessed, game.rules)
        is_lost = len(board.missed) == self.objective.misses
        is_known = len(spot.words) == 1 and not is_lost
        options = [] if is_lost or is_known else self.strategy.options(spot)
        chances = {game.alphabet[guess]: chance for guess, chance, _ in options if chance}
        onward = [
            (flow * chance * self._weights[part.words].sum(), part, game.alphabet[guess], chance)
            for guess, chance, after in options
            for part in after.values()
        ]
        onward.sort(key=lambda step: -step[0])
        likely = [step for step in onward if step[0] >= self.min_probability and levels]
        branches = tuple(
            self._branch(part, (*guessed, letter), flow * chance, levels - 1)
            for _, part, letter, chance in likely[: self.breadth]
        )
        return Branch(
            board=str(board),
            missed="".join(board.missed),
            words=len(spot.words),
            probability=float(flow * self._weights[spot.words].sum()),
            letter=next(iter(chances), None),
            chances=chances,
            word=word if is_known else None,
            branches=branches,
            more=len(onward) - len(branches),
        )
