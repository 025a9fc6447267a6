"""Writing a proof for each length, and the checker beside them."""

from __future__ import annotations

import gc
import hashlib
import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Unpack

import msgspec
from joblib.externals.loky import get_reusable_executor

from equilibrium.choosers.chooser import AnyChooser, choosers_for
from equilibrium.choosers.matchup import best_response
from equilibrium.exact.nash.solve import Solution, solve
from equilibrium.exact.proof import checker, writing
from equilibrium.exact.search.best_response import Response
from equilibrium.fair.compiling import compile_kernels
from equilibrium.fair.equilibria import EquilibriumTask
from equilibrium.fair.result import Verdict, verdict_of
from equilibrium.fair.schedule import Schedule
from equilibrium.fair.tasks import ANY_GAP, RowTask, SureWinTask
from equilibrium.game.claim import Claim
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.guessers.setup import Lengths, Setup
from equilibrium.support import errors
from equilibrium.support.cluster import connected
from equilibrium.support.errors import ContradictionError, option
from equilibrium.support.files import PathLike, write_files
from equilibrium.support.limits import Budget, Stopwatch
from equilibrium.support.results import OUT, SOLVE_GAP, Fields, Result, documented
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words
from equilibrium.words.wordlist import WordList

CLUSTER_SHARE = 0.6  # for settling the fair numbers on a cluster
LENGTH_SHARE = 0.7  # for one length, while others wait
SOLVING_SHARE = 0.6  # of that, for solving; the rest is for finding its claims and checking them

LARGE_PROOF = 150_000  # bytes, from which a check pays for a process of its own
IDLE_SECONDS = 5  # after which such a process ends

OUT_OF_TIME = "time ran out before its fair number was settled"
ON_THE_EDGE = "the target is at the very edge of a tie between two numbers, so move it a little"


class ProofRow(Result):
    """One length's proof."""

    length: int
    words: int
    fair_misses: int | None  # the fair number, if that is what it proves
    proof_file: Path  # where it is
    size: int  # in bytes
    check_seconds: float  # the time that the checker took
    statement: str  # what the checker said
    too_easy: bool = False  # whether no number is fair, so that `fair_misses` is only the nearest


class Proofs(Result):
    """The proofs of a list."""

    results: tuple[ProofRow, ...]
    unfinished: dict[int, str]  # for each length that has none, the reason
    checker_file: Path  # the program that checks them


@documented
def prove(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    target: float = 0.5,
    claim: str = "fair",
    misses: int | None = None,
    chooser: AnyChooser = "listed",
    gap: float = SOLVE_GAP,
    out: PathLike = OUT,
    scheduler: str | None = None,
    on_row: Callable[[ProofRow], None] | None = None,
    **options: Unpack[CommonOptions],
) -> Proofs:
    """Write a proof for each length, and a small checker that needs only Python.

    It uses the work saved in `out`, and solves whatever is missing. No proof is written until it
    has been checked.

    Args:
        target: The guesser's win rate that the fair number comes nearest to.
        claim: "fair" for the fair number, "equilibrium" for the bounds of `solve`, or "response"
            for the value of `best_response`.
        misses: For the last two claims: prove the win probability at this K, and not the expected
            misses.
        gap: For an equilibrium: how close its bounds must be.
        out: The folder of the saved work. The proofs go into `proofs` within it.
        on_row: It is called with each `ProofRow` in turn, once its file is written.

    >>> [row] = eq.prove(["bill", "fill", "hill", "mill"]).results
    >>> row.fair_misses, eq.verify(row.proof_file).valid
    (2, True)
    """
    errors.require_choice("claim", claim, ("fair", "equilibrium", "response"))
    errors.require_win_rate("target", target)
    is_usual_chooser = isinstance(chooser, str) and chooser == "listed"
    needs = option("claim")
    errors.refuse_idle(f"{needs} fair", claim != "fair", target=target != 0.5, scheduler=scheduler)
    errors.refuse_idle(f"{needs} equilibrium or response", claim == "fair", misses=misses)
    errors.refuse_idle(f"{needs} equilibrium", claim != "equilibrium", gap=gap != SOLVE_GAP)
    errors.refuse_idle(f"{needs} response", claim != "response", chooser=not is_usual_chooser)
    setup = Setup(words, lengths, [], {**options, "out": out})
    wanted = setup.lengths(*choosers_for(setup, chooser if claim == "response" else "uniform"))
    compile_kernels(setup.budget)
    played = "".join(f"{word}\n" for length in wanted for word in setup.words.of_length(length)[0])
    program = Path(checker.__file__).read_bytes()
    write_files(out, {"proofs/checker.py": program, "proofs/words.txt": played})

    writer = _Writer(setup.words, Path(out), claim, target, Objective(misses), chooser, gap)
    if claim == "fair":
        [adversary] = choosers_for(setup, "equilibrium")
        kind = SureWinTask if target == 1 else partial(EquilibriumTask, target=target)
        writer.tasks = {length: kind(setup.scenario(length), adversary) for length in wanted}
        time = setup.budget.share(CLUSTER_SHARE)
        with connected(scheduler, time.deadline) as cluster:
            if cluster:
                Schedule(list(writer.tasks.values()), time, cluster, lambda _: None).run(ANY_GAP)
    outcomes = {}
    for length, outcome in writer.write_all(wanted, setup.budget):
        outcomes[length] = outcome
        if on_row and isinstance(outcome, ProofRow):
            on_row(outcome)
    return Proofs(
        results=tuple(one for n in wanted if isinstance(one := outcomes[n], ProofRow)),
        unfinished={n: why for n in wanted if isinstance(why := outcomes[n], str)},
        checker_file=Path(out, "proofs", "checker.py"),
    )


@dataclass
class _Writer:
    """One run of `prove`."""

    words: WordList
    out: Path
    claim: str
    target: float
    objective: Objective
    chooser: AnyChooser
    gap: float
    tasks: dict[int, RowTask] = field(default_factory=dict)  # by length, for the fair numbers
    lanes: int = 1  # lengths that are worked on side by side

    def write_all(self, lengths: list[int], budget: Budget) -> Iterator[tuple[int, ProofRow | str]]:
        """Each length with its proof, or with the reason that it has none."""
        if self.claim == "fair" and self.target < 1:  # the other searches keep every core busy
            self.lanes = min(budget.jobs, len(lengths))
        # Short words take longest. They go first so that no core idles at the end, if time allows.
        queue = sorted(lengths, reverse=self.lanes == 1 or budget.deadline.remaining < math.inf)

        def attempt(length: int, time: Budget) -> tuple[int, ProofRow | str]:
            time.report("Proving", f"length {length}", queue.index(length) / len(queue))
            try:
                return length, self._row(length, time)
            except TimeoutError as error:
                return length, str(error)

        return budget.in_lanes(attempt, queue, self.lanes, LENGTH_SHARE)

    def _row(self, length: int, budget: Budget) -> ProofRow:
        solving = budget.share(SOLVING_SHARE)
        options: Fields = {"misses": self.objective.misses, "out": self.out, **solving.limits}
        if self.claim == "fair":
            return self._fair_row(self.tasks.pop(length), solving, budget)
        game = Game(self.words, length)
        solved: Response | Solution
        if self.claim == "equilibrium":
            solved = solve(game, gap=self.gap, **options)
        else:
            solved = best_response(game, self.chooser, **options)
        return self._write(game, writing.bounds_proof(_finished(solved), budget), budget)

    def _fair_row(self, task: RowTask, solving: Budget, budget: Budget) -> ProofRow:
        game = task.scenario.game
        task.work(ANY_GAP, solving)
        verdict = verdict_of(task.curve, [task])
        number = verdict.fair_misses
        if verdict.proved:
            writing.make_room(task.drivers, number, self.target, solving)
        task.conclude()
        if not verdict.proved:
            raise TimeoutError(OUT_OF_TIME if solving.deadline.passed else ON_THE_EDGE)
        if row := self._found_again(game, verdict, budget):
            return row
        if self.target == 1:
            winning = best_response(game, "uniform", misses=number, **solving.limits)
            proof = writing.sure_win_proof(_finished(winning), number, budget)
        else:
            solved = {misses: driver.claim() for misses, driver in task.drivers.items()}
            proof = writing.fair_proof(game, solved, number, self.target, budget)
        return self._write(game, proof, budget)

    def _path(self, game: Game) -> Path:
        detail = f"{100 * self.target:g}" if self.claim == "fair" else self.objective.slug
        if self.claim == "response" and isinstance(self.chooser, str) and self.chooser != "listed":
            detail += "-" + re.sub(r"\W+", "-", Path(self.chooser).name)[:40]
        name = f"length-{game.length}-{self.claim}-{detail}-{game.fingerprint[:8]}.json"
        return self.out / "proofs" / name

    def _found_again(self, game: Game, verdict: Verdict, budget: Budget) -> ProofRow | None:
        """A proof that is there already, if it checks and is of this game."""
        path = self._path(game)
        with suppress(FileNotFoundError, checker.RefusalError):
            text = path.read_bytes()
            row = self._check(text, path, budget)
            proof = json.loads(text)
            is_same = (proof["words"], proof["rules"]) == (list(game.words), game.rules.options)
            statement = writing.fair_statement(verdict.fair_misses, self.target)
            if is_same and proof["statement"] == statement and row.too_easy == verdict.too_easy:
                return row
        return None

    def _write(self, game: Game, proof: writing.Proof, budget: Budget) -> ProofRow:
        path = self._path(game)
        if self.claim == "response":  # two choosers may share a name
            weights = json.dumps(proof["choosers"][0]["weights"]).encode()
            path = path.with_stem(f"{path.stem}-{hashlib.sha256(weights).hexdigest()[:8]}")
        text = msgspec.json.encode(proof) + b"\n"
        try:
            row = self._check(text, path, budget)
        except checker.TooLargeError as error:
            raise TimeoutError("its proof is larger than the checker takes") from error
        except checker.RefusalError as error:
            raise ContradictionError(f"The proof {path.name} does not check: {error}.") from error
        write_files(self.out, {f"proofs/{path.name}": text})
        return row

    def _check(self, text: bytes, path: Path, budget: Budget) -> ProofRow:
        """The checker is plain Python, and would hold up other lanes unless it had a process."""
        watch = Stopwatch()
        tick = replace(budget, progress=None, current_jobs=None).require  # which can be pickled
        check = partial(checker.check_bytes, text, tick)
        if self.lanes > 1 and len(text) >= LARGE_PROOF:
            pool = get_reusable_executor(self.lanes, timeout=IDLE_SECONDS, initializer=gc.disable)
            check = pool.submit(check).result
        theorem = check()
        return ProofRow(
            length=theorem.length,
            words=len(theorem.words),
            fair_misses=theorem.fair,
            proof_file=path,
            size=len(text),
            check_seconds=watch.seconds,
            statement=theorem.text,
            too_easy=theorem.too_easy,
        )


def _finished(result: Response | Solution) -> Claim:
    if not result.proved:
        raise TimeoutError("time ran out")
    return result
