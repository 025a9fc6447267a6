"""Every option of every command either takes effect or is refused."""

import json
import re
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.cli import main
from tests.sweeps import IS_THOROUGH

pytestmark = pytest.mark.usefixtures("_quick_fits", "files")

# These bound a run, or say where its output goes, and leave its answer alone.
LIMITS = {"time_limit", "memory", "jobs", "seed", "out", "json", "gap", "strict"}
LINES = {
    **dict.fromkeys(
        ["fair", "compare", "hardest", "tiers", "openers", "climb", "optimal", "solve", "prove"],
        "--words w.csv",
    ),
    "tree": "--words w.csv",
    "wordle review": "ball hill --answers w.csv --length 4",
    "levels": "--words w.csv --guesser greedy",
    "hint": "____ --words w.csv",
    "words": "--words w.csv",
    "calibrate": "games.csv --words w.csv",
    "export": "--words w.csv",
    "page": "--words w.csv",
    "worksheet": "--words w.csv",
    **{
        f"wordle {name}": "--answers w.csv --length 4"
        for name in ("hint", "rank", "evaluate", "hardest", "optimal", "solve")
    },
}
# A value that would change the answer, for each option that takes one.
VALUES = {
    "against": "entropy", "answers": "other.txt", "bands": "0.1,0.2", "baseline": "optimal",
    "by": "pool", "cap": 1, "category": "a", "category_column": "nowhere", "chooser": "one.csv",
    "claim": "response", "count": 1, "decimal": ";", "encoding": "utf-16", "exclude": "one.csv",
    "free": "b", "frequencies": "one.csv", "games": 7, "guesser": "random", "guesses": "other.txt",
    "keep_bands": "nowhere.json", "language": "zz", "length": 3, "levels": 1, "limit": 2,
    "log_encoding": "utf-16", "margin": 9, "mastermind": "2x2", "method": "single",
    "min_weight": 3, "missed": "h", "misses": 1, "mode": "candidates", "model": "model.json",
    "name": "other", "opener": "hall", "prior": "uniform", "reveal": "first",
    "scheduler": "nowhere://", "secrets": "one.csv", "separator": "|", "shape": "lines",
    "sheet": "first", "show": "hall", "skip_lines": 3, "target": 0.1, "top": 3,
    "vocabulary": "other.txt", "weight_column": "none", "width": 1, "word_column": 3,
    "words": "other.txt", "answer": "fill", "min_probability": 0.5, "letters": "ll",
}  # fmt: skip
# What `load_words` does with these is tested with the reader, on lists that they can change.
SWITCHES_OF_THE_READER = {
    "drop_capitalized", "fold_accents", "keep_accents", "keep_marks", "keep_phrases", "keep_strays",
    "header", "split_syllables",
}  # fmt: skip
# These are in effect, although on this list they give the same answer.
ALIKE = {
    ("hint", "misses"), ("wordle hardest", "mode"), ("wordle hint", "mode"),
    ("wordle hint", "prior"), ("wordle review", "mode"), ("wordle rank", "by"),
    *((command, "weight_column") for command in ("climb", "prove", "calibrate", "wordle solve")),
}  # fmt: skip
SLOW = ("calibrate", "export")


@pytest.fixture
def files():
    words = ["bill", "fill", "hill", "ball", "fall", "hall", "bell", "cat", "cot"]
    rows = (f"{word},{n + 1},{'ab'[n % 2]}\n" for n, word in enumerate(words))
    Path("w.csv").write_text("".join(["word,count,category\n", *rows]))
    Path("one.csv").write_text("word,count\nhill,1\nhall,99\n")
    Path("other.txt").write_text("half\nbeef\nfill\nbail\n")
    Path("games.csv").write_text("word,misses_allowed,won\nhill,2,no\nball,2,yes\n")
    eq.FittedModel(eq.HumanModel(recall=-3.0), 600, -0.3, 0.3).save("model.json")


def options_of(command):
    found = main.equilibrium
    for name in command.split():
        found = found.commands[name]
    return [one for one in found.params if one.opts[0].startswith("--")]


def answer(cli, line, out):
    """Its status, and all that it prints and writes but for its times."""
    result = cli(line, "--json", "--jobs", 1, "--out", out)
    written = [path.read_text() for path in sorted(Path(out).rglob("*")) if is_data(path)]
    text = json.dumps(json.loads(result.out or "0")) + "".join(written)
    return result.status, re.sub(rf'"\w*seconds": [\d.e-]+|"history": \[\{{.*?\]|{out}', "", text)


def is_data(path):
    return path.name in ("opponent.json", "play.html", "worksheet.html", "other.html")


def test_no_command_is_left_out():
    assert set(main.equilibrium.commands) - set(LINES) == {"wordle", "play", "serve", "verify"}


@pytest.mark.parametrize("command", [one for one in LINES if IS_THOROUGH or one not in SLOW])
def test_each_option_changes_the_answer_or_is_refused(cli, command):
    """Options for reading the words reach every command alike, so only `words` tries them all."""
    line = f"{command} {LINES[command]}"
    usual = answer(cli, line, "usual-out")
    assert usual[0] == 0
    idle = []
    for option in options_of(command):
        name = option.opts[0].removeprefix("--").replace("-", "_")
        if (option.hidden and not IS_THOROUGH) or name in LIMITS | SWITCHES_OF_THE_READER:
            continue
        typed = option.opts[0] if option.is_flag else f"{option.opts[0]} {VALUES[name]}"
        if answer(cli, f"{line} {typed}", f"out-{name}") == usual:
            idle.append((command, name))
    assert set(idle) - ALIKE == set()


@pytest.mark.parametrize(
    "line",
    [
        "wordle rank --answers numbers.txt --exclude one.csv",
        "wordle rank --answers numbers.txt --frequencies one.csv",
        "wordle rank --primel --language fr",
        "wordle rank --answers other.txt --mode hard",
        "wordle rank --answers other.txt --frequencies one.csv --prior uniform",
        "play --words w.csv --guesser greedy",
        "play --words w.csv --side chooser --chooser uniform",
        "play --words w.csv --json",
        "hint ____ --words w.csv --gap 0.1",
        "prove --words w.csv --gap 0.1",
        "calibrate games.csv --top 3",
        "words --words w.csv --fold-accents --keep-accents",
    ],
)
def test_an_option_that_would_be_idle_is_refused(cli, line):
    Path("numbers.txt").write_text("123\n321\n")
    assert cli(line).status == 2


@pytest.mark.parametrize("flags", ["", "--language fr --keep-accents", "--language fr"])
def test_the_commands_for_people_play_one_game(cli, flags):
    Path("fr.txt").write_text("côte\ncote\ncâle\nété\nice cream\n", "utf-8")
    folds = flags == "--language fr"
    guesses = "cale" if folds else "câle"
    Path("games.csv").write_text(f"word,guesses\ncâle,{guesses}\n", "utf-8")
    words = {"cote", "cale", "ete"} if folds else {"côte", "cote", "câle", "été"}
    line = f"--words fr.txt --json {flags}"
    entries = json.loads(Path(cli(f"export {line}").json["opponent_file"]).read_text())["entries"]
    assert {one["word"] for one in entries} == {*words, "ice cream"}
    hardest = cli(f"hardest --guesser human {line}").json["overall"]
    assert {one["word"] for one in hardest} == {*words, "ice cream"}
    rated = {one["entry"]: one["expected_misses"] for one in cli(f"levels {line}").json["entries"]}
    assert (rated["côte"] == rated["cote"]) == folds
    assert cli(f"calibrate games.csv {line}").json["observed"]["1"] == 1
