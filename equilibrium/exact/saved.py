"""Notes of work on one game, which later runs resume from.

Each game has a folder named for a digest of its words, so work on other words is never found. Files
are replaced atomically. A damaged one is reported, and then counts as missing.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from equilibrium.support.arguments import require_path
from equilibrium.support.errors import InputError, log
from equilibrium.support.files import PathLike, locked, make_folder, write_atomically

NOTE_FORMAT = 1
SAVE_SECONDS = 4  # of work on one game: often enough to lose little, and to cost little
DAMAGE = (OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


class Identified(Protocol):
    """A game of hangman or of Wordle."""

    @property
    def length(self) -> int: ...

    @property
    def fingerprint(self) -> str: ...


AnyGame = TypeVar("AnyGame", bound=Identified)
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
