"""The play page's main game in a real browser, in which the player guesses."""

import json
import re
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys

import equilibrium as eq
from tests.app.player import Player
from tests.paths import ROOT
from tests.screens import WIDTHS, check_screen

TITLES = """title,genre
Toy Story 2,film
Jaws,film
Côte d'Ivoire,</script><b>place
Peru,</script><b>place"""


def chance_in(status):
    figure = re.search(r"(?:would hit was|to hit is) (over |under )?(\d+)%", status)
    return int(figure[2]) / 100


@pytest.mark.parametrize("width", WIDTHS)
def test_every_screen_fits_and_is_accessible(play, nine):
    player = play(nine)
    player.keys("lz")
    check_screen(player.browser)
    assert player.find("#hint").rect["y"] + player.find("#hint").rect["height"] < 640
    player.press("#open-settings")
    check_screen(player.browser)
    player.press("#close-settings")
    for steps in (["#give-up"], ["#mode-explore"], ["[id^=key-]"], ["#mode-think"]):
        player.press(*steps)
        check_screen(player.browser)
    player.type("#start", "4")
    player.press("#place-2")
    check_screen(player.browser)
    player.press("#mode-hint")
    player.type("#board", "___l")
    check_screen(player.browser)


def test_a_game_is_won_by_real_keys_and_reviewed(play, nine):
    player = play(nine, misses=7)
    player.keys("l")
    assert "A hit. The chance that the letter L would hit was 100%. No letter was" in player.status
    player.keys("l")
    assert player.status == "The letter L has been played. It costs nothing."
    player.keys("zaeibfht")
    assert re.match("You win. The word was [bfh][aei]l[lt]", player.status)
    assert player.texts("#score dd") == ["1", "1", "1"]
    assert player.texts("tbody tr:nth-child(2) td")[:3] == ["Z", "Miss", "0%"]


def test_wrong_words_lose_the_game_and_the_board_shows_the_word(play, nine):
    player = play(nine, misses=3)
    for letter in "xyz":
        assert not player.has("#again")
        player.type("#whole", letter * 4)
    assert player.status == f"You lose. The word was {player.board.lower()}."
    assert player.browser.switch_to.active_element.text == "Play again"


def test_the_first_level_is_the_recommended_one_and_the_challenge_is_the_fair_one(play, nine):
    player = play(nine)
    level = eq.levels(nine).recommended
    assert player.tally == (level.recommended_misses,) * 2
    assert level.recommended_misses > 3
    assert re.search(
        r"evenly.* who can recall the list win about \d+–\d+%", player.find("#about").text
    )
    assert "equilibrium" not in player.find("#about").text
    player.choose("misses", "Challenge")
    assert player.tally == (2, 2)
    assert "2 misses (proved)" in player.find("#about").text
    assert "%" not in player.find("#about").text


def test_a_large_list_starts_at_a_level_for_people_too(play, english):
    player = play(english.with_words(english.only(12).words))
    assert player.tally[1] > 3


def test_categories_rules_and_spellings_are_honoured(play):
    Path("titles.csv").write_text(TITLES, "utf-8")
    player = play("titles.csv", "en", reveal="first")
    player.choose("category", "</script><b>place")
    player.choose("length", "11")
    assert player.board == "C____'______"
    for letter in "otedivr":
        player.press(f"#key-{letter}")
    assert player.status == "You win. The word was Côte d'Ivoire."
    assert not player.has("b")


@pytest.mark.parametrize(
    ("words", "language", "keep_accents", "labels"),
    [
        (["γάτα", "ψάρι"], "el", False, "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
        (["γάτα", "ψάρι"], "el", True, "ΑΆΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
        (["niño", "león"], "es", False, "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ"),
        (["björn", "älg"], "sv", False, "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖ"),
        (["ılık", "iki"], "tr", False, "ABCÇDEFGĞHIİJKLMNOÖPQRSŞTUÜVWXYZ"),
        (["straße", "bär"], "de", False, "ABCDEFGHIJKLMNOPQRSßTUVWXYZ"),
        (["llaeth", "ffa"], "cy", False, "ABCCHDDDEFFFGNGHIJKLLLMNOPPHQRRHSTTHUVWXYZ"),
        (["año", "león"], None, False, "ABCDEFGHIJKLMNÑOÓPQRSTUVWXYZ"),
        (["ışık", "iki"], None, False, "abcdefghijklmnopqrsştuvwxyzı"),
        (["йод", "ёж"], "ru", False, "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"),
    ],
)
def test_keys_all_differ_and_stand_in_the_languages_order(
    play, words, language, keep_accents, labels
):
    player = play(words, language, misses=6, keep_accents=keep_accents)
    assert "".join(player.texts(".keys button")) == labels


def test_one_key_plays_a_letter_with_its_accent_and_the_figures_are_for_that_game(play):
    player = play(["γάτα", "ψάρι"], "el", misses=6)
    player.press("#key-α")
    assert player.board in ("_Ά_Α", "_Ά__")
    assert chance_in(player.status) == 1


def test_only_the_lists_own_text_runs_from_right_to_left(play):
    player = play(["שלום"], "he", misses=6)
    player.press("#key-ש")
    for selector, direction in {
        ".board": "rtl",
        ".keys": "rtl",
        "#status": "ltr",
        "#tally": "ltr",
    }.items():
        assert player.find(selector).value_of_css_property("direction") == direction
    assert player.find(".board").get_attribute("lang") == "he"
    assert "\u2068ש\u2069" in player.find("#status").get_attribute("textContent")


@pytest.mark.parametrize(
    ("entry", "language", "typed"),
    [
        ("γάτα", "el", "ΓΑΤΑ"),
        ("σκύλος", None, "ΣΚΥΛΟΣ"),
        ("Côte d'Ivoire", None, "Cote d’Ivoire"),
        ("Spider-Man", None, "Spider man"),
        ("Straße", "de", "STRASSE"),
        ("ılık", "tr", "ILIK"),
        ("niño", "es", "nino"),
        ("Iğdır", "tr", "Igdir"),
        ("İstanbul", "tr", "ISTANBUL"),
        ("чайка", "ru", "чаика"),
        ("Tom & Jerry", None, "tom and jerry"),
    ],
)
def test_a_right_answer_wins_however_it_is_typed(play, entry, language, typed):
    player = play([entry], language, misses=1, keep_accents=True)
    player.type("#whole", typed)
    assert player.status == f"You win. The word was {entry}."


@pytest.mark.parametrize("pair", [("Maße", "Masse"), ("Spider-Man 2", "Spider-Man 3")], ids=str)
def test_another_listed_word_does_not_win(play, pair):
    player = play(dict(zip(pair, (1e9, 1), strict=True)), misses=2)
    player.type("#whole", pair[1])
    assert player.status.endswith("It costs nothing.")


def test_words_that_become_one_are_mentioned(cli):
    Path("german.txt").write_text("schon\nschön\nBär", "utf-8")
    assert (
        "leaves 2 of 3. --keep-accents"
        in cli("page --words german.txt --language de --misses 3").err
    )


def test_what_cannot_be_right_costs_nothing_and_is_explained(play, nine):
    player = play(nine, misses=2)
    player.keys("l")
    reasons = {
        "12345": "no letter to guess",
        "ж": "No word here has the letter ж",
        "γάτα": "No word here has the letter γ",
        "bills": "has 4 letters, and that has 5",
        "moon": "does not fit the board",
    }
    for typed, reason in reasons.items():
        player.type("#whole", typed)
        assert reason in player.status
        assert player.status.endswith("It costs nothing.")
    assert player.tally == (2, 2)


def test_a_wrongly_guessed_word_leaves_the_figures(play):
    player = play({"bill": 1e9, "fill": 1}, misses=3)
    player.type("#whole", "fill")
    assert player.status == "That is not the word. 1 word left."
    player.type("#whole", "fill")
    assert player.tally == (2, 3)
    player.keys(Keys.TAB + "f")
    assert "would hit was 0%" in player.status


def test_the_chances_are_those_of_the_chooser_who_drew_the_word(play):
    words = ["bill", "fill", "hill", "mill", "sent", "eats", "ache", "even", "else"]
    chooser = dict(eq.solve(words, misses=2, gap=0.001).distribution.top(9))
    player = play(words, misses=2)
    player.choose("words", "The cleverest")
    player.keys("e")
    true = sum(share for word, share in chooser.items() if "e" in word)
    assert chance_in(player.status) == pytest.approx(true, abs=0.06)
    assert abs(true - 5 / 9) > 0.2
    assert "cleverest chooser" in player.find("#about").text


def test_no_word_comes_twice_until_all_have_come(play, nine):
    player = play(nine, misses=6)
    words = []
    while len(words) < 9:
        player.press("#key-b")
        left = [word for word in nine if word not in words]
        true = sum("b" in word for word in left) / len(left)
        assert chance_in(player.status) == pytest.approx(true, abs=0.006)
        words.append(player.give_up())
        player.press("#again")
    assert sorted(words) == sorted(nine)
    assert player.status.startswith("You have had every word")


def test_a_reload_keeps_the_game_the_settings_and_the_score(play, nine):
    player = play(nine)
    player.choose("misses", "12")
    player.give_up()
    player.press("#again")
    player.keys("lz")
    before = player.board, player.status
    player.reload()
    assert (player.board, player.status) == before
    assert player.tally == (11, 12)
    player.give_up()
    player.reload()
    assert player.texts("#score dd") == ["2", "0", "0"]


def test_a_game_saved_in_format_1_goes_on(play, nine):
    player = play(nine, misses=6)
    saved = (ROOT / "tests" / "data" / "play-page-1.json").read_text("utf-8")
    key = "Object.keys(localStorage).find((key) => !key.includes('games'))"
    player.browser.execute_script(f"localStorage.setItem({key}, arguments[0])", saved)
    player.reload()
    assert (player.board, player.tally) == ("__LL", (7, 8))
    assert player.give_up() == json.loads(saved)["guess"]["card"]["text"]
    assert player.texts("#score dd") == ["4", "2", "0"]


def test_a_double_tap_or_a_second_enter_does_not_act_on_the_next_screen(play):
    player = play(["bill"], misses=6)
    player.browser.execute_script("performance.now = () => 1e9")  # every screen stays new
    player.type("#whole", "bill" + Keys.ENTER)
    assert player.status.startswith("You win")
    player.press("#mode-think")
    player.type("#start", "4" + Keys.ENTER)
    assert player.tally == (6, 6)
    ActionChains(player.browser).double_click(player.find("#reply")).perform()
    assert player.tally == (5, 6)
    player.browser.execute_script("performance.now = () => -1e9")  # and now every one is old
    player.keys(Keys.ENTER)
    player.keys(Keys.ENTER)
    assert player.tally == (3, 6)


def test_a_long_word_stays_on_one_line(play):
    player = play(["antidisestablishmentarianism"], misses=6)
    cells = [cell.rect for cell in player.browser.find_elements("css selector", ".cell")]
    assert len({cell["y"] for cell in cells}) == 1
    assert 0 <= cells[0]["x"] < cells[-1]["x"] + cells[-1]["width"] <= 375


def test_an_old_browser_is_told_which_ones_will_do(browser, nine):
    file = eq.page(nine, misses=6)
    hidden = {"source": "delete window.DecompressionStream"}
    script = browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", hidden)
    browser.get(file.resolve().as_uri())
    browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)
    assert "Firefox 113, Safari 16.4" in browser.find_element("id", "status").text
    assert Player(browser, file).status.startswith("Guess the word")
