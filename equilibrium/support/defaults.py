"""The defaults that the library and the command line share. Importing them costs nothing."""

from pathlib import Path

OUT = Path("results")  # where files and saved work go
FAIR_SECONDS = 300.0  # the time limit of `fair`
PAGE_SECONDS = 120.0  # the time limit of `page`
FAIR_GAP = 0.01  # how close `fair` brings the bounds on the win probability at the fair number
SOLVE_GAP = 0.001  # how close `solve` brings its bounds
TIER_MARGIN = 0.3  # the lead by which a letter ends its tier
WORDLE_WIDTH = 20  # the guesses that Wordle's narrow searches try at each position
COMPARED_GUESSERS = "greedy,lookahead,entropy,pool,proportional,random"
LEVEL_TARGETS = (0.9, 0.7, 0.5)  # the win rates of an easy, a medium and a hard game
FEW_GAMES = 100  # in a log. With fewer, the stock model still counts for over a fifth of the fit
SMALL_LIST = 1000  # words: few enough that knowing them all makes a different game
SMALL_GAME = 100  # words of one length: so few that any K is solved in a moment
RARE_LETTER = 0.005  # where a mixed move is shown, a letter with a smaller chance is left out
SHOWN_OPENERS = 20  # the best of Wordle's, which are listed
WORDLE_GAP = 0.01  # how close `wordle solve` brings its bounds on the mean number of guesses
