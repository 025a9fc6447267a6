"""House rules, in every solver. The oracle plays the same game with capitals for shown letters."""

import random
from functools import cache, partial

import pytest

import equilibrium as eq
from tests import oracle
from tests.paths import INPUTS
from tests.sweeps import seeds

RULES = [
    {"reveal": [1]},
    {"reveal": [1, "last"]},
    {"reveal": [2, 9], "reveal_repeats": True},
    {"free": "ac"},
    {"reveal": ["last"], "free": "b"},
    {},
]


def ruled(seed):
    """A list with marks under some rules, and the oracle's weights for it."""
    draw = random.Random(seed)
    rules = RULES[seed % len(RULES)]
    weights = {
        word + draw.choice(["", "", "", "!", " 2"]) * (seed % 4 == 1): weight + 1
        for word, weight in oracle.random_weights(seed, most=25, letters=6).items()
    }
    words = eq.load_words(weights, keep_marks=True, **rules)
    return words, {oracle.under_rules(word, **rules): weight for word, weight in weights.items()}


@pytest.mark.parametrize("misses", [None, 1, 2])
def test_the_solvers_agree_with_brute_force_and_their_files_verify(misses):
    for seed in seeds(60):
        words, weights = ruled(seed)
        game = eq.Game(words)
        response = eq.best_response(game, misses=misses)
        solution = eq.solve(game, misses=misses)
        assert response.value == pytest.approx(oracle.best_value(weights, misses))
        assert (
            solution.lower - 1e-7
            <= oracle.game_value(list(weights), misses)
            <= solution.upper + 1e-7
        )
        for claim in (response, solution):
            checked = eq.verify(claim.save("claim.json"))
            assert checked.valid
            assert (checked.lower, checked.upper) == pytest.approx(
                (claim.lower, claim.upper), abs=1e-6
            )


def test_fair_the_climb_and_the_guessers_agree_with_brute_force():
    for seed in seeds(36):
        words, weights = ruled(seed)
        row = eq.fair(words, choosers="equilibrium").results[0]
        win = cache(partial(oracle.game_value, list(weights)))
        assert (row.proved, row.fair_misses) == (True, oracle.fair_number(win))
        played = oracle.misses_against(oracle.greedy(weights), list(weights))
        game = eq.Game(words)
        found = [word.expected_misses for word in map(eq.evaluate(game).word, words.words)]
        assert found == [min(played[word]) for word in weights]
        climb = eq.climb(game)
        chosen = dict(zip(weights, climb.distribution.probabilities.round(12), strict=True))
        assert climb.history[0] == pytest.approx(oracle.lookahead_misses(dict.fromkeys(weights, 1)))
        assert climb.expected_misses >= oracle.best_value(chosen) - 1e-9


@pytest.mark.parametrize("guesser", ["greedy", "optimal", "equilibrium", "entropy"])
def test_hints_see_the_words_that_fit(guesser):
    for seed in seeds(36):
        words, weights = ruled(seed)
        [secret, *_] = weights
        letter = random.Random(seed).choice("abcde")
        [fitting] = [part for part in oracle.split(weights, letter) if secret in part]
        board = eq.Board.of(secret.lower(), letter, words.rules)
        typed = eq.hint(
            words,
            board if " " in str(board) else str(board),
            "".join(board.missed),
            guesser=guesser,
        )
        assert (typed.candidates, set(typed.words) <= set(map(str.lower, fitting))) == (
            len(fitting),
            True,
        )
        assert set(typed.letters) == {one for one in "".join(fitting) if one.islower()} - {letter}


def test_a_revealed_letter_can_still_hit(cli):
    found = cli("hint e______t --reveal first,last --json").json
    assert "elephant" in found["words"]
    assert "e" in found["letters"]
    assert (
        "elephant" not in cli("hint e______t --reveal first,last --missed e --json").json["words"]
    )
    assert "fill that in" in cli("hint _______t --reveal first,last").err


def test_marks_are_kept_and_shown(cli):
    titles = INPUTS / "titles.txt"
    assert cli("words --keep-marks --json --words", titles).json["count"] == 7
    assert cli("hint --keep-marks --json --words", titles, "___'_ ______").json["words"] == [
        "cat's cradle"
    ]
    assert cli("hint --keep-marks --json --words", titles, "_____ 66").json["words"] == ["route 66"]
    words = eq.load_words(["Toy Story 2", "Côte d’Ivoire", "don't", "42"], keep_marks=True)
    assert (words.words, list(words.counts)) == (
        ("toy story 2", "côte d'ivoire", "don't"),
        [4, 8, 11],
    )


def test_work_and_strategies_are_never_reused_under_other_rules(cli, nine):
    line = "solve --words nine.txt --misses 1 --json"
    plain = cli(line).row
    shown = cli(line, "--reveal", "first").row
    assert shown["lower"] == pytest.approx(1 / 3, abs=1e-3)
    assert plain["upper"] < 0.2
    refusal = cli("compare --words nine.txt --guesser", shown["strategy_file"])
    assert (refusal.status, "the first letter shown" in refusal.err) == (2, True)
    assert "starts with the first letter shown" in cli("fair --words nine.txt --reveal first").out


def test_a_whole_word_wins_or_costs_one_miss():
    game = eq.SecretGame("ice cream", 3)
    assert not game.guess("Ice dream")
    with pytest.raises(eq.InputError, match="already tried"):
        game.guess("icedream")
    with pytest.raises(eq.InputError, match="cost nothing"):
        game.guess("ice")
    assert (game.guess("icecream"), game.board.is_solved, len(game.board.missed)) == (True, True, 1)
