"""The model's kernels: one player's chances on a board, whole games, and real games' likelihoods.

The secret word is used only to answer a guess, by its `Replies`.
A player sees nothing but a `View`.
Letters are numbered in the order of the alphabet. The number after the last stands for a space, a
mark or the edge of the board.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.people.model import HumanModel
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.support.intrinsics import count_bits, lowest_bit
from equilibrium.support.jit import copy_into, inner, kernel, stir, uniform, unsigned

# Players come in equally common grades of skill: the middles of a normal distribution's fifths.
GRADES = (-1.28, -0.52, 0.0, 0.52, 1.28)
HIDDEN = -1  # in place of a cell's letter
STALE = 0.0  # in place of the sum of habit's odds, once they must be worked out again


class Players(NamedTuple):
    """The model, set up for one language and one category."""

    model: HumanModel
    by_grade: Floats  # [grade]: the odds of recall, before the board counts
    by_count: Floats  # [words that fit]: a factor for those odds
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


class Replies(NamedTuple):
    """What one secret answers to each letter."""

    hits: Ints  # [letter]: the cells that it would fill
    alike: Ints  # [letter]: the set of the words that would answer in the same way


class Turns(NamedTuple):
    """The guesses of real games, with all that their chances depend on but the parameters.

    A fit tries hundreds of models on the same turns, so the words that fit are found only once.
    """

    letters: Ints  # [turn]: the one that was played
    shown: Ints  # [turn, cell]: the board before it. A short one is padded with the edge's number
    guessed: Bools  # [turn, letter]
    counts: Ints  # [turn]: the words that fit
    filled: Floats  # [turn]: the share of the word's letters that are shown
    follows_miss: Bools  # [turn]
    by_first: Floats  # [turn]: the share of those words whose first blank hides that letter
    by_any: Floats  # [turn]: the share of all their blanks that hide it
    by_habit: Floats  # [turn]: the chance that habit picks it, under the last model tried,
    habits: Floats  # whose parameters of habit these are


@kernel
def fill_chances(players: Players, layout: Layout, view: View, count: int) -> None:
    """Fill `view.chances` for a player of middling skill: by habit, and by each word that fits."""
    filled = _share_filled(view)
    odds = players.by_grade[len(GRADES) // 2] * players.by_count[count]
    odds *= np.exp(players.model.cue * filled)
    total = _fill_habit(players, view, filled)
    for letter in range(len(view.chances)):
        view.chances[letter] /= (1 + odds) * total
    if count:
        _add_recall(layout, view, players.model.in_order, odds / (1 + odds) / count)


@kernel
def play_games(
    players: Players, layout: Layout, view: View, replies: Replies,
    secrets: Ints, games: int, state: Ints, counts: Ints,
) -> None:  # fmt: skip
    """Play that many games on each secret, and add them to `counts[secret's index, misses]`.

    A secret's random numbers follow from `state` and its own letters, whatever else is played. The
    grades take turns, which is less noisy than drawing one for each game.
    """
    seed = state[0]
    _start(layout, view)
    first_blanks, letters = _count_cells(view)
    first_cue = np.exp(players.model.cue * _share_filled(view))
    cue_a_cell = np.exp(players.model.cue / letters)
    for index, secret in enumerate(secrets):
        _fill_replies(layout, secret, replies)
        state[0] = seed
        for symbol in layout.spelled[secret]:
            stir(state, symbol)
        first_grade = int(uniform(state) * len(GRADES))
        for game in range(games):
            cued = players.by_grade[(first_grade + game) % len(GRADES)] * first_cue
            count = _start(layout, view)
            blanks = first_blanks
            habit = STALE
            misses = 0
            while blanks:
                odds = cued * players.by_count[unsigned(count)]
                if uniform(state) * (1 + odds) < odds:
                    letter = _draw_by_recall(players.model, layout, view, count, blanks, state)
                else:
                    if habit == STALE:
                        habit = _fill_habit(players, view, 1 - blanks / letters)
                    letter = _draw_by_habit(view, habit * uniform(state))
                count = _answer(layout, view, replies, secret, letter)
                hits = replies.hits[unsigned(letter)]
                for _ in range(hits):
                    cued *= cue_a_cell
                blanks -= hits
                misses += hits == 0
                habit = STALE if hits else _drop_from_habit(view, letter, habit)
            counts[index, misses] += 1


@kernel
def record_turns(layout: Layout, view: View, replies: Replies, games: Ints, turns: Turns) -> None:
    """Replay some games, and fill their turns in. Each is a secret, its first turn and its end."""
    for secret, first, end in games:
        _fill_replies(layout, secret, replies)
        count = _start(layout, view)
        for turn in range(first, end):
            letter = turns.letters[turn]
            copy_into(turns.shown[turn], view.shown)
            copy_into(turns.guessed[turn], view.guessed)
            turns.counts[turn] = count
            turns.filled[turn] = _share_filled(view)
            turns.follows_miss[turn] = turn > first and not replies.hits[turns.letters[turn - 1]]
            for shares, in_order in ((turns.by_first, 1.0), (turns.by_any, 0.0)):
                view.chances[letter] = 0.0
                _add_recall(layout, view, in_order, 1 / count)
                shares[turn] = view.chances[letter]
            count = _answer(layout, view, replies, secret, letter)


@kernel
def fill_turn_habits(players: Players, turns: Turns, room: View) -> None:
    """Fill in the chance that habit picks each turn's letter."""
    habit = STALE
    for turn, letter in enumerate(turns.letters):
        view = View(turns.shown[turn], turns.guessed[turn], room.fits, room.chances)
        is_same_board = turns.follows_miss[turn]
        habit = _drop_from_habit(view, turns.letters[turn - 1], habit) if is_same_board else STALE
        if habit == STALE:
            habit = _fill_habit(players, view, turns.filled[turn])
        turns.by_habit[turn] = view.chances[letter] / habit


@inner
def _start(layout: Layout, view: View) -> int:
    """Begin a game. Return how many words fit."""
    copy_into(view.shown, layout.shown)
    copy_into(view.guessed, layout.free)
    copy_into(view.fits, layout.everyone)
    return len(layout.spelled)


@inner
def _fill_replies(layout: Layout, secret: int, replies: Replies) -> None:
    for letter in range(len(replies.hits)):
        replies.hits[letter] = 0
        for block in range(len(layout.everyone)):
            replies.alike[letter, block] = ~layout.holding[letter, block]
    for cell, letter in enumerate(layout.spelled[secret]):
        if layout.shown[cell] == HIDDEN:
            replies.hits[letter] += 1
            for block in range(len(layout.everyone)):
                alike = layout.everyone[block]
                for other in range(len(layout.shown)):
                    if layout.shown[other] == HIDDEN:
                        holders = layout.at[letter, other, block]
                        alike &= holders if layout.spelled[secret, other] == letter else ~holders
                replies.alike[letter, block] = alike


@inner
def _answer(layout: Layout, view: View, replies: Replies, secret: int, letter: int) -> int:
    """Show a letter wherever the secret hides it. Return how many words fit."""
    count = 0
    for block in range(len(view.fits)):
        view.fits[block] &= replies.alike[unsigned(letter), block]
        count += count_bits(view.fits[block])
    for cell in range(len(view.shown)):
        is_hit = layout.spelled[unsigned(secret), cell] == letter
        view.shown[cell] = letter if is_hit else view.shown[cell]
    view.guessed[unsigned(letter)] = True
    return count


@inner
def _count_cells(view: View) -> tuple[int, int]:
    """The blanks, and all the cells that are no marks."""
    blanks = letters = 0
    for symbol in view.shown:
        blanks += symbol == HIDDEN
        letters += symbol < len(view.guessed)
    return blanks, letters


@inner
def _share_filled(view: View) -> float:
    """The share of the word's letters that are shown."""
    blanks, letters = _count_cells(view)
    return 1 - blanks / letters


@inner
def _fill_habit(players: Players, view: View, filled: float) -> float:
    """Fill `view.chances` with habit's odds, and return their sum."""
    odds = view.chances
    edge = len(odds)
    for letter in range(len(odds)):
        odds[letter] = 0.0
    among_blanks = 0  # the blanks between two others, which suit every letter alike
    for cell in range(len(view.shown)):
        if view.shown[cell] == HIDDEN:
            left = view.shown[cell - 1] if cell else edge
            right = view.shown[cell + 1] if cell + 1 < len(view.shown) else edge
            if left == right == HIDDEN:
                among_blanks += 1
                continue
            after = players.after[left]
            before = players.before[right]
            for letter in range(len(odds)):
                odds[letter] += after[letter] * before[letter]

    vowel_bonus = np.exp(players.model.vowels * (1 - filled) ** 2)
    for letter in range(len(odds)):
        own = players.odds[letter] * (vowel_bonus if players.is_vowel[letter] else 1.0)
        odds[letter] = 0.0 if view.guessed[letter] else (odds[letter] + among_blanks) * own
    odds[_first_open(view)] *= np.exp(players.model.alphabet)
    return sum(odds)


@inner
def _drop_from_habit(view: View, missed: int, total: float) -> float:
    """A miss changes no other letter's odds, unless it leaves another first in the alphabet.

    The sum is also worked out again if most of it goes, since rounding would swamp the rest.
    """
    rest = total - view.chances[missed]
    view.chances[missed] = 0.0
    return rest if _first_open(view) < missed and rest > total / 2 > 0 else STALE


@inner
def _first_open(view: View) -> int:
    letter = 0
    while view.guessed[letter] and letter + 1 < len(view.guessed):
        letter += 1
    return letter


@inner
def _add_recall(layout: Layout, view: View, in_order: float, chance_a_word: float) -> None:
    """For each word that fits, share that chance among its hidden letters in `view.chances`."""
    at_random = (1 - in_order) / _count_cells(view)[0]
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
def _draw_by_habit(view: View, left: float) -> int:
    """The letter at which habit's odds add up to more than `left`, or else the last open one."""
    drawn = 0
    for letter in range(len(view.chances)):
        drawn = drawn if view.guessed[letter] else letter
        left -= view.chances[letter]
        if left < 0:
            break
    return drawn


@inner
def _draw_by_recall(
    model: HumanModel, layout: Layout, view: View, count: int, blanks: int, state: Ints
) -> int:
    """Draw one of the words that fit, and then one of its hidden letters."""
    word = _nth_member(view.fits, int(uniform(state) * count))
    blanks_before = 0
    if uniform(state) >= model.in_order:
        blanks_before = int(uniform(state) * blanks)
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
