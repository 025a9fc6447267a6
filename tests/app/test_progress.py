"""Nothing on the play page loses a player's score, their played words or their game."""

import pytest
from selenium.webdriver.support.ui import WebDriverWait

from tests.app.player import Player

HAS_Z = r"""return Object.entries(localStorage).some((one) => /fox,.*"z"/.test(one))"""


def test_a_tap_in_an_older_tab_loses_nothing(play, nine):
    older = play(nine, misses=6, name="Fox")
    browser = older.browser
    first_tab = browser.current_window_handle
    address = browser.current_url
    browser.switch_to.new_window("tab")
    browser.get(address)
    newer = Player(browser, name="Fox")
    words = [newer.give_up()]
    newer.press("#again")
    newer.press("#key-z")
    assert newer.tally == (5, 6)
    browser.close()
    browser.switch_to.window(first_tab)
    WebDriverWait(browser, 10).until(lambda _: browser.execute_script(HAS_Z))  # it takes a moment
    older.press("#key-q")
    while len(words) < len(nine):
        assert len(words) > 1 or "Z" in older.texts(".missed")[0]
        words.append(older.give_up())
        assert older.texts("#score dd")[0] == str(len(words))
        older.press("#again")
    assert sorted(words) == sorted(nine)


def test_a_change_of_length_brings_no_played_word_back(play, nine):
    player = play(["cat", *nine], misses=6)
    player.choose("length", "3")
    assert player.give_up() == "cat"
    player.press("#again")
    player.choose("length", "Any")
    words = []
    while len(words) < len(nine):
        words.append(player.give_up())
        player.press("#again")
    assert sorted(words) == sorted(nine)


@pytest.mark.parametrize("mode", ["guess", "explore"])
def test_a_game_that_has_begun_keeps_its_settings(play, nine, mode):
    player = play(["cat", *nine], misses=6)
    player.choose("length", "4")
    player.keys("z")
    player.press(f"#mode-{mode}")
    player.choose("length", "3")
    player.choose("misses", "12")
    player.press("#mode-guess")
    player.reload()
    assert (player.board, player.tally) == ("____", (5, 6))
    assert "start with the next word" in player.find("#about").text
    player.give_up()
    assert player.texts("#score dd") == ["1", "0", "0"]
    player.press("#again")
    assert (player.board, player.tally) == ("___", (12, 12))


@pytest.mark.parametrize("width", [320])
def test_giving_up_is_confirmed_and_leaves_room_for_the_whole_word(play, nine):
    player = play(nine, misses=6, name="A very long name indeed")
    player.browser.execute_script("window.confirm = () => false")
    player.press("#give-up")
    assert player.status.startswith("Guess the word")
    hint, give_up, whole = (player.find(one).rect for one in ("#hint", "#give-up", "#whole"))
    assert give_up["y"] > hint["y"] + hint["height"]
    assert whole["width"] > 125
