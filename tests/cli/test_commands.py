import csv
import json
import re
from pathlib import Path

import pytest

from tests import oracle

pytestmark = pytest.mark.usefixtures("nine")

FIELDS = {
    "fair": "chooser fair_misses proved win_probability",
    "climb": "expected_misses distribution_file seconds",
    "optimal": "lower upper proved first_letter strategy_file seconds",
    "solve": "lower upper proved distribution_file strategy_file seconds",
    "compare --misses 2": "guesser chooser expected_misses win_probability",
    "hardest": "hardest",
}
# The answer that each prints for the nine words of length 4, and for the one word of length 5.
SHOWN = {
    "fair": {4: r"4 +2 \(proved\) +37\.50%\s+Allow 2 misses", 5: r"5 +none \(proved\)"},
    "climb": {4: r"9 words: 1\.\d+ expected misses", 5: r"1 word: 0\.0000 expected misses"},
    "optimal": {4: r"misses: 1\.5556 \(proved optimal", 5: r"misses: 0\.0000 \(proved optimal"},
    "solve": {4: r"at equilibrium: 1\.7500 \(proved", 5: r"at equilibrium: 0\.0000 \(proved"},
    "compare --misses 2": {4: r"greedy +1\.556 +44\.4%", 5: r"greedy +0\.000 +100\.0%"},
    "hardest": {4: r"─\n hill +3\.000", 5: r"─\n jazzy +0\.000"},
}


@pytest.mark.parametrize("line", FIELDS)
@pytest.mark.parametrize("length", [4, 5], ids=["nine words", "one word"])
def test_each_command_prints_its_fields_and_its_text(cli, nine, line, length):
    Path("ten.txt").write_text("\n".join([*nine, "jazzy"]))
    whole = f"{line} --words ten.txt --length {length}"
    document = cli(whole, "--json").json
    assert document["format"] == 2
    assert document["results"]
    for row in document["results"]:
        assert (row["length"], row["words"]) == (length, 9 if length == 4 else 1)
        assert set(FIELDS[line].split()) <= set(row)
        assert all(Path(row[name]).is_file() for name in row if name.endswith("_file"))
    text = cli(whole)
    assert text.status == 0
    assert re.search(SHOWN[line][length], text.out), text.out


def test_one_commands_files_are_anothers_players(cli, nine):
    solved = cli("solve --words nine.txt --misses 2 --json").row
    chooser = solved["distribution_file"]
    guesser = solved["strategy_file"]
    value = pytest.approx(oracle.game_value(nine, 2), abs=1e-3)
    assert cli("verify --json", guesser).row["valid"] is True
    assert cli("optimal --misses 2 --json --words", chooser).row["lower"] == value
    line = f"compare --words nine.txt --misses 2 --json --chooser {chooser} --guesser {guesser}"
    assert cli(line).row["win_probability"] == value


@pytest.mark.parametrize("command", [*FIELDS, "tiers"])
def test_phrases_work_in_every_solver(cli, command):
    Path("sweets.txt").write_text("ice cream\nice dream\nhot fudge\nlollipop\npick-n-mix\n")
    document = cli(f"{command} --words sweets.txt --keep-phrases --json").json
    if command == "tiers":
        assert "k" in [letter for tier in document["tiers"] for letter in tier]
    else:
        assert {(row["length"], row["words"]) for row in document["results"]} == {(8, 5)}


def test_a_time_limit_gives_labelled_bounds_and_exit_0(cli):
    row = cli("optimal --length 4 --time-limit 0.01 --json").row
    assert not row["proved"]
    assert row["lower"] < row["upper"]
    assert "time ran out" in cli("solve --length 5 --time-limit 0.01").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fair --words missing.txt", "no file missing.txt"),
        ("fair --words .", "Cannot read"),
        ("fair --length 40", "no words of length 40"),
        ("fair --length seven", "Cannot read --length"),
        ("fair --target 70", "--target"),
        ("fair --time-limit 0", "--time-limit"),
        ("fair --out nine.txt", "Cannot make the folder"),
        ("fair --chooser sly", "neither a file nor one of"),
        ("fair --scheduler nonsense://", "No Dask scheduler"),
        ("optimal --misses 0", "Error: --misses must"),
        ("optimal --levels 0", "Error: --levels must"),
        ("play --misses 0", "Error: --misses must"),
        ("fair --words nine.txt --scheduler tls://127.0.0.1:1", "Name the certificates"),
        ("optimal --misses 2 --cap 2", "--cap"),
        ("optimal --memory lots", "--memory"),
        ("optimal --jobs 0", "--jobs"),
        ("optimal --chooser power:x", "needs a number"),
        ("solve --gap -1", "--gap"),
        ("compare --guesser nine.txt", "not a hangman-equilibrium strategy file"),
        ("hardest qqq", "'qqq' is not in english"),
        ("hint c3t", "not a letter"),
        ("hint c_t --missed xy --misses 2", "lost the game"),
        ("play --side both", "--side"),
        ("wordle evaluate --opener qqqqq", "not a legal guess"),
        ("wordle rank --mode easy", "--mode"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(cli, line, cause):
    result = cli(line)
    assert (result.status, result.out) == (2, "")
    [message] = [line for line in result.err.splitlines() if line.startswith("Error: ")]
    assert cause in message
    assert "---" not in message


def test_control_characters_never_reach_the_terminal(cli):
    name = "\x1b[31m[bold]list.txt"
    Path(name).write_text("oak\nelm\n\x1b]0;title\x07\n")
    result = cli("words --words", name)
    assert "\\x1b[31m[bold]list.txt" in result.out
    assert "\x1b" not in result.out + result.err
    assert json.loads(cli("words --json --words", name).out)["count"] == 2


def test_hardest_writes_every_word_whatever_the_count(cli, nine):
    Path("ten.txt").write_text("\n".join([*nine, "jazzy"]))
    document = cli("hardest --words ten.txt --count 2 --json").json
    with Path(document["csv_file"]).open() as stream:
        written = {row["word"]: float(row["expected_misses"]) for row in csv.DictReader(stream)}
    played = oracle.misses_against(oracle.greedy(dict.fromkeys(nine, 1)), nine)
    assert written == {word: oracle.mean_misses(played[word]) for word in nine} | {"jazzy": 0}
    assert len(document["results"][0]["hardest"]) == 2
