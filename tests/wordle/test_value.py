"""The value against a chooser, its strategy files, and playing both solvers' strategies."""

import json
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.wordle.puzzle import MODES
from equilibrium.wordle.value import solver
from tests.paths import ROOT
from tests.sweeps import seeds, slow
from tests.wordle import oracle


@pytest.mark.parametrize("mode", MODES)
def test_the_value_is_that_of_one_whole_linear_program(mode):
    for seed in seeds(40):
        weights, guesses = oracle.random_game(seed, most=9)
        solution = eq.wordle.solve(
            eq.wordle.Wordle(list(weights), guesses, weights, mode), gap=1e-6
        )
        value = oracle.game_value(list(weights), guesses, mode)
        assert solution.lower - 1e-9 <= value <= solution.upper + 1e-9
        assert solution.proved
        totals = oracle.opener_totals(solution.chooser, guesses, mode)
        assert min(totals.values()) >= solution.lower - 1e-9
        assert eq.verify(solution.save("solution.json")).valid


def test_learning_alone_comes_close_too(monkeypatch, nine):
    monkeypatch.setattr(solver, "LARGEST_PROGRAM", 0)
    solution = eq.wordle.solve(nine, gap=0.002)
    assert solution.proved
    assert solution.lower - 1e-9 <= oracle.game_value(nine, nine) <= solution.upper + 1e-9


def test_an_opener_that_was_never_scouted_is_found_by_the_proof(monkeypatch, english):
    """The narrow estimate is then too high, and must not become the lower bound."""
    words = english.only(4).words[::90]
    true = eq.wordle.solve(words, gap=1e-3)
    costs = solver.Scouts.costs

    def blinded(self, openers, value, wanted, must_halt):
        """A round lets an opener in only while the graph has none."""
        if wanted == solver.NEWCOMERS:
            openers = openers[: int(value >= solver.NEVER)]
        return costs(self, openers, value, wanted, must_halt)

    monkeypatch.setattr(solver.Scouts, "costs", blinded)
    blind = eq.wordle.solve(words, gap=1e-3)
    assert blind.proved
    assert len(blind.opening_mix) > 1
    assert blind.lower <= true.upper
    assert true.lower <= blind.upper


@pytest.mark.parametrize("size", [(2, 3), (2, 4), (3, 2), (1, 4)], ids=str)
def test_masterminds_symmetry_changes_no_value(size):
    game = eq.wordle.mastermind(*size)
    value = oracle.game_value(game.words, game.words, reply=oracle.pegs)
    solution = eq.wordle.solve(game, gap=0)
    assert (solution.lower, solution.upper) == pytest.approx((value, value), abs=1e-6)
    assert eq.verify(solution.save("solution.json")).valid


@slow
def test_mastermind_has_wieners_value():
    solution = eq.wordle.solve(eq.wordle.mastermind(), gap=0)
    assert (solution.lower, solution.upper) == pytest.approx((5600 / 1290,) * 2, abs=1e-6)


def test_a_run_with_no_time_gives_true_bounds_and_saved_work_is_resumed(english):
    words = english.only(5).words[::60]
    hurried = eq.wordle.solve(words, out="results", time_limit=1e-9)
    solution = eq.wordle.solve(words, out="results")
    assert (hurried.proved, solution.proved) == (False, True)
    assert hurried.lower <= solution.lower <= solution.upper <= hurried.upper
    assert eq.verify(hurried.save("hurried.json")).valid
    again = eq.wordle.solve(words, out="results", time_limit=1e-9)
    assert (again.lower, again.upper) == pytest.approx((solution.lower, solution.upper))


def guess_twice(document):
    document["positions"][0][0][2].clear()


def guess_illegally(document):
    document["positions"][0][0][0] = "zzzz"


@pytest.mark.parametrize("command", ["optimal", "solve"])
@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda document: None, 0),
        (lambda document: document.update(upper=document["upper"] - 0.01, lower=1), 1),
        (lambda document: document.update(lower=document["upper"] + 0.1, upper=9), 1),
        (lambda document: document["guesses"].append("beha"), 1),
        (lambda document: document.update(limit=2, chooser=[1] * 9), 1),
        (lambda document: document.update(opener="hall", lower=1), 1),
        (guess_twice, 1),
        (guess_illegally, 1),
        (lambda document: document["positions"][0].append(["bill", 0.5, {}]), 2),
        (lambda document: document.update(lower=float("nan")), 2),
        (lambda document: document.update(renamed=True), 2),
        (lambda document: document.update(format=3), 2),
        (lambda document: document.pop("chooser"), 2),
    ],
)
def test_verify_accepts_only_what_is_true(cli, nine, command, change, status):
    file = Path(cli(f"wordle {command} --answers nine.txt --json").row["strategy_file"])
    document = json.loads(file.read_text())
    change(document)
    file.write_text(json.dumps(document))
    assert cli("verify --strict", file).status == status


@pytest.mark.parametrize("mode", ["hard", "candidates"])
def test_verify_holds_a_strategy_to_its_mode(mode):
    game = eq.wordle.load(["bill", "fill", "hill", "mill", "pill", "will"], ["bump", "whiz"])
    document = eq.wordle.optimal(game, opener="bill").claim.document()
    Path("best.json").write_text(json.dumps(document | {"mode": mode}))
    assert "not allowed" in eq.verify("best.json").statement


@pytest.mark.parametrize(
    "file",
    sorted((ROOT / "tests" / "data").glob("wordle-*/*.json")),
    ids=lambda file: file.stem,
)
def test_stored_files_are_still_valid(file):
    assert eq.verify(file).valid


def play_by_hints(game, secret, **options):
    turns = []
    while not (advice := eq.wordle.hint(game, turns, **options)).solved:
        assert advice.note == ""
        turns.append((advice.guess, game.colours(advice.guess, secret)))
    return len(turns)


@pytest.mark.parametrize("mode", MODES)
def test_following_the_optimal_hints_takes_the_least_total(nine, mode):
    game = eq.wordle.load(nine, ["chef", "bath"], mode=mode)
    least = min(oracle.opener_totals(dict.fromkeys(nine, 1), game.guesses, mode).values())
    assert sum(play_by_hints(game, secret, guesser="optimal") for secret in nine) == least
    record = eq.wordle.evaluate(game, "optimal")
    assert (record.total_guesses, record.proved) == (least, True)


@pytest.mark.parametrize("is_mastermind", [False, True])
def test_the_equilibrium_is_played_by_its_chances(nine, is_mastermind):
    game = eq.wordle.mastermind(2, 3) if is_mastermind else eq.wordle.load(nine)
    solution = eq.wordle.solve(game, gap=1e-6, out="results")
    record = eq.wordle.evaluate(game, "equilibrium", out="results")
    [hardest] = eq.wordle.hardest(record, count=1)
    assert hardest.guesses == pytest.approx(solution.upper)
    assert sum(record.histogram.values()) == pytest.approx(9)
    options = {"guesser": "equilibrium", "out": "results"}
    games = [play_by_hints(game, hardest.word, seed=seed, **options) for seed in range(12)]
    assert len(set(games)) > 1
    assert sum(games) / 12 == pytest.approx(solution.upper, abs=0.6)


def test_a_game_that_left_the_equilibrium_is_advised_against_its_chooser(nine):
    advice = eq.wordle.hint(nine, ["zulu=bbgb"], guesser="equilibrium")
    assert advice.guess in nine
    assert "would not have played so" in advice.note


def test_the_hardest_answers_are_those_of_the_guessers_games(cli, nine):
    rows = cli("wordle hardest --answers nine.txt --guesser optimal --count 9 --json").json[
        "results"
    ]
    guesses = [row["guesses"] for row in rows]
    assert guesses == sorted(guesses, reverse=True)
    assert sum(guesses) == min(oracle.opener_totals(dict.fromkeys(nine, 1), nine).values())
    assert (
        "ties with" in cli("wordle hardest --answers nine.txt --guesser equilibrium --count 1").out
    )


def test_pegs_are_typed_as_two_numbers_or_as_colours(cli):
    fitting = [c for c in eq.wordle.mastermind().words if oracle.pegs("0012", c) == (1, 2)]
    for reply in ("1,2", "1b2w", "ygby"):
        assert cli(f"wordle hint --mastermind 4x6 --json 0012={reply}").json["candidates"] == len(
            fitting
        )


@pytest.mark.parametrize("word", ["those", "zzzzz"])
def test_a_game_that_is_won_gets_no_more_advice(cli, word):
    out = cli(f"wordle hint {word}=ggggg").out
    assert f"Solved: the answer is {word}." in out
    assert "Guess" not in out
    assert cli(f"wordle hint {word}=ggggg crane=bbbbg").status == 2


@pytest.mark.parametrize(
    "command",
    ["hint", "hint ELITE=ggggg", "rank", "hardest", "optimal", "solve", "evaluate --show elite"],
)
def test_words_keep_their_accents_when_those_are_folded(cli, command):
    Path("french.txt").write_text("élite\nétape", "utf-8")
    out = cli(f"wordle {command} --answers french.txt --fold-accents").out
    assert "élite" in out
    assert "elite" not in out


def test_any_gap_however_wide_will_do(nine):
    assert eq.wordle.solve(nine, gap=1e15).proved


def test_a_small_game_does_not_go_round_in_a_circle():
    answers = ["whets", "verbs", "rarer", "drier", "order", "fever", "ruder", "overt"]
    game = eq.wordle.load(answers, ["ether", "sizer", "viper", "uteri"], mode="hard")
    solution = eq.wordle.solve(game, gap=1e-4)
    assert (solution.lower, solution.upper) == pytest.approx((2, 2), abs=1e-4)


def test_a_verification_names_the_mode_and_the_limit(cli, nine):
    file = cli("wordle optimal --answers nine.txt --mode hard --limit 5 --json").row[
        "strategy_file"
    ]
    assert "in mode hard with at most 5 guesses" in cli("verify", file).out


def test_frequencies_are_the_prior_by_default(cli):
    others = ["fill", "hill", "mill", "pill", "will"]
    Path("f.csv").write_text("".join(["word,count\nbill,1000000\n", *(f"{w},1\n" for w in others)]))
    Path("six.txt").write_text("\n".join([*others, "bill"]))
    row = cli("wordle optimal --answers six.txt --frequencies f.csv --json").row
    assert row["mean_guesses"] == pytest.approx((1e6 + 2 + 3 + 4 + 5 + 6) / (1e6 + 5), abs=1e-7)
