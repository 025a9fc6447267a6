"""Running calls on a Dask cluster.

A scheduler can freeze without closing its connections, and some of Dask's calls then wait for ever.
So every call that talks to it is made on a thread that can be left behind.
"""

import threading
import time
from asyncio import CancelledError
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from equilibrium.support.errors import InputError, log, missing_extra, option
from equilibrium.support.limits import LEAST_MEMORY, Budget, Deadline

ANSWER_SECONDS = 10  # after which a scheduler counts as lost
GRACE_SECONDS = 1.0  # past the deadline, for the last calls to come back
CLOSING_SECONDS = 0.5
POLL_SECONDS = 0.05

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Allowance(NamedTuple):
    """What one call may spend."""

    seconds: float
    end: float  # by the calendar's clock, which machines share. It cuts short a late start
    memory: int


@contextmanager
def connected(address: str | None, deadline: Deadline) -> Iterator["Cluster | None"]:
    if not address:
        yield None
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra(option("scheduler"), "cluster") from error
    patience = Deadline(min(ANSWER_SECONDS, deadline.remaining + GRACE_SECONDS))
    client = None
    try:
        try:
            connect = partial(Client, address, timeout=ANSWER_SECONDS, set_as_default=False)
            client = _within(patience, connect)
            cluster = Cluster(client, patience)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            if address.startswith(("tls:", "wss:")):
                raise InputError(
                    f"Cannot connect securely to {address}. Name the certificates in Dask's "
                    "configuration, under distributed.comm.tls, and check that the scheduler runs."
                ) from error
            raise InputError(
                f"No Dask scheduler with a worker answers at {address}. "
                f"Start `dask scheduler` and `dask worker`, or leave out {option('scheduler')}."
            ) from error
        yield cluster
    finally:
        if client:
            with suppress(Exception):
                _within(Deadline(CLOSING_SECONDS), partial(client.close, timeout=CLOSING_SECONDS))


class Cluster:
    """`threads` falls to 0 if the cluster is lost, and the work then goes on here."""

    def __init__(self, client: Any, patience: Deadline) -> None:
        self._client = client
        self.threads = _within(patience, self._count_threads)

    def allowance(self, budget: Budget, calls: int) -> Allowance:
        """For each of that many calls, which are to be run together."""
        remaining = budget.deadline.remaining
        return Allowance(
            seconds=remaining * min(1, self.threads / calls),
            end=time.time() + remaining,
            memory=max(LEAST_MEMORY, budget.memory // self.threads),
        )

    def run(
        self, calls: Mapping[Key, Callable[[], Answer]], deadline: Deadline
    ) -> Iterator[tuple[Key, Answer]]:
        """Yield the calls' results as they come back, until the time is up.

        Dask runs a lost worker's calls again elsewhere.
        """
        end = Deadline(deadline.remaining + GRACE_SECONDS)
        recount = Deadline(ANSWER_SECONDS)
        try:
            futures = {key: self._client.submit(call, pure=False) for key, call in calls.items()}
            while futures and not end.passed:
                time.sleep(POLL_SECONDS)
                if deadline.passed and end.remaining > GRACE_SECONDS:  # it was cancelled
                    return
                if self._client.status != "running":
                    raise ConnectionError("the scheduler does not answer")
                if recount.passed:
                    self.threads = _within(Deadline(ANSWER_SECONDS, end), self._count_threads)
                    recount = Deadline(ANSWER_SECONDS)
                for key in [key for key, future in futures.items() if future.done()]:
                    yield key, _within(Deadline(ANSWER_SECONDS, end), futures.pop(key).result)
        except (Exception, CancelledError) as error:
            self.threads = 0
            log.warning(f"The cluster failed, so the work goes on here: {error!r}")

    def _count_threads(self) -> int:
        self._client.wait_for_workers(1, timeout=ANSWER_SECONDS)
        return max(1, int(sum(self._client.nthreads().values())))


def _within(deadline: Deadline, call: Callable[[], Answer]) -> Answer:
    """The call's result, or a TimeoutError at the deadline."""
    answer: Future[Answer] = Future()

    def ask() -> None:
        try:
            answer.set_result(call())
        except BaseException as error:
            answer.set_exception(error)

    threading.Thread(target=ask, name="cluster", daemon=True).start()
    return answer.result(deadline.remaining)
