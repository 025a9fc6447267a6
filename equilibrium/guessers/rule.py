"""Guessers whose letter follows from the candidates and their weights.

`entropy` and `pool` score how a letter splits the candidates, `lookahead` tries every opener, and
`random` and `proportional` draw their letters.
"""

from abc import abstractmethod
from contextlib import suppress
from functools import cache, partial

import numpy as np

from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import DIGITS, Positions, Scores, score_sets
from equilibrium.game.strategy import Moves, Policy, TooLargeError, unfold
from equilibrium.game.workspace import (
    MISS,
    NO_LETTER,
    Workspace,
    gather,
    greedy_letters,
    load,
    play_out,
    splits,
    tally_parts,
    weigh_letters,
    word_at,
)
from equilibrium.guessers.guesser import Guesser, Match, Move, Plan, Turn
from equilibrium.guessers.simulation import simulate
from equilibrium.support.arrays import Bools, Floats, Ints, Struct
from equilibrium.support.jit import as_int64, inner, kernel, new_state, subroutine, uniform
from equilibrium.support.limits import Budget
from equilibrium.support.results import Status


class RuleGuesser(Guesser):
    """Where its policy has no move, greedy play finishes with all candidates equally likely."""

    @abstractmethod
    def policy(self, game: Game, weights: Floats, objective: Objective) -> Policy:
        """Return a function from some sets of candidates, and a tag for each, to their `Moves`.

        The tags may be ignored. For one letter a set, return `Moves.certain(letters)`, with the
        letters numbered as in `game.alphabet`. `Splitter` is an example.
        """

    def plan(self, match: Match) -> Plan:
        policy = self.policy(match.game, match.beliefs, match.objective)
        return Plan(unfold(match.game, policy))

    def move(self, turn: Turn, budget: Budget) -> Move:
        game = turn.scenario.known_game
        candidates = Positions.of(game.fitting(turn.board))
        policy = self.policy(game, turn.chooser.probabilities, turn.objective)
        moves = policy(candidates, np.zeros(1, np.int64))
        if not len(moves.guess):
            moves = Moves.certain(game.plain_guesses(candidates))
        letters = (game.alphabet[guess] for guess in moves.guess)
        return Move(dict(zip(letters, moves.chance.tolist(), strict=True)))


class Splitter(RuleGuesser):
    """The letter that splits the candidates least badly."""

    @abstractmethod
    def badness(self, scores: Scores) -> Floats: ...

    def policy(self, game: Game, weights: Floats, objective: Objective) -> Policy:
        work = game.workspace(weights)
        alphabet = np.arange(len(game.alphabet))

        def policy(positions: Positions, _: Ints) -> Moves:
            letters = greedy_letters(work, positions)  # stands where one word has all the weight
            scored = positions.totals(np.sign(weights)) > 1
            sets = positions.select(scored)
            scores = score_sets(game.replies, game.reply_count, sets, weights, alphabet)
            badness = np.where(scores.parts > 1, self.badness(scores), np.inf)
            letters[scored] = badness.argmin(axis=1)
            return Moves.certain(letters)

        return policy


class Entropy(Splitter):
    """The letter whose reply gives the most information."""

    def badness(self, scores: Scores) -> Floats:
        return -scores.bits


class Pool(Splitter):
    """The letter that leaves the smallest expected pool of candidates."""

    def badness(self, scores: Scores) -> Floats:
        return scores.pool


class Lookahead(RuleGuesser):
    """The opener that does best when greedy play follows, and then greedy."""

    depends_on_misses = True

    def policy(self, game: Game, weights: Floats, objective: Objective) -> Policy:
        work = game.workspace(weights)

        @cache
        def best_openers() -> Ints:
            table = OpenerTable(game, objective)
            return table.ranking(table.play(weights))[:, 0]

        def policy(positions: Positions, _: Ints) -> Moves:
            letters = greedy_letters(work, positions)
            boards = game.board_of[positions.members[positions.starts[:-1]]]
            is_opening = (positions.sizes == game.openings.sizes[boards]) & (letters != NO_LETTER)
            if is_opening.any():
                letters[is_opening] = best_openers()[boards[is_opening]]
            return Moves.certain(letters)

        return policy


def openers(game: Game, weights: Floats, objective: Objective) -> dict[str, float]:
    """What each opening letter costs when greedy play follows it, best first."""
    costs = OpenerTable(game, objective).play(weights).sum(axis=0)
    return dict(sorted(zip(game.alphabet, costs.tolist(), strict=True), key=lambda pair: pair[1]))


class OpenerTable:
    """`misses[word, opener]`: the word's misses if greedy play follows that opener."""

    def __init__(self, game: Game, objective: Objective) -> None:
        self.game = game
        self.prices = objective.cost(np.arange(len(game.alphabet) + 1))  # of each number of misses
        self.misses = np.zeros((len(game.words), len(game.alphabet)), np.uint8)

    def play(self, weights: Floats, openers: Ints | None = None) -> Floats:
        """Fill in every opener, or `openers[board, number]`. Return `costs[board, opener]`."""
        game = self.game
        boards = game.openings
        if openers is None:
            openers = np.tile(np.arange(len(game.alphabet)), (len(boards), 1))
        costs = np.empty((len(boards), len(game.alphabet)))
        _play(
            game.workspace(weights), boards.members, boards.starts, np.ascontiguousarray(openers),
            np.zeros(len(weights), np.int64), self.misses, self.prices, costs,
        )  # fmt: skip
        return costs

    def ranking(self, costs: Floats) -> Ints:
        """Each board's openers, best first. Those that tell none of its words apart come last."""
        return np.lexsort((costs.round(DIGITS), ~self.game.useful_openers))


@kernel
def _play(
    work: Workspace, members: Ints, starts: Ints, openers: Ints,
    by_word: Ints, misses: Ints, prices: Floats, costs: Floats,
) -> None:  # fmt: skip
    """Fill `misses` and `costs`. A word that is alone on its board needs no guess."""
    for board in range(len(costs)):
        whole = load(work, members, starts[board], starts[board + 1], True)
        if starts[board + 1] - starts[board] > 1:
            for opener in openers[board]:
                play_opener(work, whole, opener, by_word, misses)
        add_costs(work, whole, misses, prices, costs[board])


@inner
def play_opener(work: Workspace, whole: Struct, opener: int, by_word: Ints, misses: Ints) -> None:
    """Fill in the misses of a loaded set's words after that opener."""
    for index in range(tally_parts(work, whole, opener, as_int64(1), as_int64(1))):
        missed = as_int64(index == MISS)
        play_out(work, work.parts[1, index], as_int64(0), missed, as_int64(2), by_word)
    for i in range(whole.size):
        misses[word_at(work, i), opener] = by_word[word_at(work, i)]


@inner
def add_costs(work: Workspace, whole: Struct, misses: Ints, prices: Floats, costs: Floats) -> None:
    """Fill in each opener's weighted cost on a loaded set."""
    costs[:] = 0
    for i in range(whole.size):
        word = word_at(work, i)
        for opener in range(len(costs)):
            costs[opener] += work.words[word].weight * prices[misses[word, opener]]


# A game is replayed exactly, and not simulated, if it is within these sizes.
MOST_WORDS_FOR_EXACT = 400
MOST_WORK_FOR_EXACT = 1_500_000  # words split, over all the positions

_FAINT = 1e-200  # stands in for no weight, so that such words count equally when alone


class Random(RuleGuesser):
    """Any letter that splits the candidates, equally likely.

    If they all hold a letter the guess would change nothing, and if none does it cannot hit.
    """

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
        """`result[word, m]`: the share of a played word's games that took `m` misses.

        Many games go down the tree together. At each position they are dealt among the letters by
        systematic sampling, which gives each its true chances, and one split serves every word.
        """
        work = game.workspace(beliefs / beliefs.max() + _FAINT)
        wanted = np.zeros(len(beliefs), bool)
        wanted[played] = True
        state = new_state(seed)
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
    work: Workspace, members: Ints, starts: Ints, wanted: Bools, proportional: bool,
    state: Ints, odds: Floats, counts: Ints, games: int,
) -> None:  # fmt: skip
    """Add each wanted word's games to `counts[word, misses]`."""
    for index in range(len(starts) - 1):
        whole = load(work, members, starts[index], starts[index + 1], False)
        _deal(
            work, whole, wanted, proportional, state, odds, counts, games, as_int64(0), as_int64(1)
        )


@subroutine
def _deal(
    work: Workspace, whole: Struct, wanted: Bools, proportional: bool,
    state: Ints, odds: Floats, counts: Ints, games: int, missed: int, depth: int,
) -> None:  # fmt: skip
    """Share out that many games among the letters, and play on in each letter's parts."""
    gather(work, whole)
    if not _any_wanted(work, whole, wanted):
        return
    if whole.size == 1:
        counts[word_at(work, whole.start), missed] += games
        return
    total = _fill_odds(work, whole, proportional, odds[depth])
    offset = uniform(state)
    reached = 0.0
    dealt = 0
    for letter in range(odds.shape[1]):
        reached += odds[depth, letter]
        share = min(games, int(reached / total * games + offset)) - dealt
        if share > 0:
            dealt += share
            for index in range(tally_parts(work, whole, letter, depth, as_int64(1))):
                part = work.parts[depth, index]
                after = missed + 1 if index == MISS else missed
                _deal(
                    work, part, wanted, proportional, state, odds, counts, share, after, depth + 1
                )


@inner
def _any_wanted(work: Workspace, part: Struct, wanted: Bools) -> bool:
    i = part.start
    end = part.start + part.size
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
