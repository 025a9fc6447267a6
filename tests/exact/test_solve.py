import itertools
from dataclasses import replace

import pytest

import equilibrium as eq
from equilibrium.exact.nash import subgame
from equilibrium.exact.saved import SavedWork
from equilibrium.game.objective import Objective
from tests import oracle
from tests.paths import INPUTS
from tests.sweeps import seeds


@pytest.mark.parametrize("misses", [None, 1, 2, 3])
def test_bounds_close_on_the_value_of_the_linear_program(misses):
    for seed in seeds(40):
        words = list(oracle.random_weights(seed, most=16))
        solution = eq.solve(eq.Game(words), misses=misses, gap=1e-4)
        truth = oracle.game_value(words, misses)
        assert solution.proved
        assert solution.lower - 1e-7 <= truth <= solution.upper + 1e-7
        assert abs(solution.value - truth) <= solution.gap / 2 + 1e-7 <= 1e-4


@pytest.mark.parametrize("misses", [None, 2])
def test_each_side_achieves_its_bound_at_every_step(misses):
    for seed in seeds(12):
        game = eq.Game(list(oracle.random_weights(seed, most=30)))
        gaps = []
        for solution in eq.iterate(game, misses=misses):
            least, most = solution.objective.cost_bounds(solution.lower, solution.upper)
            reply = oracle.best_value(solution.distribution.as_dict(), misses)
            assert oracle.value_of(reply, misses) >= least - 1e-9
            assert eq.evaluate(game, solution).costs(solution.objective).max() == pytest.approx(
                most
            )
            gaps.append(solution.gap)
        assert gaps == sorted(gaps, reverse=True)


def test_goes_on_where_the_support_costs_nothing():
    solution = eq.solve(eq.Game(INPUTS / "stall.txt"), misses=3, gap=1e-6)
    assert (solution.lower, solution.upper) == pytest.approx((6 / 7, 6 / 7), abs=1e-6)


@pytest.mark.parametrize("misses", [None, 2, 3, 4, 5, 6, 7])
def test_does_not_circle_on_two_letter_words(english, misses):
    *_, last = itertools.islice(eq.iterate(eq.Game(english, 2), misses=misses), 150)
    assert last.proved


def test_settles_exact_ties():
    game = eq.Game(["bill", "fill", "hill"])
    assert [eq.solve(game, misses=k, gap=0).lower for k in (1, 2, 3)] == pytest.approx(
        [1 / 3, 2 / 3, 1]
    )


def test_a_time_limit_gives_bounds_that_hold(english):
    game = eq.Game(english, 12)
    tight = eq.solve(game, gap=0.01)
    hurried = eq.solve(game, gap=0, time_limit=0.02)
    assert not hurried.proved
    assert hurried.lower <= tight.upper
    assert hurried.upper >= tight.lower


def test_resumes_from_saved_work_and_only_from_its_own(english, tmp_path):
    game = eq.Game(english, 13)
    rough = eq.solve(game, misses=1, gap=0.05, out=tmp_path)
    fine = eq.solve(game, misses=1, gap=0.002, out=tmp_path)
    assert fine.history[0][1:] == pytest.approx((rough.lower, rough.upper))
    assert fine.proved
    assert eq.verify(SavedWork(tmp_path, game).path(Objective(1))).valid
    assert SavedWork(tmp_path, game).equilibrium(Objective(2)) is None
    assert SavedWork(tmp_path, eq.Game(game.words[1:])).equilibrium(Objective(1)) is None
    with pytest.raises(eq.InputError, match="other words or another objective"):
        eq.solve(game, misses=2, start=rough)


def test_saving_worse_work_loses_nothing(nine, tmp_path):
    game = eq.Game(nine)
    store = SavedWork(tmp_path, game)
    first, *_, last = eq.iterate(game)
    store.keep_equilibrium(last)
    SavedWork(tmp_path, game).keep_equilibrium(first)
    kept = SavedWork(tmp_path, game).equilibrium(Objective())
    assert (kept.lower, kept.upper) == (last.lower, last.upper)


def test_damaged_saved_work_counts_as_missing(nine, tmp_path):
    game = eq.Game(nine)
    first = eq.solve(game, out=tmp_path)
    path = SavedWork(tmp_path, game).path(Objective())
    path.write_text(path.read_text()[:200])
    assert eq.solve(game, out=tmp_path).lower == pytest.approx(first.lower, abs=1e-3)
    assert eq.verify(path).valid


def test_a_bound_that_the_replay_does_not_confirm_is_reported(nine, monkeypatch):
    evaluate = subgame.evaluate

    def too_cheap(*arguments):
        play = evaluate(*arguments)
        return play._replace(costs=0.9 * play.costs)

    monkeypatch.setattr(subgame, "evaluate", too_cheap)
    for run in (
        lambda: eq.solve(eq.Game(nine), gap=5),
        lambda: eq.fair(nine, None, choosers="equilibrium"),
    ):
        with pytest.raises(eq.ContradictionError):
            run()


def test_a_start_that_claims_too_much_is_refused(nine):
    solution = eq.solve(eq.Game(nine), misses=2)
    for bound in (0.9, 0.0, float("nan")):
        with pytest.raises(eq.InputError, match="damaged"):
            eq.solve(solution.game, misses=2, start=replace(solution, lower=bound, upper=bound))


def test_the_equilibriums_guesser_plays_ordinary_words_well(english):
    solution = eq.solve(eq.Game(english, 10), misses=2, gap=0.005, jobs=1)
    played = eq.evaluate(solution.game, solution)
    assert solution.average == pytest.approx(played.win_probability(2))
    assert solution.guarantee == pytest.approx(played.hardest(1, 2)[0].win_probability)
    assert (solution.proved, solution.average > 0.77, solution.guarantee > 0.395) == (True,) * 3


def test_the_best_worst_case_leaves_room_for_ordinary_words(english):
    solution = eq.solve(eq.Game(english, 12), misses=1, gap=0.01, jobs=1)
    assert solution.proved
    assert solution.average > 0.575


def test_a_tiny_game_is_solved_exactly_whatever_the_gap(nine):
    solution = eq.solve(eq.Game(nine), misses=2, gap=0.05)
    assert (solution.lower, solution.upper) == pytest.approx((3 / 8, 3 / 8), abs=1e-8)
    assert solution.average == pytest.approx(4 / 9)


def test_solve_names_the_families_that_carry_the_weight(cli):
    row = cli("solve --length 8 --misses 4 --gap 0.02 --json").row
    assert next(iter(row["top_families"])) == "-ounding"


@pytest.mark.parametrize("gap", [0.5, 0.02])
@pytest.mark.parametrize("size", [7, 12])
def test_a_family_whose_every_word_matters_converges(size, gap):
    solution = eq.solve(eq.Game(list("abcdefghijklmnopqrstuvwxyz"[:size])), gap=gap, time_limit=60)
    assert solution.proved
    assert solution.lower - 1e-9 <= (size - 1) / 2 <= solution.upper + 1e-9
