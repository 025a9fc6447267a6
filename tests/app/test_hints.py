import json
import random
import subprocess
import sys
from collections import Counter

import pytest

import equilibrium as eq
from tests import oracle
from tests.paths import INPUTS
from tests.sweeps import seeds

BOARDS = json.loads((INPUTS / "cases.json").read_text("utf-8"))["boards"]


@pytest.mark.parametrize("case", BOARDS, ids=lambda case: case["board"])
def test_each_sample_board(cli, case):
    result = cli("hint --json --words", INPUTS / case["file"], case["board"], *case["args"])
    assert result.status == case.get("exit", 0)
    if "words" in case:
        assert sorted(result.json["words"]) == case["words"]


def random_position(seed):
    """A list, a board, and the weights of the words that fit it."""
    weights = oracle.random_weights(seed, most=40)
    draw = random.Random(seed)
    secret = next(iter(weights))
    guessed = draw.sample("abcdefgh", draw.randrange(3))
    [fitting] = [part for part in oracle.openings(weights) if secret in part]
    for letter in guessed:
        [fitting] = [part for part in oracle.split(fitting, letter) if secret in part]
    return weights, eq.Board.of(secret, guessed), {word: weights[word] for word in fitting}


def test_candidates_and_chances_agree_with_brute_force():
    for seed in seeds(150):
        weights, board, fitting = random_position(seed)
        hint = eq.hint(weights, board)
        total = sum(fitting.values())
        chances = {
            letter: sum(fitting[word] for word in fitting if letter in word) / total
            for letter in set("abcdefgh") - board.guessed
        }
        assert hint.candidates == len(fitting)
        assert [fitting[word] for word in hint.words] == sorted(fitting.values())[::-1][:20]
        assert hint.letters == pytest.approx({key: one for key, one in chances.items() if one})
        assert hint.letter is None or chances[hint.letter] == max(chances.values())


def test_the_optimal_hint_is_best_for_the_misses_that_are_left():
    for seed in seeds(60):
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
        "print({'numba', 'scipy', 'lets_plot', 'joblib'} & set(sys.modules))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert output.startswith("Guess a.")
    assert output.endswith("set()\n")


def test_nothing_is_proved_best_against_a_chooser_that_was_cut_short(cli, nine):
    players = "--words nine.txt --chooser equilibrium --misses 2 --json"
    hurried = cli(f"hint __ll --guesser optimal {players} --time-limit 1e-9").json
    assert (hurried["status"], "proved best" in hurried["note"]) == ("estimated", False)
    assert not cli(f"optimal {players} --time-limit 1e-9").row["proved"]
    solved = cli(f"hint __ll --guesser optimal {players} --gap 0.001").json
    assert (solved["status"], "proved best" in solved["note"]) == ("proved", True)


@pytest.mark.parametrize("side", ["guesser", "chooser"])
def test_a_hint_goes_on_solving_only_if_asked(nine, tmp_path, side):
    eq.solve(eq.Game(nine), misses=2, gap=1, out=tmp_path)
    [path] = tmp_path.glob("work/*/equilibrium-k2.json")
    rough = path.read_text()
    players = {side: "equilibrium", "misses": 2, "out": tmp_path}
    assert eq.hint(nine, "__ll", **players).status.cut_short
    assert path.read_text() == rough
    assert not eq.hint(nine, "__ll", **players, gap=0.001).status.cut_short
    assert path.read_text() != rough


def test_a_live_game_says_when_no_number_is_fair():
    assert eq.set_up(["noon", "onto", "soon"], 4, for_people=False).fairness == "too easy"


def test_a_strategys_chances_on_a_board_are_those_of_the_games_that_reach_it():
    for seed in seeds(30):
        words = list(oracle.random_weights(seed))
        solution = eq.solve(eq.Game(words), gap=0.01)
        truth = oracle.misses_following(json.loads(solution.save("solved.json").read_text()))

        def misses(word, guessed, solution=solution):
            board = eq.Board.of(word, guessed)
            chances = solution.strategy.action_probabilities(board)
            onward = (chance * misses(word, [*guessed, one]) for one, chance in chances.items())
            return sum(onward) if chances else len(board.missed)

        for word in words[:3]:
            assert misses(word, []) == pytest.approx(oracle.mean_misses(truth[word]))
