"""From the play page's saved games to a game that is fitted to them, in the app."""

import csv
import io
import json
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
from tests.screens import fits_the_width

pytestmark = pytest.mark.usefixtures("_quick_fits")

SAMPLES = ROOT / "tests" / "data"
LOST = (
    "word,guesses,misses_allowed,won\n" + "otter,a b c d f g,6,no\nbadger,c f h i j k,6,no\n" * 60
)


def saved_log(player):
    folder = Path("downloads").resolve()
    behaviour = {"behavior": "allow", "downloadPath": str(folder)}
    player.browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    player.press("#save-games")
    [file] = WebDriverWait(player.browser, 30, 0.02).until(lambda _: list(folder.glob("*.csv")))
    return file


def test_the_page_saves_a_log_that_calibrate_reads(play):
    Path("lists.json").write_text(json.dumps({"=Food, hot": ["Café au lait"], "Cats": ["Lynx"]}))
    words = eq.load_words("lists.json", keep_marks=True, reveal="first")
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
    player.find("#player").send_keys("=Fox, 7")
    assert fits_the_width(player.browser)
    assert player.board == "LYNX"  # typing a name plays no letter

    file = saved_log(player)
    assert file.name == "hangman-games-Fox-7.csv"
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert [(row["player"], row["category"], row["guesses"], row["won"]) for row in rows] == [
        ("'=Fox, 7", "'=Food, hot", "a z (cafeaulait)", "yes"),
        ("'=Fox, 7", "Cats", "y l q z", "no"),
        ("'=Fox, 7", "Cats", "", "no"),
    ]
    plain = eq.load_words("lists.json", keep_marks=True)
    games = games_of(read_rows([file, file], None), categories_of(plain.for_people()), None)
    assert [(game.word, game.least) for game in games] == [("cafe au lait", 1), *[("lynx", 3)] * 2]

    player.browser.execute_script("window.confirm = () => true")
    player.press("#clear-games")
    player.reload()
    assert player.texts("#save-games") == ["Save 0 games"]


def test_games_that_a_browser_kept_in_version_1_are_still_saved(play):
    player = play(["lynx", "puma"], misses=3)
    [key] = player.browser.execute_script(
        "return Object.keys(localStorage).filter((key) => key.includes('games'))"
    )
    kept = (SAMPLES / "play-page-games-1.json").read_text()
    player.browser.execute_script("localStorage.setItem(...arguments)", key, kept)
    player.reload()
    assert saved_log(player).read_bytes() == (SAMPLES / "log-1.csv").read_bytes()


def test_a_log_of_version_1_opens():
    result = eq.calibrate(SAMPLES / "log-1.csv", ["lynx", "puma"])
    assert (result.games, result.players, result.observed) == (2, 1, {1: 0, 2: 0.5, 3: 0.5})


def ask(client, place, *logs, who="people"):
    files = [(io.BytesIO(log.encode()), f"pupil-{n}.csv") for n, log in enumerate(logs, 1)]
    return client.post(f"{place}/jobs", data={"who": who, "logs": files})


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
    assert "fitted to 2 files of games" in text_of(restarted.get(place))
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
