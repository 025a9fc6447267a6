import csv
import json
from functools import cache
from pathlib import Path

import pytest

import equilibrium as eq
from tests import oracle

GREEK = ["αβ", "βα", "γδ", "αα", "εδ"]  # a language of five letters, small enough to sum over


def test_simulated_games_follow_the_chances_on_each_board():
    words, model = eq.load_words(GREEK), eq.HumanModel(skill=0, familiar=1)
    people = eq.People(words, model=model)

    @cache
    def misses(word, guessed):
        if (board := eq.Board.of(word, sorted(guessed))).is_solved:
            return len(board.missed)
        chances = people.chances(board)
        assert sum(chances.values()) == pytest.approx(1)
        return sum(chance * misses(word, guessed | {letter}) for letter, chance in chances.items())

    result = eq.evaluate(eq.Game(words), eq.Human(model=model), games=4000)
    for word in map(result.word, GREEK):
        truth = misses(word.word, frozenset())
        assert abs(word.expected_misses - truth) < 2 * word.expected_misses_margin < 0.1
    first, second = (people.chances(eq.Board.of("αβ", guessed)) for guessed in ("", "γ"))
    assert people.likelihoods("αβ", ["γα"])[0] == pytest.approx(first["γ"] * second["α"])


def test_a_larger_category_is_harder_and_nothing_is_proved(cli, english, nine):
    few, many = (eq.hardest(words, 4, "human", named=["bill"]) for words in (nine, english))
    assert many.named[0].expected_misses > few.named[0].expected_misses + 1
    assert not cli("fair --words nine.txt --guesser human --json").row["proved"]
    assert "eight English words" in cli("compare --words nine.txt --guesser human").out


LISTS = {
    "Films": ["Toy Story 2", "Up", "The Wizard of Oz", "=Jaws", "1917"],
    "Fruit": ["Fig", "UP"],
}


def test_levels_rates_every_entry_as_it_is_spelled(cli):
    Path("lists.json").write_text(json.dumps(LISTS))
    document = cli("levels --words lists.json --json").json
    entries = [(entry, category) for category, some in LISTS.items() for entry in some]
    assert [(one["entry"], one["category"]) for one in document["entries"]] == entries
    rated = sorted(
        (one for one in document["entries"] if one["band"]), key=lambda e: e["expected_misses"]
    )
    assert [one["band"] for one in rated] == ["easy"] * 2 + ["medium"] * 2 + ["hard"] * 2
    assert rated[0]["expected_misses"] > 0
    assert [one["entry"] for one in document["entries"] if one["dropped"]] == ["1917"]
    assert [(one["category"], one["target"]) for one in document["levels"]] == [
        (category, target) for category in LISTS for target in (0.9, 0.7, 0.5)
    ]
    with Path(document["entries_file"]).open() as stream:
        assert [row["entry"].lstrip("'") for row in csv.DictReader(stream)] == [
            e for e, _ in entries
        ]
    assert "<img" in Path(document["report_file"]).read_text()


@pytest.mark.parametrize("guesser", ["greedy", "optimal"])
def test_levels_agree_with_brute_force(guesser):
    for seed in range(20):
        weights = {word: n + 1 for word, n in oracle.random_weights(seed).items()}
        played = oracle.misses_against(oracle.greedy(weights), list(weights))

        def win(k, weights=weights, played=played):
            if guesser == "optimal":
                return oracle.best_value(weights, k)
            return sum(n for word, n in weights.items() if min(played[word]) < k) / sum(
                weights.values()
            )

        for level in eq.levels(weights, [0.9, 0.4], guesser).levels:
            assert level.misses == oracle.fair_number(win, level.target)
            assert level.win_probability == pytest.approx(win(level.misses))


def test_a_word_alone_at_its_length_is_named_and_people_get_their_number(cli, nine):
    Path("ten.txt").write_text("\n".join([*nine, "jazzy"]))
    out = cli("fair --words ten.txt").out
    [level] = eq.levels("ten.txt", 0.5).levels
    for piece in ("perfect guesser who knows the list", "away: jazzy", f"need {level.misses} miss"):
        assert piece in out
    assert "jazzy" in Path(cli("hardest --words ten.txt --json").json["csv_file"]).read_text()
