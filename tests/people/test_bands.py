"""Each entry's own misses, and bands that hold still."""

import csv
import json
import random
from pathlib import Path

import pandas as pd
import pytest

import equilibrium as eq
from tests import oracle
from tests.sweeps import seeds


@pytest.fixture(scope="module")
def rows(english):
    """120 words in three categories, with weights."""
    words = random.Random(0).sample([word for word in english.words if 4 < len(word) < 8], 120)
    return [(word, f"group{'abc'[n % 3]}", 1 + n % 7) for n, word in enumerate(words)]


def rated(rows, **options):
    return eq.levels(pd.DataFrame(rows, columns=["word", "category", "weight"]), **options)


def by_entry(result):
    return {one.entry: one for one in result.entries}


@pytest.fixture(scope="module")
def first(rows):
    return rated(rows)


@pytest.mark.parametrize("guesser", ["human", "random"])
def test_the_order_of_the_rows_changes_nothing(rows, guesser):
    one, other = (rated(own, guesser=guesser, games=80) for own in (rows, sorted(rows)))
    assert by_entry(one) == by_entry(other)
    assert (one.bands, one.curves, one.overall) == (other.bands, other.curves, other.overall)


def test_another_seed_moves_only_a_few_entries_that_were_in_doubt(rows, first):
    other = by_entry(rated(rows, seed=1))
    moved = [one for one in first.entries if one.band != other[one.entry].band]
    assert len(moved) <= 3
    assert all(one.in_doubt for one in moved)
    assert 0 < sum(one.in_doubt for one in first.entries) < 15


def test_games_go_to_the_entries_near_an_edge(first):
    def distance(entry):
        return min(abs(entry.expected_misses - edge) for edge in first.bands)

    nearest, *_, furthest = sorted(first.entries, key=distance)
    assert nearest.expected_misses_margin < furthest.expected_misses_margin / 4


def test_pinned_edges_keep_every_figure_when_a_category_is_added(rows, first):
    more = [*rows, *((word, "hard", 1) for word in ("jazz", "fuzz", "buzz", "jinx", "quiz"))]
    pinned = rated(more, bands=first.bands)
    assert pinned.entries[: len(rows)] == first.entries
    assert (pinned.bands, pinned.bands_pinned) == (first.bands, True)
    assert rated(more).bands != first.bands


def test_kept_bands_hold_although_new_words_make_old_ones_harder(cli):
    Path("old.txt").write_text("bill\nfill\nhill")
    Path("new.txt").write_text("bill\nfill\nhill\ndill\ngill")
    old = cli("levels --words old.txt --guesser greedy --json").json
    assert [one["band"] for one in old["entries"]] == ["easy", "medium", "hard"]
    Path("results/levels.json").rename("shipped.json")
    new = cli("levels --words new.txt --guesser greedy --json --keep-bands shipped.json").json
    assert [one["expected_misses"] for one in new["entries"]] == [0, 2, 4, 1, 3]
    assert [one["band"] for one in new["entries"]] == ["easy", "medium", "hard", "medium", "hard"]
    assert [one["entry"] for one in new["entries"] if one["in_doubt"]] == ["fill"]
    assert new["bands"] == old["bands"]
    assert "takes a levels.json" in cli("levels --keep-bands results/levels.csv").err


def test_an_entry_on_a_pinned_edge_is_in_the_harder_band(cli, nine):
    played = oracle.misses_against(oracle.greedy(dict.fromkeys(nine, 1)), nine)
    document = cli("levels --words nine.txt --guesser greedy --bands 1,2 --json").json
    assert document["bands"] == [1, 2]
    for one in document["entries"]:
        assert one["band"] == {0: "easy", 1: "medium"}.get(min(played[one["entry"]]), "hard")
        assert one["in_doubt"] is False


@pytest.mark.parametrize("bands", ["3", "3,2", "1,2,3", "a,b", "-1,2", "nan,2", "1,inf", ""])
def test_bad_edges_are_refused(cli, nine, bands):
    result = cli("levels --words nine.txt", f"--bands={bands}")
    assert result.status == 2
    assert "--bands" in result.err
    assert "--bands" in result.err


def test_an_entrys_misses_agree_with_brute_force():
    for seed in seeds(10):
        weights = {word: n + 1 for word, n in oracle.random_weights(seed).items()}
        played = oracle.misses_against(oracle.greedy(weights), list(weights))
        for one in eq.levels(weights, targets=[0.9, 0.4], guesser="greedy").entries:
            [misses] = played[one.entry]
            for target in (0.9, 0.4):
                number = oracle.fair_number(lambda k, misses=misses: k > misses, target)
                assert one.misses[target] == one.recommended_misses[target] == number
                assert one.win_probabilities[target] == (number > misses)


def test_the_csv_and_the_json_give_each_entry_the_misses_of_its_own_games(cli):
    animals = ["lynx", "leopard", "ox", "hippopotamus"]
    Path("animals.txt").write_text("\n".join(animals))
    document = cli("levels --words animals.txt --target 0.9,0.6 --games 4000 --json").json
    with Path(document["csv_file"]).open() as stream:
        table = list(csv.DictReader(stream))
    assert document["entries"] == json.loads(Path("results/levels.json").read_text())["entries"]
    for one, row in zip(document["entries"], table, strict=True):
        wins = eq.People(animals).play([one["entry"]], 20_000, [5])[0].cumsum()
        for target, misses in one["misses"].items():
            gaps = abs(wins - float(target))
            assert gaps[misses - 1] < gaps.min() + 0.02
            assert one["win_probabilities"][target] == pytest.approx(wins[misses - 1], abs=0.025)
            assert one["recommended_misses"][target] > misses == int(row[f"misses_{target}"])
    lynx, _, _, hippopotamus = document["entries"]
    assert lynx["misses"]["0.9"] > hippopotamus["misses"]["0.9"]
