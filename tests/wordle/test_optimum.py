"""The proved optimum, against brute force and published figures."""

import json
import math
import random
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.wordle.exact import search
from equilibrium.wordle.puzzle import MODES
from tests.sweeps import seeds, slow
from tests.wordle import oracle


def check_against_oracle(game, weights, totals, limit=None):
    scale = len(weights) / sum(weights.values())
    feasible = {word: total * scale for word, total in totals.items() if total < math.inf}
    if not feasible:
        with pytest.raises(eq.InputError, match=r"No strategy finds .* That is proved"):
            eq.wordle.optimal(game, limit=limit)
        return
    best = eq.wordle.optimal(game, limit=limit, count=3)
    assert best.proved
    assert best.total_guesses == best.lower == pytest.approx(min(feasible.values()))
    assert best.most_guesses <= (limit or 99)
    listed = [one.total_guesses for one in best.openers]
    assert listed == pytest.approx(sorted(feasible.values())[:3])
    assert listed == pytest.approx([feasible[one.word] for one in best.openers])
    assert eq.verify(best.save("best.json")).valid


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("limit", [None, 2, 3, 4])
def test_the_optimum_and_the_best_openers_are_those_of_brute_force(mode, limit):
    for seed in seeds(100):
        weights, guesses = oracle.random_game(seed)
        game = eq.wordle.Wordle(list(weights), guesses, weights, mode)
        totals = oracle.opener_totals(weights, guesses, mode, limit or 99)
        check_against_oracle(game, weights, totals, limit)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("largest_for_lanes", [0, 400])
def test_so_are_those_of_real_words_with_more_guesses_than_one_scan_holds(
    english, monkeypatch, mode, largest_for_lanes
):
    monkeypatch.setattr(search, "LARGEST_FOR_LANES", largest_for_lanes)
    words = english.only(4).words
    for seed in seeds(3):
        draw = random.Random(seed)
        alike = [word for word in words if word.endswith(("ill", "all", "ell", "ail"))]
        weights = {word: draw.choice([1, 2, 900]) for word in draw.sample(alike, 9)}
        guesses = list(dict.fromkeys([*draw.sample(words, 70), *weights]))
        game = eq.wordle.Wordle(list(weights), guesses, weights, mode)
        check_against_oracle(game, weights, oracle.opener_totals(weights, guesses, mode))


def test_a_given_opener_is_proved_for_itself_even_if_it_tells_nothing(cli, nine):
    Path("guesses.txt").write_text("oozy\nchef")
    totals = oracle.opener_totals(dict.fromkeys(nine, 1), [*nine, "oozy", "chef"])
    for opener in ("oozy", "belt"):
        line = f"wordle optimal --answers nine.txt --guesses guesses.txt --opener {opener}"
        row = cli(line, "--json").row
        assert (row["opener"], row["total_guesses"], row["proved"]) == (
            opener,
            totals[opener],
            True,
        )
        assert f"no strategy that opens with {opener} does better" in cli(line).out
        assert cli("verify --strict", row["strategy_file"]).status == 0


@pytest.mark.parametrize("mode", ["any", "candidates"])
@pytest.mark.parametrize(
    "make",
    [
        lambda mode: eq.wordle.mastermind(2, 4, mode=mode),
        lambda mode: eq.wordle.mastermind(3, 3, mode=mode),
        lambda mode: eq.wordle.mastermind(1, 1, mode=mode),
        lambda mode: eq.wordle.bulls_and_cows(2, 5, mode=mode),
    ],
)
def test_small_games_of_pegs_are_those_of_brute_force(make, mode):
    game = make(mode)
    totals = oracle.opener_totals(dict.fromkeys(game.words, 1), game.words, mode, reply=oracle.pegs)
    assert eq.wordle.optimal(game).total_guesses == min(totals.values())


def test_mastermind_takes_koyama_and_lais_total(cli):
    row = cli("wordle optimal --mastermind 4x6 --count 1 --json").row
    assert (row["total_guesses"], row["lower"], row["opener"]) == (5625, 5625, "0012")


@slow
def test_with_five_guesses_at_most_it_takes_one_more():
    assert eq.wordle.optimal(eq.wordle.mastermind(), limit=5, count=1).total_guesses == 5626


def test_a_run_with_no_time_gives_a_real_strategy_and_a_true_bound_and_is_resumed(english):
    words = english.only(5).words[::20]
    hurried = eq.wordle.optimal(words, out="results", time_limit=1e-9)
    best = eq.wordle.optimal(words, out="results")
    assert not hurried.proved
    assert hurried.lower < best.total_guesses <= hurried.total_guesses
    assert eq.verify(hurried.save("hurried.json")).valid
    again = eq.wordle.optimal(words, out="results", time_limit=1e-9)
    assert (again.proved, again.openers) == (True, best.openers)


def test_damaged_work_is_done_again(nine, caplog):
    best = eq.wordle.optimal(nine, out="results")
    [file] = Path("results").rglob("optimal-*.json")
    note = json.loads(file.read_text())
    note["bounds"]["lower"] = [1000] * 9
    file.write_text(json.dumps(note))
    assert eq.wordle.optimal(nine, out="results").lower == best.lower
    assert "is damaged" in caplog.text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--mastermind 4", "such as 4x6"),
        ("--mastermind 9x9", "50,000 codes"),
        ("--mastermind 4x6 --mode hard", "--mode candidates"),
        ("--mastermind 4x6 --bulls-and-cows", "Give one of"),
        ("--bulls-and-cows --answers nine.txt", "makes its own words"),
        ("--answers nine.txt --limit 0", "--limit"),
        ("--answers nine.txt --limit 2", "That is proved"),
        ("--answers nine.txt --opener zzzz", "not a legal guess"),
    ],
)
def test_bad_requests_name_their_cause(cli, nine, flags, cause):
    outcome = cli(f"wordle optimal {flags}")
    assert (outcome.status, cause in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize("mode", MODES)
def test_words_that_only_one_letter_tells_apart_are_guessed_in_turn(mode):
    """A search of all their subsets would never end."""
    words = [f"{letter}ill" for letter in "abcdefghijklmnopqrstuvwxyzαβγδεζηθικ"]
    weights = {word: 1 + number for number, word in enumerate(words)}
    in_turn = sum(turn * (37 - turn) for turn in range(1, 37)) / sum(weights.values())
    game = eq.wordle.Wordle(words, weights=weights, mode=mode)
    assert eq.wordle.optimal(game, time_limit=1e-9).mean_guesses == pytest.approx(in_turn)
    best = eq.wordle.optimal(game)
    assert (best.opener, best.proved, best.most_guesses) == ("κill", True, 36)
    assert best.mean_guesses == pytest.approx(in_turn)
    with pytest.raises(eq.InputError, match="That is proved"):
        eq.wordle.optimal(game, limit=35)


@pytest.mark.parametrize("mode", MODES)
def test_a_family_with_a_few_guesses_that_tell_its_words_apart_is_that_of_brute_force(mode):
    for seed in seeds(20):
        draw = random.Random(seed)
        words = [f"{letter}ill" for letter in "bdfghkm"] + draw.sample(["ball", "lilb", "milk"], 1)
        weights = {word: draw.choice([1, 2, 3, 50]) for word in words}
        guesses = [*draw.sample(["bomb", "gold", "dull", "zzzz", "illf"], 2), *words]
        game = eq.wordle.Wordle(words, guesses, weights, mode)
        check_against_oracle(game, weights, oracle.opener_totals(weights, guesses, mode))
