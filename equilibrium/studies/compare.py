"""Every guesser against every chooser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from equilibrium.game.objective import Objective
from equilibrium.players.match import Guesser, Match
from equilibrium.players.registry import USUAL_GUESSERS, Chooser, as_list, name_of
from equilibrium.strategy.evaluation import Evaluation, WordResult
from equilibrium.studies.lineup import Lengths, Lineup
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.words.loading import Words


@dataclass(frozen=True)
class Pairing:
    """`method` is `exact` or `simulated`, and a margin is half a 95% confidence interval.

    `cut_short` says that the time limit stopped a player's search. The figures are then still true
    of what it played, but that may not be its best.
    """

    length: int
    words: int
    guesser: str
    chooser: str
    expected_misses: float
    win_probability: float | None
    win_probabilities: dict[int, float]
    worst: WordResult
    method: str
    expected_misses_margin: float
    win_probability_margin: float
    cut_short: bool


@dataclass(frozen=True)
class Comparison:
    results: tuple[Pairing, ...]
    name: str
    vocabulary: str | None
    misses: int | None


def compare(
    words: Words = "english",
    lengths: Lengths = None,
    guessers: Guesser | Sequence[Guesser] = USUAL_GUESSERS,
    choosers: Chooser | Sequence[Chooser] = "listed",
    misses: int | None = None,
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    games: int | None = None,
    **limits: Unpack[Limits],
) -> Comparison:
    """Each guesser knows the chooser's distribution, unless it knows only a `vocabulary`.

    It plays its one strategy for the objective: to win at `misses`, or else to miss least.
    """
    budget, names = Budget(**limits), [name_of(guesser) for guesser in as_list(guessers)]
    lineup = Lineup(
        words, lengths, as_list(choosers), as_list(guessers), misses, vocabulary, out, seed, games
    )
    if not (lineup.guessers and lineup.choosers):
        raise InputError("Name at least one --guesser and one --chooser.")
    results = []
    for length, for_length in budget.divide(lineup.lengths[::-1]):
        match = lineup.match(length)
        for index, for_chooser in Budget(**for_length).divide(range(len(lineup.choosers))):
            time = Budget(**for_chooser)
            chooser = lineup.chooser(match, index, **time.share(0.6))
            chooser_name = name_of(lineup.choosers[index])
            for name, guesser in zip(names, lineup.guessers, strict=True):
                budget.report(f"Length {length}", f"{name} against {chooser_name}")
                evaluation = match.evaluate(guesser, chooser, **time.share(0.7))
                results.append(_pairing(match, name, chooser_name, evaluation))
    known = lineup.vocabulary.name if lineup.vocabulary else None
    return Comparison(
        tuple(sorted(results, key=lambda row: row.length)), lineup.words.name, known, misses
    )


def _pairing(match: Match, guesser: str, chooser: str, evaluation: Evaluation) -> Pairing:
    misses = match.objective.misses
    most = int(evaluation.misses.nonzero()[1].max())
    return Pairing(
        length=match.game.length,
        words=len(match.game.words),
        guesser=guesser,
        chooser=chooser,
        expected_misses=evaluation.expected_misses,
        win_probability=evaluation.win_probability(misses) if misses else None,
        win_probabilities={k: evaluation.win_probability(k) for k in range(1, most + 2)},
        worst=evaluation.hardest(1, misses)[0],
        method="exact" if evaluation.exact else "simulated",
        expected_misses_margin=evaluation.margin(Objective()),
        win_probability_margin=evaluation.margin(match.objective) if misses else 0.0,
        cut_short=bool(match.cut_short & {guesser, chooser}),
    )
