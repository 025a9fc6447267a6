from . import report as report, wordle as wordle
from .app.hints import Hint as Hint, hint as hint
from .app.live import GuessingGame as GuessingGame, SecretGame as SecretGame
from .app.opponent import Opponent as Opponent, OpponentLevel as OpponentLevel, export as export
from .app.page import page as page
from .app.setting import Setting as Setting, set_up as set_up
from .app.worksheet import Worksheet as Worksheet, worksheet as worksheet
from .choosers.matchup import (
    Responses as Responses,
    best_response as best_response,
    choose as choose,
    evaluate as evaluate,
    win_curve as win_curve,
)
from .climb.result import Climb as Climb, Climbs as Climbs, Step as Step
from .climb.running import climb as climb, climbs as climbs
from .compare.compare import Comparison as Comparison, Pairing as Pairing, compare as compare
from .compare.hardest import Hardest as Hardest, HardestRow as HardestRow, hardest as hardest
from .compare.openers import OpenerRow as OpenerRow, Openers as Openers, openers as openers
from .compare.tiers import Tiers as Tiers, tiers as tiers
from .compare.tree import Tree as Tree, tree as tree
from .exact.branches import Branch as Branch
from .exact.nash.solve import (
    Bounds as Bounds,
    Solution as Solution,
    iterate as iterate,
    solve as solve,
)
from .exact.report import miss_line as miss_line, outline as outline
from .exact.search.best_response import Response as Response
from .fair.fair import fair as fair
from .fair.prove import ProofRow as ProofRow, Proofs as Proofs, prove as prove
from .fair.result import (
    AnyLength as AnyLength,
    Fairness as Fairness,
    FairRow as FairRow,
    Provenance as Provenance,
    Verdict as Verdict,
)
from .game.board import Board as Board
from .game.claim import Claim as Claim, Verification as Verification, load_claim as load_claim
from .game.distribution import Distribution as Distribution
from .game.evaluation import Evaluation as Evaluation, Sample as Sample, WordResult as WordResult
from .game.game import Game as Game
from .game.objective import Interval as Interval, Objective as Objective
from .game.strategy import Strategy as Strategy
from .people.bands import RatedEntry as RatedEntry
from .people.calibration.calibrate import (
    Calibration as Calibration,
    Trial as Trial,
    calibrate as calibrate,
)
from .people.human import Human as Human, People as People
from .people.levels import Levels as Levels, levels as levels
from .people.model import (
    FittedModel as FittedModel,
    HumanModel as HumanModel,
    load_model as load_model,
)
from .people.rates import Level as Level
from .support.errors import (
    ContradictionError as ContradictionError,
    InputError as InputError,
    NoFitError as NoFitError,
)
from .support.limits import Limits as Limits, Update as Update
from .support.results import Status as Status
from .verify import verify as verify
from .words.house_rules import HouseRules as HouseRules
from .words.letters import Spelling as Spelling
from .words.loading import load_words as load_words
from .words.options import (
    Reading as Reading,
    ReadingError as ReadingError,
    ReadOptions as ReadOptions,
)
from .words.reader.account import Entry as Entry, LeftOut as LeftOut
from .words.wordlist import Dropped as Dropped, WordList as WordList

__version__: str
