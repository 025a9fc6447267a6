"""Compiling the kernels that the solvers need, on two cores.

Numba compiles a kernel when it is first called, one at a time, and keeps it on disk. So a second
process calls the searches on a tiny list, while this one calls all the rest.
"""

import gc
import subprocess
import sys
from pathlib import Path

from equilibrium.climb.running import climb
from equilibrium.exact.nash.solve import solve
from equilibrium.exact.nash.subgame import Subgame
from equilibrium.exact.search.search import Search
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.people.human import People
from equilibrium.support.jit import kernel_folder
from equilibrium.support.limits import Budget, Deadline, compilation

WORDS = ("bill", "fill", "hill", "ball", "fall", "hall", "bell", "fell", "belt")
FUNCTIONS = 88  # about how many this process compiles


def compile_kernels(budget: Budget) -> None:
    """It returns at once if that has been done for this copy of the package."""
    copy = f"{sys.implementation.cache_tag}-{Path(__file__).stat().st_mtime_ns}"
    mark = kernel_folder() / f"done-{copy}"
    if budget.jobs == 1 or mark.exists():
        return
    quiet = subprocess.DEVNULL
    compilation.expected = compilation.functions + FUNCTIONS
    try:
        with subprocess.Popen([sys.executable, "-P", "-m", __name__], stdout=quiet, stderr=quiet):
            _call_the_rest()
    finally:
        compilation.expected = 0
    if mark.parent.is_dir():
        mark.touch()


def _call_the_rest() -> None:
    game = Game(WORDS)
    Subgame(game, Objective(), None).solve(0.0, Deadline(), exactly=False)
    solve(game, gap=1e9)
    climb(game, jobs=1)
    People(WORDS).play(WORDS, 1, [0])


def _call_the_searches() -> None:
    """By the time that the solver starts, the other process has compiled its other kernels."""
    game = Game(WORDS)
    search = Search(game, Objective(), Budget.of({"jobs": 1}))
    search.weigh(game.weights)
    search.ask_openings()
    solve(game, jobs=1)


if __name__ == "__main__":
    gc.disable()  # Numba makes many objects, and this process is soon over
    _call_the_searches()
    gc.freeze()
