"""A chooser against a guesser on one game, and the public functions that take any such players."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias, Unpack

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.exact.saved import WorkStore
from equilibrium.exact.search.best_response import Response, respond
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game, as_game
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.registry import (
    AnyChooser,
    AnyGuesser,
    chooser_for,
    guesser_for,
    named_apart,
    with_model,
)
from equilibrium.guessers.scenario import Scenario
from equilibrium.people.model import AnyModel
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import InputError, Seed, as_seed, option, refuse_idle
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits
from equilibrium.words.loading import Words, as_word_list
from equilibrium.words.wordlist import WordList

# How the time is divided. Each is a share of what is left when its step begins.
CHOOSER_SHARE = 0.6  # working out the chooser, before any guesser plays
GUESSER_SHARE = 0.7  # one guesser's play, while others wait

Lengths: TypeAlias = int | str | Iterable[int] | None


class Matchup(NamedTuple):
    """What a chooser played, and how each of some guessers fared against it."""

    choice: Choice
    evaluations: list[Evaluation]


def play(
    scenario: Scenario,
    chooser: Chooser,
    guessers: Sequence[Guesser],
    objective: Objective,
    budget: Budget,
) -> Matchup:
    """Work out the chooser's distribution, and then play each guesser against every word of it.

    A chooser that is made for its guesser is made for the first.
    """
    choice = chooser.facing(guessers[0]).choose(scenario, objective, budget.share(CHOOSER_SHARE))
    evaluations = []
    for guesser in guessers:
        budget.report(f"Length {scenario.length}", f"{guesser.name} against {chooser.name}")
        time = budget if guesser is guessers[-1] else budget.share(GUESSER_SHARE)
        evaluation = guesser.evaluate(scenario, choice.distribution, objective, time)
        evaluations.append(evaluation.resting_on(choice.status))
    return Matchup(choice, evaluations)


@documented
def choose(
    game: Game | Words,
    chooser: AnyChooser | None = None,
    misses: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Distribution:
    """Any chooser's distribution over a game's words, as far as there is time to work it out.

    Parameters
    ----------
    game, chooser, misses, out, **limits

    Returns
    -------
    Distribution
        A probability for each word of the game.

    Examples
    --------
    >>> eq.choose(["bill", "fill", "hill"], {"bill": 3, "hill": 1}).top()
    [('bill', 0.75), ('hill', 0.25)]
    """
    budget = Budget.of(limits)
    scenario = _scenario(game, out)
    return _chooser(chooser, scenario).choose(scenario, Objective(misses), budget).distribution


@documented
def best_response(
    game: Game | Words,
    chooser: AnyChooser | None = None,
    misses: int | None = None,
    cap: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Response:
    """Find the optimal guesser against one chooser, by an exact search.

    Parameters
    ----------
    game, chooser, misses
    cap : int, optional
        Count each word's misses only up to this many. That is quicker, and bounds the optimum.
    out, **limits

    Returns
    -------
    Response
        The strategy and its `value`. If time runs out it is not `proved`, and `lower` and `upper`
        bound the optimum.

    Examples
    --------
    >>> response = eq.best_response({"bill": 1, "fill": 3}, misses=1)
    >>> response.first_letter, response.value, response.proved
    ('f', 0.75, True)
    """
    budget = Budget.of(limits)
    objective = Objective(misses, cap)
    scenario = _scenario(game, out)
    return respond_to(_chooser(chooser, scenario), scenario, objective, budget)


def respond_to(
    chooser: Chooser, scenario: Scenario, objective: Objective, budget: Budget
) -> Response:
    """Let the chooser fix its distribution, and then find the best response to it."""
    choice = chooser.choose(scenario, Objective(objective.misses), budget.share(CHOOSER_SHARE))
    response = respond(scenario.game, choice.distribution, objective, budget)
    return replace(
        response,
        evaluation=response.evaluation.resting_on(choice.status),
        proved=(response.status | choice.status).proved,
    )


@documented
def evaluate(  # noqa: PLR0917 (a released signature)
    game: Game | Words,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser | None = None,
    misses: int | None = None,
    seed: Seed = 0,
    games: int | None = None,
    out: PathLike | None = None,
    *,
    model: AnyModel | None = None,
    **limits: Unpack[Limits],
) -> Evaluation:
    """Play a guesser against every word of a game. The guesser knows the chooser's distribution.

    Parameters
    ----------
    game, guesser, chooser, misses, seed, games, out, model, **limits

    Returns
    -------
    Evaluation
        The chance of each number of misses on each word, and all that follows from it.

    Examples
    --------
    >>> result = eq.evaluate(["bill", "fill", "hill", "mill"], "greedy")
    >>> result.expected_misses, result.win_probability(2), result.hardest(1)[0].word
    (1.5, 0.5, 'mill')
    """
    budget = Budget.of(limits)
    scenario = replace(_scenario(game, out), seed=as_seed(seed), games=games)
    guessers = with_model([guesser_for(guesser)], model)
    matchup = play(scenario, _chooser(chooser, scenario), guessers, Objective(misses), budget)
    return matchup.evaluations[0]


def _scenario(game: Game | Words, out: PathLike | None) -> Scenario:
    game = as_game(game)
    return Scenario(game.listed, game.length, store=WorkStore(out), built_game=game)


def _chooser(given: AnyChooser | None, scenario: Scenario) -> Chooser:
    if isinstance(given, Distribution):
        return _Ready(scenario.game.distribution(given), scenario)
    return chooser_for(given, scenario.words, scenario.length)


class _Ready(Chooser):
    """A distribution over the game's own words, which is played without being scaled again."""

    def __init__(self, distribution: Distribution, scenario: Scenario) -> None:
        super().__init__("custom", scenario.words)
        self._distribution = distribution

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        return Choice(self._distribution)


@dataclass(frozen=True)
class Tournament:
    """Some guessers against some choosers, on the lengths of one list. Make one with `of`."""

    words: WordList
    asked_lengths: list[int] | None
    choosers: tuple[Chooser, ...]
    guessers: tuple[Guesser, ...]
    vocabulary: WordList | None
    out: PathLike | None
    seed: int
    games: int | None

    @classmethod
    def of(
        cls,
        words: WordList,
        lengths: Lengths,
        *,
        choosers: Iterable[AnyChooser] = ("uniform",),
        guessers: Iterable[AnyGuesser] = (),
        vocabulary: Words | None = None,
        out: PathLike | None = None,
        seed: Seed = 0,
        games: int | None = None,
        model: AnyModel | None = None,
    ) -> Tournament:
        """From the arguments of a public function, as its user gave them."""
        if vocabulary is not None:
            vocabulary = as_word_list(vocabulary, words.spelling, keep_marks=words.has_marks)
        asked = None if lengths is None else _parse_lengths(words, lengths)
        only_length = asked[0] if asked and len(asked) == 1 else None
        tournament = cls(
            words=words,
            asked_lengths=asked,
            choosers=named_apart([chooser_for(one, words, only_length) for one in choosers]),
            guessers=named_apart(with_model([guesser_for(one) for one in guessers], model)),
            vocabulary=vocabulary,
            out=out,
            seed=as_seed(seed),
            games=games,
        )
        if not tournament.choosers:
            raise InputError(f"Name at least one in {option('choosers')}.")
        require_drawing(tournament.guessers, games)
        return tournament

    def including(self, guesser: AnyGuesser, model: AnyModel | None) -> tuple[Tournament, str]:
        """The tournament with that guesser in it, and its name. A name may be one of its own."""
        names = [one.name for one in self.guessers]
        if isinstance(guesser, str) and guesser in names:
            return self, guesser
        [added] = with_model([guesser_for(guesser)], model, is_used_elsewhere=True)
        if added.name in names:
            return self, added.name
        return replace(self, guessers=(*self.guessers, added)), added.name

    def scenario(self, length: int, **details: Any) -> Scenario:
        """A new scenario, with a store of its own. The `details` are any of its other fields."""
        return Scenario(
            words=self.words,
            length=length,
            vocabulary=self.vocabulary,
            store=WorkStore(self.out),
            seed=self.seed,
            games=self.games,
            **details,
        )

    def playable(self, *choosers: Chooser) -> list[int]:
        """The lengths asked for, or else all that the guessers and these choosers can play."""
        players: tuple[Guesser | Chooser, ...] = (*self.guessers, *(choosers or self.choosers))
        lengths = self.asked_lengths or [
            length for length in self.words.counts if all(one.covers(length) for one in players)
        ]
        if not lengths:
            raise InputError(
                f"The chooser and the guesser share no length in {self.words.name}. "
                f"Give the {option('words')} and {option('lengths')} that they were made for."
            )
        return lengths

    def lengths(self, *choosers: Chooser) -> list[int]:
        """The playable lengths that get a row.

        A word that is alone at its length gives itself away, so it gets none, unless it was asked
        for or some guesser does not know the list.
        """
        playable = self.playable(*choosers)
        if self.asked_lengths or not all(guesser.knows_list for guesser in self.guessers):
            return playable
        others = self.vocabulary.counts if self.vocabulary else {}
        shared = [n for n in playable if self.words.counts[n] + others.get(n, 0) > 1]
        return shared or playable

    def shares(self, chooser: Chooser, lengths: Iterable[int]) -> dict[int, float]:
        """How often a chooser picks each of some lengths.

        An adversary has no weights for lengths, so for it each counts by its number of words.
        """
        words = chooser.weighted or self.words.weighted(None)
        weights = {length: float(words.of_length(length)[1].sum()) for length in lengths}
        total = sum(weights.values())
        return {length: weight / total for length, weight in weights.items()}


def require_drawing(guessers: Iterable[Guesser], games: int | None) -> None:
    """A number of games is only for a guesser who can be simulated."""
    is_exact = not any(guesser.draws for guesser in guessers)
    refuse_idle("a guesser who draws its letters, such as random", is_exact, games=games)


def _parse_lengths(words: WordList, lengths: int | str | Iterable[int]) -> list[int]:
    """Read 7, 3-12 or 4,7. A range skips the lengths that have no words."""
    if isinstance(lengths, Iterable) and not isinstance(lengths, str):
        lengths = ",".join(map(str, lengths))
    chosen: set[int] = set()
    for piece in str(lengths).split(","):
        ends = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", piece)
        wanted = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        if not wanted:
            raise InputError(
                f"Cannot read {option('length')} {lengths}. Give it like 7, 3-12 or 4,7."
            )
        found = [length for length in words.counts if length in wanted]
        if not found:
            raise words.missing_length(piece.strip())
        chosen.update(found)
    return sorted(chosen)
