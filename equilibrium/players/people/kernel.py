"""The model's kernels: one player's chances on a board, whole games, and games' likelihoods."""

from typing import NamedTuple

import numpy as np

from equilibrium.native.jit import inner, kernel
from equilibrium.native.random import uniform
from equilibrium.players.people.model import HumanModel
from equilibrium.support.arrays import Bools, Floats, Ints

# Players come in equally common grades: the middles of the fifths of a normal distribution.
GRADES = (-1.28, -0.52, 0.0, 0.52, 1.28)


class Habits(NamedTuple):
    """Letters are numbered in order. The number after the last is a word's edge."""

    odds: Floats
    is_vowel: Bools
    after: Floats  # [left, letter]: the factor for a letter with that left neighbour
    before: Floats  # [right, letter]


class Mind(NamedTuple):
    """A game in progress, on one layout."""

    words: Ints  # [word, cell]
    at_start: Bools  # by cell: whether it is hidden
    shown: Ints  # by cell: its letter or edge, or -1
    guessed: Bools  # by letter
    fitting: Ints  # the words that fit come first
    habit: Floats  # by letter: scratch
    chances: Floats  # by letter


@inner
def _fill_habit(model: HumanModel, habits: Habits, mind: Mind, filled: float) -> float:
    """Return the sum of the odds."""
    habit = mind.habit
    shown = mind.shown
    edge = len(mind.habit)
    total = 0.0
    for letter in range(edge):
        habit[letter] = 0.0
    for cell in range(len(shown)):
        if shown[cell] < 0:
            left = shown[cell - 1] if cell else edge
            right = shown[cell + 1] if cell + 1 < len(shown) else edge
            for letter in range(edge):  # row -1, for a blank neighbour, is all ones
                habit[letter] += habits.after[left, letter] * habits.before[right, letter]
    vowel = np.exp(model.vowels * (1 - filled) ** 2)
    first = np.exp(model.alphabet)
    for letter in range(edge):
        habit[letter] *= habits.odds[letter] * (vowel if habits.is_vowel[letter] else 1.0)
        if mind.guessed[letter]:
            habit[letter] = 0.0
        else:
            habit[letter] = habit[letter] * first
            first = 1.0
        total += habit[letter]
    return total


@inner
def _fill_chances(
    model: HumanModel,
    habits: Habits,
    mind: Mind,
    count: int,
    scale: float,
    first: float,
    ease: float,
) -> None:
    """`count` words fit. One weighs `first`, and the rest `scale`. `ease` is recall's log odds."""
    blanks = letters = 0
    for symbol in mind.shown:
        blanks = blanks + (symbol < 0)
        letters = letters + (symbol < len(mind.habit))
    filled = 1 - blanks / letters
    chances = mind.chances
    weight = first + (count - 1) * scale
    odds = np.exp(ease + model.cue * filled) * weight**model.choice if count else 0.0
    recall = odds / (1 + odds)
    total = _fill_habit(model, habits, mind, filled)
    for letter in range(len(chances)):
        chances[letter] = (1 - recall) * mind.habit[letter] / total
    for number in range(count):
        share = recall * (scale if number else first) / weight
        word = mind.words[mind.fitting[number]]
        extra = share * model.in_order
        for cell in range(len(word)):
            if mind.shown[cell] < 0:
                chances[word[cell]] += share * (1 - model.in_order) / blanks + extra
                extra = 0.0


@inner
def _start(mind: Mind, barred: Bools, secret: int, count: int, stride: int) -> None:
    """The secret comes first among the words in mind, and stays first."""
    for cell in range(len(mind.shown)):
        mind.shown[cell] = -1 if mind.at_start[cell] else mind.words[secret, cell]
    for letter in range(len(barred)):
        mind.guessed[letter] = barred[letter]
    for number in range(count):
        mind.fitting[number] = (secret + number * stride) % len(mind.words)


@inner
def _answer(mind: Mind, letter: int, count: int) -> tuple[int, int]:
    """Show the letter, and return how many words still fit and how many cells it filled."""
    secret = mind.words[mind.fitting[0]]
    kept = 0
    filled = 0
    for number in range(count):
        word = mind.words[mind.fitting[number]]
        fits = True
        for cell in range(len(word)):
            fits &= mind.shown[cell] >= 0 or (word[cell] == letter) == (secret[cell] == letter)
        mind.fitting[kept] = mind.fitting[number]
        kept += fits
    for cell in range(len(secret)):
        if mind.shown[cell] < 0 and secret[cell] == letter:
            mind.shown[cell] = letter
            filled = filled + 1
    mind.guessed[letter] = True
    return kept, filled


@kernel
def fill_chances(model: HumanModel, habits: Habits, mind: Mind, count: int, ease: float) -> None:
    _fill_chances(model, habits, mind, count, 1.0, 1.0, ease)


@kernel
def play_games(
    model: HumanModel, habits: Habits, mind: Mind, barred: Bools, secrets: Ints, ease: float,
    games: int, state: Ints, counts: Ints,
) -> None:  # fmt: skip
    """Add each secret's games to `counts[secret's index, misses]`.

    Where a layout has more words than `mind.fitting` holds, each game samples them.
    """
    words = len(mind.words)
    most = len(mind.fitting)
    scale = (words - 1) / max(1, most - 1)
    widest = max(1, (words - 1) // max(1, most - 1))
    for index, secret in enumerate(secrets):
        for _ in range(games):
            own = ease + model.skill * GRADES[int(uniform(state) * len(GRADES))]
            _start(mind, barred, secret, most, widest)
            count = most
            hidden = mind.at_start.sum()
            misses = 0
            while hidden:
                _fill_chances(model, habits, mind, count, scale, model.familiar, own)
                left = uniform(state)
                letter = -1
                for other in range(len(barred)):
                    if left >= 0 and not mind.guessed[other]:
                        letter = other
                        left = left - mind.chances[other]
                count, filled = _answer(mind, letter, count)
                hidden = hidden - filled
                misses = misses + (filled == 0)
            counts[index, misses] += 1


@kernel
def fill_likelihoods(
    model: HumanModel, habits: Habits, mind: Mind, barred: Bools, secret: int, ease: float,
    guesses: Ints, likelihoods: Floats,
) -> None:  # fmt: skip
    """`likelihoods[game, grade]`, for games whose rows of guesses are padded with -1."""
    for game in range(len(guesses)):
        for grade in range(len(GRADES)):
            _start(mind, barred, secret, len(mind.words), 1)
            count = len(mind.words)
            likelihoods[game, grade] = 1.0
            for letter in guesses[game]:
                if letter >= 0:
                    _fill_chances(
                        model,
                        habits,
                        mind,
                        count,
                        1.0,
                        model.familiar,
                        ease + model.skill * GRADES[grade],
                    )
                    likelihoods[game, grade] *= mind.chances[letter]
                    count = _answer(mind, letter, count)[0]
