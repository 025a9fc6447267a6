import random
from functools import cache, partial

import pytest

import equilibrium as eq
from equilibrium.studies.fair.curve import WinCurve
from tests import oracle


def check(verdict, win, target=0.5):
    assert verdict.proved
    assert verdict.fair_misses == oracle.fair_number(win, target)
    for misses, (lower, upper) in verdict.win_probability.items():
        assert lower - 1e-7 <= win(misses) <= upper + 1e-7


@pytest.mark.parametrize("target", [0.5, 0.8])
def test_fair_numbers_agree_with_brute_force(target):
    for seed in range(30):
        weights = oracle.random_weights(seed)
        rows = eq.fair(weights, choosers="listed,climb,equilibrium", target=target).results
        for row in rows[:2]:
            check(row, cache(partial(oracle.best_value, row.distribution.as_dict())), target)
        check(rows[2], cache(partial(oracle.game_value, list(weights))), target)


def test_a_curve_is_proved_only_if_every_curve_within_its_bounds_agrees():
    draw, proved = random.Random(0), 0
    for _ in range(2000):
        truth = [0, *sorted(draw.randrange(11) / 10 for _ in range(4)), *[1] * 8]
        curve = WinCurve(certain=5)
        for k in draw.sample(range(1, 5), 3):
            below, above = draw.choices([0, 0, 0.04, 0.2], k=2)
            curve.record(k, truth[k] - below, truth[k] + above)
        if not curve.doubts(0.5):
            proved += 1
            assert curve.fair(0.5) == oracle.fair_number(truth.__getitem__)
    assert 300 < proved < 1900


@pytest.mark.parametrize("guesser", ["optimal", "greedy"])
def test_the_overall_number_weighs_every_length(english, guesser):
    draw = random.Random(1)
    groups = [
        {word: draw.randint(1, 5) for word in english.of_length(length)[0][:count]}
        for length, count in [(2, 10), (3, 14), (9, 1)]
    ]
    listed = {word: weight for group in groups for word, weight in group.items()}

    def wins(group, misses):
        if guesser == "optimal":
            return sum(group.values()) * oracle.best_value(group, misses)
        played = oracle.misses_against(oracle.greedy(group), list(group))
        return sum(group[word] * (min(played[word]) < misses) for word in group)

    @cache
    def win(misses):
        return sum(wins(group, misses) for group in groups) / sum(listed.values())

    check(eq.fair(listed, None, "listed", guesser, target=0.7).overall, win, 0.7)


def test_a_guesser_with_a_vocabulary_does_not_know_the_list(nine):
    themed = {"hill": 5, "hall": 1, "mill": 1}
    known = dict.fromkeys([*nine, *themed], 1)
    played = oracle.misses_against(oracle.greedy(known), list(known))
    result = eq.fair(themed, vocabulary=nine)
    assert result.guesser == "greedy"
    check(result.overall, lambda k: sum(themed[w] * (min(played[w]) < k) for w in themed) / 7)


def test_a_simulated_guesser_proves_nothing(nine):
    [exact] = eq.fair(nine, guesser="proportional").results
    [simulated] = eq.fair(nine, guesser="proportional", games=2000).results
    assert (exact.proved, simulated.proved, simulated.simulated) == (True, False, True)
    assert simulated.fair_misses == exact.fair_misses


def test_every_length_has_a_row_however_short_the_time(english):
    heard = []
    rows = eq.fair(english, time_limit=0.001, on_row=heard.append).results
    lengths = [length for length, count in english.counts.items() if count > 1]
    assert [row.length for row in rows] == sorted(2 * lengths)
    assert len(heard) == len(rows)
    assert not any(row.proved for row in rows if row.length < 12)


def test_a_second_run_tightens_the_first_ones_bounds(english, tmp_path):
    run = partial(eq.fair, english, 12, "equilibrium", out=tmp_path)
    rough, fine, again = (
        run(**more).results[0] for more in ({"gap": 1}, {"gap": 0.002}, {"time_limit": 1e-9})
    )
    (low, high), (lower, upper) = rough.win_probability[1], fine.win_probability[1]
    assert low <= lower <= upper <= high
    assert upper - lower <= 0.002 < high - low
    assert again.win_probability[1] == pytest.approx((lower, upper))


def test_saved_work_on_other_weights_is_not_reused(nine, tmp_path):
    for weights in (dict.fromkeys(nine, 1), dict.fromkeys(nine, 1) | {"hill": 4}):
        [row] = eq.fair(weights, choosers="listed", out=tmp_path).results
        check(row, cache(partial(oracle.best_value, weights)))
