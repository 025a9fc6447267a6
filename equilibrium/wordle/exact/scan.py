"""Bounding every guess in a set at once, to find the few that are worth a search.

Take {bill, fill, hill}, heaviest first, and a guess that cannot be the answer. Each word then needs
two guesses at least. If FILL gets the same reply as BILL, only one of the two can be guessed next,
and at best that is the heavier. So a word that *clashes* with a heavier one needs three. The bound
is twice the set's weight, plus the weight of the words that clash. A guess from the set itself
finds its own word in one, which takes that word's weight off.

A scan's *cut* starts as its caller's ceiling, and falls once it has as many guesses as are wanted.
"""

from equilibrium.support import intrinsics
from equilibrium.support.arrays import Ints, Struct
from equilibrium.support.jit import as_int64, inner, subroutine, unsigned
from equilibrium.wordle.exact import workspace
from equilibrium.wordle.exact.workspace import GUESS_BITS, GUESS_MASK, NEVER, Workspace
from equilibrium.wordle.puzzle import WIN

LOOKAHEAD = 2 * intrinsics.GUESSES_AT_ONCE  # replies so far ahead are fetched into the cache
RATED_OPTIONS = 32  # an exact search puts this many in order of promise, and the rest by bound
SPARE_WIDTH = 4  # a narrow search picks its guesses from this many times more with low bounds


@subroutine
def scan(work: Workspace, part: Struct, depth: int, last_guess: int, cut: int, keep: int) -> int:
    """Find the `keep` guesses with the lowest bounds under `cut`, and return how many there are.

    They are left in the depth's options as a heap, with the highest bound first.
    """
    rules = work.rules
    heap = work.options[depth]
    count = as_int64(0)
    for i in range(part.size):
        word = work.words[depth, part.start + i]
        if 2 * part.weight - work.weights[word] >= cut:
            break
        guess = as_int64(rules.guess_of[word])
        bound = by_rank(work, part, depth, guess, rules.fewest, cut)
        count, cut = _offer(heap, count, keep, cut, bound, guess)
    if cut <= 2 * part.weight:
        return count

    workspace.find_legal(work, part, depth, last_guess)
    legal = work.legal[depth]
    for i in range(part.size):
        guess = as_int64(rules.guess_of[work.words[depth, part.start + i]])
        legal[guess >> 6] &= ~(1 << (guess & 63))
    if part.size <= rules.largest_for_lanes:
        return _scan_in_lanes(work, part, depth, count, cut, keep)
    for guess in range(len(rules.by_guess)):
        if legal[guess >> 6] >> (guess & 63) & 1:
            bound = by_rank(work, part, depth, guess, rules.fewest, cut)
            count, cut = _offer(heap, count, keep, cut, bound, guess)
    return count


@inner
def _scan_in_lanes(
    work: Workspace, part: Struct, depth: int, count: int, cut: int, keep: int
) -> int:
    """The guesses from outside the set, 64 at a time, by comparing every two words' replies."""
    by_answer = work.rules.by_answer
    rows = work.rows
    least = 2 * part.weight
    # Weights are rounded down to fit in 16 bits, which keeps the bound true.
    unit = (min(cut - least, part.weight) - 1) // intrinsics.LARGEST_TOTAL + 1
    for i in range(part.size):
        word = work.words[depth, part.start + i]
        rows[i] = word * work.rules.stride
        work.small_weights[i] = min(work.weights[word] // unit, intrinsics.LARGEST_TOTAL)
    most = min((cut - least - 1) // unit, intrinsics.LARGEST_TOTAL)

    for block in range(len(work.legal[depth])):
        alive = work.legal[depth, block]
        if alive == 0:
            continue
        first = block * intrinsics.GUESSES_AT_ONCE
        clashing = intrinsics.no_totals()
        for i in range(1, part.size):
            intrinsics.prefetch(by_answer, rows[unsigned(i)] + first + LOOKAHEAD)
            own = intrinsics.load_row(by_answer, rows[unsigned(i)] + first)
            clashes = intrinsics.equal_lanes(own, intrinsics.load_row(by_answer, rows[0] + first))
            for j in range(1, i):
                other = intrinsics.load_row(by_answer, rows[unsigned(j)] + first)
                clashes = intrinsics.either(clashes, intrinsics.equal_lanes(own, other))
            clashing = intrinsics.add_to_totals(clashing, clashes, work.small_weights[unsigned(i)])
            if i & 3 == 3 and alive & intrinsics.totals_within(clashing, most) == 0:
                break
        alive &= intrinsics.totals_within(clashing, most)
        if alive == 0:
            continue
        intrinsics.store_lanes(clashing, work.totals, 0)
        while alive:
            lane = intrinsics.lowest_bit(alive)
            alive &= alive - 1
            bound = least + unit * as_int64(work.totals[lane])
            count, cut = _offer(work.options[depth], count, keep, cut, bound, first + lane)
        if cut <= least:
            break
        most = min((cut - least - 1) // unit, intrinsics.LARGEST_TOTAL)
    return count


@inner
def by_rank(work: Workspace, part: Struct, depth: int, guess: int, charges: Ints, cut: int) -> int:
    """What a guess costs if each word is then charged by its rank among those with its reply.

    With the `fewest` guesses as the charges, that is a lower bound. It stops early at `cut`.
    """
    row = work.rules.by_guess[guess]
    words = work.words[depth]
    total = 2 * part.weight * charges[0]
    done = 0
    while done < part.size:
        word = words[unsigned(part.start + done)]
        reply = row[word]
        work.replies[unsigned(done)] = reply
        rank = work.counts[reply]
        work.counts[reply] = rank + 1
        extra = charges[unsigned(rank)] - charges[0] if reply != WIN else -charges[0]
        total += work.weights[word] * extra
        done += 1
        if total - work.weights[words[part.start]] * charges[0] >= cut:
            total = cut  # even if the heaviest word were still to be found at once
            break
    for i in range(done):
        work.counts[work.replies[unsigned(i)]] = 0
    return total  # type: ignore[no-any-return]


@inner
def _offer(heap: Ints, count: int, keep: int, cut: int, bound: int, guess: int) -> tuple[int, int]:
    """Add an option if it is under the cut. Return the new count, and the new cut."""
    if bound >= cut:
        return count, cut
    option = workspace.pack(bound, guess)
    if count < keep:
        place = count
        while place and heap[(place - 1) >> 1] < option:
            heap[place] = heap[(place - 1) >> 1]
            place = (place - 1) >> 1
        heap[place] = option
        count += 1
    else:
        _sink(heap, count, option)
    return count, heap[0] >> GUESS_BITS if count == keep else cut


@inner
def _sink(heap: Ints, count: int, option: int) -> None:
    """Put an option in the place of the highest."""
    place = 0
    while 2 * place + 1 < count:
        child = 2 * place + 1
        if child + 1 < count and heap[child + 1] > heap[child]:
            child += 1
        if heap[child] <= option:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = option


@subroutine
def list_options(
    work: Workspace, part: Struct, depth: int, last_guess: int, cut: int, width: int
) -> int:
    """Put the guesses with bounds under `cut` in the order to try them, and return how many.

    A `width` of 0 lists them all. Otherwise it lists that many, and one to fall back on.
    """
    options = work.options[depth]
    room = len(work.rules.by_guess)
    count = scan(work, part, depth, last_guess, cut, min(room, SPARE_WIDTH * width or room))
    for last in range(count - 1, 0, -1):
        highest = options[0]
        _sink(options, last, options[last])
        options[last] = highest

    # The bound is blind to how large the parts are, so the first few are sorted by an estimate.
    ratings = options[room:]
    rated = count if width else min(count, RATED_OPTIONS)
    for index in range(rated):
        option = options[index]
        rating = by_rank(work, part, depth, option & GUESS_MASK, work.rules.likely, NEVER << 8)
        place = index
        while place and ratings[place - 1] > rating:
            ratings[place] = ratings[place - 1]
            options[place] = options[place - 1]
            place -= 1
        ratings[place] = rating
        options[place] = option
    if width == 0:
        return count
    kept = 0
    for index in range(count):
        is_mirror = work.rules.is_symmetric and index > 0 and ratings[index] == ratings[index - 1]
        if kept < width and not is_mirror:
            options[kept] = options[index]
            kept += 1
    # All of those may tell nothing. The heaviest word always gets somewhere, so it comes last.
    guess = as_int64(work.rules.guess_of[work.words[depth, part.start]])
    options[kept] = workspace.pack(by_rank(work, part, depth, guess, work.rules.fewest, cut), guess)
    return kept + 1


@inner
def has_heavier_twin(
    work: Workspace, part: Struct, depth: int, last_guess: int, guess: int
) -> bool:
    """Whether a guess is a word of the set that need not be tried, since one before it is as good.

    BILL and FILL are *twins* if no legal guess tells them apart, except by being one of them, and
    as guesses they divide the other words alike. Swapping them in a strategy then changes only
    which is found sooner, and that should be the heavier.
    """
    words = work.words[depth, part.start : part.start + part.size]
    for i in range(1, part.size):
        if work.rules.guess_of[words[i]] == guess:
            for j in range(i):
                if _are_twins(work, part, depth, last_guess, words[i], words[j]):
                    return True
    return False


@inner
def _are_twins(
    work: Workspace, part: Struct, depth: int, last_guess: int, one: int, other: int
) -> bool:
    replies = work.rules.by_guess
    guess_of = work.rules.guess_of
    for word in work.words[depth, part.start : part.start + part.size]:
        swapped = other if word == one else one if word == other else word
        if replies[guess_of[one], word] != replies[guess_of[other], swapped]:
            return False
        if replies[guess_of[word], one] != replies[guess_of[swapped], other]:
            return False
    workspace.find_legal(work, part, depth, last_guess)
    for block in range(len(work.legal[depth])):
        legal = work.legal[depth, block]
        while legal:
            guess = block * intrinsics.GUESSES_AT_ONCE + intrinsics.lowest_bit(legal)
            legal &= legal - 1
            is_told_apart = replies[guess, one] != replies[guess, other]
            if is_told_apart and guess not in (guess_of[one], guess_of[other]):
                return False
    return True
