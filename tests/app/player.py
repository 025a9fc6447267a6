"""A player at the play page."""

import re
from pathlib import Path

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.screens import fits_the_width

ISOLATES = re.compile("[\u2068\u2069]")  # they keep a word's direction apart from its sentence's
STATUS = "return document.getElementById('status').firstChild?.textContent"


class Player:
    def __init__(self, browser, file=None, name=""):
        """It opens the file, or else takes the page that is open."""
        self.browser = browser
        if file:
            browser.get(Path(file).resolve().as_uri())
        self._wait()
        if name is not None and self.has("#player"):
            self.start_as(name)

    def _wait(self):
        WebDriverWait(self.browser, 30, 0.02).until(lambda _: self.has("#controls *"))
        self.browser.execute_script("window.confirm = () => true")

    def start_as(self, name, button="#submit"):
        if not self.has("#player"):
            self.press("#change-player")
        self.browser.execute_script("document.getElementById('player').value = arguments[0]", name)
        self.press(button)

    def reload(self):
        self.browser.refresh()
        self._wait()

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def has(self, selector):
        return bool(self.browser.find_elements("css selector", selector))

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return [ISOLATES.sub("", text) for text in self.browser.execute_script(script, selector)]

    def press(self, selector):
        """Work a button as a screen reader does, which is never taken for a double tap."""
        self.browser.execute_script("document.querySelector(arguments[0]).click()", selector)

    def keys(self, text):
        ActionChains(self.browser).send_keys(text).perform()

    def type(self, selector, text):
        self.find(selector).clear()
        self.find(selector).send_keys(text + Keys.ENTER)

    def choose(self, name, start):
        """Pick the setting whose text starts so."""
        self.press("#open-settings")
        index = [text.startswith(start) for text in self.texts(f"#{name} option")].index(True)
        Select(self.find(f"#{name}")).select_by_index(index)
        self.press("#close-settings")

    @property
    def status(self):
        assert fits_the_width(self.browser)
        return ISOLATES.sub("", self.browser.execute_script(STATUS))

    @property
    def board(self):
        return "".join(text or "_" for text in self.texts(".board .word > *"))

    @property
    def tally(self):
        """The misses left, and those allowed."""
        return tuple(map(int, re.findall(r"\d+", self.texts("#tally")[0])))

    def give_up(self):
        """Return the word."""
        self.press("#give-up")
        return re.fullmatch(r"You lose. The word was (.*)\.", self.status)[1]

    def answer_for(self, word):
        """Reply truly to the computer's guesses until its game is over."""
        while self.has("#reply"):
            letter = re.search(r"I guess the letter (\w+)", self.status)[1].lower()
            for place, own in enumerate(word, 1):
                if own == letter and self.has(f"#place-{place}"):
                    self.press(f"#place-{place}")
            self.press("#reply")
