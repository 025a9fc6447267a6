import csv
import itertools
import json
import math
import random
import re
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean

import pytest

import equilibrium as eq
from tests import oracle
from tests.sweeps import seeds

GREEK = ["αβ", "βα", "γδ", "αα", "εδ"]  # a language of five letters, small enough to sum over


def test_simulated_games_follow_the_chances_on_each_board():
    words = eq.load_words(GREEK)
    model = eq.HumanModel(skill=0)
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
    assert people.turn_chances(people.turns([("αβ", "γα")])).prod(axis=0) == pytest.approx(
        first["γ"] * second["α"]
    )


def test_a_logged_turn_has_the_chance_that_its_board_gives(nine):
    """The kernels carry habit's odds over a miss, which a single board never does."""
    people = eq.People(nine, model=eq.HumanModel(frequency=4, alphabet=2))
    for seed in seeds(30):
        draw = random.Random(seed)
        word = draw.choice(nine)
        order = "".join(draw.sample(people.alphabet, len(people.alphabet)))
        letters = order[: max(map(order.index, word)) + 1]
        boards = (eq.Board.of(word, letters[:turn]) for turn in range(len(letters)))
        wanted = [people.chances(board)[one] for board, one in zip(boards, letters, strict=True)]
        middling = people.turn_chances(people.turns([(word, letters)]))[:, 2]
        assert middling == pytest.approx(wanted, rel=1e-6, abs=0)


def test_the_secret_word_gives_a_simulated_player_no_hint():
    """Of 216 words that fit, a player who always recalls one must not favour the right one."""
    words = ["".join(letters) for letters in itertools.product("αβγδεζ", repeat=3)]
    people = eq.People(eq.load_words(words), model=eq.HumanModel(recall=50, familiar=1000))

    @cache
    def no_miss(guessed):
        if (board := eq.Board.of("αβγ", sorted(guessed))).is_solved:
            return 1
        chances = people.chances(board)
        return sum(chances.get(a, 0) * no_miss(guessed | {a}) for a in set("αβγ") - guessed)

    assert no_miss(frozenset()) == pytest.approx(3 / 6 * 2 / 5 * 1 / 4)
    assert people.play(["αβγ"], 20_000, [0])[0, 0] == pytest.approx(no_miss(frozenset()), abs=0.006)


def test_a_larger_category_is_harder_and_nothing_is_proved(cli, english, nine):
    few, many = (eq.hardest(words, 4, guesser="human", named=["bill"]) for words in (nine, english))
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
    with Path(document["csv_file"]).open() as stream:
        assert [row["entry"].lstrip("'") for row in csv.DictReader(stream)] == [
            e for e, _ in entries
        ]
    assert "<img" in Path(document["report_file"]).read_text()


@pytest.mark.parametrize("guesser", ["greedy", "optimal"])
def test_levels_agree_with_brute_force(guesser):
    for seed in seeds(20):
        weights = {word: n + 1 for word, n in oracle.random_weights(seed).items()}
        played = oracle.misses_against(oracle.greedy(weights), list(weights))

        def win(k, weights=weights, played=played):
            if guesser == "optimal":
                return oracle.best_value(weights, k)
            return sum(n for word, n in weights.items() if min(played[word]) < k) / sum(
                weights.values()
            )

        for level in eq.levels(weights, targets=[0.9, 0.4], guesser=guesser).levels:
            assert level.misses == oracle.fair_number(win, level.target)
            assert level.win_probability == pytest.approx(win(level.misses))


def test_a_word_alone_at_its_length_is_named_and_people_get_their_number(cli, nine):
    Path("ten.txt").write_text("\n".join([*nine, "jazzy"]))
    out = cli("fair --words ten.txt").out
    assert "perfect guesser who knows the list" in out
    assert "away: jazzy." in out

    # The number is worked out here from the model's own games, with no help from `levels`.
    people = eq.People(eq.load_words("ten.txt"))
    chances = sum(people.play([word], 4000, [1])[0] for word in [*nine, "jazzy"]) / 10
    wins = dict(enumerate(chances.cumsum(), 1))
    cautious = {k: win / (win + (1 - win) * math.exp(1.25)) for k, win in wins.items()}
    number, least, most = map(
        int, re.search(r"need (\d+) misses to win (\d+)–(\d+)%", out).groups()
    )
    nearest = oracle.fair_number(cautious.get, 0.5)
    assert abs(cautious[number] - 0.5) < abs(cautious[nearest] - 0.5) + 0.05  # less some noise
    assert least == pytest.approx(100 * cautious[number], abs=4)
    assert least < 100 * wins[number] < most


def test_on_a_large_list_people_do_far_better_than_one_who_never_looks(english):
    words = english.only(8).words
    order = [letter for letter, _ in Counter("".join(english.words)).most_common()]
    blind = fmean(max(map(order.index, word)) + 1 - len(set(word)) for word in words)
    chances = eq.People(english).play(words, 5, [0]).mean(axis=0)
    assert 0.4 * blind < chances @ range(len(chances)) < 0.75 * blind
