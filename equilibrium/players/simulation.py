"""Simulating the random guessers where their strategies are too large to write out.

Many games go down the tree together. At each position they are dealt among the letters by
systematic sampling, which gives each game its true chances, and one split serves every secret word.
"""

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.workspace import (
    Workspace,
    gather,
    load,
    splits,
    tally_parts,
    weigh_letters,
    word_at,
)
from equilibrium.native.jit import inner, kernel, recursive, variable
from equilibrium.native.threads import Threads
from equilibrium.strategy.evaluation import Evaluation, Sample
from equilibrium.support.arrays import Bools, Floats, Ints, Struct
from equilibrium.support.budget import Budget

BATCHES = 40
FEWEST_BATCHES = 2
LARGEST_BATCH = 200_000  # games over all words, so that a batch is soon over
_FAINT = 1e-200  # stands in for no weight, so that such words count equally when alone


def simulate(
    game: Game, beliefs: Floats, chooser: Distribution, proportional: bool,
    games: int, seed: list[int], budget: Budget, only: Ints | None = None,
) -> Evaluation:  # fmt: skip
    """Play about that many games for each word, or for `only` some; fewer if time runs out.

    The chooser's words must be the game's first. Each batch has its own seed, so the result does
    not depend on the number of jobs.
    """
    listed, wanted = len(chooser.words), np.zeros(len(game.words), bool)
    wanted[slice(listed) if only is None else only] = True
    size = min(max(1, games // BATCHES), LARGEST_BATCH // int(wanted.sum()) + 1)
    planned = max(FEWEST_BATCHES, -(-games // size))
    works = [game.workspace(beliefs / beliefs.max() + _FAINT) for _ in range(budget.jobs)]
    totals = np.zeros((budget.jobs, len(game.words), len(game.alphabet) + 1), np.int64)
    batches: dict[int, Floats] = {}
    members, starts, stopped = game.openings.members, game.openings.starts, False

    def play(thread: int) -> None:
        work, counts = works[thread], np.empty_like(totals[thread])
        odds = np.empty((len(work.parts), len(game.alphabet)))
        for batch in range(thread, planned, budget.jobs):
            if stopped and batch >= FEWEST_BATCHES:
                break
            counts[:] = 0
            state = np.random.SeedSequence([*seed, batch]).generate_state(1, np.uint64)
            _play(work, members, starts, wanted, proportional, state, odds, counts, size, 0, 1)
            totals[thread] += counts
            batches[batch] = chooser.probabilities @ counts[:listed] / size
            budget.report(
                f"Length {game.length}: simulating",
                f"{len(batches) * size:,} games a word",
                len(batches) / planned,
            )

    def halt() -> None:
        nonlocal stopped
        stopped = True

    with Threads(budget.jobs) as threads:
        threads.run(play, budget.deadline, halt)
    played = len(batches) * size
    sample = Sample(
        wanted[:listed] * played, np.array([batches[batch] for batch in sorted(batches)])
    )
    return Evaluation(chooser, totals.sum(axis=0)[:listed] / played, sample)


def with_more_games(first: Evaluation, more: Evaluation) -> Evaluation:
    """The first simulation, with each word that the second played again pooled over both."""
    assert first.sample is not None
    assert more.sample is not None
    old, new = first.sample.games[:, None], more.sample.games[:, None]
    misses = (first.misses * old + more.misses * new) / np.maximum(old + new, 1)
    return Evaluation(first.chooser, misses, first.sample._replace(games=(old + new).ravel()))


@kernel
def _play(
    work: Workspace, members: Ints, starts: Ints, wanted: Bools, proportional: bool,
    state: Ints, odds: Floats, counts: Ints, games: int, none: int, depth: int,
) -> None:  # fmt: skip
    """Add each wanted word's games to `counts[word, misses]`."""
    for index in range(len(starts) - 1):
        whole = load(work, members, starts[index], starts[index + 1], False)
        _deal(work, whole, wanted, proportional, state, odds, counts, games, none, depth)


@recursive
def _deal(
    work: Workspace, whole: Struct, wanted: Bools, proportional: bool,
    state: Ints, odds: Floats, counts: Ints, games: int, missed: int, depth: int,
) -> None:  # fmt: skip
    gather(work, whole)
    if not _any_wanted(work, whole, wanted):
        return
    if whole.size == 1:
        counts[word_at(work, whole.start), missed] += games
        return
    total = _fill_odds(work, whole, proportional, odds[depth])
    offset, reached, dealt = _uniform(state), 0.0, 0
    for letter in range(odds.shape[1]):
        reached += odds[depth, letter]
        share = min(games, int(reached / total * games + offset)) - dealt
        if share > 0:
            dealt += share
            for index in range(tally_parts(work, whole, letter, depth, variable(1))):
                part, after = work.parts[depth, index], missed + (index == 0)
                _deal(
                    work, part, wanted, proportional, state, odds, counts, share, after, depth + 1
                )


@inner
def _any_wanted(work: Workspace, part: Struct, wanted: Bools) -> bool:
    i, end = part.start, part.start + part.size
    while i < end and not wanted[word_at(work, i)]:
        i += 1
    return bool(i < end)


@inner
def _fill_odds(work: Workspace, part: Struct, proportional: bool, odds: Floats) -> float:
    """Give odds to each letter that splits the set, and return their sum."""
    weigh_letters(work, part)
    total = 0.0
    for letter in range(len(odds)):
        odds[letter] = 0.0
        if work.hits[letter] > 0 and splits(work, part, letter):
            odds[letter] = work.hits[letter] if proportional else 1.0
        total += odds[letter]
    return total


@inner
def _uniform(state: Ints) -> float:
    """The next number in [0, 1), from the top bits of Knuth's MMIX generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(state[0] >> np.uint64(11)) / 2.0**53
