"""Notes of work on one game, which later runs resume from.

Each game has a folder named for a digest of its words, so work on other words is never found. Files
are replaced atomically. A damaged one is reported, and then counts as missing.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from equilibrium.game.claim import Claim, load_claim
from equilibrium.game.game import Game
from equilibrium.game.objective import ROUNDING, Interval, Objective
from equilibrium.game.positions import ReplyTable
from equilibrium.game.strategy import Strategy, worst_cost
from equilibrium.support.errors import ContradictionError, InputError, log, require_path
from equilibrium.support.files import PathLike, locked, make_folder, write_atomically
from equilibrium.support.limits import Deadline, Stopwatch

NOTE_FORMAT = 1
SAVE_SECONDS = 4  # of work on one game: often enough to lose little, and to cost little
SAVING_SHARE = 0.05  # of the time, at most
DAMAGE = (OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)

LAST_DIGITS = 1e-12  # what a bound can lose on its way from a cost to a win probability and back


AnyGame = TypeVar("AnyGame", bound=ReplyTable)
Parsed = TypeVar("Parsed")


class Notes(Generic[AnyGame]):
    """With no folder they are kept in memory.

    A pickled copy leaves its folder behind. `attach` saves what such a copy has done.
    """

    def __init__(self, out: PathLike | None, game: AnyGame) -> None:
        require_path("out", out)
        self.game = game
        self._notes: dict[str, dict[str, Any]] = {}
        self._seen: dict[Path, tuple[int, int]] = {}  # each file when last read or written
        self.attach(out)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"folder": None}

    def attach(self, out: PathLike | None) -> None:
        name = f"length-{self.game.length}-{self.game.fingerprint[:16]}"
        self.folder = None if out is None else Path(out) / "work" / name
        for name, fields in self._notes.items():
            self.keep_note(name, fields)

    def note(self, name: str, parse: Callable[[dict[str, Any]], Parsed]) -> Parsed | None:
        """What `parse` makes of a note's fields. It raises an error if they make no sense."""
        path = self.folder and self.folder / f"{name}.json"
        try:
            if path and self._is_new(path):
                fields = json.loads(path.read_bytes())
                if (fields["format"], fields["words"]) != (NOTE_FORMAT, self.game.fingerprint):
                    raise InputError("It is for other words, or in another format.")
                self._notes[name] = fields
            return parse(self._notes[name]) if name in self._notes else None
        except DAMAGE as error:
            self._notes.pop(name, None)
            report_damage(path, error)
            return None

    def keep_note(self, name: str, fields: dict[str, Any]) -> None:
        self._notes[name] = {"format": NOTE_FORMAT, "words": self.game.fingerprint} | fields
        if self.folder:
            text = json.dumps(self._notes[name], ensure_ascii=False) + "\n"
            with self._saving(self.folder), locked(self.folder):
                self._is_new(write_atomically(self.folder / f"{name}.json", text))

    @contextmanager
    def _saving(self, folder: Path) -> Iterator[None]:
        """Work that cannot be saved is still in memory, so the run goes on without the folder."""
        with suppress(InputError):
            make_folder(folder.parents[1])
            make_folder(folder, inherit=True)
        try:
            yield
        except InputError as error:
            self.folder = None
            log.warning(f"The work on length {self.game.length} is not being saved. {error}")

    def _is_new(self, path: Path) -> bool:
        """Whether the file is there, and has changed since this was last asked."""
        try:
            found = path.stat()
        except OSError:
            return False
        before = self._seen.get(path)
        self._seen[path] = (found.st_mtime_ns, found.st_ino)
        return before != self._seen[path]


def report_damage(path: Path | None, fault: object) -> None:
    log.warning(f"The saved work in {path} is damaged, and will be done again. {fault}")


def check_guesser(strategy: Strategy, objective: Objective, bound: float) -> None:
    """Replay an equilibrium's strategy: no word may cost more than the bound."""
    if (worst := worst_cost(strategy, objective)) > bound + ROUNDING:
        raise ContradictionError(
            f"The guesser's bound is {bound:.8g}, but one word costs it {worst:.8g}."
        )


def check_equilibrium(claim: Claim) -> None:
    """All that can be checked without a search: greedy play may not beat the chooser's bound."""
    check_guesser(claim.strategy, claim.objective, claim.cost.upper)
    weights = claim.distribution.probabilities
    greedy = float(weights @ claim.objective.cost(claim.game.greedy_play(weights)))
    Interval.between(claim.cost.lower, greedy)


class SavedWork(Notes[Game]):
    """The work on one game of hangman: its equilibria, and notes of other work."""

    def __init__(self, out: PathLike | None, game: Game) -> None:
        self._equilibria: dict[Objective, Claim] = {}
        super().__init__(out, game)

    def attach(self, out: PathLike | None) -> None:
        super().attach(out)
        for claim in list(self._equilibria.values()):
            self.keep_equilibrium(claim)

    def path(self, objective: Objective) -> Path | None:
        return self.folder and self.folder / f"equilibrium-{objective.slug}.json"

    def equilibrium(self, objective: Objective) -> Claim | None:
        """The best of each side, among what is in memory and what is on disk."""
        if (path := self.path(objective)) and self._is_new(path):
            try:
                claim = load_claim(path)
                if not claim.is_equilibrium_of(self.game, objective):
                    raise InputError("It is for other words or another objective.")
                check_equilibrium(claim)
                self._hold(claim)
            except DAMAGE as error:
                report_damage(path, error)
        return self._equilibria.get(objective)

    def equilibria(self) -> dict[int, Claim]:
        """The equilibrium for each K that has one. Win probability cannot fall as K grows."""
        paths = self.folder.glob("equilibrium-k*.json") if self.folder else ()
        names = [path.stem.removeprefix("equilibrium-k") for path in paths]
        numbers = {int(name) for name in names if name.isdecimal()}
        numbers |= {objective.misses or 0 for objective in self._equilibria}
        found: dict[int, Claim] = {}
        for misses in sorted(numbers - {0}):
            if claim := self.equilibrium(Objective(misses)):
                if all(one.lower <= claim.upper + ROUNDING for one in found.values()):
                    found[misses] = claim
                else:  # the lower bounds have been replayed, so the fault is this one's
                    del self._equilibria[claim.objective]
                    report_damage(self.path(claim.objective), "A smaller K wins more than this.")
        return found

    def keep_equilibrium(self, claim: Claim, unpolished: float | None = None) -> None:
        """Keep the better bound of each side.

        A polished guesser counts by the bound that it had before, which is `unpolished`.
        """
        self._hold(claim, unpolished)
        if path := self.path(claim.objective):
            with self._saving(path.parent), locked(path.parent):
                self.equilibrium(claim.objective)  # with whatever another run has saved
                self._hold(claim, unpolished)
                self._equilibria[claim.objective].save(path)
                self._is_new(path)

    def _hold(self, claim: Claim, unpolished: float | None = None) -> None:
        old = self._equilibria.get(claim.objective, claim)
        chooser = max(claim, old, key=lambda one: one.cost.lower)
        upper = claim.cost.upper if unpolished is None else min(claim.cost.upper, unpolished)
        guesser = claim if upper <= old.cost.upper + LAST_DIGITS else old
        both = claim.cost & old.cost  # which raises an error if they contradict each other
        lower, upper = claim.objective.bounds(both.lower, guesser.cost.upper)
        best = replace(chooser, strategy=guesser.strategy, lower=lower, upper=upper)
        self._equilibria[claim.objective] = best


class Saver:
    """Call it often. It saves every few seconds, or less often if saving is slow."""

    def __init__(self, save: Callable[[], None]) -> None:
        self._save = save
        self._next = Deadline(SAVE_SECONDS)

    def __call__(self) -> None:
        if self._next.passed:
            self.now()

    def now(self) -> None:
        watch = Stopwatch()
        self._save()
        self._next = Deadline(max(SAVE_SECONDS, watch.seconds / SAVING_SHARE))
