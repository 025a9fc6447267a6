"""Finding the claims that prove a chooser's bound.

The search runs in kernels, and nothing that it finds is trusted: the checker, which shares no code
with it, follows every claim before a proof is written.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.exact.proof import checker
from equilibrium.exact.proof.deduction import (
    CONTROL,
    ENTRY,
    Deducer,
    choose_claims,
    copy_ledger,
    new_ledger,
    raise_bounds,
)
from equilibrium.exact.search.pruning import OPTIONS
from equilibrium.game.workspace import Workspace
from equilibrium.support.arrays import Ints, Structs
from equilibrium.support.limits import Budget
from equilibrium.words.letters import MAX_LETTERS

FIRST_SLOTS = 1 << 12
GROWTH = 4
SETS_A_TURN = 50_000  # between two looks at the clock: about 50 ms


class SplitClaim(NamedTuple):
    """A claim as a proof holds it. docs/proofs.md explains the fields."""

    letters: int
    word: int
    lives: int
    bound: int
    rule: str = "split"


def find_claims(
    game: checker.Game, goal: checker.Goal, weights: Ints, needed: int, budget: Budget
) -> list[SplitClaim] | None:
    """Claims that those whole weights cost at least `needed`; None if they do not.

    Raises TimeoutError if time or memory runs out.
    """
    prover = _Prover(game, goal, weights, budget)
    shares = prover.bound_boards(needed)
    return prover.claims(shares) if sum(shares.values()) >= needed else None


class _Prover:
    """It numbers the chooser's words from 0, as the claims do."""

    def __init__(
        self, game: checker.Game, goal: checker.Goal, weights: Ints, budget: Budget
    ) -> None:
        self._lives = goal.lives
        self._budget = budget
        words = np.flatnonzero(weights)
        boards = np.empty(len(game.words), np.int64)
        for number, members in enumerate(game.boards.values()):
            boards[members] = number
        work = _workspace(game, words, spare_depth=goal.lives if goal.misses else 0)
        work.words["weight"] = weights[words]
        control = np.zeros(1, CONTROL)
        control["every_miss_costs"] = goal.misses is None
        self._deducer = Deducer(
            work=work,
            control=control,
            ledger=new_ledger(FIRST_SLOTS),
            options=np.zeros(len(work.parts), OPTIONS),
            boards=boards[words],
            members=np.empty(len(words), np.int64),
            scratch=np.zeros(MAX_LETTERS, np.int64),
        )

    def bound_boards(self, needed: int) -> dict[int, int]:
        """Share the needed cost among the starting boards, each named by a word, smallest first."""
        _, words, sizes = np.unique(self._deducer.boards, return_index=True, return_counts=True)
        shares: dict[int, int] = {}
        for word in words[np.argsort(sizes, kind="stable")].tolist():
            if needed > 0:
                shares[word] = min(needed, self._bound(word, needed))
                needed -= shares[word]
        return shares

    def claims(self, shares: dict[int, int]) -> list[SplitClaim]:
        """The claims that those shares rest on, each after all that it uses."""
        ledger = self._deducer.ledger
        slots = np.flatnonzero(ledger["bound"])
        # A claim rests on smaller sets, and on its own set with fewer lives.
        order = (-ledger["lives"][slots], ledger["key"][slots], -ledger["size"][slots])
        slots = slots[np.lexsort(order)]
        self._claim_boards(slots, shares)
        for start in range(0, len(slots), SETS_A_TURN):
            self._require_time()
            choose_claims(self._deducer, slots[start : start + SETS_A_TURN])
        used = ledger[slots[ledger["claimed"][slots] > 0][::-1]]
        columns = (
            used["letters"].astype(np.uint64),
            used["word"],
            used["lives"],
            used["claimed"].astype(np.int64),
        )
        return list(map(SplitClaim, *(column.tolist() for column in columns)))

    def _claim_boards(self, slots: Ints, shares: dict[int, int]) -> None:
        ledger = self._deducer.ledger
        boards = self._deducer.boards
        board_of = boards[ledger["word"][slots]]
        is_whole = ledger["size"][slots] == np.bincount(boards)[board_of]
        is_start = is_whole & (ledger["lives"][slots] == self._lives)
        by_board = {int(boards[word]): share for word, share in shares.items()}
        ledger["claimed"][slots[is_start]] = [by_board[n] for n in board_of[is_start].tolist()]

    def _bound(self, word: int, limit: int) -> int:
        """Search in turns. Each takes up where the last one halted, from the ledger."""
        control = self._deducer.control
        while True:
            self._require_time()
            control["allowed"] = min(SETS_A_TURN, self._make_room())
            control["halted"] = False
            bound = raise_bounds(self._deducer, word, self._lives, float(limit))
            if not control["halted"][0]:
                return int(bound)

    def _make_room(self) -> int:
        """Keep the ledger at most three quarters full. Return how many more entries it can take."""
        ledger: Structs = self._deducer.ledger
        entries = int(self._deducer.control["entries"][0])
        if entries > len(ledger) // 2:
            if (GROWTH + 1) * len(ledger) * ENTRY.itemsize > self._budget.memory:
                raise TimeoutError("memory ran out")
            self._deducer = self._deducer._replace(ledger=new_ledger(GROWTH * len(ledger)))
            copy_ledger(ledger, self._deducer.ledger)
        return len(self._deducer.ledger) * 3 // 4 - entries

    def _require_time(self) -> None:
        if self._budget.deadline.passed:
            raise TimeoutError("time ran out")


def _workspace(game: checker.Game, words: Ints, spare_depth: int) -> Workspace:
    """Those words, with the letters numbered as the checker numbers them."""
    replies = np.zeros((len(game.alphabet), len(words)), np.uint32)
    letter_sets = np.zeros(len(words), np.int64)
    for number, letter in enumerate(game.alphabet):
        patterns = ["", *(game.replies[letter][word] for word in words.tolist())]
        replies[number] = np.unique(patterns, return_inverse=True)[1][1:]  # a miss sorts first
        letter_sets |= (replies[number] > 0).astype(np.int64) << number
    reply_count = int(replies.max(initial=0)) + 1
    return Workspace.create(replies, letter_sets, reply_count, len(game.alphabet) + spare_depth)
