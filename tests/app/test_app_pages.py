"""The local app in a real browser."""

import csv
import json
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from threading import Event, Thread

import pytest
from flask import abort, request
from openpyxl import Workbook
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.ui import Select, WebDriverWait
from werkzeug.serving import make_server

from equilibrium.app.answers import study
from tests import oracle
from tests.app.player import Player
from tests.screens import WIDTHS, check_screen
from tests.signals import heed_ctrl_c


class Visitor:
    def __init__(self, browser, address):
        self.browser = browser
        self.address = address
        browser.get(address)

    def wait(self, condition):
        return WebDriverWait(self.browser, 120, 0.05, [StaleElementReferenceException]).until(
            condition
        )

    def find(self, selector):
        return self.wait(lambda browser: browser.find_element("css selector", selector))

    def sees(self, text):
        self.wait(lambda _: text in self.find("main").text)

    def upload(self, name):
        self.find("[type=file]").send_keys(str(Path(name).resolve()))
        self.find("#submit").click()
        self.find("#reading")

    def choose(self, name, text):
        Select(self.find(f"#{name}")).select_by_visible_text(text)
        self.find("#reading:not([aria-busy])")

    def grid(self):
        return [
            " ".join(row.text.split())
            for row in self.browser.find_elements("css selector", "#grid tr")
        ]


@pytest.fixture
def visitor(app, browser):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.01]).start()
    yield Visitor(browser, f"http://127.0.0.1:{server.port}/")
    browser.get("about:blank")
    server.shutdown()


@pytest.fixture
def address():
    line = [sys.executable, "-m", "equilibrium", "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, preexec_fn=heed_ctrl_c) as app:
        yield json.loads(app.stdout.readline())["address"]
        app.send_signal(signal.SIGINT)
        assert app.wait(30) == 130


def test_the_command_serves_from_paste_to_download(address, browser, nine, downloads):
    visitor = Visitor(browser, address)
    visitor.find("textarea").send_keys("\n".join(nine))
    browser.refresh()
    visitor.find("#submit").click()
    visitor.find("[value=perfect]").click()
    visitor.find("#submit").click()
    visitor.sees("Done.")
    visitor.find("#download-csv").click()
    [file] = visitor.wait(lambda _: list(downloads.glob("*.csv")))
    [row] = csv.DictReader(file.read_text("utf-8-sig").splitlines())
    file.unlink()
    fair = oracle.fair_number(lambda misses: oracle.game_value(nine, misses), 0.5)
    assert int(row["Misses to allow"]) == fair
    visitor.find("#open-report").click()
    assert f"Allow {fair} misses" in visitor.find(".answer").text
    browser.back()
    visitor.find("#open-page").click()
    assert Player(browser).tally == (fair, fair)


@pytest.mark.parametrize("width", WIDTHS)
def test_a_windows_file_of_two_languages_gives_its_french_words(visitor):
    text = "English,French\nsummer,été\nboy,garçon\nyear,1917\ncat,Chat\n"
    Path("words.csv").write_bytes(text.encode("cp1252"))
    visitor.upload("words.csv")
    assert visitor.find("[name=reading]").text == "Western European: été, garçon"
    check_screen(visitor.browser)
    visitor.find("[name=reading]").click()
    visitor.sees("Column 1")
    visitor.choose("word_column", "Column 1 (English)")
    visitor.sees("Read 4 words: summer")
    visitor.choose("word_column", "Column 2 (French)")
    visitor.choose("header", "Not a header")
    visitor.sees("Read 4 words: French, été")
    visitor.choose("header", "A header")
    visitor.sees("Read 3 words: été, garçon, Chat.")
    assert visitor.grid() == [
        "Line Read as Column 1 Not used Column 2 Words",
        "1 Header English French",
        "2 Entry summer été",
        "3 Entry boy garçon",
        "4 Left out: it has no letter to guess year 1917",
        "5 Entry cat Chat",
    ]
    visitor.sees("Which language are these words in?")
    check_screen(visitor.browser)
    visitor.choose("language", "French")
    visitor.find("#entries summary").click()
    visitor.find("#left-out summary").click()
    visitor.sees("garçon garcon")
    visitor.sees("2 summer it is not in a column that is used")
    check_screen(visitor.browser)
    visitor.find("#submit").click()
    visitor.sees("Done.")
    check_screen(visitor.browser)
    visitor.browser.get(visitor.address)
    visitor.sees("été, garçon, Chat")
    check_screen(visitor.browser)


def test_the_sheet_the_weights_and_the_categories_can_be_changed_and_changed_back(visitor):
    book = Workbook()
    book.active.append(["oak"])
    book.active.append(["elm"])
    pets = book.create_sheet("Pets")
    for row in (["word", "size", "x"], ["cat", "small", 3], ["horse", "large", 1]):
        pets.append(row)
    book.save("words.xlsx")
    visitor.upload("words.xlsx")
    visitor.choose("sheet", "Sheet")
    visitor.sees("Read 2 words: oak, elm.")
    visitor.choose("sheet", "Pets")
    visitor.choose("category_column", "Column 2 (size)")
    visitor.choose("weight_column", "Column 3 (x)")
    assert visitor.grid()[0] == "Line Read as Column 1 Words Column 2 Categories Column 3 Weights"
    visitor.choose("weight_column", "Column 1 (word)")
    visitor.sees("holds the words themselves")
    visitor.choose("weight_column", "None")
    visitor.sees("Read 2 words in 2 categories: cat, horse.")
    visitor.choose("sheet", "Sheet")
    visitor.sees("Read 2 words: oak, elm.")


def test_after_back_new_pasted_words_beat_the_old_file(visitor, nine):
    visitor.upload("nine.txt")
    visitor.browser.back()
    visitor.find("[type=file]").send_keys(str(Path("nine.txt").resolve()))
    visitor.find("textarea").send_keys("oak\nelm")
    visitor.find("#submit").click()
    visitor.sees("Read 2 words: oak, elm.")


@pytest.fixture
def _one_poll_fails(app, monkeypatch):
    """No job gets anywhere until it has."""
    failed = Event()
    monkeypatch.setattr(
        "equilibrium.app.jobs.study", lambda *given: failed.wait(60) and study(*given)
    )

    @app.before_request
    def fail_once():
        if request.headers.get("Sec-Fetch-Dest") == "empty" and not failed.is_set():
            failed.set()
            abort(503)


@pytest.mark.usefixtures("_one_poll_fails")
def test_a_failed_poll_is_tried_again(visitor, nine):
    visitor.upload("nine.txt")
    visitor.find("#submit").click()
    visitor.sees("Done.")
    [error] = visitor.browser.get_log("browser")
    assert "503" in error["message"]


def test_the_words_and_their_language_change_and_the_answers_stay(visitor):
    Path("log.csv").write_text("word,misses_allowed,won\ngato,5,no\n")
    visitor.find("textarea").send_keys("gato\nperro\naño")
    visitor.find("#submit").click()
    assert not visitor.find("[value=strangers]").is_enabled()
    visitor.find("[value=last]").click()
    visitor.find("#logs").send_keys(str(Path("log.csv").resolve()))
    visitor.choose("language", "Spanish")
    visitor.find("#editing summary").click()
    visitor.find("textarea").send_keys("\nvaca")
    assert "Read them again" in visitor.find("#submit").get_property("validationMessage")
    visitor.find("#edit").click()
    visitor.sees("Read 4 words: gato, perro, año, vaca.")
    check_screen(visitor.browser)
    visitor.find("#submit").click()
    visitor.sees("Done.")
    visitor.sees("Your players won 0 of 1 finished game")
    visitor.sees("the last letter shown")
    visitor.find("#open-worksheet").click()
    visitor.sees("Answer key")


def test_the_game_for_perfect_players_gives_each_word_its_own_number(visitor, nine):
    short = ["cat", "cot", "cut"]
    visitor.find("textarea").send_keys("\n".join([*nine, *short, "extraordinary"]))
    visitor.find("#submit").click()
    visitor.find("[value=perfect]").click()
    visitor.find("#submit").click()
    visitor.sees("Done.")
    fair = {
        len(words[0]): oracle.fair_number(partial(oracle.game_value, words), 0.5)
        for words in (short, nine)
    }
    visitor.sees(f"Allow {fair[3]} to {fair[4]} misses")
    visitor.find("#open-page").click()
    player = Player(visitor.browser)
    dealt = set()
    for _ in range(12):
        dealt.add((len(player.board), player.tally[1]))
        player.give_up()
        player.press("#again")
    assert dealt == set(fair.items())
    assert "cleverest chooser" in player.find("#about").text
