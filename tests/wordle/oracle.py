"""Wordle and Mastermind by brute force. It shares no code with the package."""

import math
import random
from collections import Counter, defaultdict
from functools import cache

import numpy as np
from scipy.optimize import linprog


@cache
def colours(guess, secret):
    """The rule by crossing off tiles, which shares no code with the package."""
    result = ["b"] * len(guess)
    unused = list(secret)
    for place, letter in enumerate(guess):
        if letter == secret[place]:
            result[place] = "g"
            unused[place] = None
    for place, letter in enumerate(guess):
        if result[place] == "b" and letter in unused:
            result[place] = "y"
            unused[unused.index(letter)] = None
    return "".join(result)


def parts(guess, candidates, reply=colours):
    found = defaultdict(list)
    for word in candidates:
        found[reply(guess, word)].append(word)
    return found


@cache
def obeys(word, guess, reply):
    """The official hard mode: greens stay, and every revealed letter is used."""
    revealed = Counter(letter for letter, one in zip(guess, reply, strict=True) if one != "b")
    greens = all(a == b for a, b, one in zip(word, guess, reply, strict=True) if one == "g")
    return greens and revealed <= Counter(word)


def pegs(guess, secret):
    black = sum(a == b for a, b in zip(guess, secret, strict=True))
    return black, (Counter(guess) & Counter(secret)).total() - black


def moves(candidates, legal, mode, reply):
    """Each guess that tells something, with the positions that it can lead to."""
    for guess in candidates if mode == "candidates" else legal:
        found = parts(guess, candidates, reply)
        if len(found) > 1 or guess in candidates:
            yield guess, after(guess, found, legal, mode)


def after(guess, found, legal, mode):
    return [
        (tuple(part), tuple(word for word in legal if mode != "hard" or obeys(word, guess, answer)))
        for answer, part in found.items()
        if part != [guess]
    ]


def opener_totals(weights, guesses, mode="any", limit=99, reply=colours):
    """The least weighted total with each opener, which is infinite if the limit cannot be kept."""

    @cache
    def least(candidates, legal, left):
        if left == 0:
            return math.inf
        options = moves(candidates, legal, mode, reply)
        return min(cost(candidates, positions, left) for _, positions in options)

    def cost(candidates, positions, left):
        later = sum(least(*position, left - 1) for position in positions)
        return sum(weights[word] for word in candidates) + later

    return {
        guess: cost(weights, after(guess, parts(guess, weights, reply), guesses, mode), limit)
        for guess in (weights if mode == "candidates" else guesses)
    }


def game_value(answers, guesses, mode="any", reply=colours):
    """By one linear program, with a flow for every move in every position."""
    positions = [(tuple(answers), tuple(guesses))]
    numbers = {positions[0]: 0}
    columns = []
    for number, position in enumerate(positions):
        for _, following in moves(*position, mode, reply):
            for one in following:
                if one not in numbers:
                    numbers[one] = len(positions)
                    positions.append(one)
            columns.append((number, [numbers[one] for one in following]))
    flows = np.zeros((len(positions), len(columns) + 1))
    costs = np.zeros((len(answers), len(columns) + 1))
    costs[:, -1] = -1
    for column, (number, following) in enumerate(columns):
        flows[number, column] = 1
        flows[following, column] = -1
        costs[:, column] = [word in positions[number][0] for word in answers]
    start = np.arange(len(positions)) == 0
    goal = np.arange(len(columns) + 1) == len(columns)
    return linprog(goal, costs, np.zeros(len(answers)), flows, start).fun


def random_game(seed, most=12):
    """Weighted answers that are much alike, and the legal guesses."""
    draw = random.Random(seed)
    letters = "abcdefghijkl"[: draw.randint(3, 12)]
    length = draw.choice([1, 2, 3, 3, 4, 5, 6, 11])
    words = ["".join(draw.choices(letters, k=length))]
    for _ in range(draw.randint(1, most)):
        word = list(draw.choice(words))
        for _ in range(draw.choice([1, 1, 2, length])):
            word[draw.choice([0, 0, draw.randrange(length)])] = draw.choice(letters)
        words.append("".join(word))
    others = ["".join(draw.choices(letters, k=length)) for _ in range(draw.choice([0, 3, 8]))]
    choices = draw.choice([[1], [1, 2], [0, 1, 3], range(1, 1000)])
    weights = {word: draw.choice(choices) for word in words} | {words[0]: 1}
    return weights, list(dict.fromkeys([*others, *weights]))
