from . import report as report, wordle as wordle
from .climb.api import climb as climb, climbs as climbs
from .climb.result import Climb as Climb, Climbs as Climbs, Step as Step
from .game.board import Board as Board
from .game.distribution import Distribution as Distribution
from .game.game import Game as Game
from .game.interval import Interval as Interval
from .game.objective import Objective as Objective
from .game.positions import Positions as Positions
from .game.workspace import Workspace as Workspace
from .nash.driver import Bounds as Bounds, Solution as Solution
from .nash.solve import iterate as iterate, solve as solve
from .play.coach import Lesson as Lesson
from .play.hints import Hint as Hint, hint as hint
from .play.live import GuessingGame as GuessingGame, SecretGame as SecretGame
from .play.setting import Setting as Setting, set_up as set_up
from .players.guessers.human import Human as Human
from .players.matchup import best_response as best_response, choose as choose, evaluate as evaluate
from .players.people.fitted import FittedModel as FittedModel, load_model as load_model
from .players.people.model import HumanModel as HumanModel
from .players.people.people import People as People
from .proof.verify import ProofCheck as ProofCheck, Verification as Verification
from .search.best_response import Response as Response
from .strategy.claim import Claim as Claim, load_claim as load_claim
from .strategy.evaluation import (
    Evaluation as Evaluation,
    Sample as Sample,
    WordResult as WordResult,
)
from .strategy.outline import Branch as Branch, miss_line as miss_line, outline as outline
from .strategy.strategy import (
    Edges as Edges,
    Moves as Moves,
    Option as Option,
    Spot as Spot,
    Strategy as Strategy,
)
from .studies.calibration.calibrate import (
    Calibration as Calibration,
    calibrate as calibrate,
)
from .studies.calibration.trials import Trial as Trial
from .studies.compare import Comparison as Comparison, Pairing as Pairing, compare as compare
from .studies.entries import RatedEntry as RatedEntry
from .studies.fair.fair import fair as fair
from .studies.fair.rows import (
    AnyLength as AnyLength,
    Fairness as Fairness,
    FairRow as FairRow,
    Provenance as Provenance,
    Verdict as Verdict,
)
from .studies.hardest import Hardest as Hardest, HardestRow as HardestRow, hardest as hardest
from .studies.levels import Levels as Levels, levels as levels
from .studies.openers import OpenerRow as OpenerRow, Openers as Openers, openers as openers
from .studies.prove import ProofRow as ProofRow, Proofs as Proofs, prove as prove
from .studies.tiers import Tiers as Tiers, tiers as tiers
from .studies.verify import verify as verify
from .studies.win_rates import Level as Level
from .support.budget import Limits as Limits, Update as Update
from .support.errors import (
    ContradictionError as ContradictionError,
    InputError as InputError,
    NoFitError as NoFitError,
)
from .support.files import write_atomically as write_atomically
from .support.status import Status as Status
from .web.opponent import Opponent as Opponent, OpponentLevel as OpponentLevel, export as export
from .web.page import page as page
from .wordle.verifying import WordleVerification as WordleVerification
from .words.house_rules import CommonOptions as CommonOptions, HouseRules as HouseRules
from .words.loading import load_words as load_words
from .words.options import ReadOptions as ReadOptions
from .words.reader.entries import Entry as Entry, LeftOut as LeftOut
from .words.refusal import Reading as Reading, ReadingError as ReadingError
from .words.spelling import Spelling as Spelling
from .words.wordlist import Dropped as Dropped, WordList as WordList

__version__: str
