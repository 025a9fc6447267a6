"""The review of a game, against brute force."""

import random

import pytest

import equilibrium as eq
from tests.sweeps import seeds
from tests.wordle import oracle


@pytest.mark.parametrize("seed", seeds(30))
def test_each_turns_means_are_those_of_brute_force(seed):
    weights, guesses = oracle.random_game(seed)
    draw = random.Random(seed)
    answer = draw.choice([word for word in weights if weights[word]])
    others = [word for word in guesses if word != answer]
    played = [*draw.sample(others, min(2, len(others))), answer]
    review = eq.wordle.review(eq.wordle.Wordle(list(weights), guesses, weights), played)
    assert review.proved
    for word, row in zip(played, review.results, strict=True):
        totals = oracle.opener_totals(weights, guesses, "any")
        weight = sum(weights.values())
        assert row.possible == (word in weights)
        assert row.best_mean_guesses == pytest.approx(min(totals.values()) / weight)
        assert totals[row.best_guess] == pytest.approx(min(totals.values()))
        useless = weight + min(totals.values())
        assert row.mean_guesses == pytest.approx(min(totals.get(word, useless), useless) / weight)
        weights = {one: w for one, w in weights.items() if oracle.colours(word, one) == row.reply}
        assert row.answers_left == len(weights)
    saved = sum(row.skill + row.luck for row in review.results)
    assert review.results[0].best_mean_guesses - saved == pytest.approx(len(played))


def test_hard_mode_allows_no_probe_later_on():
    def review(mode, played):
        game = eq.wordle.load(["bill", "fill", "hill", "mill", "pill"], guesses=["fhmp"], mode=mode)
        return eq.wordle.review(game, played, "pill").results

    assert review("any", ["bill", "fill"])[1].best_mean_guesses == 2
    assert review("hard", ["bill", "fill"])[1].best_mean_guesses == 2.5
    with pytest.raises(eq.InputError, match="does not allow fhmp"):
        review("hard", ["bill", "fhmp"])


def test_words_that_the_list_lacks_are_added_and_named(cli, nine):
    text = cli("wordle review tall kill --answers nine.txt").out
    assert "tall: skill" in text
    assert "could not have been the answer" in text
    assert "added to them: tall, kill." in text
    assert "Every figure is proved." in text


def test_with_no_time_the_means_are_only_bounds():
    review = eq.wordle.review(eq.wordle.load(), ["crane", "split"], time_limit=1e-9)
    first = review.results[0]
    assert (review.proved, first.best_proved, first.mean_proved) == (False, False, False)
    assert first.mean_guesses >= first.best_mean_guesses >= 12_462 / 3444


@pytest.mark.parametrize(
    ("words", "cause"),
    [("bill fill bill", "ends the game"), ("bills", "cannot be played"), ("b1ll", "cannot be")],
)
def test_a_game_that_cannot_be_is_refused(cli, nine, words, cause):
    outcome = cli(f"wordle review {words} --answers nine.txt")
    assert outcome.status == 2
    assert cause in outcome.err
