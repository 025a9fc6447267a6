"""The library as a whole: any player anywhere, its types, its results and its errors."""

import ast
import inspect
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import equilibrium as eq
from equilibrium.choosers.chooser import ADVERSARIES, Choice, Chooser
from equilibrium.support.results import Result
from tests import oracle
from tests.paths import ROOT

NINE = ["bill", "fill", "hill", "ball", "fall", "hall", "bell", "fell", "belt"]
WEIGHTS = dict(zip(NINE, range(1, 10), strict=True))
GAME = eq.Game(NINE)

CHOOSERS = {
    "a name": lambda: "climb",
    "a mapping": lambda: WEIGHTS,
    "a list": lambda: list(WEIGHTS.values()),
    "an array": lambda: np.arange(1.0, 10),
    "a distribution": lambda: GAME.distribution(WEIGHTS),
    "a file": lambda: GAME.distribution(WEIGHTS).save("chooser.csv"),
    "a climb": lambda: eq.climb(GAME),
    "a solution": lambda: eq.solve(GAME),
}
GUESSERS = {
    "a solution": lambda solution: solution,
    "a strategy": lambda solution: solution.strategy,
    "a file": lambda solution: solution.save("solved.json"),
    "a function": lambda solution: lambda board, _: solution.strategy.action_probabilities(board),
}


@pytest.mark.parametrize("kind", CHOOSERS)
def test_any_chooser_works_in_every_function(nine, kind):
    chooser = CHOOSERS[kind]()
    source = eq.climb(GAME) if kind == "a name" else chooser
    weights = source.distribution.as_dict() if hasattr(source, "distribution") else WEIGHTS
    best = pytest.approx(oracle.best_value(weights))
    total = sum(weights.values())
    assert eq.best_response(GAME, chooser).value == best
    assert eq.evaluate(GAME, "optimal", chooser).expected_misses == best
    assert (
        eq.compare(nine, None, guessers="optimal", choosers=chooser).results[0].expected_misses
        == best
    )
    for chosen in (
        eq.choose(GAME, chooser),
        eq.fair(nine, None, choosers=chooser).results[0].distribution,
        eq.set_up(nine, 4, misses=2, chooser=chooser).distribution,
    ):
        assert chosen.as_dict() == pytest.approx({w: n / total for w, n in weights.items()})
    with_a = sum(weights[word] for word in nine if "a" in word) / total
    assert eq.hint(nine, "____", chooser=chooser).letters["a"] == pytest.approx(with_a)
    assert eq.hardest(nine, chooser=chooser).overall[0].expected_misses >= 3
    assert eq.tiers(nine, chooser=chooser).ranking[0] == "l"


@pytest.mark.parametrize("kind", GUESSERS)
def test_any_guesser_works_in_every_function(nine, kind, monkeypatch):
    monkeypatch.setattr("equilibrium.guessers.function.FEWEST_CHECKS", 0)
    solution = eq.solve(GAME, misses=2, gap=1e-6)
    guesser = GUESSERS[kind](solution)
    value = pytest.approx(3 / 8, abs=1e-5)
    assert eq.evaluate(GAME, guesser).hardest(1, 2)[0].win_probability == value
    assert eq.compare(nine, None, guessers=guesser, misses=2).results[0].guarantee == value
    assert eq.hardest(nine, None, guesser=guesser, misses=2).overall[0].win_probability == value
    assert (
        eq.fair(nine, None, choosers=solution, guesser=guesser).results[0].win_bounds[2][0] == value
    )
    assert set(eq.tiers(nine, None, guesser=guesser).ranking) == set("".join(nine))
    assert eq.hint(nine, "____", guesser=guesser).letter in solution.opening_mix()
    game = eq.set_up(nine, 4, misses=2, guesser=guesser).guessing_game(eq.Board.parse("____"))
    assert game.letter in solution.opening_mix()


class LastWords(Chooser):
    """Picks among the last K + 1 words, and switches to the last that fits."""

    depends_on_misses = True

    def choose(self, scenario, objective, budget):
        return Choice(
            scenario.game.distribution(
                dict.fromkeys(scenario.game.words[-1 - objective.lives :], 1)
            )
        )

    def switch(self, scenario, secret, board, letter, misses):
        return scenario.game.words[scenario.game.fitting(board)[-1]]


def test_a_new_chooser_needs_only_its_class_and_its_name(cli, nine, monkeypatch):
    monkeypatch.setitem(
        sys.modules, "equilibrium.choosers.last", SimpleNamespace(LastWords=LastWords)
    )
    monkeypatch.setitem(ADVERSARIES, "last", "choosers.last.LastWords")
    wins = cli("fair --words nine.txt --chooser last --json").row["win_probability"]
    assert wins["1"][0] == pytest.approx(oracle.best_value(dict.fromkeys(nine[-2:], 1), 1))
    game = eq.set_up(nine, 4, misses=3, chooser="last").secret_game(0)
    assert (game.guess("t"), game.secret) == (True, "belt")


def every_result():
    """One of each kind of object that the library hands out."""
    game = eq.Game(NINE)
    puzzle = eq.wordle.load(NINE)
    words = eq.load_words([*NINE, "it's"])
    solution = eq.solve(game, misses=2)
    fairness = eq.fair(NINE, choosers="listed")
    setting = eq.set_up(NINE, 4)
    compared = eq.compare(NINE)
    hardest = eq.hardest(NINE)
    advice = eq.wordle.hint(puzzle, ["bell=bbgg"])
    ranking = eq.wordle.rank(puzzle)
    proofs = eq.prove(NINE)
    levels = eq.levels(NINE, games=40)
    ruled = eq.Game(NINE, reveal="first", reveal_repeats=True, free="e")
    return [
        proofs, proofs.results[0], eq.verify(proofs.results[0].proof_file), ruled.rules,
        levels, levels.levels[0], levels.entries[0], eq.HumanModel(), eq.People(words),
        game, words, words.spelling, words.dropped["with non-letters"], eq.Board.parse("c_t"),
        solution, solution.objective, solution.distribution, solution.strategy, solution.history[0],
        eq.load_claim(solution.save("claim.json")), eq.verify("claim.json"), eq.outline(solution),
        eq.best_response(game), eq.climb(game), eq.evaluate(game), eq.hint(NINE, "__ll"),
        fairness, fairness.results[0], fairness.overall, compared, compared.results[0],
        hardest, hardest.results[0], hardest.overall[0], eq.tiers(NINE),
        setting, setting.secret_game(), setting.guessing_game(eq.Board.parse("____")),
        puzzle, advice, advice.steps[0], ranking, ranking.shown, eq.wordle.evaluate(puzzle),
    ]  # fmt: skip


def exported():
    return {name: getattr(module, name) for module in (eq, eq.wordle) for name in module.__all__}


def test_every_type_that_the_library_hands_out_is_exported_and_documented():
    classes = {name: one for name, one in exported().items() if inspect.isclass(one)}
    assert {type(result).__name__ for result in every_result()} <= set(classes)
    for name, one in classes.items():
        assert not vars(one)["__doc__"].startswith(f"{name}("), name
    for name, one in exported().items():
        assert one.__doc__, name


def test_results_have_short_reprs_flat_rows_and_tables():
    results = [result for result in every_result() if isinstance(result, Result)]
    assert len(results) > 20
    for result in results:
        assert len(repr(result)) < 200, repr(result)
        cells = [cell for row in result.rows() for cell in row.values()]
        assert cells
        assert all(isinstance(cell, str | int | float | None) for cell in cells)
        assert result._repr_html_().count("<tr>") == 1 + len(result.rows())
    named = eq.compare(
        eq.WordList(("ab", "cd")), guessers=eq.solve(eq.Game(["ab", "cd"])).save("<b>")
    )
    assert "&lt;b&gt;" in named._repr_html_()


def test_errors_name_arguments_in_python_and_flags_in_a_shell(cli, nine):
    with pytest.raises(eq.InputError, match=r"^`time_limit` must"):
        eq.fair(nine, time_limit=-1)
    assert "Error: --time-limit must" in cli("fair --time-limit -1").err
    for path in (ROOT / "equilibrium").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Raise) and "cli" not in path.parts:
                assert not re.search(r"--[a-z]", ast.unparse(node)), path


def test_the_experiments_import_only_public_names():
    modules = {"equilibrium": eq, "equilibrium.report": eq.report, "equilibrium.wordle": eq.wordle}
    # That one measures the stock model, so it needs the steps of the fit without their prior.
    for path in set((ROOT / "experiments").glob("*.py")) - {ROOT / "experiments" / "fit_human.py"}:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and re.match(
                r"equilibrium(?!.support.files)", node.module
            ):
                assert {alias.name for alias in node.names} <= set(modules[node.module].__all__)


SCRIPTS = {
    "a generator kept": "kept = eq.iterate(eq.Game('english', 6)); [next(kept) for _ in range(4)]",
    "a search": "assert not eq.best_response(eq.Game(hard, 4), time_limit=0.5).proved",
    "a climb": "assert not eq.climb(hard, method='single', time_limit=0.5).is_over",
    "a simulation": "eq.evaluate(eq.Game('english', 5), 'random', games=10**8, time_limit=0.5)",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_ends_even_where_joblib_has_no_workers(name):
    word = "''.join(random.Random(n).choices('abcdefghijklmnopqrst', k=4))"
    hard = f"{{{word} for n in range(9999)}}"
    script = f"import equilibrium as eq, random; hard = {hard}; {SCRIPTS[name]}"
    environment = os.environ | {"JOBLIB_MULTIPROCESSING": "0"}
    subprocess.run([sys.executable, "-c", script], env=environment, timeout=180, check=True)
