"""What every guesser must do, and each one's rule against a plain statement of it."""

import math

import numpy as np
import pytest

import equilibrium as eq
from equilibrium.guessers.setup import GUESSERS, guesser_for
from tests import oracle
from tests.sweeps import seeds

SEEDS = seeds(25)
KNOWING = [name for name in GUESSERS if guesser_for(name).knows_list]


def last_letter(board, candidates):
    return oracle.useful_letters(candidates)[-1]


def any_useful_letter(board, candidates):
    return dict.fromkeys(oracle.useful_letters(candidates)[:2], 0.5)


@pytest.fixture(
    params=[*KNOWING, last_letter, any_useful_letter],
    ids=lambda one: getattr(one, "__name__", one),
)
def guesser(request):
    return request.param


def test_finishes_every_word_and_never_beats_the_optimum(guesser):
    for seed in SEEDS:
        weights = oracle.random_weights(seed)
        game = eq.Game(weights)
        result = eq.evaluate(game, guesser)
        assert result.proved
        assert result.misses.sum(axis=1) == pytest.approx(1)
        assert result.expected_misses >= oracle.best_value(weights) - 1e-9
        assert result.win_probability(2) <= oracle.best_value(weights, misses=2) + 1e-9
        # It never wastes a guess, so each miss rules out a word.
        assert result.win_probability(len(weights)) == pytest.approx(1)


def test_a_lone_word_costs_nothing(guesser):
    assert eq.evaluate(eq.Game(["jazz"]), guesser).expected_misses == 0


def test_a_phrases_spaces_are_shown_free(guesser):
    assert eq.evaluate(eq.Game(["ab cd", "e fgh", "ij-kl"]), guesser).expected_misses == 0


def test_is_repeatable_for_any_number_of_jobs(guesser, english):
    game = eq.Game(english.of_length(12)[0][: 40 if callable(guesser) else 420])
    games = 40 if callable(guesser) or guesser_for(guesser).draws else None
    one, three = (eq.evaluate(game, guesser, games=games, jobs=jobs).misses for jobs in (1, 3))
    if guesser == "equilibrium":  # its searches may find different replies that are as good
        means = [(result @ np.arange(result.shape[1])).max() for result in (one, three)]
        assert means[0] == pytest.approx(means[1], abs=0.001)
    else:
        assert np.array_equal(one, three)


def test_hints_an_open_letter(guesser, nine):
    assert eq.hint(nine, "__ll", "e", guesser=guesser).letter in set("abfhi")


@pytest.mark.parametrize("misses", [None, 2])
def test_is_the_same_player_in_hints_as_in_whole_games(guesser, misses, tmp_path):
    """Games played hint by hint take the misses that the evaluation says are possible."""
    for seed in seeds(12):
        weights = {word: n + 1 for word, n in oracle.random_weights(seed, most=14).items()}
        out = tmp_path / str(seed)
        result = eq.evaluate(eq.Game(weights), guesser, misses=misses, out=out)
        for number, word in enumerate(weights):
            guessed = []
            while len((board := eq.Board.of(word, guessed)).missed) < (misses or 99):
                hint = eq.hint(weights, board, guesser=guesser, misses=misses, out=out, seed=seed)
                if hint.letter is None:
                    break
                guessed.append(hint.letter)
            missed = len(board.missed)
            assert result.misses[number, missed : None if missed == misses else missed + 1].any()


def best_split(weights, badness):
    def odds(words):
        shares = oracle.believed(weights, words)
        if sum(map(bool, shares.values())) == 1:
            return oracle.greedy(weights)(words)

        def score(letter):
            parts = [
                (sum(map(shares.get, part)), len(part)) for part in oracle.split(words, letter)
            ]
            return round(sum(badness(mass / sum(shares.values()), n) for mass, n in parts), 9)

        return {min(oracle.useful_letters(words), key=score): 1}

    return odds


RULES = {
    "greedy": oracle.greedy,
    "proportional": lambda weights: lambda words: oracle.held(weights, words),
    "random": lambda weights: lambda words: dict.fromkeys(oracle.useful_letters(words), 1),
    "entropy": lambda weights: best_split(weights, lambda p, size: p * math.log2(p or 1)),
    "pool": lambda weights: best_split(weights, lambda p, size: p * size),
}


@pytest.mark.parametrize("name", RULES)
def test_plays_by_its_rule(name):
    for seed in seeds(80):
        weights = oracle.random_weights(seed)
        if name == "proportional":
            weights = {word: weight + 1 for word, weight in weights.items()}
        result = eq.evaluate(eq.Game(weights), name)
        truth = oracle.misses_against(RULES[name](weights), list(weights))
        for word in filter(weights.get, weights):
            assert result.word(word).expected_misses == pytest.approx(
                oracle.mean_misses(truth[word])
            )


def test_lookahead_takes_the_opener_that_does_best_before_greedy_play():
    for seed in seeds(80):
        weights = oracle.random_weights(seed)
        truth = oracle.lookahead_misses(weights)
        assert eq.evaluate(eq.Game(weights), "lookahead").expected_misses == pytest.approx(truth)


@pytest.mark.parametrize("name", ["proportional", "random"])
def test_simulation_agrees_with_exact_evaluation(name):
    for seed in seeds(10):
        game = eq.Game(oracle.random_weights(seed, most=25))
        exact = eq.evaluate(game, name)
        simulated = eq.evaluate(game, name, games=4000, seed=seed)
        assert not simulated.proved
        assert simulated.expected_misses == pytest.approx(exact.expected_misses, abs=0.01)
        for result in simulated.hardest(5, misses=2):
            truth = exact.word(result.word, misses=2)
            assert abs(result.win_probability - truth.win_probability) <= (
                2 * result.win_probability_margin
            )


def test_confidence_intervals_hold_the_truth_most_of_the_time(english):
    game = eq.Game(english.of_length(3)[0][:14])
    truth = eq.evaluate(game, "proportional").expected_misses
    rows = [
        eq.compare(game.words, guessers="proportional", games=80, seed=seed).results[0]
        for seed in range(40)
    ]
    assert sum(abs(row.expected_misses - truth) <= row.expected_misses_margin for row in rows) >= 34
    assert max(row.expected_misses_margin for row in rows) < 0.2


def test_the_leading_words_get_extra_games(english):
    result = eq.evaluate(eq.Game(english, 3), "proportional", games=40)
    assert result.hardest(1)[0].games > 5 * result.word("are").games


def test_a_function_may_miss_with_any_letter_but_never_repeat_one(nine):
    def alphabetical(board, candidates):
        return next(letter for letter in "abcdefghi" if letter not in board.guessed)

    [worst] = eq.evaluate(eq.Game(nine[:3]), alphabetical).hardest(1)
    assert (worst.word, worst.expected_misses) == ("hill", 6)
    with pytest.raises(eq.InputError, match=r"not in board\.guessed"):
        eq.evaluate(eq.Game(nine), lambda board, candidates: "l")


@pytest.mark.parametrize("name", [name for name in GUESSERS if name not in KNOWING])
def test_one_who_does_not_know_the_list_plays_until_the_board_is_full(name):
    words = eq.load_words(["Jazz", "Côte d'Ivoire", "a-b 2"], keep_marks=True, free="e")
    games = 200 if guesser_for(name).draws else None
    rows = eq.compare(words, guessers=name, games=games).results
    assert [row.length for row in rows] == [2, 4, 11]
    assert all(row.expected_misses > 0 and max(row.win_probabilities.values()) == 1 for row in rows)
    again = eq.compare(words, guessers=name, games=games, jobs=1).results
    assert [row.expected_misses for row in again] == [row.expected_misses for row in rows]
    assert eq.hint(words, "q_", guesser=name).letter not in ("q", "e", None)
    assert eq.tiers(["jazz", "buzz", "fizz"], guesser=name).ranking
    assert len(eq.fair(words, guesser=name).results) == 3


@pytest.mark.parametrize("name", GUESSERS)
def test_a_guesser_says_truly_whether_it_uses_the_weights(nine, name):
    tables = [
        eq.evaluate(nine, name, dict.fromkeys(nine, 1) | {word: 50}, out="results").misses.tolist()
        for word in ("bill", "hall")
    ]
    assert guesser_for(name).uses_weights == (tables[0] != tables[1])
