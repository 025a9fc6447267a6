"""The least K that wins every word, and the chooser who cheats."""

import random

import pytest

import equilibrium as eq
from tests import oracle
from tests.sweeps import seeds, slow


def test_a_target_of_1_is_the_value_of_the_game_against_a_cheat():
    for seed in seeds(150):
        weights = oracle.random_weights(seed, most=45, letters=10)
        truth = 1 + max(map(oracle.forced_misses, oracle.openings(weights)))
        for row in eq.fair(weights, choosers="listed,equilibrium", target=1).results:
            assert (row.fair_misses, row.proved, row.too_easy) == (truth, True, False)


def test_for_any_other_guesser_it_is_one_more_than_its_worst_word_takes():
    weights = {"bill": 1e9, "fill": 1e9, "hill": 1, "mill": 0}
    result = eq.fair(weights, guesser="greedy", target=1)
    assert (result.results[0].fair_misses, result.overall.fair_misses) == (4, 4)


@pytest.mark.parametrize(
    ("length", "misses"), [(2, 8), pytest.param(3, 13, marks=slow), (5, 12), (9, 6), (10, 5)]
)
def test_the_bundled_lists_sure_wins(english, length, misses):
    [row] = eq.fair(english, length, target=1).results
    assert (row.fair_misses, row.proved) == (misses, True)


def test_the_cheat_gives_the_reply_that_forces_the_most_misses():
    for seed in seeds(40):
        words = [word for word in oracle.random_weights(seed, most=30) if " " not in word] or ["ab"]
        setting = eq.set_up(words, len(words[0]), misses=99, chooser="cheat", guesser="greedy")
        game = setting.secret_game(seed)
        left = tuple(words)
        for letter in random.Random(seed).sample("abcdefgh", 5):
            worths = {
                p: oracle.forced_misses(p) + (letter not in p[0])
                for p in oracle.split(left, letter)
            }
            game.guess(letter)
            [left] = [part for part in worths if game.secret in part]
            assert worths[left] == max(worths.values())


def test_against_the_cheat_the_default_is_the_sure_win_and_a_whole_word_fails(nine):
    setting = eq.set_up(nine, 4, chooser="cheat", guesser="greedy")
    assert setting.misses == 1 + oracle.forced_misses(tuple(nine))
    game = setting.secret_game(0)
    assert not game.guess(game.secret)
