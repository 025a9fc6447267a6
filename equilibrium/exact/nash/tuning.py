"""The solver's tuning. None of it can make a bound wrong; it changes only how soon they close.

A *spread* is the distance between the guesser's bound and the estimate of the chooser's. A node's
*reach* is the chance that the guesser's average strategy gets there, and a move's *flow* is the
chance that it is played. A *sweep* is a search from every node that has enough reach. A move is
*idle* in a round in which its flow is tiny.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """Each comment says what a higher value does."""

    # Learning
    iterations: int = 30  # solves each restricted game more closely, but makes rounds longer
    retention: float = 0.5  # keeps more of earlier rounds in the averages: steadier, but slower
    hard_margin: float = 0.1  # lets in words that cost this much less than the chooser's do
    most_hard_words: int = 3000  # lets in more such words in one round
    least_share: float = 1e-5  # drops a word that the chooser has given up sooner

    guesser_inertia: float = 1.0  # keeps a resumed guesser nearer to its saved strategy
    chooser_inertia: float = 1000.0  # keeps a resumed chooser nearer to its own

    # Searching
    rough_width: int = 2  # tries more letters at each position while the spread is rough
    rough_spread: float = 0.06  # ends that stage sooner
    width: int = 3  # tries more letters at each position afterwards
    chooser_trim: float = 0.3  # leaves more of the rarest words out of a search, per unit of spread
    least_reach: float = 0.02  # searches from fewer nodes when the spread is small,
    rough_reach: float = 0.03  # and when it is large
    exact_reach: float = 0.05  # searches exactly from fewer nodes
    few_words: int = 64  # counts a larger chooser as a few words,
    few_words_reach: float = 0.5  # against which it searches from fewer nodes
    wide_width: int = 6  # tries more letters in a sweep that stands in for an exact one,
    wide_sweeps: int = 2  # and lets more sweeps do so
    exact_spread: float = 0.06  # starts exact sweeps sooner: it is the spread at which they do
    # The next one is due as soon as either of these is reached, so raise both to make them rarer.
    exact_interval: int = 12  # allows more rounds between two exact sweeps
    exact_ratio: float = 1.0  # allows more narrow work between them, per unit of the last one's
    clear_lead: float = 0.03  # needs a higher estimate before it tries for a proof out of turn
    most_narrow_rounds: int = 60  # waits longer for a small spread before searching exactly anyway
    cheap_search: int = 1000  # goes on to the exact cost after longer searches for a mere bound
    stuck_spread: float = 0.02  # starts sweeps sooner where only the guesser's bound is wanted

    # Pruning
    gap_share: float = 0.3  # counts more of the proved gap as spread, once there is one
    rare_flow: float = 1e-3  # leaves more of the guesser's rarest moves out, per unit of spread
    idle_flow: float = 0.06  # counts more moves as idle, per unit of spread
    least_idle_flow: float = 1e-4  # counts more moves as idle when the spread is small
    patience: int = 2  # keeps an idle move active for more rounds

    # The linear program
    fine_gap: float = 2e-4  # takes over from learning at a wider gap
    fine_spread: float = 2e-3  # and at a wider spread
    tiny_game: int = 20  # solves longer lists exactly, whatever the gap, by their words
    largest_program: int = 10_000  # takes on larger games, by their moves

    # Polishing
    polish_rounds: int = 9  # finds better play on ordinary words, in more time
    most_polish_rounds: int = 60  # does so in a small game, whose rounds are cheap
    polish_work: int = 80_000  # counts larger games as small: it is their rounds times their moves
    prior_weight: float = 30.0  # starts with more weight on ordinary words, per unit of gap,
    most_prior_weight: float = 0.2  # and lets that weight grow further
    prior_step: float = 1.5  # changes that weight faster from one round to the next
    polish_width: int = 4  # tries more letters at each position
    polish_reach: float = 0.02  # searches from fewer nodes
    polish_interval: int = 3  # searches among all the words in fewer of the rounds


TUNING = Tuning()
