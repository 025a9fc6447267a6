"""The defaults that the library and the command line share. Importing them costs nothing."""

FAIR_SECONDS = 300.0
FAIR_GAP = 0.01
SOLVE_GAP = 0.001
TIER_MARGIN = 0.3
WORDLE_WIDTH = 20
COMPARED_GUESSERS = "greedy,lookahead,entropy,pool,proportional,random"
LEVEL_TARGETS = (0.9, 0.7, 0.5)
SMALL_LIST = 1000  # words: few enough that knowing them all makes a different game
SMALL_GAME = 100  # words of one length: so few that any K is solved in a moment
PAGE_SECONDS = 120.0  # the time limit of `page`
