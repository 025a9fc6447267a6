"""The play page in a real browser: whole games on both sides, and its module against Python."""

import json
import random
import re
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

import equilibrium as eq
from equilibrium.web.page import STATIC
from tests import oracle
from tests.sweeps import seeds

TITLES = """title,genre
Toy Story 2,film
Jaws,film
Côte d'Ivoire,</script><b>place
Peru,</script><b>place"""
SHARES = """
const [source, file, boards, done] = arguments;
import(`data:text/javascript,${encodeURIComponent(source)}`).then((hangman) => {
  const strategy = new hangman.Strategy(file);
  done(boards.map(([text, letters]) => {
    const word = hangman.wordOf(text, file.rules);
    const play = (board, letter) => hangman.answered(board, letter, hangman.placesOf(word, letter));
    return [...strategy.letterShares(letters.reduce(play, hangman.newBoard(word.start)))];
  }));
});
"""


@pytest.fixture(params=[390, 1200])
def width(request):
    return request.param


class Page:
    def __init__(self, browser, file):
        self.browser = browser
        browser.get(Path(file).resolve().as_uri())
        WebDriverWait(browser, 30).until(lambda _: "Guess the word" in self.status)
        self.find("summary").click()

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def has(self, selector):
        return bool(self.browser.find_elements("css selector", selector))

    def choose(self, name, text):
        Select(self.find(f"#{name}")).select_by_visible_text(text)

    def type(self, selector, text):
        self.find(selector).clear()
        self.find(selector).send_keys(text + Keys.ENTER)

    @property
    def status(self):
        root = self.find("html")
        assert root.get_property("scrollWidth") <= root.get_property("clientWidth")
        return self.find("#status").text

    def answer_for(self, word):
        self.choose("mode", "Think of a word")
        self.type("#start", str(len(word)))
        while self.has("#reply"):
            letter = re.search(r"I guess (\w)", self.status)[1].lower()
            for place in (n for n, own in enumerate(word) if own == letter):
                self.find(f"#place-{place}").click()
            self.find("#reply").click()


@pytest.fixture
def small(browser, cli, nine):
    return Page(browser, cli("page --words nine.txt --misses 6 --json").json["page_file"])


def test_a_game_is_won_by_real_keys_and_teaches(small):
    ActionChains(small.browser).send_keys("l").perform()
    assert "A hit. The chance that L would hit was 100%. No letter was likelier." in small.status
    ActionChains(small.browser).send_keys("l").perform()
    assert "It costs nothing" in small.status
    ActionChains(small.browser).send_keys("aeibfht").perform()
    assert re.match("You win. The word was [bfh][aei]l[lt]", small.status)


def test_wrong_words_lose_the_game(small):
    for letter in "uvwxyz":
        assert not small.has("#again")
        small.type("#whole", letter * 4)
    assert small.status.startswith("You lose.")
    assert small.browser.switch_to.active_element.text == "Play again"


def test_it_finds_a_listed_word_and_goes_on_with_any_other(small):
    small.answer_for("hall")
    assert "I win. Your word is hall." in small.status
    small.find("#undo").click()
    assert "I guess" in small.status
    small.choose("mode", "Get a hint")
    small.answer_for("zoo")
    assert "What was your word?" in small.status
    small.type("#whole", "zoo")
    assert "Well played" in small.status


def test_hints_and_steps_agree_with_the_list(small):
    small.choose("mode", "Get a hint")
    small.find("#missed").send_keys("b, f")
    small.type("#board", "_ I L L")
    assert small.status == "Guess H. 1 word left: hill."
    small.type("#board", "b___")
    assert "both on the board and among the misses" in small.status
    small.choose("mode", "Explore")
    assert small.status.startswith("9 words left")
    while small.has("[id^=key-]"):
        small.find("[id^=key-]").click()
        small.find("#reply-0").click()
    assert small.status.startswith("1 word left")


def test_categories_rules_levels_and_spellings_are_honoured(browser, cli):
    Path("titles.csv").write_text(TITLES, "utf-8")
    page = Page(browser, cli("page --words titles.csv --reveal first --json").json["page_file"])
    page.choose("category", "</script><b>place")
    page.choose("length", "11")
    assert "people win about" in Select(page.find("#misses")).first_selected_option.text
    assert page.find(".board").text.split() == ["C", "'"]
    for letter in "ôtedivor":
        page.find(f"#key-{letter}").click()
    assert page.status.startswith("You win. The word was Côte d'Ivoire.")
    assert not page.has("b")


@pytest.mark.parametrize("width", [390])
@pytest.mark.parametrize("rules", [{}, {"reveal": "first"}, {"free": "a"}])
def test_the_module_plays_as_python_does(browser, rules):
    draw = random.Random(0)
    source = (STATIC / "hangman.js").read_text("utf-8")
    browser.get("about:blank")
    for seed in seeds(12):
        game = eq.Game(oracle.random_weights(seed, most=25), **rules)
        solution = eq.solve(game, 2, gap=0.05)
        boards = []
        expected = []
        for word in game.words:
            letters = []
            while not (board := eq.Board.of(word, letters, game.rules)).is_solved:
                boards.append([word, letters.copy()])
                expected.append(solution.strategy.action_probabilities(board))
                unplayed = sorted(set(game.alphabet) - board.guessed)
                letters.append(draw.choice(unplayed if draw.random() < 0.2 else [*expected[-1]]))
        file = json.loads(solution.save("strategy.json").read_text("utf-8"))
        found = browser.execute_async_script(SHARES, source, file, boards)
        for own, right in zip(found, expected, strict=True):
            assert dict(own) == pytest.approx({a: p for a, p in right.items() if p})
