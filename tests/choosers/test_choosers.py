import math

import pytest

import equilibrium as eq
from equilibrium.choosers.chooser import chooser_for


def weigh(words, name):
    return chooser_for(name, words).weighted.probabilities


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
