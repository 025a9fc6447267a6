"""The tree of a guesser's decisions, and the optimal guesser's curve."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest

import equilibrium as eq
from equilibrium.guessers.setup import GUESSERS
from tests import oracle


def leaves(branch):
    if not branch.branches:
        return [branch]
    return [leaf for child in branch.branches for leaf in leaves(child)]


def test_the_whole_tree_of_the_optimal_guesser_costs_what_brute_force_does(nine):
    weights = {word: number + 1 for number, word in enumerate(nine)}
    ends = leaves(eq.tree(weights, min_probability=0.001).root)
    assert {leaf.word: round(45 * leaf.probability) for leaf in ends} == weights
    misses = sum(len(leaf.missed) * leaf.probability for leaf in ends)
    assert misses == pytest.approx(oracle.best_value(weights))


def test_a_mixed_tree_ends_where_the_game_is_lost(nine):
    tree = eq.tree(nine, "equilibrium", "equilibrium", misses=2, min_probability=0.001)
    wins = sum(leaf.probability for leaf in leaves(tree.root) if leaf.play != "lost")
    assert wins == pytest.approx(oracle.game_value(nine, 2), abs=0.01)


@pytest.mark.parametrize("guesser", GUESSERS)
def test_every_guesser_has_a_picture_of_its_likely_boards(cli, nine, guesser):
    document = cli(f"tree --words nine.txt --guesser {guesser} --min-probability 0.1 --json").json
    rows = list(csv.DictReader(Path(document["csv_file"]).read_text("utf-8").splitlines()))
    texts = [one.text for one in ElementTree.parse(document["figure_file"]).findall(".//{*}tspan")]
    assert rows[0]["Board"] == "_ _ _ _"
    assert all(float(row["Probability"]) >= 0.1 and row["Play"] in texts for row in rows)
    assert len({(row["x"], row["y"]) for row in rows}) == len(rows)


def test_the_outline_of_a_response_leaves_out_the_unlikely_boards():
    assert not eq.outline(eq.best_response({"bill": 1000, "fill": 1})).branches[1:]


def test_a_range_of_misses_gives_a_row_for_each_and_their_curve(cli, nine):
    document = cli("optimal --words nine.txt --misses 1-3,5 --json").json
    wins = {k: oracle.best_value(dict.fromkeys(nine, 1), k) for k in (1, 2, 3, 5)}
    assert {row["misses"]: row["lower"] for row in document["results"]} == pytest.approx(wins)
    _, *drawn = csv.reader(Path(document["csv_file"]).read_text().splitlines())
    assert {int(k): float(upper) for k, _, upper, _ in drawn} == pytest.approx(wins)
    assert Path(document["figure_file"]).read_text().startswith("<svg")


@pytest.mark.parametrize("flags", ["--misses 0-2", "--misses 3-1", "--misses 1-999", "--misses x"])
def test_a_range_that_makes_no_sense_is_refused(cli, nine, flags):
    outcome = cli(f"optimal --words nine.txt {flags}")
    assert outcome.status == 2
    assert "--misses" in outcome.err


def test_a_tree_has_every_starting_board(nine):
    tree = eq.tree(eq.Game(nine, reveal="first"), "greedy", min_probability=0.001)
    assert [one.board for one in tree.root.branches] == ["b___", "f___", "h___"]
    assert sorted(leaf.word for leaf in leaves(tree.root)) == sorted(nine)
    assert "see how it starts" in tree.picture().svg
