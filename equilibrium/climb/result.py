"""What a climb returns: where it ended, and each step on its way."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Unpack

import numpy as np

from equilibrium.climb.loop import METHODS
from equilibrium.climb.patterns import Patterns
from equilibrium.exact.search.best_response import respond
from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Interval, Objective
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.rule import openers
from equilibrium.guessers.solved import Optimal
from equilibrium.report.recipe import Recipe, Study
from equilibrium.support.errors import require_choice, require_count
from equilibrium.support.files import ranking_csv
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import Fields, Finding, Result, Status

MOST_MOVED = 5  # the patterns that a step names


@dataclass(frozen=True, eq=False)
class Settings:
    """Which climb it is. The defaults of `climb` make the usual one."""

    guesser: Guesser  # the one that it climbs against
    misses: int | None = None  # the miss that loses, if the guesser plays to win
    method: str = "slopes"  # "slopes" or "single"
    per_word: bool = False  # whether each word has a multiplier of its own

    def __post_init__(self) -> None:
        require_count("misses", self.misses)
        require_choice("method", self.method, tuple(METHODS))

    @property
    def objective(self) -> Objective:
        return Objective(self.misses)

    @property
    def key(self) -> tuple[object, ...]:
        """It is equal for two climbs of which one can go on from the other."""
        return type(self.guesser), self.guesser.name, self.misses, self.method, self.per_word

    def unbegun(self, game: Game) -> "Climb":
        patterns = Patterns(game, per_word=self.per_word)
        return Climb(**vars(self), game=game, patterns=patterns)


class Gain(NamedTuple):
    """A step as it is stored: its round, the guesser's result, and the multipliers that changed."""

    round: int
    cost: float
    expected_misses: float
    opener: str | None
    changed: dict[str, float]


class Step(Result, eq=False):
    """One step that a climb kept."""

    step: int  # its number. Step 0 is where the climb began
    cost: float  # the guesser's expected misses or, if it plays to win, its chance to lose
    opener: str | None  # the guesser's first letter
    moved: dict[str, float]  # the patterns that moved most, each with its change in chance
    multipliers: dict[str, float]  # by pattern
    distribution: Distribution
    game: Game
    objective: Objective
    _openers: dict[str, float] | None

    @cached_property
    def openers(self) -> dict[str, float]:
        """What each opening letter costs when greedy play follows it, best first."""
        return self._openers or openers(self.game, self.distribution.probabilities, self.objective)

    def rows(self) -> list[Fields]:
        """Its row of the trace."""
        moved = ", ".join(f"{pattern} {change:+.2%}" for pattern, change in self.moved.items())
        costs = {f"cost_{letter}": self.openers[letter] for letter in self.game.alphabet}
        row = {"step": self.step, "cost": self.cost, "opener": self.opener, "moved": moved}
        return [row | costs]


class Climb(Finding, Settings, eq=False, kw_only=True):
    """The distribution that a hill climb reached, and how it got there.

    It is `proved` if it ran to its end, and the guesser's games were not simulated.
    """

    game: Game
    patterns: Patterns
    gains: tuple[Gain, ...] = ()
    rounds: int = 0  # how many have been played, whether they gained or not
    is_over: bool = False  # whether it has played all its rounds
    play_status: Status = Status.PROVED  # how far the guesser's result at the last step holds
    seconds: float = 0.0
    _openers: dict[int, dict[str, float] | None] = field(default_factory=dict)  # by step, if known

    hidden = ("game", "guesser", "patterns", "gains", "rounds", "is_over", "play_status")
    derived = ("against", "expected_misses", "win_probability", "history")

    def fields(self) -> Fields:
        return self.game.fields() | super().fields()

    def as_study(self) -> "Climbs":
        return Climbs((self,), recipe=Recipe(self.game.listed))

    @property
    def status(self) -> Status:
        return Status.of_search(finished=self.is_over) | self.play_status

    @property
    def against(self) -> str:
        """The guesser's name."""
        return self.guesser.name

    @property
    def expected_misses(self) -> float:
        """Those of the guesser that it climbed against."""
        return self.gains[-1].expected_misses

    @property
    def win_probability(self) -> float | None:
        """That guesser's, if it plays to win."""
        return self.values[-1] if self.misses else None

    @property
    def history(self) -> tuple[float, ...]:
        """The cost at each step."""
        return tuple(gain.cost for gain in self.gains)

    @cached_property
    def values(self) -> list[float]:
        """The guesser's result at each step: its expected misses, or its chance of a win."""
        return list(map(self.objective.value, self.history))

    @cached_property
    def multipliers(self) -> dict[str, float]:
        """By pattern, or by word."""
        return self._multipliers_after(self.gains)

    @cached_property
    def distribution(self) -> Distribution:
        return self._distribution_of(self.multipliers)

    def steps(self, first: int = 0) -> Iterator[Step]:
        """Each step from that number on."""
        multipliers = self._multipliers_after(self.gains[:first])
        shares = self.shares(self._distribution_of(multipliers))
        for number, gain in enumerate(self.gains[first:], first):
            multipliers = multipliers | gain.changed
            distribution = self._distribution_of(multipliers)
            before = shares
            shares = self.shares(distribution)
            changes = {pattern: shares[pattern] - before[pattern] for pattern in gain.changed}
            most = sorted(changes, key=lambda pattern: -abs(changes[pattern]))[:MOST_MOVED]
            moved = {pattern: changes[pattern] for pattern in most}
            yield Step(
                number, gain.cost, gain.opener, moved, multipliers, distribution,
                self.game, self.objective, self._openers.get(number),
            )  # fmt: skip

    @cached_property
    def trace(self) -> list[Fields]:
        """A row for each step: its cost, its opener, what moved most, and each opener's cost."""
        return [row for step in self.steps() for row in step.rows()]

    def shares(self, distribution: Distribution) -> dict[str, float]:
        """The chance that a word drawn from that distribution has each pattern."""
        shares = self.patterns.shares(distribution.probabilities)
        return dict(zip(self.patterns.names, shares.tolist(), strict=True))

    def optimal(self, **limits: Unpack[Limits]) -> Interval:
        """What the optimal guesser achieves against the result, for the climb's objective.

        A climb may exploit its own guesser's quirks, so this says how hard the words really are.
        The bounds meet unless time runs out.
        """
        if isinstance(self.guesser, Optimal) and self.play_status.proved:
            return Interval(*self.objective.bounds(self.history[-1], self.history[-1]))
        response = respond(self.game, self.distribution, self.objective, Budget.of(limits))
        return Interval(response.lower, response.upper)

    def openers(self) -> dict[str, float]:
        """What each opening letter costs when greedy play follows it, best first."""
        return next(self.steps(first=len(self.gains) - 1)).openers

    def top_patterns(self, count: int = 5) -> list[tuple[str, float]]:
        """The patterns that the chosen word most often has, with their probabilities."""
        return self.game.top_patterns(self.distribution, count)

    def multipliers_csv(self) -> str:
        """The multipliers as CSV, largest first."""
        return ranking_csv(("pattern", "multiplier"), self.multipliers)

    def _multipliers_after(self, gains: tuple[Gain, ...]) -> dict[str, float]:
        changed = {name: value for gain in gains for name, value in gain.changed.items()}
        return dict.fromkeys(self.patterns.names, 1.0) | changed

    def _distribution_of(self, multipliers: dict[str, float]) -> Distribution:
        weights = self.patterns.weights(np.fromiter(multipliers.values(), float))
        return Distribution(self.game.words, weights)


class Climbs(Study):
    """A `Climb` for each length of a list."""

    report_module = "equilibrium.climb.report"

    results: tuple[Climb, ...]
