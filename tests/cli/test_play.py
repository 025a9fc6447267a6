"""Whole games through a pseudo-terminal."""

from pathlib import Path

import pexpect
import pytest

import equilibrium as eq
from tests.paths import COMMAND


@pytest.fixture
def play(nine):
    started = []

    def start(line):
        arguments = [*COMMAND[1:], "play", *line.split()]
        started.append(pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=180))
        return started[-1]

    yield start
    for terminal in started:
        terminal.close(force=True)


def say(terminal, text, *expected):
    terminal.sendline(text)
    for piece in expected:
        terminal.expect_exact(piece)


def status(terminal):
    terminal.expect(pexpect.EOF)
    terminal.close()
    return terminal.exitstatus


def test_bad_guesses_cost_nothing_and_the_guesser_can_win(play):
    Path("one.txt").write_text("noon\n")
    terminal = play("--words one.txt --misses 2")
    terminal.expect_exact("Your letter:")
    say(terminal, "x", "A miss.", "Missed 1 of 2: x")
    say(terminal, "X", "already tried x")
    say(terminal, "42", "Type one letter")
    say(terminal, "O", "_ o o _", "Missed 1 of 2: x")
    say(terminal, "n", "You win. The word was noon.")
    assert status(terminal) == 0


def test_the_default_is_the_fair_number_or_on_a_small_list_that_for_people(play):
    play("--length 13").expect_exact("loses after 1 miss. That is the fair number (proved).")
    play("--length 17").expect_exact("No number is fair")
    [level] = eq.levels("nine.txt", targets=0.5).levels
    play("--words nine.txt").expect(f"after {level.recommended_misses} miss.* ordinary adults")


def test_each_guess_is_explained_and_the_last_miss_completes_the_gallows(play, nine):
    terminal = play("--words nine.txt --misses 2")
    say(terminal, "?", "Try l: 100%")
    say(terminal, "x", "X had a chance of 0% to hit. The likeliest letter, L, had 100%.")
    terminal.expect_exact("9 words are left.")
    say(terminal, "y", "/|\\", "/ \\", "You lose. The word was ")
    terminal.expect(r"(\w+)\.")
    assert terminal.match[1] in nine
    assert status(terminal) == 0


def test_a_contradiction_is_explained_and_can_be_undone(play):
    terminal = play("--words nine.txt --side chooser --guesser greedy --misses 5")
    terminal.expect_exact("How many letters")
    say(terminal, "4", "I guess l.")
    say(terminal, "no", "0 words are left", "going by spelling")
    say(terminal, "undo", "I guess l.")
    say(terminal, "3", "_ _ l _", "I guess b.")
    say(terminal, "3", "Place 3 already holds l")
    say(terminal, "undo", "I guess l.")
    say(terminal, "__ll", "_ _ l l")
    say(terminal, "quit", "Goodbye.")
    assert status(terminal) == 0


@pytest.mark.parametrize("secret", ["hall", "belt"])
def test_the_equilibrium_guesser_finds_the_word(play, secret):
    terminal = play("--words nine.txt --side chooser --length 4 --misses 6 --seed 1")
    while terminal.expect([r"I guess (\w)\.", f"I win. Your word is {secret}."]) == 0:
        places = [str(n) for n, letter in enumerate(secret, 1) if letter == terminal.match[1]]
        terminal.sendline(" ".join(places) or "no")
    assert status(terminal) == 0


@pytest.mark.parametrize(
    ("misses", "ending"), [(9, "I win. Your word is jumping."), (1, "Well played")]
)
def test_a_word_outside_the_list_is_no_dead_end(play, misses, ending):
    terminal = play(f"--words nine.txt --side chooser --misses {misses}")
    say(terminal, "7")
    while (found := terminal.expect([r"I guess (\w)\.", "What was your word", ending])) < 2:
        letter = "" if found else terminal.match[1]
        places = [str(n) for n, own in enumerate("jumping", 1) if own == letter]
        terminal.sendline("jumping" if found else " ".join(places) or "no")
    assert status(terminal) == 0
