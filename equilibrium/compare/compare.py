"""Every guesser against every chooser."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Unpack

from equilibrium.choosers.adversaries import equilibrium_of
from equilibrium.choosers.chooser import Chooser
from equilibrium.choosers.matchup import Lengths, Tournament, play
from equilibrium.game.evaluation import DIGITS, Evaluation, WordResult
from equilibrium.game.objective import Interval, Objective
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.registry import AnyGuesser, Choosers, Guessers, is_human, several
from equilibrium.guessers.scenario import Scenario
from equilibrium.people.model import AnyModel
from equilibrium.support.defaults import COMPARED_GUESSERS
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import InputError, Seed, log, option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, Result, Status
from equilibrium.words.house_rules import CommonOptions, HouseRules
from equilibrium.words.loading import Words, words_and_budget
from equilibrium.words.wordlist import WordList

# The time for the equilibrium, which exploitability and climb:each are measured against.
VALUE_SHARE = 0.5  # of a length's time
VALUE_SECONDS = 30  # for each length, where there is no time limit

# Every length costs a pass over its words, even with no time to search. This many words are still
# played once the limit has passed. That takes about a second, and covers either bundled list.
WORDS_AFTER_LIMIT = 40_000


@dataclass(frozen=True, repr=False)
class Pairing(Result):
    """One guesser against one chooser, on one length.

    `method` is `exact` or `simulated`, and a margin is half a 95% confidence interval.
    `cut_short` says that the time limit stopped a player's search. The figures are then still true
    of what it played, but that may not be its best. `guarantee` is the result on the worst word,
    and `exploitability` bounds how far that falls short of the game's value. `game_value` bounds
    that value, if the equilibrium is known. `uses_weights` is false for a guesser who plays alike
    against every chooser.

    With a baseline, `difference` is this guesser's expected misses or win probability less the
    baseline's. `words_better` and `words_worse` count the words on which it does better and worse,
    among those that the chooser ever picks.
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
    guarantee: float
    exploitability: tuple[float, float] | None
    status: Status
    uses_weights: bool = True
    game_value: tuple[float, float] | None = None
    difference: float | None = None
    difference_margin: float | None = None
    words_better: int | None = None
    words_worse: int | None = None

    def rows(self) -> list[Fields]:
        row = self._summary() | {"worst_word": self.worst.word}
        for name in ("exploitability", "game_value"):
            row.pop(name, None)
            if bounds := getattr(self, name):
                row[f"{name}_lower"], row[f"{name}_upper"] = bounds
        return [row | {f"win_at_{k}": win for k, win in self.win_probabilities.items()}]


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """A row for each length, chooser and guesser."""

    results: tuple[Pairing, ...]
    name: str
    vocabulary: str | None
    misses: int | None
    rules: HouseRules = field(default_factory=HouseRules)
    unplayed_lengths: tuple[int, ...] = ()  # those that time ran out for
    baseline: str | None = None
    omissions: str = ""  # a sentence on the entries that are not played

    def rows(self) -> list[Fields]:
        """Every row has the same columns: past its first sure win, a guesser's win rate is 1."""
        most = max((len(pairing.win_probabilities) for pairing in self.results), default=0)
        rows = super().rows()
        for row in rows:
            for misses in range(1, most + 1):
                row.setdefault(f"win_at_{misses}", 1.0)
        return rows


@documented
def compare(  # noqa: PLR0913, PLR0917 (a released signature)
    words: Words = "english",
    lengths: Lengths = None,
    guessers: Guessers = COMPARED_GUESSERS,
    choosers: Choosers = "listed",
    misses: int | None = None,
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: Seed = 0,
    games: int | None = None,
    exploitability: bool = False,  # noqa: FBT001, FBT002
    *,
    baseline: AnyGuesser | None = None,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Comparison:
    """Play every guesser against every chooser, on each length.

    Each guesser knows the chooser's distribution, unless it knows only a `vocabulary`.

    Parameters
    ----------
    words, lengths
    guessers, choosers : player, list of players, or mapping from names to players
        Each player is anything that `evaluate` takes. Names may be given with commas between them.
        The chooser "climb:each" sets each guesser against the climb that is made for it.
    misses, vocabulary, out, seed, games
    exploitability : bool
        Also bound how far each guesser's result on its worst word is from the best possible. That
        needs each length's equilibrium, which gets 30 s unless there is a time limit.
    baseline : str or guesser, optional
        Also give each guesser's difference from this one. It plays too, if it is not among them.
    model, **options

    Returns
    -------
    Comparison
        Its `results` hold a `Pairing` for each length, chooser and guesser.

    Examples
    --------
    >>> choosers = {"even": "uniform", "mine": {"hill": 1}}
    >>> result = eq.compare(["bill", "fill", "hill"], guessers="greedy", choosers=choosers)
    >>> [(row.chooser, row.expected_misses) for row in result.results]
    [('even', 1.0), ('mine', 0.0)]
    """
    words, budget = words_and_budget(words, options, for_people=is_human(guessers))
    objective = Objective(misses)
    tournament = Tournament.of(
        words,
        lengths,
        choosers=several(choosers),
        guessers=several(guessers),
        vocabulary=vocabulary,
        out=out,
        seed=seed,
        games=games,
        model=model,
    )
    if not tournament.guessers:
        raise InputError(f"Name at least one in {option('guessers')}.")
    baseline_name = None
    if baseline is not None:
        tournament, baseline_name = tournament.including(baseline, model)
    needs_value = exploitability or any(one.name == "climb:each" for one in tournament.choosers)

    pairings = []
    timetable = Timetable(words, tournament.lengths(), budget)
    for length, for_length in timetable:
        scenario = tournament.scenario(length)
        if needs_value:
            _solve(scenario, objective, for_length)
        played = {
            chooser: _evaluations(scenario, chooser, tournament.guessers, objective, time)
            for chooser, time in for_length.divide(tournament.choosers)
        }
        known = scenario.saved.equilibrium(objective)
        for chooser, by_name in played.items():
            for guesser in tournament.guessers:
                own = by_name[guesser.name]
                row = _pairing(scenario, guesser, chooser, own, objective)
                if known:
                    row = replace(row, game_value=(known.lower, known.upper))
                if known and exploitability:
                    row = replace(row, exploitability=_exploitability(own, objective, known.cost))
                if baseline_name:
                    row = _with_difference(row, own, by_name[baseline_name], objective)
                pairings.append(row)
    return Comparison(
        results=tuple(sorted(pairings, key=lambda pairing: pairing.length)),
        name=words.name,
        vocabulary=tournament.vocabulary.name if tournament.vocabulary else None,
        misses=misses,
        rules=words.rules,
        unplayed_lengths=timetable.unplayed,
        baseline=baseline_name,
        omissions=words.omissions,
    )


def _solve(scenario: Scenario, objective: Objective, budget: Budget) -> None:
    """Put the equilibrium into the scenario's saved work, as far as there is time."""
    is_limited = budget.deadline.remaining < math.inf
    time = budget.share(VALUE_SHARE) if is_limited else budget.share(most=VALUE_SECONDS)
    equilibrium_of(scenario, scenario.game, objective, time)


def _evaluations(
    scenario: Scenario,
    chooser: Chooser,
    guessers: Sequence[Guesser],
    objective: Objective,
    budget: Budget,
) -> dict[str, Evaluation]:
    """By the guessers' names. Those who face the same chooser face the same distribution."""
    groups: dict[Chooser, list[Guesser]] = defaultdict(list)
    for guesser in guessers:
        groups[chooser.facing(guesser)].append(guesser)
    evaluations: dict[str, Evaluation] = {}
    for (opponent, group), time in budget.divide(list(groups.items())):
        played = play(scenario, opponent, group, objective, time).evaluations
        evaluations |= {guesser.name: one for guesser, one in zip(group, played, strict=True)}
    return evaluations


def _pairing(
    scenario: Scenario, guesser: Guesser, chooser: Chooser, played: Evaluation, objective: Objective
) -> Pairing:
    misses = objective.misses
    most_misses = int(played.misses.nonzero()[1].max())
    return Pairing(
        length=scenario.length,
        words=len(played.chooser.words),
        guesser=guesser.name,
        chooser=chooser.name,
        expected_misses=played.expected_misses,
        win_probability=played.win_probability(misses) if misses else None,
        win_probabilities={k: played.win_probability(k) for k in range(1, most_misses + 2)},
        worst=played.hardest(1, misses)[0],
        method=played.status.method,
        expected_misses_margin=played.margin(Objective()),
        win_probability_margin=played.margin(objective) if misses else 0.0,
        cut_short=played.status.cut_short,
        guarantee=objective.value(played.costs(objective).max()),
        exploitability=None,
        status=played.status,
        uses_weights=guesser.uses_weights and scenario.vocabulary is None,
    )


def _with_difference(
    row: Pairing, played: Evaluation, baseline: Evaluation, objective: Objective
) -> Pairing:
    """Both play the same words, so only a simulation's noise is left in their difference."""
    is_picked = (played.chooser.probabilities + baseline.chooser.probabilities) > 0
    extra = (played.costs(objective) - baseline.costs(objective)).round(DIGITS)[is_picked]
    margin = math.hypot(played.margin(objective), baseline.margin(objective))
    return replace(
        row,
        difference=played.value(objective) - baseline.value(objective),
        difference_margin=0.0 if played is baseline else margin,
        words_better=int((extra < 0).sum()),
        words_worse=int((extra > 0).sum()),
    )


def _exploitability(
    played: Evaluation, objective: Objective, value: Interval
) -> tuple[float, float]:
    """Bounds on how much more the worst word costs than the game's value.

    An exact cost of the worst word bounds the game's value too. A simulated one may fall below it.
    """
    worst = float(played.costs(objective).max())
    if not played.exact:
        return max(0.0, worst - value.upper), max(0.0, worst - value.lower)
    value &= Interval(0.0, worst)
    return worst - value.upper, worst - value.lower


class Timetable:
    """Iterating gives each length in turn, with its share of the time.

    Long words go first, since they finish soonest and leave their time to the others. Once the
    limit has passed, the short words go first, and a length that is too large is left out.

    `seconds_a_word` is what a word costs even with no time, which is set aside for the lengths
    still to come. The `required` lengths are never left out.
    """

    def __init__(
        self,
        words: WordList,
        lengths: Iterable[int],
        budget: Budget,
        seconds_a_word: float = 0.0,
        required: Collection[int] = (),
    ) -> None:
        self._counts = words.counts
        self._lengths = sorted(lengths)
        self._budget = budget
        self._seconds_a_word = seconds_a_word
        self._required = required
        self.unplayed: tuple[int, ...] = ()  # the lengths that were left out

    def __iter__(self) -> Iterator[tuple[int, Budget]]:
        waiting = list(self._lengths)
        while waiting and not self._budget.deadline.whole.passed:
            set_aside = self._seconds_a_word * sum(self._counts[length] for length in waiting)
            share = self._budget.reserving(set_aside).share(1 / len(waiting))
            yield waiting.pop(), share

        late = self._affordable(waiting)
        self.unplayed = tuple(length for length in waiting if length not in late)
        if self.unplayed:
            log.warning(
                "Time ran out before the words of %s letters were played. Give a longer %s, or "
                "fewer lengths.",
                ", ".join(map(str, self.unplayed)),
                option("time_limit"),
            )
        for length in late:
            yield length, self._budget

    def _affordable(self, waiting: list[int]) -> list[int]:
        """Those of the waiting lengths that are played although the limit has passed."""
        allowance = WORDS_AFTER_LIMIT
        chosen = []
        for length in waiting:
            if self._counts[length] <= allowance or length in self._required:
                chosen.append(length)
                allowance -= self._counts[length]
        if not chosen and waiting == self._lengths:  # a result needs at least one row
            return waiting[:1]
        return chosen
