"""Checking any file that the solvers write."""

from pathlib import Path
from typing import Unpack

from equilibrium.exact.proof import checker
from equilibrium.exact.proof.verify import Verification, verify_proof, verify_strategy
from equilibrium.support.errors import InputError, option, require_path
from equilibrium.support.files import MOST_PACKING, PathLike, is_of_kind, read_bytes
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import documented
from equilibrium.wordle import claim
from equilibrium.wordle.verifying import verify_wordle

MEMORY_A_BYTE = 25  # of JSON, once it is parsed


@documented
def verify(file: PathLike, **limits: Unpack[Limits]) -> Verification:
    """Check a strategy file or a proof, from the file alone.

    A strategy file's guesser is replayed in plain Python, and its chooser is answered by a fresh
    exact search. A proof is given to the checker, which needs no search.

    Args:
        file: A strategy file or a proof.

    >>> file = eq.solve(["bill", "fill", "hill"], misses=2).save("three.json")
    >>> eq.verify(file).valid
    True
    """
    require_path("file", file)
    budget = Budget.of(limits)
    data = read_bytes(Path(file), str(file), MOST_PACKING)
    is_proof = is_of_kind(data, checker.KIND)
    needed = len(data) * MEMORY_A_BYTE
    if needed > budget.memory and not (is_proof and len(data) > checker.MOST_BYTES):
        more = option("memory", f"{needed // 2**20 + 1}MB")
        raise InputError(f"{file} is too large to check in that memory. Give {more}.")
    if is_proof:
        return verify_proof(file, data, budget)
    return (verify_wordle if is_of_kind(data, claim.KIND) else verify_strategy)(file, budget)
