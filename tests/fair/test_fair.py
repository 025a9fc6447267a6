import hashlib
import itertools
import json
import random
from functools import cache, partial
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.exact.nash.solver import Solver
from equilibrium.fair import schedule
from equilibrium.fair.curve import WinCurve
from equilibrium.fair.equilibria import EquilibriumTask
from tests import oracle
from tests.paths import INPUTS
from tests.sweeps import cases, seeds


def check(verdict, win, target=0.5):
    assert verdict.proved
    assert verdict.fair_misses == oracle.fair_number(win, target)
    for misses, (lower, upper) in verdict.win_bounds.items():
        assert lower - 1e-7 <= win(misses) <= upper + 1e-7


@pytest.mark.parametrize("target", [0.5, 0.8])
def test_fair_numbers_agree_with_brute_force(target):
    for seed in seeds(30):
        weights = oracle.random_weights(seed)
        rows = eq.fair(weights, choosers="listed,climb,equilibrium", target=target).results
        for row in rows[:2]:
            check(row, cache(partial(oracle.best_value, row.distribution.as_dict())), target)
        check(rows[2], cache(partial(oracle.game_value, list(weights))), target)


def test_a_curve_is_proved_only_if_every_curve_within_its_bounds_agrees():
    draw = random.Random(0)
    proved = 0
    for _ in range(2000):
        truth = [0, *sorted(draw.randrange(11) / 10 for _ in range(4)), *[1] * 8]
        curve = WinCurve(certain=5)
        for k in draw.sample(range(1, 5), 3):
            below, above = draw.choices([0, 0, 0.04, 0.2], k=2)
            curve.record(k, eq.Interval(truth[k] - below, truth[k] + above))
        if not curve.doubts(0.5):
            proved += 1
            assert curve.fair(0.5) == oracle.fair_number(truth.__getitem__)
            assert curve.is_too_easy(0.5) == (truth[1] > 0.6)
    assert 300 < proved < 1900


@pytest.mark.parametrize("guesser", ["optimal", "greedy"])
def test_the_overall_number_weighs_every_length(english, guesser):
    draw = random.Random(1)
    groups = [
        {word: draw.randint(1, 5) for word in english.of_length(length)[0][:count]}
        for length, count in [(2, 10), (3, 14), (9, 1)]
    ]
    listed = {word: weight for group in groups for word, weight in group.items()}

    def wins(group, misses):
        if guesser == "optimal":
            return sum(group.values()) * oracle.best_value(group, misses)
        played = oracle.misses_against(oracle.greedy(group), list(group))
        return sum(group[word] * (min(played[word]) < misses) for word in group)

    @cache
    def win(misses):
        return sum(wins(group, misses) for group in groups) / sum(listed.values())

    check(eq.fair(listed, None, choosers="listed", guesser=guesser, target=0.7).overall, win, 0.7)


def test_a_guesser_with_a_vocabulary_does_not_know_the_list(nine):
    themed = {"hill": 5, "hall": 1, "mill": 1}
    known = dict.fromkeys([*nine, *themed], 1)
    played = oracle.misses_against(oracle.greedy(known), list(known))
    result = eq.fair(themed, vocabulary=nine)
    assert result.guesser == "greedy"
    check(result.overall, lambda k: sum(themed[w] * (min(played[w]) < k) for w in themed) / 7)


def test_a_simulated_guesser_proves_nothing(nine):
    [exact] = eq.fair(nine, guesser="proportional").results
    [simulated] = eq.fair(nine, guesser="proportional", games=2000).results
    assert (exact.proved, simulated.proved, simulated.status.simulated) == (True, False, True)
    assert simulated.fair_misses == exact.fair_misses


def test_every_length_has_a_row_however_short_the_time(english):
    heard = []
    rows = eq.fair(english, time_limit=0.001, on_row=heard.append).results
    lengths = [length for length, count in english.counts.items() if count > 1]
    assert [row.length for row in rows] == sorted(2 * lengths)
    assert len(heard) == len(rows)
    assert not any(row.proved for row in rows if row.length < 12)


def test_a_second_run_tightens_the_first_ones_bounds(english, tmp_path):
    run = partial(eq.fair, english, 12, choosers="equilibrium", out=tmp_path)
    rough, fine, again = (
        run(**more).results[0] for more in ({"gap": 1}, {"gap": 0.002}, {"time_limit": 1e-9})
    )
    low, high = rough.win_bounds[1]
    lower, upper = fine.win_bounds[1]
    assert low <= lower <= upper <= high
    assert upper - lower <= 0.002 < high - low
    assert again.win_bounds[1] == pytest.approx((lower, upper))


def test_saved_work_on_other_weights_is_not_reused(nine, tmp_path):
    for weights in (dict.fromkeys(nine, 1), dict.fromkeys(nine, 1) | {"hill": 4}):
        [row] = eq.fair(weights, choosers="listed", out=tmp_path).results
        check(row, cache(partial(oracle.best_value, weights)))


def true_wins(weights, guesser, vocabulary):
    """The oracle's curve against a distribution, for a guesser who may know only a vocabulary."""
    known = dict.fromkeys([*weights, *vocabulary], 1) if vocabulary else weights

    @cache
    def win(misses):
        if guesser == "optimal" and not vocabulary:
            return oracle.best_value(weights, misses)
        if guesser == "optimal":  # many strategies are best for the vocabulary: replay the one used
            strategy = eq.best_response(eq.Game(list(known)), misses=misses).save("used.json")
            played = oracle.misses_following(json.loads(strategy.read_text()))
            best = sum(min(played[word]) < misses for word in known) / len(known)
            assert best == pytest.approx(oracle.best_value(known, misses))
        else:
            played = oracle.misses_against(ODDS[guesser](known, misses), list(known))
        wins = {word: sum(p for m, p in played[word].items() if m < misses) for word in weights}
        return sum(weights[word] * wins[word] for word in weights) / sum(weights.values())

    return win


ODDS = {
    "greedy": lambda known, misses: oracle.greedy(known),
    "lookahead": oracle.lookahead,
    "random": lambda known, misses: lambda words: dict.fromkeys(oracle.useful_letters(words), 1),
}


@pytest.mark.parametrize("seed", seeds(120))
def test_whatever_is_called_proved_agrees_with_brute_force(seed):
    draw = random.Random(seed)

    def some_words(length, most):
        return ["".join(draw.choices("abcdef", k=length)) for _ in range(draw.randint(1, most))]

    lengths = draw.sample([1, 2, 3], draw.randint(1, 3))
    listed = {word: draw.randint(1, 5) for n in lengths for word in some_words(n, 9)}
    partial_chooser = {word: draw.randint(1, 5) for word in listed if len(word) == lengths[0]}
    vocabulary = draw.choice([None, None, [word for n in lengths for word in some_words(n, 6)]])
    guesser = draw.choice(["optimal", "optimal", *ODDS])
    target = draw.choice([0.5, 0.5, 0.8])
    choosers = draw.sample(["listed", "uniform", partial_chooser], 2)
    if guesser == "optimal" and not vocabulary:
        choosers.append("equilibrium")
    limit = draw.choice([None, None, 1e-9, 0.02])
    result = eq.fair(
        listed,
        None,
        choosers=choosers,
        guesser=guesser,
        target=target,
        vocabulary=vocabulary,
        time_limit=limit,
    )

    chosen = {"listed": listed, "uniform": dict.fromkeys(listed, 1), "custom": partial_chooser}

    def curve(chooser, length):
        if chooser == "equilibrium":
            return cache(partial(oracle.game_value, [w for w in listed if len(w) == length]))
        weights = {w: n for w, n in chosen[chooser].items() if len(w) == length}
        others = vocabulary and [word for word in vocabulary if len(word) == length]
        return true_wins(weights, guesser, others)

    for row in result.results:
        if row.proved or not limit:
            check(row, curve(row.chooser, row.length), target)
    if result.overall.proved or not limit:
        weights = chosen[result.overall.chooser]
        curves = {len(word): curve(result.overall.chooser, len(word)) for word in weights}

        def win(k):
            return sum(n * curves[len(w)](k) for w, n in weights.items()) / sum(weights.values())

        check(result.overall, win, target)


def test_a_length_that_one_chooser_lacks_is_still_played_by_the_others(cli):
    line = f"fair --words {INPUTS}/two-lengths.txt --chooser listed,{INPUTS}/four-only.csv"
    document = cli(line, "--json").json
    assert (document["overall"]["fair_misses"], document["overall"]["too_easy"]) == (3, False)
    assert [row["length"] for row in document["results"]] == [3, 4, 4]
    assert "for all lengths, against the listed chooser: 3 misses (proved)" in cli(line).out


def test_a_length_that_the_guesser_lacks_is_no_sure_win(cli):
    strategy = eq.best_response(eq.Game(["bill", "fill", "hill"])).save("four.json")
    line = f"fair --words {INPUTS}/two-lengths.txt --guesser {strategy}"
    overall = cli(line, "--json").json["overall"]
    assert (overall["lengths"], overall["win_probability"]["1"]) == (
        [4],
        pytest.approx([1 / 3] * 2),
    )
    assert "With one number for 4 letters" in cli(line).out


def test_a_guesser_who_heeds_k_has_a_strategy_for_each():
    words = INPUTS / "eleven.txt"
    [row] = eq.fair(words, None, choosers="uniform", guesser="optimal", vocabulary=words).results
    assert (row.fair_misses, row.proved) == (1, True)
    assert row.win_bounds[2] == pytest.approx((8 / 11, 8 / 11))


@pytest.mark.parametrize("players", [("equilibrium", "listed"), ("greedy", "equilibrium")], ids=str)
def test_an_equilibrium_player_plays_the_one_for_each_k(nine, tmp_path, players):
    guesser, chooser = players
    [row] = eq.fair(nine, None, choosers=chooser, guesser=guesser, out=tmp_path).results
    for misses, bounds in row.win_bounds.items():
        [file] = tmp_path.glob(f"work/*/equilibrium-k{misses}.json")
        document = json.loads(file.read_text())
        if guesser == "greedy":
            weights = dict.fromkeys(nine, 0) | document["chooser"]
            win = true_wins({w: round(p, 11) for w, p in weights.items()}, "greedy", None)(misses)
        else:
            played = oracle.misses_following(document)
            win = sum(p for word in nine for m, p in played[word].items() if m < misses) / 9
        assert bounds == pytest.approx((win, win), abs=1e-3)


NAN = float("nan")
FALSE_BOUNDS = {
    "not a number": [[1, NAN, NAN], [2, NAN, NAN]],
    "crossed": [[2, 0.9, 0.1]],
    "falling": [[1, 0.5, 0.5], [2, 0.45, 0.45]],
    "below greedy's": [[3, 0.1, 0.1]],
    "past 1": [[1, 1.5, 1.5]],
    "for no K": [[0, 0.5, 0.5]],
}


@pytest.mark.parametrize("fault", FALSE_BOUNDS)
def test_saved_bounds_that_cannot_hold_are_damage(cli, nine, fault):
    line = "fair --words nine.txt --chooser listed --json"
    truth = cli(line).row
    [path] = Path("results").glob("work/*/response-*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"bounds": FALSE_BOUNDS[fault]}))
    again = cli(line)
    assert again.row | {"seconds": 0} == truth | {"seconds": 0}
    assert f"{path} is damaged" in again.err


@pytest.mark.parametrize(
    ("misses", "lower", "upper"),
    [(2, NAN, NAN), (2, 0.6, 0.3), (2, 0.8, 0.8), (3, 0.3, 0.3), (3, 0.0, 0.0), (2, -1, 0.4)],
)
def test_saved_equilibria_that_cannot_hold_are_damage(cli, nine, misses, lower, upper):
    line = "fair --words nine.txt --chooser equilibrium --json"
    cli(line)
    [path] = Path("results").glob(f"work/*/equilibrium-k{misses}.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"lower": lower, "upper": upper}))
    again = cli(line)
    assert f"{path} is damaged" in again.err
    assert again.row["win_probability"]["2"] == pytest.approx([3 / 8] * 2, abs=0.01)
    assert again.row["win_probability"]["3"] == pytest.approx([3 / 4] * 2, abs=0.01)
    assert eq.verify(path).valid


def test_a_caveat_about_the_climb_does_not_cover_the_proved_answer(cli, nine):
    cli("fair --words nine.txt --chooser equilibrium")
    out = cli("fair --words nine.txt --time-limit 1e-9").out
    climb, _, answer = out.partition("Misses to allow against the equilibrium chooser")
    assert "not proved, for 4 letters." in climb
    assert "The last miss loses. This is proved." in answer
    assert "not proved" not in answer


def test_an_exact_tie_is_proved():
    [row] = eq.fair([*"abcdefghijklmnopqrstuvwxyzé"], choosers="equilibrium").results
    assert (row.fair_misses, row.proved) == (13, True)  # 13/27 against 14/27


def test_on_one_job_a_run_repeats_exactly_and_says_what_it_rests_on(english, monkeypatch):
    def run(pause):
        monkeypatch.setattr(schedule, "SLICE_SECONDS", pause)
        return eq.fair(english, "13-14", seed=3, jobs=1)

    first = run(0)
    second = run(99)
    for one, other in zip(first.results, second.results, strict=True):
        assert one.win_bounds == other.win_bounds
        assert one.distribution.as_dict() == other.distribution.as_dict()
    made = first.provenance
    listed = "\n".join(english.of_length(13)[0])
    assert (made.version, made.seed, made.timed_out) == (eq.__version__, 3, False)
    assert made.digests[13] == hashlib.sha256(listed.encode()).hexdigest()


def test_a_task_whose_graphs_were_freed_goes_on(english, monkeypatch):
    freed = iter([10**10] * 30)
    monkeypatch.setattr(Solver, "nbytes", property(lambda _: next(freed, 0)))
    monkeypatch.setattr(schedule, "SLICE_SECONDS", 0)
    [row] = eq.fair(english, 11, choosers="equilibrium").results
    assert (row.fair_misses, row.proved) == (2, True)


@pytest.mark.parametrize("target", cases(0.5, 0.8))
def test_the_number_for_any_word_agrees_with_brute_force(target):
    for seed in seeds(12):
        draw = random.Random(seed)
        groups = {
            n: list({"".join(draw.choices("abcdefg", k=n)): 1 for _ in range(draw.randint(4, 14))})
            for n in (1, 2, 3)
        }
        values = {n: cache(partial(oracle.game_value, words)) for n, words in groups.items()}
        words = [word for group in groups.values() for word in group]
        found = eq.fair(words, None, choosers="equilibrium", target=target).any_length

        def win(misses, values=values):
            return min(value(misses) for value in values.values())

        check(found, win, target)
        assert values[found.length](found.fair_misses) <= win(found.fair_misses) + 0.01


def test_the_report_gives_one_number_for_any_word(cli):
    line = f"fair --words {INPUTS}/two-lengths.txt"
    found = cli(line, "--json").json["any_length"]
    sentence = "With one number for any word, where the chooser also picks the length: "
    assert found["proved"]
    assert f"{sentence}{found['fair_misses']} misses (proved)" in cli(line).out
    assert cli(line, "--chooser", "listed", "--json").json["any_length"] is None


def test_the_table_is_heard_once_with_its_numbers_proved_and_its_bounds_loose(english):
    heard = []
    [final] = eq.fair(english, 11, choosers="equilibrium", gap=0.002, on_table=heard.append).results
    [[early]] = [table.results for table in heard]
    assert (early.fair_misses, early.proved) == (final.fair_misses, True)
    gaps = [upper - lower for lower, upper in (row.win_bounds[2] for row in (early, final))]
    assert gaps[0] > 0.002 >= gaps[1]
    eq.fair(english, 11, choosers="equilibrium", gap=1, on_table=heard.append)
    assert len(heard) == 1


def test_with_no_time_every_estimate_is_within_one(english):
    truth = dict(zip(range(2, 16), [5, 7, 7, 6, 6, 6, 4, 3, 2, 2, 1, 1, 1, 1], strict=True))
    rows = eq.fair(english, "2-15", choosers="equilibrium", time_limit=1e-9).results
    assert all(abs(row.fair_misses - truth[row.length]) <= 1 for row in rows)


@pytest.mark.parametrize("rounds", cases(2, 5, 9))
def test_a_second_short_run_does_not_move_an_estimate_away(english, tmp_path, monkeypatch, rounds):
    step = EquilibriumTask.step
    steps = itertools.count(1)

    def step_until_cut(task, gap, budget):
        step(task, gap, budget)
        if next(steps) % rounds == 0:
            budget.deadline.cancel()

    monkeypatch.setattr(EquilibriumTask, "step", step_until_cut)
    runs = [
        eq.fair(english, 9, choosers="equilibrium", gap=1, out=tmp_path, jobs=1) for _ in range(4)
    ]
    errors = [abs(run.results[0].fair_misses - 3) for run in runs]
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] == 0
