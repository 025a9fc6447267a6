"""Every command ends within two seconds of its time limit, by a fake clock that work moves."""

import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

import equilibrium as eq
from equilibrium.cli.main import COMMANDS
from equilibrium.exact.nash import learning as linear_program, regret_matching
from equilibrium.exact.search.search import Search
from equilibrium.game import positions, workspace as greedy
from equilibrium.game.game import Game
from equilibrium.guessers import chance as dealing
from equilibrium.people import kernel as people
from equilibrium.support import files, limits as clock
from equilibrium.wordle import puzzle
from equilibrium.wordle.exact import search as wordle_search

pytestmark = pytest.mark.usefixtures("_no_figures")

LIMIT = 1.0
GRACE = 2.0
A_LOOK = 0.002  # what each look at the clock takes, so that a wait for a kernel ends

# Each piece of work, and about the seconds that it takes on a slow machine, from its arguments.
COSTS = [
    (Game, "__init__", lambda *_, **__: 5e-4),
    (greedy, "_play", lambda work, members, *_: 1e-6 * len(members)),
    (positions, "_split", lambda *arguments: 1e-7 * len(arguments[6])),
    (Search, "_count_visits", lambda search: 1e-6 * visits_of(search)),
    (regret_matching, "_learn", lambda game, *_: 1e-6 * len(game.sources)),
    (people, "play_games", lambda *arguments: 2e-5 * len(arguments[3]) * arguments[4]),
    (dealing, "_play", lambda work, members, *rest: 1e-6 * len(members) * rest[-1] ** 0.5),
    (puzzle, "_reply_rows", lambda rows, words, _: 2e-8 * len(rows) * len(words)),
    (wordle_search, "answer_questions", lambda *_: 1e-3),
    (files.os, "fsync", lambda _: 5e-3),
]


def visits_of(search):
    return sum(int(searcher.control["visited"][0]) for searcher in search._searchers)


class FakeClock:
    """Once the limit has passed, only work moves it."""

    def __init__(self):
        self.now = 0.0
        self._lock = threading.Lock()

    def monotonic(self):
        self.spend(A_LOOK if self.now < LIMIT else 0)
        return self.now

    def spend(self, seconds):
        with self._lock:
            self.now += seconds

    def charging(self, function, cost):
        def charged(*arguments, **keywords):
            self.spend(cost(*arguments, **keywords))
            return function(*arguments, **keywords)

        return charged


@pytest.fixture
def fake(monkeypatch):
    fake = FakeClock()
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=fake.monotonic))
    monkeypatch.setattr(clock.compilation, "seconds", 0.0)
    for owner, name, cost in COSTS:
        monkeypatch.setattr(owner, name, fake.charging(getattr(owner, name), cost))
    monkeypatch.setattr("builtins.input", lambda prompt: "quit")
    return fake


@pytest.fixture
def categories(english):
    """3,000 words in 100 categories, as the file categories.csv, and a log as games.csv."""
    rows = [f"{word},group{n % 100}x" for n, word in enumerate(english.words[::13][:3000])]
    games = [f"{word},e" for word in english.words[:600]]
    Path("games.csv").write_text("\n".join(["word,guesses", *games]))
    Path("categories.csv").write_text("\n".join(["word,category", *rows]))


# Without a limit, each of these takes many times as long by this clock.
LINES = [
    "fair",
    "fair --guesser human --length 5 --games 10000000",
    "levels --words categories.csv",
    "levels --words categories.csv --games 10000000",
    "calibrate games.csv",
    "export --words categories.csv",
    "compare --length 4-6 --guesser optimal,random --games 10000000",
    "hardest --length 4-6 --guesser optimal",
    "tiers --length 4-6 --guesser optimal",
    "openers --length 3-6",
    "climb --length 5-9",
    "optimal --length 3-6",
    "solve --length 3-6",
    "prove --length 3-6",
    "hint ____ --guesser equilibrium",
    "play --length 4 --chooser equilibrium",
    "page",
    "page --words categories.csv",
    "wordle rank --length 7",
    "wordle hint --length 7 --guesser search",
    "wordle optimal",
    "wordle solve",
    "wordle hardest --guesser optimal",
    "wordle hint --guesser equilibrium --length 4",
]


@pytest.mark.parametrize("line", LINES)
def test_a_command_ends_soon_after_its_limit(cli, fake, categories, line):
    result = cli(line, "--time-limit", LIMIT)
    assert result.status == line.startswith("prove"), result.err
    assert LIMIT / 10 < fake.now < LIMIT + GRACE


def test_verify_ends_soon_after_its_limit(cli, english, request):
    file = eq.best_response(eq.Game(english, 7)).save("claim.json")
    fake = request.getfixturevalue("fake")
    assert cli("verify --no-strict --json", file, "--time-limit", LIMIT).row["valid"] is None
    assert fake.now < LIMIT + GRACE


def test_no_command_is_left_out():
    """`words` only reads, and `serve` gives its limit to each list."""
    tested = {line.split()[0] for line in LINES} | {"verify", "words", "serve"}
    assert tested >= {name for names in COMMANDS.values() for name in names}


def test_a_page_of_many_small_games_is_one_file(cli, categories):
    cli("page --words categories.csv --length 14 --top 1000")
    assert [path.name for path in Path("results").rglob("[!.]*")] == ["play.html"]


def test_prove_with_no_time_begins_no_large_length(english, monkeypatch):
    monkeypatch.setattr("equilibrium.fair.prove.Game", None)
    proofs = eq.prove(english, "6-8", out="results", time_limit=1e-9)
    assert list(proofs.unfinished) == [6, 7, 8]
    assert all(reason.startswith("time ran out") for reason in proofs.unfinished.values())


def test_levels_with_no_time_counts_the_words_that_it_did_not_play(english):
    result = eq.levels(english.only(7), time_limit=1e-9)
    assert (len(result.entries), result.unplayed) == (200, 6499)
    assert result.status.cut_short


def test_highs_is_not_started_with_no_time(monkeypatch, fake, nine):
    """It would take such a limit as none."""
    limits = []
    solve = linear_program.solve_exactly
    monkeypatch.setattr("scipy.optimize.linprog", lambda *_, options, **__: limits.append(options))
    monkeypatch.setattr(
        "equilibrium.exact.nash.learning.solve_exactly", lambda game, _: solve(game, 1e-4)
    )
    assert eq.solve(eq.Game(nine), misses=2, time_limit=0.3).lower > 0.3
    assert limits == []


@pytest.mark.parametrize("command", ["optimal", "solve", "compare", "hardest"])
def test_with_no_time_the_lengths_beyond_the_allowance_are_named(cli, monkeypatch, command):
    monkeypatch.setattr("equilibrium.compare.compare.WORDS_AFTER_LIMIT", 1000)
    result = cli(f"{command} --length 3,7,8,15 --time-limit 1e-9 --json")
    assert list(dict.fromkeys(row["length"] for row in result.json["results"])) == [3, 15]
    assert result.json["unplayed_lengths"] == [7, 8]
    assert "before the words of 7, 8 letters" in result.err


def test_with_no_time_the_lengths_that_are_needed_are_still_played(english, monkeypatch):
    monkeypatch.setattr("equilibrium.compare.compare.WORDS_AFTER_LIMIT", 0)
    alone = eq.tiers(english, 7)
    late = eq.tiers(english, "7-8", time_limit=1e-9)
    assert late.margins == pytest.approx(alone.margins)
    assert (late.unplayed_lengths, late.cut_short) == ((8,), True)
    named = eq.hardest(english, "3-5", named=["jazz"], time_limit=1e-9)
    assert (named.named[0].word, named.unplayed_lengths) == ("jazz", (3, 5))
