import pytest

import equilibrium as eq
from tests.web.player import Player


@pytest.fixture
def play(browser):
    """Open the page of some words, with nothing remembered."""

    def open_page(words, language=None, **options):
        if not isinstance(words, eq.WordList):
            words = eq.load_words(words, keep_marks=True, language=language)
        return Player(browser, eq.page(words, **options))

    yield open_page
    if browser.current_url.startswith("file:"):
        browser.execute_script("localStorage.clear()")
