"""A guesser's strategy as data: a graph of positions, each with a probability for each guess.

For {bill, fill, hill} a strategy may have a node that plays B or F with equal chances. Those are
two *moves*. The reply "miss" to B leads by an *edge* to a node for {fill, hill}. The reply `b___`
needs no edge, because it leaves one word. Wherever there is no node, the game's *plain play* takes
over, which in hangman is greedy play with all the candidates equally likely.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.game import Game
from equilibrium.game.objective import UNLIMITED, Objective
from equilibrium.game.positions import Positions, ReplyTable, split
from equilibrium.support.arrays import Floats, Ints, numbered, offsets, spans, totals, widened
from equilibrium.support.errors import InputError, NoFitError
from equilibrium.support.jit import kernel

NO_NODE = -1  # where a strategy has no move, and the game's own plain play finishes


class Moves(NamedTuple):
    """Guesses with their chances. `owner[i]` is the node of move `i`, and they are in its order."""

    owner: Ints
    guess: Ints
    chance: Floats

    @classmethod
    def certain(cls, guesses: Ints) -> "Moves":
        """One guess at each position, or none where it is negative."""
        owner = np.flatnonzero(guesses >= 0)
        return cls(owner, guesses[owner], np.ones(len(owner)))


class Edges(NamedTuple):
    """The node that follows a move's reply."""

    move: Ints
    reply: Ints
    child: Ints


_NONE: Ints = np.empty(0, np.int64)
NO_MOVES = Moves(_NONE, _NONE, np.empty(0))


class Spot(NamedTuple):
    """A place in a walk through a strategy: the words left, and its node or NO_NODE."""

    words: Ints
    node: int


class Option(NamedTuple):
    """A guess with its chance, and where each reply to it leads."""

    guess: int
    chance: float
    after: dict[int, Spot]


@dataclass(frozen=True, eq=False)
class Strategy:
    """A guesser's strategy, which may mix its moves.

    Ask it what it plays with `action_probabilities`, or walk it with `starts` and `options`.

    Nodes are numbered so that every edge leads to a later one. Make one with `arranged`.
    """

    game: ReplyTable
    roots: Ints  # the node for each of the game's openings
    moves: Moves
    edges: Edges  # in order of move and reply

    @classmethod
    def arranged(
        cls, game: ReplyTable, roots: Ints, moves: Moves, edges: Edges, sizes: Ints
    ) -> "Strategy":
        """Order any graph, given each node's number of words, and drop the nodes with no move."""
        # A move leaves fewer words, so with the largest sets first every edge leads forwards.
        alive = np.unique(moves.owner)
        new_node = np.full(len(sizes) + 1, NO_NODE)  # the last entry is for NO_NODE itself
        new_node[alive[np.argsort(-sizes[alive], kind="stable")]] = np.arange(len(alive))
        order = np.argsort(new_node[moves.owner], kind="stable")
        new_move = np.argsort(order)

        move = new_move[edges.move]
        child = new_node[edges.child]
        kept = np.flatnonzero(child != NO_NODE)
        kept = kept[np.lexsort((edges.reply[kept], move[kept]))]
        return cls(
            game=game,
            roots=new_node[roots],
            moves=Moves(new_node[moves.owner][order], moves.guess[order], moves.chance[order]),
            edges=Edges(move[kept], edges.reply[kept], child[kept]),
        )

    def __len__(self) -> int:
        return len(self._first_moves) - 1

    def __repr__(self) -> str:
        return f"<Strategy of {len(self):,} positions>"

    @cached_property
    def _first_moves(self) -> Ints:
        """Where each node's moves begin."""
        return offsets(np.bincount(self.moves.owner))

    @cached_property
    def _edge_keys(self) -> Ints:
        """Each edge's move and reply as one rising number, and then one that no search passes."""
        return np.append(self.edges.move << 32 | self.edges.reply, np.iinfo(np.int64).max)

    def moves_at(self, nodes: Ints) -> tuple[Ints, Ints]:
        """All these nodes' moves, and for each the index of its node in `nodes`."""
        moves, counts = spans(self._first_moves, nodes)
        return moves, np.repeat(np.arange(len(nodes)), counts)

    def follow(self, moves: Ints, replies: Ints) -> Ints:
        """The node after each move's reply, or NO_NODE."""
        keys = moves << 32 | replies
        found = np.searchsorted(self._edge_keys, keys)
        children = np.append(self.edges.child, NO_NODE)
        return np.where(self._edge_keys[found] == keys, children[found], NO_NODE)

    def starts(self) -> list[Spot]:
        """Where play begins, for each of the game's openings."""
        return [Spot(self.game.openings[i], node) for i, node in enumerate(self.roots.tolist())]

    def options(self, spot: Spot) -> list[Option]:
        """What is played where two or more words are left, likeliest first."""
        words = Positions.of(spot.words)
        if spot.node == NO_NODE:
            moves = np.array([NO_NODE])
            guesses = self.game.plain_guesses(words)
            chances = [1.0]
        else:
            moves = self.moves_at(np.array([spot.node]))[0]
            guesses = self.moves.guess[moves]
            chances = self.moves.chance[moves].tolist()
        options = [Option(*pair, {}) for pair in zip(guesses.tolist(), chances, strict=True)]
        parts, move, replies = split(self.game, words, np.zeros_like(moves), guesses)
        for part, node in enumerate(self.follow(moves[move], replies).tolist()):
            options[move[part]].after[int(replies[part])] = Spot(parts[part], node)
        return sorted(options, key=lambda option: -option.chance)

    def sample(self, random: np.random.Generator) -> Iterator[tuple[Positions, Ints]]:
        """Play every word once. For each turn, yield the sets still open and their guesses."""
        positions = self.game.openings
        nodes = self.roots
        while (is_open := positions.sizes > 1).any():
            positions = positions.select(is_open)
            nodes = nodes[is_open]
            guesses = self.game.plain_guesses(positions)
            drawn = np.full(len(nodes), NO_NODE)
            inside = nodes != NO_NODE
            moves, owner = self.moves_at(nodes[inside])
            # Draw a move for each node. Divide each chance by an exponential random number, and
            # a move comes out highest with exactly its chance.
            speeds = self.moves.chance[moves] / random.exponential(size=len(moves))
            order = np.lexsort((-speeds, owner))
            drawn[inside] = moves[order[np.unique(owner[order], return_index=True)[1]]]
            guesses[inside] = self.moves.guess[drawn[inside]]
            yield positions, guesses
            positions, owner, reply = split(self.game, positions, np.arange(len(nodes)), guesses)
            nodes = self.follow(drawn[owner], reply)

    @cached_property
    def misses(self) -> Floats:
        """Its `replay`."""
        return replay(self)

    @property
    def mixes(self) -> bool:
        """Whether any position has a choice of moves."""
        return len(self.moves.guess) > len(self)

    @property
    def hangman(self) -> Game:
        """The game, which must be hangman."""
        if not isinstance(self.game, Game):
            raise InputError("That strategy is for Wordle, and cannot play hangman.")
        return self.game

    def action_probabilities(self, board: Board) -> dict[str, float]:
        """Each letter's chance to be played next on a hangman board, likeliest first.

        Every order of guesses that leads to the board counts, by its chance. If the board shows
        guesses that the strategy would not have made, the orders that made most of them count.
        """
        game = self.hangman
        board = board.under(game.rules)
        candidates = game.fitting(board)
        if not len(candidates):
            raise NoFitError(f"No word that the strategy knows fits {board.described}.")
        if len(candidates) == 1:
            hidden = set(compress(game.alphabet, game.holds(candidates)[0])) - board.guessed
            return {min(hidden): 1.0} if hidden else {}
        plain = int(game.plain_guesses(Positions.of(candidates))[0])
        odds: dict[str, float] = defaultdict(float)
        for guess, flow in self._next_guesses(board, int(candidates[0])).items():
            is_useful = np.ptp(game.replies[guess, candidates]) > 0
            odds[game.alphabet[guess if is_useful else plain]] += flow
        total = sum(odds.values())
        return {letter: odds[letter] / total for letter in sorted(odds, key=lambda a: -odds[a])}

    def _next_guesses(self, board: Board, word: int) -> dict[int, float]:
        """Follow one word that fits, a turn at a time, for as long as the board allows.

        Return the chance of each guess by which the longest such paths leave the board behind.
        """
        game = self.hangman
        guessed = board.guessed
        start = self.starts()[list(game.layouts).index(board.layout)]
        paths = {(start.node, frozenset[int]()): (start, 1.0)}
        while paths:
            onward: dict[tuple[int, frozenset[int]], tuple[Spot, float]] = {}
            leaving: dict[int, float] = defaultdict(float)
            for (_, played), (spot, flow) in paths.items():
                for guess, chance, after in self.options(spot):
                    if game.alphabet[guess] not in guessed:
                        leaving[guess] += flow * chance
                    elif chance:
                        then = after[int(game.replies[guess, word])]
                        key = then.node, played | {guess}
                        _, by_other_paths = onward.get(key, (then, 0.0))
                        onward[key] = (then, by_other_paths + flow * chance)
            paths = onward
        return leaving


def replay(strategy: Strategy) -> Floats:
    """`result[word, m]` is the chance that the word takes exactly `m` misses.

    All games go forward together. A state is a set of words at a node, and `flows[state, m]` is the
    chance that one of its words gets there with `m` misses.
    """
    rules = strategy.game
    result: Floats = np.zeros((len(rules.words), 1))
    positions = rules.openings
    nodes = strategy.roots
    flows: Floats = np.ones((len(positions), 1))
    while len(positions):
        positions, nodes, flows = _merge(len(rules.words), positions, nodes, flows)
        over = (nodes == NO_NODE) | (positions.sizes == 1)
        result = _finish(rules, positions.select(over), flows[over], result)

        going = np.flatnonzero(~over)
        moves, owner = strategy.moves_at(nodes[going])
        positions, move, reply = split(rules, positions, going[owner], strategy.moves.guess[moves])
        nodes = strategy.follow(moves[move], reply)
        parents = going[owner[move]]  # the state that each part came from
        flows = flows[parents] * strategy.moves.chance[moves[move], None]
        flows = np.pad(flows, ((0, 0), (0, 1)))  # room for one more miss
        missed = rules.is_miss(reply)
        flows[missed] = np.roll(flows[missed], 1, axis=1)
        if not flows[:, -1].any():
            flows = flows[:, :-1]
    return result[:, : np.flatnonzero(result.any(axis=0))[-1] + 1]


def worst_cost(strategy: Strategy, objective: Objective) -> float:
    """What its costliest word costs a strategy, by a replay of them all."""
    misses = strategy.misses
    return float((misses @ objective.cost(np.arange(misses.shape[1]))).max())


def _merge(
    words: int, positions: Positions, nodes: Ints, flows: Floats
) -> tuple[Positions, Ints, Floats]:
    """Add up the states that are the same, so that a graph is not walked as a tree."""
    keys = positions.key_array(words, nodes)
    order = np.lexsort(keys.T)
    is_first = np.append(True, (keys[order[1:]] != keys[order[:-1]]).any(axis=1))
    state = np.empty(len(order), np.int64)
    state[order] = np.cumsum(is_first) - 1
    merged = np.column_stack([totals(state, column) for column in flows.T])
    return positions.select(order[is_first]), nodes[order[is_first]], merged


def _finish(rules: ReplyTable, positions: Positions, flows: Floats, result: Floats) -> Floats:
    """Play these states to the end, and add them to the result, which may need to widen."""
    if not len(positions):
        return result
    further = rules.finish(positions)
    result = widened(result, flows.shape[1] + int(further.max()))
    _add_outcomes(positions.members, positions.starts, np.ascontiguousarray(flows), further, result)
    return result


@kernel
def _add_outcomes(members: Ints, starts: Ints, flows: Floats, further: Ints, out: Floats) -> None:
    """Add each state's flows to its words' rows, moved along by each word's further misses."""
    for state in range(len(flows)):
        for missed in range(flows.shape[1]):
            if flows[state, missed] > 0:
                for i in range(starts[state], starts[state + 1]):
                    out[members[i], missed + further[i]] += flows[state, missed]


class TooLargeError(Exception):
    """A strategy has too many positions to be written out."""


# What to play in some sets of two or more words, given a tag for each: by default, its lives.
Policy = Callable[[Positions, Ints], Moves]
# The tags after some tags, guesses and replies.
Advance = Callable[[Ints, Ints, Ints], Ints]


def unfold(
    rules: ReplyTable,
    policy: Policy,
    tag: int | Ints = UNLIMITED,
    advance: Advance | None = None,
    most_words: float = np.inf,
) -> Strategy:
    """Write a policy out as a strategy, one turn of all the games at a time.

    Each position carries a *tag*: a number that holds whatever the policy needs to know beyond the
    words. Play starts with `tag`, and `advance` gives the next. By default a tag is the lives left.
    Equal sets with equal tags become one node.

    It raises TooLargeError once it would have split more than `most_words` words in all.
    """
    numbers: dict[bytes, int] = {}  # each node's, by the key of its set and its tag

    def nodes_of(positions: Positions, tags: Ints) -> tuple[Ints, Ints]:
        """Each position's node, or NO_NODE for one word; and each new node's first position."""
        nodes = np.full(len(positions), NO_NODE)
        undecided = np.flatnonzero(positions.sizes > 1)
        keys = positions.select(undecided).keys(len(rules.words), tags[undecided])
        nodes[undecided], is_new = numbered(keys, numbers)
        return nodes, undecided[is_new]

    positions = rules.openings
    tags: Ints = np.full(len(positions), tag, np.int64)
    roots, fresh = nodes_of(positions, tags)
    moves = NO_MOVES
    edges = Edges(_NONE, _NONE, _NONE)
    sizes = _NONE  # of the nodes whose moves are known
    while len(fresh):
        positions = positions.select(fresh)
        tags = tags[fresh]
        owner, guess, chance = policy(positions, tags)
        most_words -= positions.sizes[owner].sum()
        if most_words < 0:
            raise TooLargeError
        first_move = len(moves.owner)
        moves = Moves._make(map(np.append, moves, (len(sizes) + owner, guess, chance)))
        sizes = np.append(sizes, positions.sizes)

        positions, move, replies = split(rules, positions, owner, guess)
        tags = tags[owner[move]]
        if advance:
            tags = advance(tags, guess[move], replies)
        else:
            tags = np.where(rules.is_miss(replies) & (tags != UNLIMITED), tags - 1, tags)
        children, fresh = nodes_of(positions, tags)
        edges = Edges._make(map(np.append, edges, (first_move + move, replies, children)))
    return Strategy.arranged(rules, roots, moves, edges, sizes)
