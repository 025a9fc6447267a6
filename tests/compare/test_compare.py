"""Comparing guessers against optimized choosers."""

import pytest

import equilibrium as eq
from tests import oracle
from tests.sweeps import seeds


@pytest.mark.parametrize("misses", [None, 2])
def test_each_guesser_faces_its_own_climb_beside_the_equilibriums_value(nine, misses):
    guessers = ["greedy", "entropy", "random"]
    rows = eq.compare(nine, guessers=guessers, choosers="climb:each", misses=misses).results
    for name, row in zip(guessers, rows, strict=True):
        own = eq.climb(nine, against=name, misses=misses)
        assert row.expected_misses == pytest.approx(own.expected_misses)
        assert row.game_value == pytest.approx([oracle.game_value(nine, misses)] * 2, abs=1e-3)
    assert [row.uses_weights for row in rows] == [True, True, False]


def test_the_equilibriums_value_is_shown_once_it_is_known(cli, nine):
    line = "compare --words nine.txt --guesser greedy"
    assert cli(line, "--json").row["game_value"] is None
    cli("solve --words nine.txt")
    assert cli(line, "--json").row["game_value"] == pytest.approx([1.75, 1.75], abs=1e-3)
    assert "The equilibrium's value" in cli(line).out


def test_differences_from_a_baseline_agree_with_brute_force():
    def last_letter(board, candidates):
        return oracle.useful_letters(candidates)[-1]

    for seed in seeds(30):
        weights = oracle.random_weights(seed)
        own = oracle.misses_against(lambda words: {last_letter(None, words): 1}, weights)
        theirs = oracle.misses_against(oracle.greedy(weights), weights)
        extra = {word: min(own[word]) - min(theirs[word]) for word in weights if weights[word]}
        mean = sum(weights[word] * more for word, more in extra.items()) / sum(weights.values())
        row, baseline = eq.compare(weights, guessers=last_letter, baseline="greedy").results
        assert (row.difference, row.difference_margin) == (pytest.approx(mean), 0)
        assert row.words_better == sum(more < 0 for more in extra.values())
        assert row.words_worse == sum(more > 0 for more in extra.values())
        assert (baseline.guesser, baseline.difference, baseline.words_worse) == ("greedy", 0, 0)


def test_a_simulated_difference_has_a_margin_that_holds_the_exact_one(cli, nine):
    line = "compare --words nine.txt --guesser random,greedy --baseline greedy --misses 2 --json"
    exact = cli(line).json["results"][0]
    simulated = cli(line, "--games", 400).json["results"][0]
    assert exact["difference"] < 0 == exact["difference_margin"]
    assert abs(simulated["difference"] - exact["difference"]) < 2 * simulated["difference_margin"]


def test_the_terminal_ranks_the_guessers_against_every_chooser(cli, nine):
    text = cli("compare --words nine.txt --guesser greedy,random --chooser listed,climb:each").out
    assert "The guessers against the listed chooser" in text
    assert "The guessers against the climb made for each" in text
    assert "These guessers ignore the chooser's weights: random." in text
