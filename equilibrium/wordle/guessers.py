"""Choosing among Wordle's guesses: the guessers, and a ranking of the openers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Unpack

import numpy as np

from equilibrium.exact.saved import Notes
from equilibrium.game.positions import DIGITS, Positions, Scores, score_sets, split
from equilibrium.game.strategy import Option, Strategy, replay
from equilibrium.support import errors
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.errors import option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import WORDLE_WIDTH, Fields, Result, Status, documented
from equilibrium.wordle.optimum import narrow_strategy, optimal
from equilibrium.wordle.pegs import AllCodes
from equilibrium.wordle.puzzle import WIN, Wordle
from equilibrium.wordle.sources import as_wordle
from equilibrium.wordle.value.solve import guesser_of
from equilibrium.words.loading import Words

SOLVED_GUESSERS = ("search", "optimal", "equilibrium")
GUESSERS = ("entropy", "pool", "score", "two-step", *SOLVED_GUESSERS)
SEARCHING = ("two-step", "search")  # the guessers that take a width
SUM_DIGITS = DIGITS - 2  # a sum of rounded scores carries their rounding
FITTING_GAMES = 200  # that `score` plays with `entropy`, to learn what a bit is worth
BLOCK_PAIRS = 4_000_000  # replies held at a time, to rank the openers


@dataclass(frozen=True)
class Plan:
    """A strategy, with the weights that it is for if it is an equilibrium's."""

    strategy: Strategy
    status: Status
    weights: Ints | None = None
    symmetry: AllCodes | None = None  # the game, if the guesser first renames it at random

    def guess_chances(self) -> Floats:
        """`result[answer, n]` is the chance that the answer takes `n` guesses."""
        chances = np.pad(replay(self.strategy), ((0, 0), (1, 0)))
        if self.symmetry is None:
            return chances
        return np.column_stack([self.symmetry.averaged(column) for column in chances.T])

    def next_guess(self, guesses: list[int], answer: int, seed: int) -> int | None:
        """What it plays after those guesses, if it could have made them. `answer` is one that fits.

        The same seed gives the same renaming, so its own advice can be followed through a game.
        """
        game = self.strategy.game
        names: Ints = np.arange(len(game.replies))  # for each of its own guesses, the real one
        if self.symmetry:
            names = self.symmetry.renaming(np.random.default_rng(abs(seed)))
        own = np.argsort(names)
        answer = int(own[answer]) if self.symmetry else answer
        [spot] = self.strategy.starts()
        for guess in own[guesses]:
            made = [one for one in self.strategy.options(spot) if one.guess == guess]
            if not made:
                return None
            spot = made[0].after[int(game.replies[guess, answer])]
        random = np.random.default_rng([abs(seed), len(guesses)])
        return int(names[drawn(self.strategy.options(spot), random).guess])


def drawn(options: list[Option], random: np.random.Generator) -> Option:
    chances = np.array([one.chance for one in options])
    return options[random.choice(len(options), p=chances / chances.sum())]


@dataclass(frozen=True)
class Guesser:
    """One of GUESSERS in one game, with the settings that some of them take."""

    game: Wordle
    name: str
    width: int
    seed: int
    budget: Budget

    def __post_init__(self) -> None:
        errors.require_choice("guesser", self.name, GUESSERS)
        errors.require_count("width", self.width)
        needed = f"{option('guesser')} search or two-step"
        errors.refuse_idle(needed, self.name not in SEARCHING, width=self.width != WORDLE_WIDTH)

    @property
    def status(self) -> Status:
        """One that searches does worse when time runs out."""
        is_late = self.name in SEARCHING and self.budget.deadline.passed
        return Status.HEURISTIC | Status.of_search(finished=not is_late)

    def solved(self, opener: str | None = None, out: PathLike | None = None) -> Plan:
        """The play of one of SOLVED_GUESSERS. It is solved first, as far as it is not saved."""
        game = self.game
        if self.name == "search":
            return Plan(narrow_strategy(game, opener, self.width, self.budget), self.status)
        if self.name == "optimal":
            best = optimal(game, opener=opener, count=1, out=out, **self.budget.limits)
            return Plan(best.strategy, best.status)
        errors.refuse_idle("a guesser who does not draw its own", is_idle=True, opener=opener)
        claim, is_learnt = guesser_of(game, Notes(out, game), self.budget)
        status = Status.HEURISTIC | Status.of_search(finished=is_learnt)  # the chooser is unproved
        symmetry = game if isinstance(game, AllCodes) else None
        return Plan(claim.strategy, status, claim.chooser.weights, symmetry)

    def guess(self, candidates: Ints, legal: Ints) -> int:
        """What any of the others plays among the legal guesses, with two or more candidates."""
        if self.name == "entropy":
            return self._most_bits(candidates, legal)[0]
        if self.name == "pool":  # the smallest expected pool of candidates
            return self._least(candidates, legal, attrgetter("pool"), 1)[0]
        guesses = self.game.playable(candidates, legal)
        scores = scores_of(self.game, candidates, guesses)
        if self.name == "score":
            return self._score(candidates, guesses, scores)
        return self._two_step(candidates, legal, guesses, scores)

    def _least(
        self, candidates: Ints, legal: Ints, badness: Callable[[Scores], Floats], lower: float
    ) -> tuple[int, float]:
        """The least bad guess, and its badness.

        No guess can be less bad than `lower`. If a candidate reaches that, no other word is scored.
        """
        playable = self.game.playable(candidates, legal)
        for guesses in (playable[: len(candidates)], playable):
            scores = scores_of(self.game, candidates, guesses)
            values = np.where(scores.parts > 1, badness(scores), np.inf)
            if values.min() <= round(lower, DIGITS) or len(guesses) == len(playable):
                break
        return int(guesses[values.argmin()]), float(values.min())

    def _most_bits(self, candidates: Ints, legal: Ints) -> tuple[int, float]:
        most = self.game.bits_left(candidates)
        guess, value = self._least(candidates, legal, lambda scores: -scores.bits, -most)
        return guess, -value

    def _score(self, candidates: Ints, guesses: Ints, scores: Scores) -> int:
        """The fewest expected guesses, from the chance to win now and else the entropy left."""
        game = self.game
        wins = np.zeros(len(game.guesses))
        wins[game.guess_of[candidates]] = game.shares_of(candidates)
        goes_on = 1 - wins[guesses]
        left = np.maximum(0, game.bits_left(candidates) - scores.bits) / np.maximum(goes_on, 1e-9)
        expected = (1 + goes_on * guesses_needed(left, self._slope)).round(SUM_DIGITS)
        return int(guesses[np.where(scores.parts > 1, expected, np.inf).argmin()])

    @cached_property
    def _slope(self) -> float:
        """Fit `guesses_needed` by least squares to entropy's games on secrets from the prior."""
        game = self.game
        random = np.random.default_rng(abs(self.seed))
        secrets = random.multinomial(FITTING_GAMES, game.shares_of(game.openings[0]))
        points: list[tuple[float, float, int]] = []  # bits left, mean guesses needed, games

        def play(candidates: Ints, legal: Ints) -> int:
            total = games = int(secrets[candidates].sum())
            if games and len(candidates) > 1:
                guess = self._most_bits(candidates, legal)[0]
                total += sum(play(*one) for one in self._outcomes(candidates, legal, guess))
                points.append((game.bits_left(candidates), total / games, games))
            return total

        play(game.openings[0], np.arange(len(game.guesses)))
        bits, needed, games = np.array(points).reshape(-1, 3).T
        spread = games @ bits**2
        excess = games @ (bits * (needed - guesses_needed(bits, 0)))
        return max(0.0, float(excess / spread)) if spread else 0.0

    def _two_step(self, candidates: Ints, legal: Ints, guesses: Ints, first: Scores) -> int:
        """The most information after two guesses, among the `width` that give most after one."""
        most = round(self.game.bits_left(candidates), SUM_DIGITS)
        ranked = np.argsort(-first.bits, kind="stable")
        ranked = ranked[first.parts[ranked] > 1][: 1 if self.budget.deadline.passed else self.width]
        shares = np.zeros(len(self.game.words))
        shares[candidates] = self.game.shares_of(candidates)
        bits: dict[int, float] = {}
        for index in np.sort(ranked):
            guess = int(guesses[index])
            after = (one for one in self._outcomes(candidates, legal, guess) if len(one[0]) > 1)
            second = sum(shares[part].sum() * self._most_bits(part, own)[1] for part, own in after)
            bits[guess] = round(first.bits[index] + second, SUM_DIGITS)
            if bits[guess] >= most or self.budget.deadline.passed:
                break
        return max(bits, key=bits.__getitem__)

    def _outcomes(self, candidates: Ints, legal: Ints, guess: int) -> list[tuple[Ints, Ints]]:
        """The candidates and the legal guesses after each reply but the winning one."""
        game = self.game
        parts, _, replies = split(game, Positions.of(candidates), np.array([0]), np.array([guess]))
        sets = [parts[index] for index in np.flatnonzero(replies != WIN)]
        return [(part, game.still_legal(legal, game.guesses[guess], part)) for part in sets]


def scores_of(game: Wordle, candidates: Ints, guesses: Ints) -> Scores:
    """It makes only those guesses' replies, unless the game has its whole table already."""
    rows = game.replies if game.has_table else np.array(list(game.reply_rows(guesses)))
    numbers = guesses if game.has_table else np.arange(len(rows))
    scores = score_sets(rows, game.reply_count, Positions.of(candidates), game.weights, numbers)
    return Scores(*(column[0] for column in scores))


def guesses_needed(bits: Floats, slope: float) -> Floats:
    """With `bits` left, one guess is right with a chance of about 2^-bits; the rest is fitted."""
    return np.asarray(2 - 2.0**-bits + slope * bits)


class Opener(Result):
    """A first guess."""

    word: str  # the guess
    bits: float  # the information in its reply
    expected_pool: float  # the answers that it is expected to leave


class Ranking(Result):
    """The first guesses in order."""

    guesses: tuple[Opener, ...]  # best first
    shown: Opener  # the one that was asked for, or else the best
    reply_sizes: dict[str, int]  # the answers behind each reply to that one

    def rows(self) -> list[Fields]:
        return [opener.rows()[0] for opener in self.guesses]

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.guesses):,} openers, from {self.guesses[0].word}>"


@documented
def rank(
    game: Wordle | Words,
    *,
    count: int | None = None,
    by: str = "bits",
    show: str | None = None,
    **limits: Unpack[Limits],
) -> Ranking:
    """Rank the first guesses by how well they split the answers.

    Args:
        count: How many to list. By default, all.
        by: "bits" for the most information, or "pool" for the fewest answers left.
        show: The guess whose replies are counted. By default it is the best.

    >>> puzzle = eq.wordle.load(["bill", "fill", "hill"], guesses=["chef"])
    >>> eq.wordle.rank(puzzle).guesses[0].word
    'chef'
    """
    game = as_wordle(game)
    errors.require_count("count", count)
    errors.require_choice("by", by, ("bits", "pool"))
    budget = Budget.of(limits)
    playable = game.playable(game.openings[0], np.arange(len(game.guesses)))
    openers: list[Opener] = []
    size = 1 + BLOCK_PAIRS // len(game.words)
    for start in range(0, len(playable), size):
        openers += _openers(game, playable[start : start + size])
        budget.report("Ranking", f"{len(openers):,} openers", len(openers) / len(playable))
    ranked = sorted(openers, key=lambda one: -one.bits if by == "bits" else one.expected_pool)
    shown = ranked[0] if show is None else _openers(game, np.array([game.number(show)]))[0]
    played = game.guesses[game.number(shown.word)]
    sizes = Counter(game.colours(played, answer) for answer in game.words)
    return Ranking(tuple(ranked[:count]), shown, dict(sizes.most_common()))


def _openers(game: Wordle, guesses: Ints) -> list[Opener]:
    bits, pool, _ = scores_of(game, game.openings[0], guesses)
    words = (game.spelled(game.guesses[guess]) for guess in guesses)
    return list(map(Opener, words, bits.tolist(), pool.tolist()))
