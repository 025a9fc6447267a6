"""Setting up a live game: its number of misses, and the computer's strategy for either side."""

from __future__ import annotations

from functools import partial
from typing import Unpack

import numpy as np

from equilibrium.app.hints import hint
from equilibrium.app.live import GuessingGame, SecretGame, Switch
from equilibrium.choosers.chooser import AnyChooser, choosers_for
from equilibrium.fair.fair import fair
from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.guessers.setup import AnyGuesser, PlayOptions, Setup
from equilibrium.guessers.solved import Equilibrium, Stored, equilibrium_of
from equilibrium.people.levels import level_for_people
from equilibrium.support import errors
from equilibrium.support.results import SMALL_LIST, Result, documented
from equilibrium.words.loading import Words
from equilibrium.words.wordlist import WordList

# How long a person is kept waiting, unless there is a time limit.
FIRST_SECONDS = 30.0  # for solving, if nothing is saved
LATER_SECONDS = 1.0  # for solving, if there is saved work
MOVE_SECONDS = 10.0  # for one of the computer's guesses

PEOPLES_SHARE = 0.5  # simulating ordinary players, for their number of misses
NUMBER_SHARE = 0.8  # proving the fair number

PEOPLES_TARGET = 0.5  # the win rate that ordinary players are given
GOOD_GAP = 0.02  # no player could notice a smaller one
MISSES_FOR_UNLISTED_LENGTH = 6

# The fair numbers between perfect players. Each equilibrium is solved only as far as they need.
perfect_play = partial(fair, choosers="equilibrium", gap=1, people=False)


class Setting(Result):
    """A live game's rules and players.

    `fairness` is `proved` or `estimated` for the number of misses that is fair between perfect
    players, `too easy` if no number is, `modelled` if it is fair to ordinary players, `sure` if it
    is enough to beat a cheat, and `given` if it was given.
    """

    words: WordList  # the list
    misses: int
    fairness: str
    distribution: Distribution  # from which the computer draws its word
    guesser: AnyGuesser  # how the computer guesses
    switch: Switch | None = None  # how the chooser may change its word
    vocabulary: WordList | None = None

    def secret_game(self, seed: errors.Seed | None = None) -> SecretGame:
        """A game in which the computer has drawn a word."""
        words = self.distribution.words
        if not words:
            raise errors.InputError(f"{self.words.name} has no word of that length to draw.")
        drawn = errors.random_numbers(seed).choice(len(words), p=self.distribution.probabilities)
        return SecretGame(
            secret=words[drawn],
            misses=self.misses,
            spelling=self.words.spelling,
            switch=self.switch,
            rules=self.words.rules,
        )

    def guessing_game(
        self, board: Board | str, seed: errors.Seed | None = None, *, open_ended: bool = False
    ) -> GuessingGame:
        """A game in which the computer guesses, from that blank board."""
        if isinstance(board, str):
            board = Board.parse(board, "", self.words.spelling, marks=self.words.has_marks)
        game_seed = int(errors.random_numbers(seed).integers(1 << 30))

        def guess(board: Board) -> str | None:
            try:
                advice = hint(
                    self.words,
                    board,
                    guesser=self.guesser,
                    misses=self.misses,
                    seed=game_seed,
                    vocabulary=self.vocabulary,
                    time_limit=MOVE_SECONDS,
                )
            except errors.NoFitError as error:
                return error.letter
            return advice.letter

        return GuessingGame(self.words, board, self.misses, guess, open_ended=open_ended)


@documented
def set_up(
    words: Words,
    length: int,
    *,
    misses: int | None = None,
    chooser: AnyChooser = "equilibrium",
    guesser: AnyGuesser = "equilibrium",
    for_people: bool = True,
    **options: Unpack[PlayOptions],
) -> Setting:
    """Prepare live games between a person and the computer, on either side.

    Args:
        length: The number of letters in the word.
        misses: The miss on which the guesser loses. By default it is the fair number.
        for_people: For a list of up to 1,000 words, the default is the number for ordinary players
            instead. The person may then also think of a word of a length that the list lacks.

    >>> game = eq.set_up(["bill", "fill", "hill"], length=4, misses=2).secret_game(seed=1)
    >>> game.guess("l"), str(game.board)
    (True, '__ll')
    """
    errors.require_count("length", length)
    setup = Setup(words, None, [guesser], options, has_use_for_model=for_people)
    errors.refuse_idle("a whole game", is_idle=True, games=setup.games)
    words = setup.words
    budget = setup.budget
    if for_people and length not in words.counts:
        nothing = Distribution((), np.empty(0))
        misses = misses or MISSES_FOR_UNLISTED_LENGTH
        return Setting(words, misses, "given", nothing, "greedy", vocabulary=setup.vocabulary)
    setup.asked = [length]
    [opponent] = choosers_for(setup, chooser)
    scenario = setup.scenario(gap=GOOD_GAP)
    saved = scenario.saved.equilibria()  # a fair number needs those of two K
    is_saved = len(saved) > 1 if misses is None else misses in saved

    fairness = "given"
    if misses is None and not opponent.keeps_word:
        limits = budget.share(most=FIRST_SECONDS).limits
        misses = fair(words, length, target=1, people=False, **limits).results[0].fair_misses
        fairness = "sure"
    elif misses is None and for_people and len(words) <= SMALL_LIST:
        time = budget.share(PEOPLES_SHARE)
        level = level_for_people(words, PEOPLES_TARGET, setup.seed, setup.model, time)
        misses = level.recommended_misses
        fairness = "modelled"
    if "time_limit" not in options:
        budget = budget.share(most=LATER_SECONDS if is_saved else FIRST_SECONDS)
    if misses is None:
        limits = budget.share(NUMBER_SHARE).limits
        [row] = perfect_play(words, length, gap=GOOD_GAP, out=setup.out, **limits).results
        misses = row.fair_misses
        fairness = row.fairness

    objective = Objective(misses)
    [player] = setup.guessers
    if isinstance(player, Equilibrium):  # solved now, so that no move has to wait for it
        guesser = equilibrium_of(scenario, scenario.known_game, objective, budget)
    elif isinstance(player, Stored):  # so that its file is read only once
        guesser = player.given
    elif player.is_human:
        guesser = player
    distribution = scenario.game.distribution()  # for a cheat, any word will do
    if opponent.keeps_word:
        distribution = opponent.choose(scenario, objective, budget).distribution
    switch = partial(opponent.switch, scenario)
    return Setting(words, misses, fairness, distribution, guesser, switch, setup.vocabulary)
