"""Turning the names of players into their strategies for one length, and playing them out."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeAlias, Unpack

import numpy as np

from equilibrium.game.distribution import Distribution, Weights
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.nash.solve import Solution, solve
from equilibrium.players.climb.climb import Climb, climb
from equilibrium.players.guessers import heuristics
from equilibrium.players.guessers.chance import drawn_policy, mixed_policy
from equilibrium.players.guessers.function import GuessFunction, replay_function
from equilibrium.players.registry import (
    CHANCE_GUESSERS,
    CLIMBS,
    GUESSERS,
    HEURISTICS,
    Chooser,
    require_file,
)
from equilibrium.players.simulation import simulate, with_more_games
from equilibrium.search.best_response import best_response
from equilibrium.strategy.claim import Claim, load_claim
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.strategy.replay import replay
from equilibrium.strategy.strategy import Strategy, TooLargeError, unfold
from equilibrium.support.arrays import Floats
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.errors import InputError, require_count
from equilibrium.support.files import PathLike
from equilibrium.words.letters import canonical
from equilibrium.words.wordlist import WordList

Guesser: TypeAlias = PathLike | Claim | GuessFunction

GAMES_A_LENGTH, FEWEST_GAMES, MOST_GAMES = 2_000_000, 300, 2000  # the last two are for each word
LEADERS, EXTRA_GAMES = 40, 10  # the hardest words of a simulation get that many times the games
MOST_WORDS_FOR_EXACT = 400
MOST_WORK_FOR_EXACT = 1_500_000  # words split, over all of a random guesser's positions


def resolved(guesser: Guesser) -> str | Claim | GuessFunction:
    """A guesser's name or function as it is, and a strategy file read."""
    if isinstance(guesser, Claim) or callable(guesser) or guesser in GUESSERS:
        return guesser
    require_file("--guesser", guesser, GUESSERS)
    return load_claim(guesser)


@dataclass
class Match:
    """One length of a list, and the settings that players need.

    Choosers pick from the list. With a `vocabulary`, guessers know only that the word is in it or
    in the list. `games` asks for a random guesser to be simulated, with that many games a word.
    """

    game: Game
    objective: Objective = field(default_factory=Objective)
    vocabulary: WordList | None = None
    out: PathLike | None = None
    seed: int = 0
    games: int | None = None
    leaders: int = LEADERS
    cut_short: set[str] = field(default_factory=set)  # the players whom the time limit stopped
    solutions: dict[str, Solution] = field(default_factory=dict)
    climbs: dict[str, Climb] = field(default_factory=dict)

    def __post_init__(self) -> None:
        require_count("--games", self.games)

    @cached_property
    def known(self) -> Game:
        """The game as the guesser sees it."""
        game, vocabulary = self.game, self.vocabulary
        if vocabulary is None:
            return game
        others = vocabulary.of_length(game.length)[0] if game.length in vocabulary.counts else ()
        listed = set(map(canonical, game.words))
        words = game.words + tuple(word for word in others if canonical(word) not in listed)
        return Game(WordList(words, spelling=game.spelling))

    def adversary(self, name: Chooser, **limits: Unpack[Limits]) -> Distribution:
        if name in CLIMBS:
            return self.climb(str(name), **limits).distribution
        return self.solution(self.game, resume=True, **limits).distribution

    def climb(self, name: str, **limits: Unpack[Limits]) -> Climb:
        """A climb, which goes on from where the time limit last stopped it."""
        earlier = self.climbs.get(name)
        if earlier is None or not earlier.finished:
            against = "greedy" if name == "climb:greedy" else "lookahead"
            earlier = self.climbs[name] = climb(
                self.game, against, name == "climb:words", earlier, **limits
            )
            self._note(name, earlier.finished)
        return earlier

    def solution(self, game: Game, resume: bool = False, **limits: Unpack[Limits]) -> Solution:
        """The equilibrium, from any saved work. It is solved once, or again if `resume` is set."""
        earlier = self.solutions.get(game.fingerprint)
        if earlier is None or (not earlier.converged and resume):
            earlier = solve(game, self.objective.misses, start=earlier, out=self.out, **limits)
            self.solutions[game.fingerprint] = earlier
            self._note("equilibrium", earlier.converged)
        return earlier

    def beliefs(self, chooser: Distribution) -> Floats:
        """What the guesser takes each known word's probability to be."""
        return (chooser if self.vocabulary is None else self.known.distribution()).probabilities

    def strategy(
        self, guesser: str | Claim, chooser: Distribution, **limits: Unpack[Limits]
    ) -> tuple[Game, Strategy]:
        """The guesser's strategy and its game. For a random guesser, one sample of its play."""
        if isinstance(guesser, Claim):
            return self._game_of(guesser), guesser.strategy
        game, beliefs = self.known, self.beliefs(chooser)
        if guesser in HEURISTICS:
            return game, unfold(game, getattr(heuristics, guesser)(game, beliefs, self.objective))
        if guesser in CHANCE_GUESSERS:
            return game, unfold(
                game, drawn_policy(game, beliefs, guesser == "proportional", self.random)
            )
        if guesser == "equilibrium":
            return game, self.solution(game, **limits).strategy
        response = best_response(game, beliefs, self.objective.misses, **limits)
        self._note("optimal", response.proved)
        return game, response.strategy

    def evaluate(
        self, guesser: Guesser, chooser: Distribution, **limits: Unpack[Limits]
    ) -> Evaluation:
        """How the guesser fares against the chooser, word by word."""
        player, game = resolved(guesser), self.known
        if callable(player):
            misses = replay_function(game, player)
        elif player in CHANCE_GUESSERS:
            return self._evaluate_chance(player == "proportional", chooser, Budget(**limits))
        else:
            game, strategy = self.strategy(player, chooser, **limits)
            misses = replay(game, strategy)
        return Evaluation(chooser, misses[[game.index[word] for word in chooser.words]])

    @cached_property
    def random(self) -> np.random.Generator:
        return np.random.default_rng([abs(self.seed), self.game.length])

    def _note(self, player: str, finished: bool) -> None:
        self.cut_short = self.cut_short - {player} if finished else self.cut_short | {player}

    def _game_of(self, claim: Claim) -> Game:
        if strangers := [word for word in self.game.words if word not in claim.game.index]:
            raise InputError(
                f"The saved strategy, for length {claim.game.length}, does not know "
                f"{strangers[0]!r}. Give the --words and --length that it was made for."
            )
        return claim.game

    def _evaluate_chance(
        self, proportional: bool, chooser: Distribution, budget: Budget
    ) -> Evaluation:
        game, beliefs, listed = self.known, self.beliefs(chooser), len(chooser.words)
        if self.games is None and len(game.words) <= MOST_WORDS_FOR_EXACT:
            try:
                policy = mixed_policy(game, beliefs, proportional)
                strategy = unfold(game, policy, most_words=MOST_WORK_FOR_EXACT)
                return Evaluation(chooser, replay(game, strategy)[:listed])
            except TooLargeError:
                pass
        games = self.games or min(MOST_GAMES, max(FEWEST_GAMES, GAMES_A_LENGTH // listed))
        play, seed = partial(simulate, game, beliefs, chooser, proportional), abs(self.seed)
        first = play(games, [seed, 0], Budget(**budget.share(0.7)))
        if not self.leaders:
            return first
        leaders = first.ranking(self.objective.misses)[: self.leaders]
        return with_more_games(first, play(games * EXTRA_GAMES, [seed, 1], budget, leaders))


def evaluate(
    game: Game,
    guesser: Guesser = "greedy",
    chooser: Weights | None = None,
    misses: int | None = None,
    seed: int = 0,
    games: int | None = None,
    **limits: Unpack[Limits],
) -> Evaluation:
    """Play a guesser against every word of a game.

    The guesser is a name, a strategy, or a function `(board, candidates) -> letter`. It knows the
    chooser's distribution, which is by default the list's own.
    """
    match = Match(game, Objective(misses), seed=seed, games=games)
    return match.evaluate(guesser, game.distribution(chooser), **limits)
