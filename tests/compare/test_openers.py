"""The card of openers, against brute force."""

from pathlib import Path

import pytest

import equilibrium as eq
from tests import oracle
from tests.sweeps import seeds


def value_after(weights, letter, misses):
    """The best result of a game that opens with that letter."""
    total = 0.0
    for part in oracle.split(weights, letter):
        own = {word: weights[word] for word in part}
        missed = letter not in part[0]
        if misses is None:
            value = missed + oracle.best_value(own)
        else:
            value = oracle.best_value(own, misses - missed) if misses > missed else 0
        total += sum(own.values()) * value
    return total / sum(weights.values())


@pytest.mark.parametrize("misses", [None, 2])
@pytest.mark.parametrize("seed", seeds(10))
def test_each_letter_is_a_best_one_once_those_before_it_have_missed(seed, misses):
    drawn = oracle.random_weights(seed).items()
    weights = {word.replace(" ", ""): weight for word, weight in drawn if weight}
    [row] = eq.openers(weights, len(next(iter(weights))), misses=misses).results
    assert row.proved
    figure = row.expected_misses if misses is None else row.win_probability
    assert figure == pytest.approx(oracle.best_value(weights, misses))

    left = weights
    for missed, (letter, chance) in enumerate(zip(row.letters, row.hit_chances, strict=True)):
        lives = misses and misses - missed
        assert value_after(left, letter, lives) == pytest.approx(oracle.best_value(left, lives))
        left = {word: weight for word, weight in left.items() if letter not in word}
        assert chance == pytest.approx(1 - sum(left.values()) / sum(weights.values()))
    assert not left or len(row.letters) == misses


def test_a_house_rule_gives_a_row_for_each_starting_board(cli, nine):
    document = cli("openers --words nine.txt --reveal first --json").json
    rows = {row["board"]: row for row in document["results"]}
    assert {board: row["words"] for board, row in rows.items()} == {"b___": 4, "f___": 3, "h___": 2}
    assert rows["h___"]["expected_misses"] == pytest.approx(0.5)
    assert "h___ (4)" in Path(document["report_file"]).read_text("utf-8")
