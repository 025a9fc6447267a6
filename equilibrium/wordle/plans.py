"""Playing the strategies that the solvers find, from the start or from any game in progress."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from equilibrium.exact.saved import Notes
from equilibrium.game.strategy import Option, Strategy
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import Status
from equilibrium.wordle.claim import guess_chances, opening_mix
from equilibrium.wordle.guessers import GuesserChoice
from equilibrium.wordle.optimum import narrow_strategy, optimal
from equilibrium.wordle.pegs import AllCodes
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.value.solve import guesser_of

SOLVED_GUESSERS = ("search", "optimal", "equilibrium")
PLAN_SHARE = 0.9  # of a hint's time. The rest is for a game that has left the strategy


@dataclass(frozen=True)
class Plan:
    """A strategy, with the weights that it is for if it is an equilibrium's."""

    strategy: Strategy
    status: Status
    weights: Ints | None = None
    symmetry: AllCodes | None = None  # the game, if the guesser first renames it at random

    def guess_chances(self) -> Floats:
        """`result[answer, n]` is the chance that the answer takes `n` guesses."""
        chances = guess_chances(self.strategy)
        if self.symmetry is None:
            return chances
        return np.column_stack([self.symmetry.averaged(column) for column in chances.T])

    def next_guess(self, guesses: list[int], answer: int, seed: int) -> int | None:
        """What it plays after those guesses, if it could have made them. `answer` is one that fits.

        The same seed gives the same renaming, so its own advice can be followed through a game.
        """
        game = self.strategy.game
        names: Ints = np.arange(len(game.replies))  # for each of its own guesses, the real one
        if self.symmetry:
            names = self.symmetry.renaming(np.random.default_rng(abs(seed)))
        own = np.argsort(names)
        answer = int(own[answer]) if self.symmetry else answer
        [spot] = self.strategy.starts()
        for guess in own[guesses]:
            made = [one for one in self.strategy.options(spot) if one.guess == guess]
            if not made:
                return None
            spot = made[0].after[int(game.replies[guess, answer])]
        random = np.random.default_rng([abs(seed), len(guesses)])
        return int(names[drawn(self.strategy.options(spot), random).guess])


def drawn(options: list[Option], random: np.random.Generator) -> Option:
    chances = np.array([one.chance for one in options])
    return options[random.choice(len(options), p=chances / chances.sum())]


def solved_plan(
    game: Wordle, player: GuesserChoice, opener: str | None, out: PathLike | None, budget: Budget
) -> Plan:
    """One of SOLVED_GUESSERS. It is solved first, as far as it is not saved."""
    if player.name == "search":
        return Plan(narrow_strategy(game, opener, player.width, budget), player.status(budget))
    if player.name == "optimal":
        best = optimal(game, opener=opener, count=1, out=out, **budget.limits)
        return Plan(best.strategy, best.status)
    if opener is not None:
        raise InputError(
            f"The equilibrium draws its own opener, so it takes no {option('opener')}."
        )
    claim, is_learnt = guesser_of(game, Notes(out, game), budget)
    symmetry = game if isinstance(game, AllCodes) else None
    status = Status.HEURISTIC | Status.of_search(finished=is_learnt)  # its chooser is not proved
    return Plan(claim.strategy, status, claim.chooser.weights, symmetry)


class Position(NamedTuple):
    """A game in progress."""

    turns: list[tuple[str, str]]
    candidates: Ints
    legal: Ints


def advise(
    game: Wordle, player: GuesserChoice, position: Position, out: PathLike | None, budget: Budget
) -> tuple[int, Status, str]:
    """A solved guesser's next guess, its status, and any remark."""
    weights = game.weights
    status = Status.PROVED
    remark = ""
    if player.name == "equilibrium" or not position.turns:
        plan = solved_plan(game, player, None, out, budget.share(PLAN_SHARE))
        made = [game.number(word) for word, _ in position.turns if game.allows(word)]
        if len(made) == len(position.turns):
            guess = plan.next_guess(made, int(position.candidates[0]), player.seed)
            if guess is not None:
                return guess, plan.status, ""
        weights = np.asarray(plan.weights, float)
        status = plan.status
        player = replace(player, name="optimal")
        remark = (
            "The equilibrium would not have played so. This is the best guess against its chooser."
        )
    # From here on it is a smaller game, on the answers that fit and the guesses that are legal.
    rest = game.narrowed(position.candidates, position.legal, weights)
    plan = solved_plan(rest, player, None, None, budget)
    return game.number(next(iter(opening_mix(rest, plan.strategy)))), status | plan.status, remark
