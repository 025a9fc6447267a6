"""The worksheet, as a browser shows and prints it."""

import base64
import re
from pathlib import Path

import pytest

import equilibrium as eq
from tests.screens import WIDTHS, check_screen

TEXTS = """
return [...document.querySelectorAll(arguments[0])].map((one) =>
  [...one.querySelectorAll(arguments[1])].map((part) => part.textContent || "_").join(arguments[2]))
"""


def parts(browser, outer, inner, gap=""):
    return browser.execute_script(TEXTS, outer, inner, gap)


@pytest.mark.parametrize("width", WIDTHS)
def test_boards_hide_the_words_and_the_key_has_a_page_of_its_own(cli, browser):
    Path("w.csv").write_text("word,category\nToy Story 2,<b>film\nJaws,<b>film\notter,animal")
    result = cli("worksheet --words w.csv --reveal first --free o --json").json
    words = eq.load_words("w.csv", keep_marks=True, reveal="first", free="o")
    assert result["misses"] == eq.levels(words).recommended.recommended_misses
    browser.get(Path(result["report_file"]).resolve().as_uri())
    check_screen(browser)
    boards = dict(
        zip(result["entries"], parts(browser, "#boards li", ".cell b, .mark"), strict=True)
    )
    assert boards == {"Toy Story 2": "TO___O__2", "Jaws": "J___", "otter": "O____"}
    assert parts(browser, "#key li", "bdi") == result["entries"]
    assert parts(browser, "#boards li", ".life") == ["_" * result["misses"]] * 3
    assert parts(browser, ".alphabet", "span") == ["ABCDEFGHIJKLMNPQRSTUVWXYZ"] * 3
    assert "<b>film" in browser.find_element("id", "boards").text
    assert len(re.findall(rb"/Type /Page\b", base64.b64decode(browser.print_page()))) == 2


def test_it_has_the_languages_letters(browser):
    sheet = eq.worksheet(eq.load_words(["llaeth"], language="cy"), misses=5)
    browser.get(sheet.report_file.resolve().as_uri())
    assert parts(browser, "#key li", ".cell b", " ") == ["LL A E TH"]
    assert parts(browser, ".alphabet", "span", " ")[0].startswith("A B C CH D DD E F FF G NG H")


def test_a_long_list_gives_a_sample_that_repeats_with_its_seed(english):
    first, again, other = (eq.worksheet(english, 7, misses=8, count=5, seed=n) for n in (1, 1, 2))
    assert first.entries == again.entries != other.entries
    assert len(set(first.entries) & set(english.only(7).words)) == 5
    assert eq.worksheet({"cat": 1, "dog": 0}, misses=3).entries == ("cat",)
