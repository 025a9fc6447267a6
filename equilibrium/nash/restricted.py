"""Both players' strategies in the restricted game, and the ways to improve them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters
from equilibrium.game.objective import Objective
from equilibrium.game.workspace import NO_LETTER
from equilibrium.nash import regret_matching
from equilibrium.nash.graph import Graph
from equilibrium.search.search import Search
from equilibrium.strategy.strategy import Strategy
from equilibrium.support.arrays import Bools, Floats
from equilibrium.support.clock import Deadline

FADE = 0.3  # what is left of the averages' memory after each round
ROUNDING = 1e-11
# The regrets that a resumed player starts with. Larger ones make it change more slowly.
GUESSER_INERTIA, CHOOSER_INERTIA = 1.0, 1000.0


class Flows(NamedTuple):
    """Where a strategy of the guesser leads."""

    reach: Floats  # the chance to get to each node
    moves: Floats  # the chance to play each move
    costs: Floats  # each word's


class RestrictedGame:
    def __init__(self, game: Game, objective: Objective) -> None:
        self.graph = Graph(game, objective)
        self.flat = self.graph.flatten()
        self._chooser = regret_matching.Learner(*np.zeros((5, len(game.words))))
        self._chooser.chances[:] = self._chooser.average[:] = 1 / len(game.words)
        self._samples = 0.0

    @property
    def chooser(self) -> Floats:
        """The chooser's average strategy."""
        return self._chooser.average.copy()

    def chances(self, least_flow: float = 0.0) -> Floats:
        """The guesser's average strategy: a chance for each move. Very rare moves are left out."""
        moves, starts = self.graph.moves, self.flat.move_starts[:-1]
        average, nodes = moves["average"], moves["node"]
        floor = np.minimum(least_flow, np.maximum.reduceat(average, starts))[nodes]
        odds = np.where(average >= floor, average, 0)
        odds = np.where(np.add.reduceat(odds, starts)[nodes] > 0, odds, moves["chance"])
        return np.asarray(odds / np.add.reduceat(odds, starts)[nodes])

    def flows(self, chances: Floats) -> Flows:
        result = Flows(*map(np.empty, (len(self.graph), len(chances), len(self.graph.game.words))))
        regret_matching.fill_flows(self.flat, chances, *result)
        return result

    def best_values(self, chooser: Floats) -> tuple[Floats, Floats]:
        """The least cost from each node, and after each move, with the graph's moves alone."""
        values, scores = np.empty(len(self.graph)), np.empty(len(self.graph.moves))
        regret_matching.fill_best_values(self.flat, chooser, values, scores)
        return values, scores

    def learn(self, iterations: int, ordinary: Floats) -> None:
        moves = self.graph.moves
        fields = moves["regret"], moves["chance"], moves["average"], *np.zeros((2, len(moves)))
        (values, odds, reach), by_move = np.empty((3, len(self.graph))), np.empty((2, len(moves)))
        scratch = regret_matching.Scratch(values, odds, reach, by_move[0], by_move[1])
        guesser = regret_matching.Learner(*np.array(fields))
        shares = 1 / (self._samples + np.arange(1, iterations + 1))
        regret_matching.learn(self.flat, guesser, self._chooser, scratch, ordinary, shares)
        moves["regret"], moves["chance"], moves["average"], *_ = guesser
        self._samples += iterations

    def adopt(self, flows: Floats, chooser: Floats) -> None:
        """Take these strategies as the averages."""
        self.graph.moves["average"], self._chooser.average[:] = flows, chooser

    def grow(
        self, search: Search, chooser: Floats, plan: Sequence[tuple[int, float]], deadline: Deadline
    ) -> None:
        """Add the moves that a search finds better than the graph's, against the search's chooser.

        Each step of the plan is a width, and the least flow of the nodes to search from with it.
        """
        graph, work = self.graph, self.graph.game.workspace(chooser)
        values, reach = self.best_values(chooser)[0], self.flows(self.chances()).reach
        done = np.zeros(len(graph), bool)
        for width, least_flow in plan:
            frontier = graph.roots if least_flow == 1 else np.flatnonzero(reach >= least_flow)
            while len(frontier := frontier[~done[frontier] & (values[frontier] > ROUNDING)]):
                done[frontier] = True
                sets, limits = graph.sets.select(frontier), values[frontier] - ROUNDING
                answers = search.ask(sets, graph.lives[frontier], limits, width, deadline)
                letters = answers.letter.copy()
                # Where the chooser's words cost nothing, greedy play on them keeps it so.
                settled = answers.answered & (letters == NO_LETTER) & (answers.cost == 0)
                letters[settled] = greedy_letters(work, sets.select(settled))
                better, known = letters != NO_LETTER, len(graph)
                frontier = np.unique(graph.add(frontier[better], letters[better])[1].child)
                values = np.append(values, graph.tail_costs(known, chooser))
                done = np.append(done, np.zeros(len(graph) - known, bool))
        self._tidy()

    def prune(self, least_flow: float, patience: int, ordinary: Floats) -> None:
        """Start a new round: fade the averages, and drop moves idle for over `patience` rounds."""
        self._samples *= FADE
        moves, (values, scores) = self.graph.moves, self.best_values(self.chooser + ordinary)
        nodes, starts = moves["node"], self.flat.move_starts[:-1]
        chances = self.chances()
        flows = self.flows(chances).moves
        best = np.zeros(len(moves), bool)
        tied = np.flatnonzero(scores <= values[nodes])
        best[tied[np.unique(nodes[tied], return_index=True)[1]]] = True
        moves["idle"] = np.where((flows >= least_flow) | best, 0, moves["idle"] + 1)
        unwanted = moves["idle"] > patience
        for field in ("chance", "average"):
            moves[field][unwanted] = 0
        moves["chance"] += best * (np.add.reduceat(moves["chance"], starts) == 0)[nodes]
        moves["chance"] /= np.add.reduceat(moves["chance"], starts)[nodes]
        self._tidy(unwanted)
        self.graph.moves["average"] = self.flows(self.chances()).moves

    def add_strategy(self, strategy: Strategy, chooser: Floats) -> None:
        """Add a saved strategy's moves to the graph, and start both players where they were."""
        graph, has_node = self.graph, strategy.roots >= 0
        ours, theirs, done = graph.roots[has_node], strategy.roots[has_node], np.empty(0, np.int64)
        while len(ours):
            played, owner = strategy.moves_at(theirs)
            pairs, which = np.unique(
                ours[owner] << 8 | strategy.moves.guess[played], return_inverse=True
            )
            moves, leads = graph.add(pairs >> 8, pairs & 255)
            graph.moves["chance"][np.isin(graph.moves["node"], ours)] = 0
            graph.moves["chance"][moves] = np.bincount(which, strategy.moves.chance[played])
            # Of two moves with one letter, the later one is the one that leads on.
            source = np.zeros(len(pairs), np.int64)
            source[which] = played
            following = strategy.follow(source[leads.move], leads.reply)
            done = np.append(done, ours)
            onward = (following >= 0) & ~np.isin(leads.child, done)
            ours, first = np.unique(leads.child[onward], return_index=True)
            theirs = following[onward][first]
        self._tidy()
        graph.moves["average"] = self.flows(self.chances()).moves
        mass = graph.sets.totals(chooser)[graph.moves["node"]]
        graph.moves["regret"] = GUESSER_INERTIA * graph.moves["chance"] * mass
        self._chooser.regrets[:] = CHOOSER_INERTIA * chooser
        self._chooser.chances[:] = self._chooser.average[:] = chooser

    def _tidy(self, unwanted: Bools | None = None) -> None:
        self.graph.tidy(unwanted)
        self.flat = self.graph.flatten()
