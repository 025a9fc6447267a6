"""Finding the claims that prove a chooser's bound, by the checker's rules alone.

`raise_bounds` is a branch and bound that uses only splitting, dominance, cover and pass, and writes
every bound into the ledger. `choose_claims` then works down from the start of the game, and keeps
only the bounds that are needed, each as weak as will serve. docs/proofs.md states the rules.

The solver's transposition table may forget a position. The ledger never does, because a proof must
hold every claim that another rests on. Nothing that is found here is trusted: the checker, which
shares no code with it, follows every claim before a proof is written.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.exact.nash.pool import key_of, rehash, slot_for
from equilibrium.exact.proof import checker
from equilibrium.exact.search import pruning
from equilibrium.exact.search.branch_and_bound import smallest_open
from equilibrium.exact.search.transpositions import NO_OPTION
from equilibrium.game.game import Game
from equilibrium.game.workspace import MISS, Workspace, load, tally_parts, word_at
from equilibrium.support.arrays import Ints, Struct, Structs, record
from equilibrium.support.intrinsics import lowest_bit
from equilibrium.support.jit import as_int64, inner, kernel, spliced, subroutine
from equilibrium.support.limits import Budget
from equilibrium.words.letters import MAX_LETTERS

ENTRY = record(
    key="i8",  # half of the set's 128-bit key, with its lives; 0 in a free slot
    check="i8",  # the other half
    letters="i8",  # guesses that leave just this set
    bound="f8",  # the most that the set has been shown to cost
    claimed="f8",  # as much of that as the proof needs
    word="i4",  # one of its words
    size="i4",
    lives="i4",
    exact="?",  # the bound is the cost
)

SMALLEST_FOR_PASS = 8  # words. In a smaller set, the pass lemma saves fewer claims than it adds
FIRST_SLOTS = 1 << 12  # of the ledger, whose size is always a power of two
GROWTH = 4
SETS_A_TURN = 50_000  # between two looks at the clock: about 50 ms

CONTROL = record(
    allowed="i8",  # how many more sets to search; below 0, the search has halted
    entries="i8",  # in the ledger
    every_miss_costs="?",
)


class Deducer(NamedTuple):
    """The memory of one search for claims. Its words are the chooser's alone, numbered from 0."""

    work: Workspace
    control: Structs  # one CONTROL record
    ledger: Structs
    options: Structs  # for each depth, its OPTIONS
    boards: Ints  # for each word, the number of the board that it starts from
    members: Ints  # room for a set's words
    scratch: Ints


def find_claims(
    game: Game, goal: checker.Goal, weights: Ints, needed: int, budget: Budget
) -> list[tuple[int, int, int, int, str]] | None:
    """Claims that those whole weights cost at least `needed`; None if they do not.

    Each comes after all that it uses, and docs/proofs.md explains its fields.
    Raises TimeoutError if time or memory runs out.
    """
    deducer = _new_deducer(game, goal, weights)
    # The starting boards share the cost, smallest first. Each is named by one of its words.
    _, words, sizes = np.unique(deducer.boards, return_index=True, return_counts=True)
    waiting = words[np.argsort(sizes, kind="stable")].tolist()
    while needed > 0 and waiting:
        budget.require()
        deducer = _next_turn(deducer, budget)
        share = raise_bounds(deducer, waiting[0], goal.lives, float(needed))
        if deducer.control["allowed"][0] >= 0:
            needed -= int(share)
            del waiting[0]
    if needed > 0:
        return None

    ledger = deducer.ledger
    slots = np.flatnonzero(ledger["bound"])
    # A claim rests on smaller sets, and on its own set with fewer lives.
    order = (-ledger["lives"][slots], ledger["check"][slots], -ledger["size"][slots])
    slots = slots[np.lexsort(order)]
    for start in range(0, len(slots), SETS_A_TURN):
        budget.require()
        choose_claims(deducer, slots[start : start + SETS_A_TURN])
    used = ledger[slots[ledger["claimed"][slots] > 0][::-1]]
    claims = used[["letters", "word", "lives", "claimed"]].tolist()
    return [(mask % 2**64, word, lives, int(bound), "split") for mask, word, lives, bound in claims]


def _new_deducer(game: Game, goal: checker.Goal, weights: Ints) -> Deducer:
    words = np.flatnonzero(weights)
    # The checker gives no number to a letter that house rules always show.
    replies = np.ascontiguousarray(game.replies[np.ix_(game.replies.any(axis=1), words)])
    letter_sets = (replies != MISS).T @ (1 << np.arange(len(replies)))
    depth = len(replies) + (goal.lives if goal.misses else 0)
    work = Workspace.create(replies, letter_sets, game.reply_count, depth)
    work.words["weight"] = weights[words]
    control = np.zeros(1, CONTROL)
    control["every_miss_costs"] = goal.misses is None
    return Deducer(
        work=work,
        control=control,
        ledger=np.zeros(FIRST_SLOTS, ENTRY),
        options=np.zeros(len(work.parts), pruning.OPTIONS),
        boards=game.board_of[words],
        members=np.empty(len(words), np.int64),
        scratch=np.zeros(MAX_LETTERS, np.int64),
    )


def _next_turn(deducer: Deducer, budget: Budget) -> Deducer:
    """Allow some more work, which leaves the ledger at most three quarters full."""
    ledger = deducer.ledger
    entries = int(deducer.control["entries"][0])
    if entries > len(ledger) // 2:
        budget.require((GROWTH + 1) * ledger.nbytes)
        ledger = np.zeros(GROWTH * len(ledger), ENTRY)
        rehash(deducer.ledger, ledger)
    deducer.control["allowed"] = min(SETS_A_TURN, len(ledger) * 3 // 4 - entries)
    return deducer._replace(ledger=ledger)


@inner
def entry_of(ledger: Structs, words: Struct, lives: int) -> Struct:
    """The entry for a set with those lives, or else the free slot for it, whose bound is 0."""
    return ledger[slot_for(ledger, key_of(words.check, lives), words.key)]


@kernel
def raise_bounds(deducer: Deducer, word: int, lives: int, limit: float) -> float:
    """Claim and return the cost of that word's starting board, up to the limit.

    If the search halts, that is only the bound so far. Another call takes up from the ledger.
    """
    whole = _load_set(deducer, as_int64(0), word)
    if pruning.is_settled(whole.size, lives, deducer.control[0].every_miss_costs):
        return 0.0
    share = min(limit, _bound(deducer, whole, lives, limit, as_int64(0), as_int64(1)))
    entry_of(deducer.ledger, whole, lives).claimed = share
    return share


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
        return entry.bound  # type: ignore[no-any-return]

    _, known, _ = pruning.list_options(deducer.work, whole, known, deducer.scratch, options, True)
    if entry.key == 0:
        entry.key = key_of(whole.check, lives)
        entry.check = whole.key
        entry.lives = lives
        entry.letters = known
        entry.word = word_at(deducer.work, whole.start)
        entry.size = whole.size
        control.entries += 1
    covered = pruning.cover_bound(control, options, whole.weight, NO_OPTION, lives)
    entry.bound = max(entry.bound, covered)
    if entry.bound >= limit:
        return entry.bound  # type: ignore[no-any-return]

    least = np.inf
    for option in range(options.count):
        cost = _bound_option(deducer, whole, option, lives, min(least, limit), known, depth)
        if control.allowed < 0:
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
    fewer = pruning.after_miss(lives)
    charge = pruning.charge(control, whole.weight - hit, lives)
    later = pruning.cover_bound(control, options, whole.weight - hit, option, fewer)
    if not control.every_miss_costs and fewer:
        passed = entry_of(deducer.ledger, whole, fewer).bound
        is_open = charge + max(later, pruning.pass_bound(passed, hit)) < limit
        if is_open and option > 0 and whole.size >= SMALLEST_FOR_PASS:
            passed = _bound(deducer, whole, fewer, limit + hit, known, depth + 1)
        later = max(later, pruning.pass_bound(passed, hit))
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
    while total < limit and control.allowed >= 0:
        index = smallest_open(parts, count, False)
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
        pruning.list_options(deducer.work, whole, entry.letters, deducer.scratch, options, True)
        if pruning.cover_bound(control, options, whole.weight, NO_OPTION, lives) < entry.claimed:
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
    fewer = pruning.after_miss(lives)
    covered = pruning.cover_bound(control, options, whole.weight - hit, option, fewer)
    short = bound - pruning.charge(control, whole.weight - hit, lives) - covered
    if short <= 0:
        return
    count = _split(deducer, whole, options.letter[option], lives, as_int64(1))

    # The words that miss have `covered` for nothing. More comes from their own claim, or by pass.
    for_miss = entry_of(deducer.ledger, parts[MISS], fewer)
    free = covered
    if not control.every_miss_costs:
        passed = entry_of(deducer.ledger, whole, fewer)
        if pruning.pass_bound(passed.bound, hit) >= min(bound, for_miss.bound):
            for_miss = passed
            free = covered + hit

    # What other claims need anyway comes first. A part's `bound` is what more it can give.
    for index in range(count):
        entry = for_miss if index == MISS else entry_of(deducer.ledger, parts[index], lives)
        given = free if index == MISS else 0.0
        short -= max(0.0, entry.claimed - given)
        parts[index].bound = entry.bound - max(entry.claimed, given)
    while short > 0:
        index = parts[:count]["bound"].argmax()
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
    replies = work.replies
    size = 0
    held = work.words[word].letters & letters
    for other in range(len(work.words)):
        if work.words[other].letters & letters != held:
            continue
        rest = held
        while rest and replies[lowest_bit(rest), other] == replies[lowest_bit(rest), word]:
            rest &= rest - 1
        if rest == 0 and deducer.boards[other] == deducer.boards[word]:
            deducer.members[size] = other
            size += 1
    return load(work, deducer.members, as_int64(0), size, False)


@inner
def _split(deducer: Deducer, whole: Struct, letter: int, lives: int, depth: int) -> int:
    """Split a set by a letter, give each part its bound from the ledger, and count the parts."""
    every_miss_costs = deducer.control[0].every_miss_costs
    smallest = pruning.fewest_at_stake(lives, every_miss_costs)
    count = tally_parts(deducer.work, whole, letter, depth, smallest)
    for index in range(count):
        part = deducer.work.parts[depth, index]
        left = pruning.after_miss(lives) if index == MISS else lives
        if pruning.is_settled(part.size, left, every_miss_costs):
            part.bound = 0.0
            part.exact = True
        else:
            entry = entry_of(deducer.ledger, part, left)
            part.bound = entry.bound
            part.exact = entry.exact
    return count
