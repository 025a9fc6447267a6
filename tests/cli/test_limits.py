"""Every command keeps to its limits. The tests count work and bytes, never real seconds."""

import gzip
import json
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.climb import judge
from equilibrium.exact.search import branch_and_bound
from equilibrium.wordle import puzzle
from tests.sweeps import cases

WORDS = 6699  # of seven letters
LINES = [
    "fair",
    "fair --guesser lookahead",
    "compare",
    "compare --guesser optimal,equilibrium --chooser climb",
    "hardest --guesser entropy",
    "tiers --guesser proportional",
    "climb",
    "optimal",
    "solve",
    "hint _______ --guesser lookahead --chooser climb",
    "play --chooser climb",
]


def run(cli, monkeypatch, line, limits):
    monkeypatch.setattr("builtins.input", lambda prompt: "quit")
    length = "" if line.startswith("hint") else "--length 7"
    result = cli(f"{line} {limits} {length}")
    assert result.status == 0, result.err
    return result


def watch(monkeypatch, module, name, measure):
    """A list that gets a number for each call."""
    numbers = []
    function = getattr(module, name)

    def watched(*arguments):
        numbers.append(measure(*arguments))
        return function(*arguments)

    monkeypatch.setattr(module, name, watched)
    return numbers


@pytest.mark.parametrize("line", LINES)
def test_with_no_time_a_command_neither_climbs_nor_searches(cli, monkeypatch, line):
    swept = watch(monkeypatch, judge, "_respond", lambda *_: 1)
    allowed = watch(monkeypatch, branch_and_bound, "answer", lambda s, *_: s.control["allowed"][0])
    run(cli, monkeypatch, line, "--time-limit 1e-9")
    assert sum(swept) == 0
    assert sum(allowed) < 20_000


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"{name} --chooser climb --guesser optimal"
            for name in cases("fair", "compare", "hardest", "tiers")
        ),
        "climb --against optimal",
        *cases("solve", "optimal", "hint _______ --guesser optimal", "play"),
    ],
)
def test_the_tables_fit_in_the_memory_given(cli, monkeypatch, line):
    tables = watch(monkeypatch, branch_and_bound, "answer", lambda s, *_: s.table.nbytes)
    eq.set_up(["ab", "cd", "ce"], 2, chooser="climb")  # so that compiling takes none of the time
    tables.clear()
    run(cli, monkeypatch, line, "--memory 1MB --time-limit 1")
    assert 0 < max(tables) <= 1 << 20


def test_verify_keeps_to_both_limits(cli, english):
    file = eq.best_response(eq.Game(english, 8)).save("claim.json")
    assert cli("verify --no-strict --json --time-limit 1e-9", file).row["valid"] is None
    refusal = cli("verify --memory 1MB", file)
    assert refusal.status == 2
    assert cli("verify --json --memory", refusal.err.split()[-1].rstrip("."), file).row["valid"]


def test_a_strategy_file_that_unpacks_enormously_is_refused(cli):
    text = json.dumps({"kind": "hangman-equilibrium strategy", "positions": [[]] * 2_000_000})
    Path("bomb.json").write_bytes(gzip.compress(text.encode()))
    for line in ("verify bomb.json", "hint c_t --guesser bomb.json"):
        result = cli(line)
        assert (result.status, "times its size" in result.err) == (2, True)


@pytest.mark.parametrize("command", ["hint", "rank", "evaluate"])
def test_wordle_keeps_to_the_memory(cli, monkeypatch, command):
    pairs = watch(monkeypatch, puzzle, "_reply_rows", lambda rows, words, _: len(rows) * len(words))
    result = cli(f"wordle {command} --length 7 --json --memory 1MB")
    if command == "evaluate":
        assert (result.status, "--memory" in result.err) == (2, True)
    else:
        assert max(pairs) <= puzzle.FEW_PAIRS < WORDS**2
        assert result.status == 0
