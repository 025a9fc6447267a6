from . import wordle
from .game.board import Board
from .game.distribution import Distribution
from .game.game import Game
from .nash.solve import Solution, iterate, solve
from .play.hints import Hint, hint
from .play.setting import Setting, set_up
from .players.climb.climb import Climb, climb
from .players.match import evaluate
from .proof.verify import Verification, verify
from .search.best_response import Response, best_response
from .strategy.claim import Claim, load_claim
from .strategy.evaluation import Evaluation
from .strategy.outline import miss_line, outline
from .studies.compare import Comparison, compare
from .studies.fair.fair import Fairness, fair
from .studies.hardest import Hardest, hardest
from .studies.tiers import Tiers, tiers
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
