"""The solver's constants. None of them can make a bound false. Costs are in mean guesses."""

from dataclasses import dataclass
from typing import NamedTuple


class Stage(NamedTuple):
    width: int  # the guesses tried in each position. With 4, an opener can look 0.015 too dear
    smoothing: float  # the old chooser's share in the next. More leaves it fewer blind spots
    distance: float  # from the estimate to the upper bound, at which the next stage begins


@dataclass(frozen=True)
class Tuning:
    stages: tuple[Stage, ...] = (Stage(16, 0.3, 0.02), Stage(64, 0.5, 0.002), Stage(96, 0.8, 0.0))
    stalled_rounds: int = 8  # without progress, which also end a stage

    # Learning.
    iterations: int = 1200  # a round. More settle the strategies better, and take longer
    chooser_inertia: float = 1.0  # more makes the chooser steadier, and the upper bound slower
    guesser_inertia: float = 0.1  # on resuming. More keeps it nearer to its saved strategy
    largest_program: int = 3000  # moves. A smaller game is solved exactly, by a linear program

    # The search for better moves.
    least_reach: float = 1e-4  # a position that comes up less often is not searched again
    scouts: int = 150  # openers outside the game that are tried in a round. More find one sooner
    swept: int = 4000  # openers that are tried before a proof. More make it likelier to succeed
    margin: float = 0.002  # an opener that is this close to the best is let in
    newcomers: int = 12  # openers a round at most. More make the game grow faster
    swept_newcomers: int = 60  # the same, before a proof

    # Keeping the game small.
    least_flow: float = 1e-5  # a move that is played less, and is not best, is idle
    patience: int = 3  # idle rounds, after which a move is dropped

    # The proof.
    learnt_share: float = 0.4  # of the gap, to which learning goes. Less makes the proof safer
    dropped_share: float = 0.03  # of the gap: the weight of rare answers that the proof leaves out


TUNING = Tuning()
