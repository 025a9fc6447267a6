"""With no time at all, every command still gives a whole result, and says how far it holds."""

from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.cli.main import equilibrium
from equilibrium.exact.nash import subgame


@pytest.fixture
def categories(english):
    """3,000 words in 100 categories, as the file categories.csv, and a log as games.csv."""
    rows = [f"{word},group{n % 100}x" for n, word in enumerate(english.words[::13][:3000])]
    games = [f"{word},e" for word in english.words[:600]]
    Path("games.csv").write_text("\n".join(["word,guesses", *games]))
    Path("categories.csv").write_text("\n".join(["word,category", *rows]))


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
    "optimal --length 5 --misses 1-9",
    "tree --length 4",
    "solve --length 3-6",
    "prove --length 3-6",
    "hint ____ --guesser equilibrium",
    "play --length 4 --chooser equilibrium",
    "page",
    "worksheet",
    "page --words categories.csv",
    "wordle rank --length 7",
    "wordle hint --length 7 --guesser search",
    "wordle optimal",
    "wordle solve",
    "wordle review crane split",
    "wordle hardest --guesser optimal",
    "wordle hint --guesser equilibrium --length 4",
]


@pytest.mark.parametrize("line", LINES)
def test_a_command_answers_with_no_time(cli, categories, monkeypatch, line):
    monkeypatch.setattr("builtins.input", lambda prompt: "quit")
    result = cli(line, "--time-limit", 1e-9)
    assert result.status == line.startswith("prove"), result.err
    assert "Error" not in result.err
    assert result.out or line.startswith("page")


def test_verify_with_no_time_neither_passes_nor_fails(cli, english):
    file = eq.best_response(eq.Game(english, 7)).save("claim.json")
    assert cli("verify --no-strict --json", file, "--time-limit", 1e-9).row["valid"] is None


def test_no_command_is_left_out():
    """`words` only reads, and `serve` gives its limit to each list."""
    tested = {line.split()[0] for line in LINES} | {"verify", "words", "serve"}
    assert tested >= set(equilibrium.commands)


def test_a_page_of_many_small_games_is_one_file(cli, categories):
    cli("page --words categories.csv --length 14 --top 1000")
    assert [path.name for path in Path("results").rglob("[!.]*")] == ["play.html"]


def test_prove_with_no_time_names_what_is_unfinished(english):
    proofs = eq.prove(english, "6-7", out="results", time_limit=1e-9)
    assert list(proofs.unfinished) == [6, 7]
    assert all(reason.startswith("time ran out") for reason in proofs.unfinished.values())


def test_levels_with_no_time_still_rates_every_word(english):
    result = eq.levels(english.only(4), time_limit=1e-9)
    assert len(result.entries) == len(english.only(4).words)
    assert result.status.cut_short


def test_highs_is_not_started_with_no_time(monkeypatch, nine):
    """It would take such a limit as none."""
    solve = subgame.solve_exactly
    monkeypatch.delattr("highspy.Highs")
    monkeypatch.setattr(subgame, "solve_exactly", lambda game, _: solve(game, 1e-4))
    assert eq.solve(eq.Game(nine), misses=2, time_limit=0.3).lower > 0.3


@pytest.mark.parametrize("line", ["optimal", "solve", "compare --guesser optimal"])
def test_with_no_time_every_length_is_played_and_none_is_called_proved(cli, line):
    rows = cli(f"{line} --length 3-5 --time-limit 1e-9 --json").json["results"]
    assert {(row["length"], row["proved"]) for row in rows} == {(3, False), (4, False), (5, False)}
