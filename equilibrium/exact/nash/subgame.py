"""The restricted game as the solver works on it: solve it, grow it, polish it and write it out.

Many strategies share the best worst case, and most of them are careless with the words that the
chooser never plays. Polishing looks for the least cost on the list's own distribution, among the
strategies whose worst word stays within a limit. It is the Lagrangian method for that: the guesser
learns against the chooser plus a small weight on the list's own distribution, the *prior*. The
weight rises while the worst word is within the limit, and falls while it is not.
"""

import numpy as np

from equilibrium.exact.nash import learning, tuning
from equilibrium.exact.nash.oracle import node_costs, price, sweep
from equilibrium.exact.nash.pool import TAIL, Pool
from equilibrium.exact.nash.program import solve_exactly
from equilibrium.exact.nash.restricted import Play, RestrictedGame, evaluate
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim
from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import word_keys
from equilibrium.game.strategy import NO_NODE, Edges, Moves, Strategy
from equilibrium.game.workspace import greedy_letters
from equilibrium.support.arrays import Bools, Floats, Ints, equal_if_all_zero
from equilibrium.support.limits import Deadline

LEAST_GAIN = 1e-6
LAST_DIGITS = 1e-13  # by which two exact solutions of one game can differ


class Subgame:
    """The pool, whose moves hold the guesser's regrets and strategies, and the chooser's own.

    It starts from greedy play against an even chooser, or from the strategies of `start`.
    """

    def __init__(self, game: Game, objective: Objective, start: Claim | None) -> None:
        words = len(game.words)
        self.pool = Pool(game, objective)
        if start:
            add_strategy(self.pool, start.strategy)
        self.restricted = RestrictedGame.of(self.pool)
        # The two average strategies.
        self.play = evaluate(self.pool, self.restricted, 0.0)
        self.chooser = start.distribution.probabilities if start else np.full(words, 1 / words)
        self._chances = self.chooser  # the chooser's current strategy
        self._regrets: Floats = np.zeros(words)
        self._samples = 0.0  # the weight of the past in the averages, in iterations
        self._ever_hard: Ints = np.empty(0, np.int64)  # in any round that was solved exactly

    def solve(
        self, least_flow: float, deadline: Deadline, prior: Floats | None = None, *, exactly: bool
    ) -> None:
        """Improve both average strategies, and play the guesser's on every word."""
        self.restricted = RestrictedGame.of(self.pool)
        words = self._hard_words(self.play.costs)
        if exactly:  # an exact solution is careless with every word that it is not shown
            words = self._ever_hard = np.union1d(self._ever_hard, words)
        game = learning.compact(self.pool, self.restricted, words, prior)
        is_small = len(game.sources) < tuning.LARGEST_PROGRAM
        if exactly and is_small and (solved := solve_exactly(game, deadline.remaining)):
            self.pool.moves["flow"][game.sources], chooser = solved
            self.chooser = self._spread_over_all(words, chooser)
        else:
            self._match_regrets(game, words)
        self.play = evaluate(self.pool, self.restricted, least_flow)

    def face(self, search: Search, chooser: Floats) -> None:
        """Make this the chooser that the search and the pool respond to."""
        search.weigh(chooser)
        price(self.pool, search.weights)

    def often_reached(self, least_reach: float) -> Ints:
        """The nodes that `play` gets to with that chance or more, parents first."""
        return self.restricted.nodes[self.pool.nodes["reach"][self.restricted.nodes] >= least_reach]

    def response_costs(self, search: Search) -> Floats:
        """For each layout, the cost of the pool's best response to the chooser that it faces."""
        return node_costs(self.pool, self.pool.roots) / search.scale

    def _hard_words(self, costs: Floats) -> Ints:
        """The words that the chooser plays, and the costliest of those that it might."""
        is_played = np.zeros(len(costs), bool)
        if self._samples:
            is_played = (self._regrets + self._chances > 0) | (self.chooser > tuning.LEAST_SHARE)
        level = float(self.chooser @ costs)
        rivals = np.flatnonzero(~is_played & (costs > level - tuning.HARD_MARGIN))
        if len(rivals) > tuning.MOST_HARD_WORDS:
            at_random = word_keys(len(costs))[rivals, 0]  # or ties would go to words in a and b
            rivals = rivals[np.lexsort((at_random, -costs[rivals]))[: tuning.MOST_HARD_WORDS]]
        is_played[rivals] = True
        return np.flatnonzero(is_played)

    def _match_regrets(self, game: learning.CompactGame, words: Ints) -> None:
        chooser = learning.Learner.blank(len(words))
        chooser.regrets[:] = self._regrets[words]
        chooser.chances[:] = self._chances[words] / self._chances[words].sum()
        chooser.average[:] = self.chooser[words]
        self._samples *= tuning.RETENTION
        shares = 1 / (self._samples + np.arange(1, tuning.ITERATIONS + 1))
        learning.learn(game, self.pool.graph.moves, chooser, shares)
        self._samples += tuning.ITERATIONS
        self._regrets[words] = chooser.regrets
        self._chances = self._spread_over_all(words, chooser.chances)
        self.chooser = self._spread_over_all(words, chooser.average)

    def _spread_over_all(self, words: Ints, weights: Floats) -> Floats:
        every = np.zeros(len(self._regrets))
        every[words] = weights
        return every / float(every.sum())


def strategy_of(pool: Pool, play: Play) -> Strategy:
    """Nodes from which the play is all greedy are left out, since a strategy finishes so anyway."""
    moves = play.moves[play.flows > 0]
    flows = play.flows[play.flows > 0]
    needed = _departs_from_greedy(pool, moves)[pool.moves["node"][moves]]
    moves = moves[needed]
    flows = flows[needed]
    nodes = pool.moves["node"][moves].astype(np.int64)
    letters = pool.moves["letter"][moves].astype(np.int64)
    # Among other moves, a tail is its first letter, and leads nowhere.
    tails = letters == TAIL
    letters[tails] = greedy_letters(pool.work, pool.sets(nodes[tails]))
    chances = flows / np.bincount(nodes, flows)[nodes] if len(nodes) else flows
    edges = Edges(*pool.leads(moves))
    sizes = pool.nodes["size"].astype(np.int64)
    return Strategy.arranged(pool.game, pool.roots, Moves(nodes, letters, chances), edges, sizes)


def _departs_from_greedy(pool: Pool, moves: Ints) -> Bools:
    """For each node of the pool, whether these moves depart from greedy play, there or below."""
    nodes = pool.moves["node"][moves]
    is_forced = pool.nodes["is_forced"][nodes]
    departs = np.zeros(len(pool.nodes), bool)
    departs[nodes[~is_forced & (pool.moves["letter"][moves] != TAIL)]] = True
    owners, _, children = pool.leads(moves[is_forced])
    parents = nodes[is_forced][owners]
    while (newly := departs[children] & ~departs[parents]).any():
        departs[parents[newly]] = True
    return departs


def add_strategy(pool: Pool, strategy: Strategy) -> None:
    """Make a strategy's moves active in a new pool, with its chances as the current ones."""
    has_node = (strategy.roots != NO_NODE) & (pool.roots != NO_NODE)
    ours = pool.roots[has_node]
    theirs = strategy.roots[has_node]
    done = np.empty(0, np.int64)
    while len(ours):
        played, owners = strategy.moves_at(theirs)
        moves = pool.add(ours[owners], strategy.moves.guess[played])
        # The pool has no move for a letter that is played while another is free.
        usable = (moves >= 0) & (strategy.moves.chance[played] > 0)
        played = played[usable]
        moves = moves[usable]
        table = pool.moves
        table["chance"][np.isin(table["node"], table["node"][moves])] = 0
        np.add.at(table["chance"], moves, strategy.moves.chance[played])
        table["is_active"][moves] = True

        owners, replies, children = pool.leads(moves)
        following = strategy.follow(played[owners], replies)
        done = np.append(done, ours)
        onward = (following != NO_NODE) & ~np.isin(children, done)
        ours, first = np.unique(children[onward], return_index=True)
        theirs = following[onward][first]


def own_distribution(game: Game) -> Distribution:
    """The list's, or an even one where the list gives the length no weight."""
    return game.distribution(equal_if_all_zero(game.weights))


def polished(
    subgame: Subgame, search: Search, safe: Play, limit: float, gap: float, deadline: Deadline
) -> Play:
    """The best strategy found on average, of those that like `safe` keep within the limit."""
    own = own_distribution(subgame.pool.game).probabilities
    weight = min(tuning.MOST_PRIOR_WEIGHT, tuning.PRIOR_WEIGHT * gap)
    affordable = tuning.POLISH_WORK // (len(subgame.restricted.moves) + 1)
    rounds = int(np.clip(affordable, tuning.POLISH_ROUNDS, tuning.MOST_POLISH_ROUNDS))
    exactly = len(own) <= tuning.TINY_GAME
    interval = 1 if exactly else tuning.POLISH_INTERVAL
    best = safe
    last_gain = 0  # the round that last made it better
    for number in range(rounds):
        if deadline.passed or number > last_gain + tuning.POLISH_ROUNDS:
            break
        chooser = learning.without_rarest(subgame.chooser, tuning.CHOOSER_TRIM * min(1.0, gap))
        subgame.face(search, chooser if number % interval else chooser + weight * own)
        starts = subgame.often_reached(tuning.LEAST_REACH)
        sweep(subgame.pool, search, starts, tuning.WIDTH, deadline)
        subgame.solve(tuning.RARE_FLOW * min(1.0, gap), deadline, weight * own, exactly=exactly)

        play = subgame.play
        for mixture in (_mixed_within(best, play, limit), _mixed_within(safe, play, limit)):
            if (best.costs - mixture.costs) @ own > LEAST_GAIN:
                best = mixture
                last_gain = number
        safe = min(safe, play, key=lambda one: one.worst)
        if play.worst <= limit + LAST_DIGITS:
            if exactly and number > last_gain + 1:  # the searches have no move that would change it
                break
            weight = min(tuning.MOST_PRIOR_WEIGHT, weight * tuning.PRIOR_STEP)
        elif number % interval == interval - 1:
            weight /= tuning.PRIOR_STEP
    return best


def _mixed_within(safe: Play, bold: Play, limit: float) -> Play:
    """The mixture that follows `bold` as often as it can, while no word costs over the limit."""
    over = bold.costs > np.maximum(limit + LAST_DIGITS, safe.costs)
    shares = (limit - safe.costs[over]) / (bold.costs[over] - safe.costs[over])
    share = float(shares.min(initial=1.0))
    return safe.mixed_with(bold, share) if share > 0 else safe
