"""The search's bounds and pruning rules, each with the reason that it is sound.

Weights here are whole numbers above zero, so every sum and comparison is exact.
"""

from equilibrium.game import workspace
from equilibrium.game.objective import UNLIMITED
from equilibrium.game.workspace import Workspace, letters_above, survey, weigh_letters
from equilibrium.support import intrinsics
from equilibrium.support.arrays import Ints, Struct, record
from equilibrium.support.jit import inner, unsigned
from equilibrium.words.letters import MAX_LETTERS

# The letters worth trying at a position, likeliest first, and the weight that each hits.
OPTIONS = record(count="i8", letter=("i8", MAX_LETTERS), hit=("f8", MAX_LETTERS))


@inner
def is_settled(size: int, lives: int, every_miss_costs: bool) -> bool:
    """Whether nothing more is at stake.

    Each miss can be made to rule out a word, so `size` words never take `size` misses.
    """
    return size <= 1 or lives == 0 or (size <= lives and not every_miss_costs)


@inner
def fewest_at_stake(lives: int, every_miss_costs: bool) -> int:
    """The size of the smallest set that is not settled."""
    return 2 if every_miss_costs else lives + 1


@inner
def after_miss(lives: int) -> int:
    return lives if lives == UNLIMITED else lives - 1


@inner
def charge(control: Struct, missed: float, lives: int) -> float:
    """What a miss of that weight costs at once."""
    return missed if control.every_miss_costs or lives == 1 else 0.0


@inner
def _letters_before(letter: int) -> int:
    return ~(-1 << letter)


@inner
def undominated(work: Workspace, part: Struct, risky: int, companions: Ints) -> int:
    """The risky letters, less each whose words all hold some other risky letter.

    Playing the other letter first never adds a miss: where it misses, this one need not be played.
    Of letters that hit the same words, the earliest stays.
    """
    for block in range(0, len(work.replies), intrinsics.LANES):
        always_with = intrinsics.lanes_of(risky)
        for i in range(part.start, part.start + part.size):
            letters = work.stack[workspace.LETTERS, unsigned(i)]
            always_with = intrinsics.and_where(always_with, letters >> block, letters)
        intrinsics.store_lanes(always_with, companions, block)
    kept = 0
    rest = risky
    while rest:
        letter = intrinsics.lowest_bit(rest)
        rest ^= 1 << letter
        # A companion that hits no more weight hits the same words.
        rivals = letters_above(work, work.hits[letter]) | _letters_before(letter)
        is_undominated = (companions[letter] & rivals) == 0
        kept |= is_undominated << letter
    return kept


@inner
def list_options(
    work: Workspace, part: Struct, known: int, scratch: Ints, options: Struct, by_dominance: bool
) -> tuple[int, int, int]:
    """Fill `options`, and return the set's `survey`.

    A free letter costs nothing and information never hurts, so it is the only option. Otherwise
    each letter's place is the number of letters ahead of it, which needs no branches.
    """
    free, known, risky = survey(work, part, known)
    if free != workspace.NO_LETTER:
        options.count = 1
        options.letter[0] = free
        options.hit[0] = part.weight
        return free, known, risky
    weigh_letters(work, part)
    rest = letters = undominated(work, part, risky, scratch) if by_dominance else risky
    options.count = intrinsics.count_bits(letters)
    while rest:
        letter = intrinsics.lowest_bit(rest)
        rest ^= 1 << letter
        hit = work.hits[letter]
        at_least_as_likely = letters_above(work, hit - 1)  # since weights are whole numbers
        ahead = letters_above(work, hit) | at_least_as_likely & _letters_before(letter)
        place = intrinsics.count_bits(ahead & letters)
        options.letter[place] = letter
        options.hit[place] = hit
    return free, known, risky


@inner
def cover_bound(control: Struct, options: Struct, weight: float, skip: int, lives: int) -> float:
    """The least that this much of a position's weight can cost, leaving out option `skip`.

    Even if no two letters shared a word, the weight beyond the `i` largest hits would miss `i`
    times before its first hit.
    """
    bound = 0.0
    for option in range(options.count):
        if option == skip:
            continue
        weight -= options.hit[option]
        if weight <= 0 or lives == 0:
            break
        lives -= 1
        if control.every_miss_costs or lives == 0:
            bound += weight
    return bound


@inner
def pass_bound(passed: float, hit: float) -> float:
    """For the win objective: a bound on the words that miss a letter, from `passed`.

    That bounds the whole set with one life fewer. A guesser there could give up on the words that
    the letter hits, and play for the rest as it would after the miss.
    """
    return passed - hit


@inner
def last_life_bound(weight: float, gain: float) -> float:
    """For the win objective, with one life: a bound on what a set costs after some letter.

    `gain` is the most weight that the same letter can win, with one life, in some larger set. Any
    strategy for the smaller set wins the same words there, so here it can win no more.
    """
    return weight - gain


@inner
def informed_bound(control: Struct, parts: float, miss: Struct) -> float:
    """A bound on a set, from the sum of the bounds on its parts after some letter.

    Information never hurts, so the set costs at least what its parts would with the same lives. The
    miss has one fewer. That never raises a capped count, but can raise the chance to lose.
    """
    return parts if control.every_miss_costs else parts - miss.bound


@inner
def hint_bound(parts_alone: float) -> float:
    """For the win objective: a set costs at least its parts after a letter that is shown free.

    A guesser who is given the hint could ignore it. Where few words are lost, a few families decide
    the cost, and the hint sets them apart in far smaller searches.
    """
    return parts_alone


@inner
def is_too_rare(hit: float, missed: float, risky: int, lives: int) -> bool:
    """Whether a letter hits too little weight to be the best, for expected misses.

    The best strategy for the words that lack it could be played without asking it. That saves each
    of them a miss, and a word that holds it can miss only the other risky letters.
    """
    return lives == UNLIMITED and missed > hit * (intrinsics.count_bits(risky) - 1)
