"""Where the players of one scenario keep their work."""

from typing import TYPE_CHECKING

from equilibrium.support.arguments import require_path
from equilibrium.support.files import PathLike

if TYPE_CHECKING:  # a plain hint saves nothing, and so never loads the compiler
    from equilibrium.exact.checkpoints import SavedWork
    from equilibrium.game.game import Game


class WorkStore:
    """The saved work on each game: in the folder `out`, or with no folder only in memory.

    A copy that is pickled for another machine leaves the folder behind. When the copy comes back,
    `attach` saves what it has done.
    """

    def __init__(self, out: PathLike | None = None) -> None:
        require_path("out", out)
        self.out = out
        self._by_fingerprint: dict[str, SavedWork] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"out": None}

    def work_on(self, game: "Game") -> "SavedWork":
        from equilibrium.exact.checkpoints import SavedWork

        if game.fingerprint not in self._by_fingerprint:
            self._by_fingerprint[game.fingerprint] = SavedWork(self.out, game)
        return self._by_fingerprint[game.fingerprint]

    def attach(self, out: PathLike | None) -> None:
        self.out = out
        for saved in self._by_fingerprint.values():
            saved.attach(out)
