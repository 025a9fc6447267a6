"""The exported opponent, played in Node."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.app.opponent import MODULE, TYPES
from tests import oracle
from tests.paths import ROOT


@pytest.fixture
def lists(english):
    """Two categories with weights, as the file lists.csv."""
    draw = random.Random(0)
    rows = ["word,category,weight", "Côte d'Ivoire,Long,1"]
    for name, lengths in {"Short": (3, 4), "Long": (6, 7)}.items():
        for length in lengths:
            words = draw.sample(english.of_length(length)[0], 20)
            rows += [f"{word},{name},{draw.randint(1, 9)}" for word in words]
    Path("lists.csv").write_text("\n".join(rows), "utf-8")


@pytest.mark.usefixtures("lists")
@pytest.mark.parametrize("fitted", [False, True])
def test_the_promises_hold_in_node(cli, node, fitted):
    """With 14 misses even a guesser who recalls no word would win too often."""
    sample = ROOT / "tests" / "data" / "model-1.json"
    more = ["--model", sample, "--reveal", "first", "--free", "e"] if fitted else []
    document = cli(
        "export --words lists.csv --fold-accents --json --misses", 14 if fitted else 3, *more
    ).json
    model = eq.load_model(sample).parameters if fitted else eq.HumanModel()
    expected = document | {"model": model._asdict(), "lengths": [4, 6, 7, 11]}
    folder = Path(document["opponent_file"]).parent.resolve()
    node(
        Path(__file__).with_name("opponent.test.js"), OPPONENT=folder, EXPECTED=json.dumps(expected)
    )

    people = [row["player_wins"] for row in document["results"]]
    computer = [row["computer_wins"] for row in document["results"]]
    assert people == pytest.approx([0.9, 0.7, 0.5], abs=0.05)
    assert computer[:2] == pytest.approx([0.3, 0.6], abs=0.03)


def test_the_hard_guessers_promise_agrees_with_brute_force(nine):
    played = oracle.misses_against(oracle.greedy(dict.fromkeys(nine, 1)), nine)
    wins = sum(min(played[word]) < 2 for word in nine) / 9
    assert eq.export(nine, misses=2).results[-1].computer_wins == pytest.approx(wins)


def test_a_file_of_version_1_still_plays(node):
    shutil.copy(MODULE, "hangman.mjs")
    shutil.copy(ROOT / "tests" / "data" / "opponent-1.json", "opponent.json")
    Path("game.mjs").write_text("""
        import { readFileSync } from "node:fs";
        import { Opponent } from "./hangman.mjs";
        const opponent = new Opponent(JSON.parse(readFileSync("opponent.json")), "hard");
        console.log(opponent.guess("_ill", "bf"), opponent.choose().word.cells.length);
    """)
    assert node("game.mjs") == "h 4\n"


def test_a_strategy_has_a_letter_for_a_word_that_is_not_in_its_list(node, nine):
    shutil.copy(MODULE, "hangman.mjs")
    eq.solve(nine, misses=2).save("strategy.json")
    Path("game.mjs").write_text("""
        import { readFileSync } from "node:fs";
        import * as hangman from "./hangman.mjs";
        const strategy = new hangman.Strategy(JSON.parse(readFileSync("strategy.json")));
        const word = hangman.wordOf("quiz");
        let board = hangman.newBoard(word.start);
        for (let letter; (letter = strategy.nextLetter(board)) !== null; ) {
          board = hangman.answered(board, letter, hangman.placesOf(word, letter));
        }
        console.log(board.cells.join(""), new Set(board.missed).size === board.missed.length);
    """)
    assert node("game.mjs") == "quiz true\n"


def test_every_export_is_documented_and_declared():
    source = MODULE.read_text("utf-8")
    exports = re.findall(r"(?m)^export \w+ (\w+)", source)
    assert re.findall(r"(?m)\*/\nexport \w+ (\w+)", source) == exports
    assert set(re.findall(r"(?m)^export (?!type)\w+ (\w+)", TYPES.read_text("utf-8"))) == set(
        exports
    )
    manual = (ROOT / "docs" / "javascript.md").read_text("utf-8")
    assert [name for name in exports if not re.search(rf"`(new )?{name}\b", manual)] == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [("--target 0.9,0.5", "three win rates"), ("--free abefhilt", "no word has a letter left")],
)
def test_what_makes_no_opponent_is_refused(cli, nine, flags, message):
    result = cli(f"export --words nine.txt {flags}")
    assert (result.status, message in result.err) == (2, True)
    assert not Path("results/opponent").exists()


@pytest.mark.usefixtures("lists")
def test_hurried_win_rates_of_the_entries_are_marked(monkeypatch):
    words = eq.load_words("lists.csv", fold_accents=True)
    assert not eq.export(words, time_limit=3600).status.cut_short
    monkeypatch.setattr("equilibrium.app.opponent.ENTRIES_SHARE", 1e-12)
    assert eq.export(words, time_limit=3600).status.cut_short


def test_a_file_of_format_2_plays_a_sequence_as_one_letter(node):
    shutil.copy(MODULE, "hangman.mjs")
    shutil.copy(ROOT / "tests" / "data" / "opponent-2.json", "opponent.json")
    Path("game.mjs").write_text("""
        import { readFileSync } from "node:fs";
        import { Opponent } from "./hangman.mjs";
        const opponent = new Opponent(JSON.parse(readFileSync("opponent.json", "utf8")), "hard");
        console.log(opponent.read("Llaeth").cells.length, opponent.guess("_aw", "c"));
    """)
    assert node("game.mjs") == "4 l\u034fl\n"
