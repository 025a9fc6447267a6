"""Running the branch and bound: its threads, its table, and its weights as whole numbers."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from equilibrium.exact.search import branch_and_bound, transpositions
from equilibrium.exact.search.branch_and_bound import CONTROL, EXACT, FRAME, QUESTION, Searcher
from equilibrium.exact.search.pruning import OPTIONS
from equilibrium.exact.search.transpositions import AGENDA, BUCKET_BYTES, MARKS
from equilibrium.game.game import Game
from equilibrium.game.objective import UNLIMITED, Objective
from equilibrium.game.positions import Positions
from equilibrium.game.workspace import NO_LETTER
from equilibrium.support.arrays import Bools, Floats, Ints, Structs
from equilibrium.support.limits import Budget, Deadline, Threads
from equilibrium.words.letters import MAX_LETTERS

TOTAL_WEIGHT = 2.0**46  # 64 misses for all of it still make a whole number that a float can hold
FIRST_TABLE = 1 << 19  # bytes
GROWTH = 4  # the factor by which the table grows
VISITS_A_BUCKET = 3  # before the table grows. Fresh memory costs more than a few evictions
LIMIT_SLACK = 1  # a cost equal to its limit is still solved
WITHOUT_THREADS = 500  # positions visited before it pays to wake the threads
VISITS_A_TURN = 20_000  # of a kernel that nothing can halt: about 10 ms

Outcome = TypeVar("Outcome")


class Answers(NamedTuple):
    """For each position, its cost and best letter; or a lower bound and NO_LETTER.

    A position where nothing is at stake has cost 0 and NO_LETTER.
    """

    cost: Floats
    letter: Ints
    answered: Bools  # False where time ran out


class Search:
    """Best responses in one game. Call `weigh` first."""

    def __init__(self, game: Game, objective: Objective, budget: Budget) -> None:
        self.game = game
        self.objective = objective
        self.weights: Floats = np.zeros(len(game.words))
        self.scale = 1.0  # a weight in `weights` for each unit of the weights given
        self.visits = 0  # the positions searched so far, as a measure of work
        self._budget = budget
        self._threads = Threads()
        # The table and the one that it grows from must fit together.
        self._largest = budget.memory * GROWTH // (GROWTH + 1)
        self._table = transpositions.new_table(FIRST_TABLE)
        self._stored = 0  # the positions visited since the table was cleared
        self._marks = np.zeros(MARKS, np.int64)
        self._searchers = [self._new_searcher()]  # one for each thread that has been used

    @property
    def jobs(self) -> int:
        """How many threads a long search may use."""
        return self._budget.current_jobs() if self._budget.current_jobs else self._budget.jobs

    def weigh(self, weights: Floats) -> None:
        """Forget all answers, and face this chooser. Costs come in the units of its weights."""
        heaviest = float(weights.max())
        self.scale = float(np.floor(TOTAL_WEIGHT * heaviest / weights.sum())) / heaviest
        self.weights = np.rint(weights * self.scale)
        for searcher in self._searchers:
            searcher.work.words["weight"] = self.weights
        if self._stored:
            size = min(self._table.nbytes, max(FIRST_TABLE, self._stored * BUCKET_BYTES))
            self._table = transpositions.new_table(size)
            self._stored = 0

    def ask_openings(
        self, limits: Floats | float = np.inf, width: int = EXACT, deadline: Deadline | None = None
    ) -> Answers:
        """Ask about the start of the game: one answer for each layout."""
        return self.ask(self.game.openings, self.objective.lives, limits, width, deadline)

    def ask(
        self,
        positions: Positions,
        lives: Ints | int,
        limits: Floats | float = np.inf,
        width: int = EXACT,
        deadline: Deadline | None = None,
    ) -> Answers:
        """Solve each position, unless its cost is above its limit.

        A `width` below EXACT tries only that many of the likeliest letters, until the last life.
        Its costs belong to real strategies, but its lower bounds prove nothing.
        """
        questions = np.zeros(len(positions), QUESTION)
        questions["lives"] = lives
        questions["letter"] = NO_LETTER
        questions["limit"] = np.rint(np.asarray(limits) * self.scale) + LIMIT_SLACK
        self._run(positions, questions, width, deadline=None)
        while not questions["answered"].all() and not (deadline and deadline.passed):
            if self._room() <= 0:
                self._grow()
            self._run(positions, questions, width, deadline or Deadline())
        return Answers(questions["cost"] / self.scale, questions["letter"], questions["answered"])

    def lend(self, width: int, task: Callable[[Searcher], Outcome]) -> Outcome:
        """Run a kernel that asks questions of its own, on this thread, for a short turn."""
        if self._room() <= 0:
            self._grow()
        searcher = self._searchers[0]._replace(table=self._table)
        searcher.control["width"] = width
        searcher.control["allowed"] = min(VISITS_A_TURN, self._room() + WITHOUT_THREADS)
        outcome = task(searcher)
        self._count_visits()
        return outcome

    def _new_searcher(self) -> Searcher:
        lives = self.objective.lives
        work = self.game.workspace(self.weights, spare_depth=0 if lives == UNLIMITED else lives)
        control = np.zeros(1, CONTROL)
        control["every_miss_costs"] = self.objective.every_miss_costs
        depths = len(work.parts)
        return Searcher(
            work=work,
            control=control,
            frames=np.zeros(depths, FRAME),
            options=np.zeros(depths, OPTIONS),
            agendas=np.zeros(depths, AGENDA),
            gains=np.full((depths, MAX_LETTERS), np.inf),
            scratch=np.zeros(MAX_LETTERS, np.int64),
            table=transpositions.new_table(0),  # each run puts in the table of the moment
            marks=self._marks,
        )

    def _room(self) -> int:
        """How many more positions to visit before the table grows."""
        if self._table.nbytes + BUCKET_BYTES > self._largest:
            return 1 << 60
        return VISITS_A_BUCKET * self._table.nbytes // BUCKET_BYTES - self._stored

    def _grow(self) -> None:
        size = self._table.nbytes * GROWTH
        if size * GROWTH > self._largest:  # keep the last step within the memory allowed
            last_but_one = self._largest // GROWTH
            size = last_but_one if last_but_one > 1.5 * self._table.nbytes else self._largest
        old = self._table
        self._table = transpositions.new_table(size)
        transpositions.copy_entries(old, self._table)

    def _run(
        self, positions: Positions, questions: Structs, width: int, deadline: Deadline | None
    ) -> None:
        """Work until done, halted, out of room or given more jobs.

        With no deadline it takes one short turn on this thread, which settles most questions. With
        one, even an endless one, it starts the threads, and this thread watches the clock.
        """
        jobs = self.jobs if deadline else 1
        while len(self._searchers) < jobs:
            self._searchers.append(self._new_searcher())

        def work(thread: int) -> None:
            # Each thread takes its own questions first, and then helps with the others'.
            order = np.argsort((np.arange(len(questions)) - thread) % jobs, kind="stable")
            searcher = self._searchers[thread]._replace(table=self._table)
            searcher.control["width"] = width
            branch_and_bound.answer(searcher, positions.members, positions.starts, questions, order)

        def allow(visits: int) -> None:
            for searcher in self._searchers:
                searcher.control["allowed"] = visits

        if deadline is None:
            allow(WITHOUT_THREADS)
            work(0)
        else:
            allow(self._room() // jobs + WITHOUT_THREADS)
            self._threads.run(
                work, jobs, lambda: deadline.passed or self.jobs > jobs, lambda: allow(0)
            )
        self._count_visits()

    def _count_visits(self) -> None:
        for searcher in self._searchers:
            visited = int(searcher.control["visited"][0])
            self._stored += visited
            self.visits += visited
            searcher.control["visited"] = 0
