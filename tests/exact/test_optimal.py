import random

import pytest

import equilibrium as eq
from equilibrium.exact.search.best_response import prove_lower_bound
from equilibrium.exact.search.search import Search
from equilibrium.game.objective import Objective
from equilibrium.support.limits import Budget, Deadline
from tests import oracle
from tests.sweeps import cases, seeds, slow

OBJECTIVES = [
    {},
    {"misses": 1},
    {"misses": 2},
    {"misses": 3},
    {"misses": 4},
    {"cap": 1},
    {"cap": 2},
    {"cap": 3},
]
# Misses over all words, and words won at K = 6. A separate C++ program gives the same.
TOTALS = {
    2: 153, 3: 2815, 4: 9787, 5: 13727, 6: 16132, 7: 15706, 8: 10191, 9: 5371,
    10: 2739, 11: 1241, 12: 477, 13: 146,
}  # fmt: skip
WON = {2: 34, 3: 226, 4: 1078, 5: 2733, 6: 4814, 7: 6448, 8: 6499, 9: 5388}
OPTIMA = [
    *((length, None, total) for length, total in TOTALS.items()),
    *((length, 6, total) for length, total in WON.items()),
]


def check(weights, objective, **limits):
    response = eq.best_response(eq.Game(weights), **objective, **limits)
    truth = oracle.best_value(weights, **objective)
    assert response.proved
    assert (response.lower, response.value, response.upper) == pytest.approx((truth,) * 3, abs=1e-9)


@pytest.mark.parametrize("objective", OBJECTIVES, ids=str)
def test_agrees_with_brute_force_on_small_lists(objective):
    for seed in seeds(200):
        check(oracle.random_weights(seed), objective)


@pytest.mark.parametrize("objective", OBJECTIVES, ids=str)
def test_agrees_with_brute_force_on_lists_large_enough_for_every_rule(objective):
    for seed in seeds(25):
        check(oracle.random_weights(seed, most=90, letters=10), objective, memory="1MB", jobs=3)


@pytest.mark.parametrize(
    "objective", [{}, *cases({"misses": 3}, {"misses": 5}, {"cap": 4})], ids=str
)
def test_agrees_with_brute_force_on_real_words(english, objective):
    for length, letters in [(3, "aeobdgnprt"), (4, "aeilnrstd"), (5, "aeilnrst")]:
        words = [word for word in english.of_length(length)[0] if set(word) <= set(letters)]
        draw = random.Random(length)
        check({word: draw.randint(1, 9) for word in words[:110]}, objective)


def test_takes_an_alphabet_of_64_letters():
    letters = [chr(0x4E00 + number) for number in range(64)]
    game = eq.Game([letter + letters[-1] for letter in letters])
    # The doubled letter is told apart free. The other 63 words are tried in turn.
    assert eq.best_response(game).value == pytest.approx(sum(range(63)) / 64)
    assert eq.best_response(game, misses=10).value == pytest.approx(11 / 64)


@pytest.mark.parametrize("misses", [None, 4])
def test_value_and_opener_do_not_depend_on_jobs_or_memory(english, misses):
    game = eq.Game(english.of_length(6)[0][::4])
    limits = [{"jobs": 1}, {"jobs": 2}, {"jobs": 5, "memory": "1MB"}]
    responses = [eq.best_response(game, misses=misses, **limit) for limit in limits]
    assert len({(round(one.value, 12), one.first_letter, one.proved) for one in responses}) == 1


@pytest.mark.parametrize("seconds", [1e-6, 0.02, 0.2])
def test_bounds_hold_when_time_runs_out(english, seconds):
    game = eq.Game(english.of_length(4)[0][::4])
    truth = eq.best_response(game).value
    hurried = eq.best_response(game, time_limit=seconds)
    assert hurried.lower - 1e-9 <= truth <= hurried.upper + 1e-9
    assert hurried.upper == pytest.approx(eq.evaluate(game, hurried).expected_misses)
    assert not hurried.proved or hurried.value == pytest.approx(truth)


def test_a_search_that_is_cut_short_is_not_called_proved(english):
    response = eq.best_response(eq.Game(english, 4), time_limit=1e-9)
    assert not response.proved
    assert response.lower < 9787 / 1869 < response.upper


@pytest.mark.parametrize(
    ("length", "misses", "total"),
    [pytest.param(*case, marks=slow if case[0] in range(4, 8) else ()) for case in OPTIMA],
)
def test_the_bundled_lists_optima(english, length, misses, total):
    game = eq.Game(english, length)
    response = eq.best_response(game, misses=misses)
    assert response.proved
    assert response.value * len(game.words) == pytest.approx(total)


def test_the_floor_from_free_letters_ends_at_the_optimum():
    for seed in seeds(40):
        weights = oracle.random_weights(seed, most=30)
        game = eq.Game(weights)
        search = Search(game, Objective(), Budget.of({}))
        search.weigh(game.distribution().probabilities)
        assert prove_lower_bound(search, Deadline()) == pytest.approx(oracle.best_value(weights))


def test_one_word_needs_no_guess():
    response = eq.best_response(eq.Game(["alone"]), misses=1)
    assert (response.value, response.proved, response.first_letter) == (1, True, None)
