"""The library as it is used from a notebook: pandas objects, natural arguments, and `help`."""

import doctest
import inspect
import pydoc
import re

import numpy as np
import pandas as pd
import pytest

import equilibrium as eq
from docs import build_reference
from tests import oracle
from tests.paths import ROOT

NINE = ["bill", "fill", "hill", "ball", "fall", "hall", "bell", "fell", "belt"]
WEIGHTS = {word: number**2 for number, word in enumerate(NINE, 1)}
TABLE = pd.DataFrame({"Word": NINE, "Count": WEIGHTS.values()})
FUNCTIONS = build_reference.public(inspect.isfunction)


@pytest.mark.parametrize(
    "chooser",
    [
        pd.Series(WEIGHTS).sort_index(),
        pd.Series(WEIGHTS).rename(str.upper),
        pd.Series([word for word in NINE for _ in range(WEIGHTS[word])]).value_counts(),
        pd.Series(WEIGHTS.values()),
        TABLE,
        WEIGHTS.get,
    ],
    ids=["by index", "in capitals", "counted", "by position", "a table", "a function"],
)
def test_weights_go_with_their_words(chooser):
    truth = pytest.approx(oracle.best_value(WEIGHTS))
    assert eq.best_response(NINE, chooser).value == truth
    assert (
        eq.compare(NINE, guessers="optimal", choosers=chooser).results[0].expected_misses == truth
    )


@pytest.mark.parametrize("weights", [pd.Series(WEIGHTS).sort_index(), WEIGHTS.get])
def test_a_game_and_a_wordle_take_them_too(weights):
    shares = pytest.approx([count / sum(WEIGHTS.values()) for count in WEIGHTS.values()])
    assert eq.Game(NINE).distribution(weights).probabilities == shares
    for puzzle in (
        eq.wordle.Wordle(NINE, weights=weights),
        eq.wordle.load(NINE, frequencies=weights, prior="listed"),
    ):
        assert puzzle.weights / puzzle.weights.sum() == shares


@pytest.mark.parametrize(
    "words",
    [
        TABLE,
        TABLE.set_index("Word"),
        TABLE.set_index("Word")["Count"],
        TABLE.assign(Year=range(2001, 2010))[["Year", "Count", "Word"]],
        pd.DataFrame(WEIGHTS.items()),
    ],
    ids=["columns", "an index", "a series", "more columns", "no header"],
)
def test_a_table_is_read_as_the_same_file_would_be(words):
    game = eq.Game(words)
    assert dict(zip(game.words, game.weights, strict=True)) == WEIGHTS


def test_an_empty_cell_is_no_word():
    column = pd.Series(["oak", None, "elm", np.nan])
    for words in (column, column.to_frame("word"), column.astype("string")):
        assert eq.load_words(words).words == ("oak", "elm")


def test_words_will_do_for_a_game():
    assert eq.solve(NINE, misses=2).value == pytest.approx(oracle.game_value(NINE, 2), abs=1e-3)
    assert next(eq.iterate(NINE)).game.words == eq.climb(NINE).game.words == tuple(NINE)
    assert eq.wordle.rank(NINE).guesses == eq.wordle.rank(eq.wordle.load(NINE)).guesses


@pytest.mark.parametrize("generator", [np.random.default_rng, np.random.RandomState])
def test_a_generator_will_do_for_a_seed(generator):
    def run(seed):
        [row] = eq.compare(NINE, guessers="random", games=40, seed=generator(seed)).results
        secret = (
            eq.set_up(NINE, 4, misses=2, chooser="uniform", guesser="greedy")
            .secret_game(generator(seed))
            .secret
        )
        return row.expected_misses, secret

    assert run(1) == run(1) != run(2)


def test_a_mapping_names_the_players():
    guessers = {"plain": "greedy", "mine": lambda board, words: oracle.useful_letters(words)[0]}
    result = eq.compare(NINE, guessers=guessers, choosers={"steep": WEIGHTS})
    assert [(row.guesser, row.chooser) for row in result.results] == [
        ("plain", "steep"),
        ("mine", "steep"),
    ]
    assert eq.fair(NINE, choosers={"steep": WEIGHTS}).results[0].chooser == "steep"


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: eq.solve(["cat", "bill"]), "length="),
        (lambda: eq.solve(7), "`words`"),
        (lambda: eq.solve(NINE, gap="small"), "`gap`"),
        (lambda: eq.solve(NINE, start="earlier.json"), "`start`"),
        (lambda: eq.solve(NINE, time_limit="10"), "`time_limit`"),
        (lambda: eq.solve(NINE, progress=True), "`progress`"),
        (lambda: eq.solve(NINE, out=3), "`out`"),
        (lambda: eq.fair(NINE, target="half"), "`target`"),
        (lambda: eq.evaluate(NINE, seed="abc"), "`seed`"),
        (lambda: eq.evaluate(NINE, chooser=3), "`chooser`"),
        (lambda: eq.evaluate(NINE, chooser={"bill": "often"}), "`chooser`"),
        (lambda: eq.evaluate(NINE, chooser=TABLE["Count"][::-1]), "words as its index"),
        (lambda: eq.evaluate(NINE, chooser=pd.Series({"bill": np.nan})), "no weight for 'bill'"),
        (lambda: eq.choose(NINE, TABLE.rename(columns={"Count": "a"})), "named as weights"),
        (lambda: eq.hint(NINE, eq.Board.parse("_ell"), missed="b"), "`missed`"),
        (lambda: eq.evaluate(NINE).hardest(-1), "`count`"),
        (lambda: eq.hardest(NINE, count=None), "`count`"),
        (lambda: eq.solve(NINE, misses=2.0), r"not 2\.0"),
        (lambda: eq.levels(NINE, targets="0.5"), r"not '0\.5'"),
        (lambda: eq.set_up(NINE, "4", for_people=True), "`length`"),
        (lambda: eq.set_up(NINE, 5, for_people=True).secret_game(), "no word of that length"),
        (lambda: eq.wordle.reply("crane", "abbe"), "same length"),
        (lambda: eq.wordle.load([10007, 10009], prior="zipf"), "`prior`"),
        (lambda: eq.hint(NINE, ["_", "i", "l", "l"]), "`board`"),
    ],
)
def test_an_argument_that_will_not_do_is_named(call, named):
    with pytest.raises(eq.InputError, match=named):
        call()


def test_one_item_will_do_for_a_list_and_any_collection_for_several():
    assert eq.wordle.hint(NINE, "bill=bggg") == eq.wordle.hint(NINE, [("bill", [0, 2, 2, 2])])
    assert list(eq.wordle.evaluate(NINE, secrets="bill").guesses) == ["bill"]
    assert eq.wordle.reply("CRANE", "crane") == "ggggg"
    assert eq.wordle.load(pd.Series([10007, 10009])).words == ("10007", "10009")
    for collection in (set, np.array, pd.Series):
        result = eq.compare(NINE, guessers=collection(["entropy", "greedy"]))
        assert [row.guesser for row in result.results] == ["entropy", "greedy"]


def test_a_win_rate_of_1_is_no_gap_in_the_table():
    rows = pd.DataFrame(eq.compare([*NINE, "oak", "elm"], guessers="greedy").rows())
    assert rows.filter(like="win_at_").iloc[0].tolist() == [0.5, 1, 1, 1]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_describes_every_parameter_and_its_example_runs(name):
    function = FUNCTIONS[name]
    text = inspect.getdoc(function)
    assert re.search(r"(?s)Args:\n.*>>> ", text)
    described = re.findall(r"(?m)^    \**(\w+(?:, \w+)*): ", text)
    parameters = inspect.signature(function).parameters.values()
    named = {one.name for one in parameters if one.kind is not one.VAR_KEYWORD}
    assert named <= set(", ".join(described).split(", "))
    signature = pydoc.render_doc(function, renderer=pydoc.plaintext).partition(text[:20])[0]
    assert len(" ".join(signature.split())) < 800

    examples = doctest.DocTestParser().get_doctest(text, {"eq": eq}, name, None, 0)
    assert examples.examples
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_the_reference_page_is_built_from_the_docstrings():
    """If this fails, run `python -m docs.build_reference`."""
    assert (ROOT / "docs" / "reference.md").read_text("utf-8") == build_reference.page()


def test_the_reference_explains_every_member_that_it_lists():
    page = build_reference.page()
    shared = re.findall(r"(?m)^It (?:has|takes) the \[shared .*", page)
    listed = set(re.findall(r"`(\w+)`", " ".join(shared)))
    assert listed <= set(re.findall(r"(?m)^- `(\w+)`: \S", page))
    assert page.count("Threads to use.") == 1
