import json
import random
import subprocess
import sys
from collections import Counter

import pytest

import equilibrium as eq
from tests import oracle
from tests.paths import INPUTS

BOARDS = json.loads((INPUTS / "cases.json").read_text("utf-8"))["boards"]


@pytest.mark.parametrize("case", BOARDS, ids=lambda case: case["board"])
def test_each_sample_board(cli, case):
    result = cli("hint --json --words", INPUTS / case["file"], case["board"], *case["args"])
    assert result.status == case.get("exit", 0)
    if "words" in case:
        assert sorted(result.json["words"]) == case["words"]


def random_position(seed):
    """A list, a board, and the weights of the words that fit it."""
    weights, draw = oracle.random_weights(seed, most=40), random.Random(seed)
    secret, guessed = next(iter(weights)), draw.sample("abcdefgh", draw.randrange(3))
    [fitting] = [part for part in oracle.openings(weights) if secret in part]
    for letter in guessed:
        [fitting] = [part for part in oracle.split(fitting, letter) if secret in part]
    return weights, eq.Board.of(secret, guessed), {word: weights[word] for word in fitting}


def test_candidates_and_chances_agree_with_brute_force():
    for seed in range(150):
        weights, board, fitting = random_position(seed)
        hint, total = eq.hint(weights, board), sum(fitting.values())
        chances = {
            letter: sum(fitting[word] for word in fitting if letter in word) / total
            for letter in set("abcdefgh") - board.guessed
        }
        assert hint.candidates == len(fitting)
        assert [fitting[word] for word in hint.words] == sorted(fitting.values())[::-1][:20]
        assert hint.letters == pytest.approx({key: one for key, one in chances.items() if one})
        assert hint.letter is None or chances[hint.letter] == max(chances.values())


def test_the_optimal_hint_is_best_for_the_misses_that_are_left():
    for seed in range(60):
        weights, board, fitting = random_position(seed)
        letter = eq.hint(weights, board, guesser="optimal", misses=len(board.missed) + 2).letter
        parts = [{word: fitting[word] for word in part} for part in oracle.split(fitting, letter)]
        wins = sum(
            sum(part.values()) * oracle.best_value(part, 1 + (letter in next(iter(part))))
            for part in parts
            if letter and any(part.values())
        )
        if len(fitting) > 1:
            assert wins / sum(fitting.values()) == pytest.approx(oracle.best_value(fitting, 2))


def test_a_saved_equilibrium_is_sampled_by_its_chances():
    words = ["bill", "fill", "hill"]
    path = eq.solve(eq.Game(words), misses=1).save("solved.json")
    drawn = Counter(eq.hint(words, "_ill", guesser=path, seed=seed).letter for seed in range(150))
    assert set(drawn) == set("bfh")
    assert min(drawn.values()) > 30


def test_a_board_that_no_word_fits_says_so(cli):
    result = cli("hint q_q --missed ab")
    assert result.status == 1
    assert "No word in english fits q_q without a, b." in result.err


def test_a_plain_hint_imports_nothing_slow():
    script = (
        "import sys; from equilibrium.cli.main import run; run(['hint', 'c_t']); "
        "print({'numba', 'scipy', 'matplotlib', 'joblib'} & set(sys.modules))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert output.startswith("Guess a.")
    assert output.endswith("set()\n")
