"""Writing a proof for each length, and the checker beside them."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.nash.checkpoints import SavedWork
from equilibrium.nash.solve import solve
from equilibrium.players.matchup import best_response
from equilibrium.players.registry import AnyChooser
from equilibrium.proof import checker, writing
from equilibrium.proof.sides import ticker
from equilibrium.studies.fair.fair import fair
from equilibrium.studies.lineup import Lengths, Lineup
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Stopwatch
from equilibrium.support.defaults import SOLVE_GAP
from equilibrium.support.errors import ContradictionError, InputError, option, require_choice
from equilibrium.support.files import PathLike, make_folder, write_atomically
from equilibrium.support.results import Result
from equilibrium.words.house_rules import Settings
from equilibrium.words.loading import Words, settled

SOLVING_SHARE = 0.5  # of the time
ROOMY_GAP = 0.04  # bounds this tight leave slack, which makes a proof far smaller


@dataclass(frozen=True, repr=False)
class ProofRow(Result):
    """One length's proof. `statement` is what the checker said of it, in `check_seconds`."""

    length: int
    words: int
    fair_misses: int | None
    proof_file: Path
    size: int
    check_seconds: float
    statement: str


@dataclass(frozen=True, repr=False)
class Proofs(Result):
    """`unfinished` says why each of the other lengths has no proof."""

    results: tuple[ProofRow, ...]
    unfinished: dict[int, str]
    checker_file: Path


def prove(
    words: Words = "english",
    lengths: Lengths = None,
    target: float = 0.5,
    claim: str = "fair",
    misses: int | None = None,
    chooser: AnyChooser = "listed",
    gap: float = SOLVE_GAP,
    out: PathLike = "results",
    scheduler: str | None = None,
    on_row: Callable[[ProofRow], None] = lambda row: None,
    **limits: Unpack[Settings],
) -> Proofs:
    """Write proofs into `out`/proofs, from the work saved in `out`, solving whatever is missing.

    The `claim` is `fair`, for the fair number; `equilibrium`, for the bounds of `solve` to that
    `gap`; or `response`, for the best that can be done against the `chooser`. The last two are for
    expected misses, or for the win probability at `misses`. No proof is written until it checks.
    """
    require_choice("claim", claim, ("fair", "equilibrium", "response"))
    if claim == "fair" and misses is not None:
        raise InputError(
            f"{option('misses')} goes with {option('claim', 'equilibrium')} or response."
        )
    (listed, budget), objective = settled(words, limits), Objective(misses)
    folder = make_folder(make_folder(out) / "proofs", inherit=True)
    copy = write_atomically(folder / "checker.py", Path(checker.__file__).read_bytes())
    wanted = Lineup(listed, lengths, [chooser if claim == "response" else "uniform"]).lengths()
    numbers: dict[int, int] = {}
    rows, unfinished = [], {}
    if claim == "fair":
        for fineness, part in ((math.inf, SOLVING_SHARE), (ROOMY_GAP, SOLVING_SHARE / 2)):
            found = fair(
                listed,
                wanted,
                "equilibrium",
                None,
                target,
                None,
                fineness,
                out,
                scheduler,
                **budget.share(part).limits,
            )
            numbers |= {row.length: row.fair_misses for row in found.results if row.proved}
            if target == 1:
                break

    def make(game: Game, time: Budget) -> dict[str, Any]:
        solving = time.share(SOLVING_SHARE).limits
        if claim == "equilibrium":
            if not (solution := solve(game, misses, gap, out=out, **solving)).converged:
                raise TimeoutError("time ran out")
            return writing.bounds_proof(solution, time)
        if claim == "fair" and target < 1:
            solved = SavedWork(out, game).equilibria()
            return writing.fair_proof(game, solved, numbers[game.length], target, time)
        if claim == "response":
            response = best_response(game, chooser, misses, out=out, **solving)
        else:
            every_word = np.ones(len(game.words))
            response = best_response(game, every_word, numbers[game.length], out=out, **solving)
        if not response.proved:
            raise TimeoutError("time ran out")
        if claim == "response":
            return writing.bounds_proof(response, time)
        return writing.sure_win_proof(response, numbers[game.length], time)

    for done, length in enumerate(reversed(wanted)):
        budget.report("Proving", f"length {length}", done / len(wanted))
        game, time = Game(listed, length), budget.share(1 if done == len(wanted) - 1 else 0.7)
        about = f"fair-{100 * target:g}" if claim == "fair" else f"{claim}-{objective.slug}"
        path = folder / f"length-{length}-{about}-{game.fingerprint[:8]}.json"
        try:
            row = _earlier(path, game, target, time) if claim == "fair" else None
            if row is None and claim == "fair" and length not in numbers:
                raise TimeoutError("time ran out before its fair number was settled")
            rows.append(row or _written(make(game, time), path, time))
            on_row(rows[-1])
        except TimeoutError as error:
            unfinished[length] = str(error)
    return Proofs(tuple(rows[::-1]), dict(sorted(unfinished.items())), copy)


def _earlier(path: Path, game: Game, target: float, budget: Budget) -> ProofRow | None:
    """A proof that is there already, if it checks and is about this very game."""
    with suppress(checker.RefusalError):
        watch, theorem = Stopwatch(), checker.check_file(path, None, ticker(budget))
        proof, statement = (
            json.loads(path.read_bytes()),
            writing.fair_statement(theorem.fair or 0, target),
        )
        if (proof["words"], proof["rules"], proof["statement"]) == (
            list(game.words),
            game.rules.options,
            statement,
        ):
            return _row(theorem, path, watch.seconds)
    return None


def _written(proof: dict[str, Any], path: Path, budget: Budget) -> ProofRow:
    text, watch = json.dumps(proof, ensure_ascii=False, separators=(",", ":")) + "\n", Stopwatch()
    if len(text.encode()) > checker.MOST_BYTES:
        raise TimeoutError("its proof is larger than the checker takes")
    try:
        theorem = checker.check(json.loads(text), ticker(budget))
    except checker.RefusalError as error:
        raise ContradictionError(f"The proof for {path.name} does not check: {error}.") from error
    seconds = watch.seconds
    return _row(theorem, write_atomically(path, text), seconds)


def _row(theorem: checker.Theorem, path: Path, seconds: float) -> ProofRow:
    size = path.stat().st_size
    return ProofRow(
        theorem.length, len(theorem.words), theorem.fair, path, size, seconds, theorem.text
    )
