"""What `fair` returns, and how it follows from the tasks."""

from pathlib import Path

from equilibrium.climb.result import Climb
from equilibrium.exact.nash.solve import Bounds
from equilibrium.fair.curve import WinCurve
from equilibrium.fair.equilibria import hardest
from equilibrium.fair.tasks import RowTask
from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.people.rates import Level
from equilibrium.report.recipe import Study
from equilibrium.support.results import Fields, Finding, Result, Status


class Verdict(Finding):
    """A fair number for some lengths together. Unless it is `proved`, it is the best estimate."""

    chooser: str
    fair_misses: int  # the K that is nearest to the target
    win_bounds: dict[int, tuple[float, float]]  # on the guesser's chance to win, by K
    too_easy: bool  # whether no K is fair, since the guesser is the clear favourite even at K = 1
    status: Status
    lengths: tuple[int, ...]  # those that it covers

    @property
    def fairness(self) -> str:
        """In a word or two: `too easy`, or else the status of the number."""
        return "too easy" if self.too_easy else str(self.status)

    def fields(self) -> Fields:
        """JSON knows the bounds as `win_probability`."""
        fields = super().fields()
        fields["win_probability"] = fields.pop("win_bounds")
        return fields

    def rows(self) -> list[Fields]:
        lower, upper = self.win_bounds.get(self.fair_misses, (0.0, 1.0))
        return [self._summary() | {"win_lower": lower, "win_upper": upper}]


class FairRow(Verdict):
    """One length against one chooser."""

    length: int
    words: int
    seconds: float
    game: Game
    distribution: Distribution  # the chooser's. For the equilibrium it is at the fair number
    played_wins: dict[int, float]  # the guesser's chance at each K against that distribution
    opening_mix: dict[str, float]  # the equilibrium guesser's first letters
    climb: Climb | None  # any that the chooser comes from
    histories: dict[int, list[Bounds]]  # the equilibrium's bounds over time, for each K
    strategy_files: dict[int, Path]  # the saved equilibria, by K

    hidden = ("game", "distribution", "opening_mix", "climb", "histories")

    def fields(self) -> Fields:
        game = {"length": self.length, "words": self.words}
        return game | super().fields() | {"top_words": dict(self.distribution.top(10))}

    def __repr__(self) -> str:
        number = "no K is fair" if self.too_easy else f"K = {self.fair_misses}"
        return f"<FairRow: length {self.length}, {self.chooser[-30:]}, {number} ({self.status})>"


class AnyLength(Verdict):
    """The fair number when the chooser also picks the length, which the guesser then sees."""

    length: int  # the one to pick. Given time, no other is harder by more than the run's `gap`


class Provenance(Result):
    """What a run depends on. On one job, from no saved work, it repeats unless it timed out."""

    version: str  # the package's
    seed: int  # of its random choices
    options: Fields  # its arguments
    digests: dict[int, str]  # by length, the SHA-256 of its words, one a line, and its rules
    timed_out: bool  # whether the time limit stopped any work


class Fairness(Study):
    """A row for each length and chooser."""

    report_module = "equilibrium.fair.report"

    results: tuple[FairRow, ...]
    overall: Verdict | None  # one K for all lengths together, for the first fixed chooser
    guesser: str
    vocabulary: str | None
    target: float  # the guesser's win rate to come nearest to
    seconds: float
    lengths: tuple[int, ...]  # all that the list has, played or not
    alone: tuple[str, ...]  # the words that have no row, since no other has their length
    knows_list: bool  # whether the guesser knows the list
    people: Level | None  # the number for ordinary players, by a model
    provenance: Provenance  # what the run depends on
    any_length: AnyLength | None  # one K for any word, if the equilibrium played

    @property
    def by_chooser(self) -> dict[str, list[FairRow]]:
        """The rows. The first chooser is the main one, which is the equilibrium if it played."""
        names = dict.fromkeys(row.chooser for row in self.results)
        ordered = sorted(names, key=lambda name: name != "equilibrium")
        return {name: [row for row in self.results if row.chooser == name] for name in ordered}

    @property
    def any_word(self) -> Verdict:
        """The one number for words of any length: `any_length`, or else the rows' largest."""
        return self.any_length or max(self.results, key=lambda row: row.fair_misses)


def verdict_of(curve: WinCurve, tasks: list[RowTask]) -> Verdict:
    target = tasks[0].target
    status = Status.of_all(task.status for task in tasks)
    if not status.simulated:
        status |= Status.of_search(finished=not curve.doubts(target))
    return Verdict(
        chooser=tasks[0].chooser.name,
        fair_misses=curve.fair(target),
        win_bounds=curve.bounds(),
        too_easy=curve.is_too_easy(target),
        status=status,
        lengths=tuple(sorted(task.scenario.length for task in tasks)),
    )


def any_length_of(tasks: list[RowTask]) -> AnyLength:
    verdict = verdict_of(WinCurve.joined([task.curve for task in tasks], min), tasks)
    chosen = hardest(tasks, verdict.fair_misses)
    if tasks[0].target == 1:  # the length that matters is one that is lost with a miss fewer
        chosen = max(tasks, key=lambda task: task.curve.certain)
    return AnyLength(**vars(verdict), length=chosen.scenario.length)


def row_of(task: RowTask) -> FairRow:
    game = task.scenario.game
    drivers = dict(sorted(task.drivers.items()))
    files = {misses: task.scenario.saved.path(Objective(misses)) for misses in drivers}
    return FairRow(
        **vars(verdict_of(task.curve, [task])),
        length=game.length,
        words=len(game.words),
        seconds=task.seconds,
        game=game,
        distribution=task.choice.distribution,
        played_wins=task.played_wins(),
        opening_mix=task.opening_mix,
        climb=task.choice.source if isinstance(task.choice.source, Climb) else None,
        histories={misses: list(driver.history) for misses, driver in drivers.items()},
        strategy_files={misses: path for misses, path in files.items() if path},
    )
