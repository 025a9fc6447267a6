import csv
import json
import math
import random
import shutil
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.climb import loop, running
from equilibrium.guessers.setup import GUESSERS
from tests import oracle
from tests.climb import reference
from tests.paths import STORED
from tests.sweeps import IS_THOROUGH, cases, seeds

REFERENCES = {"greedy": reference.greedy_costs, "lookahead": reference.lookahead_costs}


def family(seed):
    """Nine words, each of which differs from an earlier one in one place."""
    draw = random.Random(seed)
    words = ["".join(draw.sample("abcdefgh", 4))]
    while len(words) < 9:
        word = list(draw.choice(words))
        word[draw.randrange(4)] = draw.choice("abcdefgh")
        words = list(dict.fromkeys([*words, "".join(word)]))
    return words


@pytest.mark.parametrize("misses", [None, 2])
@pytest.mark.parametrize("against", REFERENCES)
def test_single_takes_the_steps_of_a_plain_reference(against, misses):
    for seed in seeds(12):
        words = list(oracle.random_weights(seed, most=7, letters=5))
        truth = reference.single(words, partial(REFERENCES[against], misses=misses))
        result = eq.climb(words, against=against, misses=misses, method="single")
        assert result.is_over
        assert result.history == pytest.approx(truth)


def test_slopes_takes_the_steps_of_a_plain_reference(monkeypatch):
    """The runs are short, so that no multiplier reaches its bound and no rounding error grows."""
    monkeypatch.setattr(loop, "RUNS", (2, 4, 4, 6))
    settings = {
        "runs": loop.RUNS,
        "stride": loop.FIRST_STRIDE,
        "shares": loop.STRIDE_SHARES,
        "momentum": loop.MOMENTUM,
        "shrinkage": loop.SHRINKAGE,
    }
    for words in map(family, seeds(30)):
        truth = reference.slopes(words, reference.greedy_costs, **settings)
        assert eq.climb(words, against="greedy").history == pytest.approx(truth)


@pytest.mark.parametrize("misses", [None, 2])
def test_every_step_gains_and_costs_what_lookahead_really_pays(misses):
    for seed in seeds(30):
        steps = []
        result = eq.climb(list(oracle.random_weights(seed)), misses=misses, on_step=steps.append)
        assert result.is_over
        assert tuple(step.cost for step in steps) == result.history
        assert all(before < after for before, after in pairwise(result.history))
        for step in steps:
            weights = step.distribution.as_dict()
            truth = reference.mean(reference.lookahead_costs(weights, misses), weights)
            assert step.cost == pytest.approx(truth)
            assert weights == pytest.approx(reference.weights_of(weights, step.multipliers))
        replayed = eq.evaluate(result.game, "lookahead", result, misses=misses)
        assert result.expected_misses == pytest.approx(replayed.expected_misses)


@pytest.mark.parametrize("misses", [None, 2])
def test_against_optimal_it_comes_near_the_equilibrium_and_never_passes_it(misses):
    for words in map(family, seeds(18)[:: 1 if IS_THOROUGH else 2]):
        most = oracle.value_of(oracle.game_value(words, misses), misses)
        result = eq.climb(words, against="optimal", misses=misses)
        truth = oracle.best_value(result.distribution.as_dict(), misses)
        assert result.history[-1] == pytest.approx(oracle.value_of(truth, misses))
        assert result.optimal().lower == pytest.approx(truth)
        assert 0.97 * most <= result.history[-1] <= most + 1e-9


def test_the_optimal_guessers_result_never_passes_the_equilibriums():
    for seed in seeds(30):
        words = list(oracle.random_weights(seed, most=8))
        result = eq.climb(words)
        forced = result.optimal()
        assert forced.lower == pytest.approx(oracle.best_value(result.distribution.as_dict()))
        assert forced.upper <= min(result.expected_misses, oracle.game_value(words)) + 1e-9


@pytest.mark.parametrize("name", [name for name in GUESSERS if name != "optimal"])
def test_any_guesser_can_be_climbed_against(nine, name):
    result = eq.climb(nine, against=name, out="results")
    replayed = eq.evaluate(nine, name, result, out="results")
    assert result.is_over
    assert result.expected_misses == pytest.approx(replayed.expected_misses, rel=0.02)
    assert result.status.simulated == replayed.status.simulated
    if not result.guesser.uses_weights:
        assert result.expected_misses > 0.97 * replayed.hardest(1)[0].expected_misses


def test_a_users_copy_of_greedy_is_climbed_like_greedy(cli, nine):
    Path("mine.py").write_text(
        "def guess(board, candidates, weights):\n"
        "    def held(a): return sum(w for word, w in zip(candidates, weights) if a in word)\n"
        "    letters = sorted(set(''.join(candidates)) - board.guessed)\n"
        "    return max(letters, key=lambda letter: round(held(letter), 12))\n"
    )
    Path("five.txt").write_text("\n".join(nine[:4] + nine[-1:]))
    own, theirs = (
        cli("climb --words five.txt --json --against", name).row
        for name in ("mine.py:guess", "greedy")
    )
    assert own["history"] == pytest.approx(theirs["history"], abs=1e-3)
    assert own["distribution_file"] != theirs["distribution_file"]


def test_a_guesser_who_wins_every_word_at_equal_weights_can_still_be_beaten(english):
    result = eq.climb(eq.Game(english, 12), against="greedy", misses=3)
    assert (result.history[0], result.win_probability < 0.99) == (0, True)


@pytest.mark.parametrize(
    "settings",
    [{}, *cases({"against": "greedy", "misses": 1}, {"per_word": True}, {"against": "optimal"})],
    ids=str,
)
def test_a_climb_is_the_same_for_any_jobs_and_any_interruptions(english, monkeypatch, settings):
    game = eq.Game(english, 13)
    whole = eq.climb(game, **settings, jobs=1)

    def stop_at(last, step):
        if step.step == last:
            raise KeyboardInterrupt

    monkeypatch.setattr("equilibrium.exact.saved.SAVE_SECONDS", 0)
    monkeypatch.setattr("equilibrium.exact.saved.SAVING_SHARE", float("inf"))
    for last in range(3, len(whole.history)):
        with pytest.raises(KeyboardInterrupt):
            eq.climb(game, **settings, out="results", jobs=3, on_step=partial(stop_at, last))
    part = eq.climb(game, **settings, out="results", time_limit=1e-9)
    assert (part.is_over, len(part.history)) == (False, len(whole.history) - 1)
    for resumed in (
        eq.climb(game, **settings, start=part),
        eq.climb(game, **settings, out="results", jobs=2),
    ):
        assert (resumed.is_over, resumed.gains) == (True, whole.gains)


def test_joblib_evaluates_the_candidates(english, monkeypatch):
    batches = []

    class Watched(running.Parallel):
        def __call__(self, calls):
            batches.append((self.n_jobs, len(calls := list(calls))))
            return super().__call__(calls)

    monkeypatch.setattr(running, "Parallel", Watched)
    eq.climb(eq.Game(english, 13), jobs=2)
    assert batches == [(2, 2)] * len(loop.RUNS)


def test_lengths_side_by_side_give_the_same_climbs(english):
    apart, together = (eq.climbs(english, "13-16", jobs=jobs).results for jobs in (1, 6))
    assert [one.game.length for one in together] == [13, 14, 15, 16]
    assert [one.gains for one in together] == [one.gains for one in apart]


def test_a_climb_with_other_settings_is_only_a_starting_point(english):
    game = eq.Game(english, 13)
    first = eq.climb(game)
    for settings in ({"against": "greedy"}, {"per_word": True}):
        second = eq.climb(game, **settings, start=first)
        start, end = (eq.evaluate(game, second.against, one) for one in (first, second))
        assert second.history[0] == pytest.approx(start.expected_misses)
        assert second.expected_misses == pytest.approx(end.expected_misses)
        assert second.expected_misses > start.expected_misses
    with pytest.raises(eq.InputError, match="no patterns"):
        eq.climb(game, start=second)
    with pytest.raises(eq.InputError, match="other words"):
        eq.climb(eq.Game(english, 14), start=first)


def test_no_weight_comes_near_underflow(english):
    result = eq.climb(eq.Game(english, 14), against="entropy")
    assert result.distribution.probabilities.min() > 1e-60


def test_the_story_at_seven_letters_is_that_of_ing(cli):
    document = cli("climb --length 7 --json").json
    [row] = document["results"]
    with Path(row["trace_file"]).open() as stream:
        trace = list(csv.DictReader(stream))
    assert [float(step["cost"]) for step in trace] == row["history"]
    for step in trace:
        costs = {name[5:]: float(cost) for name, cost in step.items() if name.startswith("cost_")}
        assert costs[step["opener"]] == pytest.approx(min(costs.values()))
        assert costs[step["opener"]] == pytest.approx(float(step["cost"]))
    assert any("______g +" in step["moved"] for step in trace)
    assert row["top_endings"]["ing"] > 0.9
    text = Path(document["report_file"]).with_suffix(".md").read_text()
    assert f"{row['history'][0]:.3f} with equal weights to {row['expected_misses']:.3f}" in text
    assert f"the optimal guesser takes {row['optimal_lower']:.3f} misses" in text
    assert "At the start, -ING has 14% of the weight, and the guesser opens with E. By step" in text


@pytest.mark.parametrize("line", ["climb", "optimal", "compare", "hardest", "tiers", "hint ____"])
def test_a_finished_climb_is_reused_by_every_command(cli, nine, monkeypatch, line):
    first = cli("climb --words nine.txt --json").row
    monkeypatch.setattr(running, "hill_climb", None)
    chooser = "" if line == "climb" else "--chooser climb"
    result = cli(f"{line} --words nine.txt --json {chooser}")
    assert result.status == 0
    assert line != "climb" or result.row["top_words"] == first["top_words"]


@pytest.mark.parametrize(
    "fields",
    [
        {"steps": [[0, math.nan, 1, "l", {}]]},
        {"steps": [[0, 1, 1, "l", {"zz": 2}]]},
        {"steps": [[0, 1, 1, "l", {"__ll": 0}]]},
        {"steps": []},
        {"rounds": -1},
    ],
)
def test_a_saved_climb_that_makes_no_sense_is_damage(cli, nine, fields):
    truth = cli("climb --words nine.txt --json").row["expected_misses"]
    [path] = Path("results").glob("work/*/climb*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))
    again = cli("climb --words nine.txt --json")
    assert (again.row["expected_misses"], "is damaged" in again.err) == (truth, True)


@pytest.mark.parametrize(
    ("name", "settings"),
    [("climb", {}), ("climb-greedy", {"against": "greedy"}), ("climb-words", {"per_word": True})],
)
def test_a_climb_that_was_saved_without_its_steps_is_climbed_on_from(nine, caplog, name, settings):
    shutil.copytree(STORED / "format-1" / "work", "results/work")
    [path] = Path("results").glob(f"work/*/{name}.json")
    stored = json.loads(path.read_text())
    opened = eq.climb(nine, **settings, out="results", time_limit=1e-9)
    assert opened.multipliers == pytest.approx(stored["multipliers"])
    assert opened.history == pytest.approx([stored["history"][0], stored["history"][-1]])
    result = eq.climb(nine, **settings, out="results")
    assert (result.is_over, result.history[:2]) == (True, opened.history)
    assert caplog.text == ""


def test_a_climb_that_was_saved_with_its_steps_opens_whole(nine):
    shutil.copytree(STORED / "climb-steps-1", "results/work")
    [path] = Path("results").glob("work/*/climb*.json")
    result = eq.climb(nine, out="results", time_limit=1e-9)
    assert result.is_over
    assert list(map(list, result.gains)) == json.loads(path.read_text())["steps"]


def test_a_chooser_that_names_its_guesser_climbs_for_the_game_that_is_played(cli, nine):
    for chooser, settings in (("climb", {}), ("climb:greedy", {"against": "greedy", "misses": 2})):
        chosen = eq.choose(nine, chooser, misses=2)
        assert chosen.as_dict() == eq.climb(nine, **settings).distribution.as_dict()
    said = cli("optimal --words nine.txt --chooser climb --misses 2").err
    assert "climbed for lookahead's expected misses, and not for a win at K = 2" in said
    said = cli("compare --words nine.txt --guesser greedy --chooser climb:greedy --misses 2").out
    assert "climbed to lower the chance of a win at K = 2" in said


def test_fairs_report_links_to_the_climbs(cli, nine):
    page = Path(cli("fair --words nine.txt --json").json["report_file"])
    assert 'href="fair-climb/climb.html"' in page.read_text()
    assert "the optimal guesser takes 1.7" in (page.parent / "fair-climb/climb.html").read_text()
    assert eq.report.write(eq.climb(nine), "mine") == Path("mine/climb.html")


@pytest.mark.parametrize(
    "flags", ["--method steep", "--against nobody", "--misses 0", "--scheduler nowhere"]
)
def test_bad_settings_are_refused(cli, nine, flags):
    result = cli(f"climb --words nine.txt --time-limit 1 {flags}")
    assert (result.status, flags.split()[1] in result.err) == (2, True)
