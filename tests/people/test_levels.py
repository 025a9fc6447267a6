"""The number that `levels` recommends, its range, and whom it is for."""

import math
import random

import numpy as np
import pytest

import equilibrium as eq
from equilibrium.people.rates import BEST_SHIFT, WORST_SHIFT, Played
from equilibrium.support.results import Status
from tests import oracle
from tests.sweeps import seeds

ANIMALS = ["otter", "badger", "weasel", "stoat", "ferret", "hare", "vole", "shrew", "mole", "lynx"]


def log_odds(chance):
    return math.log(chance / (1 - chance))


def test_a_models_range_is_its_error_on_unseen_categories_and_the_cautious_end_decides(nine):
    usual = eq.evaluate(nine, "greedy").resting_on(Status.MODELLED)
    rates = Played(usual, np.tile([0.6, 0.3, 0.2, 0.1, 0.05], (9, 1)))
    level = rates.level("all", 0.7)
    assert (level.misses, level.recommended_misses) == (2, 4)
    assert log_odds(level.win_lower) == pytest.approx(log_odds(0.9) + WORST_SHIFT)
    assert log_odds(level.win_upper) == pytest.approx(log_odds(0.9) + BEST_SHIFT)


def test_an_exact_guesser_has_no_range_and_one_number(nine):
    played = oracle.misses_against(oracle.greedy(dict.fromkeys(nine, 1)), nine)
    for level in eq.levels(nine, guesser="greedy").overall:
        wins = sum(min(played[word]) < level.misses for word in nine) / 9
        assert level.recommended_misses == level.misses
        assert (level.win_lower, level.win_upper) == pytest.approx((wins, wins))


def test_an_entry_can_still_be_kept_in_a_set(nine):
    assert len(set(eq.levels(nine, guesser="greedy").entries)) == 9


def test_one_number_for_all_categories_weighs_them_by_their_words(nine):
    words = eq.load_words(nine, ["cat", "cot", "cut"])
    result = eq.levels(words, guesser="greedy")
    first, second = result.curves.values()
    assert result.overall_ranges[0][0] == pytest.approx((9 * first[0] + 3 * second[0]) / 12)
    only_short = eq.levels(words, guesser="greedy", lengths=3)
    assert list(only_short.curves.values()) == [second]


@pytest.mark.parametrize("seed", seeds(3))
def test_showing_a_letter_never_raises_the_number(english, seed):
    words = random.Random(seed).sample([word for word in english.words if word[7:]], 12)
    usual = eq.levels(words, by_spelling=False).recommended
    for rules in ({"reveal": "last"}, {"reveal": "first,last"}, {"free": "aeiou"}):
        easier = eq.levels(words, by_spelling=False, **rules).recommended
        assert easier.target == usual.target
        assert easier.recommended_misses <= usual.recommended_misses


def test_players_who_never_saw_the_list_get_the_spellers_levels():
    result = eq.levels(ANIMALS, by_spelling=True)
    by_speller = eq.levels(ANIMALS, guesser="speller").overall
    assert [one.misses for one in result.by_spelling] == [one.misses for one in by_speller]
    assert [one.name for one in result.overall] == ["Gentle", "Standard", "Tough"]
    assert result.recommended.name == "Standard"
    assert eq.levels(["γάτα", "σκύλος"], by_spelling=True).by_spelling == ()


def test_the_spellers_sample_of_a_weighted_list_gives_a_narrow_range_around_its_true_rate():
    words = random.Random(0).sample(eq.load_words("english").of_length(6)[0], 250)
    weights = {word: 1 / rank for rank, word in enumerate(words, 1)}
    [sampled] = eq.levels(weights, targets=0.7, games=5).by_spelling
    [wins] = eq.levels(weights, targets=0.7, guesser="speller").curves.values()
    assert sampled.win_lower < wins[sampled.recommended_misses - 1] < sampled.win_upper
    assert sampled.win_upper - sampled.win_lower < 0.25
