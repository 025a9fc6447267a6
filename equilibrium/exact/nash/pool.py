"""The pool: every position and guess that the solver has met, in arrays that only grow.

A *node* is a set of candidates with the lives left. A *move* is a letter played at a node. It
*charges* some words, each once for every unit that it costs them, and it *leads* to other nodes. So
a move's cost is the chooser's weight on its charges, plus the costs of the nodes that it leads to.

Every node starts with one move, its *tail*, which finishes the game by plain greedy play. A set
whose tail charges no word needs no node at all. That keeps the pool small, since it grows only
where a search can beat greedy play. A node with a free letter is *forced*: that letter is best
against every chooser, so it is the node's only move.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from equilibrium.exact.search.pruning import after_miss, fewest_at_stake, is_settled
from equilibrium.game import workspace
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions
from equilibrium.game.strategy import NO_NODE
from equilibrium.game.workspace import MISS, NO_LETTER, Workspace, tally_parts
from equilibrium.support.arrays import Ints, Struct, Structs, offsets, ranges, record
from equilibrium.support.jit import HASH_MULTIPLIER, as_int64, inner, kernel, spliced, subroutine

TAIL = -1  # the letter of a tail
NO_MOVE = -1
GROWTH = 1.6  # of an array that is full
_GROWING = ("nodes", "moves", "members", "charges", "leads")
_ROOM_A_WORD = 3  # one move adds fewer nodes, moves, members and leads than that for each word

Span = tuple[int, int]  # a start and an end

NODE = record(
    value="f8",  # its least cost against the chooser that it was last priced for
    reach="f8",  # the guesser's chance to get here
    start="i8",  # where its words are in `members`; a forced node keeps only one
    size="i4",
    last_move="i4",  # the head of its list of moves
    best_move="i4",  # the move that has that value
    priced="i4",  # the pass that last priced it,
    searched="i4",  # that last searched from it,
    visited="i4",  # and that last walked through it
    parents="i4",  # the active moves that lead to it
    slot="i4",  # scratch for `compact`, which ends by putting its new number here
    choices="i1",  # its active moves
    lives="i1",
    is_forced="?",
)
MOVE = record(
    flow="f8",  # the average strategy's chance to get to its node and play it
    price="f8",  # the chooser's weight on its charges
    charge_start="i8",
    charge_end="i8",
    lead_start="i4",
    lead_end="i4",
    node="i4",
    previous="i4",  # the next in its node's list, or NO_MOVE
    regret="f4",
    chance="f4",  # in the current strategy
    idle="i4",  # the rounds for which it has hardly been played
    letter="i1",
    is_active="?",  # whether it is part of the restricted game
)
# A slot of the hash table from a set and its lives to its node.
ENTRY = record(key="i8", check="i4", node="i4")
# How much of each array is in use, and the number of the latest pass of each kind.
COUNTS = record(**dict.fromkeys((*_GROWING, "index", "priced", "searched", "visited"), "i8"))


class Graph(NamedTuple):
    """The pool as kernels see it."""

    nodes: Structs
    moves: Structs
    members: Ints  # words
    charges: Ints  # words
    leads: Ints  # nodes
    table: Structs
    counts: Structs  # one COUNTS record
    weights: Any  # of the chooser that moves are priced for
    every_miss_costs: bool
    most_charges: int  # that a tail can make to one word


class Pool:
    def __init__(self, game: Game, objective: Objective) -> None:
        self.game = game
        self.graph = Graph(
            nodes=np.empty(0, NODE),
            moves=np.empty(0, MOVE),
            members=np.empty(0, np.uint32),
            charges=np.empty(0, np.uint32),
            leads=np.empty(0, np.uint32),
            table=np.zeros(1, ENTRY),
            counts=np.zeros(1, COUNTS),
            weights=np.zeros(len(game.words)),
            every_miss_costs=objective.every_miss_costs,
            most_charges=len(game.alphabet) if objective.every_miss_costs else 1,
        )
        self.make_room(len(game.words))
        sets = game.openings
        self.roots = np.empty(len(sets), np.int64)  # for each layout, a node or NO_NODE
        _add_roots(self.graph, self.work, sets.members, sets.starts, objective.lives, self.roots)

    def __getstate__(self) -> dict[str, Any]:
        """A pickled pool leaves its workspace and its spare room behind."""
        counts = self.graph.counts[0]
        used = {name: getattr(self.graph, name)[: counts[name]] for name in _GROWING}
        return {"game": self.game, "roots": self.roots, "graph": self.graph._replace(**used)}

    @cached_property
    def work(self) -> Workspace:
        """With equal weights, as greedy play in a tail has them."""
        return self.game.workspace()

    @property
    def nodes(self) -> Structs:
        return self.graph.nodes[: self.graph.counts["nodes"][0]]

    @property
    def moves(self) -> Structs:
        return self.graph.moves[: self.graph.counts["moves"][0]]

    @property
    def nbytes(self) -> int:
        return sum(getattr(self.graph, name).nbytes for name in (*_GROWING, "table"))

    def sets(self, nodes: Ints) -> Positions:
        """The words of some nodes that are not forced."""
        sizes = self.graph.nodes["size"][nodes]
        places = ranges(self.graph.nodes["start"][nodes], sizes)
        return Positions(self.graph.members[places], offsets(sizes))

    def leads(self, moves: Ints) -> tuple[Ints, Ints, Ints]:
        """For each lead of some moves: its move's index in `moves`, its reply and its node."""
        graph = self.graph
        starts = graph.moves["lead_start"][moves]
        counts = graph.moves["lead_end"][moves] - starts
        owners = np.arange(len(moves)).repeat(counts)
        children = graph.leads[ranges(starts, counts)].astype(np.int64)
        words = graph.members[graph.nodes["start"][children]]
        replies = self.game.replies[graph.moves["letter"][moves][owners], words]
        return owners, replies.astype(np.int64), children

    def add(self, nodes: Ints, letters: Ints) -> Ints:
        """Each node's move for its letter, which is made if need be."""
        moves = np.empty(len(nodes), np.int64)
        done = 0
        while done < len(nodes):
            self.make_room(int(self.graph.nodes["size"][nodes[done]]))
            done += _add_moves(self.graph, self.work, nodes[done:], letters[done:], moves[done:])
        return moves

    def make_room(self, words: int) -> None:
        """Make sure that `has_room` holds for a node of that many words."""
        graph = self.graph
        counts = self.graph.counts[0]
        grown: dict[str, Any] = {}
        for name in _GROWING:
            old = getattr(graph, name)
            needed = counts[name] + _ROOM_A_WORD * words
            if name == "charges":
                needed += graph.most_charges * words
            if needed > len(old):
                grown[name] = np.empty(int(GROWTH * needed), old.dtype)
                grown[name][: counts[name]] = old[: counts[name]]
        entries = int(counts["index"]) + words
        if 2 * entries > len(graph.table):
            grown["table"] = np.zeros(1 << (2 * entries).bit_length(), ENTRY)
            rehash(graph.table, grown["table"])
        self.graph = graph._replace(**grown)


@inner
def has_room(graph: Graph, words: int) -> bool:
    """Whether any move of a node with that many words is sure to fit."""
    counts = graph.counts[0]
    room = _ROOM_A_WORD * words
    return bool(
        counts.nodes + room <= len(graph.nodes)
        and counts.moves + room <= len(graph.moves)
        and counts.members + room <= len(graph.members)
        and counts.leads + room <= len(graph.leads)
        and counts.charges + room + graph.most_charges * words <= len(graph.charges)
        and 2 * (counts.index + words) <= len(graph.table)
    )


@inner
def key_of(set_key: int, lives: int) -> int:
    """It is never 0, which marks an empty slot."""
    return (set_key ^ lives * HASH_MULTIPLIER) | 1


@inner
def slot_for(table: Structs, key: int, check: int) -> int:
    """The key's slot, or the empty one where it belongs. The table's size is a power of two."""
    slot = key >> 1 & len(table) - 1
    while table[slot].key and (table[slot].key != key or table[slot].check != check):
        slot = slot + 1 & len(table) - 1
    return slot


@kernel
def rehash(old: Structs, new: Structs) -> None:
    """Fill a larger table, of any records that have a `key` and a `check`."""
    for entry in old:
        if entry.key:
            new[slot_for(new, entry.key, entry.check)] = entry


@inner
def _append_words(work: Workspace, part: Struct, words: Ints, used: int) -> int:
    """Put a part's words after the first `used` of `words`, and return how many are then used."""
    workspace.gather(work, part)
    for i in range(part.size):
        words[used + i] = workspace.word_at(work, part.start + i)
    return used + part.size  # type: ignore[no-any-return]


@subroutine
def _charge_tail(
    work: Workspace, charges: Ints, used: int, whole: Struct,
    lives: int, every_miss_costs: bool, known: int, depth: int,
) -> int:  # fmt: skip
    """Append what greedy play charges a set that is not settled, and return the charges used."""
    letter, known, _ = workspace.greedy_move(work, whole, known)
    count = tally_parts(work, whole, letter, depth, fewest_at_stake(lives, every_miss_costs))
    for index in range(count):
        part = work.parts[depth, index]
        left = after_miss(lives) if index == MISS else lives
        if index == MISS and (every_miss_costs or left == 0):
            used = _append_words(work, part, charges, used)
        if not is_settled(part.size, left, every_miss_costs):
            used = _charge_tail(work, charges, used, part, left, every_miss_costs, known, depth + 1)
    return used


@inner
def _new_node(graph: Graph, work: Workspace, part: Struct, lives: int, is_forced: bool) -> int:
    counts = graph.counts[0]
    node = graph.nodes[counts.nodes]
    node.start = counts.members
    node.size = part.size
    node.lives = lives
    node.is_forced = is_forced
    node.last_move = NO_MOVE
    node.priced = node.searched = node.visited = -1
    node.reach = 0.0
    if is_forced:
        graph.members[counts.members] = workspace.word_at(work, part.start)
        counts.members += 1
    else:
        counts.members = _append_words(work, part, graph.members, counts.members)
    counts.nodes += 1
    return counts.nodes - 1  # type: ignore[no-any-return]


@inner
def _new_move(graph: Graph, node: int, letter: int, charges: Span, leads: Span) -> int:
    """A node's first move is active."""
    counts = graph.counts[0]
    owner = graph.nodes[node]
    move = graph.moves[counts.moves]
    move.node = node
    move.letter = letter
    move.previous = owner.last_move
    move.charge_start, move.charge_end = charges
    move.lead_start, move.lead_end = leads
    move.is_active = owner.last_move == NO_MOVE
    move.chance = 1.0 if move.is_active else 0.0
    move.flow = move.regret = move.price = 0.0
    move.idle = 0
    for i in range(move.charge_start, move.charge_end):
        move.price += graph.weights[graph.charges[i]]
    owner.last_move = counts.moves
    counts.moves += 1
    return counts.moves - 1  # type: ignore[no-any-return]


@spliced
def _split(
    graph: Graph, work: Workspace, whole: Struct, letter: int, lives: int, known: int, depth: int
) -> tuple[Span, Span]:
    """Find or make the nodes that a letter leads to. Return its ranges of charges and of leads."""
    counts = graph.counts[0]
    every_miss_costs = graph.every_miss_costs
    count = tally_parts(work, whole, letter, depth, fewest_at_stake(lives, every_miss_costs))
    first_charge = counts.charges
    if every_miss_costs or lives == 1:
        counts.charges = _append_words(work, work.parts[depth, MISS], graph.charges, first_charge)
    charges = first_charge, counts.charges
    first_lead = end = counts.leads
    counts.leads += count  # set aside, since the children append leads of their own
    for index, part in enumerate(work.parts[depth, :count]):
        left = after_miss(lives) if index == MISS else lives
        child = _node_for(graph, work, part, left, known | 1 << letter, depth + 1)
        if child != NO_NODE:
            graph.leads[end] = child
            end += 1
    return charges, (first_lead, end)


@subroutine
def _node_for(
    graph: Graph, work: Workspace, part: Struct, lives: int, known: int, depth: int
) -> int:
    """A set's node, which is made if need be; or NO_NODE if greedy play costs it nothing."""
    counts = graph.counts[0]
    every_miss_costs = graph.every_miss_costs
    if is_settled(part.size, lives, every_miss_costs):
        return NO_NODE
    key = key_of(part.key, lives)
    check = part.check >> 32
    entry = graph.table[slot_for(graph.table, key, check)]
    if entry.key:
        return as_int64(entry.node)
    entry.key = key
    entry.check = check
    entry.node = NO_NODE
    counts.index += 1

    free, known, _ = workspace.survey(work, part, known)
    if free != NO_LETTER:
        charges, leads = _split(graph, work, part, free, lives, known, depth)
        if leads[1] > leads[0]:
            entry.node = _new_node(graph, work, part, lives, True)
            _new_move(graph, entry.node, free, charges, leads)
    else:
        first = counts.charges
        counts.charges = _charge_tail(
            work, graph.charges, first, part, lives, every_miss_costs, known, depth
        )
        if counts.charges > first:
            entry.node = _new_node(graph, work, part, lives, False)
            _new_move(graph, entry.node, TAIL, (first, counts.charges), (0, 0))
    return as_int64(entry.node)


@subroutine
def move_for(graph: Graph, work: Workspace, node: int, letter: int) -> int:
    """A node's move for a letter, which is made if need be. There must be room for it."""
    owner = graph.nodes[node]
    move = as_int64(owner.last_move)
    while move != NO_MOVE and graph.moves[move].letter != letter:
        move = as_int64(graph.moves[move].previous)
    if move != NO_MOVE or owner.is_forced:
        return move
    whole = workspace.load(work, graph.members, owner.start, owner.start + owner.size, False)
    lives = as_int64(owner.lives)
    charges, leads = _split(graph, work, whole, letter, lives, as_int64(0), as_int64(1))
    return _new_move(graph, node, letter, charges, leads)


@kernel
def _add_roots(
    graph: Graph, work: Workspace, members: Ints, starts: Ints, lives: int, roots: Ints
) -> None:
    for layout in range(len(roots)):
        whole = workspace.load(work, members, starts[layout], starts[layout + 1], False)
        roots[layout] = _node_for(graph, work, whole, lives, as_int64(0), as_int64(1))


@kernel
def _add_moves(graph: Graph, work: Workspace, nodes: Ints, letters: Ints, moves: Ints) -> int:
    """Fill `moves` for as long as there is room, and return how many were filled."""
    for index in range(len(nodes)):
        if not has_room(graph, graph.nodes[nodes[index]].size):
            return index
        moves[index] = move_for(graph, work, nodes[index], letters[index])
    return len(nodes)
