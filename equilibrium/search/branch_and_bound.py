"""Branch and bound over sets of candidates: the kernel of the optimal guesser.

A position is a set of words and the lives left. Its cost is the least weighted cost of any strategy
from there. An *answer* is that cost with its letter, or a lower bound with NO_LETTER. The search
gives a bound only if it reaches the limit asked for, or if the search is halted.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.objective import UNLIMITED
from equilibrium.game.workspace import NO_LETTER, Workspace, load, survey, tally_parts
from equilibrium.native.intrinsics import lowest_bit
from equilibrium.native.jit import inner, kernel, recursive, spliced
from equilibrium.search.pruning import (
    cover_bound,
    informed_bound,
    is_family,
    is_settled,
    is_too_rare,
    list_options,
    pair_cost,
    pass_bound,
)
from equilibrium.search.transpositions import prefetch_entry, recall, remember
from equilibrium.support.arrays import Ints, Struct, Structs
from equilibrium.words.letters import MAX_LETTERS

EXACT = MAX_LETTERS  # the width that tries every letter
CLAIMS = 1 << 14
SMALLEST_SHARED = 24  # threads do not divide the work on smaller sets
SMALLEST_FOR_PASS = 8
SMALLEST_PROBED = 8

CONTROL = np.dtype(
    [("visited", "i8"), ("allowed", "i8"), ("width", "i8"), ("every_miss_costs", "?")], align=True
)
QUESTION = np.dtype(
    [("lives", "i8"), ("limit", "f8"), ("cost", "f8"), ("letter", "i8"), ("answered", "?")],
    align=True,
)


class Searcher(NamedTuple):
    """One thread's view of a search."""

    work: Workspace
    control: Structs  # one CONTROL record; setting `allowed` to 0 halts the thread
    options: Structs  # one OPTIONS record for each depth
    scratch: Ints
    table: Ints  # shared
    claims: Ints  # shared: the moves that some thread is inside


@kernel
def answer(
    searcher: Searcher, members: Ints, starts: Ints, questions: Structs, order: Ints,
    none: int, depth: int,
) -> None:  # fmt: skip
    """Answer the open questions, one for each set, in that order. Weightless words drop out."""
    control = searcher.control[0]
    for index in order:
        question = questions[index]
        if question.answered:
            continue
        whole = load(searcher.work, members, starts[index], starts[index + 1], True)
        cost, letter = 0.0, NO_LETTER
        if not is_settled(whole.size, question.lives, control.every_miss_costs):
            cost, letter = _solve(searcher, whole, question.lives, question.limit, none, depth)
            if letter == NO_LETTER and cost < question.limit:
                if not question.answered:  # by another thread, meanwhile
                    question.cost = max(question.cost, cost)
                return
        question.cost, question.letter, question.answered = cost, letter, True


@inner
def _key(control: Struct, part: Struct, lives: int) -> int:
    return part.key ^ (lives + 128 * control.width) * 0x9E3779B1  # type: ignore[no-any-return]


@inner
def _lives_in(index: int, lives: int) -> int:
    """The lives left in that part of a split."""
    return lives - (index == 0 and lives != UNLIMITED)


@inner
def _bound_cheaply(searcher: Searcher, count: int, lives: int, depth: int) -> float:
    """Give each part of a split the bound that needs no search, and return their sum."""
    control, parts, total = searcher.control[0], searcher.work.parts[depth], 0.0
    for index in range(count):
        if parts[index].size > 2:
            prefetch_entry(searcher.table, _key(control, parts[index], _lives_in(index, lives)))
    for index in range(count):
        part, left = parts[index], _lives_in(index, lives)
        if is_settled(part.size, left, control.every_miss_costs):
            part.bound, part.exact = 0.0, True
        elif part.size == 2:
            part.bound, part.exact = pair_cost(searcher.work, part), True
        else:
            part.bound, letter = recall(searcher.table, _key(control, part, left), part.check)
            part.exact = letter != NO_LETTER
        total, part.probed = total + part.bound, False
    return total


@inner
def _smallest_open(parts: Structs, count: int, probing: bool) -> int:
    """The smallest part whose cost is not known, or -1. When probing, each is taken once."""
    smallest = -1
    for index in range(count):
        part = parts[index]
        if not (part.exact or (probing and part.probed)) and (
            smallest < 0 or part.size < parts[smallest].size
        ):
            smallest = index
    return smallest


@inner
def _share_of(parts: Structs, count: int, part: Struct, slack: float) -> float:
    """The limit at which a part has done its share, by weight, of using up the slack."""
    bounds = weight = 0.0
    for index in range(count):
        if not (parts[index].exact or parts[index].probed):
            bounds, weight = bounds + parts[index].bound, weight + parts[index].weight
    return float(np.ceil((slack + bounds) * (part.weight / weight)))


@spliced
def _tighten(
    searcher: Searcher, count: int, lives: int, total: float, limit: float, known: int, depth: int
) -> tuple[float, bool]:
    """Search a split's parts until their total is exact or reaches the limit; and say if exact.

    Small parts go first, since each one's cost tightens the limit for the larger ones. Most letters
    fail, and weak bounds on all parts show that sooner than exact costs of some. So where every
    miss costs, a first pass only probes each part for its share of the limit.
    """
    parts, exact = searcher.work.parts[depth], False
    probing = searcher.control[0].every_miss_costs and limit < np.inf
    while total < limit:
        index = _smallest_open(parts, count, probing)
        if index < 0 and probing:
            probing = False
            continue
        if index < 0:
            exact = True
            break
        part = parts[index]
        others = total - part.bound
        asked = limit - others
        if probing and part.size >= SMALLEST_PROBED:
            asked = min(asked, _share_of(parts, count, part, limit - total))
        part.probed = True
        if asked > part.bound:
            cost, letter = _solve(searcher, part, _lives_in(index, lives), asked, known, depth + 1)
            part.bound, part.exact = max(cost, part.bound), letter != NO_LETTER
            total, part.gathered = others + part.bound, False  # its siblings take its place
            if not part.exact and cost < asked:  # halted
                break
    return total, exact


@spliced
def _try(
    searcher: Searcher, whole: Struct, letter: int, lives: int,
    later: float, limit: float, known: int, depth: int,
) -> tuple[float, bool]:  # fmt: skip
    """What follows a letter costs in all, or a bound; and whether that is exact.

    `later` is a bound on the part that misses.
    """
    smallest = 2 if searcher.control[0].every_miss_costs else lives + 1
    count = tally_parts(searcher.work, whole, letter, depth, smallest)
    total, miss = _bound_cheaply(searcher, count, lives, depth), searcher.work.parts[depth, 0]
    if not miss.exact and later > miss.bound:
        total, miss.bound = total + later - miss.bound, later
    return _tighten(searcher, count, lives, total, limit, known | 1 << letter, depth)


@inner
def _claim(searcher: Searcher, whole: Struct, move: int, polite: bool) -> bool:
    """Tell the other threads of a move; unless one is inside it, and this one can do another."""
    if whole.size >= SMALLEST_SHARED:
        if polite and searcher.claims[move & CLAIMS - 1] == move:
            return False
        searcher.claims[move & CLAIMS - 1] = move
    return True


@inner
def _release(searcher: Searcher, whole: Struct, move: int) -> None:
    if whole.size >= SMALLEST_SHARED:
        searcher.claims[move & CLAIMS - 1] = 0


@recursive
def _solve(
    searcher: Searcher, whole: Struct, lives: int, limit: float, known: int, depth: int
) -> tuple[float, int]:
    """The answer for a position that is not settled. Ties go to the likeliest letter."""
    work, control, options = searcher.work, searcher.control[0], searcher.options[depth]
    every_miss, exhaustive = control.every_miss_costs, control.width == EXACT
    key, before = _key(control, whole, lives), control.visited
    floor, letter = recall(searcher.table, key, whole.check)
    if letter != NO_LETTER or floor >= limit or control.visited >= control.allowed:
        return floor, letter
    control.visited += 1

    free, known, risky = survey(work, whole, known)
    if free != NO_LETTER:  # it costs nothing and information never hurts: try nothing else
        options.count, options.letter[0], options.hit[0] = 1, free, whole.weight
    else:
        list_options(work, whole, risky, searcher.scratch, options)
        floor = max(floor, cover_bound(options, whole.weight, -1, lives, every_miss))
        if is_family(options, whole):
            remember(searcher.table, key, whole.check, floor, options.letter[0], 1)
            return floor, options.letter[0]

    best, chosen, least_failure = limit, -1, np.inf
    passed = 0.0  # a bound on this set's cost with one life fewer
    may_pass = exhaustive and not every_miss and lives > 1 and whole.size >= SMALLEST_FOR_PASS
    waiting, postponed, polite = ~(-2 << min(options.count, control.width) - 1), 0, True  # bit sets
    while waiting or postponed:
        if not waiting:
            waiting, postponed, polite = postponed, 0, False
        option = lowest_bit(waiting)
        waiting ^= 1 << option
        bar, hit = best + (option < chosen), options.hit[option]
        missed = whole.weight - hit
        if option and is_too_rare(hit, missed, risky, lives):
            waiting = 0  # the rest are rarer still
            continue

        charge = missed if every_miss or lives == 1 else 0.0
        later = cover_bound(options, missed, option, _lives_in(0, lives), every_miss)
        if may_pass and option and max(floor, later, pass_bound(passed, hit)) < bar <= missed:
            passed, letter = _solve(searcher, whole, lives - 1, bar + hit, known, depth + 1)
            may_pass = letter == NO_LETTER
        later = max(later, pass_bound(passed, hit))
        if max(floor, charge + later) >= bar:  # these bounds only rise for the rarer letters
            least_failure, waiting = min(least_failure, max(floor, charge + later)), 0
            continue

        if not _claim(searcher, whole, key + option, polite and option > 0):
            postponed |= 1 << option
            continue
        letter = options.letter[option]
        rest, exact = _try(searcher, whole, letter, lives, later, bar - charge, known, depth)
        _release(searcher, whole, key + option)

        if exhaustive:
            floor = max(floor, informed_bound(rest, work.parts[depth, 0], every_miss))
        if exact:
            best, chosen = charge + rest, option
        elif charge + rest >= bar:
            least_failure = min(least_failure, charge + rest)
        else:  # halted
            chosen, least_failure = -1, floor
            break

    cost = best if chosen >= 0 else max(floor, least_failure)
    letter = options.letter[chosen] if chosen >= 0 else NO_LETTER
    remember(searcher.table, key, whole.check, cost, letter, control.visited - before)
    return cost, letter
