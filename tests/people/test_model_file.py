"""A fitted model's file, and `--model` wherever `human` plays."""

import json
import math
import re
import shutil
from pathlib import Path

import pytest

import equilibrium as eq
from tests.paths import ROOT

SAMPLE = ROOT / "tests" / "data" / "model-1.json"

pytestmark = pytest.mark.usefixtures("nine")


@pytest.fixture(autouse=True)
def _model(_in_empty_folder):
    """Players who recall very little, as the file model.json."""
    shutil.copy(SAMPLE, "model.json")


def test_a_file_of_version_1_opens_whole():
    model = eq.load_model(SAMPLE)
    assert (model.parameters.recall, model.games, model.worst_shift) == (-2, 600, -0.3)
    assert eq.load_model(model.save("again.json")) == model


def test_a_file_of_version_2_opens_whole():
    sample = SAMPLE.with_name("model-2.json")
    stored = json.loads(sample.read_text())
    stored["parameters"]["largest"] = 1e9  # so its crowding never stops, as when it was fitted
    assert eq.load_model(sample).document() == stored | {"format": 3}


def test_a_file_of_version_3_opens_whole():
    sample = SAMPLE.with_name("model-3.json")
    assert eq.load_model(sample).document() == json.loads(sample.read_text())


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("levels", lambda found: found["entries"][0]["expected_misses"]),
        ("hardest bill --guesser human", lambda found: found["named"][0]["expected_misses"]),
        ("compare --guesser greedy,human", lambda found: found["results"][1]["expected_misses"]),
        ("fair --guesser human", lambda found: found["results"][0]["fair_misses"]),
        ("fair --chooser listed", lambda found: found["people"]["misses"]),
    ],
)
def test_weaker_players_need_more_misses_in_every_command(cli, line, figure):
    stock = cli(f"{line} --words nine.txt --json")
    fitted = cli(f"{line} --words nine.txt --json --model model.json")
    assert figure(fitted.json) > figure(stock.json) + 2
    assert "Warning" not in fitted.err


def test_hints_tiers_and_live_games_take_the_model(cli, nine, monkeypatch):
    given = "--words nine.txt --guesser human --model model.json"
    assert "mix: a 9" in cli(f"hint ____ {given}").out  # its players begin with the alphabet
    assert cli(f"tiers --json {given}").json["tiers"][0] == ["a"]
    setting = eq.set_up(nine, 4, misses=9, chooser="uniform", guesser="human", model="model.json")
    assert {setting.guessing_game("____", seed).letter for seed in range(3)} == {"a"}

    monkeypatch.setattr("builtins.input", lambda prompt: "quit")
    stock, fitted = (
        cli(f"play --words nine.txt {more}").out for more in ("", "--model model.json")
    )
    assert int(re.search(r"\d+", fitted)[0]) > int(re.search(r"\d+", stock)[0])


def test_the_ranges_the_notes_and_the_commands_are_the_fitted_models(cli):
    result = cli("levels --words nine.txt --model model.json --games 100000")
    assert "fitted to a log of games" in result.out
    assert "eight English words" not in result.out
    assert re.search(r"equilibrium page .* --model model.json", result.out)
    assert not re.search(r"speller.*--model", result.out)
    document = json.loads(Path("results/levels.json").read_text())
    win = document["curves"]["nine.txt"][7]
    odds = [win / (1 - win) * math.exp(shift) for shift in (-0.3, 0.2)]
    assert document["overall_ranges"][7] == pytest.approx([x / (1 + x) for x in odds], abs=0.002)

    cli("page --words nine.txt --model model.json")
    assert "fitted to a log of games" in Path("results/play.html").read_text()


def test_parameters_that_were_set_by_hand_are_not_said_to_be_fitted(nine):
    result = eq.evaluate(nine, eq.Human(model=eq.HumanModel(skill=0)), games=40)
    assert result.status == eq.Status.MODELLED | eq.Status.SIMULATED


def test_a_model_that_nobody_plays_by_is_refused(cli):
    result = cli("hardest --words nine.txt --model model.json")
    assert (result.status, "It needs --guesser human" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{", "", "damaged"),
        ("equilibrium model", "equilibrium strategy", "not a hangman-equilibrium model"),
        ('"format": 1', '"format": 4', "in format 4"),
        ('"cue"', '"clue"', "parameters must be just these"),
        ("0.65", "1.5", "in_order is not a number from 0 to 1"),
        ("-2.0", "NaN", "recall is not a number"),
        ("-2.0", '"-2"', "its recall is not a number"),
        ("-0.3", "null", "$.worst_shift"),
    ],
)
def test_a_bad_model_file_is_refused_with_its_cause(cli, old, new, cause):
    Path("model.json").write_text(SAMPLE.read_text().replace(old, new))
    result = cli("levels --words nine.txt --model model.json")
    assert result.status == 2
    assert cause in result.err
    assert list(Path().glob("results/*")) == []
