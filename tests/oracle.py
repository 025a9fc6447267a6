"""Hangman by brute force on strings. Nothing here comes from the package."""

import random
import re
from collections import Counter, defaultdict
from functools import cache

import numpy as np
from scipy.optimize import linprog


def under_rules(word, *, reveal=(), reveal_repeats=False, free=""):
    """The word with a capital for each letter that is shown at the start, and so is a mark."""
    places = [n for n, own in enumerate(word) if own.isalpha()]
    shown = {
        places[-1 if n == "last" else n - 1] for n in reveal if n == "last" or n <= len(places)
    }
    letters = set(free) | {word[n] for n in shown if reveal_repeats}
    return "".join(
        own.upper() if n in shown or own in letters else own for n, own in enumerate(word)
    )


def split(words, letter):
    parts = defaultdict(list)
    for word in words:
        parts["".join(own if own == letter or is_shown(own) else "_" for own in word)].append(word)
    return [tuple(part) for part in parts.values()]


def is_shown(symbol):
    return symbol.isupper() or not symbol.isalpha()


def openings(words):
    return split(words, None)


def useful_letters(words):
    return [letter for letter in sorted(set("".join(words))) if len(split(words, letter)) > 1]


def cost_of(missed, misses=None, cap=None):
    return float(missed >= misses) if misses else min(missed, cap or missed)


def value_of(cost, misses):
    return 1 - cost if misses else cost


def best_value(weights, misses=None, cap=None):
    """The optimum, by trying every letter at every position."""

    @cache
    def least(words, missed):
        if len(words) == 1 or missed == (misses or cap):
            return sum(weights[word] for word in words) * cost_of(missed, misses, cap)
        return min(
            sum(least(part, missed + (letter not in part[0])) for part in split(words, letter))
            for letter in useful_letters(words)
        )

    cost = sum(least(words, 0) for words in openings(weights))
    return value_of(cost / sum(weights.values()), misses)


def misses_against(odds, words):
    """Each word's distribution of misses, where `odds(candidates)` gives each letter's odds."""

    @cache
    def play(words):
        if len(words) == 1:
            return {words[0]: {0: 1.0}}
        result = defaultdict(Counter)
        letters = odds(words)
        for letter, share in letters.items():
            for part in split(words, letter):
                for word, chances in play(part).items():
                    for missed, chance in chances.items():
                        result[word][missed + (letter not in word)] += (
                            chance * share / sum(letters.values())
                        )
        return result

    return {word: chances for part in openings(words) for word, chances in play(part).items()}


def believed(weights, words):
    return {word: weights[word] if any(weights[one] for one in words) else 1 for word in words}


def held(weights, words):
    shares = believed(weights, words)
    return {
        letter: sum(shares[word] for word in words if letter in word)
        for letter in useful_letters(words)
    }


def greedy(weights):
    def odds(words):
        hits = held(weights, words)
        return {max(hits, key=hits.get): 1}

    return odds


def mean_misses(chances):
    return sum(missed * chance for missed, chance in chances.items())


def lookahead_misses(weights):
    def after(words, letter):
        return sum(
            weights[word] * (mean_misses(chances) + (letter not in word))
            for part in split(words, letter)
            for word, chances in misses_against(greedy(weights), part).items()
        )

    costs = (
        min((after(words, letter) for letter in useful_letters(words)), default=0)
        for words in openings(weights)
    )
    return sum(costs) / sum(weights.values())


def lookahead(weights, misses):
    """Greedy, but for the opener that loses least when greedy follows."""

    def losses(words, letter):
        return sum(
            weights[word] * (min(chances) + (letter not in word) >= misses)
            for part in split(words, letter)
            for word, chances in misses_against(greedy(weights), part).items()
        )

    def odds(words):
        if words not in openings(weights):
            return greedy(weights)(words)
        return {min(useful_letters(words), key=lambda letter: losses(words, letter)): 1}

    return odds


def misses_following(document):
    """Each word's distribution of misses against a strategy file's guesser."""

    def play(word, words, node):
        if node is None or len(words) == 1:
            return misses_against(greedy(dict.fromkeys(words, 1)), words)[word]
        result = Counter()
        for letter, chance, leads in document["positions"][node]:
            [part] = [part for part in split(words, letter) if word in part]
            reply = "".join(own if own == letter else "_" for own in word if own not in " -")
            for missed, share in play(word, part, leads.get(reply)).items():
                result[missed + (letter not in word)] += chance * share
        return result

    return {
        word: play(word, words, document["roots"].get(re.sub("[^ -]", "_", word)))
        for words in openings(document["words"])
        for word in words
    }


def game_value(words, misses=None):
    """The equilibrium's value, from the sequence-form linear program over all positions."""
    nodes = {}
    moves = []  # a move is its node, its children, and what it costs some words

    def node(candidates, missed):
        key = candidates, missed if misses else 0
        if key not in nodes:
            nodes[key] = len(nodes)
            for letter in useful_letters(candidates):
                children = []
                costs = {}
                for part in split(candidates, letter):
                    after = missed + (letter not in part[0])
                    if after > missed and (after == misses or not misses):
                        costs |= dict.fromkeys(part, 1)
                    if len(part) > 1 and after != misses:
                        children.append(node(part, after))
                moves.append((nodes[key], children, costs))
        return nodes[key]

    roots = [node(part, 0) for part in openings(words) if len(part) > 1]
    if not roots:
        return value_of(0, misses)
    flow = np.zeros((len(nodes), len(moves) + 1))
    for index, (source, children, _) in enumerate(moves):
        flow[source, index] = 1
        flow[children, index] = -1
    worst = [[costs.get(word, 0) for _, _, costs in moves] + [-1] for word in words]
    result = linprog(
        [0] * len(moves) + [1],
        worst,
        [0] * len(words),
        flow,
        [n in roots for n in range(len(nodes))],
    )
    assert result.status == 0
    return value_of(result.fun, misses)


@cache
def forced_misses(words):
    """What a chooser who may switch words can force from perfect play."""
    return min(
        (
            max(forced_misses(part) + (letter not in part[0]) for part in split(words, letter))
            for letter in useful_letters(words)
        ),
        default=0,
    )


def fair_number(win, target=0.5, most=12):
    distances = {misses: abs(win(misses) - target) for misses in range(1, most + 1)}
    return min(k for k in distances if distances[k] <= min(distances.values()) + 1e-6)


def random_weights(seed, most=12, letters=8):
    """A small list with ties, zero weights, phrases, and words that differ in one place."""
    draw = random.Random(seed)
    alphabet = "abcdefghijklmnop"[: draw.randint(3, letters)]
    length = draw.randint(1, 5)
    words = []
    for _ in range(draw.randint(2, most)):
        word = draw.choices(alphabet, k=length)
        if words and draw.random() < 0.5:
            word = list(draw.choice(words))
            word[draw.randrange(length)] = draw.choice(alphabet)
        words.append("".join(word))
    words = list(dict.fromkeys(words))
    if length > 2 and draw.random() < 0.15:
        words = [f"{word[0]} {word[1:]}" if draw.random() < 0.4 else word for word in words]
    choices = draw.choice([[1], [1, 2], [0, 1, 3], range(1, 1000)])
    return {word: draw.choice(choices) for word in words} | {words[0]: 1}
