"""Branch and bound over sets of candidates: the kernel of the optimal guesser.

A position is a set of words and the lives left. Its cost is the least weighted cost of any strategy
from there. An *answer* is that cost with its letter, or a lower bound with NO_LETTER. The search
gives a bound only if it reaches the limit asked for, or if the search is halted.

Start reading at `_solve`, at the foot. It tries each letter that the bounds allow, `_try` splits
the set by that letter, and `_tighten` solves the parts until their costs add up to the limit.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.exact.search import pruning, transpositions
from equilibrium.exact.search.transpositions import NO_OPTION
from equilibrium.game.workspace import MISS, NO_LETTER, Workspace, load, tally_parts
from equilibrium.support.arrays import Floats, Ints, Struct, Structs, record
from equilibrium.support.jit import HASH_MULTIPLIER, as_int64, inner, kernel, spliced, subroutine
from equilibrium.words.letters import MAX_LETTERS

EXACT = MAX_LETTERS  # the width that tries every letter
LIVES_RANGE = 128  # more than any number of lives

# Some bounds need a search of their own, which pays only in these cases. pruning.py has the rules.
SMALLEST_FOR_PASS = 8  # words in a set, for `pass_bound`
SMALLEST_PROBED = 8  # words in a part, for it to be asked first for only its share of a limit
SMALLEST_FOR_GAINS = 24  # words in a set, for finding the gains that `last_life_bound` needs
SMALL_GAIN = 0.7  # a gain below this share of the best is only bounded
HINT_BELOW = 0.2  # `hint_bound` is tried if the limit is below this share of the set's weight,
HINT_SHARE = 0.9  # and if this share of greedy's cost, about the optimum, would reach the limit

CONTROL = record(visited="i8", allowed="i8", width="i8", every_miss_costs="?")
QUESTION = record(lives="i8", limit="f8", cost="f8", letter="i8", answered="?")
# What the search of one position has found so far.
FRAME = record(
    lower="f8",  # a bound on its cost
    best="f8",  # the cost of the chosen option; until there is one, the limit
    chosen="i8",
    least_failure="f8",  # the least bound of the options that reached their limits
    passed="f8",  # a bound on its cost with one life fewer,
    may_pass="?",  # and whether a search could raise that
    may_hint="?",  # whether to try the hint bound
    may_find_gains="?",  # whether to find its letters' last-life gains
    gains_depth="i8",  # the depth of the nearest position on the way here that has them, or 0
    risky="i8",  # the letters that some of its words lack
)


class Searcher(NamedTuple):
    """One thread's view of a search."""

    work: Workspace
    control: Structs  # one CONTROL record; setting `allowed` to 0 halts the thread
    frames: Structs  # for each depth, a FRAME,
    options: Structs  # its OPTIONS
    agendas: Structs  # and its AGENDA
    gains: Floats  # [depth, letter]: the most weight that the letter can win with one life
    scratch: Ints
    table: Ints  # shared
    marks: Ints  # shared: the moves that some thread is inside


@kernel
def answer(
    searcher: Searcher, members: Ints, starts: Ints, questions: Structs, order: Ints
) -> None:
    """Answer the open questions, one for each set, in that order. Weightless words drop out."""
    for index in order:
        question = questions[index]
        if question.answered:
            continue
        cost, letter, is_halted = solve_set(
            searcher, members, starts[index], starts[index + 1], question.lives, question.limit
        )
        if is_halted:
            if not question.answered:  # by another thread, meanwhile
                question.cost = max(question.cost, cost)
            return
        question.cost = cost
        question.letter = letter
        question.answered = True


@spliced
def solve_set(
    searcher: Searcher, members: Ints, start: int, end: int, lives: int, limit: float
) -> tuple[float, int, bool]:
    """The answer for `members[start:end]`, and whether the search was halted before it had one."""
    whole = load(searcher.work, members, start, end, True)
    if pruning.is_settled(whole.size, lives, searcher.control[0].every_miss_costs):
        return 0.0, NO_LETTER, False
    cost, letter = _solve(searcher, whole, lives, limit, as_int64(0), as_int64(1))
    return cost, letter, letter == NO_LETTER and cost < limit


@inner
def _key(control: Struct, part: Struct, lives: int) -> int:
    """A position's key in the table. A narrow search's answers are kept apart from exact ones."""
    return part.key ^ (lives + LIVES_RANGE * control.width) * HASH_MULTIPLIER  # type: ignore[no-any-return]


@inner
def _bound_cheaply(searcher: Searcher, count: int, lives: int, fewer: int, depth: int) -> float:
    """Give each part of a split its lives and the bound that needs no search, and sum those.

    The parts that hit have `lives`, and the one that misses has `fewer`.
    """
    control = searcher.control[0]
    parts = searcher.work.parts[depth, :count]
    for index, part in enumerate(parts):
        part.lives = fewer if index == MISS else lives
        transpositions.prefetch_entry(searcher.table, _key(control, part, part.lives))
    total = 0.0
    for part in parts:
        if pruning.is_settled(part.size, part.lives, control.every_miss_costs):
            part.bound = 0.0
            part.exact = True
        else:
            key = _key(control, part, part.lives)
            part.bound, letter = transpositions.recall(searcher.table, key, part.check)
            part.exact = letter != NO_LETTER
        total = total + part.bound
        part.probed = False
    return total


@inner
def smallest_open(parts: Structs, count: int, probing: bool) -> int:
    """The smallest part whose cost is not known, or -1. When probing, each is taken once."""
    smallest = -1
    for index in range(count):
        part = parts[index]
        is_open = not (part.exact or (probing and part.probed))
        if is_open and (smallest < 0 or part.size < parts[smallest].size):
            smallest = index
    return smallest


@inner
def _share_of(parts: Structs, count: int, part: Struct, slack: float) -> float:
    """The limit at which a part has done its share, by weight, of using up the slack."""
    bounds = weight = 0.0
    for other in parts[:count]:
        if not (other.exact or other.probed):
            bounds = bounds + other.bound
            weight = weight + other.weight
    return float(np.ceil((slack + bounds) * (part.weight / weight)))


@spliced
def _tighten(
    searcher: Searcher, count: int, total: float, limit: float, known: int, depth: int
) -> tuple[float, bool]:
    """Search a split's parts until their total is exact or reaches the limit; and say if exact.

    Small parts go first, since each one's cost tightens the limit for the larger ones. Most letters
    fail, and weak bounds on all parts show that sooner than exact costs of some. So where every
    miss costs, a first pass only probes each part for its share of the limit.
    """
    parts = searcher.work.parts[depth]
    exact = False
    probing = searcher.control[0].every_miss_costs and limit < np.inf
    while total < limit:
        index = smallest_open(parts, count, probing)
        if limit - total <= 1 and not (parts[MISS].exact or probing):
            index = MISS  # with no slack any cost ends it, and the miss is likeliest to have one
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
            cost, letter = _solve(searcher, part, as_int64(part.lives), asked, known, depth + 1)
            part.bound = max(cost, part.bound)
            part.exact = letter != NO_LETTER
            total = others + part.bound
            part.gathered = False  # its siblings take its place
            if not part.exact and cost < asked:  # halted
                break
    return total, exact


@spliced
def _try(
    searcher: Searcher, whole: Struct, letter: int, lives: int,
    miss_bound: float, limit: float, known: int, depth: int,
) -> tuple[float, bool]:  # fmt: skip
    """What the parts after a letter cost in all, or a lower bound; and whether that is exact."""
    smallest = pruning.fewest_at_stake(lives, searcher.control[0].every_miss_costs)
    count = tally_parts(searcher.work, whole, letter, depth, smallest)
    total = _bound_cheaply(searcher, count, lives, pruning.after_miss(lives), depth)
    miss = searcher.work.parts[depth, MISS]
    if not miss.exact and miss_bound > miss.bound:
        total = total + miss_bound - miss.bound
        miss.bound = miss_bound
    return _tighten(searcher, count, total, limit, known | 1 << letter, depth)


@inner
def _begin(
    searcher: Searcher, whole: Struct, lives: int,
    lower: float, limit: float, known: int, depth: int,
) -> int:  # fmt: skip
    """Set up the frame with the options to try, and return the letters now known."""
    control = searcher.control[0]
    frame = searcher.frames[depth]
    options = searcher.options[depth]
    frame.lower = lower
    frame.best = limit
    frame.chosen = NO_OPTION
    frame.least_failure = np.inf
    frame.passed = 0.0
    frame.may_pass = (
        control.width == EXACT
        and not control.every_miss_costs
        and lives > 1
        and whole.size >= SMALLEST_FOR_PASS
    )
    frame.gains_depth = searcher.frames[depth - 1].gains_depth
    frame.may_find_gains = frame.may_pass and lives == 2 and whole.size >= SMALLEST_FOR_GAINS
    # On the last life, a dominated letter costs less to try than to find.
    free, known, frame.risky = pruning.list_options(
        searcher.work, whole, known, searcher.scratch, options, lives != 1
    )
    if free == NO_LETTER:
        covered = pruning.cover_bound(control, options, whole.weight, NO_OPTION, lives)
        frame.lower = max(lower, covered)
    is_open = options.count > 1 and frame.lower < limit < np.inf
    frame.may_find_gains &= options.count > 1
    frame.may_hint = frame.may_pass and is_open and limit < HINT_BELOW * whole.weight
    # On the last life the search is cheap, and the likeliest letters are often not the best.
    tried = options.count if lives == 1 else min(options.count, control.width)
    transpositions.start_agenda(searcher.agendas[depth], tried, whole.size)
    return known


@spliced
def _bound_by_hint(searcher: Searcher, whole: Struct, lives: int, known: int, depth: int) -> float:
    """A lower bound for the win objective: the cost if the likeliest letter were shown free.

    The parts are searched only if greedy play on them reaches the limit.
    """
    control = searcher.control[0]
    frame = searcher.frames[depth]
    parts = searcher.work.parts[depth]
    letter = searcher.options[depth].letter[0]
    count = tally_parts(searcher.work, whole, letter, depth, lives + 1)
    total = _bound_cheaply(searcher, count, lives, lives, depth)
    greedy = 0.0
    control.width = 1
    for part in parts[:count]:
        cost = part.bound
        if not part.exact:
            cost, first = _solve(searcher, part, lives, np.inf, known, depth + 1)
            part.exact = cost == 0 and first != NO_LETTER
            part.gathered = False
        greedy += cost
    control.width = EXACT
    if HINT_SHARE * greedy >= frame.best:
        total, _ = _tighten(searcher, count, total, frame.best, known, depth)
    return pruning.hint_bound(total)


@spliced
def _find_last_life_gains(searcher: Searcher, whole: Struct, known: int, depth: int) -> None:
    """Bound the weight that each option can win if the next miss loses, for `last_life_bound`.

    Gains far below the best are not worked out exactly, since no subset will come near them.
    The best gives the whole set's cost with one life, which is what `pass_bound` needs.
    """
    frame = searcher.frames[depth]
    options = searcher.options[depth]
    gains = searcher.gains[depth]
    for letter in range(len(searcher.work.replies)):
        gains[letter] = searcher.gains[frame.gains_depth, letter]
    frame.gains_depth = depth
    best = 0.0
    for option in range(options.count):
        letter = options.letter[option]
        hit = options.hit[option]
        small = np.floor(SMALL_GAIN * best)
        if min(hit, gains[letter]) > small:
            lost, _ = _try(searcher, whole, letter, as_int64(1), 0.0, hit - small, known, depth)
            gains[letter] = min(gains[letter], hit - lost)
            best = max(best, gains[letter])
    frame.passed = pruning.last_life_bound(whole.weight, best)
    frame.may_pass = False


@inner
def _limit_for(frame: Struct, option: int) -> float:
    """The cost that an option must stay below. A likelier letter than the best wins a tie."""
    return float(frame.best + 1 if option < frame.chosen else frame.best)  # costs are whole numbers


@spliced
def _bound_miss(
    searcher: Searcher, whole: Struct, option: int, lives: int, known: int, depth: int
) -> float:
    """A lower bound on what the words that miss an option cost after that miss."""
    frame = searcher.frames[depth]
    options = searcher.options[depth]
    hit = options.hit[option]
    limit = _limit_for(frame, option)
    missed = whole.weight - hit
    fewer = pruning.after_miss(lives)
    bound = pruning.cover_bound(searcher.control[0], options, missed, option, fewer)
    is_open = max(frame.lower, bound, pruning.pass_bound(frame.passed, hit)) < limit <= missed
    if frame.may_pass and option > 0 and is_open:
        frame.passed, letter = _solve(searcher, whole, fewer, limit + hit, known, depth + 1)
        frame.may_pass = letter == NO_LETTER
    return max(bound, pruning.pass_bound(frame.passed, hit))


@inner
def _record(frame: Struct, option: int, cost: float, exact: bool, limit: float) -> bool:
    """Take in an option's cost or bound. False if the search was halted before it had either."""
    if exact:
        frame.best = cost
        frame.chosen = option
    elif cost >= limit:
        frame.least_failure = min(frame.least_failure, cost)
    else:  # it was halted, so only the frame's lower bound still holds
        frame.chosen = NO_OPTION
        frame.least_failure = frame.lower
    return exact or cost >= limit


@inner
def _conclude(frame: Struct, options: Struct) -> tuple[float, int]:
    if frame.chosen == NO_OPTION:
        return max(frame.lower, frame.least_failure), NO_LETTER
    return frame.best, options.letter[frame.chosen]


@subroutine
def _solve(
    searcher: Searcher, whole: Struct, lives: int, limit: float, known: int, depth: int
) -> tuple[float, int]:
    """The answer for a position that is not settled: try each letter that its bounds allow."""
    control = searcher.control[0]
    frame = searcher.frames[depth]
    options = searcher.options[depth]
    agenda = searcher.agendas[depth]
    key = _key(control, whole, lives)
    visited = control.visited
    lower, solved_by = transpositions.recall(searcher.table, key, whole.check)
    if solved_by != NO_LETTER or lower >= limit or visited >= control.allowed:
        return lower, solved_by
    control.visited += 1

    known = _begin(searcher, whole, lives, lower, limit, known, depth)
    if frame.may_hint:
        frame.lower = max(frame.lower, _bound_by_hint(searcher, whole, lives, known, depth))
    if frame.may_find_gains and frame.lower < limit:
        _find_last_life_gains(searcher, whole, known, depth)
    while agenda.waiting or agenda.postponed:
        option = transpositions.next_option(agenda)
        letter = options.letter[option]
        missed = whole.weight - options.hit[option]
        limit = _limit_for(frame, option)
        if option > 0 and pruning.is_too_rare(options.hit[option], missed, frame.risky, lives):
            transpositions.drop_rarer_options(agenda)
            continue
        charge = pruning.charge(control, missed, lives)
        miss_bound = _bound_miss(searcher, whole, option, lives, known, depth)
        cost = max(frame.lower, charge + miss_bound)
        exact = False
        gain = searcher.gains[frame.gains_depth, letter]
        by_gain = pruning.last_life_bound(whole.weight, gain) if lives == 1 else 0.0
        if cost >= limit:
            transpositions.drop_rarer_options(agenda)  # these bounds only rise for them
        elif by_gain >= limit:
            cost = by_gain
        elif transpositions.enter_or_postpone(agenda, searcher.marks, key, option):
            rest, exact = _try(
                searcher, whole, letter, lives, miss_bound, limit - charge, known, depth
            )
            transpositions.leave(agenda, searcher.marks, key, option)
            cost = charge + rest
            informed = pruning.informed_bound(control, rest, searcher.work.parts[depth, MISS])
            frame.lower = max(frame.lower, informed if control.width == EXACT else 0.0)
        else:
            continue
        if not _record(frame, option, cost, exact, limit):
            break

    cost, letter = _conclude(frame, options)
    effort = control.visited - visited
    transpositions.remember(searcher.table, key, whole.check, cost, letter, effort)
    return cost, letter
