"""What the reports say: the answer first, true figures, and commands that check them."""

import csv
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import equilibrium as eq


def report_of(cli, line, *more):
    return Path(cli(line, *more, "--json").json["report_file"]).with_suffix(".md").read_text()


def checks_of(cli, line):
    """A report's JSON, and what its commands print. They must leave it as it is."""
    before = cli(line, "--json").json
    page = Path(before["report_file"])
    files = {path: path.read_bytes() for path in page.parent.glob(f"{page.stem}.*")}
    text = (
        page.with_suffix(".md").read_text().partition("## How to check")[2].partition("## Terms")[0]
    )
    outputs = []
    for command in re.findall(r"(?m)^    (.*)", text):
        program, *arguments = shlex.split(command)
        if program == "equilibrium":
            outputs.append(cli("", *arguments, "--json").json)
        else:
            outputs.append(subprocess.check_output([sys.executable, *arguments], text=True))
    assert files == {path: path.read_bytes() for path in files}
    return before, outputs


@pytest.fixture
def flags(nine):
    Path("my-words.csv").write_text("".join(f"w{n},{w},{n + 1}\n" for n, w in enumerate(nine)))
    Path("more.txt").write_text("tall\ntell\ntill\nmill")
    return "--words my-words.csv --word-column 2 --weight-column 3 --reveal 3 --out mine"


def test_fairs_checks_confirm_its_numbers(cli, flags):
    report, (_, said) = checks_of(cli, f"fair --target 0.7 {flags}")
    assert f"70%, the fair number is {report['results'][1]['fair_misses']}." in said
    report, [check] = checks_of(cli, f"fair --vocabulary more.txt {flags}")
    [row] = report["results"]
    wins = row["win_probability"][str(row["fair_misses"])]
    assert wins == pytest.approx([check["results"][0]["win_probability"]] * 2)


@pytest.mark.parametrize("players", ["--vocabulary more.txt", "--chooser climb:each --misses 2"])
def test_compares_check_gives_its_figure_as_a_weighted_mean(cli, flags, players):
    report, [check] = checks_of(cli, f"compare --guesser greedy {players} {flags}")
    with Path(check["csv_file"]).open() as stream:
        rows = list(csv.DictReader(stream))
    mean = sum(float(row["probability"]) * float(row["expected_misses"]) for row in rows)
    assert mean == pytest.approx(report["results"][0]["expected_misses"])


def test_the_other_reports_checks_confirm_their_figures(cli, flags):
    report, [check] = checks_of(cli, f"hardest --guesser optimal --vocabulary more.txt {flags}")
    assert check["results"][0]["worst"] == report["overall"][0]
    report, [check] = checks_of(cli, f"climb --misses 2 {flags}")
    assert check["results"][0]["lower"] == pytest.approx(report["results"][0]["optimal_lower"])
    report, (_, said) = checks_of(cli, f"openers --misses 2 {flags}")
    assert f"{report['results'][0]['win_probability']:.2%}" in said
    line = f"levels --target 0.8,0.6 --bands 1,2 --vocabulary more.txt --games 80 --seed 3 {flags}"
    report, (again, _, strangers) = checks_of(cli, line)
    assert (again["overall"], again["entries"]) == (report["overall"], report["entries"])
    assert [level["target"] for level in strangers["overall"]] == [0.8, 0.6]


@pytest.mark.usefixtures("_quick_fits")
def test_calibrates_checks_play_its_model(cli, flags):
    Path("games.csv").write_text("word,misses_allowed,won\nbill,3,yes\nhall,3,no\n")
    _, (levels, _) = checks_of(cli, f"calibrate games.csv {flags}")
    assert levels["logged_games"] == 2


@pytest.mark.parametrize("command", ["fair", "compare", "hardest", "openers", "climb"])
def test_a_report_says_what_it_left_out(cli, nine, command):
    Path("ten.txt").write_text("\n".join([*nine, "ice cream", "bill"]))
    text = report_of(cli, f"{command} --words ten.txt")
    assert "leaves out 1 of the list's 10 entries: 1 phrases (such as ice cream)" in text


def test_the_curve_has_every_number_of_misses_and_meets_the_bounds_at_the_fair_one(tmp_path):
    result = eq.fair(lengths="9-10", choosers="equilibrium")
    eq.report.write(result, tmp_path)
    _, *points = csv.reader((tmp_path / "fair-wins.csv").read_text().splitlines())
    for row in result.results:
        drawn = {int(k): float(wins) for k, wins, length, _ in points if length == str(row.length)}
        assert list(drawn) == list(range(1, len(drawn) + 1))
        assert len(drawn) > row.fair_misses + 1
        lower, upper = row.win_bounds[row.fair_misses]
        assert lower - 1e-9 <= drawn[row.fair_misses] <= upper + 1e-9
    assert re.search(
        r"At 9 letters the chooser puts \S+ of its weight on -ING",
        (tmp_path / "fair.md").read_text("utf-8"),
    )


@pytest.mark.parametrize(
    "line",
    [
        "fair --target 0.7 --chooser equilibrium --reveal last --name mine",
        "climb --against greedy --misses 2 --per-word",
        "compare --guesser random,greedy --games 30 --baseline greedy --misses 2",
        "hardest hill --count 2 --guesser human",
        "levels --target 0.6,0.4 --bands 1,2",
        "openers --misses 2 --chooser climb",
        "calibrate games.csv",
    ],
)
@pytest.mark.usefixtures("_quick_fits")
def test_a_reports_own_command_makes_it_again(cli, nine, line):
    def answer(document):
        return re.sub(r'"(seconds|time_limit)": [^,}]*', "", json.dumps(document))

    Path("games.csv").write_text("word,guesses\nhill,eaihl\nball,bal\n")
    first = cli(f"{line} --words nine.txt --seed 3 --json").json
    assert first["version"] == eq.__version__
    assert answer(cli("", *shlex.split(first["command"])[1:], "--json").json) == answer(first)
    text = Path(first["report_file"]).with_suffix(".md").read_text("utf-8")
    assert f"the seed {first['seed']}," in text
    assert text.endswith(f"    {first['command']}\n")


def test_the_hardest_words_own_up_to_their_ties_and_every_length_has_its_section(cli):
    Path("ties.txt").write_text("\n".join(["cat", "cot", *(f"{one}ill" for one in "bdfhkm")]))
    text = report_of(cli, "hardest cat --words ties.txt --length 3-4 --misses 2 --count 2")
    answer, _, details = text.partition("## How to check")
    assert "on 4 words, which tie: mill, kill, hill, fill." in answer
    assert "ties with 2 more words" in answer
    assert "| cat |" in answer
    assert "## Hardest of length 4" in details


def test_a_comparison_gives_the_lead_over_the_runner_up_and_its_grid(cli):
    Path("four.csv").write_text("word,count\nbill,5\nfill,3\nhill,2\n")
    line = "compare --words four.csv --guesser greedy,proportional,random --chooser listed,uniform"
    answer = report_of(cli, line).partition("## How to check")[0]
    assert re.search(r"it makes 0\.700 misses a word\. Next is proportional, 0\.\d+ misses", answer)
    assert "| greedy | 0.700 | 1.000 |" in answer


def test_each_categorys_number_is_in_the_answer_the_csv_and_the_chart(cli, nine):
    rows = (
        f"{word}{ending},{name}"
        for word in nine
        for name, ending in zip("abcdefghij", "abcdefghij", strict=True)
    )
    Path("ten.csv").write_text("\n".join(["word,category", *rows]))
    text = report_of(cli, "levels --words ten.csv --guesser greedy --target 0.7")
    assert "| j | **3** |" in text.partition("## How to check")[0]
    rows = csv.DictReader(Path("results/levels.csv").read_text().splitlines())
    assert {row["category_misses_0.7"] for row in rows if row["category"] == "j"} == {"3"}
    points = csv.DictReader(Path("results/levels-wins.csv").read_text().splitlines())
    assert {point["Category"] for point in points} == {"", *"abcdefghij"}


def test_a_users_words_are_not_rewritten(cli):
    Path("uniform.txt").write_text("kilt\nkelp\nkeep\nkick\nuniform")
    text = report_of(cli, "fair --words uniform.txt --free k --chooser uniform")
    assert "# Fair hangman on uniform.txt\n" in text
    assert "Each game starts with K shown free." in text
    assert "gives it away: uniform." in text


def test_the_levels_say_whom_they_are_for(cli, nine):
    Path("nine.txt").write_text("\n".join([*nine, "1917"]))
    answer = report_of(cli, "levels --words nine.txt").partition("## How to check")[0]
    assert re.search(r"Allow \d+ misses for ordinary adults who can recall the list", answer)
    # The speller beats people on these words, and so says nothing of strangers.
    assert "never seen it may need many more" in answer
    assert "spelling" not in answer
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
    assert f"words, which tie: {document['overall'][0]['word']}," in page


def test_optimal_sums_up_several_lengths(cli):
    Path("few.txt").write_text("cat\ncot\nbill\nfill\nhill")
    text = cli("optimal --words few.txt").out
    assert re.search(r"(?m)^ +3 .*0\.5000 \(proved\) +a +2 \n +4 .*1\.0000 \(proved\) +b f ", text)


def test_the_levels_give_the_spellers_number_where_it_needs_more(cli):
    Path("odd.txt").write_text("qwop\nzzyzx\nxkcd\nvuvuzela\njuxtvk")
    answer = report_of(cli, "levels --words odd.txt --language en").partition("## How to check")[0]
    assert "Misses, by spelling alone" in answer
    assert re.search(r"English spelling .*needs \d+ misses", answer)
