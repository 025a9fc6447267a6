"""The guessers of a comparison in order, over all its lengths, with ties kept as ties."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from equilibrium.compare.compare import Comparison, Pairing
from equilibrium.report.text import about, measured
from equilibrium.support.status import Status


class Standing(NamedTuple):
    """One guesser against one chooser, with each length weighted by its words."""

    guesser: str
    pairings: list[Pairing]
    is_for_wins: bool  # or else the figures are misses

    @property
    def status(self) -> Status:
        return Status.of_all(row.status for row in self.pairings)

    @property
    def mean(self) -> float:
        values = [
            row.expected_misses if row.win_probability is None else row.win_probability
            for row in self.pairings
        ]
        return float(np.average(values, weights=[row.words for row in self.pairings]))

    @property
    def margin(self) -> float:
        """Half the 95% confidence interval of the mean."""
        weights = np.array([row.words for row in self.pairings])
        margins = [
            row.win_probability_margin if self.is_for_wins else row.expected_misses_margin
            for row in self.pairings
        ]
        return float(np.linalg.norm(weights * margins) / weights.sum())

    @property
    def figure(self) -> str:
        return about(measured(self.mean, percent=self.is_for_wins), self.status)

    @property
    def guarantee(self) -> str:
        """The result on the worst word of any length."""
        guarantees = [row.guarantee for row in self.pairings]
        worst = min(guarantees) if self.is_for_wins else max(guarantees)
        return about(measured(worst, percent=self.is_for_wins), self.status)

    def ties_with(self, other: "Standing") -> bool:
        """Whether the two figures read the same, or are within their simulations' noise."""
        is_noise = abs(self.mean - other.mean) <= np.hypot(self.margin, other.margin)
        return bool(is_noise) or self.figure.lstrip("~") == other.figure.lstrip("~")


def places(result: Comparison, chooser: str) -> list[list[Standing]]:
    """The guessers, best first. Those in one list tie with its first."""
    by_guesser: dict[str, list[Pairing]] = {}
    for row in result.results:
        if row.chooser == chooser:
            by_guesser.setdefault(row.guesser, []).append(row)
    is_for_wins = result.misses is not None
    standings = [Standing(name, rows, is_for_wins) for name, rows in by_guesser.items()]
    groups: list[list[Standing]] = []
    for standing in sorted(standings, key=lambda one: one.mean, reverse=is_for_wins):
        if groups and standing.ties_with(groups[-1][0]):
            groups[-1].append(standing)
        else:
            groups.append([standing])
    return groups


def names(group: Sequence[Standing]) -> str:
    """`greedy, pool and entropy`."""
    *others, last = (standing.guesser for standing in group)
    return f"{', '.join(others)} and {last}" if others else last
