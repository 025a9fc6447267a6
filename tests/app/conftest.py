from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.app.jobs import Jobs
from equilibrium.app.server import App
from equilibrium.support.limits import Budget
from tests.app.player import Player


@pytest.fixture
def play(each_browser):
    """Open the page of some words, with nothing remembered."""

    def open_page(words, language=None, name="", **options):
        if not isinstance(words, eq.WordList):
            words = eq.load_words(words, keep_marks=True, language=language)
        return Player(each_browser, eq.page(words, **options), name)

    return open_page


@pytest.fixture
def jobs():
    jobs = Jobs(Path("results"), Budget.of({"jobs": 1}), None)
    yield jobs
    jobs.close()


@pytest.fixture
def app(jobs):
    return App(jobs)


@pytest.fixture
def client(app):
    return app.test_client()
