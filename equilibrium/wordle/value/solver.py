"""The equilibrium by a double oracle, after McMahan, Gordon and Blum (ICML 2003).

Each round searches for better moves against the chooser, adds them to the restricted game, and
solves that again. The searches are narrow, so they only *estimate* what the chooser is worth.
The upper bound is the costliest answer in a replay of the guesser's strategy. The lower bound comes
only from an exact search of every opener, which `proof.py` runs once the estimate is close.
"""

import math
from typing import Any

import numpy as np

from equilibrium.exact.saved import Notes, Saver
from equilibrium.game.claim import positions_of
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import ROUNDING
from equilibrium.game.strategy import Strategy
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.limits import Budget, Deadline
from equilibrium.wordle.claim import WordleClaim, mean_guesses, saved_strategy
from equilibrium.wordle.exact.openers import Chooser
from equilibrium.wordle.exact.search import EXACTLY, FINEST_TOTAL, Search
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.value.graph import ROOT, Graph
from equilibrium.wordle.value.oracle import TUNING, Learning, Scouts, improve

USUAL_TOTAL = 1 << 22  # of a chooser's whole weights. Small ones are quicker to scan
FINE_GAP = 2e-4  # a smaller gap needs finer weights


class Solver:
    """`strategy` is the best guesser so far, and `upper` is what it guarantees.

    `chooser` is the latest that was searched, and `estimate` is the least cost that was found
    against it.
    """

    def __init__(self, search: Search, gap: float, notes: Notes[Wordle]) -> None:
        self.game = search.game
        self.gap = gap
        self.graph = Graph(self.game)
        self.strategy: Strategy | None = None
        self.upper = math.inf
        self.chooser: Floats = np.full(len(self.game.words), 1 / len(self.game.words))
        self.estimate = 0.0
        self.stage = 0
        self.scouts = Scouts(search)
        self.saver = Saver(self._save)
        self._rounds = 0
        self._search = search
        self._notes = notes
        self._learning = Learning(self.chooser)
        notes.note("guesser", self._resume)

    def whole(self, chooser: Floats) -> Ints:
        """As whole weights, none of which is 0."""
        total = FINEST_TOTAL if self.gap < FINE_GAP else max(USUAL_TOTAL, 1024 * len(chooser))
        return np.maximum(1, np.round(chooser * total)).astype(np.int64)

    @property
    def target(self) -> float:
        """The lower bound that would close the gap."""
        return max(1.0, self.upper - self.gap - ROUNDING / 2)

    @property
    def is_close(self) -> bool:
        """Whether it is worth trying to prove the chooser."""
        return (
            self.is_learnt
            and self.upper - self.estimate <= TUNING.learnt_share * self.gap + ROUNDING
        )

    @property
    def is_learnt(self) -> bool:
        """Whether it is in the last stage, which gains too little for a player to notice."""
        return self.stage >= len(TUNING.stages) - 1

    def claim(self, lower: float, chooser: Chooser) -> WordleClaim:
        """The best guesser so far, beside a chooser that is known to be worth `lower`."""
        assert self.strategy is not None
        return WordleClaim(
            self.strategy, lower, self.upper, is_equilibrium=True, game=self.game, chooser=chooser
        )

    def learn(self, budget: Budget) -> None:
        """Play rounds until the strategies are close, or stall, or the time is up."""
        rounds_before = self._rounds
        try:
            self._play_rounds(budget)
        finally:
            if self._rounds > rounds_before:
                self.saver.now()

    def _play_rounds(self, budget: Budget) -> None:
        closest = math.inf
        stalled = 0
        while self.strategy is None or not (self.is_close or budget.deadline.passed):
            self.step(budget)
            self.saver()
            distance = self.upper - self.estimate
            budget.report(
                "Wordle's value", f"at most {self.upper:.4f}, and about {self.estimate:.4f}"
            )
            stalled = 0 if distance < 0.95 * closest else stalled + 1
            closest = distance if stalled == 0 else closest
            has_stalled = stalled >= TUNING.stalled_rounds
            if self.is_learnt:
                if has_stalled:
                    return
            elif has_stalled or distance <= max(TUNING.stages[self.stage].distance, self.gap / 2):
                self.stage += 1
                self.estimate = 0.0  # the wider search has yet to see this chooser
                closest = math.inf

    def step(self, budget: Budget) -> None:
        """One round."""
        self._rounds += 1
        smoothing = TUNING.stages[self.stage].smoothing
        self.chooser = smoothing * self.chooser + (1 - smoothing) * self._learning.chooser
        weights = self.whole(self.chooser)
        value = int(self.graph.price(weights)[0][ROOT])
        self._search.prepare(weights, self._width)
        openers = self.scouts.promising(self.graph, value, budget.deadline)
        improve(self.graph, self._search, openers, budget.deadline)
        self._drop_idle_moves(weights, is_full=self.graph.nbytes > budget.memory // 2)

        self._learning.learn(self.graph, budget.deadline)
        self._consider(self.graph.strategy(min(1e-6, self.gap / 1000)))

    @property
    def _width(self) -> int:
        """Where the widest search leaves few guesses out, it may as well leave none."""
        width = TUNING.stages[self.stage].width
        return EXACTLY if self.is_learnt and 4 * width >= len(self.game.guesses) else width

    def sweep(self, budget: Budget) -> tuple[Ints, Ints]:
        """Try many openers narrowly, which is far cheaper than to meet a good one late in a proof.

        Return those that hold the chooser under the target, and all those that come near it.
        """
        weights = self.whole(self.chooser)
        wanted = self.target * weights.sum()
        self._search.prepare(weights, self._width)
        costs = self.scouts.sweep(self.graph, int(wanted), budget)
        rivals = np.append(self.graph.openers, sorted(costs, key=costs.__getitem__)).astype(int)
        return np.array([opener for opener in costs if costs[opener] < wanted], int), rivals

    def add_openers(self, openers: Ints, weights: Ints, deadline: Deadline) -> None:
        """Add the best play after some openers that refuted a chooser."""
        self._search.prepare(
            np.maximum(weights, 1), EXACTLY if len(openers) < TUNING.newcomers else self._width
        )
        improve(self.graph, self._search, openers, deadline)
        self.scouts.came_close[openers] = True
        self.estimate = 0.0

    def _drop_idle_moves(self, weights: Ints, *, is_full: bool) -> None:
        """A pair keeps both its moves, since no search would bring one back.

        An opener stays too, as long as memory allows. Without it the chooser would drift back to
        the weights that it is good against. So does every move of a small game, whose exact
        solutions would otherwise go round in a circle.
        """
        graph = self.graph
        values, costs = graph.price(weights)
        self.estimate = float(values[ROOT] / weights.sum())
        nodes = graph.moves["node"]
        is_used = (graph.moves["flow"] > TUNING.least_flow) | (costs == values[nodes])
        graph.moves["idle"] = np.where(is_used, 0, graph.moves["idle"] + 1)
        is_recent = graph.moves["idle"] <= TUNING.patience
        is_recent |= len(graph.moves) < TUNING.largest_program
        is_opener = nodes == ROOT
        is_pair = graph.sets.sizes[nodes] == 2
        self.graph = graph.keep(is_pair | (is_used if is_full else is_recent | is_opener))

    def _consider(self, strategy: Strategy) -> None:
        worst = float(mean_guesses(strategy).max())
        if worst < self.upper:
            self.strategy = strategy
            self.upper = worst

    def _save(self) -> None:
        if self.strategy is not None:
            fields = {
                "chooser": self.chooser.tolist(),
                "estimate": self.estimate,
                "stage": self.stage,
            }
            self._notes.keep_note("guesser", fields | {"positions": positions_of(self.strategy)})

    def _resume(self, fields: dict[str, Any]) -> None:
        """The saved guesser is replayed, so its bound is never taken on trust."""
        strategy = saved_strategy(self.game, fields["positions"])
        chooser = Distribution.from_weights(
            self.game.words, np.array(fields["chooser"])
        ).probabilities
        stage = range(len(TUNING.stages))[fields["stage"]]
        estimate = float(fields["estimate"])
        graph = Graph(self.game)
        graph.absorb(strategy)
        self._consider(strategy)
        self.graph = graph
        self.chooser = chooser
        self.stage = stage
        self.estimate = estimate
        self._learning = Learning(chooser)
        self._learning.resume(graph, self.whole(chooser))
