"""The fit itself: first to the letters that were played, and then to the games' outcomes.

Each step finds the likeliest parameters under a normal prior. docs/methods.md gives the reasons.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.optimize import approx_fprime, lsq_linear, minimize

from equilibrium.people.calibration.log import Ending, LoggedGame
from equilibrium.people.human import People
from equilibrium.people.kernel import GRADES
from equilibrium.people.model import LIMITS, HumanModel
from equilibrium.support.arrays import Floats
from equilibrium.support.limits import Budget

STOCK = HumanModel()

# The prior's standard deviations: how far a group of players may well be from the stock model.
# `familiar` and `largest` have none. They would change the odds of recall just as `recall` does.
# Those of habit come last, so that the others' slopes can reuse habit's chances.
SPREADS = {
    "recall": 3.0, "cue": 4.0, "crowding": 0.3, "choice": 0.3, "in_order": 0.2, "skill": 1.0,
    "frequency": 0.4, "neighbours": 0.3, "vowels": 1.0, "alphabet": 1.0,
}  # fmt: skip
MOST_TRACED = 20_000  # games whose letters are scored. Of more, an even sample says as much
LEAST_GAIN = 0.002  # in log-likelihood, below which the fit to the guesses ends
NUDGE = 1e-6  # by which a slope is measured
HALF_WEIGHT_GAMES = 50  # with this many, the model goes half way from the stock one to the fit

# The fit to the outcomes simulates players whose log odds of recall are moved by each of these.
OFFSETS = np.linspace(-22.5, 15, 16)
GAMES_AN_OFFSET = 40_000
MOVES = (-15.0, 7.5)  # so that the most and the least skilled grades stay among the offsets
RAREST_OUTCOME = 1e-4  # the least chance of one that no simulated game had
BY_CHANCE = 2.3  # two needless parameters gain this much log-likelihood in one log of ten
TINY = 1e-300  # in place of a chance of 0, which has no logarithm

NO_LIMIT = -1  # the column of win rates in which every game is won
FEWEST_GAMES = 5  # simulated on each word: one for each grade


class Prior(NamedTuple):
    """Where a fit starts, how strongly it is held there, and each parameter's least and most."""

    centre: HumanModel = STOCK
    weight: float = 1.0
    limits: Mapping[str, tuple[float, float]] = LIMITS


def weight_of(games: int) -> float:
    """How much a log of that size counts against the stock model.

    The prior alone would trust a small log too far. Ten games hold a hundred guesses, but they may
    all be one person's on one day.
    """
    return games**2 / (games**2 + HALF_WEIGHT_GAMES**2)


def fit(games: Sequence[LoggedGame], seed: int, budget: Budget, effort: float) -> HumanModel:
    """The model for those games. If time runs out, it is the best so far.

    `effort` is the share of the usual games that it simulates.
    """
    model = STOCK
    if any(game.letters for game in games):
        model = fit_to_guesses(games, Prior(), budget)
    if games:
        model = fit_to_outcomes(games, Prior(model), seed, budget, effort)
    return _between(STOCK, model, weight_of(len(games)))


class Guesses:
    """The letters of some games, ready to be scored under any model."""

    def __init__(self, games: Sequence[LoggedGame], share: float = 1.0) -> None:
        """It takes at most that share of MOST_TRACED games."""
        by_people: dict[People, list[LoggedGame]] = defaultdict(list)
        traced = [game for game in games if game.letters]
        for game in traced[:: math.ceil(len(traced) / (share * MOST_TRACED)) or 1]:
            by_people[game.people].append(game)
        self._turns = {
            people: people.turns([(game.word, game.letters) for game in own])
            for people, own in by_people.items()
        }
        lengths = [len(game.letters) for own in by_people.values() for game in own]
        self._firsts = np.cumsum([0, *lengths[:-1]])  # each game's first turn
        self.count = sum(lengths)

    def log_likelihood(self, model: HumanModel) -> float:
        return float(self.by_game(model).sum()) if self.count else 0.0

    def by_game(self, model: HumanModel) -> Floats:
        """Each game's log-likelihood. Its player may be of any grade."""
        turns = self._turns.items()
        parts = [people.following(model).turn_chances(own) for people, own in turns]
        by_grade = np.multiply.reduceat(np.concatenate(parts), self._firsts)
        return np.asarray(np.log(by_grade.mean(axis=1) + TINY))


def fit_to_guesses(games: Sequence[LoggedGame], prior: Prior, budget: Budget) -> HumanModel:
    """Newton's method, with the curvature taken from the spread of the games' own slopes.

    That is due to Berndt, Hall, Hall and Hausman (1974). It counts in the prior's standard
    deviations from its centre.
    """
    guesses = Guesses(games)
    centres = np.array([getattr(prior.centre, name) for name in SPREADS])
    spreads = np.array(list(SPREADS.values()))

    def model_at(steps: Floats) -> HumanModel:
        values = (centres + spreads * steps).tolist()
        return prior.centre._replace(**dict(zip(SPREADS, values, strict=True)))

    def scores(steps: Floats) -> Floats:
        budget.require()
        return guesses.by_game(model_at(steps))

    def cost(steps: Floats) -> float:
        return prior.weight * float(steps @ steps) / 2 - guesses.log_likelihood(model_at(steps))

    least, most = (np.transpose([prior.limits[name] for name in SPREADS]) - centres) / spreads
    pull = np.sqrt(prior.weight) * np.eye(len(SPREADS))
    steps = np.zeros(len(SPREADS))
    lowest = cost(steps)
    gain = math.inf
    with suppress(TimeoutError):
        while gain > LEAST_GAIN:
            slopes = approx_fprime(steps, scores, NUDGE).reshape(-1, len(steps))
            wanted = np.append(np.ones(len(slopes)), -pull @ steps)
            move = lsq_linear(np.vstack([slopes, pull]), wanted, (least - steps, most - steps)).x
            while (tried := cost(steps + move)) > lowest and move @ move > NUDGE**2:
                move /= 2
            gain = lowest - tried
            lowest = tried
            steps += move
    return _between(prior.centre, model_at(steps), 1)  # its rounding keeps it within the limits


def fit_to_outcomes(
    games: Sequence[LoggedGame], prior: Prior, seed: int, budget: Budget, effort: float = 1.0
) -> HumanModel:
    """Move `recall` and `skill`, so that the model takes as many misses as the players did.

    A player's grade only moves the log odds of recall. So one table of win rates, for players of no
    spread whose odds are moved by each of `OFFSETS`, gives the rates for any recall and skill.
    """
    start = prior.centre
    endings = [game.ending for game in games]
    # Games are grouped by their allowance, because the harder words may have been given more.
    allowances, groups = np.unique([one.allowed for one in endings], return_inverse=True)
    table: list[list[Floats]] = []  # [offset, group, K]
    for offset in OFFSETS:
        if budget.deadline.passed:
            return start
        alike = start._replace(recall=start.recall + offset, skill=0)
        wins = simulated_wins(games, alike, round(effort * GAMES_AN_OFFSET), [seed, len(table)])
        table.append([wins[groups == group].mean(axis=0) for group in range(len(allowances))])
    wins_at = PchipInterpolator(OFFSETS, table)

    outcomes = Counter(
        (group, *_outcome(one)) for group, one in zip(groups.tolist(), endings, strict=True)
    )
    group, lost_at, won_at = np.array(list(outcomes)).T
    counts = np.array(list(outcomes.values()))

    def cost(point: Floats) -> float:
        move, skill = point
        wins = wins_at(move + skill * np.array(GRADES)).mean(axis=0)
        chances = np.maximum(wins[group, won_at] - wins[group, lost_at], RAREST_OUTCOME)
        strain = (move / SPREADS["recall"]) ** 2 + ((skill - start.skill) / SPREADS["skill"]) ** 2
        return float(prior.weight * strain / 2 - counts @ np.log(chances))

    unmoved = np.array([0, start.skill])
    best = minimize(cost, unmoved, bounds=[MOVES, prior.limits["skill"]])
    recall = float(np.clip(start.recall + best.x[0], *prior.limits["recall"]))
    moved = start._replace(recall=recall, skill=float(best.x[1]))

    # Guesses say far more than outcomes do, so they are overruled only by more than chance.
    doubt = BY_CHANCE * sum(one.has_guesses for one in endings) / len(games)
    gain = cost(unmoved) - best.fun
    return _between(start, moved, 1 - (doubt / gain) ** 2) if gain > doubt else start


def _outcome(game: Ending) -> tuple[int, int]:
    """The most K at which a game is lost, and the least at which it is won.

    A very long game counts only as long, so that the fit serves the K that games are played at.
    """
    return min(game.least, game.last), int(game.most + 1) if game.most < game.last else NO_LIMIT


def _between(start: HumanModel, end: HumanModel, share: float) -> HumanModel:
    return HumanModel(*(round(a + share * (b - a), 4) for a, b in zip(start, end, strict=True)))


def simulated_wins(
    games: Sequence[LoggedGame], model: HumanModel, total: int, seed: list[int]
) -> Floats:
    """`result[game, K]`: the model's chance to win that game's word, from `total` games in all."""
    groups: dict[People, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        groups[game.people][game.word].append(number)
    each = max(FEWEST_GAMES, total // sum(map(len, groups.values())))

    most = max(game.ending.last for game in games)
    wins = np.ones((len(games), most + 2))
    wins[:, 0] = 0
    for people, numbers in groups.items():
        played = people.following(model).play(list(numbers), each, seed)[:, :most].cumsum(axis=1)
        for own, chances in zip(numbers.values(), played, strict=True):
            wins[own, 1 : 1 + len(chances)] = chances
    return wins
