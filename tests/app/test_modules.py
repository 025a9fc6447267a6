"""The page's modules against their Python counterparts."""

import json
import random

import pytest

import equilibrium as eq
from equilibrium.app.page import STATIC, bundled_script
from equilibrium.people.speller import Vocabulary
from tests import oracle
from tests.sweeps import seeds

SHARES = """
const [source, file, boards, done] = arguments;
import(`data:text/javascript,${encodeURIComponent(source)}`).then((hangman) => {
  const strategy = new hangman.Strategy(file);
  done(boards.map(([text, letters]) => {
    const word = hangman.wordOf(text, file.rules);
    const play = (board, letter) => hangman.answered(board, letter, hangman.placesOf(word, letter));
    return [...strategy.letterShares(letters.reduce(play, hangman.newBoard(word.start)))];
  }));
});
"""
SPELLING = """
const [source, words, boards, done] = arguments;
import(`data:text/javascript,${encodeURIComponent(source)}`).then(({ Speller }) => {
  const speller = new Speller(words);
  done(boards.map(([text, missed]) => {
    const cells = [...text];
    const start = cells.map((cell) => (cell === " " ? cell : "_"));
    return [...speller.hitChances({ start, cells, missed: [...missed] })];
  }));
});
"""


@pytest.mark.parametrize("rules", [{}, {"reveal": "first"}, {"free": "a"}])
def test_the_module_plays_as_python_does(browser, rules):
    draw = random.Random(0)
    source = (STATIC / "hangman.js").read_text("utf-8")
    browser.get("about:blank")
    for seed in seeds(12):
        game = eq.Game(oracle.random_weights(seed, most=25), **rules)
        solution = eq.solve(game, misses=2, gap=0.05)
        boards = []
        expected = []
        for word in game.words:
            letters = []
            while not (board := eq.Board.of(word, letters, game.rules)).is_solved:
                boards.append([word, letters.copy()])
                expected.append(solution.strategy.action_probabilities(board))
                unplayed = sorted(set(game.alphabet) - board.guessed)
                letters.append(draw.choice(unplayed if draw.random() < 0.2 else [*expected[-1]]))
        file = json.loads(solution.save("strategy.json").read_text("utf-8"))
        found = browser.execute_async_script(SHARES, source, file, boards)
        for own, right in zip(found, expected, strict=True):
            assert dict(own) == pytest.approx({a: p for a, p in right.items() if p})


def test_the_speller_gives_the_chances_that_python_does(browser, english):
    words = english.words[::8]
    boards = [("q__z", "e"), ("ha___an", "est"), ("_oo_", ""), ("_____", "ea"), ("_i_ _a__", "eo")]
    browser.get("about:blank")
    source = bundled_script(STATIC / "play" / "speller.js", set())
    found = browser.execute_async_script(SPELLING, source, words, boards)
    vocabulary = Vocabulary(english.with_words(words))
    for own, (text, missed) in zip(found, boards, strict=True):
        right = vocabulary.hit_chances(eq.Board.parse(text, missed, english.spelling))
        assert dict(own) == pytest.approx(right, abs=0.06)  # each keeps a sample of the spellings
