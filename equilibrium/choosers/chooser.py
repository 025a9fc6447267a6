"""What every chooser can do, and the one place where what a user gives becomes a chooser."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution, HasDistribution, Weights, read_weights
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Player, Scenario
from equilibrium.guessers.setup import Named, Setup, find, name_of, named_apart, require_file
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import Result, Status
from equilibrium.words.frames import is_frame
from equilibrium.words.letters import canonical
from equilibrium.words.loading import frequencies_of, load_words, sigmoid_weights
from equilibrium.words.wordlist import WordList


class Choice(NamedTuple):
    """A chooser's distribution, whether it is final, and any result that it comes from."""

    distribution: Distribution
    status: Status = Status.PROVED
    source: Result | None = None


class Chooser(Player, ABC):
    """A way to pick the word from one list."""

    # A chooser who does not keep its word has no distribution, and plays only by `switch`.
    keeps_word = True
    # The whole list with this chooser's weights, if they need no working out.
    weighted: WordList | None = None

    @abstractmethod
    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        """Work it out, going on from what the scenario has saved, and saving there as it goes."""

    def recall(self, scenario: Scenario) -> Choice | None:
        """The distribution for every K, as far as it is known without any work."""
        return None

    def facing(self, guesser: Guesser) -> "Chooser":
        """The chooser as it plays against that guesser. Most play alike against all."""
        return self

    def length_shares(self, words: WordList, lengths: list[int]) -> dict[int, float]:
        """How often it picks each of some lengths. For an adversary, that goes by their words."""
        words = self.weighted or words.weighted(None)
        weights = {length: float(words.of_length(length)[1].sum()) for length in lengths}
        return {length: weight / sum(weights.values()) for length, weight in weights.items()}

    def switch(
        self, scenario: Scenario, secret: str, board: Board, letter: str, misses: int
    ) -> str:
        """The word by which to answer a letter in a live game. It must fit the board."""
        return secret


class FixedChooser(Chooser):
    """A chooser that is a weight for every word of the list."""

    weighted: WordList

    def __init__(self, name: str, weighted: WordList) -> None:
        super().__init__(name)
        self.weighted = weighted

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        return self.recall(scenario)

    def recall(self, scenario: Scenario) -> Choice:
        return Choice(Distribution.from_weights(*self.weighted.of_length(scenario.length)))

    def covers(self, length: int) -> bool:
        return bool(self.weighted.of_length(length)[1].any())


FORMULAS = ("listed", "uniform", "frequency", "zipf", "sigmoid", "power:X")
# Each adversary's module and class.
ADVERSARIES = {
    "climb": "choosers.adversaries.UsualClimb",
    "climb:words": "choosers.adversaries.UsualClimb",
    "climb:each": "choosers.adversaries.ClimbAgainst",
    "climb:GUESSER": "choosers.adversaries.ClimbAgainst",
    "equilibrium": "choosers.adversaries.Equilibrium",
    "cheat": "choosers.adversaries.Cheat",
}

LOG_BILLION = 9
RAREST_ZIPF = 1.0  # of the rarest words in wordfreq's large lists

AnyChooser: TypeAlias = PathLike | Weights | Chooser
Choosers: TypeAlias = AnyChooser | Sequence[AnyChooser] | Mapping[str, AnyChooser]


def chooser_for(
    given: AnyChooser | Named | None, words: WordList, length: int | None = None
) -> Chooser:
    """From a name, a file, or weights. Weights without their words are for that one length."""
    if isinstance(given, Named):
        return chooser_for(given.player, words, length).renamed(given.name)
    if isinstance(given, Chooser):
        return given
    given = "listed" if given is None else given
    name = name_of(given)
    if isinstance(given, str):
        families = {"power": "power:X", "climb": "climb:GUESSER"}  # by what comes before a colon
        key = name if name in ADVERSARIES else families.get(name.partition(":")[0], name)
        if key in ADVERSARIES:
            return cast(Chooser, find(ADVERSARIES[key])(name))
        if key in FORMULAS:
            return FixedChooser(name, _weighted(words, name))
    require_file("chooser", given, [*FORMULAS, *ADVERSARIES])
    return FixedChooser(name, _as_given(words, _by_word(given, words, length)))


def choosers_for(setup: Setup, *given: AnyChooser | None) -> tuple[Chooser, ...]:
    if not given:
        raise InputError(f"Name at least one in {option('choosers')}.")
    length = setup.asked[0] if len(setup.asked) == 1 else None
    return named_apart([chooser_for(one, setup.words, length) for one in given])


def _weighted(words: WordList, name: str) -> WordList:
    """The list with the weights of one of the FORMULAS."""
    if name in ("listed", "uniform"):
        return words if name == "listed" or words.weights is None else words.weighted(None)
    listed = words.weights is not None  # then they serve as the frequencies, and else wordfreq's
    frequencies = words.probabilities if listed else frequencies_of(words.words, words.spelling)
    is_known = frequencies > 0
    if not is_known.any():
        raise InputError(f"wordfreq knows no word of {words.name}. Name its {option('language')}.")
    logarithms = np.log10(np.where(is_known, frequencies, 1))
    match name:
        case "frequency":
            return words.weighted(frequencies)
        case "sigmoid":
            return words.weighted(sigmoid_weights(frequencies))
        case "zipf":  # the logarithm of uses in a billion words
            return words.weighted(is_known * np.maximum(logarithms + LOG_BILLION, RAREST_ZIPF))
    power = _power_in(name)
    heaviest = (np.max if power > 0 else np.min)(logarithms[is_known])
    with np.errstate(over="ignore"):
        scaled = power * (logarithms - heaviest)  # so that no power of 10 overflows
    return words.weighted(10 ** np.where(is_known | (power == 0), scaled, -np.inf))


def _power_in(name: str) -> float:
    with suppress(ValueError):
        if math.isfinite(power := float(name.partition(":")[2])):
            return power
    raise InputError(f"{option('chooser', name)} needs a number, as in power:0.5.")


def _as_given(words: WordList, given: Distribution) -> WordList:
    shares = {canonical(word): share for word, share in given.as_dict().items()}
    weights = np.array([shares.pop(canonical(word), 0.0) for word in words.words])
    if strangers := [word for word, weight in shares.items() if weight]:
        raise InputError(
            f"The chooser plays {strangers[0]!r}, which is not in {words.name}. "
            f"Give the {option('words')} that the chooser was made for."
        )
    return words.weighted(weights)


def _by_word(given: PathLike | Weights, words: WordList, length: int | None) -> Distribution:
    """Each word's share. Weights that come without words are for the list, or for that length."""
    if isinstance(given, HasDistribution):
        given = given.distribution
    if isinstance(given, Distribution):
        return given

    of_length = words if length is None else words.only(length)
    weights: Any = given
    if not isinstance(given, str | os.PathLike) and not is_frame(given):
        weights = read_weights(given, of_length.words)
    if isinstance(weights, np.ndarray):
        weighed = words if len(weights) == len(words) else of_length
        return Distribution.from_weights(weighed.words, weights)
    # Its words are spelled as the list's are.
    read = load_words(weights, keep_marks=True, keep_strays=True, **words.spelling.options)
    if is_frame(given) and read.weights is None:
        raise InputError(
            "The chooser's DataFrame has no column that is named as weights. Give one column, "
            'as in frame.set_index("word")["count"], or a mapping of several choosers.'
        )
    return Distribution(read.words, read.probabilities)
