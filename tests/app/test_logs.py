"""From the play page's saved games to a game that is fitted to them, in the app."""

import csv
import io
import json
import math
import re
import shutil
from pathlib import Path

import pytest
from selenium.webdriver.support.ui import WebDriverWait

import equilibrium as eq
from equilibrium.app.jobs import Jobs
from equilibrium.app.server import App
from equilibrium.people.calibration.log import games_of, read_rows
from equilibrium.support.files import write_atomically
from equilibrium.support.limits import Budget
from equilibrium.words.wordlist import categories_of
from tests.app.test_app import finished, first_misses, text_of, upload
from tests.paths import ROOT
from tests.screens import check_screen, fits_the_width

pytestmark = pytest.mark.usefixtures("_quick_fits")

SAMPLES = ROOT / "tests" / "data"
LOST = (
    "word,guesses,misses_allowed,won\n" + "otter,a b c d f g,6,no\nbadger,c f h i j k,6,no\n" * 60
)


@pytest.fixture
def saved_log(downloads):
    def save(player):
        player.press("#save-games")
        wait = WebDriverWait(player.browser, 30, 0.02)
        [file] = wait.until(
            lambda _: [one for one in downloads.glob("*.csv") if one.stat().st_size]
        )
        return Path(shutil.move(file, file.name))

    return save


def rows_of(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


def test_the_page_saves_a_log_that_calibrate_reads(play, saved_log):
    Path("lists.json").write_text(json.dumps({"=Food, hot": ["Café au lait"], "Cats": ["Lynx"]}))
    words = eq.load_words("lists.json", keep_marks=True, language="en", reveal="first")
    player = play(words, misses=3)
    assert not player.find("#save-games").is_enabled()
    player.choose("category", "=Food")
    player.keys("az")
    player.type("#whole", "café au lait")
    player.choose("category", "Cats")
    player.keys("ylqz")
    player.press("#again")
    player.give_up()
    player.reload()
    player.press("#logbook summary")
    player.press("#change-player")
    player.find("#player").send_keys("=Fox, 7")
    player.press("#rename")
    assert fits_the_width(player.browser)
    assert player.board == "LYNX"  # typing a name plays no letter

    file = saved_log(player)
    assert file.name == "hangman-games-Fox-7.csv"
    rows = rows_of(file)
    assert [(row["player"], row["category"], row["guesses"], row["won"]) for row in rows] == [
        ("'=Fox, 7", "'=Food, hot", "a z (cafeaulait)", "yes"),
        ("'=Fox, 7", "Cats", "y l q z", "no"),
        ("'=Fox, 7", "Cats", "", "no"),
    ]
    plain = eq.load_words("lists.json", keep_marks=True, language="en")
    games = games_of(read_rows([file, file], None), categories_of(plain.for_people()), None)
    assert [(game.word, game.ending.least) for game in games] == [
        ("cafe au lait", 1),
        *[("lynx", 3)] * 2,
    ]

    player.press("#clear-games")
    player.reload()
    assert player.texts("#save-games") == ["Save 0 games"]


def test_games_that_a_browser_kept_in_version_1_are_still_saved(play, saved_log):
    player = play(["lynx", "puma"], misses=3)
    [key] = player.browser.execute_script(
        "return Object.keys(localStorage).filter((key) => key.includes('games'))"
    )
    kept = (SAMPLES / "play-page-games-1.json").read_text()
    player.browser.execute_script("localStorage.setItem(...arguments)", key, kept)
    player.start_as("fox")
    newer = {"letters": "", "hints": "", "unaided": ""}
    assert rows_of(saved_log(player)) == [row | newer for row in rows_of(SAMPLES / "log-1.csv")]


def test_a_log_of_version_1_opens():
    result = eq.calibrate(SAMPLES / "log-1.csv", ["lynx", "puma"])
    assert (result.games, result.players, result.observed) == (2, 1, {1: 0, 2: 0.5, 3: 0.5})


def test_each_pupil_of_a_shared_browser_saves_their_own_games_alone(play, nine, saved_log):
    player = play(nine, misses=6, name=None)
    assert player.status == "Who is playing?"
    assert not player.find("nav").is_displayed()
    check_screen(player.browser)
    player.type("#player", "Fox")
    first = player.give_up()
    player.start_as("Owk")
    assert player.texts("#change-player") == ["Playing: Owk"]
    second = player.give_up()
    player.press("#change-player")
    check_screen(player.browser)
    player.start_as("Owl", "#rename")
    assert player.texts("#score dd") == ["1", "0", "0"]
    file = saved_log(player)
    assert [(row["player"], row["word"]) for row in rows_of(file)] == [("Owl", second)]
    assert "Fox" not in file.read_text("utf-8")
    player.press("#clear-games")
    player.start_as("fox ")
    assert [(row["player"], row["word"]) for row in rows_of(saved_log(player))] == [("Fox", first)]
    player.browser.execute_script("sessionStorage.clear()")  # as in a new tab
    player.reload()
    assert player.status == "Who is playing?"


def test_a_guests_games_go_to_a_name_only_when_they_are_claimed(play, nine):
    player = play(nine, misses=6, name=None)
    player.browser.execute_script("Math.random = () => 0")  # both are dealt the same word
    player.start_as("")
    player.give_up()
    player.start_as("Fox")
    player.keys("z")
    assert player.texts("#save-games") == ["Save 0 games"]
    player.press("#claim-games")
    assert (player.texts("#save-games"), player.tally) == (["Save 1 game"], (5, 6))


def test_a_game_with_hints_counts_only_up_to_the_first(play, saved_log):
    player = play(["lynx"], misses=3)
    player.keys("z?lynx")
    assert player.status == "You win, with 1 hint. The word was lynx."
    player.press("#again")
    player.press("#mode-hint")
    player.type("#board", "____")
    player.press("#mode-guess")
    player.keys("lynx")
    file = saved_log(player)
    assert [(row["hints"], row["unaided"]) for row in rows_of(file)] == [("1", "1"), ("1", "0")]
    [game] = games_of(
        read_rows(file, None), categories_of(eq.load_words(["lynx"], language="en")), None
    )
    assert (game.letters, game.ending.least, game.ending.most) == (("z",), 1, math.inf)


def test_a_welsh_game_has_its_own_keys_from_the_page_to_the_fit(play, saved_log):
    player = play(["llaeth"], "cy", misses=3)
    assert player.board == "____"
    player.keys("t")
    player.type("#whole", "LL")
    player.find("#key-t\u034fh").click()
    assert (player.texts(".board .cell"), player.tally) == (["LL", "", "", "TH"], (2, 3))
    player.type("#whole", "Llaeth")
    assert player.status == "You win. The word was llaeth."
    file = saved_log(player)
    assert rows_of(file)[0]["guesses"] == "t ll th (llaeth)"
    assert eq.calibrate(file).observed == {1: 0, 2: 1, 3: 1}
    player.press("#mode-hint")
    player.type("#board", "ll _ _ th")
    assert player.status.endswith("1 word left: llaeth.")


@pytest.mark.parametrize(
    ("entry", "language", "word", "guesses"),
    [
        ("llaeth", "cy", "llaeth", "l a e t h"),
        ("szál", "hu", "szal", "s z a l"),
        ("año", None, "ano", "a n o"),
    ],
)
def test_a_log_of_version_1_keeps_the_keys_that_its_page_had(entry, language, word, guesses):
    log = [{"word": word, "guesses": guesses, "won": "yes", "fold_accents": "yes"}]
    assert eq.calibrate(log, eq.load_words([entry], language=language)).observed[1] == 1


def ask(client, place, *logs, who="people", **form):
    files = [(io.BytesIO(log.encode()), f"pupil-{n}.csv") for n, log in enumerate(logs, 1)]
    return client.post(f"{place}/jobs", data={"who": who, "logs": files, **form})


def test_the_app_fits_a_class_and_makes_its_game(client, jobs):
    place = upload(client, b"otter\nbadger\nweasel")
    stock = finished(jobs, ask(client, place).location)
    fitted = finished(jobs, ask(client, place, LOST, LOST).location)
    assert "The model is fitted to 240 games by 2 players." in text_of(client.get(fitted))
    assert first_misses(client, fitted) > first_misses(client, stock) + 3
    assert "left out of the fit" in text_of(client.get(f"{fitted}/fit"))
    assert "--model" in text_of(client.get(f"{fitted}/report"))

    later = Jobs(Path("results"), Budget.of({"jobs": 1}), None)
    restarted = App(later).test_client()
    assert "fitted to 2 files that you gave" in text_of(restarted.get(place))
    again = finished(later, restarted.post(f"{fitted}/more").location)
    with restarted.get(f"{again}/model?download=1") as reply:
        assert eq.load_model(write_atomically("model.json", reply.data)).games == 240
    later.close()


@pytest.mark.parametrize(
    ("log", "who", "message"),
    [
        ("word,guesses\notter,e\n<i>lion,e", "people", "pupil-2.csv, line 3: '<i>lion' is not in"),
        (LOST, "perfect", "To fit saved games, choose"),
    ],
)
def test_the_app_refuses_a_bad_log_at_once_and_keeps_nothing(client, jobs, log, who, message):
    reply = ask(client, upload(client, b"otter\nbadger"), LOST, log, who=who)
    assert reply.status_code == 400
    assert message in text_of(reply)
    assert [path.name for path in Path("results/app").iterdir()] == ["lists"]


def test_a_fit_outlasts_the_next_question_and_its_model_can_be_given_back(client, jobs):
    place = upload(client, b"otter\nbadger\nweasel")
    fitted = finished(jobs, ask(client, place, LOST).location)
    finished(jobs, ask(client, place, who="perfect").location)
    assert "fitted to 120 games" in text_of(client.get(finished(jobs, ask(client, place).location)))
    stock = finished(jobs, ask(client, place, without_logs="on").location)
    with client.get(f"{fitted}/model") as reply:
        model = reply.text
    other = upload(client, b"otter\nbadger\nweasel")
    given_back = finished(jobs, ask(client, other, model).location)
    assert first_misses(client, given_back) == first_misses(client, fitted)
    assert first_misses(client, fitted) > first_misses(client, stock)
    assert "is a fitted model. Give it alone" in text_of(ask(client, other, model, LOST))


def test_after_ten_lost_games_the_answer_leads_with_them(client, jobs):
    ten = "\n".join(LOST.splitlines()[:11])
    job = finished(jobs, ask(client, upload(client, b"otter\nbadger\nweasel"), ten).location)
    text = text_of(client.get(job))
    assert "Done. Your players won 0 of 10 finished games, with 6 misses allowed." in text
    assert "did worse than adults do, and will probably need more" in text
    assert not re.search(r"\d+–\d+%", text)


def test_no_pupil_gets_anothers_games_unasked(play, nine):
    player = play(nine, misses=6, name=None)
    player.type("#player", "Ann")
    player.give_up()
    player.start_as("Anna")
    player.browser.execute_script("window.confirm = () => false")
    player.start_as("Ann")
    player.start_as("Ann", "#rename")
    player.type("#player", "Cara")
    assert player.status == "Is this a new player? Choose one of the buttons."
    player.press("#cancel")
    assert player.texts("#change-player, #save-games") == ["Playing: Anna", "Save 0 games"]


def test_the_model_of_a_few_games_gives_no_win_rates_when_it_is_given_back(client, jobs):
    place = upload(client, b"otter\nbadger\nweasel")
    fitted = finished(jobs, ask(client, place, "\n".join(LOST.splitlines()[:61])).location)
    with client.get(f"{fitted}/model") as reply:
        text = text_of(client.get(finished(jobs, ask(client, place, reply.text).location)))
    assert "for players between ordinary adults and those whose games were logged" in text
    assert not re.search(r"\d+–\d+%", text)
