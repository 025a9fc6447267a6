"""Both methods of the climb, plainly, on strings. Nothing here comes from the package."""

import math
from collections import Counter

from tests import oracle


def patterns_of(word):
    letters = [own for own in word if own.isalpha()]
    return {"".join(own if own == letter else "_" for own in letters) for letter in letters}


def commonest_first(words):
    counts = Counter(pattern for word in words for pattern in patterns_of(word))

    def order(pattern):
        return -counts[pattern], max(pattern), [own != "_" for own in reversed(pattern)]

    return sorted(counts, key=order)


def weights_of(words, multipliers):
    products = {word: math.prod(multipliers[one] for one in patterns_of(word)) for word in words}
    total = sum(products.values())
    return {word: product / total for word, product in products.items()} if total else None


def greedy_misses(words, weights):
    """Weights that differ only by rounding tie, and the earliest letter wins."""

    def odds(candidates):
        hits = oracle.held(weights, candidates)
        return {min(one for one in hits if hits[one] >= max(hits.values()) * (1 - 1e-12)): 1}

    return {word: min(one) for word, one in oracle.misses_against(odds, tuple(words)).items()}


def greedy_costs(weights, misses=None):
    played = greedy_misses(weights, weights)
    return {word: oracle.cost_of(missed, misses) for word, missed in played.items()}


def lookahead_costs(weights, misses=None):
    def after(words, letter):
        return {
            word: oracle.cost_of(missed + (letter not in word), misses)
            for part in oracle.split(words, letter)
            for word, missed in greedy_misses(part, weights).items()
        }

    costs = dict.fromkeys(weights, 0)
    for words in oracle.openings(weights):
        plans = [after(words, letter) for letter in oracle.useful_letters(words)]
        costs |= min(plans, key=lambda plan: mean(plan, weights), default={})
    return costs


def mean(costs, weights):
    return sum(weights[word] * cost for word, cost in costs.items())


def value(words, multipliers, respond):
    weights = weights_of(words, multipliers)
    return mean(respond(weights), weights) if weights else 0


def keep_best(history, multipliers, candidates, words, respond):
    """The multipliers after one round. A gain goes into the history."""
    values = [value(words, one, respond) for one in candidates]
    best = max(values, key=lambda one: round(one, 7))
    if round(best, 7) <= round(history[-1], 7):
        return multipliers
    history.append(best)
    return candidates[values.index(best)]


def single(words, respond):
    """The value at each step."""
    multipliers = dict.fromkeys(commonest_first(words), 1)
    history = [value(words, multipliers, respond)]
    for factor in (2, 1.41, 1.19):
        steps = None
        while steps != len(history):
            steps = len(history)
            for pattern in list(multipliers):
                raised = multipliers[pattern] * factor or 0.125
                lowered = multipliers[pattern] * (1 / factor)
                changes = raised, lowered if lowered >= 0.125 else 0
                candidates = [multipliers | {pattern: change} for change in changes]
                multipliers = keep_best(history, multipliers, candidates, words, respond)
    return history


def slopes(words, respond, *, runs, stride, shares, momentum, shrinkage):
    """The value at each step."""

    def follow(multipliers, stride, run):
        path = [{pattern: math.log(one) for pattern, one in multipliers.items()}]
        velocity = dict.fromkeys(multipliers, 0)
        for _ in range(run):
            weights = weights_of(words, {one: math.exp(log) for one, log in path[-1].items()})
            costs = respond(weights)
            for pattern in velocity:
                voices = {one: weights[one] ** 0.5 for one in words if pattern in patterns_of(one)}
                own = mean(voices, costs) / sum(voices.values())
                slope = own - mean(costs, weights)
                velocity[pattern] = momentum * velocity[pattern] + (1 - momentum) * slope
            path.append({one: log + stride * velocity[one] for one, log in path[-1].items()})
        half = path[len(path) // 2 :]
        return {one: math.exp(sum(logs[one] for logs in half) / len(half)) for one in multipliers}

    multipliers = dict.fromkeys(commonest_first(words), 1)
    history = [value(words, multipliers, respond)]
    for run in runs:
        steps = len(history)
        candidates = [follow(multipliers, stride * share, run) for share in shares]
        multipliers = keep_best(history, multipliers, candidates, words, respond)
        if len(history) == steps:
            stride /= shrinkage
    return history
