"""Branch and bound over sets of candidates: the kernel of the optimal guesser.

A position is a set of words and the lives left. Its cost is the least weighted cost of any strategy
from there. An *answer* is that cost with its letter, or a lower bound with NO_LETTER. The search
gives a bound only if it reaches the limit asked for, or if the search is halted.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.objective import UNLIMITED
from equilibrium.game.workspace import NO_LETTER, Workspace, load, split, survey
from equilibrium.guessers.pruning import (
    cover_bound,
    is_family,
    is_settled,
    is_too_rare,
    list_options,
    pair_cost,
)
from equilibrium.guessers.table import expect, recall, remember
from equilibrium.support.arrays import Ints, Record, Records
from equilibrium.support.intrinsics import lowest_bit
from equilibrium.support.jit import inner, kernel, recursive, spliced
from equilibrium.words.letters import MAX_LETTERS

EXACT = MAX_LETTERS  # the width that tries every letter
CLAIMS = 1 << 14
SMALLEST_SHARED = 24  # threads do not divide the work on smaller sets
SMALLEST_FOR_PASS = 8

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
    control: Records  # one CONTROL record; setting `allowed` to 0 halts the thread
    options: Records  # one OPTIONS record for each depth
    scratch: Ints
    table: Ints  # shared
    claims: Ints  # shared: the moves that some thread is inside


@kernel
def answer(
    searcher: Searcher, members: Ints, starts: Ints, questions: Records, order: Ints,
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
                question.cost = max(question.cost, cost) if not question.answered else question.cost
                return
        question.cost, question.letter, question.answered = cost, letter, True


@inner
def _key(control: Record, part: Record, lives: int) -> int:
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
            expect(searcher.table, _key(control, parts[index], _lives_in(index, lives)))
    for index in range(count):
        part, left = parts[index], _lives_in(index, lives)
        if is_settled(part.size, left, control.every_miss_costs):
            part.bound, part.exact = 0.0, True
        elif part.size == 2:
            part.bound, part.exact = pair_cost(searcher.work, part), True
        else:
            part.bound, letter = recall(searcher.table, _key(control, part, left), part.check)
            part.exact = letter != NO_LETTER
        total += part.bound
    return total


@inner
def _smallest_open(parts: Records, count: int) -> int:
    """The smallest part whose cost is not known, or -1."""
    smallest = -1
    for index in range(count):
        if not parts[index].exact and (smallest < 0 or parts[index].size < parts[smallest].size):
            smallest = index
    return smallest


@spliced
def _tighten(
    searcher: Searcher, count: int, lives: int, total: float, limit: float, known: int, depth: int
) -> tuple[float, bool]:
    """Search a split's parts until their total is exact or reaches the limit; and say if exact.

    Small parts go first, since each one's cost tightens the limit for the larger ones.
    """
    parts, exact = searcher.work.parts[depth], False
    while total < limit:
        index = _smallest_open(parts, count)
        if index < 0:
            exact = True
            break
        part = parts[index]
        others = total - part.bound
        cost, letter = _solve(
            searcher, part, _lives_in(index, lives), limit - others, known, depth + 1
        )
        part.bound, part.exact = max(cost, part.bound), letter != NO_LETTER
        total = others + part.bound
        if not part.exact:
            break
    return total, exact


@recursive
def _solve(
    searcher: Searcher, whole: Record, lives: int, limit: float, known: int, depth: int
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
    passed, passed_exactly = 0.0, False
    waiting, postponed, polite = ~(-2 << min(options.count, control.width) - 1), 0, True
    while waiting or postponed:
        if not waiting:
            waiting, postponed, polite = postponed, 0, False
        option = lowest_bit(waiting)
        waiting ^= 1 << option
        bar = best + (option < chosen)
        hit = options.hit[option]
        missed = whole.weight - hit
        if option and is_too_rare(hit, missed, risky, lives):
            waiting = 0
            continue
        charge = missed if every_miss or lives == 1 else 0.0
        later = cover_bound(options, missed, option, _lives_in(0, lives), every_miss)
        if (
            option
            and exhaustive
            and not every_miss
            and lives > 1
            and whole.size >= SMALLEST_FOR_PASS
        ):
            if (
                not passed_exactly
                and floor < bar
                and max(later, passed - hit) < bar
                and bar <= missed
            ):
                passed, letter = _solve(searcher, whole, lives - 1, bar + hit, known, depth + 1)
                passed_exactly = letter != NO_LETTER
            later = max(later, passed - hit)
        if max(floor, charge + later) >= bar:
            least_failure, waiting = min(least_failure, max(floor, charge + later)), 0
            continue

        move, shared = key + option, whole.size >= SMALLEST_SHARED
        claim = move & CLAIMS - 1
        if shared:
            if polite and option and searcher.claims[claim] == move:
                postponed |= 1 << option
                continue
            searcher.claims[claim] = move
        letter = options.letter[option]
        count = split(work, whole, letter, depth, 2 if every_miss else lives + 1)
        total, miss = charge + _bound_cheaply(searcher, count, lives, depth), work.parts[depth, 0]
        if not miss.exact and later > miss.bound:
            total, miss.bound = total + later - miss.bound, later
        total, exact = _tighten(searcher, count, lives, total, bar, known | 1 << letter, depth)
        if shared:
            searcher.claims[claim] = 0

        if exhaustive:
            floor = max(floor, total - charge - (0.0 if every_miss else miss.bound))
        if exact:
            best, chosen = total, option
        elif total >= bar:
            least_failure = min(least_failure, total)
        else:  # halted
            chosen, least_failure = -1, floor
            break

    cost, letter = (
        (best, options.letter[chosen]) if chosen >= 0 else (max(floor, least_failure), -1)
    )
    remember(searcher.table, key, whole.check, cost, letter, control.visited - before)
    return cost, letter
