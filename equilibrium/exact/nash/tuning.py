"""The solver's tuning. None of it can make a bound wrong; it changes only how soon they close.

A *spread* is the distance between the guesser's bound and the estimate of the chooser's. A node's
*reach* is the chance that the guesser's average strategy gets there, and a move's *flow* is the
chance that it is played. A *sweep* is a search from every node that has enough reach. A move is
*idle* in a round in which its flow is tiny. Each comment says what a higher value does.
"""

# Learning
ITERATIONS = 50  # solves each restricted game more closely, but makes rounds longer
RETENTION = 0.5  # keeps more of earlier rounds in the averages: steadier, but slower
HARD_MARGIN = 0.1  # lets in words that cost this much less than the chooser's do
MOST_HARD_WORDS = 3000  # lets in more such words in one round
LEAST_SHARE = 1e-5  # drops a word that the chooser has given up sooner

# Searching
ROUGH_WIDTH = 2  # tries more letters at each position while the spread is rough
ROUGH_SPREAD = 0.06  # ends that stage sooner
WIDTH = 3  # tries more letters at each position afterwards
CHOOSER_TRIM = 0.3  # leaves more of the rarest words out of a search, per unit of spread
LEAST_REACH = 0.02  # searches narrowly from fewer nodes
EXACT_REACH = 0.005  # searches exactly from fewer nodes
EXACT_SPREAD = 0.06  # starts exact sweeps sooner: it is the spread at which they do
EXACT_INTERVAL = 16  # allows more rounds between two exact sweeps
MOST_NARROW_ROUNDS = 60  # waits longer for a small spread before searching exactly anyway
CHEAP_SEARCH = 1000  # goes on to the exact cost after longer searches for a mere bound
STUCK_SPREAD = 0.005  # starts sweeps sooner where only the guesser's bound is wanted

# Pruning
GAP_SHARE = 0.3  # counts more of the proved gap as spread, once there is one
RARE_FLOW = 1e-3  # leaves more of the guesser's rarest moves out, per unit of spread
IDLE_FLOW = 0.06  # counts more moves as idle, per unit of spread
LEAST_IDLE_FLOW = 1e-4  # counts more moves as idle when the spread is small
PATIENCE = 2  # keeps an idle move active for more rounds

# The linear program
FINE_GAP = 5e-5  # takes over from learning at a wider gap
FINE_SPREAD = 2e-3  # and at a wider spread
TINY_GAME = 20  # solves longer lists exactly, whatever the gap, by their words
LARGEST_PROGRAM = 10_000  # takes on larger games, by their moves

# Polishing
POLISH_ROUNDS = 9  # finds better play on ordinary words, in more time
MOST_POLISH_ROUNDS = 60  # does so in a small game, whose rounds are cheap
POLISH_WORK = 80_000  # counts larger games as small: it is their rounds times their moves
PRIOR_WEIGHT = 30.0  # starts with more weight on ordinary words, per unit of gap,
MOST_PRIOR_WEIGHT = 0.2  # and lets that weight grow further
PRIOR_STEP = 1.5  # changes that weight faster from one round to the next
POLISH_INTERVAL = 3  # searches among all the words in fewer of the rounds
