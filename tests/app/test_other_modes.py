"""The play page's other modes in a real browser: thinking of a word, hints, and exploring."""

import re
from pathlib import Path

import pytest
from selenium.webdriver import Keys

import equilibrium as eq

RULES = [
    {},
    {"reveal": "last"},
    {"reveal": "first,last", "reveal_repeats": True},
    {"reveal": "2"},
    {"free": "aeiou"},
]


def test_it_finds_a_listed_word_and_goes_on_with_any_other(play, nine):
    player = play(nine, misses=6)
    player.press("#mode-think")
    player.type("#start", "4")
    player.answer_for("hall")
    assert player.status == "I win. Your word is hall."
    player.press("#again")
    player.type("#start", "1 2")
    assert len(player.texts(".word")) == 2
    player.press("#restart")
    player.type("#start", "3")
    player.answer_for("zax")
    assert player.status == "You win. What was your word?"
    player.type("#whole", "eel")
    assert "does not fit" in player.status
    player.type("#whole", "zax")
    assert "Well played" in player.status


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_examples_work_under_every_house_rule(play, rules):
    player = play(["eagle", "otter", "stoat"], misses=6, **rules)
    player.press("#mode-think")
    word = re.search(r"For (\w+), type", player.find("form label").text)[1]
    player.type("#start", player.find("#example").text)
    player.answer_for(word)
    assert player.status == f"I win. Your word is {word}."
    player.press("#mode-hint")
    player.type("#board", player.find("#example").text)
    assert word in player.status


def test_place_10_is_typed_enter_replies_and_undo_takes_back_one_step(play):
    player = play(["hippopotamus"], misses=6)
    player.press("#mode-think")
    player.type("#start", "12")
    question = player.status
    letter = re.search(r"I guess the letter (\w)", question)[1]
    player.keys("1 10")
    assert player.texts("[aria-pressed=true].cell") == [letter] * 2
    player.keys(Keys.ENTER)
    assert re.fullmatch(rf"{letter}\d+{letter}1112", player.board)
    second = player.status, player.board
    player.find("#place-2").click()
    player.find("#undo").click()
    assert (player.status, player.board) == second
    player.reload()
    player.press("#undo")
    assert player.status == question
    player.type("#places", "13")
    assert player.status == "The places run from 1 to 12."


def test_where_no_listed_word_fits_it_plays_the_spellers_letter(play, nine):
    player = play(nine, misses=6)
    player.press("#mode-hint")
    for board in ("q_iz", "ni__t", "stren_th", "_ueen"):
        player.type("#board", board)
        letter = eq.hint(nine, board, guesser="speller").letter
        assert player.status.startswith(f"Guess {letter.upper()}. No listed word fits")


def test_a_hint_shows_the_board_as_it_was_read_and_clears_old_tables(play):
    player = play(["hangman", "hatsman", "bill", "fill", "hill"], misses=2)
    player.press("#mode-hint")
    player.type("#board", "ha_ _ _an")
    assert (player.board, len(player.texts(".word"))) == ("HA___AN", 1)
    assert player.status.endswith("1 word left: hatsman.")
    player.find("#missed").send_keys("b, f")
    player.type("#board", "_ I L L")
    assert player.status == "Guess H. 1 word left: hill."
    assert player.has("table")
    player.type("#board", "b___")
    assert "both on the board and among the misses" in player.status
    assert not player.has("table")


def test_advice_that_is_not_the_likeliest_letter_says_why(play):
    player = play(["bill", "fill", "hill"], misses=2)
    player.press("#mode-hint")
    player.type("#board", "____")
    assert re.match(r"Guess [BFH]. The letter I is sure to hit, but it tells none", player.status)
    assert player.texts("table:first-child tbody tr:last-child td") == ["I", "0%", "100%", "100%"]


def test_exploring_ends_at_one_word(play, nine):
    player = play(nine, misses=6)
    player.press("#mode-explore")
    assert player.status.startswith("9 words left")
    while player.has("[id^=key-]"):
        player.press("[id^=key-]")
        player.press("#reply-0")
    assert player.status.startswith("1 word left")


def test_a_hint_outlasts_a_reload(play, nine):
    player = play(nine, misses=6)
    player.press("#mode-hint")
    player.find("#missed").send_keys("a")
    player.type("#board", "__ll")
    advice = player.status
    player.reload()
    assert (player.status, player.find("#board").get_attribute("value")) == (advice, "__ll")


def test_advice_that_never_hits_the_cleverest_chooser_says_why(play):
    player = play(["bell", "gush", "hall", "poll", "push", "sill", "till"], misses=2)
    player.press("#mode-hint")
    player.type("#board", "p___")
    assert player.texts("table:first-child tbody tr:first-child td") == ["H", "100%", "50%", "0%"]
    assert player.status.startswith("Guess H. The cleverest chooser picks no word here with")


def test_it_thinks_in_every_category_and_spells_a_final_sigma(play):
    Path("greek.csv").write_text("word,category\nγάτα,a\nψάρι,a\nνερό,b\nβουνό,b", "utf-8")
    player = play("greek.csv", "el", misses=30)
    player.press("#mode-think")
    for played, spelled in (("νερο", "νερό"), ("λαοσ", "λαος")):
        player.type("#start", "٤")
        player.answer_for(played)
        assert player.status == f"I win. Your word is {spelled}."
        player.press("#again")


def test_enter_on_a_place_marks_it_and_arabic_digits_name_places(play, nine):
    player = play(nine, misses=6)
    player.press("#mode-think")
    player.type("#start", "4")
    player.keys(Keys.TAB)
    player.find("#place-2").send_keys(Keys.ENTER)
    assert (len(player.texts("[aria-pressed=true].cell")), player.tally) == (1, (6, 6))
    player.type("#places", "١، ۳")
    assert re.fullmatch(r"([A-Z])2\1[4]", player.board)
