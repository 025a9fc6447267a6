"""`human` is told the category in every command, so a word has one figure."""

import json
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.people.human import PeopleByCategory


@pytest.fixture
def lists(english):
    """Four categories of 60, as the file lists.json. One has phrases, and two share a word."""
    words = english.of_length(5)[0][::11]
    lists = {name: list(words[60 * n : 60 * n + 60]) for n, name in enumerate("abcd")}
    lists["a"] += ["lynx", "Snow leopard", *(f"sea {word}" for word in words[:40])]
    lists["b"].append("mole")
    lists["c"].append("mole")
    Path("lists.json").write_text(json.dumps(lists))
    return lists


def test_a_word_has_the_figure_of_its_category_alone(cli, lists):
    own = eq.load_words(lists["a"], keep_marks=True)
    [chances] = eq.People(own).play(["lynx"], 100_000, [7])
    truth = chances @ range(len(chances))

    rated = {one["entry"]: one for one in cli("levels --words lists.json --json").json["entries"]}
    line = "hardest --words lists.json --guesser human --json lynx"
    lynx, leopard = cli(line, "snow leopard").json["named"]
    worst = cli("compare --words lists.json --guesser human --length 4 --json").row["worst"]
    assert worst["word"] == "lynx"
    for figure in (rated["lynx"], lynx, worst):
        assert abs(figure["expected_misses"] - truth) < 1.5 * figure["expected_misses_margin"] < 0.5
    assert leopard["expected_misses"] == pytest.approx(
        rated["Snow leopard"]["expected_misses"], abs=leopard["expected_misses_margin"] + 0.1
    )


def test_a_word_in_two_categories_gets_the_mean_of_both():
    words = eq.load_words(["mole", "vole", "hole", "pole", "role"], ["mole", "ox"])
    twice = [one for one in eq.levels(words, games=20_000).entries if one.entry == "mole"]
    [figure] = eq.hardest(words, guesser="human", named=["mole"], games=2040, count=1).named
    assert twice[0].expected_misses > twice[1].expected_misses + 0.5
    mean = (twice[0].expected_misses + twice[1].expected_misses) / 2
    assert figure.expected_misses == pytest.approx(mean, abs=0.1)


def test_a_board_counts_the_categories_that_it_fits():
    words = eq.load_words(["bill", "fill"], ["hill"], ["cat"])
    board = eq.Board.parse("_ill")
    first, second = (eq.People(own).chances(board) for own in (["bill", "fill"], ["hill"]))
    assert PeopleByCategory(words, None, eq.Human()).chances(board) == pytest.approx(
        {letter: (2 * first[letter] + second[letter]) / 3 for letter in first}
    )


def test_a_words_games_do_not_depend_on_the_others_that_are_played(nine):
    together = eq.People(nine).play(nine, 50, [3])
    alone = eq.People({word: n + 1 for n, word in enumerate(nine[::-1])}).play(nine[4:5], 50, [3])
    assert together[4].tolist() == alone[0].tolist()


def test_a_person_who_gets_the_models_misses_is_told_the_category(cli, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "quit")
    Path("two.json").write_text(json.dumps({"Trees": ["oak", "elm"], "Cats": ["lynx", "puma"]}))
    assert "The category is Cats." in cli("play --words two.json --length 4").out
