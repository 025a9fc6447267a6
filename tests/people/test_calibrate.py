"""The fit to a log: what it recovers, what it reports, and how it treats a small log."""

import json
import random
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import equilibrium as eq
from equilibrium.people.calibration.fit import Guesses
from equilibrium.support.files import write_atomically
from equilibrium.support.limits import Deadline
from tests.people import logs

pytestmark = pytest.mark.usefixtures("_quick_fits")

STOCK = eq.HumanModel()
CHILDREN = STOCK._replace(recall=0.5, frequency=0.4, alphabet=2, skill=1.5, vowels=2.5)


@pytest.fixture(scope="module")
def words(english):
    return random.Random(0).sample([word for word in english.words if 4 < len(word) < 8], 50)


@pytest.fixture(scope="module")
def games(words):
    return logs.simulated(CHILDREN, words, 600)


def win_rates(model, words):
    """At K = 1 to 6."""
    people = eq.People(words, model=model)
    return np.mean([people.play([word], 1000, [9])[0].cumsum()[:6] for word in words], axis=0)


def test_known_players_come_back_from_their_guesses(cli, words, games):
    Path("words.txt").write_text("\n".join(words))
    logs.write(games, "player word guesses")
    document = cli("calibrate games.csv --words words.txt --json").json
    truth = win_rates(CHILDREN, words)
    model = eq.load_model(document["model_file"]).parameters
    assert abs(win_rates(model, words) - truth).max() < 0.03
    assert (model.frequency, model.alphabet) == pytest.approx((0.4, 2), abs=0.2)
    assert (document["games"], document["players"], document["near_stock"]) == (600, 25, False)

    misses = [len(set(game["guesses"]) - set(game["word"])) for game in games]
    observed = {str(k): sum(own < k for own in misses) / 600 for k in range(1, 7)}
    assert document["observed"] == pytest.approx(observed)
    assert list(document["fitted"].values()) == pytest.approx(truth, abs=0.03)
    assert list(document["stock"].values()) == pytest.approx(win_rates(STOCK, words), abs=0.02)
    assert document["stock_error"] > 0.15 > 0.03 > document["fitted_error"]
    assert document["stock_bits"] > document["fitted_bits"]
    assert -0.5 < document["model"]["worst_shift"] < 0 < document["model"]["best_shift"] < 0.5


def test_known_players_come_back_from_who_won(words):
    """Each allowance's games are won just as often as these players would win them."""
    truth = win_rates(CHILDREN, words)
    log = []
    for k in (2, 4, 6):
        for number in range(200):
            log.append(
                {
                    "word": words[number % 50],
                    "misses_allowed": k,
                    "won": number < 200 * truth[k - 1],
                }
            )
    result = eq.calibrate(log, words)
    assert result.observed == pytest.approx({k: truth[k - 1] for k in (2, 4, 6)}, abs=0.006)
    assert abs(win_rates(result.model.parameters, words) - truth).max() < 0.03
    assert result.fitted_bits is None


def test_no_player_is_tried_by_a_fit_that_saw_them():
    """One of four players wins every game, and the others none. Only that one plays at K = 5."""
    log = [
        {
            "player": name,
            "word": "jumpy",
            "misses_allowed": 5 if name == "a" else 6,
            "won": name == "a",
        }
        for name in "abcd" * 100
    ]
    result = eq.calibrate(log)
    assert result.observed == {5: 1, 6: 0}
    assert result.fitted[5] < 0.1
    assert result.fitted[6] > 0.2


@pytest.mark.parametrize("count", [1, 10])
def test_a_few_games_leave_the_model_near_stock_and_it_says_so(cli, words, games, count):
    logs.write([game for game in games if not game["won"]][:count], "word guesses")
    result = cli("calibrate games.csv")
    assert "of the way from the stock model" in result.out
    assert "No list was given" in result.out
    model = eq.load_model("results/model.json")
    assert abs(win_rates(model.parameters, words) - win_rates(STOCK, words)).max() < 0.03
    assert (model.worst_shift, model.best_shift) == (-1.25, 0.65)
    rated = cli("levels --words games.csv --word-column word --model results/model.json").out
    assert f"moved part of the way towards {count} logged game" in rated
    assert "players like those" not in rated


def test_the_order_and_the_form_of_a_log_change_nothing(words, games):
    some = games[:60]
    logs.write(some[:20], "player word guesses misses_allowed won", "a.csv")
    logs.write(some[20:], "won misses_allowed guesses word player", "b.csv")
    first = eq.calibrate(some, words)
    for log in (pd.DataFrame(some[::-1]), ["b.csv", "a.csv"]):
        other = eq.calibrate(log, words[::-1])
        assert (other.model, other.fitted) == (first.model, first.fitted)
    assert first.model.parameters.recall < STOCK.recall - 0.5
    assert eq.Status.CALIBRATED in eq.levels(words[:5], model=first).status


def test_a_game_that_stopped_early_is_not_taken_for_a_win_or_a_loss():
    """All four reach one miss. One stops there, and one of the other three wins from there."""
    log = [{"word": "ox", "guesses": guesses} for guesses in ("a", "aox", "aeox", "aeox")]
    assert list(eq.calibrate(log).observed.values())[:3] == pytest.approx([0, 1 / 3, 1])


def test_each_category_is_tried_and_the_report_keeps_its_name_as_text(cli):
    rows = ["<b>Cats</b>,lynx,6,no", "=Dogs,hound,6,yes"] * 60
    Path("games.csv").write_text("\n".join(["category,word,misses_allowed,won", *rows]))
    document = cli("calibrate games.csv --language en --json").json
    cats, dogs = document["categories"].values()
    assert (cats["observed"], dogs["observed"], cats["games"]) == ({"6": 0}, {"6": 1}, 60)
    assert document["model"]["worst_shift"] < -2
    assert "&lt;b&gt;cats" in Path(document["report_file"]).read_text()
    assert json.loads(Path(document["model_file"]).read_text()) == document["model"]


def test_the_fitted_file_is_not_replaced_by_a_bad_log(cli):
    kept = write_atomically("results/model.json", "earlier")
    Path("games.csv").write_text("word,guesses\nox,ox\n,ox")
    assert "games.csv, line 3: it has no word" in cli("calibrate games.csv").err
    assert kept.read_text() == "earlier"


def test_with_no_time_the_fit_says_that_it_is_rough(games):
    result = eq.calibrate(games, time_limit=1e-9, out="results")
    assert result.status.cut_short
    assert result.model.parameters == STOCK
    report = eq.report.write(result, "results").read_text()
    assert "Time ran out" in report
    assert "would do as well" not in report


def test_reading_the_log_counts_towards_the_time_limit(monkeypatch, games):
    def slowly():
        yield from games
        monkeypatch.setattr("time.monotonic", lambda clock=time.monotonic: clock() + 3600)

    assert eq.calibrate(slowly(), time_limit=3000).status.cut_short


def test_an_unfinished_fit_gets_a_short_trial(monkeypatch, games):
    played = []

    def counting(people, words, each, seed, play=eq.People.play):
        played.append(len(words) * each)
        return play(people, words, each, seed)

    monkeypatch.setattr(eq.People, "play", counting)
    monkeypatch.setattr("equilibrium.people.calibration.calibrate.TRIAL_GAMES", 400_000)
    eq.calibrate(games, time_limit=1e-9)
    assert 70_000 < sum(played) <= 2 * 40_000  # by the stock model and by the fitted ones


def test_a_fit_stops_in_the_middle_of_a_step(monkeypatch, games):
    deadline = Deadline()
    tried = []

    def scoring(guesses, model, by_game=Guesses.by_game):
        tried.append(model)
        if len(tried) == 3:
            deadline.cancel()
        return by_game(guesses, model)

    monkeypatch.setattr(Guesses, "by_game", scoring)
    assert eq.calibrate(games, time_limit=deadline, jobs=1).model.parameters == STOCK
    assert len(set(tried)) == 2  # the stock model, and the one that measures the first slope
