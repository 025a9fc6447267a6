import math
import re

import pytest

import equilibrium as eq
from tests import oracle
from tests.sweeps import seeds


def test_compare_fills_the_matrix_with_each_guessers_one_strategy(nine):
    weights = dict(zip(nine, range(1, 10), strict=True))
    rows = eq.compare(
        weights, None, guessers="greedy,optimal", choosers="listed,uniform,equilibrium", misses=2
    ).results
    wins = {(row.guesser, row.chooser): row.win_probability for row in rows}
    assert len(wins) == 6
    assert wins["optimal", "listed"] == pytest.approx(oracle.best_value(weights, 2))
    assert wins["optimal", "equilibrium"] == pytest.approx(oracle.game_value(nine, 2), abs=1e-3)
    played = oracle.misses_against(oracle.greedy(weights), nine)
    assert rows[0].worst.expected_misses == max(map(oracle.mean_misses, played.values()))
    assert rows[0].win_probabilities == pytest.approx(
        {
            k: sum(weights[word] for word in nine if min(played[word]) < k) / 45
            for k in rows[0].win_probabilities
        }
    )


def test_hardest_ranks_each_length_and_all_together(nine):
    words = [*nine, "cat", "cot", "cut", "cit", "cet"]
    result = eq.hardest(words, "3-4", count=2, named=["BELT"])
    truth = {
        word: oracle.mean_misses(chances)
        for word, chances in oracle.misses_against(
            oracle.greedy(dict.fromkeys(words, 1)), words
        ).items()
    }
    for one in (*result.overall, *result.named, *result.results[1].hardest):
        assert one.expected_misses == truth[one.word]
    assert [one.word for one in result.overall] == ["cut", "cot"]
    assert [one.word for one in result.named] == ["belt"]
    with pytest.raises(eq.InputError, match="'jazz' is not in"):
        eq.hardest(words, named=["jazz"])


def guess_turns(word, weights):
    [words] = [part for part in oracle.openings(weights) if word in part]
    turns = {}
    while len(words) > 1:
        [letter] = oracle.greedy(weights)(words)
        turns[letter] = len(turns)
        [words] = [part for part in oracle.split(words, letter) if word in part]
    return dict.fromkeys(word, len(turns)) | turns


def test_tiers_rank_letters_as_defined(english):
    words = [*english.of_length(3)[0][:40], *english.of_length(4)[0][:60]]
    plays = [guess_turns(word, dict.fromkeys(words, 1)) for word in words]
    alphabet = sorted(set("".join(words)))
    ranking = []

    def faults(inside):
        return sum(
            turns.get(outsider, math.inf) < turns.get(insider, math.inf)
            for turns in plays
            for insider in inside
            for outsider in set(alphabet) - set(inside)
        )

    while rest := [letter for letter in alphabet if letter not in ranking]:
        ranking.append(min(rest, key=lambda letter: faults([*ranking, letter])))
    result = eq.tiers(words)
    assert [letter for tier in result.tiers for letter in tier] == ranking
    lead = sorted(faults([letter]) for letter in alphabet)
    assert result.margins[ranking[0]] == pytest.approx((lead[1] - lead[0]) / len(words))
    assert result.tiers[0] == (ranking[0],)
    assert len(eq.tiers(words, margin=100).tiers) == 1


def test_a_capped_optimum_brackets_the_uncapped_one():
    for seed in seeds(40):
        weights = oracle.random_weights(seed, most=30)
        capped = eq.best_response(eq.Game(weights), cap=1)
        truth = oracle.best_value(weights)
        assert capped.lower - 1e-9 <= truth <= capped.evaluation.expected_misses + 1e-9


def test_the_outline_shows_the_strategy():
    response = eq.best_response(eq.Game({"bill": 1, "fill": 3, "hill": 2}))
    assert eq.miss_line(response) == [("f", 3), ("h", 2)]
    root = eq.outline(response, levels=1)
    assert {(one.board, one.missed, one.letter, one.word) for one in root.branches} == {
        ("f___", "", None, "fill"),
        ("____", "f", "h", None),
    }


@pytest.mark.parametrize("misses", [None, 2])
def test_guarantees_and_exploitability_agree_with_brute_force(misses):
    for seed in seeds(20):
        weights = {word: n + 1 for word, n in oracle.random_weights(seed).items()}
        [row] = eq.compare(
            weights, None, guessers="greedy", misses=misses, exploitability=True
        ).results
        played = oracle.misses_against(oracle.greedy(weights), list(weights))
        worst = max(oracle.cost_of(min(chances), misses) for chances in played.values())
        assert row.guarantee == oracle.value_of(worst, misses)
        lower, upper = row.exploitability
        assert (
            lower - 1e-7
            <= abs(row.guarantee - oracle.game_value(list(weights), misses))
            <= upper + 1e-7
        )
        assert upper - lower <= 0.001


def test_with_misses_the_worst_word_shows_its_win_rate(cli, nine):
    out = cli("compare --words nine.txt --guesser equilibrium --misses 2 --exploitability").out
    assert re.search(r"Guarantee +Exploitability.*\n.*\n.* \w{4} +37\.[45]% +0\.0", out)
