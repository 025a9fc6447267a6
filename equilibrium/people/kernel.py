"""The model's kernels: one player's chances on a board, whole games, and real games' likelihoods.

The secret word is used only to answer a guess, in `_answer`. A player sees nothing but a `View`.
Letters are numbered in the order of the alphabet. The number after the last stands for a space, a
mark or the edge of the board.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.people.model import HumanModel
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.support.intrinsics import count_bits, lowest_bit
from equilibrium.support.jit import inner, kernel, stir, uniform

# Players come in equally common grades of skill: the middles of a normal distribution's fifths.
GRADES = (-1.28, -0.52, 0.0, 0.52, 1.28)
HIDDEN = -1  # in place of a cell's letter


class Players(NamedTuple):
    """The model, set up for one language and one category."""

    model: HumanModel
    ease: float  # the log odds of recall for a player of middling skill, before the board counts
    odds: Floats  # [letter]: by its frequency alone
    is_vowel: Bools  # [letter]
    after: Floats  # [left, letter]: the factor for a letter with that left neighbour
    before: Floats  # [right, letter]. In both, the row for a HIDDEN neighbour is all ones


class Layout(NamedTuple):
    """The category's words behind one starting board. A set of them is a row of 64-bit blocks."""

    spelled: Ints  # [word, cell]
    at: Ints  # [letter, cell]: the set that hides the letter in that cell
    holding: Ints  # [letter]: the set that hides it anywhere
    everyone: Ints  # the set of them all
    shown: Ints  # [cell]: the starting board
    free: Bools  # [letter]: whether house rules have shown it everywhere


class View(NamedTuple):
    """What a player sees of a game in progress."""

    shown: Ints  # [cell]: its letter, or HIDDEN
    guessed: Bools  # [letter]
    fits: Ints  # the set of the words that fit
    chances: Floats  # [letter]: room for the kernels' results


class Turns(NamedTuple):
    """The guesses of real games, with all that their chances depend on but the parameters.

    A fit tries hundreds of models on the same turns, so the words that fit are found only once.
    """

    letters: Ints  # [turn]: the one that was played
    shown: Ints  # [turn, cell]: the board before it. A short one is padded with the edge's number
    guessed: Bools  # [turn, letter]
    counts: Ints  # [turn]: the words that fit
    by_first: Floats  # [turn]: the share of those words whose first blank hides that letter
    by_any: Floats  # [turn]: the share of all their blanks that hide it


@kernel
def fill_chances(players: Players, layout: Layout, view: View, count: int) -> None:
    """Fill `view.chances` for a player of middling skill: by habit, and by each word that fits."""
    recall = _recall_chance(players.model, view, count, players.ease)
    total = _fill_habit(players, view)
    for letter in range(len(view.chances)):
        view.chances[letter] *= (1 - recall) / total
    if count:
        _add_recall(layout, view, players.model.in_order, recall / count)


@kernel
def play_games(
    players: Players, layout: Layout, view: View,
    secrets: Ints, games: int, state: Ints, counts: Ints,
) -> None:  # fmt: skip
    """Play that many games on each secret, and add them to `counts[secret's index, misses]`.

    A secret's random numbers follow from `state` and its own letters, whatever else is played. The
    grades take turns, which is less noisy than drawing one for each game.
    """
    seed = state[0]
    for index, secret in enumerate(secrets):
        state[0] = seed
        for symbol in layout.spelled[secret]:
            stir(state, symbol)
        first_grade = int(uniform(state) * len(GRADES))
        for game in range(games):
            grade = GRADES[(first_grade + game) % len(GRADES)]
            ease = players.ease + players.model.skill * grade
            count = _start(layout, view)
            misses = 0
            while _count_blanks(view):
                if uniform(state) < _recall_chance(players.model, view, count, ease):
                    letter = _draw_by_recall(players.model, layout, view, count, state)
                else:
                    letter = _draw_by_habit(players, view, state)
                count, is_hit = _answer(layout, view, secret, letter)
                if not is_hit:
                    misses += 1
            counts[index, misses] += 1


@kernel
def record_turns(
    layout: Layout, view: View, secret: int, turns: Turns, first: int, end: int
) -> None:
    """Replay one game, whose letters are `turns.letters[first:end]`, and fill those turns in."""
    count = _start(layout, view)
    for turn in range(first, end):
        letter = turns.letters[turn]
        for cell in range(len(view.shown)):
            turns.shown[turn, cell] = view.shown[cell]
        for other in range(len(view.guessed)):
            turns.guessed[turn, other] = view.guessed[other]
        turns.counts[turn] = count
        for shares, in_order in ((turns.by_first, 1.0), (turns.by_any, 0.0)):
            view.chances[letter] = 0.0
            _add_recall(layout, view, in_order, 1 / count)
            shares[turn] = view.chances[letter]
        count, _ = _answer(layout, view, secret, letter)


@kernel
def fill_turn_chances(players: Players, turns: Turns, room: View, chances: Floats) -> None:
    """Fill `chances[turn, grade]`: how likely a player of that grade is to play the letter."""
    model = players.model
    for turn, letter in enumerate(turns.letters):
        view = View(turns.shown[turn], turns.guessed[turn], room.fits, room.chances)
        total = _fill_habit(players, view)
        by_habit = view.chances[letter] / total
        by_recall = model.in_order * turns.by_first[turn]
        by_recall += (1 - model.in_order) * turns.by_any[turn]
        for grade in range(len(GRADES)):
            ease = players.ease + model.skill * GRADES[grade]
            recall = _recall_chance(model, view, turns.counts[turn], ease)
            chances[turn, grade] = recall * by_recall + (1 - recall) * by_habit


@inner
def _start(layout: Layout, view: View) -> int:
    """Begin a game. Return how many words fit."""
    for cell in range(len(view.shown)):
        view.shown[cell] = layout.shown[cell]
    for letter in range(len(view.guessed)):
        view.guessed[letter] = layout.free[letter]
    for block in range(len(view.fits)):
        view.fits[block] = layout.everyone[block]
    return len(layout.spelled)


@inner
def _answer(layout: Layout, view: View, secret: int, letter: int) -> tuple[int, bool]:
    """Show a letter wherever the secret hides it. Return how many words fit, and whether it hit."""
    is_hit = (layout.holding[letter, secret // 64] >> (secret % 64)) & 1 == 1
    count = 0
    for block in range(len(view.fits)):
        fits = view.fits[block]
        if not is_hit:
            fits &= ~layout.holding[letter, block]
        elif fits:
            for cell in range(len(view.shown)):
                if view.shown[cell] == HIDDEN:
                    holders = layout.at[letter, cell, block]
                    fits &= holders if layout.spelled[secret, cell] == letter else ~holders
        view.fits[block] = fits
        count += count_bits(fits)
    for cell in range(len(view.shown)):
        if layout.spelled[secret, cell] == letter:
            view.shown[cell] = letter
    view.guessed[letter] = True
    return count, is_hit


@inner
def _count_blanks(view: View) -> int:
    blanks = 0
    for symbol in view.shown:
        if symbol == HIDDEN:
            blanks += 1
    return blanks


@inner
def _share_filled(view: View) -> float:
    """The share of the word's letters that are shown."""
    letters = 0
    for symbol in view.shown:
        if symbol < len(view.guessed):
            letters += 1
    return 1 - _count_blanks(view) / letters


@inner
def _recall_chance(model: HumanModel, view: View, count: int, ease: float) -> float:
    if count == 0:
        return 0.0
    log_odds = ease + model.cue * _share_filled(view)
    log_odds += model.choice * np.log(model.familiar * count)
    return float(1 / (1 + np.exp(-log_odds)))


@inner
def _fill_habit(players: Players, view: View) -> float:
    """Fill `view.chances` with habit's odds, and return their sum."""
    odds = view.chances
    edge = len(odds)
    for letter in range(len(odds)):
        odds[letter] = 0.0
    for cell in range(len(view.shown)):
        if view.shown[cell] == HIDDEN:
            left = view.shown[cell - 1] if cell else edge
            right = view.shown[cell + 1] if cell + 1 < len(view.shown) else edge
            for letter in range(len(odds)):
                odds[letter] += players.after[left, letter] * players.before[right, letter]

    vowel_bonus = np.exp(players.model.vowels * (1 - _share_filled(view)) ** 2)
    first_bonus = np.exp(players.model.alphabet)
    total = 0.0
    for letter in range(len(odds)):
        if view.guessed[letter]:
            odds[letter] = 0.0
            continue
        odds[letter] *= players.odds[letter] * first_bonus
        first_bonus = 1.0
        if players.is_vowel[letter]:
            odds[letter] *= vowel_bonus
        total += odds[letter]
    return total


@inner
def _add_recall(layout: Layout, view: View, in_order: float, chance_a_word: float) -> None:
    """For each word that fits, share that chance among its hidden letters in `view.chances`."""
    at_random = (1 - in_order) / _count_blanks(view)
    for block in range(len(view.fits)):
        fits = view.fits[block]
        while fits:
            word = 64 * block + lowest_bit(fits)
            fits &= fits - 1
            for_first = in_order
            for cell in range(len(view.shown)):
                if view.shown[cell] == HIDDEN:
                    letter = layout.spelled[word, cell]
                    view.chances[letter] += chance_a_word * (at_random + for_first)
                    for_first = 0.0


@inner
def _draw_by_habit(players: Players, view: View, state: Ints) -> int:
    left = _fill_habit(players, view) * uniform(state)
    drawn = 0
    for letter in range(len(view.chances)):
        if left >= 0 and not view.guessed[letter]:
            drawn = letter
            left -= view.chances[letter]
    return drawn


@inner
def _draw_by_recall(model: HumanModel, layout: Layout, view: View, count: int, state: Ints) -> int:
    """Draw one of the words that fit, and then one of its hidden letters."""
    word = _nth_member(view.fits, int(uniform(state) * count))
    blanks_before = 0
    if uniform(state) >= model.in_order:
        blanks_before = int(uniform(state) * _count_blanks(view))
    cell = 0
    while view.shown[cell] != HIDDEN or blanks_before:
        if view.shown[cell] == HIDDEN:
            blanks_before -= 1
        cell += 1
    return int(layout.spelled[word, cell])


@inner
def _nth_member(words: Ints, place: int) -> int:
    """The word at that place in a set, counting from 0."""
    block = 0
    while place >= count_bits(words[block]):
        place -= count_bits(words[block])
        block += 1
    bits = words[block]
    for _ in range(place):
        bits &= bits - 1
    return int(64 * block + lowest_bit(bits))
