"""The next letter of any guesser, in the middle of a game."""

from collections import defaultdict
from typing import Unpack

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters
from equilibrium.game.objective import Objective
from equilibrium.players.match import Guesser, Match, resolved
from equilibrium.players.registry import Chooser, fixed_weights, is_adversary
from equilibrium.search.best_response import best_response
from equilibrium.strategy.claim import Claim
from equilibrium.strategy.strategy import NO_NODE
from equilibrium.support.arrays import Floats
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.words.wordlist import WordList


class Adviser:
    """`words` holds the words that the guesser considers, with the chooser's weights."""

    def __init__(
        self, words: WordList, board: Board, guesser: Guesser, chooser: Chooser,
        misses: int | None, seed: int, out: PathLike | None, **limits: Unpack[Limits],
    ) -> None:  # fmt: skip
        self.board, self.guesser, self.budget = board, resolved(guesser), Budget(**limits)
        self.left = None if misses is None else misses - len(board.missed)
        self.random = np.random.default_rng([abs(seed), *map(ord, "".join(sorted(board.guessed)))])
        if isinstance(self.guesser, Claim):
            game = self.guesser.game
            if game.length != board.length:
                raise InputError(
                    f"The saved strategy is for length {game.length}, "
                    f"and the board has {board.length} letters."
                )
            if board.length not in words.counts or words.of_length(board.length)[0] != game.words:
                words = WordList(game.words, name="the saved strategy", spelling=game.spelling)

        self.words = words if is_adversary(chooser) else fixed_weights(words, chooser)
        if board.length in words.counts and (
            is_adversary(chooser) or self.guesser == "equilibrium"
        ):
            match = Match(Game(words, board.length), Objective(misses), out=out)
            if is_adversary(chooser):
                self.words = fixed_weights(
                    words, match.adversary(chooser, **self.budget.share(0.7))
                )
            if self.guesser == "equilibrium":
                self.guesser = match.solution(match.game, **self.budget.share())

    def advise(self, candidates: list[str], weights: Floats) -> tuple[str, str]:
        """A letter for two or more candidates, and a note on it."""
        if callable(self.guesser):
            return self.guesser(self.board, candidates), ""
        game = Game(WordList(tuple(candidates), weights if weights.any() else None))
        if isinstance(self.guesser, Claim):
            return self._sample(self.guesser, game)
        if self.guesser == "optimal":
            response = best_response(game, misses=self.left, **self.budget.share())
            what = (
                f"wins {response.value:.1%} of the time"
                if self.left
                else f"expects {response.value:.3f} more misses"
            )
            how = "proved best" if response.proved else "the best found in time, not proved"
            return str(response.first_letter), f"This play {what} ({how})."
        match = Match(game, Objective(self.left), seed=int(self.random.integers(1 << 30)))
        _, strategy = match.strategy(self.guesser, game.distribution())
        return game.alphabet[strategy.moves.guess[0]], ""

    def _sample(self, claim: Claim, rest: Game) -> tuple[str, str]:
        """Draw from a saved strategy's moves here. Greedy plays wherever it has none."""
        greedy = rest.alphabet[greedy_letters(rest.workspace(), rest.openings)[0]]
        odds: dict[str, float] = defaultdict(float)
        for letter, flow in next_letters(claim, self.board, rest.words[0]).items():
            useful = (
                letter in rest.alphabet and np.ptp(rest.replies[rest.alphabet.index(letter)]) > 0
            )
            odds[letter if useful else greedy] += flow
        letters, flows = zip(*sorted(odds.items(), key=lambda pair: -pair[1]), strict=True)
        chances = np.array(flows) / sum(flows)
        mix = ", ".join(
            f"{letter} {chance:.0%}"
            for letter, chance in zip(letters, chances, strict=True)
            if chance >= 0.005
        )
        drawn = letters[self.random.choice(len(letters), p=chances)]
        return drawn, f"Drawn from the strategy's mix: {mix}."


def next_letters(claim: Claim, board: Board, candidate: str) -> dict[str, float]:
    """The strategy's chance to reach the board, in any order of guesses, and play each letter.

    If the board shows guesses that the strategy would not have made, the paths that made the most
    of them count. `candidate` is any word that fits. The empty string stands for the paths that
    have left the graph.
    """
    game, strategy, guessed = claim.game, claim.strategy, board.guessed
    states = {(int(strategy.roots[list(game.layouts).index(board.layout)]), frozenset[str]()): 1.0}
    odds: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))  # by guesses made
    outside = 0.0
    while states:
        onward: dict[tuple[int, frozenset[str]], float] = defaultdict(float)
        for (node, played), flow in states.items():
            if node == NO_NODE:
                outside += flow
                continue
            moves = strategy.moves_at(np.array([node]))[0]
            guesses = strategy.moves.guess[moves]
            children = strategy.follow(
                moves, game.replies[guesses, game.index[candidate]].astype(np.int64)
            )
            for guess, chance, child in zip(
                guesses, strategy.moves.chance[moves], children, strict=True
            ):
                if (letter := game.alphabet[guess]) in guessed:
                    onward[int(child), played | {letter}] += flow * chance
                else:
                    odds[len(played)][letter] += flow * chance
        states = onward
    return odds[max(odds, default=0)] | {"": outside}
