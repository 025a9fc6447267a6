"""Guessers whose letter follows from the candidates and their weights."""

from abc import abstractmethod
from functools import cache

import numpy as np

from equilibrium.game import workspace
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import DIGITS, Positions, Scores, score_sets
from equilibrium.game.strategy import Moves, Policy, unfold
from equilibrium.game.workspace import MISS, NO_LETTER, Workspace
from equilibrium.guessers.guesser import Guesser, Match, Move, Plan, Turn
from equilibrium.support.arrays import Floats, Ints, Struct
from equilibrium.support.jit import as_int64, inner, kernel
from equilibrium.support.limits import Budget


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
            letters = workspace.greedy_letters(work, positions)  # where one word has all the weight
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
            letters = workspace.greedy_letters(work, positions)
            boards = game.board_of[positions.members[positions.starts[:-1]]]
            is_opening = (positions.sizes == game.openings.sizes[boards]) & (letters != NO_LETTER)
            if is_opening.any():
                letters[is_opening] = best_openers()[boards[is_opening]]
            return Moves.certain(letters)

        return policy


def openers(game: Game, weights: Floats, objective: Objective) -> dict[str, float]:
    """What each opening letter costs when greedy play follows it, best first."""
    table = OpenerTable(game, objective)
    return table.by_letter(table.play(weights))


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

    def by_letter(self, costs: Floats) -> dict[str, float]:
        """Each opener's cost over all the boards, best first."""
        totals = costs.sum(axis=0)
        return {self.game.alphabet[n]: float(totals[n]) for n in totals.argsort(kind="stable")}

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
        whole = workspace.load(work, members, starts[board], starts[board + 1], True)
        if starts[board + 1] - starts[board] > 1:
            for opener in openers[board]:
                play_opener(work, whole, opener, by_word, misses)
        add_costs(work, whole, misses, prices, costs[board])


@inner
def play_opener(work: Workspace, whole: Struct, opener: int, by_word: Ints, misses: Ints) -> None:
    """Fill in the misses of a loaded set's words after that opener."""
    for index in range(workspace.tally_parts(work, whole, opener, as_int64(1), as_int64(1))):
        missed = as_int64(index == MISS)
        workspace.play_out(work, work.parts[1, index], as_int64(0), missed, as_int64(2), by_word)
    for i in range(whole.size):
        misses[workspace.word_at(work, i), opener] = by_word[workspace.word_at(work, i)]


@inner
def add_costs(work: Workspace, whole: Struct, misses: Ints, prices: Floats, costs: Floats) -> None:
    """Fill in each opener's weighted cost on a loaded set."""
    costs[:] = 0
    for i in range(whole.size):
        word = workspace.word_at(work, i)
        for opener in range(len(costs)):
            costs[opener] += work.words[word].weight * prices[misses[word, opener]]
