"""Which words fit a board."""

import random

import pytest

import equilibrium as eq
from tests import oracle
from tests.sweeps import seeds


@pytest.mark.parametrize("rules", [{}, {"reveal": "first"}, {"free": "a"}], ids=str)
def test_a_word_fits_exactly_if_it_would_give_the_same_board(rules):
    for seed in seeds(60):
        game = eq.Game(oracle.random_weights(seed), **rules)
        draw = random.Random(seed)
        guessed = draw.sample(game.alphabet, min(2, len(game.alphabet)))
        board = eq.Board.of(draw.choice(game.words), guessed, game.rules)
        truth = [word for word in game.words if eq.Board.of(word, guessed, game.rules) == board]
        assert [game.words[number] for number in game.fitting(board)] == truth


def test_a_word_that_was_guessed_and_was_wrong_no_longer_fits():
    game = eq.Game(["bill", "fill", "hill"])
    board = eq.Board.of("hill", ["l", "bill"])
    assert [game.words[number] for number in game.fitting(board)] == ["fill", "hill"]
    assert eq.hint(game.words, board).words == ("fill", "hill")


def test_every_place_of_the_longest_words_has_its_own_bit():
    words = ["b" * 63 + "a", "a" + "b" * 62 + "a", "b" * 64]
    game = eq.Game(words)
    for letter, replies in enumerate(game.replies.tolist()):
        own = game.alphabet[letter]
        patterns = ["".join(one if one == own else "_" for one in word) for word in words]
        assert [game.reply_name(letter, reply) for reply in replies] == patterns
    assert game.replies[0, 2] == 0
