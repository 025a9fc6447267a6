"""The least total of guesses for a set of answers, by branch and bound.

A set costs its weight, for the next guess, plus the least over all guesses of what its parts cost.
The search is asked only whether a set costs less than some *ceiling*. If not, it may stop with any
lower bound that reaches the ceiling. Alex Selby proved Wordle's optimum by a search of this kind
(github.com/alex1770/wordle).
"""

from equilibrium.support.arrays import Ints, Struct, Structs
from equilibrium.support.jit import as_int64, inner, kernel, spliced, subroutine
from equilibrium.wordle.exact import workspace
from equilibrium.wordle.exact.scan import by_rank, has_heavier_twin, list_options, scan
from equilibrium.wordle.exact.workspace import CAPACITY, EXACT, FLOOR, NEVER, NO_GUESS, Workspace

GIANT = 100  # words in a part
TOO_DEEP = 2  # in `halted`: a game has more guesses than the workspace has room for


@kernel
def answer_questions(
    work: Workspace, members: Ints, starts: Ints, questions: Structs, width: int
) -> None:
    """Fill in each question's `cost` and `guess`. `search.py` describes their fields.

    A `width` of 0 is exact. Any other tries only that many guesses in each set.
    """
    for question in questions:
        whole = work.parts[0, 0]
        workspace.begin_part(whole, 0)
        for i in range(starts[question.set], starts[question.set + 1]):
            workspace.append_word(work, whole, 0, members[i])
        workspace.finish_part(work, whole, 0, question.last_guess, question.left)
        _solve(
            work, as_int64(0), as_int64(0), question.last_guess, question.left,
            question.ceiling, question.guess, width,
        )  # fmt: skip
        if work.halted[0]:
            return
        question.cost = whole.bound
        question.guess = whole.guess
        question.is_answered = True


@kernel
def rate_guesses(work: Workspace, words: Ints, charges: Ints, ratings: Ints) -> None:
    """Fill in `by_rank` for every guess in one set."""
    whole = work.parts[0, 0]
    workspace.begin_part(whole, 0)
    for word in words:
        workspace.append_word(work, whole, 0, word)
    for guess in range(len(ratings)):
        ratings[guess] = by_rank(work, whole, 0, guess, charges, NEVER << 8)


@subroutine
def _solve(
    work: Workspace, depth: int, index: int, last_guess: int, left: int,
    ceiling: int, forced: int, width: int,
) -> None:  # fmt: skip
    """Afterwards a set's cost is EXACT, or its bound has reached the ceiling.

    If a guess is `forced`, the bound is that guess's, and is exact if it is under the ceiling.
    """
    part = work.parts[depth, index]
    if forced == NO_GUESS and _needs_no_search(work, part, depth, last_guess, ceiling):
        return
    if depth + 1 == len(work.parts):
        work.halted[0] = TOO_DEEP
        return
    # With two guesses left no word may take three, so any dearer play is no play at all.
    is_all_or_nothing = left == 2 and ceiling > 2 * part.weight
    best = 2 * part.weight + 1 if is_all_or_nothing else ceiling

    # The guess with the lowest bound goes first. It often meets that bound, and no list is needed.
    hopeful = part.guess if forced == NO_GUESS else forced
    guess = hopeful
    count = -1
    tried = 0
    while guess != NO_GUESS:
        cost = _play(work, part, depth, guess, left, best, width, forced != NO_GUESS)
        if work.halted[0]:
            return
        if forced != NO_GUESS:
            part.bound = NEVER if is_all_or_nothing and cost >= best else min(cost, NEVER)
            part.guess = forced
            return
        if cost < best:
            best = cost
            part.guess = guess
            part.known = EXACT
        if best <= part.bound:
            break
        if count < 0:
            count = list_options(work, part, depth, last_guess, best, width)
        guess, tried = _next_option(work, part, depth, last_guess, tried, count, best, hopeful)
    part.bound = NEVER if is_all_or_nothing and part.known != EXACT else best
    workspace.remember(work, part)


@inner
def _needs_no_search(
    work: Workspace, part: Struct, depth: int, last_guess: int, ceiling: int
) -> bool:
    """Whether the table or the set's floor settles the question."""
    workspace.recall(work, part)
    if part.known == CAPACITY and part.bound < ceiling:
        _raise_to_floor(work, part, depth, last_guess, ceiling)
    return bool(part.known == EXACT or part.bound >= ceiling)


@inner
def _next_option(
    work: Workspace, part: Struct, depth: int, last_guess: int,
    tried: int, count: int, best: int, hopeful: int,
) -> tuple[int, int]:  # fmt: skip
    """The next guess that could still beat the best, or NO_GUESS; and how many are used up."""
    options = work.options[depth]
    for index in range(tried, count):
        guess = options[index] & workspace.GUESS_MASK
        could_beat = options[index] >> workspace.GUESS_BITS < best and guess != hopeful
        if could_beat and not has_heavier_twin(work, part, depth, last_guess, guess):
            return guess, index + 1
    return NO_GUESS, count


@inner
def _raise_to_floor(work: Workspace, part: Struct, depth: int, last_guess: int, goal: int) -> None:
    """No strategy costs less than the lowest bound of any guess.

    It is far quicker to see that every guess's bound reaches a modest goal than to find the lowest.
    """
    if scan(work, part, depth, last_guess, goal, as_int64(1)):
        lowest = work.options[depth, 0]
        part.bound = max(part.bound, lowest >> workspace.GUESS_BITS)
        part.guess = lowest & workspace.GUESS_MASK
        part.known = FLOOR
    else:
        part.bound = goal
    workspace.remember(work, part)


@spliced
def _play(
    work: Workspace, whole: Struct, depth: int, guess: int, left: int, ceiling: int, width: int,
    is_forced: bool,
) -> int:  # fmt: skip
    """What a set costs with this guess, if that is under the ceiling; or else a bound that is not.

    The parts' bounds are raised in three passes, each dearer than the last, until their sum
    reaches the ceiling. In the first, each gets its floor. In the second, each is asked for its
    share of what the sum still lacks. In the third, each is asked for all of that.
    """
    left_then = left if left == workspace.UNLIMITED else left - 1
    count = workspace.split_by(work, whole, depth, guess, left_then)
    parts = work.parts[depth + 1]
    if count == 1 and parts[0].size == whole.size and not is_forced:
        return NEVER  # it tells nothing
    total = whole.weight
    for index in range(count):
        workspace.recall(work, parts[index])
        total += parts[index].bound
    if total >= ceiling:
        return total  # type: ignore[no-any-return]

    order = work.order[depth]
    unsettled = _largest_first(parts, count, order)
    total = _raise_floors(work, depth + 1, guess, unsettled, total, ceiling)
    unasked = 0
    for place in range(unsettled):
        unasked += _doubt(parts[order[place]])
    # The last two passes go from the smallest part up. A narrow search makes only the last.
    for step in range(unsettled if width else 0, 2 * unsettled):
        if total >= ceiling or work.halted[0]:
            break
        index = as_int64(order[unsettled - 1 - step % unsettled])
        part = parts[index]
        wanted = ceiling - total
        if step < unsettled:
            doubt = _doubt(part)
            wanted = int(wanted * (doubt / unasked)) + 1 if doubt else 0
            unasked -= doubt
        if wanted and part.known != EXACT:
            total -= part.bound
            goal = min(part.bound + wanted, NEVER)
            _solve(work, depth + 1, index, guess, left_then, goal, as_int64(NO_GUESS), width)
            total += part.bound
    return total  # type: ignore[no-any-return]


@inner
def _raise_floors(
    work: Workspace, depth: int, guess: int, unsettled: int, total: int, ceiling: int
) -> int:
    """Give a guess's parts their floors until the total reaches the ceiling, and return the total.

    Large parts gain most, so they go first. But an opener's giants are slow to scan, so they go
    last, when little or nothing is still wanted of them.
    """
    parts = work.parts[depth]
    order = work.order[depth - 1]
    giants = 0
    while depth == 1 and giants < unsettled and parts[order[giants]].size > GIANT:
        giants += 1
    for step in range(unsettled):
        is_giants_turn = step + giants >= unsettled  # and then the smallest of them comes first
        part = parts[order[unsettled - 1 - step if is_giants_turn else step + giants]]
        if total < ceiling and part.known == CAPACITY:
            total -= part.bound
            _raise_to_floor(work, part, depth, guess, min(ceiling - total, NEVER))
            total += part.bound
    return total


@inner
def _doubt(part: Struct) -> int:
    """A measure of how far a part's cost may lie above its bound."""
    return 0 if part.known == EXACT else max(0, part.bound - 2 * part.weight)


@inner
def _largest_first(parts: Structs, count: int, order: Ints) -> int:
    """Put the numbers of the parts that are not EXACT in that order, and return how many."""
    found = 0
    for index in range(count):
        if parts[index].known != EXACT:
            place = found
            while place and parts[order[place - 1]].size < parts[index].size:
                order[place] = order[place - 1]
                place -= 1
            order[place] = index
            found += 1
    return found
