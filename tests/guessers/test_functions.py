"""A user's own guesser."""

import random
from pathlib import Path

import pytest

import equilibrium as eq
from tests import oracle
from tests.sweeps import seeds


def evenly(board, candidates):
    return dict.fromkeys(oracle.useful_letters(candidates), 1)


def test_probabilities_are_evaluated_exactly():
    for seed in seeds(30):
        words = list(oracle.random_weights(seed))
        result = eq.evaluate(eq.Game(words), evenly)
        truth = oracle.misses_against(lambda left: evenly(None, left), words)
        assert result.proved
        for word in words:
            assert result.word(word).expected_misses == pytest.approx(
                oracle.mean_misses(truth[word])
            )


@pytest.mark.parametrize("rate", [1, 0.02])
def test_a_function_that_turns_out_random_is_simulated(nine, rate):
    draw = random.Random(0)

    def drawn(board, candidates):
        letters = oracle.useful_letters(candidates)
        return draw.choice(letters) if draw.random() < rate else letters[0]

    def odds(words):
        first, *rest = letters = oracle.useful_letters(words)
        return dict.fromkeys(rest, rate / len(letters)) | {first: 1 - rate + rate / len(letters)}

    truth = sum(map(oracle.mean_misses, oracle.misses_against(odds, nine).values())) / 9
    [row] = eq.compare(nine, guessers=drawn, games=400).results
    assert (str(row.status), row.worst.games) == ("simulated", 400)
    assert 0 < abs(row.expected_misses - truth) < 2 * row.expected_misses_margin < 0.1
    assert not eq.fair(nine, guesser=drawn, games=40).results[0].proved
    assert str(eq.tiers(nine, guesser=drawn).status) == "simulated"


def test_probabilities_with_too_many_boards_are_simulated(nine):
    def blindly(board, candidates):
        return {letter: 1 for letter in "abcdefghijklmnopqrstuvwxyz" if letter not in board.guessed}

    result = eq.evaluate(eq.Game(["ab", "cd"]), blindly)
    # Any of four letters settles it. They cut the other 22 into five equal runs.
    assert result.status.simulated
    assert result.expected_misses == pytest.approx(22 / 5 + 1 / 2, abs=0.3)


@pytest.mark.parametrize("answer", [None, 7, "ab", {}, {"a": -1}, {"a": float("nan")}, {"ab": 1}])
def test_a_bad_answer_is_named(nine, answer):
    with pytest.raises(eq.InputError, match="the guesser returned"):
        eq.evaluate(eq.Game(nine), lambda board, candidates: answer)


SCRIPT = """
def last(board, candidates):
    print("thinking")
    return max(set("".join(candidates)) - board.guessed)

def broken(board, candidates):
    return 1 / 0
"""


@pytest.mark.parametrize("line", ["compare", "hardest", "tiers", "fair", "hint __ll"])
def test_it_can_be_named_on_the_command_line(cli, nine, line):
    Path("mine.py").write_text(SCRIPT)
    document = cli(f"{line} --words nine.txt --guesser mine.py:last --json").json
    if line == "compare":
        played = oracle.misses_against(lambda left: {oracle.useful_letters(left)[-1]: 1}, nine)
        truth = sum(map(oracle.mean_misses, played.values())) / 9
        assert document["results"][0]["expected_misses"] == pytest.approx(truth)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine.py:broken", "failed at line 7 on the board ____: ZeroDivisionError"),
        ("mine.py", "like mine.py:last"),
        ("mine.py:first", "no function 'first'"),
        ("yours.py:last", "no file yours.py"),
    ],
)
def test_a_script_that_fails_is_bad_input(cli, nine, name, cause):
    Path("mine.py").write_text(SCRIPT)
    result = cli("compare --words nine.txt --guesser", name)
    assert (result.status, cause in result.err) == (2, True)


GREEDY = """
def guess(board, candidates, weights):
    assert len(weights) == len(candidates) and abs(sum(weights) - 1) < 1e-9
    letters = sorted(set("".join(candidates)) - board.guessed - {" "})
    pairs = list(zip(candidates, weights))
    return max(letters, key=lambda a: round(sum(w for word, w in pairs if a in word), 12))
"""


def test_a_copy_of_greedy_that_takes_the_weights_agrees_with_greedy():
    Path("mine.py").write_text(GREEDY)
    for seed in seeds(30):
        weights = oracle.random_weights(seed)
        truth = oracle.misses_against(oracle.greedy(weights), weights)
        result = eq.evaluate(weights, "mine.py:guess")
        for word in filter(weights.get, weights):
            assert result.word(word).expected_misses == oracle.mean_misses(truth[word])


def test_a_hint_gives_a_function_the_weights_too():
    Path("mine.py").write_text(GREEDY)
    weights = {"bill": 1, "fill": 1, "hill": 5, "hall": 9}
    assert eq.hint(weights, "_ill", guesser="mine.py:guess").letter == "h"
