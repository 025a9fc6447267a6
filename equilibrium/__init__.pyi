from . import wordle
from .analysis.compare import Comparison, compare
from .analysis.fair import Fairness, fair
from .analysis.hardest import Hardest, hardest
from .analysis.outline import miss_line, outline
from .analysis.setting import Setting, set_up
from .analysis.tiers import Tiers, tiers
from .choosers.climb import Climb, climb
from .game.board import Board
from .game.distribution import Distribution
from .game.evaluation import Evaluation
from .game.game import Game
from .game.storage import Claim, load_claim
from .guessers.optimal import Response, best_response
from .nash.solve import Solution, iterate, solve
from .nash.verify import Verification, verify
from .players.hints import Hint, hint
from .players.match import evaluate
from .support.errors import InputError, NoFitError
from .words.loading import load_words
from .words.wordlist import WordList

__version__: str
__all__ = [
    "Board", "Claim", "Climb", "Comparison", "Distribution", "Evaluation", "Fairness", "Game",
    "Hardest", "Hint", "InputError", "NoFitError", "Response", "Setting", "Solution", "Tiers",
    "Verification", "WordList", "best_response", "climb", "compare", "evaluate", "fair", "hardest",
    "hint", "iterate", "load_claim", "load_words", "miss_line", "outline", "set_up", "solve",
    "tiers", "verify", "wordle",
]  # fmt: skip
