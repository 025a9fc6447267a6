"""Wordle guessers that score each guess by the parts that it leaves.

A guesser takes two or more candidates and the legal guesses, and returns a guess's number.
"""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeAlias

import numpy as np

from equilibrium.game.positions import DIGITS, Positions, Scores, score_guesses, split
from equilibrium.support.arrays import Floats, Ints, equal_if_all_zero
from equilibrium.support.errors import option, refuse_idle, require_choice, require_count
from equilibrium.support.limits import Budget, Deadline
from equilibrium.support.parameters import WORDLE_WIDTH
from equilibrium.support.results import Status
from equilibrium.wordle.puzzle import WIN, Wordle, reply

Guesser: TypeAlias = Callable[[Ints, Ints], int]

GUESSERS = ("entropy", "pool", "score", "two-step", "search", "optimal", "equilibrium")
SUM_DIGITS = DIGITS - 2  # a sum of rounded scores carries their rounding
FITTING_GAMES = 200  # that `score` plays with `entropy`, to learn what a bit is worth


@dataclass(frozen=True)
class GuesserChoice:
    """A guesser's name, with the settings that some of them take."""

    name: str
    width: int
    seed: int

    def __post_init__(self) -> None:
        require_choice("guesser", self.name, GUESSERS)
        require_count("width", self.width)
        needed = f"{option('guesser')} search or two-step"
        refuse_idle(needed, not self.searches, width=self.width != WORDLE_WIDTH)

    @property
    def searches(self) -> bool:
        """Whether it does worse when time runs out."""
        return self.name in ("two-step", "search")

    def status(self, budget: Budget) -> Status:
        is_late = self.searches and budget.deadline.passed
        return Status.HEURISTIC | Status.of_search(finished=not is_late)

    def for_game(self, game: Wordle, deadline: Deadline) -> Guesser:
        """Any of the first four. The others are in games.py."""
        if self.name == "two-step":
            return two_step(game, self.width, deadline)
        if self.name == "score":
            return score(game, self.seed)
        return {"entropy": entropy, "pool": pool}[self.name](game)


def shares_of(game: Wordle, candidates: Ints) -> Floats:
    """Each candidate's probability of being the answer."""
    weights = equal_if_all_zero(game.weights[candidates])
    return np.asarray(weights / weights.sum())


def bits_left(game: Wordle, candidates: Ints) -> float:
    """The entropy of the answer."""
    shares = shares_of(game, candidates)
    return float(np.abs(shares[shares > 0] @ np.log2(shares[shares > 0])))


def outcomes(game: Wordle, candidates: Ints, legal: Ints, guess: int) -> list[tuple[Ints, Ints]]:
    """The candidates and the legal guesses after each reply but the winning one."""
    parts, _, replies = split(game, Positions.of(candidates), np.array([0]), np.array([guess]))
    sets = [parts[index] for index in np.flatnonzero(replies != WIN)]
    return [(part, _legal_after(game, legal, guess, part)) for part in sets]


def _legal_after(game: Wordle, legal: Ints, guess: int, part: Ints) -> Ints:
    if game.mode != "hard" or len(part) == 1:
        return legal
    word = game.guesses[guess]
    return game.still_legal(legal, word, reply(word, game.words[part[0]]))


def _least(
    game: Wordle, candidates: Ints, legal: Ints, badness: Callable[[Scores], Floats], lower: float
) -> tuple[int, float]:
    """The least bad guess, and its badness.

    No guess can be less bad than `lower`. If a candidate reaches that, no other word is scored.
    """
    playable = game.playable(candidates, legal)
    for guesses in (playable[: len(candidates)], playable):
        scores = score_guesses(game, candidates, game.weights, guesses)
        values = np.where(scores.parts > 1, badness(scores), np.inf)
        if values.min() <= round(lower, DIGITS) or len(guesses) == len(playable):
            break
    return int(guesses[values.argmin()]), float(values.min())


def _most_bits(game: Wordle, candidates: Ints, legal: Ints) -> tuple[int, float]:
    guess, value = _least(
        game, candidates, legal, lambda scores: -scores.bits, -bits_left(game, candidates)
    )
    return guess, -value


def entropy(game: Wordle) -> Guesser:
    """The most information."""
    return lambda candidates, legal: _most_bits(game, candidates, legal)[0]


def pool(game: Wordle) -> Guesser:
    """The smallest expected pool of candidates."""
    return lambda candidates, legal: _least(game, candidates, legal, attrgetter("pool"), 1)[0]


def guesses_needed(bits: Floats, slope: float) -> Floats:
    """With `bits` left, one guess is right with a chance of about 2^-bits; the rest is fitted."""
    return np.asarray(2 - 2.0**-bits + slope * bits)


def fit_slope(game: Wordle, seed: int = 0) -> float:
    """Fit `guesses_needed` by least squares to entropy's games on secrets drawn from the prior."""
    everything = game.openings[0]
    drawn = np.random.default_rng(abs(seed)).multinomial(FITTING_GAMES, shares_of(game, everything))
    points: list[tuple[float, float, int]] = []  # bits left, mean guesses needed, games

    def play(candidates: Ints, legal: Ints) -> int:
        total = games = int(drawn[candidates].sum())
        if games and len(candidates) > 1:
            guess = _most_bits(game, candidates, legal)[0]
            total += sum(play(*outcome) for outcome in outcomes(game, candidates, legal, guess))
            points.append((bits_left(game, candidates), total / games, games))
        return total

    play(everything, np.arange(len(game.guesses)))
    bits, needed, games = np.array(points).reshape(-1, 3).T
    spread = games @ bits**2
    if not spread:
        return 0.0
    return max(0.0, float(games @ (bits * (needed - guesses_needed(bits, 0))) / spread))


def score(game: Wordle, seed: int = 0) -> Guesser:
    """The fewest expected guesses, from the chance to win now and the entropy left otherwise."""
    slope = fit_slope(game, seed)

    def guesser(candidates: Ints, legal: Ints) -> int:
        guesses = game.playable(candidates, legal)
        scores = score_guesses(game, candidates, game.weights, guesses)
        wins = np.zeros(len(game.guesses))
        wins[game.guess_of[candidates]] = shares_of(game, candidates)
        goes_on = 1 - wins[guesses]
        left = np.maximum(0, bits_left(game, candidates) - scores.bits) / np.maximum(goes_on, 1e-9)
        expected = (1 + goes_on * guesses_needed(left, slope)).round(SUM_DIGITS)
        return int(guesses[np.where(scores.parts > 1, expected, np.inf).argmin()])

    return guesser


def two_step(game: Wordle, width: int, deadline: Deadline) -> Guesser:
    """The most information after two guesses, among the `width` that give the most after one."""

    def guesser(candidates: Ints, legal: Ints) -> int:
        guesses = game.playable(candidates, legal)
        most = bits_left(game, candidates)
        first = score_guesses(game, candidates, game.weights, guesses)
        ranked = np.argsort(-first.bits, kind="stable")
        ranked = ranked[first.parts[ranked] > 1][: 1 if deadline.passed else width]
        shares = np.zeros(len(game.words))
        best_bits = -1.0
        best = 0
        shares[candidates] = shares_of(game, candidates)
        for index in np.sort(ranked):
            after = outcomes(game, candidates, legal, guesses[index])
            second = sum(
                shares[part].sum() * _most_bits(game, part, left)[1]
                for part, left in after
                if len(part) > 1
            )
            bits = round(first.bits[index] + second, SUM_DIGITS)
            if bits > best_bits:
                best_bits = bits
                best = index
            if best_bits >= round(most, SUM_DIGITS) or deadline.passed:
                break
        return int(guesses[best])

    return guesser
