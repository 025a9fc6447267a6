"""What the reports say: the answer first, true figures, and commands that check them."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.figure import Figure

import equilibrium as eq
from equilibrium.report import fairness_charts

pytestmark = pytest.mark.usefixtures("_no_figures")


def report_of(cli, line, *more):
    return Path(cli(line, *more, "--json").json["report_file"]).with_suffix(".md").read_text()


@pytest.mark.parametrize(
    "line",
    [
        "fair",
        "fair --chooser listed --target 0.7",
        "fair --guesser greedy",
        "compare --guesser greedy,pool",
        "levels --guesser greedy",
        "openers --misses 2",
        "climb --misses 2",
    ],
)
def test_the_commands_under_an_answer_run_as_they_stand(cli, nine, line):
    Path("my words.csv").write_text("".join(f"word{n},{word}\n" for n, word in enumerate(nine)))
    text = report_of(cli, f"{line} --word-column 2 --free a --out mine --words", "my words.csv")
    commands = re.findall(r"(?m)^    (.*)", text.partition("## How to check")[2])
    assert commands
    for command in commands:
        program, *arguments = shlex.split(command)
        if program == "equilibrium":
            assert "--free a" in command
            outcome = cli("", *arguments)
            assert (outcome.status, "Read 9 words" in outcome.err) == (0, True)
        else:
            subprocess.run(command.replace(program, sys.executable, 1), shell=True, check=True)


def test_a_loose_interval_is_drawn_from_bound_to_bound():
    [row] = eq.fair(lengths=12, choosers="equilibrium", gap=1).results
    axes = Figure().subplots()
    fairness_charts._draw_bounds(axes, row)
    drawn = {round(bar.get_center()[0]): tuple(bar.get_bbox().intervaly) for bar in axes.patches}
    assert max(upper - lower for lower, upper in drawn.values()) > 0.1
    for misses, interval in drawn.items():
        assert interval == pytest.approx(row.win_probability[misses])
    assert not axes.lines


def test_a_users_words_are_not_rewritten(cli):
    Path("uniform.txt").write_text("kilt\nkelp\nkeep\nkick\nuniform")
    text = report_of(cli, "fair --words uniform.txt --free k --chooser uniform")
    assert "# Fair hangman on uniform.txt\n" in text
    assert "Each game starts with K shown free." in text
    assert "gives it away: uniform." in text


def test_the_levels_say_whom_they_are_for(cli, nine):
    Path("nine.txt").write_text("\n".join([*nine, "1917"]))
    answer = report_of(cli, "levels --words nine.txt").partition("## How to check")[0]
    assert re.search(r"Allow \d+ misses for ordinary players who can recall the list", answer)
    assert re.search(r"English spelling .*needs (only )?\d+ misses", answer)
    for words in ("The last miss loses", "Gentle", "The hardest entries", "no letter to guess"):
        assert words in answer


def test_guessers_that_tie_are_said_to_tie(cli):
    Path("three.txt").write_text("bill\nfill\nhill")
    text = report_of(cli, "compare --words three.txt --guesser pool,greedy,entropy")
    assert "pool, greedy and entropy tie: each makes 1.000 misses a word" in text
    assert "does best" not in text
    assert "Last" not in text


def test_guessers_are_sorted_and_explained(cli, nine):
    line = "compare --words nine.txt --guesser random,greedy,optimal --misses 3"
    answer = report_of(cli, line).partition("## How to check")[0]
    wins = [float(share) for share in re.findall(r"(?m)^\| \w+ \| =?\d \| ([\d.]+)%", answer)]
    assert len(wins) == 3
    assert wins == sorted(wins, reverse=True) != sorted(wins)
    assert "optimal plays to win, and not for few misses" in answer
    assert all(f"The {name} guesser" in answer for name in ("random", "greedy", "optimal"))


def test_the_hardest_words_have_a_page(cli, nine):
    document = cli("hardest --words nine.txt --json").json
    page = Path(document["report_file"]).read_text("utf-8")
    assert f"misses most on these words: {document['overall'][0]['word']}," in page


def test_optimal_sums_up_several_lengths(cli):
    Path("few.txt").write_text("cat\ncot\nbill\nfill\nhill")
    text = cli("optimal --words few.txt").out
    assert re.search(r"(?m)^ +3 +0\.5000 \(proved\) +a +2 \n +4 +1\.0000 \(proved\) +b f ", text)
