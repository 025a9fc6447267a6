"""Both players' mixed strategies, with proved bounds on the game's value."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

import numpy as np

from equilibrium.exact.nash.learning import without_rarest
from equilibrium.exact.nash.program import least_worst
from equilibrium.exact.saved import Notes, Saver
from equilibrium.game.objective import ROUNDING, Interval
from equilibrium.game.strategy import NO_MOVES, Strategy, unfold
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.cluster import Cluster, connected
from equilibrium.support.errors import require_amount
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Deadline, Limits, Stopwatch
from equilibrium.support.results import WORDLE_GAP, Status, documented
from equilibrium.wordle.claim import Solved, WordleClaim, mean_guesses, opening_mix
from equilibrium.wordle.exact.openers import ENOUGH, Chooser, OpenerBounds, Prover
from equilibrium.wordle.exact.search import Search, whole_weights
from equilibrium.wordle.optimum import BestResponse
from equilibrium.wordle.pegs import AllCodes
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.sources import as_wordle
from equilibrium.wordle.value.graph import Graph
from equilibrium.wordle.value.solver import Solver
from equilibrium.words.loading import Words

LIKELIEST_ANSWERS = 20
LEARNING_SHARE = 0.6  # of the time. The rest is for the proof
DROPPED_SHARE = 0.03  # of the gap: the weight of rare answers that the proof leaves out
MOST_ATTEMPTS = 200  # at a proof, after which the bounds are as close as they will come

# In Mastermind.
CAUTION = 0.95  # of the best chooser so far in the next. One that is far from it teaches little
BOLDER = 0.35  # taken off that each time that a chooser brings no new tree

# With too little time for its target, a proof aims this many guesses lower. Each takes a fraction
# of the time of the one before.
STEPS_DOWN = (0.0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
SAMPLE_STEP = 50  # every so many openers are tried first, to see if there is time for them all
SAMPLE_MARGIN = 1.3
AMPLE_SECONDS = 30.0  # with so much time for each opener in the sample, it is not worth taking


class Solution(Solved, eq=False):
    """The game's value, in mean guesses. It is `proved` once its bounds are within the gap."""

    lower: float  # no guesser takes less against the `chooser`
    upper: float  # the `strategy` takes at most this on every answer
    opening_mix: dict[str, float]  # each opener's chance
    likeliest_answers: dict[str, float]  # the chooser's first 20, with their chances

    @property
    def chooser(self) -> dict[str, float]:
        """Each answer's probability."""
        return _shares(self.claim)


@documented
def solve(
    game: Wordle | Words,
    *,
    gap: float = WORDLE_GAP,
    out: PathLike | None = None,
    scheduler: str | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Find the mean number of guesses when the answer is chosen against the guesser.

    The answers' own weights play no part, since the chooser picks its own.

    Args:
        gap: How close to bring the bounds. A smaller gap takes much longer to prove.

    >>> solution = eq.wordle.solve(["bill", "fill", "hill"], gap=1e-6)
    >>> round(solution.lower, 4), round(solution.upper, 4)
    (2.0, 2.0)
    """
    watch = Stopwatch()
    budget = Budget.of(limits)
    game = as_wordle(game)
    require_amount("gap", gap)
    with connected(scheduler, budget.deadline) as cluster:
        claim = equilibrium_of(game, gap, Notes(out, game), budget, cluster)
    bounds = Interval.between(claim.lower, claim.upper)
    return Solution(
        lower=bounds.lower,
        upper=bounds.upper,
        status=Status.of_search(finished=bounds.gap <= gap + 2 * ROUNDING),
        opening_mix=opening_mix(game, claim.strategy),
        likeliest_answers=dict(list(_shares(claim).items())[:LIKELIEST_ANSWERS]),
        seconds=watch.seconds,
        claim=claim,
    )


def equilibrium_of(
    game: Wordle, gap: float, notes: Notes[Wordle], budget: Budget, cluster: Cluster | None = None
) -> WordleClaim:
    if len(game.words) == 1:
        only = Chooser(np.ones(1, np.int64))
        plain = unfold(game, lambda *_: NO_MOVES)
        return WordleClaim(plain, 1.0, 1.0, is_equilibrium=True, game=game, chooser=only)
    search = Search(game, replace(budget, memory=budget.memory * 3 // 4))
    if isinstance(game, AllCodes):
        return solve_by_symmetry(search, gap, notes, budget, cluster)
    solver = Solver(search, gap, notes)
    proof = Proof(Prover(search, budget, cluster), notes)
    _learn_and_prove(solver, proof, budget)
    assert proof.best
    return solver.claim(proof.lower, proof.best.chooser)


def guesser_of(game: Wordle, notes: Notes[Wordle], budget: Budget) -> tuple[WordleClaim, bool]:
    """The equilibrium's guesser, with no proof of the chooser; and whether it `is_learnt`.

    A saved one is taken as it stands.
    """
    if len(game.words) == 1 or isinstance(game, AllCodes):
        return equilibrium_of(game, WORDLE_GAP, notes, budget), not budget.deadline.passed
    solver = Solver(Search(game, budget), WORDLE_GAP, notes)
    if not solver.is_learnt:
        solver.learn(budget)
    return solver.claim(1.0, Chooser(solver.whole(solver.chooser))), solver.is_learnt


def _learn_and_prove(solver: Solver, proof: Proof, budget: Budget) -> None:
    """Learn a chooser, and try to prove it. Saved work may have begun that already.

    If some opener refutes the chooser, the guesser is shown it, and both learn again. The last
    attempt proves whatever its chooser is worth.
    """
    learning = budget.share(LEARNING_SHARE)
    for attempt in range(1, MOST_ATTEMPTS + 1):
        if proof.best and solver.upper - proof.lower <= solver.gap + ROUNDING:
            return
        proof.is_last = attempt == MOST_ATTEMPTS
        if not (solver.is_learnt and proof.bounds) or len(proof.refuting(solver.target)):
            solver.learn(learning)
            refuting, rivals = solver.sweep(learning)
            proof.is_last |= learning.deadline.passed  # there is no time to learn another
            if len(refuting) and not proof.is_last:
                solver.add_openers(refuting, solver.whole(solver.chooser), learning.deadline)
                continue
            weights = solver.whole(solver.chooser)
            # The rarest answers would only slow the search. In `candidates` mode they must all
            # stay, since a word that is left out could not be guessed.
            if solver.game.mode != "candidates":
                weights[without_rarest(solver.chooser, DROPPED_SHARE * min(solver.gap, 1)) == 0] = 0
            proof.begin(Chooser(weights), rivals)

        proof.advance(solver.target)
        refuting = proof.refuting(solver.target)
        if proof.is_last or budget.deadline.passed or not len(refuting):
            return
        assert proof.bounds
        solver.add_openers(refuting, proof.bounds.chooser.weights, learning.deadline)


def solve_by_symmetry(
    search: Search, gap: float, notes: Notes[Wordle], budget: Budget, cluster: Cluster | None
) -> WordleClaim:
    """Mastermind's equilibrium, whose value Wiener (1995) found to be 5600/1290.

    Let the guesser rename the colours and shuffle the places at random, and then follow a tree.
    Codes that are alike then all cost the same, so the chooser has only a few kinds to pick from:
    five in the usual game. That is small enough for a double oracle on whole trees.
    """
    game = search.game
    assert isinstance(game, AllCodes)
    sizes = np.bincount(game.kinds)
    trees: list[Strategy] = []
    costs: list[Floats] = []  # of each tree, by kind
    shares = best_shares = sizes / sizes.sum()  # the chooser's, by kind
    lower = 0.0
    caution = CAUTION
    while True:
        chooser = Chooser(whole_weights((shares / sizes)[game.kinds]))
        response = BestResponse(search, chooser, game.openers, notes)
        response.prove(1, budget, cluster)
        assert response.strategy is not None
        if (proved := response.bounds.least / chooser.total) >= lower:
            lower = proved
            best_chooser = chooser
            best_shares = shares

        own = game.averaged(mean_guesses(response.strategy))[game.openers]
        is_new = not any(np.allclose(own, other, rtol=0, atol=1e-12) for other in costs)
        trees.append(response.strategy)
        costs.append(own)
        mix, reply, upper = _solve_matrix(np.array(costs))
        budget.report("Mastermind's value", f"{lower:.5f} to {upper:.5f}")
        if upper - lower <= gap + ROUNDING or budget.deadline.passed or not (is_new or caution):
            break
        caution = CAUTION if is_new else max(0.0, caution - BOLDER)
        shares = caution * best_shares + (1 - caution) * reply

    graph = Graph(game)
    for tree in np.flatnonzero(mix):
        graph.absorb(trees[tree], mix[tree])
    strategy = graph.strategy(0)
    upper = float(game.averaged(mean_guesses(strategy)).max())
    return WordleClaim(strategy, lower, upper, is_equilibrium=True, game=game, chooser=best_chooser)


def _solve_matrix(costs: Floats) -> tuple[Floats, Floats, float]:
    """The guesser's mix of rows, the chooser's of columns, and the value."""
    trees, kinds = costs.shape
    tree, kind = np.nonzero(costs)
    charges, whole = (costs[tree, kind], kind, tree), (1, np.full(trees, kinds), np.arange(trees))
    if not (solved := least_worst(np.zeros(trees), kinds, np.ones(1), [charges, whole])):
        raise ArithmeticError("HiGHS did not solve the matrix game")
    return *solved, float((solved[0] @ costs).max())


class Proof:
    """`bounds` is the work on the latest chooser, and `best` is the one that has proved most.

    It is proved by an exact search of every opener. A target or an aim is in mean guesses. A
    ceiling is the same in the chooser's whole weights.
    """

    def __init__(self, prover: Prover, notes: Notes[Wordle]) -> None:
        self.bounds: OpenerBounds | None = None
        self.best: OpenerBounds | None = None
        self.saver = Saver(self._save)
        self.is_last = False  # whether there will be no other chooser
        self._prover = prover
        self._notes = notes
        notes.note("chooser", self._resume)

    @property
    def lower(self) -> float:
        """In mean guesses. Every game takes one."""
        return self.best.least / self.best.chooser.total if self.best else 1.0

    def refuting(self, target: float) -> Ints:
        """The openers that are known to hold the latest chooser under the target."""
        assert self.bounds
        known = self.bounds.best(len(self.bounds.order))
        return np.asarray(known[self.bounds.lower[known] < _cost(self.bounds, target)])

    def begin(self, chooser: Chooser, first_openers: Ints) -> None:
        """Turn to another chooser. The openers that are likeliest to refute it go first."""
        self.bounds = OpenerBounds.first(self._prover.search, chooser, self._notes.game.openers)
        order = dict.fromkeys([*first_openers.tolist(), *self.bounds.order.tolist()])
        self.bounds.order = np.array(list(order))
        self._keep_best()

    def advance(self, target: float) -> None:
        """Prove the target, or in too little time as much of it as can be.

        It ends at an opener that refutes the target, unless this chooser `is_last`. Then it proves
        that no opener is better still.
        """
        deadline = self._prover.budget.deadline
        try:
            for _ in STEPS_DOWN:
                aim = self._affordable(target, deadline)
                self._raise(aim, deadline)
                is_refuted = len(self.refuting(target)) and not self.is_last
                if aim == target or deadline.passed or is_refuted:
                    return
        finally:
            self.saver.now()

    def _affordable(self, target: float, deadline: Deadline) -> float:
        """The highest aim that a sample of the openers reaches within its share of the time."""
        assert self.bounds
        for step in STEPS_DOWN:
            pending = self.bounds.pending(_cost(self.bounds, target - step))
            sample = pending[SAMPLE_STEP // 2 :: SAMPLE_STEP]
            if not len(pending) and step:
                return target
            seconds = deadline.remaining / SAMPLE_STEP / SAMPLE_MARGIN
            if seconds >= AMPLE_SECONDS * len(sample):
                break
            time = Deadline(seconds, within=deadline)
            self._raise(target - step, time, sample)
            if not time.passed:
                break
        return target - step

    def _raise(self, aim: float, deadline: Deadline, among: Ints | None = None) -> None:
        bounds = self.bounds
        assert bounds
        wanted = _cost(bounds, aim)

        def ceiling() -> int:
            cheapest = int(bounds.lower[bounds.is_exact].min(initial=wanted))
            return cheapest if self.is_last or cheapest == wanted else ENOUGH

        def tick() -> None:
            task = f"Wordle's value: proving {aim:.4f}"
            self._prover.budget.report(task, *bounds.progress(wanted))
            self.saver()

        replace(self._prover, tick=tick).raise_bounds(bounds, ceiling, deadline, among)
        self._keep_best()

    def _keep_best(self) -> None:
        if self.bounds and self.bounds.least / self.bounds.chooser.total >= self.lower:
            self.best = self.bounds

    def _save(self) -> None:
        if self.bounds and self.best:
            earlier = None if self.best is self.bounds else self.best.fields()
            self._notes.keep_note("chooser", {"latest": self.bounds.fields(), "earlier": earlier})

    def _resume(self, fields: dict[str, Any]) -> None:
        read = partial(OpenerBounds.of_fields, self._notes.game, self._notes.game.openers)
        latest = read(fields["latest"])
        self.best = read(fields["earlier"] or fields["latest"])
        self.bounds = latest
        self._keep_best()


def _cost(bounds: OpenerBounds, mean: float) -> int:
    return math.ceil(mean * bounds.chooser.total)


def _shares(claim: WordleClaim) -> dict[str, float]:
    """Likeliest first."""
    shares = (claim.chooser.weights / claim.chooser.total).tolist()
    pairs = zip(map(claim.game.spelled, claim.game.words), shares, strict=True)
    return dict(sorted(pairs, key=lambda pair: -pair[1]))
