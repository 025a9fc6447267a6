import math

import pytest

import equilibrium as eq
from equilibrium.players.climb.ascent import SHORT_LIST
from equilibrium.players.registry import chooser_for
from tests import oracle
from tests.sweeps import cases, seeds

pytestmark = pytest.mark.usefixtures("_no_figures")


def weigh(words, name):
    return chooser_for(name, words).weighted.probabilities


def test_the_climbs_value_is_what_lookahead_really_misses():
    for seed in seeds(30):
        words = list(oracle.random_weights(seed))
        result = eq.climb(eq.Game(words), jobs=1)
        assert result.finished
        assert eq.climb(result.game, jobs=5).multipliers == result.multipliers
        assert list(result.history) == sorted(result.history)
        assert result.history[0] == pytest.approx(oracle.lookahead_misses(dict.fromkeys(words, 1)))
        replayed = eq.evaluate(result.game, "lookahead", result.distribution)
        assert result.expected_misses == pytest.approx(replayed.expected_misses)


def test_a_words_weight_is_the_product_of_its_patterns_multipliers(nine):
    result = eq.climb(eq.Game(nine))
    products = [
        math.prod(result.multipliers[str(eq.Board.of(word, letter))] for letter in set(word))
        for word in nine
    ]
    assert result.distribution.probabilities * sum(products) == pytest.approx(products)
    assert result.expected_misses > result.history[0]


@pytest.mark.parametrize("variant", cases({}, {"against": "greedy"}, {"per_word": True}), ids=str)
def test_a_finished_climb_is_the_same_for_any_jobs_and_any_interruptions(english, variant):
    game = eq.Game(english, 13)
    whole = eq.climb(game, **variant, jobs=1)
    resumed = None
    while not (resumed and resumed.finished):
        resumed = eq.climb(game, **variant, start=resumed, jobs=3, time_limit=0.3)
    assert resumed.multipliers == whole.multipliers
    against = variant.get("against", "lookahead")
    assert eq.evaluate(game, against, whole.distribution).expected_misses == pytest.approx(
        whole.expected_misses
    )


def test_leaving_out_far_openers_does_not_flatter_the_climb(english):
    game = eq.Game(english, 12)
    assert len(game.words) > SHORT_LIST
    alone = eq.climb(game, jobs=1)
    shared = eq.climb(game, jobs=3)
    assert shared.multipliers == alone.multipliers
    assert list(alone.history) == sorted(alone.history)
    replayed = eq.evaluate(game, "lookahead", alone.distribution)
    assert alone.expected_misses == pytest.approx(replayed.expected_misses)


def test_a_climb_of_another_variant_is_only_a_starting_point(english):
    game = eq.Game(english, 13)
    first = eq.climb(game)
    for variant in ({"against": "greedy"}, {"per_word": True}):
        second = eq.climb(game, **variant, start=first)
        start, end = (eq.evaluate(game, second.against, one) for one in (first, second))
        assert second.history[0] == pytest.approx(start.expected_misses)
        assert second.expected_misses == pytest.approx(end.expected_misses)
        assert second.expected_misses > start.expected_misses
    with pytest.raises(eq.InputError, match="no patterns"):
        eq.climb(game, start=second)
    with pytest.raises(eq.InputError, match="other words"):
        eq.climb(eq.Game(english, 14), start=first)


@pytest.mark.parametrize("line", ["climb", "optimal", "compare", "hardest", "tiers", "hint ____"])
def test_a_finished_climb_is_reused_by_every_command(cli, nine, monkeypatch, line):
    first = cli("climb --words nine.txt --json").row
    monkeypatch.setattr("equilibrium.players.climb.climb.Ascent", None)
    chooser = "" if line == "climb" else "--chooser climb"
    result = cli(f"{line} --words nine.txt --json {chooser}")
    assert result.status == 0
    assert line != "climb" or result.row["top_words"] == first["top_words"]


def test_the_climb_discovers_ing(english):
    game = eq.Game([word for word in english.of_length(7)[0] if word[0] in "bhlmp"])
    assert game.distribution().ending_share("ing") < 0.2
    assert eq.climb(game).distribution.ending_share("ing") > 0.9


@pytest.mark.parametrize(
    ("name", "weights"),
    [
        ("listed", [900, 90, 10, 0]),
        ("uniform", [1, 1, 1, 1]),
        ("frequency", [900, 90, 10, 0]),
        ("power:0.5", [30, 90**0.5, 10**0.5, 0]),
        ("zipf", [math.log10(9e8), math.log10(9e7), 7, 0]),
    ],
)
def test_weightings_of_a_list_with_counts(name, weights):
    found = weigh(eq.load_words({"the": 900, "owl": 90, "emu": 10, "qat": 0}), name)
    assert found / found.sum() == pytest.approx([weight / sum(weights) for weight in weights])


def test_sigmoid_is_a_half_at_the_3000th_word(english):
    words = eq.load_words({word: 1 / rank for rank, word in enumerate(english.words[:6000], 1)})
    middle, last = weigh(words, "sigmoid")[[2999, 5999]]
    assert last / middle == pytest.approx(2 / (1 + math.exp(5)))


def test_a_list_without_counts_takes_its_frequencies_from_wordfreq():
    the, owl, unknown = weigh(eq.load_words(["the", "owl", "qzxjvw"]), "frequency")
    assert the > 1000 * owl > unknown == 0
