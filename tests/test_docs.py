"""The examples in the docs run, and say what they print. `...` stands for any text."""

import doctest
import json
import re
import shlex
import subprocess
from pathlib import Path
from string import ascii_lowercase

import pytest

import equilibrium as eq
from tests.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def pages_with(language):
    """The reference's examples are left to test_notebook.py, which runs them in the docstrings."""
    pages = [page for page in PAGES if blocks(page, language) and page.name != "reference.md"]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("console")
def test_commands(cli, page, request):
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        line, _, expected = example.partition("\n")
        if line.startswith("equilibrium "):
            result = cli("", *shlex.split(line)[1:])
            assert result.status == 0, result.err
            assert doctest.OutputChecker().check_output(expected, result.out, LOOSELY), result.out
        else:
            subprocess.run(line, shell=True, check=True)
    if page.name == "guide.md":
        play_the_guides_game(page, request.getfixturevalue("node"))


def play_the_guides_game(page, node):
    """It uses the files that the guide's commands have just written."""
    Path("game.mjs").write_text(*blocks(page, "js"))
    out = node("game.mjs", typed="\n".join([*ascii_lowercase, "z"]))
    assert re.search(r"(?s)Guess my word.*You (win|lose)\. It was [A-Z].*\nI (win|lose)", out)


@pages_with("pycon")
def test_python(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(examples).failed == 0


def test_the_sample_strategy_file_is_valid():
    Path("sample.json").write_text(*blocks(ROOT / "docs" / "formats.md", "json"))
    assert eq.verify("sample.json").valid


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_table_is_the_reports(english):
    rows = json.loads((ROOT / "reports" / "fair.json").read_text())["results"]
    assert all(row["proved"] and row["words"] == english.counts[row["length"]] for row in rows)
    readme = (ROOT / "README.md").read_text("utf-8")
    for chooser in ("equilibrium", "climb"):
        fair = [
            row["fair_misses"] for row in rows if row["chooser"] == chooser and not row["too_easy"]
        ]
        [line] = re.findall(rf"(?m)^\| Against the {chooser} \|(.*)", readme)
        assert list(map(int, re.findall(r"\d+", line))) == fair
