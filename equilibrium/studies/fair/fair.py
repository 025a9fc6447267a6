"""The fair number of misses for each length: the K that gives the guesser an even chance."""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Unpack

from equilibrium import __version__
from equilibrium.players.arena import Arena
from equilibrium.players.chooser import Chooser
from equilibrium.players.choosers.equilibrium import Equilibrium
from equilibrium.players.guesser import Guesser
from equilibrium.players.guessers.optimal import Optimal
from equilibrium.players.registry import AnyChooser, AnyGuesser, guesser_for, several
from equilibrium.studies.fair.cluster import Cluster
from equilibrium.studies.fair.curve import WinCurve
from equilibrium.studies.fair.equilibria import EquilibriumTask
from equilibrium.studies.fair.replays import ReplayTask
from equilibrium.studies.fair.responses import ResponseTask
from equilibrium.studies.fair.rows import Fairness, FairRow, Provenance, row_of, verdict_of
from equilibrium.studies.fair.schedule import Schedule
from equilibrium.studies.fair.sure_wins import SureWinTask
from equilibrium.studies.fair.task import RowTask
from equilibrium.studies.levels import level_for_people
from equilibrium.studies.lineup import Lengths, Lineup
from equilibrium.support.clock import Stopwatch
from equilibrium.support.defaults import FAIR_GAP, FAIR_SECONDS, SMALL_LIST
from equilibrium.support.errors import InputError, option, require_amount
from equilibrium.support.files import PathLike
from equilibrium.words.house_rules import Settings
from equilibrium.words.loading import Words, settled


def fair(
    words: Words = "english",
    lengths: Lengths = None,
    choosers: AnyChooser | Sequence[AnyChooser] | None = None,
    guesser: "AnyGuesser | None" = None,
    target: float = 0.5,
    vocabulary: Words | None = None,
    gap: float = FAIR_GAP,
    out: PathLike | None = None,
    scheduler: str | None = None,
    seed: int = 0,
    games: int | None = None,
    on_row: Callable[[FairRow], None] = lambda row: None,
    people: bool = False,
    **limits: Unpack[Settings],
) -> Fairness:
    """Find each length's fair number, within 300 s unless `time_limit` says otherwise.

    By default the optimal guesser faces `climb` and `equilibrium`. With a `vocabulary` the default
    guesser is greedy, and for any guesser but the optimal one the default chooser is `listed`.
    Time goes first to the fair numbers in doubt, and then to bounds wider than `gap` around them.
    Work is saved in `out`, and resumed from there. `on_row` hears of each row once.
    A `target` of 1 asks for the least K at which every word is won.
    With `people`, a small list also gets the number for the model of ordinary players.
    """
    if not 0 < target <= 1:
        raise InputError(f"{option('target')} is a win rate up to 1, such as 0.7, not {target:g}.")
    require_amount("gap", gap)
    watch, (words, budget) = Stopwatch(), settled(words, limits, FAIR_SECONDS)
    allowed = budget.deadline.remaining
    usual = "optimal" if vocabulary is None else "greedy"
    player = guesser_for(usual if guesser in (None, "") else guesser)
    usual = "climb,equilibrium" if isinstance(player, Optimal) and vocabulary is None else "listed"
    usual = "equilibrium" if target == 1 and usual != "listed" else usual
    named = [] if choosers is None else several(choosers)
    lineup = Lineup(words, lengths, named or several(usual), [player], vocabulary, out, seed, games)

    # The overall number also needs the lengths that get no row.
    fixed = next((chooser for chooser in lineup.choosers if chooser.weighted), None)
    shares = lineup.shares(fixed, lineup.playable(fixed)) if fixed else {}
    shown = [(n, chooser) for chooser in lineup.choosers for n in lineup.lengths(chooser)]
    hidden = [(n, fixed) for n in shares if fixed and (n, fixed) not in shown]
    tasks, arenas = {}, cache(lineup.arena)
    for length, chooser in sorted(shown + hidden, key=lambda pair: -pair[0]):
        budget.report("Preparing", f"length {length}")
        tasks[length, chooser] = _task(arenas(length).twin(), chooser, player, target)

    def announce(key: tuple[int, Chooser]) -> None:
        if key in shown:
            on_row(row_of(tasks[key]))

    def mixture() -> tuple[WinCurve, list[RowTask]]:
        parts = [tasks[length, fixed] for length in shares if fixed]
        return WinCurve.mixture((shares[one.arena.length], one.curve) for one in parts), parts

    alone = sorted(set(lineup.playable(lineup.choosers[0])) - {length for length, _ in shown})
    is_wanted = people and player.knows_list and len(words) <= SMALL_LIST
    for_people = level_for_people(words, target, seed, budget.share(0.2)) if is_wanted else None
    is_played_out = any(isinstance(one, ReplayTask) for one in tasks.values())
    # A user's function need not be safe on threads, and a sure win is one long search.
    lanes = 1 if is_played_out or target == 1 else budget.jobs
    with Cluster(scheduler) if scheduler else nullcontext() as cluster:
        schedule = Schedule(tasks, budget, lanes, cluster, announce)
        schedule.play(math.inf)
        asked: set[int] = set()
        while fixed and not (doubts := mixture()[0].doubts(target)) <= asked:
            asked |= doubts  # every length needs bounds at the K that decide the overall number
            for task in mixture()[1]:
                task.extra |= doubts
            schedule.play(math.inf)
        schedule.play(gap)
    schedule.finish()
    options = (
        {
            "words": words.name,
            "lengths": sorted({length for length, _ in shown}),
            "choosers": [chooser.name for chooser in lineup.choosers],
            "guesser": player.name,
            "target": target,
            "vocabulary": lineup.vocabulary and lineup.vocabulary.name,
            "gap": gap if gap < math.inf else None,
            "games": games,
            "time_limit": round(allowed, 1) if allowed < math.inf else None,
            "jobs": budget.jobs,
            "memory": budget.memory,
        }
        | words.spelling.options
        | words.rules.options
    )
    digests = {
        length: tasks[length, chooser].arena.game.fingerprint
        for length, chooser in sorted(shown, key=lambda pair: pair[0])
    }
    timed_out = any(one.timed_out or one.wanted(gap) for one in tasks.values())
    return Fairness(
        tuple(row_of(tasks[key]) for key in sorted(shown, key=lambda pair: pair[0])),
        verdict_of(*mixture()) if fixed else None,
        lineup.words.name,
        player.name,
        lineup.vocabulary.name if lineup.vocabulary else None,
        target,
        watch.seconds,
        tuple(words.counts),
        words.rules,
        tuple(word for n in alone for word in words.of_length(n)[0]),
        player.knows_list and vocabulary is None,
        for_people,
        Provenance(__version__, seed, options, digests, timed_out),
    )


def _task(arena: Arena, chooser: Chooser, guesser: Guesser, target: float) -> RowTask:
    """Optimal play has bounds that spare most of the work. Any other is played out."""
    arena.ranks_words = False
    if arena.vocabulary is None and guesser.is_optimal_against(chooser):
        if target == 1 and chooser.keeps_word:
            return SureWinTask(arena, chooser)
        if isinstance(chooser, Equilibrium):
            return EquilibriumTask(arena, chooser, target)
        if not chooser.depends_on_misses:
            return ResponseTask(arena, chooser, target)
    return ReplayTask(arena, chooser, guesser, target)
