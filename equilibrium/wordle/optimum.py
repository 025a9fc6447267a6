"""The strategy that takes the fewest guesses against one chooser, with its proof."""

from __future__ import annotations

from typing import Any, Unpack

import numpy as np

from equilibrium.exact.saved import Notes, Saver
from equilibrium.game.claim import positions_of
from equilibrium.game.strategy import Strategy
from equilibrium.support.arrays import Ints
from equilibrium.support.cluster import Cluster, connected
from equilibrium.support.errors import ContradictionError, InputError, option, require_count
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Deadline, Limits, Stopwatch
from equilibrium.support.results import SHOWN_OPENERS, Result, Status, counted, documented
from equilibrium.wordle.claim import Solved, WordleClaim, mean_guesses, opening_mix, saved_strategy
from equilibrium.wordle.exact.openers import Chooser, OpenerBounds, Prover
from equilibrium.wordle.exact.search import Search, opening_tag, whole_weights
from equilibrium.wordle.exact.workspace import NEVER
from equilibrium.wordle.pegs import AllCodes
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.sources import as_wordle
from equilibrium.words.loading import Words

SHOWN_KINDS = 3  # of opener in Mastermind. The worst, such as 0000, take far the longest to solve

# Narrow searches come first, so that there is a good strategy even if time runs out.
NARROW_OPENERS = 4
WIDENING = 4  # from one width to the next
FRUITLESS_WIDTHS = 2  # in a row, after which the exact search begins
NARROW_SHARE = 0.6  # of the time, at most


class OpenerTotal(Result):
    """The best play after one opener."""

    word: str  # the opener
    total_guesses: float  # the least total
    mean_guesses: float  # the least mean
    behind: float  # how far that total is above the best opener's


class Optimum(Solved, eq=False):
    """The best strategy found. Unequal weights are rounded, which moves a mean by under 1e-6."""

    opener: str  # its first guess
    total_guesses: float  # its mean times the number of answers
    mean_guesses: float  # by the answers' weights
    most_guesses: int  # in its longest game
    lower: float  # no strategy has a smaller total
    opener_given: bool  # if so, `lower` and `proved` speak only of strategies with that opener
    limit: int | None  # the most guesses that were allowed
    openers: tuple[OpenerTotal, ...]  # the best of those whose totals are known
    openers_proved: bool  # whether they are the best of all


@documented
def optimal(
    game: Wordle | Words,
    *,
    opener: str | None = None,
    limit: int | None = None,
    count: int | None = None,
    out: PathLike | None = None,
    scheduler: str | None = None,
    **limits: Unpack[Limits],
) -> Optimum:
    """Find the strategy with the least total of guesses, and prove that none has less.

    Args:
        opener: The first guess. The proof is then only for that opener.
        limit: The most guesses that any game may take.
        count: How many of the best openers to find the totals of. With 1 the proof is quickest. By
            default it is 20, or 3 in Mastermind, where most openers are the same but for their
            names.

    >>> best = eq.wordle.optimal(eq.wordle.load(["bill", "fill", "hill", "mill"], guesses=["bahm"]))
    >>> best.opener, best.total_guesses, best.proved
    ('bahm', 8, True)
    """
    watch = Stopwatch()
    budget = Budget.of(limits)
    game = as_wordle(game)
    require_count("limit", limit)
    require_count("count", count)
    count = count or (SHOWN_KINDS if isinstance(game, AllCodes) else SHOWN_OPENERS)
    openers = _openers(game, opener)
    chooser = Chooser(whole_weights(game.weights), limit)
    with connected(scheduler, budget.deadline) as cluster:
        response = BestResponse(Search(game, budget), chooser, openers, Notes(out, game))
        response.prove(count, budget, cluster)
    bounds = response.bounds
    best = bounds.best(count)
    if response.strategy is None:
        kind = "strategy" if opener is None else "strategy with that opener"
        goal = f"{kind} finds every answer within {counted(limit or 0, 'guess')}"
        if bounds.least >= NEVER:
            raise InputError(f"No {goal}. That is proved. Give a higher {option('limit')}.")
        remedy = f"Give a longer {option('time_limit')}."
        raise InputError(f"Time ran out before it was known whether any {goal}. {remedy}")

    def as_total(cost: int) -> float:
        is_even = chooser.total == len(game.words)
        return int(cost) if is_even else float(cost) * len(game.words) / chooser.total

    def total_of(guess: int) -> OpenerTotal:
        cost = int(bounds.lower[guess])
        behind = as_total(cost - bounds.lower[best[0]])
        word = game.spelled(game.guesses[guess])
        return OpenerTotal(word, as_total(cost), cost / chooser.total, behind)

    [first] = opening_mix(game, response.strategy)
    return Optimum(
        opener=first,
        total_guesses=as_total(response.cost),
        mean_guesses=response.cost / chooser.total,
        most_guesses=round(mean_guesses(response.strategy).max()),
        lower=as_total(bounds.least),
        status=Status.of_search(finished=bounds.least == response.cost),
        opener_given=opener is not None,
        limit=chooser.limit,
        openers=tuple(map(total_of, best)),
        openers_proved=not len(bounds.pending(bounds.ceiling(count))),
        seconds=watch.seconds,
        claim=WordleClaim(
            game=game,
            strategy=response.strategy,
            chooser=chooser,
            lower=bounds.least / chooser.total,
            upper=response.cost / chooser.total,
            is_equilibrium=False,
            opener=None if opener is None else game.guesses[openers[0]],
        ),
    )


def narrow_strategy(game: Wordle, opener: str | None, width: int, budget: Budget) -> Strategy:
    """The best play that tries only `width` guesses at each position, or 1 if time runs out."""
    openers = _openers(game, opener)
    chooser = Chooser(whole_weights(game.weights))
    response = BestResponse(Search(game, budget), chooser, openers, Notes(None, game))
    for tried in (1, width):
        response.try_narrowly(tried, tried, budget.deadline)
    assert response.strategy is not None
    return response.strategy


def _openers(game: Wordle, word: str | None) -> Ints:
    """The one that was given, or else all that a proof must try."""
    if word is None:
        return game.openers
    opener = game.number(word)
    is_answer = opener in game.guess_of
    if not is_answer and (game.mode == "candidates" or len(game.words) == 1):
        raise InputError(f"In this game the {option('opener')} must be a possible answer.")
    return np.array([opener])


class BestResponse:
    """The work on one chooser: the best strategy so far, and a bound for each opener."""

    def __init__(
        self, search: Search, chooser: Chooser, openers: Ints, notes: Notes[Wordle]
    ) -> None:
        self.game = search.game
        self.chooser = chooser
        self.strategy: Strategy | None = None
        self.cost = NEVER
        self.bounds = OpenerBounds.first(search, chooser, openers)
        self._search = search
        self._tag = opening_tag(chooser.limit)
        self._notes = notes
        self._name = f"optimal-{chooser.digest}-{'all' if len(openers) > 1 else openers[0]}"
        self._saver = Saver(self._save)
        notes.note(self._name, self._resume)

    def _search_narrowly(self, budget: Budget) -> None:
        """Try the likeliest openers ever more widely."""
        width = 1
        fruitless = 0
        while fruitless < FRUITLESS_WIDTHS and not self.bounds.is_exact.any():
            budget.report("Wordle's optimum", f"trying {counted(width, 'guess')} in each position")
            before = self.cost
            self.try_narrowly(width, NARROW_OPENERS, budget.deadline)
            self._saver()
            fruitless = 0 if self.cost < before else fruitless + 1
            width *= WIDENING
            if budget.deadline.passed:
                return

    def prove(self, count: int, budget: Budget, cluster: Cluster | None = None) -> None:
        """Find the exact cost of the best `count` openers, and that no other is as good."""
        self._search_narrowly(budget.share(NARROW_SHARE))

        def ceiling() -> int:
            return min(self.bounds.ceiling(count), self.cost + 1 if count == 1 else NEVER)

        def tick() -> None:
            budget.report("Wordle's optimum", *self.bounds.progress(ceiling()))
            self._saver()

        prover = Prover(self._search, budget, cluster, tick)
        try:
            prover.raise_bounds(self.bounds, ceiling, budget.deadline)
            for opener in self.bounds.best(1).tolist():
                if self.bounds.lower[opener] <= self.cost:
                    grace = Deadline(budget.deadline.remaining + 1)
                    self._consider(self._search.strategy(opener, self._tag, grace))
        finally:
            self._saver.now()
        if self.bounds.least > self.cost:
            raise ContradictionError(
                f"No strategy was to cost under {self.bounds.least}, but one costs {self.cost}."
            )

    def try_narrowly(self, width: int, count: int, deadline: Deadline) -> None:
        """Try that many of the likeliest openers. A search of width 1 always finishes."""
        if width == 1:
            count = 1
            deadline = Deadline()
        self._search.prepare(self.chooser.weights, width)
        openers = self.bounds.order[:count].tolist()
        found: list[tuple[int, int]] = []
        self._search.try_openers(
            self.chooser.words,
            self._tag,
            ((opener, self.cost) for opener in openers),
            lambda opener, _, cost: found.append((cost, opener)),
            lambda: deadline.passed,
        )
        if found and min(found)[0] < self.cost:
            self._consider(self._search.strategy(min(found)[1], self._tag, deadline))

    def _consider(self, strategy: Strategy | None) -> None:
        """A strategy counts by its replay, and never by what a search said of it."""
        if strategy is not None:
            guesses = mean_guesses(strategy).round().astype(np.int64)
            cost = int(guesses @ self.chooser.weights)
            if cost <= self.cost and guesses.max() <= (self.chooser.limit or guesses.max()):
                self.strategy = strategy
                self.cost = cost

    def _save(self) -> None:
        positions = None if self.strategy is None else positions_of(self.strategy)
        self._notes.keep_note(self._name, {"bounds": self.bounds.fields(), "positions": positions})

    def _resume(self, fields: dict[str, Any]) -> None:
        bounds = OpenerBounds.of_fields(self.game, self.bounds.order, fields["bounds"])
        if fields["positions"] is not None:
            self._consider(saved_strategy(self.game, fields["positions"]))
        if bounds.chooser.digest != self.chooser.digest or bounds.least > self.cost:
            raise ValueError("Its bounds are not for its strategy.")
        self.bounds = bounds
