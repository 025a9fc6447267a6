"""For each pruning rule, a list on which claiming a little more would give a wrong answer.

`python -m tests.exact.loosen` loosens each rule in turn, and checks that one of these fails.
"""

import pytest

import equilibrium as eq
from equilibrium.exact.search.search import Search
from equilibrium.support.limits import Budget
from tests import oracle
from tests.exact import loosen

# The last-life bound is tried only on sets of 24 words or more.
PAIRS = "dc ad ea fb bd fe da bb df ab bf ff db eb cf fd fc bc cb ed ac cd be ca ce ba"
WEIGHTS = "4 57 56 35 77 94 7 34 15 73 43 40 84 35 7 43 19 24 13 83 13 16 75 61 92 78"
NEARLY_TIGHT = {
    "settled": ({"bh": 54, "ag": 62, "be": 7}, 2),
    "dominance": ({"hi": 1, "ea": 1, "af": 2, "ii": 1, "eg": 99}, 1),
    "cover": ({"cb": 98, "ee": 104}, None),
    "pass": ({"ab": 30, "cc": 70, "ad": 37, "bd": 22, "bc": 29, "db": 69, "ca": 77, "da": 30}, 2),
    "last life": (dict(zip(PAIRS.split(), map(int, WEIGHTS.split()), strict=True)), 2),
    "informed, for misses": ({"ec": 96, "cb": 102, "eb": 102}, None),
    "informed, for wins": ({"ad": 47, "ca": 62, "da": 57, "bb": 25, "db": 93}, 2),
    # The best letter, C, misses 8.9 times what it hits. The rule drops a letter at 10 times.
    "too rare": ({f"{one}z": 1000 for one in "bdefghij"} | {"az": 1005, "cz": 1001, "ec": 7}, None),
}


@pytest.mark.parametrize("rule", NEARLY_TIGHT)
def test_a_rule_claims_no_more_than_is_true(rule):
    weights, misses = NEARLY_TIGHT[rule]
    response = eq.best_response(eq.Game(weights), misses=misses, jobs=1)
    assert response.proved
    assert response.value == pytest.approx(oracle.best_value(weights, misses), abs=1e-9)


def test_the_hint_bound_claims_no_more_than_is_true():
    """It is tried only under a limit, so the limit is put just above the true cost."""
    words = ["cd", "be", "eb", "de", "ee", "ae", "bd", "ed", "ca", "cc", "da", "cb"]
    weights = dict(zip(words, [8, 50, 50, 1, 2, 8, 3, 20, 2, 50, 8, 20], strict=True))
    game = eq.Game(weights)
    cost = 1 - oracle.best_value(weights, 3)
    search = Search(game, eq.Objective(3), Budget.of({"jobs": 1}))
    search.weigh(game.distribution().probabilities)
    assert search.ask_openings(1.001 * cost).cost.sum() == pytest.approx(cost, abs=1e-9)


def test_the_loosening_experiment_finds_every_rule():
    text = (loosen.ROOT / loosen.RULES).read_text()
    assert (loosen.ROOT / loosen.TESTS).samefile(__file__)
    assert {text.count(sound) for sound, _ in loosen.LOOSENINGS.values()} == {1}
