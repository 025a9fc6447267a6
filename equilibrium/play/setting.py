"""Setting up a live game: its number of misses, and the computer's strategy for either side."""

from dataclasses import dataclass
from functools import partial
from typing import Unpack

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.play.hints import hint
from equilibrium.play.live import GuessingGame, SecretGame, Switch
from equilibrium.players.choosers.equilibrium import equilibrium_of
from equilibrium.players.guessers.equilibrium import Equilibrium
from equilibrium.players.guessers.stored import Stored
from equilibrium.players.registry import AnyChooser, AnyGuesser
from equilibrium.studies.fair.fair import fair
from equilibrium.studies.levels import level_for_people
from equilibrium.studies.tournament import Tournament
from equilibrium.support.defaults import SMALL_LIST
from equilibrium.support.errors import NoFitError
from equilibrium.support.files import PathLike
from equilibrium.support.results import Result
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList

FIRST_SECONDS, LATER_SECONDS = 30.0, 1.0  # of solving: with nothing saved, and with saved work
MOVE_SECONDS = 10.0
GOOD_GAP = 0.02  # no player could notice a smaller one
USUAL_MISSES = 6  # where the list has no word of the length


@dataclass(frozen=True, repr=False)
class Setting(Result):
    """A live game's rules and players.

    `fairness` is `proved` or `estimated` for the number of misses that is fair between perfect
    players, `too easy` if no number is, `modelled` if it is fair to ordinary players, `sure` if it
    is enough to beat a cheat, and `given` if it was given.
    """

    words: WordList
    misses: int
    fairness: str
    distribution: Distribution
    guesser: AnyGuesser
    switch: Switch | None = None  # how the chooser may change its word
    vocabulary: WordList | None = None

    def secret_game(self, seed: int | None = None) -> SecretGame:
        """A game in which the computer has drawn a word."""
        words = self.distribution.words
        probabilities = self.distribution.probabilities
        drawn = np.random.default_rng(seed and abs(seed)).choice(len(words), p=probabilities)
        return SecretGame(
            words[drawn],
            self.misses,
            self.words.spelling,
            switch=self.switch,
            rules=self.words.rules,
        )

    def guessing_game(
        self, board: Board, seed: int | None = None, open_ended: bool = False
    ) -> GuessingGame:
        """A game in which the computer guesses, from that blank board."""
        drawn = int(np.random.default_rng(seed and abs(seed)).integers(1 << 30))

        def guess(board: Board) -> str | None:
            try:
                return hint(
                    self.words, board, guesser=self.guesser, misses=self.misses, seed=drawn,
                    vocabulary=self.vocabulary, time_limit=MOVE_SECONDS,
                ).letter  # fmt: skip
            except NoFitError as error:
                return error.letter

        return GuessingGame(self.words, board, self.misses, guess, open_ended)


def set_up(
    words: Words,
    length: int,
    misses: int | None = None,
    chooser: AnyChooser = "equilibrium",
    guesser: AnyGuesser = "equilibrium",
    out: PathLike | None = None,
    vocabulary: Words | None = None,
    for_people: bool = False,
    **limits: Unpack[CommonOptions],
) -> Setting:
    """By default, the fair number of misses and the equilibrium for it, from any work in `out`.

    `for_people` takes the number for ordinary players instead, if the list is small.
    """
    words, given = words_and_budget(words, limits)
    known = None if vocabulary is None else as_word_list(vocabulary, words.spelling)
    if length not in words.counts and for_people:  # a person may think of a word of any length
        nothing = Distribution((), np.empty(0))
        return Setting(words, misses or USUAL_MISSES, "given", nothing, "greedy", None, known)
    tournament = Tournament(words, length, [chooser], [guesser], known, out)
    [picker] = tournament.choosers
    [player] = tournament.guessers
    scenario = tournament.scenario(length)
    scenario.gap = GOOD_GAP
    saved = scenario.saved().equilibria()
    fairness = "given"
    is_saved = Objective(misses).misses in saved if misses is not None else len(saved) > 1
    usual = LATER_SECONDS if is_saved else FIRST_SECONDS
    if misses is None and not picker.keeps_word:
        [row] = fair(words, length, target=1, **given.share(most=FIRST_SECONDS).limits).results
        misses = row.fair_misses
        fairness = "sure"
    if misses is None and for_people and len(words) <= SMALL_LIST:
        misses = level_for_people(words, 0.5, 0, given.share(0.5)).misses
        fairness = "modelled"
    budget = given if "time_limit" in limits else given.share(most=usual)
    if misses is None:
        time = budget.share(0.8)
        [row] = fair(
            tournament.words, length, "equilibrium", gap=GOOD_GAP, out=out, **time.limits
        ).results
        misses = row.fair_misses
        fairness = "too easy" if row.too_easy else str(row.status)
    objective = Objective(misses)
    if isinstance(player, Equilibrium):  # solved now, so that no move has to wait for it
        guesser = equilibrium_of(scenario, scenario.known_game, objective, budget)
    elif isinstance(player, Stored):  # so that its file is read only once
        guesser = player.given
    chosen = (
        picker.choose(scenario, objective, budget).distribution
        if picker.keeps_word
        else scenario.game.distribution()
    )
    return Setting(
        tournament.words,
        misses,
        fairness,
        chosen,
        guesser,
        partial(picker.switch, scenario),
        tournament.vocabulary,
    )
