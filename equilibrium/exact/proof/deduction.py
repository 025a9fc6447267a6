"""The kernels that find a chooser's claims, by the checker's rules alone.

`raise_bounds` is a branch and bound that uses only splitting, dominance, cover and pass, and writes
every bound into the ledger. `choose_claims` then works down from the start of the game, and keeps
only the bounds that are needed, each as weak as will serve. docs/proofs.md states the rules.

The solver's transposition table may forget a position. The ledger never does, because a proof must
hold every claim that another rests on.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.exact.proof import checker
from equilibrium.exact.search.pruning import (
    OPTIONS,
    after_miss,
    cover_bound,
    fewest_at_stake,
    is_settled,
    list_options,
    pass_bound,
)
from equilibrium.exact.search.transpositions import NO_OPTION
from equilibrium.game.workspace import (
    MISS,
    NO_LETTER,
    Workspace,
    load,
    survey,
    tally_parts,
    word_at,
)
from equilibrium.support.arrays import Ints, Struct, Structs
from equilibrium.support.intrinsics import lowest_bit
from equilibrium.support.jit import HASH_MULTIPLIER, as_int64, inner, kernel, spliced, subroutine
from equilibrium.support.limits import Budget
from equilibrium.words.letters import MAX_LETTERS

ENTRY = np.dtype(
    [
        ("key", "i8"),  # with `check`, the set's 128-bit key
        ("check", "i8"),
        ("letters", "i8"),  # guesses that leave just this set
        ("bound", "f8"),  # the most that the set has been shown to cost
        ("claimed", "f8"),  # as much of that as the proof needs
        ("word", "i4"),  # one of its words
        ("size", "i4"),
        ("lives", "i4"),  # 0 in a free slot
        ("exact", "?"),  # the bound is the cost
    ],
    align=True,
)

SMALLEST_FOR_PASS = 8  # words. In a smaller set, the pass lemma saves fewer claims than it adds

CONTROL = np.dtype(
    [
        ("allowed", "i8"),  # how many more sets to search before halting
        ("entries", "i8"),  # in the ledger
        ("halted", "?"),
        ("every_miss_costs", "?"),
    ],
    align=True,
)


def new_ledger(slots: int) -> Structs:
    """`slots` must be a power of two."""
    return np.zeros(slots, ENTRY)


@inner
def entry_of(ledger: Structs, words: Struct, lives: int) -> Struct:
    """The entry for a set with those lives, or else the free slot for it, whose bound is 0."""
    slot = (words.key + lives * HASH_MULTIPLIER) & (len(ledger) - 1)
    while True:
        entry = ledger[slot]
        is_same = entry.key == words.key and entry.check == words.check and entry.lives == lives
        if is_same or entry.lives == 0:
            return entry
        slot = (slot + 1) & (len(ledger) - 1)


@kernel
def copy_ledger(old: Structs, new: Structs) -> None:
    for entry in old:
        if entry.lives:
            copy = entry_of(new, entry, entry.lives)
            copy.key = entry.key
            copy.check = entry.check
            copy.lives = entry.lives
            copy.letters = entry.letters
            copy.word = entry.word
            copy.size = entry.size
            copy.bound = entry.bound
            copy.exact = entry.exact


class Deducer(NamedTuple):
    """The memory of one search for claims. Its words are the chooser's alone."""

    work: Workspace
    control: Structs  # one CONTROL record
    ledger: Structs
    options: Structs  # for each depth, its OPTIONS
    boards: Ints  # for each word, the number of the board that it starts from
    members: Ints  # room for a set's words
    scratch: Ints


@kernel
def raise_bounds(deducer: Deducer, word: int, lives: int, limit: float) -> float:
    """The cost of that word's starting board, or a bound on it that reaches the limit.

    If the search halts, the result is only the bound so far, and it can be called again.
    """
    whole = _load_set(deducer, as_int64(0), word)
    if is_settled(whole.size, lives, deducer.control[0].every_miss_costs):
        return 0.0
    return _bound(deducer, whole, lives, limit, as_int64(0), as_int64(1))


@subroutine
def _bound(
    deducer: Deducer, whole: Struct, lives: int, limit: float, known: int, depth: int
) -> float:
    """The cost of a set that is not settled, or a bound on it that reaches the limit."""
    control = deducer.control[0]
    options = deducer.options[depth]
    entry = entry_of(deducer.ledger, whole, lives)
    if entry.exact or entry.bound >= limit:
        return entry.bound  # type: ignore[no-any-return]
    control.allowed -= 1
    if control.allowed < 0:
        control.halted = True
        return entry.bound  # type: ignore[no-any-return]

    known = _list_options(deducer, whole, known, options)
    if entry.lives == 0:
        _open_entry(deducer, entry, whole, lives, known)
    covered = cover_bound(options, whole.weight, NO_OPTION, lives, control.every_miss_costs)
    entry.bound = max(entry.bound, covered)
    if entry.bound >= limit:
        return entry.bound  # type: ignore[no-any-return]

    least = np.inf
    for option in range(options.count):
        cost = _bound_option(deducer, whole, option, lives, min(least, limit), known, depth)
        if control.halted:
            return entry.bound  # type: ignore[no-any-return]
        least = min(least, cost)
        if least <= entry.bound:
            break
    entry.bound = max(entry.bound, least)
    entry.exact = entry.bound < limit
    return entry.bound  # type: ignore[no-any-return]


@spliced
def _bound_option(
    deducer: Deducer, whole: Struct, option: int, lives: int, limit: float, known: int, depth: int
) -> float:
    """What the set costs if that option is played first, or a bound that reaches the limit."""
    control = deducer.control[0]
    options = deducer.options[depth]
    hit = options.hit[option]
    fewer = after_miss(lives)
    charge = _charge(control, whole.weight - hit, lives)
    later = cover_bound(options, whole.weight - hit, option, fewer, control.every_miss_costs)
    if not control.every_miss_costs and fewer:
        passed = entry_of(deducer.ledger, whole, fewer).bound
        is_open = charge + max(later, pass_bound(passed, hit)) < limit
        if is_open and option > 0 and whole.size >= SMALLEST_FOR_PASS:
            passed = _bound(deducer, whole, fewer, limit + hit, known, depth + 1)
        later = max(later, pass_bound(passed, hit))
    if charge + later >= limit:
        return charge + later

    count = _split(deducer, whole, options.letter[option], lives, depth)
    parts = deducer.work.parts[depth]
    if not parts[MISS].exact:
        parts[MISS].bound = max(parts[MISS].bound, later)
    total = charge
    for index in range(count):
        total += parts[index].bound
    known |= 1 << options.letter[option]
    while total < limit and not control.halted:
        index = _smallest_open(parts, count)
        if index < 0:
            break
        part = parts[index]
        others = total - part.bound
        left = fewer if index == MISS else lives
        cost = _bound(deducer, part, left, limit - others, known, depth + 1)
        total = others + max(part.bound, cost)
        part.exact = True  # or else the total has reached the limit
    return total


@kernel
def choose_claims(deducer: Deducer, slots: Ints) -> None:
    """Claim what the claimed entries among these rest on. They must come largest set first."""
    control = deducer.control[0]
    options = deducer.options[1]
    for slot in slots:
        entry = deducer.ledger[slot]
        if entry.claimed == 0:
            continue
        whole = _load_set(deducer, entry.letters, as_int64(entry.word))
        lives = as_int64(entry.lives)
        _list_options(deducer, whole, entry.letters, options)
        covered = cover_bound(options, whole.weight, NO_OPTION, lives, control.every_miss_costs)
        if covered < entry.claimed:
            for option in range(options.count):
                _claim_for_option(deducer, whole, option, lives, entry.claimed)


@inner
def _claim_for_option(
    deducer: Deducer, whole: Struct, option: int, lives: int, bound: float
) -> None:
    """Claim enough about the parts after an option to show that it costs the bound."""
    control = deducer.control[0]
    options = deducer.options[1]
    parts = deducer.work.parts[1]
    hit = options.hit[option]
    fewer = after_miss(lives)
    covered = cover_bound(options, whole.weight - hit, option, fewer, control.every_miss_costs)
    short = bound - _charge(control, whole.weight - hit, lives) - covered
    if short <= 0:
        return
    count = _split(deducer, whole, options.letter[option], lives, as_int64(1))

    # The words that miss have `covered` for nothing. More comes from their own claim, or by pass.
    for_miss = entry_of(deducer.ledger, parts[MISS], fewer)
    free = covered
    if not control.every_miss_costs:
        passed = entry_of(deducer.ledger, whole, fewer)
        if pass_bound(passed.bound, hit) >= min(bound, for_miss.bound):
            for_miss = passed
            free = covered + hit

    # What other claims need anyway comes first. A part's `bound` is what more it can give.
    for index in range(count):
        entry = for_miss if index == MISS else entry_of(deducer.ledger, parts[index], lives)
        given = free if index == MISS else 0.0
        short -= max(0.0, entry.claimed - given)
        parts[index].bound = entry.bound - max(entry.claimed, given)
    while short > 0:
        index = _richest(parts, count)
        if parts[index].bound <= 0:
            break  # the checker will refuse the claim
        entry = for_miss if index == MISS else entry_of(deducer.ledger, parts[index], lives)
        entry.claimed = entry.bound - max(0.0, parts[index].bound - short)
        short -= parts[index].bound
        parts[index].bound = 0.0


@inner
def _load_set(deducer: Deducer, letters: int, word: int) -> Struct:
    """The words that look like that one once those letters are guessed."""
    work = deducer.work
    size = 0
    held = work.words[word].letters & letters
    for other in range(len(work.words)):
        if work.words[other].letters & letters != held:
            continue
        rest = held
        while (
            rest and work.replies[lowest_bit(rest), other] == work.replies[lowest_bit(rest), word]
        ):
            rest &= rest - 1
        if rest == 0 and deducer.boards[other] == deducer.boards[word]:
            deducer.members[size] = other
            size += 1
    return load(work, deducer.members, as_int64(0), size, False)


@inner
def _list_options(deducer: Deducer, whole: Struct, known: int, options: Struct) -> int:
    """Fill `options` with the undominated letters, and return those known not to split the set."""
    free, known, risky = survey(deducer.work, whole, known)
    if free == NO_LETTER:
        list_options(deducer.work, whole, risky, deducer.scratch, options)
    else:
        options.count = 1
        options.letter[0] = free
        options.hit[0] = whole.weight
    return known


@inner
def _open_entry(deducer: Deducer, entry: Struct, whole: Struct, lives: int, known: int) -> None:
    entry.key = whole.key
    entry.check = whole.check
    entry.lives = lives
    entry.letters = known
    entry.word = word_at(deducer.work, whole.start)
    entry.size = whole.size
    deducer.control[0].entries += 1


@inner
def _charge(control: Struct, missed: float, lives: int) -> float:
    """What a miss of that weight costs at once."""
    return missed if control.every_miss_costs or lives == 1 else 0.0


@inner
def _split(deducer: Deducer, whole: Struct, letter: int, lives: int, depth: int) -> int:
    """Split a set by a letter, give each part its bound from the ledger, and count the parts."""
    every_miss_costs = deducer.control[0].every_miss_costs
    smallest = fewest_at_stake(lives, every_miss_costs)
    count = tally_parts(deducer.work, whole, letter, depth, smallest)
    for index in range(count):
        part = deducer.work.parts[depth, index]
        left = after_miss(lives) if index == MISS else lives
        if is_settled(part.size, left, every_miss_costs):
            part.bound = 0.0
            part.exact = True
        else:
            entry = entry_of(deducer.ledger, part, left)
            part.bound = entry.bound
            part.exact = entry.exact
    return count


@inner
def _smallest_open(parts: Structs, count: int) -> int:
    """The smallest part whose cost is not known, or -1."""
    smallest = -1
    for index in range(count):
        if not parts[index].exact and (smallest < 0 or parts[index].size < parts[smallest].size):
            smallest = index
    return smallest


@inner
def _richest(parts: Structs, count: int) -> int:
    """The part with the highest bound."""
    richest = 0
    for index in range(1, count):
        if parts[index].bound > parts[richest].bound:
            richest = index
    return richest


FIRST_SLOTS = 1 << 12
GROWTH = 4
SETS_A_TURN = 50_000  # between two looks at the clock: about 50 ms


class SplitClaim(NamedTuple):
    """A claim as a proof holds it. docs/proofs.md explains the fields."""

    letters: int
    word: int
    lives: int
    bound: int
    rule: str = "split"


def find_claims(
    game: checker.Game, goal: checker.Goal, weights: Ints, needed: int, budget: Budget
) -> list[SplitClaim] | None:
    """Claims that those whole weights cost at least `needed`; None if they do not.

    Raises TimeoutError if time or memory runs out.
    """
    prover = _Prover(game, goal, weights, budget)
    shares = prover.bound_boards(needed)
    return prover.claims(shares) if sum(shares.values()) >= needed else None


class _Prover:
    """It numbers the chooser's words from 0, as the claims do."""

    def __init__(
        self, game: checker.Game, goal: checker.Goal, weights: Ints, budget: Budget
    ) -> None:
        self._lives = goal.lives
        self._budget = budget
        words = np.flatnonzero(weights)
        boards = np.empty(len(game.words), np.int64)
        for number, members in enumerate(game.boards.values()):
            boards[members] = number
        work = _workspace(game, words, spare_depth=goal.lives if goal.misses else 0)
        work.words["weight"] = weights[words]
        control = np.zeros(1, CONTROL)
        control["every_miss_costs"] = goal.misses is None
        self._deducer = Deducer(
            work=work,
            control=control,
            ledger=new_ledger(FIRST_SLOTS),
            options=np.zeros(len(work.parts), OPTIONS),
            boards=boards[words],
            members=np.empty(len(words), np.int64),
            scratch=np.zeros(MAX_LETTERS, np.int64),
        )

    def bound_boards(self, needed: int) -> dict[int, int]:
        """Share the needed cost among the starting boards, each named by a word, smallest first."""
        _, words, sizes = np.unique(self._deducer.boards, return_index=True, return_counts=True)
        shares: dict[int, int] = {}
        for word in words[np.argsort(sizes, kind="stable")].tolist():
            if needed > 0:
                shares[word] = min(needed, self._bound(word, needed))
                needed -= shares[word]
        return shares

    def claims(self, shares: dict[int, int]) -> list[SplitClaim]:
        """The claims that those shares rest on, each after all that it uses."""
        ledger = self._deducer.ledger
        slots = np.flatnonzero(ledger["bound"])
        # A claim rests on smaller sets, and on its own set with fewer lives.
        order = (-ledger["lives"][slots], ledger["key"][slots], -ledger["size"][slots])
        slots = slots[np.lexsort(order)]
        self._claim_boards(slots, shares)
        for start in range(0, len(slots), SETS_A_TURN):
            self._require_time()
            choose_claims(self._deducer, slots[start : start + SETS_A_TURN])
        used = ledger[slots[ledger["claimed"][slots] > 0][::-1]]
        columns = (
            used["letters"].astype(np.uint64),
            used["word"],
            used["lives"],
            used["claimed"].astype(np.int64),
        )
        return list(map(SplitClaim, *(column.tolist() for column in columns)))

    def _claim_boards(self, slots: Ints, shares: dict[int, int]) -> None:
        ledger = self._deducer.ledger
        boards = self._deducer.boards
        board_of = boards[ledger["word"][slots]]
        is_whole = ledger["size"][slots] == np.bincount(boards)[board_of]
        is_start = is_whole & (ledger["lives"][slots] == self._lives)
        by_board = {int(boards[word]): share for word, share in shares.items()}
        ledger["claimed"][slots[is_start]] = [by_board[n] for n in board_of[is_start].tolist()]

    def _bound(self, word: int, limit: int) -> int:
        """Search in turns. Each takes up where the last one halted, from the ledger."""
        control = self._deducer.control
        while True:
            self._require_time()
            control["allowed"] = min(SETS_A_TURN, self._make_room())
            control["halted"] = False
            bound = raise_bounds(self._deducer, word, self._lives, float(limit))
            if not control["halted"][0]:
                return int(bound)

    def _make_room(self) -> int:
        """Keep the ledger at most three quarters full. Return how many more entries it can take."""
        ledger: Structs = self._deducer.ledger
        entries = int(self._deducer.control["entries"][0])
        if entries > len(ledger) // 2:
            if (GROWTH + 1) * len(ledger) * ENTRY.itemsize > self._budget.memory:
                raise TimeoutError("memory ran out")
            self._deducer = self._deducer._replace(ledger=new_ledger(GROWTH * len(ledger)))
            copy_ledger(ledger, self._deducer.ledger)
        return len(self._deducer.ledger) * 3 // 4 - entries

    def _require_time(self) -> None:
        if self._budget.deadline.passed:
            raise TimeoutError("time ran out")


def _workspace(game: checker.Game, words: Ints, spare_depth: int) -> Workspace:
    """Those words, with the letters numbered as the checker numbers them."""
    replies = np.zeros((len(game.alphabet), len(words)), np.uint32)
    letter_sets = np.zeros(len(words), np.int64)
    for number, letter in enumerate(game.alphabet):
        patterns = ["", *(game.replies[letter][word] for word in words.tolist())]
        replies[number] = np.unique(patterns, return_inverse=True)[1][1:]  # a miss sorts first
        letter_sets |= (replies[number] > 0).astype(np.int64) << number
    reply_count = int(replies.max(initial=0)) + 1
    return Workspace.create(replies, letter_sets, reply_count, len(game.alphabet) + spare_depth)
