"""The order of the hardest words, when the guesser is simulated."""

from functools import partial

import equilibrium as eq
from equilibrium.support.files import write_atomically
from tests import oracle
from tests.sweeps import seeds, slow


def test_the_places_that_are_called_certain_are_those_of_exact_play():
    certain = 0
    for seed in seeds(24):
        words = list(oracle.random_weights(seed, most=14))
        played = oracle.misses_against(partial(oracle.held, dict.fromkeys(words, 1)), words)
        truth = sorted(words, key=lambda word: -oracle.mean_misses(played[word]))
        [row] = eq.hardest(words, guesser="proportional", count=3, games=40, seed=seed).results
        settled = [one.word for one in row.hardest[: row.certain_places]]
        assert settled == truth[: len(settled)]
        certain += len(settled)
    assert certain >= len(seeds(24)) // 2


def test_words_that_tie_are_not_put_in_an_order(cli):
    write_atomically("ties.txt", "bill\nfill\nhill\n")
    result = cli("hardest --words ties.txt --guesser random --games 40")
    assert "This order is not settled" in result.out


@slow
def test_two_seeds_agree_on_a_real_list(english):
    first, second = (
        eq.hardest(english, 3, guesser="proportional", count=5, games=40, seed=seed).results[0]
        for seed in (1, 2)
    )
    assert len({one.word for one in first.hardest} & {one.word for one in second.hardest}) >= 4
