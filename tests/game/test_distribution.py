import pytest

import equilibrium as eq


def test_an_ending_that_a_longer_one_explains_is_left_out():
    chosen = eq.Game({"sing": 4, "ring": 4, "bugs": 1, "cats": 1}).distribution()
    assert chosen.top_endings(2) == [("ing", pytest.approx(0.8)), ("s", pytest.approx(0.2))]
    assert chosen.ending_share("ng") == pytest.approx(0.8)


@pytest.mark.parametrize("weights", [[1, -1], [0, 0], [1], [1, float("nan")], {"cut": 1}], ids=str)
def test_weights_that_are_no_distribution_over_the_game_are_refused(weights):
    with pytest.raises(eq.InputError):
        eq.Game(["cat", "cot"]).distribution(weights)
