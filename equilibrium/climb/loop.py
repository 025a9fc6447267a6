"""The hill climb, and its two ways to propose a step.

The word JAZZ has three *patterns*: `j___`, `_a__` and `__zz`. Each pattern has a *multiplier*, and
a word's weight is the product of its patterns' multipliers. The guesser knows the weights, and
responds to them. The climb looks for the multipliers that cost that guesser most. A `Judge`
plays the guesser against some multipliers, and gives a `Point`, whose *cost* is the expected misses
or the chance to lose.

It goes in *rounds*. In each, joblib evaluates some *candidate* steps side by side, and the best of
them is taken if it beats the last. A *method* says which candidates each round tries. running.py
starts, stops and saves a climb.
"""

import math
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from joblib import delayed

from equilibrium.climb.judge import Judge, Point
from equilibrium.climb.patterns import OFF

DIGITS = 7  # a gain that does not show in this many decimals is none

RUNS = (2, 4, 8, 16, 32, 48, 48, 48)  # the strides that a candidate takes, in each round
FIRST_STRIDE = 1.5  # what a logarithm of a multiplier gains for each unit of its slope
STRIDE_SHARES = (1.0, 0.4)  # each candidate's, as a share of its round's
SHRINKAGE = 3  # of the stride, after a round that gains nothing
MOMENTUM = 0.87
FEWEST_LOST = 1e-4  # keeps a slope finite where no game is lost
WIDEST_LOG = 12  # a multiplier stays this near to 1, so that it can come back

FACTORS = (2.0, 1.41, 1.19)  # by which `single` changes a multiplier, coarsest first
LEAST_MULTIPLIER = 0.125  # below this it switches one off, and from off it comes back to this

Candidate: TypeAlias = Callable[[Judge, Point], Point]
Rounds: TypeAlias = Iterator[list[Candidate]]
Workers: TypeAlias = Callable[[Iterable[Any]], list[Point]]  # joblib's Parallel, or a cluster


def hill_climb(best: Point, judge: Judge, rounds: Rounds, parallel: Workers) -> Iterator[Point]:
    """Yield the best point so far after each round."""
    for candidates in rounds:
        tried = parallel(delayed(candidate)(judge, best) for candidate in candidates)
        best = max(best, *tried, key=lambda point: round(point.cost, DIGITS))
        yield best


# A method is told the number of multipliers, and the rounds that have gained so far, from 1 up.
# Its rounds depend on nothing else, so a climb that is resumed goes on as if it had never stopped.


def slopes(multipliers: int, gained: Container[int]) -> Rounds:
    """Move all the multipliers at once. The runs get longer, and after a failure finer."""
    stride = FIRST_STRIDE
    for number, run in enumerate(RUNS, 1):
        yield [partial(follow_slopes, stride=stride * share, run=run) for share in STRIDE_SHARES]
        if number not in gained:
            stride /= SHRINKAGE


def follow_slopes(judge: Judge, start: Point, stride: float, run: int) -> Point:
    """Raise each pattern whose words cost the guesser more than the mean, and lower the others.

    That difference is the pattern's *slope*. The guesser responds after every stride, so near the
    top the path zigzags across a ridge. The mean of its second half lies on that ridge.
    """
    respond = judge.responder(start)
    path = [np.log(start.multipliers)]
    velocity = np.zeros(len(start.multipliers))
    while len(path) <= run and not judge.budget.deadline.passed:
        weights = judge.patterns.weights(np.exp(path[-1]))
        costs = respond(weights)
        slope = judge.patterns.slopes(weights, costs)
        if judge.objective.misses:  # few lost games would make it faint, so it goes by their share
            slope /= 2 * math.sqrt((weights * costs).sum() + FEWEST_LOST)
        velocity = MOMENTUM * velocity + (1 - MOMENTUM) * slope
        path.append(np.clip(path[-1] + stride * velocity, -WIDEST_LOG, WIDEST_LOG))
    return judge.measure(np.exp(np.mean(path[len(path) // 2 :], axis=0)), rival=start)


def single(multipliers: int, gained: Container[int]) -> Rounds:
    """The method of Ballpark Figures' "Hangman": try each multiplier in turn, up and down.

    It sweeps over them all until none gains, and then does so again with a smaller factor.
    """
    sweep = range(1 - multipliers, 1)  # the numbers of the latest sweep's rounds
    for factor in FACTORS:
        while True:
            sweep = range(sweep.stop, sweep.stop + multipliers)
            for pattern in range(multipliers):
                yield [partial(change_one, pattern=pattern, factor=f) for f in (factor, 1 / factor)]
            if not any(number in gained for number in sweep):
                break


def change_one(judge: Judge, start: Point, pattern: int, factor: float) -> Point:
    multipliers = start.multipliers.copy()
    multipliers[pattern] *= factor
    if multipliers[pattern] < LEAST_MULTIPLIER:
        multipliers[pattern] = LEAST_MULTIPLIER if factor > 1 else OFF
    if multipliers[pattern] == start.multipliers[pattern]:
        return start
    return judge.measure(multipliers, rival=start)


METHODS = {"slopes": slopes, "single": single}
