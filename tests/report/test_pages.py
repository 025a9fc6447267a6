"""Reports in a real browser, and users' text in every form of them."""

import base64
import csv
import re
import shutil
from pathlib import Path

import pytest

from equilibrium.report.text import between, bounds, measured
from tests.screens import WIDTHS, check_screen

LIST = "<img src=x onerror=document.title=1>*a*|$x$.txt"
CHOOSER = "=<b>[x](y)&amp;.csv"


@pytest.fixture(params=["fair", "compare"])
def page(request, cli, nine):
    """A report with markup in its names and entries, and both proved and estimated values."""
    Path(LIST).write_text("\n".join([*nine, "<script>document.title=2</script>"]))
    Path(CHOOSER).write_text("word,probability\nbill,1\nhill,2\nhall,1\n")
    line = {"fair": "fair", "compare": "compare --guesser greedy,random --games 50"}[request.param]
    document = cli(f"{line} --json --chooser {CHOOSER},climb,equilibrium --words", LIST).json
    return Path(document["report_file"]).resolve()


def test_the_page_stands_alone_fits_a_phone_and_keeps_text_as_text(browser, page, tmp_path):
    browser.get(Path(shutil.copy(page, tmp_path / "alone.html")).as_uri())

    def ask(expression):
        return browser.execute_script(f"return {expression}")

    assert LIST in browser.title
    assert LIST in ask("document.querySelector('h1').textContent")
    assert CHOOSER in ask("document.body.textContent")
    assert "chooser" in ask("document.querySelector('h1 + .answer').textContent")
    strange = "script, b, a:not([href^=fair-climb]), img:not([src^=data])"
    assert ask(f"document.querySelectorAll('{strange}').length") == 0
    assert ask("document.images.length")
    assert ask("[...document.images].every(image => image.naturalWidth > 0)")
    assert ask("performance.getEntriesByType('resource').length") == 0
    check_screen(browser)


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("command", ["fair", "levels", "compare", "hardest", "openers", "climb"])
def test_the_answer_is_whole_on_any_screen(browser, cli, nine, command):
    file = cli(f"{command} --words nine.txt --json").json["report_file"]
    browser.get(Path(file).resolve().as_uri())
    table = browser.find_element("css selector", "#answer .scroll")
    assert table.get_property("scrollWidth") <= table.get_property("clientWidth")
    browser.execute_script(
        "for (const one of document.querySelectorAll('details')) one.open = true"
    )
    check_screen(browser)


def test_proved_and_estimated_values_look_different(browser, cli):
    cli("fair --length 17")
    document = cli("fair --length 5,17 --time-limit 0.001 --json").json
    browser.get(Path(document["report_file"]).resolve().as_uri())
    proved, estimate = (
        browser.find_element("css selector", name) for name in (".proved", ".estimate")
    )
    for look in ("color", "font-style"):
        assert proved.value_of_css_property(look) != estimate.value_of_css_property(look)


def test_markdown_and_csv_keep_text_as_text(page):
    text = page.with_suffix(".md").read_text("utf-8")
    assert "<" not in re.sub(r"\n\n(    .*\n)+", "", text)  # a block of code is shown as it is
    assert r"\*a\*\|\$x\$" in text
    with page.with_suffix(".csv").open() as stream:
        assert next(csv.DictReader(stream))["chooser"] == "'" + CHOOSER


def test_bounds_are_rounded_outwards():
    assert bounds(0.12349, 0.12351) == "0.1234–0.1236"
    assert bounds(0.49999, 0.50001, percent=True) == "49.99%–50.01%"


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0.99999, ">99.9%"), (0.9995, ">99.9%"), (0.9994, "99.9%"), (1, "100.0%"), (1e-5, "<0.1%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, text):
    assert measured(chance, percent=True) == text


@pytest.mark.parametrize("command", ["compare --guesser greedy", "optimal", "hint ____"])
def test_no_command_prints_a_near_certainty_as_one(cli, command):
    Path("skewed.csv").write_text("word,weight\nbill,1000000\nfill,1\n")
    more = " --guesser optimal" if "hint" in command else ""
    text = cli(f"{command}{more} --words skewed.csv --misses 1").out
    assert re.search(r">99\.9%|>0\.9999", text)
    assert not re.search(r"wins 100|: 1\.0000|b 100%", text)


def test_a_range_near_certainty_reads_well():
    assert between(0.91, 0.998) == "91–100%"
    assert between(0.997, 1) == "over 99%"


def test_the_openers_card_prints_on_one_page(browser, cli):
    browser.get(Path(cli("openers --time-limit 1 --json").json["report_file"]).resolve().as_uri())
    a4 = {"paperWidth": 8.27, "paperHeight": 11.69}
    pdf = base64.b64decode(browser.execute_cdp_cmd("Page.printToPDF", a4)["data"])
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1
