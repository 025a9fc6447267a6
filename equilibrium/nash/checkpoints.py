"""Saved work, which later runs resume from.

Each game has a folder named for a digest of its words, so work on other words is never found. Files
are replaced atomically and under a lock, and a damaged one counts as missing.
"""

import json
import time
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.strategy.claim import Claim, load_claim
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike, make_folder, write_atomically

NOTE_FORMAT = 1
SAVE_SECONDS = 8


def locked(folder: PathLike) -> AbstractContextManager[Any]:
    """Keep other runs from writing in the folder. The lock ends with its process."""
    return FileLock(make_folder(folder) / ".lock")


class SavedWork:
    """The saved work on one game. With no folder it holds nothing and saves nothing."""

    def __init__(self, out: PathLike | None, game: Game) -> None:
        self.game = game
        name = f"length-{game.length}-{game.fingerprint[:16]}"
        self.folder = None if out is None else Path(out) / "work" / name
        self._stamp: dict[str, Any] = {"format": NOTE_FORMAT, "words": game.fingerprint}
        self._checked = time.monotonic()

    def is_due(self) -> bool:
        """True once in every few seconds: often enough to lose little, and to cost little."""
        if due := time.monotonic() - self._checked > SAVE_SECONDS:
            self._checked = time.monotonic()
        return due

    def path(self, objective: Objective) -> Path | None:
        return self.folder and self.folder / f"equilibrium-{objective.slug}.json"

    def objectives(self) -> list[Objective]:
        """The numbers of misses that have a saved equilibrium."""
        names = (
            [path.stem for path in self.folder.glob("equilibrium-k*.json")] if self.folder else []
        )
        numbers = [name.removeprefix("equilibrium-k") for name in names]
        return [Objective(int(number)) for number in numbers if number.isdecimal() and int(number)]

    def load(self, objective: Objective) -> Claim | None:
        path = self.path(objective)
        try:
            claim = load_claim(path) if path and path.exists() else None
        except InputError:
            return None
        if claim is None or not claim.is_equilibrium_of(self.game, objective):
            return None
        return replace(claim, game=self.game)

    def save(self, claim: Claim) -> None:
        """Save an equilibrium, keeping either side of the saved one if it is better."""
        if path := self.path(claim.objective):
            with locked(path.parent):
                _best_of(claim, self.load(claim.objective) or claim).save(path)

    def read_note(self, name: str) -> dict[str, Any]:
        """A small record of other work, or an empty one."""
        try:
            note = json.loads((self.folder / f"{name}.json").read_bytes()) if self.folder else {}
        except (OSError, ValueError):
            return {}
        return note if isinstance(note, dict) and self._stamp.items() <= note.items() else {}

    def write_note(self, name: str, **fields: Any) -> None:
        if self.folder:
            text = json.dumps(self._stamp | fields, ensure_ascii=False)
            write_atomically(self.folder / f"{name}.json", text + "\n")


def _best_of(new: Claim, old: Claim) -> Claim:
    def costs(claim: Claim) -> tuple[float, float]:
        return claim.objective.cost_bounds(claim.lower, claim.upper)

    chooser = max(new, old, key=lambda claim: costs(claim)[0])
    guesser = min(new, old, key=lambda claim: costs(claim)[1])
    lower, upper = max(new.lower, old.lower), min(new.upper, old.upper)
    both = replace(guesser, game=new.game, distribution=chooser.distribution)
    return replace(both, lower=min(lower, upper), upper=upper)
