"""What earlier versions wrote must still open. A new format version adds a folder of samples."""

import json
import shutil

import pytest

import equilibrium as eq
from equilibrium.exact.saved import SavedWork
from equilibrium.fair.equilibria import Guess, parse_guesses
from tests import oracle
from tests.paths import STORED

FIRST = STORED / "format-1"


@pytest.mark.parametrize("path", sorted(STORED.glob("*/*.json")), ids=lambda path: path.stem)
def test_strategy_files_open_whole_and_verify(path):
    claim = eq.load_claim(path)
    document = json.loads(path.read_text("utf-8"))
    rules = document.get("rules", {})

    def ruled(word):
        """The oracle has one character for a letter."""
        return oracle.under_rules(word.replace("l\u034fl", "x"), **rules)

    truth = (
        oracle.game_value(list(map(ruled, document["words"])), claim.objective.misses)
        if claim.is_equilibrium
        else oracle.best_value(document["chooser"], **document["objective"])
    )
    assert list(claim.game.words) == document["words"]
    assert len(claim.strategy) == len(document["positions"])
    assert claim.lower - 1e-9 <= truth <= claim.upper + 1e-9
    assert eq.verify(path).valid


def test_distribution_files_of_format_1(nine):
    best = eq.compare(
        nine, None, guessers="optimal", choosers=FIRST / "nine-4-k2-equilibrium.csv", misses=2
    )
    assert best.results[0].win_probability == pytest.approx(oracle.game_value(nine, 2), abs=1e-3)


def test_saved_work_of_format_1_leaves_nothing_to_do(nine, tmp_path):
    shutil.copytree(FIRST / "work", tmp_path / "work")
    [row] = eq.fair(nine, None, choosers="equilibrium", out=tmp_path, time_limit=1e-9).results
    assert (row.fair_misses, row.proved) == (2, True)
    assert not any(row.proved for row in eq.fair(nine, time_limit=1e-9).results)


def test_a_saved_distribution_is_a_word_list(tmp_path):
    weights = {"word": 0.25, "nan": 0.75 - 1e-9, "ice-t": 1e-9, "zero": 0}
    words = tuple(weights)
    eq.Distribution(words, eq.load_words(weights, keep_phrases=True).probabilities).save("d.csv")
    read = eq.load_words("d.csv", keep_phrases=True)
    assert dict(zip(read.words, read.probabilities, strict=True)) == pytest.approx(weights)


def test_saved_estimates_of_format_1_open_whole(nine, tmp_path):
    shutil.copytree(STORED / "estimates-format-1", tmp_path / "work")
    saved = SavedWork(tmp_path, eq.Game(nine))
    assert saved.note("estimates", parse_guesses) == {2: Guess(wins=0.375, error=0.002)}


def test_a_welsh_file_of_format_1_keeps_its_single_letters():
    advice = eq.hint(["llaw"], "ll__", guesser=FIRST / "welsh-4-expected.json")
    assert advice.words == ("llaw", "llif")
