"""Running the checker within a budget. A process that only checks need load nothing else."""

from concurrent.futures import wait
from dataclasses import replace

from equilibrium.exact.proof import checker
from equilibrium.support.clock import Stopwatch
from equilibrium.support.limits import Budget

BYTES_A_STATE = 400
LARGE_PROOF = 150_000  # bytes, from which a check pays for a process of its own
POLL_SECONDS = 0.05


def ticker(budget: Budget) -> checker.Tick:
    """What the checker calls as it goes. It raises TimeoutError once the budget is spent."""

    def tick(states: int) -> None:
        if budget.deadline.passed:
            raise TimeoutError("time ran out")
        if states * BYTES_A_STATE > budget.memory:
            raise TimeoutError("memory ran out")

    return tick


def timed_check(proof: bytes, budget: Budget) -> tuple[checker.Theorem, float]:
    """What the proof proves, and the seconds that it took to check."""
    watch = Stopwatch()
    return checker.check_bytes(proof, ticker(budget)), watch.seconds


def check_beside_others(proof: bytes, budget: Budget) -> tuple[checker.Theorem, float]:
    """`timed_check`, for one of several threads.

    The checker is plain Python and would hold up the others, so a large proof goes to a process.
    """
    if len(proof) < LARGE_PROOF:
        return timed_check(proof, budget)
    from joblib.externals.loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(max_workers=1)
    try:
        future = pool.submit(timed_check, proof, replace(budget, progress=None, current_jobs=None))
        while not wait([future], POLL_SECONDS).done:
            ticker(budget)(0)
        return future.result()  # type: ignore[no-any-return]
    finally:
        pool.shutdown(kill_workers=True)
