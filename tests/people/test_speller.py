import itertools
import random
import subprocess
import sys

import numpy as np
import pytest

import equilibrium as eq
from equilibrium.people import speller
from tests.sweeps import IS_THOROUGH


def automaton(words):
    text = np.array([" abcd".index(letter) for letter in f" {' '.join(words)} "])
    return speller.train(text, 5)


def chance_of(trained, word):
    state = 1
    chance = 1.0
    for symbol in (*word, speller.EDGE):
        state, chance = trained.after[state, symbol], chance * trained.chances[state, symbol]
    return chance


def test_the_beam_sums_over_every_spelling_that_fits():
    draw = random.Random(0)
    trained = automaton(["".join(draw.choices("abcd", k=draw.randint(2, 6))) for _ in range(300)])
    assert trained.chances.sum(axis=1) == pytest.approx(1, abs=1e-5)
    for _ in range(30):
        cells = draw.choices([speller.HIDDEN, 1], k=5)
        fills = itertools.product(
            *([2, 3, 4] if cell == speller.HIDDEN else [cell] for cell in cells)
        )
        truth = {word: chance_of(trained, word) for word in fills}
        chances, total = speller.hit_chances(trained, cells, np.array([2, 3, 4]))
        assert total == pytest.approx(sum(truth.values()), rel=1e-4)
        held = [
            sum(truth[word] for word in truth if symbol in word) / total for symbol in (2, 3, 4)
        ]
        assert chances == pytest.approx(held, abs=1e-4)


def test_a_state_remembers_as_much_as_tells_words_apart():
    trained = automaton(["abbba", "cbbbc"] * 9)
    assert chance_of(trained, [1, 2, 2, 2, 1]) > 5 * chance_of(trained, [1, 2, 2, 2, 3])


def test_games_played_hint_by_hint_on_unseen_words_match_the_evaluation(english):
    unseen = english.of_length(9)[0][:: 90 if IS_THOROUGH else 360]
    vocabulary = eq.load_words(sorted(set(english.words) - set(unseen)))
    found = eq.hardest(unseen, guesser="speller", count=99, vocabulary=vocabulary).overall
    for word in found:
        guessed = []
        while not (board := eq.Board.of(word.word, guessed)).is_solved:  # told of another list
            guessed.append(eq.hint(["zz"], board, guesser="speller", vocabulary=vocabulary).letter)
        assert len(board.missed) == word.expected_misses
    assert sum(word.expected_misses < 6 for word in found) > 0.6 * len(unseen)


def test_it_takes_a_phrases_words_apart_and_any_alphabet():
    assert eq.hint(["zz"], "the wi_ard of oz", guesser="speller").letter != "z"
    assert eq.hint(["zz"], "quic_ brown", guesser="speller").letter == "k"
    greek = ["λόγος", "νόμος", "τόπος", "πόνος"]
    assert eq.hint(greek, "δρόμο_", guesser="speller", vocabulary=greek).letter == "σ"
    with pytest.raises(eq.InputError, match="vocabulary"):
        eq.hint(greek, "δρόμο_", guesser="speller")


def test_where_no_word_fits_a_hint_exits_1_with_its_letter(cli, nine):
    result = cli("hint jum_ing --words nine.txt --json")
    assert (result.status, '"letter": "p"' in result.out, "guess p" in result.err) == (
        1,
        True,
        True,
    )


def test_its_hint_needs_no_compiler_and_is_the_same_from_the_cache(tmp_path):
    script = (
        "import sys, os; os.environ['NUMBA_CACHE_DIR'] = '.'; import equilibrium as eq; "
        "print(eq.hint(['a'], 'jum_ing', guesser='speller').letter, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b"p False\n"
    assert len(list(tmp_path.glob("spellers/**/output.pkl"))) == 2
    assert subprocess.check_output([sys.executable, "-c", script]) == b"p False\n"
