"""Guessers that draw their letters at random: `proportional` and `random`.

Neither is ever given a letter that could not split the candidates. If they all hold it the guess
would change nothing, and if none does it cannot hit.

Many games go down the tree together. At each position they are dealt among the letters by
systematic sampling, which gives each game its true chances, and one split serves every secret word.
"""

from contextlib import suppress
from functools import partial

import numpy as np

from equilibrium.game import workspace
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions
from equilibrium.game.strategy import Moves, Policy, TooLargeError, unfold
from equilibrium.game.workspace import MISS, Workspace
from equilibrium.guessers.guesser import Match, Plan
from equilibrium.guessers.rule import RuleGuesser
from equilibrium.guessers.simulation import simulate
from equilibrium.support.arrays import Bools, Floats, Ints, Struct
from equilibrium.support.jit import as_int64, first_state, inner, kernel, subroutine, uniform
from equilibrium.support.results import Status

# A game is replayed exactly, and not simulated, if it is within these sizes.
MOST_WORDS_FOR_EXACT = 400
MOST_WORK_FOR_EXACT = 1_500_000  # words split, over all the positions
_FAINT = 1e-200  # stands in for no weight, so that such words count equally when alone


class Random(RuleGuesser):
    """Any letter that splits the candidates, equally likely."""

    uses_weights = False
    draws = True

    def policy(self, game: Game, weights: Floats, objective: Objective) -> Policy:
        def policy(positions: Positions, _: Ints) -> Moves:
            chances = self._chances(game, weights, positions)
            owner, letter = np.nonzero(chances)
            return Moves(owner, letter, chances[owner, letter])

        return policy

    def plan(self, match: Match) -> Plan:
        """One letter drawn at each position."""
        game = match.game
        beliefs = match.beliefs

        def policy(positions: Positions, _: Ints) -> Moves:
            chances = self._chances(game, beliefs, positions)
            return Moves.certain(match.scenario.random.multinomial(1, chances).argmax(axis=1))

        return Plan(unfold(game, policy), Status.SIMULATED)

    def evaluate(self, match: Match) -> Evaluation:
        game = match.game
        if match.scenario.games is None and len(game.words) <= MOST_WORDS_FOR_EXACT:
            with suppress(TooLargeError):
                policy = self.policy(game, match.beliefs, match.objective)
                return match.replay(Plan(unfold(game, policy, most_words=MOST_WORK_FOR_EXACT)))
        return simulate(match, partial(self._deal_games, game, match.beliefs))

    def _chances(self, game: Game, weights: Floats, positions: Positions) -> Floats:
        """`result[set, letter]`: in proportion to the weight that holds the letter, or else equal.

        Once no weighted word is left, the candidates count equally.
        """
        starts = positions.starts[:-1]
        replies = game.replies.T[positions.members]  # [member, letter]
        is_split = np.minimum.reduceat(replies, starts) != np.maximum.reduceat(replies, starts)
        odds = is_split.astype(float)
        if self.uses_weights:
            is_weightless = (positions.totals(weights) == 0).repeat(positions.sizes)
            shares = np.where(is_weightless, 1.0, weights[positions.members])
            odds *= np.add.reduceat(np.where(replies == MISS, 0.0, shares[:, None]), starts)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _deal_games(
        self, game: Game, beliefs: Floats, played: Ints, games: int, seed: list[int]
    ) -> Floats:
        """`result[word, m]`: the share of a played word's games that took `m` misses."""
        work = game.workspace(beliefs / beliefs.max() + _FAINT)
        wanted = np.zeros(len(beliefs), bool)
        wanted[played] = True
        state = first_state(*seed).copy()
        odds = np.empty((len(work.parts), len(game.alphabet)))
        counts = np.zeros((len(beliefs), len(game.alphabet) + 1), np.int64)
        members = game.openings.members
        starts = game.openings.starts
        _deal_openings(work, members, starts, wanted, self.uses_weights, state, odds, counts, games)
        return counts[played] / games


class Proportional(Random):
    """In proportion to the weight that holds the letter."""

    uses_weights = True


@kernel
def _deal_openings(
    work: Workspace, members: Ints, starts: Ints, wanted: Bools, weighted: bool,
    state: Ints, odds: Floats, counts: Ints, games: int,
) -> None:  # fmt: skip
    """Add each wanted word's games to `counts[word, misses]`."""
    for index in range(len(starts) - 1):
        whole = workspace.load(work, members, starts[index], starts[index + 1], False)
        _deal(work, whole, wanted, weighted, state, odds, counts, games, as_int64(0), as_int64(1))


@subroutine
def _deal(
    work: Workspace, whole: Struct, wanted: Bools, weighted: bool,
    state: Ints, odds: Floats, counts: Ints, games: int, missed: int, depth: int,
) -> None:  # fmt: skip
    """Share out that many games among the letters, and play on in each letter's parts."""
    workspace.gather(work, whole)
    if not _any_wanted(work, whole, wanted):
        return
    if whole.size == 1:
        counts[workspace.word_at(work, whole.start), missed] += games
        return
    total = _fill_odds(work, whole, weighted, odds[depth])
    offset = uniform(state)
    reached = 0.0
    dealt = 0
    for letter in range(odds.shape[1]):
        reached += odds[depth, letter]
        share = min(games, int(reached / total * games + offset)) - dealt
        if share > 0:
            dealt += share
            for index in range(workspace.tally_parts(work, whole, letter, depth, as_int64(1))):
                part = work.parts[depth, index]
                after = missed + 1 if index == MISS else missed
                _deal(work, part, wanted, weighted, state, odds, counts, share, after, depth + 1)


@inner
def _any_wanted(work: Workspace, part: Struct, wanted: Bools) -> bool:
    i = part.start
    end = part.start + part.size
    while i < end and not wanted[workspace.word_at(work, i)]:
        i += 1
    return bool(i < end)


@inner
def _fill_odds(work: Workspace, part: Struct, weighted: bool, odds: Floats) -> float:
    """Give odds to each letter that splits the set, and return their sum."""
    workspace.weigh_letters(work, part)
    total = 0.0
    for letter in range(len(odds)):
        odds[letter] = 0.0
        if work.hits[letter] > 0 and workspace.splits(work, part, letter):
            odds[letter] = work.hits[letter] if weighted else 1.0
        total += odds[letter]
    return total
