"""Checking any file that the solvers write."""

from __future__ import annotations

from pathlib import Path
from typing import Unpack

from equilibrium.exact.proof.verify import ProofCheck, Verification, is_of_kind, verify_hangman
from equilibrium.game.claim import MOST_PACKING, require_room
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import require_path
from equilibrium.support.files import PathLike, read_bytes
from equilibrium.support.limits import Budget, Limits
from equilibrium.wordle import claim
from equilibrium.wordle.verifying import WordleVerification, verify_wordle


@documented
def verify(
    file: PathLike, **limits: Unpack[Limits]
) -> Verification | ProofCheck | WordleVerification:
    """Check a strategy file or a proof, from the file alone.

    A strategy file's guesser is replayed in plain Python, and its chooser is answered by a fresh
    exact search. A proof is given to the checker, which needs no search.

    Parameters
    ----------
    file : path
        A strategy file or a proof.
    **limits

    Returns
    -------
    Verification, ProofCheck or WordleVerification
        The first for hangman's strategy file, the second for a proof, and the third for Wordle's
        strategy file. In each, `valid` is True or False, or None if time or memory ran out first.

    Examples
    --------
    >>> file = eq.solve(["bill", "fill", "hill"], misses=2).save("three.json")
    >>> eq.verify(file).valid
    True
    """
    require_path("file", file)
    budget = Budget.of(limits)
    data = read_bytes(Path(file), str(file), MOST_PACKING)
    if is_of_kind(data, claim.KIND):
        require_room(file, len(data), budget.memory)
        return verify_wordle(file, data, budget)
    return verify_hangman(file, data, budget)
