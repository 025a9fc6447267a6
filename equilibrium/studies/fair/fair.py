"""The fair number of misses for each length: the K that gives the guesser an even chance."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.nash.checkpoints import SavedWork
from equilibrium.nash.solve import Bounds, require_gap
from equilibrium.players.climb.climb import Climb
from equilibrium.players.match import Guesser, Match
from equilibrium.players.registry import Chooser, as_list, is_adversary, name_of
from equilibrium.studies.fair.cluster import Cluster
from equilibrium.studies.fair.curve import WinCurve
from equilibrium.studies.fair.rows import Contest, EquilibriumContest, FixedContest, ResponseContest
from equilibrium.studies.lineup import Lengths, Lineup
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.clock import Stopwatch
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.words.loading import Words

DEFAULT_SECONDS = 300.0
DEFAULT_GAP = 0.01
GROWTH = 1.5  # of a contest's slice of time, from pass to pass


@dataclass(frozen=True)
class Verdict:
    """A fair number. Unless it is `proved`, it is the best estimate.

    `win_probability` holds proved bounds for each K, or 95% confidence intervals if `simulated`.
    `too_easy` says that no K is fair: the guesser is the clear favourite even at K = 1.
    """

    chooser: str
    fair_misses: int
    proved: bool
    win_probability: dict[int, tuple[float, float]]
    too_easy: bool
    simulated: bool


@dataclass(frozen=True)
class FairRow(Verdict):
    length: int
    words: int
    seconds: float
    game: Game
    distribution: Distribution  # for the equilibrium, at the fair number
    opening_mix: dict[str, float]  # the equilibrium guesser's
    estimates: dict[int, float]
    climb: Climb | None
    histories: dict[int, list[Bounds]]  # the equilibrium's bounds over time, for each K
    strategy_files: dict[int, Path]


@dataclass(frozen=True)
class Fairness:
    results: tuple[FairRow, ...]
    overall: Verdict | None  # one K for all lengths together, for the first fixed chooser
    name: str
    guesser: str
    vocabulary: str | None
    target: float
    seconds: float


def fair(
    words: Words = "english",
    lengths: Lengths = None,
    choosers: Chooser | Sequence[Chooser] | None = None,
    guesser: Guesser | None = None,
    target: float = 0.5,
    vocabulary: Words | None = None,
    gap: float = DEFAULT_GAP,
    out: PathLike | None = None,
    scheduler: str | None = None,
    seed: int = 0,
    games: int | None = None,
    on_row: Callable[[FairRow], None] = lambda row: None,
    **limits: Unpack[Limits],
) -> Fairness:
    """Find each length's fair number, within 300 s unless `time_limit` says otherwise.

    By default the optimal guesser faces `climb` and `equilibrium`. With a `vocabulary` the default
    guesser is greedy, and for any guesser but the optimal one the default chooser is `listed`.
    Time goes first to the fair numbers in doubt, and then to bounds wider than `gap` around them.
    Work is saved in `out`, and resumed from there. `on_row` hears of each row once.
    """
    if not 0 < target < 1:
        raise InputError(f"--target is a win rate between 0 and 1, such as 0.7, not {target:g}.")
    require_gap(gap)
    watch, budget = Stopwatch(), Budget(**(Limits(time_limit=DEFAULT_SECONDS) | limits))
    guesser = guesser or ("optimal" if vocabulary is None else "greedy")
    knowing = guesser == "optimal" and vocabulary is None
    listed: Sequence[Chooser] = as_list(choosers or ("climb,equilibrium" if knowing else "listed"))
    lineup = Lineup(
        words, lengths, listed, [guesser], vocabulary=vocabulary, seed=seed, games=games
    )

    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster(scheduler)) if scheduler else None
        tournament = _Tournament(lineup, target, out, budget, cluster, on_row)
        tournament.play(math.inf)
        tournament.settle_overall()
        tournament.play(gap)
    return Fairness(
        tournament.finish(), tournament.overall(), lineup.words.name, name_of(guesser),
        lineup.vocabulary.name if lineup.vocabulary else None, target, watch.seconds,
    )  # fmt: skip


class _Tournament:
    """Shares the time among the contests. Long words come first, since they finish soonest."""

    def __init__(
        self, lineup: Lineup, target: float, out: PathLike | None, budget: Budget,
        cluster: Cluster | None, on_row: Callable[[FairRow], None],
    ) -> None:  # fmt: skip
        self.lineup, self.target, self.out, self.budget = lineup, target, out, budget
        self.cluster, self.on_row = cluster, on_row
        self.contests: list[Contest] = []
        self.announced: set[int] = set()
        for length in reversed(lineup.lengths):
            budget.report("Preparing", f"length {length}")
            match = lineup.match(length)
            for index in range(len(lineup.choosers)):
                own = replace(match, leaders=0, climbs={}, solutions={})
                self.contests.append(self._contest(own, index))
                self.contests[-1].load(self._store(self.contests[-1]))

    def play(self, gap: float) -> None:
        """Pass over the unfinished contests. A pass keeps half the time for those that need it."""
        seconds = 0.0
        while True:
            pending = {
                key: contest for key, contest in enumerate(self.contests) if contest.wanted(gap)
            }
            for key in range(len(self.contests)):
                self._announce(key)
            if not pending or self.budget.deadline.passed:
                return
            run = self.cluster.run if self.cluster else self._run_here
            abreast = min(len(pending), self.cluster.threads) if self.cluster else 1
            even = self.budget.deadline.remaining * abreast / len(pending)
            seconds = even if abreast == len(pending) else max(even / 2, seconds * GROWTH)
            for key, contest in run(pending, gap, seconds, self.budget):
                self.contests[key] = contest
                contest.save(self._store(contest))
                self._announce(key)

    def settle_overall(self) -> None:
        """Every length needs bounds at the K that decide the overall number."""
        asked: set[int] = set()
        while (mixed := self._mixture()) and not (doubts := mixed[0].doubts(self.target)) <= asked:
            asked |= doubts
            for contest in mixed[1]:
                contest.extra |= doubts
            self.play(math.inf)

    def overall(self) -> Verdict | None:
        mixed = self._mixture()
        return self._verdict(*mixed) if mixed else None

    def finish(self) -> tuple[FairRow, ...]:
        for key in range(len(self.contests)):
            self._announce(key, anyway=True)
        return tuple(sorted(map(self._row, self.contests), key=lambda row: row.length))

    def _contest(self, match: Match, index: int) -> Contest:
        chooser, guesser = self.lineup.choosers[index], self.lineup.guessers[0]
        fixed = None if is_adversary(chooser) else self.lineup.chooser(match, index)
        if (
            match.vocabulary is None
            and chooser == "equilibrium"
            and guesser in ("optimal", "equilibrium")
        ):
            return EquilibriumContest(match, self.target)
        if match.vocabulary is None and guesser == "optimal":
            return ResponseContest(match, name_of(chooser), fixed, self.target)
        return FixedContest(match, name_of(chooser), fixed, self.target, guesser)

    def _store(self, contest: Contest) -> SavedWork:
        return SavedWork(self.out, contest.match.game)

    def _run_here(
        self, contests: dict[int, Contest], gap: float, seconds: float, budget: Budget
    ) -> Iterator[tuple[int, Contest]]:
        for done, (key, contest) in enumerate(contests.items()):
            if not budget.deadline.passed:
                limits = budget.share(1 / (len(contests) - done), most=seconds)
                self._work(contest, gap, Budget(**limits))
                yield key, contest

    def _work(self, contest: Contest, gap: float, budget: Budget) -> None:
        store = self._store(contest)
        contest.work(
            gap, budget, checkpoint=lambda: contest.save(store) if store.is_due() else None
        )

    def _announce(self, key: int, anyway: bool = False) -> None:
        if key not in self.announced and (anyway or not self.contests[key].wanted(math.inf)):
            self.announced.add(key)
            self.on_row(self._row(self.contests[key]))

    def _mixture(self) -> tuple[WinCurve, list[Contest]] | None:
        choosers = self.lineup.choosers
        index = next((i for i, chooser in enumerate(choosers) if not is_adversary(chooser)), None)
        if index is None:
            return None
        contests = self.contests[index :: len(choosers)]
        curves = {contest.match.game.length: contest.curve for contest in contests}
        alone = WinCurve(certain=1)  # a length with one word
        shares = self.lineup.shares(index).items()
        mixed = WinCurve.mixture((share, curves.get(length, alone)) for length, share in shares)
        return mixed, contests

    def _verdict(self, curve: WinCurve, contests: list[Contest]) -> Verdict:
        return Verdict(
            chooser=contests[0].chooser,
            fair_misses=curve.fair(self.target),
            proved=all(one.is_sound for one in contests) and not curve.doubts(self.target),
            win_probability=curve.bounds(),
            too_easy=curve.is_too_easy(self.target),
            simulated=any(one.simulated for one in contests),
        )

    def _row(self, contest: Contest) -> FairRow:
        curve, game, store = contest.curve, contest.match.game, self._store(contest)
        histories = contest.histories if isinstance(contest, EquilibriumContest) else {}
        solved = contest.solvers if isinstance(contest, EquilibriumContest) else {}
        files = {misses: store.path(Objective(misses)) for misses in sorted(solved)}
        return FairRow(
            **vars(self._verdict(curve, [contest])),
            length=game.length,
            words=len(game.words),
            seconds=contest.seconds,
            game=game,
            distribution=contest.distribution,
            opening_mix=contest.opening_mix,
            estimates={misses: curve.estimate(misses) for misses in curve.bounds()},
            climb=contest.match.climbs.get(contest.chooser),
            histories=histories,
            strategy_files={misses: path for misses, path in files.items() if path},
        )
