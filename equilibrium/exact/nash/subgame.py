"""The restricted game as the solver works on it: solve it, grow it, polish it and write it out.

Many strategies share the best worst case, and most of them are careless with the words that the
chooser never plays. Polishing looks for the least cost on the list's own distribution, among the
strategies whose worst word stays within a limit. It is the Lagrangian method for that: the guesser
learns against the chooser plus a small weight on the list's own distribution, the *prior*. The
weight rises while the worst word is within the limit, and falls while it is not.
"""

import numpy as np

from equilibrium.exact.nash import learning, oracle, oracle as pricing
from equilibrium.exact.nash.learning import CompactGame, Learner, compact, without_rarest
from equilibrium.exact.nash.pool import TAIL, Pool
from equilibrium.exact.nash.restricted import Play, RestrictedGame, evaluate, often_reached, prune
from equilibrium.exact.nash.tuning import TUNING
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim
from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import word_keys
from equilibrium.game.strategy import NO_NODE, Edges, Moves, Strategy
from equilibrium.game.workspace import greedy_letters
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.support.limits import Deadline

LEAST_GAIN = 1e-6
LAST_DIGITS = 1e-13  # by which two exact solutions of one game can differ


class Learning:
    """The chooser's regrets and strategies. The guesser's are in the pool's moves."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        words = len(pool.game.words)
        self._regrets: Floats = np.zeros(words)
        self._chances: Floats = np.full(words, 1 / words)
        self.chooser: Floats = self._chances.copy()  # the average strategy
        self._samples = 0.0  # the weight of the past in the averages, in iterations
        self._ever_hard: Ints = np.empty(0, np.int64)  # in any round that was solved exactly

    def learn(
        self,
        game: RestrictedGame,
        costs: Floats,
        deadline: Deadline,
        prior: Floats | None = None,
        *,
        exactly: bool,
    ) -> None:
        """Improve both average strategies. `costs` are the words' against the guesser's."""
        words = self._hard_words(costs)
        if exactly:  # an exact solution is careless with every word that it is not shown
            words = self._ever_hard = np.union1d(self._ever_hard, words)
        small = compact(self._pool, game, words, prior)
        is_small = len(small.sources) < TUNING.largest_program
        if not (exactly and is_small and self._solve_exactly(small, words, deadline)):
            self._match_regrets(small, words)

    def resume(self, game: RestrictedGame, chooser: Floats) -> None:
        """Start from saved strategies, with regrets that keep both players near them at first."""
        moves = self._pool.moves
        pricing.price(self._pool, chooser)
        stakes = pricing.node_costs(self._pool, moves["node"][game.moves].astype(np.int64))
        moves["regret"][game.moves] = TUNING.guesser_inertia * moves["chance"][game.moves] * stakes
        self._regrets = TUNING.chooser_inertia * chooser
        self._chances = chooser.copy()
        self.chooser = chooser.copy()
        self._samples = TUNING.iterations

    def _hard_words(self, costs: Floats) -> Ints:
        """The words that the chooser plays, and the costliest of those that it might."""
        is_played = np.zeros(len(costs), bool)
        if self._samples:
            is_played = (self._regrets + self._chances > 0) | (self.chooser > TUNING.least_share)
        level = float(self.chooser @ costs)
        rivals = np.flatnonzero(~is_played & (costs > level - TUNING.hard_margin))
        if len(rivals) > TUNING.most_hard_words:
            at_random = word_keys(len(costs))[rivals, 0]  # or ties would go to words in a and b
            rivals = rivals[np.lexsort((at_random, -costs[rivals]))[: TUNING.most_hard_words]]
        is_played[rivals] = True
        return np.flatnonzero(is_played)

    def _match_regrets(self, game: CompactGame, words: Ints) -> None:
        chooser = Learner.blank(len(words))
        chooser.regrets[:] = self._regrets[words]
        chooser.chances[:] = self._chances[words] / self._chances[words].sum()
        chooser.average[:] = self.chooser[words]
        self._samples *= TUNING.retention
        shares = 1 / (self._samples + np.arange(1, TUNING.iterations + 1))
        learning.learn(game, self._pool.graph.moves, chooser, shares)
        self._samples += TUNING.iterations
        self._regrets[words] = chooser.regrets
        self._chances = self._spread_over_all(words, chooser.chances)
        self.chooser = self._spread_over_all(words, chooser.average)

    def _solve_exactly(self, game: CompactGame, words: Ints, deadline: Deadline) -> bool:
        solved = learning.solve_exactly(game, deadline.remaining)
        if solved is None:
            return False
        flows, chooser = solved
        self._pool.moves["flow"][game.sources] = flows
        self.chooser = self._spread_over_all(words, chooser)
        return True

    def _spread_over_all(self, words: Ints, weights: Floats) -> Floats:
        every = np.zeros(len(self._regrets))
        every[words] = weights
        return every / float(every.sum())


class Subgame:
    """It starts from greedy play against an even chooser, or from the strategies of `start`."""

    def __init__(self, game: Game, objective: Objective, start: Claim | None) -> None:
        self.pool = Pool(game, objective)
        self.learning = Learning(self.pool)
        if start:
            add_strategy(self.pool, start.strategy)
        self.restricted = RestrictedGame.of(self.pool)
        self.play = evaluate(self.pool, self.restricted, 0.0)  # the guesser's average strategy
        if start:
            self.learning.resume(self.restricted, start.distribution.probabilities)
        self._has_changed = False

    def solve(
        self, least_flow: float, deadline: Deadline, prior: Floats | None = None, *, exactly: bool
    ) -> None:
        """Improve both average strategies, and play the guesser's on every word."""
        if self._has_changed:
            self.restricted = RestrictedGame.of(self.pool)
            self._has_changed = False
        self.learning.learn(self.restricted, self.play.costs, deadline, prior, exactly=exactly)
        self.play = evaluate(self.pool, self.restricted, least_flow)

    def face(self, search: Search, chooser: Floats) -> None:
        """Make this the chooser that the search and the pool respond to."""
        search.weigh(chooser)
        pricing.price(self.pool, search.weights)

    def prune(self, least_flow: float, patience: int) -> None:
        prune(self.pool.graph, self.restricted, least_flow, patience)
        self._has_changed = True

    def respond(
        self, search: Search, width: int, least_reach: float, deadline: Deadline,
        enough: float = np.inf,
    ) -> None:  # fmt: skip
        """Add the best responses from every node that the guesser reaches that often."""
        starts = often_reached(self.pool, self.restricted, least_reach)
        oracle.sweep(self.pool, search, starts, width, deadline, enough)
        self._has_changed = True

    def response_costs(self, search: Search) -> Floats:
        """For each layout, the cost of the pool's best response to the chooser that it faces."""
        return pricing.node_costs(self.pool, self.pool.roots) / search.scale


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
    return Strategy.arranged(
        pool.game,
        pool.roots,
        Moves(nodes, letters, chances),
        Edges(*pool.leads(moves)),
        pool.nodes["size"].astype(np.int64),
    )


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
        _play_only(pool, moves, strategy, played)

        owners, replies, children = pool.leads(moves)
        following = strategy.follow(played[owners], replies)
        done = np.append(done, ours)
        onward = (following != NO_NODE) & ~np.isin(children, done)
        ours, first = np.unique(children[onward], return_index=True)
        theirs = following[onward][first]


def _play_only(pool: Pool, moves: Ints, strategy: Strategy, played: Ints) -> None:
    """Give the moves' nodes the chances of the strategy's moves `played`, which they stand for."""
    table = pool.moves
    tails = np.flatnonzero((table["letter"] == TAIL) & np.isin(table["node"], table["node"][moves]))
    table["chance"][tails] = 0
    table["chance"][moves] = 0
    np.add.at(table["chance"], moves, strategy.moves.chance[played])
    table["is_active"][moves] = True


def own_distribution(game: Game) -> Distribution:
    """The list's, or an even one where the list gives the length no weight."""
    return game.distribution(game.weights if game.weights.any() else np.ones(len(game.words)))


def polished(
    subgame: Subgame, search: Search, safe: Play, limit: float, gap: float, deadline: Deadline
) -> Play:
    """The best strategy found on average, of those that like `safe` keep within the limit."""
    own = own_distribution(subgame.pool.game).probabilities
    weight = min(TUNING.most_prior_weight, TUNING.prior_weight * gap)
    affordable = TUNING.polish_work // (len(subgame.restricted.moves) + 1)
    rounds = int(np.clip(affordable, TUNING.polish_rounds, TUNING.most_polish_rounds))
    exactly = len(own) <= TUNING.tiny_game
    best = safe
    last_gain = 0  # the round that last made it better
    for number in range(rounds):
        if deadline.passed or number > last_gain + TUNING.polish_rounds:
            break
        chooser = without_rarest(subgame.learning.chooser, TUNING.chooser_trim * min(1.0, gap))
        if number % TUNING.polish_interval == 0:
            subgame.face(search, chooser + weight * own)
            subgame.respond(search, TUNING.polish_width, TUNING.polish_reach, deadline)
        else:
            subgame.face(search, chooser)
            subgame.respond(search, TUNING.width, TUNING.least_reach, deadline)
        subgame.solve(TUNING.rare_flow * min(1.0, gap), deadline, weight * own, exactly=exactly)

        play = subgame.play
        for mixture in (_mixed_within(best, play, limit), _mixed_within(safe, play, limit)):
            if (best.costs - mixture.costs) @ own > LEAST_GAIN:
                best = mixture
                last_gain = number
        safe = min(safe, play, key=lambda one: one.worst)
        if play.worst <= limit + LAST_DIGITS:
            weight = min(TUNING.most_prior_weight, weight * TUNING.prior_step)
        elif number % TUNING.polish_interval == TUNING.polish_interval - 1:
            weight /= TUNING.prior_step
    return best


def _mixed_within(safe: Play, bold: Play, limit: float) -> Play:
    """The mixture that follows `bold` as often as it can, while no word costs over the limit."""
    over = bold.costs > np.maximum(limit + LAST_DIGITS, safe.costs)
    shares = (limit - safe.costs[over]) / (bold.costs[over] - safe.costs[over])
    share = float(shares.min(initial=1.0))
    return safe.mixed_with(bold, share) if share > 0 else safe
