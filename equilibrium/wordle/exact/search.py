"""The search as Python sees it: its tables, its threads, and the questions that it answers."""

import math
import threading
from collections.abc import Callable, Iterator

import numpy as np

from equilibrium.game.positions import Positions, word_keys
from equilibrium.game.strategy import Moves, Strategy, unfold
from equilibrium.support.arrays import Floats, Ints, Structs, aligned_zeros, packed, record
from equilibrium.support.errors import InputError
from equilibrium.support.intrinsics import GUESSES_AT_ONCE
from equilibrium.support.limits import Budget, Deadline, Threads
from equilibrium.wordle.exact import workspace
from equilibrium.wordle.exact.branch_and_bound import TOO_DEEP, answer_questions, rate_guesses
from equilibrium.wordle.exact.workspace import NEVER, NO_GUESS, UNLIMITED, Rules, Workspace
from equilibrium.wordle.pegs import AllCodes
from equilibrium.wordle.puzzle import TABLES, Wordle

EXACTLY = 0  # the width of a search that leaves no guess out
FINEST_TOTAL = 1 << 35  # the most that weights may add up to
DEEPEST = 200  # guesses in one game
LARGEST_FOR_LANES = 400  # words in a set, beyond which comparing every two of them is too slow
ENTRIES_A_PAIR = 2  # of the table, for each pair of a guess and an answer, if memory allows
FEWEST_ENTRIES = 1 << 18  # a few words that are much alike have thousands of subsets
NARROW_ENTRIES = 1 << 20  # a narrow search uses no more, since its table is often cleared
LIKELY_GROWTH = 0.875  # a rough fit, which only puts the guesses in order
QUESTIONS_A_CALL = 8

QUESTION = record(
    set="i8",  # its number among the sets that go with the questions
    last_guess="i8",  # which led to it. Only hard mode needs that
    left="i8",  # guesses
    ceiling="i8",
    guess="i8",  # NO_GUESS, or one that is forced. Afterwards, the best
    cost="i8",  # exact if it is under the ceiling, and otherwise a lower bound
    is_answered="i8",
)


def whole_weights(weights: Floats, total: int = FINEST_TOTAL) -> Ints:
    """Weights for the search. Even a word with none gets 1, so that it is played sensibly."""
    if np.ptp(weights) == 0:
        return np.ones(len(weights), np.int64)
    return np.asarray(np.maximum(1, np.round(weights / weights.sum() * total)), np.int64)


def opening_tag(limit: int | None = None) -> int:
    """A tag is what a position has besides its words: its last guess, and the guesses left."""
    return min(limit or UNLIMITED, UNLIMITED)


def tags_after(game: Wordle, tags: Ints, guesses: Ints) -> Ints:
    """The tags of the positions that some guesses lead to."""
    left = tags % (UNLIMITED + 1)
    last_guesses = guesses if game.mode == "hard" else 0
    return (last_guesses + 1) * (UNLIMITED + 1) + np.where(left == UNLIMITED, left, left - 1)


class Search:
    """Call `prepare` first. Here guesses have the game's own numbers."""

    def __init__(self, game: Wordle, budget: Budget) -> None:
        if len(game.guesses) > workspace.GUESS_MASK:
            raise InputError(f"The search takes up to {workspace.GUESS_MASK:,} guesses.")
        self.game = game
        self.jobs = budget.jobs
        self.width = EXACTLY
        self.weights = np.ones(len(game.words), np.int64)
        self._rules, self._own_order = _rules_of(game, budget)
        self._own_numbers = np.argsort(self._own_order)
        spare = budget.memory - (TABLES + 1) * game.replies.nbytes
        useful = max(FEWEST_ENTRIES, ENTRIES_A_PAIR * game.replies.size)
        entries = min(useful, max(spare, budget.memory // 8) // 16)
        self._table = np.zeros(2 << max(workspace.BUCKET, entries.bit_length() - 1), np.int64)
        self._in_use = self._table[:0]
        self._halted = np.zeros(1, np.int64)
        self._threads = Threads()
        self._workspaces = [self._new_workspace() for _ in range(self.jobs)]

    def prepare(self, weights: Ints, width: int = EXACTLY) -> None:
        """What was found before is forgotten, unless nothing has changed."""
        if len(self._in_use) and width == self.width and np.array_equal(weights, self.weights):
            return
        self._in_use[:] = 0
        self._in_use = self._table[: 2 * NARROW_ENTRIES] if width else self._table
        self.weights[:] = weights
        self.width = width

    def rated_openers(self, words: Ints) -> tuple[Ints, Ints]:
        """For each guess on those words: a lower bound on its cost, and an estimate to sort by."""
        ordered = self._heaviest_first(Positions.of(words)).members
        bounds, ratings = np.empty((2, len(self._own_order)), np.int64)
        rate_guesses(self._workspaces[0], ordered, self._rules.fewest, bounds)
        rate_guesses(self._workspaces[0], ordered, self._rules.likely, ratings)
        return bounds[self._own_numbers], ratings[self._own_numbers]

    def best_guesses(
        self,
        sets: Positions,
        tags: Ints,
        deadline: Deadline,
        ceilings: Ints | int = NEVER,
        forced: Ints | int = NO_GUESS,
    ) -> Structs:
        """A QUESTION for each set, answered as far as time allowed."""
        order = np.argsort(-sets.sizes, kind="stable")
        questions = self._questions(tags, ceilings)
        questions["guess"] = np.append(self._own_numbers, NO_GUESS)[forced]
        questions = questions[order]
        singly = min(len(sets), 8 * self.jobs)
        edges = [*range(1, singly), *range(singly, len(sets), QUESTIONS_A_CALL)]
        self._run(sets, iter(np.split(questions, edges)), lambda _: None, lambda: deadline.passed)
        questions["guess"] = self._own_order[questions["guess"]]
        return np.asarray(questions[np.argsort(order)])

    def try_openers(
        self,
        words: Ints,
        tag: int,
        requests: Iterator[tuple[int, int]],
        hear: Callable[[int, int, int], None],
        must_halt: Callable[[], bool],
    ) -> None:
        """Cost each requested opener under its ceiling, on all the threads.

        `hear` gets the opener, its ceiling and its cost. `must_halt` is asked now and then, on this
        thread, and may also save the work. One lock covers both, and the drawing of a request.
        """
        blank = self._questions(np.array([tag]), NEVER)

        def questions() -> Iterator[Structs]:
            for opener, ceiling in requests:
                question = blank.copy()
                question["guess"] = self._own_numbers[opener]
                question["ceiling"] = ceiling
                yield question

        def take(answers: Structs) -> None:
            [one] = answers
            hear(int(self._own_order[one["guess"]]), int(one["ceiling"]), int(one["cost"]))

        self._run(Positions.of(words), questions(), take, must_halt)

    def strategy(self, opener: int, tag: int, deadline: Deadline) -> Strategy | None:
        """The best play after an opener, written out. It is None if time ran out first."""
        is_complete = True

        def policy(sets: Positions, tags: Ints) -> Moves:
            nonlocal is_complete
            if tags[0] == tag:
                return Moves.certain(np.array([opener]))
            answers = self.best_guesses(sets, tags, deadline)
            is_complete &= bool(answers["is_answered"].all() and answers["cost"].max() < NEVER)
            return Moves.certain(answers["guess"] if is_complete else np.empty(0, np.int64))

        strategy = unfold(self.game, policy, tag, lambda *a: tags_after(self.game, *a[:2]))
        return strategy if is_complete else None

    def _questions(self, tags: Ints, ceilings: Ints | int) -> Structs:
        questions = np.zeros(len(tags), QUESTION)
        questions["set"] = np.arange(len(tags))
        questions["ceiling"] = ceilings
        last_guesses = tags // (UNLIMITED + 1) - 1
        questions["last_guess"] = np.append(self._own_numbers, NO_GUESS)[last_guesses]
        questions["left"] = tags % (UNLIMITED + 1)
        questions["guess"] = NO_GUESS
        return questions

    def _heaviest_first(self, sets: Positions) -> Positions:
        ranks = np.argsort(np.argsort(-self.weights, kind="stable"))
        owners = np.arange(len(sets)).repeat(sets.sizes)
        order = np.argsort(owners * len(ranks) + ranks[sets.members])
        return Positions(sets.members[order], sets.starts)

    def _run(
        self,
        sets: Positions,
        batches: Iterator[Structs],
        take: Callable[[Structs], None],
        must_halt: Callable[[], bool],
    ) -> None:
        """Answer batches of questions on all the threads. One lock covers the caller's code."""
        sets = self._heaviest_first(sets)
        lock = threading.Lock()

        def work(thread: int) -> None:
            own = self._workspaces[thread]._replace(table=self._in_use)
            while True:
                with lock:
                    batch = next(batches, None)
                if batch is None:
                    return
                answer_questions(own, sets.members, sets.starts, batch, self.width)
                if self._halted[0]:
                    return
                with lock:
                    take(batch)

        def poll() -> bool:
            with lock:
                return must_halt()

        self._halted[0] = must_halt()
        self._threads.run(work, self.jobs, poll, lambda: self._halted.fill(1))
        if self._halted[0] == TOO_DEEP:
            raise InputError(f"Some answers take over {DEEPEST} guesses, the search's limit.")

    def _new_workspace(self) -> Workspace:
        """Only the depths that are reached take up real memory."""
        game = self.game
        words = len(game.words)
        depths = min(words, DEEPEST) + 2
        most_parts = min(words, game.reply_count)
        return Workspace(
            rules=self._rules,
            weights=self.weights,
            table=self._in_use,
            halted=self._halted,
            words=np.empty((depths, words), np.uint32),
            parts=np.empty((depths, most_parts), workspace.PART),
            options=np.empty((depths, 2 * len(game.guesses)), np.int64),
            order=np.empty((depths, most_parts), np.uint32),
            legal=np.empty((depths, len(self._rules.allowed)), np.int64),
            replies=np.empty(words, np.uint32),
            counts=np.zeros(game.reply_count, np.int32),
            rows=np.empty(words, np.int64),
            small_weights=np.empty(words, np.int64),
            totals=np.empty(GUESSES_AT_ONCE, np.uint16),
        )


def _rules_of(game: Wordle, budget: Budget) -> tuple[Rules, Ints]:
    """The game as the kernels see it, and its guesses in their order."""
    replies = game.table(budget)
    variety = np.array([np.count_nonzero(np.bincount(row)[1:]) for row in replies])
    order = np.argsort(-variety, kind="stable")
    by_guess = replies[order]
    stride = math.ceil(len(order) / GUESSES_AT_ONCE) * GUESSES_AT_ONCE
    by_answer = aligned_zeros(len(game.words) * stride, replies.dtype)
    for start in range(0, len(order), 512):  # in strips, which stay in the cache
        strip = by_guess[start : start + 512]
        by_answer.reshape(-1, stride)[:, start : start + len(strip)] = strip.T

    # One word is found by the first guess, at most one for each reply by the second, and so on.
    branching = max(2, int(variety.max()))
    ranks = np.arange(len(game.words))
    found_by = np.cumsum(float(branching) ** np.arange(len(ranks).bit_length() + 1))
    # In practice every word but the first takes two guesses or more, and more in a larger set.
    levels = np.log(np.maximum(ranks, 1)) / np.log(branching)
    likely = np.where(ranks, 2 + LIKELY_GROWTH * levels**2, 1)
    clues = game.clues()[order]
    holders = np.zeros((clues.max(initial=0) + 1, len(order)), bool)
    holders[clues, np.arange(len(order))[:, None]] = True
    rules = Rules(
        by_guess=by_guess,
        by_answer=by_answer,
        stride=stride,
        guess_of=np.argsort(order)[game.guess_of],
        word_keys=word_keys(len(game.words)),
        fewest=np.searchsorted(found_by, ranks, "right") + 1,
        likely=(64 * likely).astype(np.int64),
        allowed=packed(np.full(len(order), game.mode != "candidates")).view(np.int64),
        largest_for_lanes=min(LARGEST_FOR_LANES, 4 * branching),
        is_symmetric=isinstance(game, AllCodes),
        clues=clues,
        holders=packed(holders).view(np.int64),
        clue_keys=np.random.default_rng(1).bit_generator.random_raw(len(holders)).view(np.int64),
    )
    return rules, order
