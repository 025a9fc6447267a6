"""Every proof checks and states the truth, and no forgery makes the checker state a falsehood."""

import ast
import json
import random
import re
import subprocess
import sys
from copy import deepcopy
from fractions import Fraction
from functools import cache, partial
from importlib import import_module
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.exact.proof import checker
from equilibrium.exact.proof.writing import fair_proof
from equilibrium.exact.search.search import Search
from equilibrium.support.limits import Budget
from tests import oracle
from tests.paths import STORED
from tests.sweeps import seeds

RULES = [{}, {}, {}, {"reveal": [1]}, {"free": "a"}, {"reveal": ["last"], "reveal_repeats": True}]


def proved(words, **options):
    [row] = eq.prove(words, jobs=1, **options).results
    return json.loads(row.proof_file.read_text("utf-8"))


def assert_true(proof):
    """Whatever the checker says of it, the oracle agrees. Return the theorem."""
    theorem = checker.check(proof)
    words = [oracle.under_rules(word, **proof["rules"]) for word in proof["words"]]
    value = cache(partial(oracle.game_value, words))
    for goal, (lower, upper) in theorem.bounds.items():
        if proof["statement"]["about"] == "response":
            weights = {words[word]: n for word, n in proof["choosers"][0]["weights"]}
            truth = oracle.best_value(weights, *goal)
        else:
            truth = value(goal.misses)
        assert lower - 1e-8 <= truth <= upper + 1e-8
    if theorem.fair:
        top, bottom = proof["statement"]["target"]
        assert theorem.fair == oracle.fair_number(value, top / bottom)
    return theorem


@pytest.mark.parametrize("block", range(6))
def test_every_proof_checks_and_states_the_oracles_number(block):
    for seed in (50 * block + number for number in seeds(50)):
        words = list(oracle.random_weights(seed, most=16))
        target = (0.5, 0.5, 0.5, 0.8, 1)[seed % 5]
        assert assert_true(proved(words, target=target, **RULES[seed % 6])).fair


@pytest.mark.parametrize("misses", [None, 2])
@pytest.mark.parametrize("claim", ["equilibrium", "response"])
def test_a_proof_can_state_bounds_or_an_exact_value(claim, misses):
    for seed in seeds(25):
        proof = proved(oracle.random_weights(seed, most=25), claim=claim, misses=misses)
        [(lower, upper)] = assert_true(proof).bounds.values()
        assert upper - lower <= (0.00101 if claim == "equilibrium" else 0)


def forged(proof, draw):
    proof = deepcopy(proof)
    chooser, guesser = (draw.choice(proof[side] or [{}]) for side in ("choosers", "guessers"))
    claims = chooser.get("claims")
    moves = [m for one in guesser.get("positions", []) for m in one]
    match draw.randrange(8):
        case 0 if claims:
            draw.choice(claims[-3:])[3] += draw.choice([1, 3, 30])
        case 1 if claims:
            del claims[draw.randrange(len(claims))]
        case 2 if claims:  # circular: a claim that is too high, given twice and first
            claims[-1][3] *= 2
            claims[:] = [claims[-1], *claims[::-1], *claims]
        case 3 if claims:
            draw.choice(claims)[draw.randrange(3)] = draw.randrange(6)
        case 4 if claims:
            draw.choice(chooser["weights"])[1] = draw.choice([-5, 0, 1, 500])
        case 5 if moves:
            draw.choice(moves)[1] = draw.choice([-1, 0, 1, 999])
        case 6:
            place = draw.randrange(len(proof["words"]))
            proof["words"][place] = draw.choice("abcz") + proof["words"][place][1:]
        case _:
            proof["statement"]["fair"] += draw.choice([-1, 1])
    return proof


def test_no_forgery_yields_a_false_statement():
    draw = random.Random(0)
    refused = 0
    for seed in seeds(40):
        proof = proved(["".join(draw.choices("abcdefg", k=2)) for _ in range(6 + seed % 9)])
        for forgery in (forged(proof, draw) for _ in range(25)):
            Path("forged.json").write_text(json.dumps(forgery))
            try:
                checker.check_bytes(Path("forged.json").read_bytes())
            except checker.RefusalError:
                refused += 1
            else:
                assert_true(forgery)
    assert 0.4 < refused / (25 * len(seeds(40))) < 1


def claiming(words, misses, claims):
    """Claims about equally weighted words, with plain greedy play as the guesser."""
    goal = {"misses": misses}
    weights = [[word, 1] for word in range(len(words))]
    return {
        "kind": checker.KIND, "format": 1, "statement": {"about": "response"}, "rules": {},
        "words": words, "choosers": [{"goal": goal, "weights": weights, "claims": claims}],
        "guessers": [{"goal": goal, "roots": {}, "positions": []}],
    }  # fmt: skip


# For each rule: words, K, true claims that use it, and a last claim that asks one more of it.
MISUSES = {
    "cover": (["a", "b", "c"], 2, [[0, 0, 2, 1, "split"]]),
    "cover past a free letter": (
        ["ab", "ca", "da"], 1, [[1, 1, 1, 1, "split"], [0, 0, 1, 1, "split"]]
    ),
    "partition": (
        ["ab", "ac", "de", "df"], 1, [[1, 0, 1, 1, "split"], [1, 2, 1, 1, "split"], [0, 0, 1, 2, 0]]
    ),
    "dominance": (["ab", "ac", "dd"], 1, [[1, 0, 1, 1, "split"], [0, 0, 1, 2, "split"]]),
    "pass": (["a", "b", "c", "d"], 2, [[0, 0, 1, 3, "split"], [0, 0, 2, 2, "split"]]),
}  # fmt: skip


@pytest.mark.parametrize("rule", MISUSES)
def test_a_rule_gives_the_truth_and_not_one_more(rule):
    words, misses, claims = deepcopy(MISUSES[rule])
    assert_true(claiming(words, misses, claims))
    claims[-1][3] += 1
    with pytest.raises(checker.RefusalError, match="does not follow"):
        checker.check(claiming(words, misses, claims))


def test_with_a_search_that_claims_too_much_prove_fails_or_stays_right(monkeypatch):
    ask = Search.ask_openings
    failures = 0

    def boastful(*arguments, **keywords):
        return (answers := ask(*arguments, **keywords))._replace(cost=1.3 * answers.cost)

    monkeypatch.setattr(Search, "ask_openings", boastful)
    for seed in seeds(40):
        try:
            assert_true(proved(list(oracle.random_weights(seed, most=20))))
        except eq.ContradictionError:
            failures += 1
    assert failures


def test_the_checker_stands_alone_and_confirms_the_list(cli, nine):
    document = cli("prove --words nine.txt --json").json
    [proof] = [row["proof_file"] for row in document["results"]]
    program = document["checker_file"]

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-I", "-S", program, *arguments], capture_output=True
        )
        return done.returncode, done.stdout.decode().strip()

    status, text = run("--words", "nine.txt", proof)
    gist, _, *bounds = text.splitlines()
    assert status == 0
    assert gist.endswith("9 words of 4 letters, with a target of 50%, the fair number is 2.")
    for misses, sentence, exact in zip((1, 2, 3), bounds[::2], bounds[1::2], strict=True):
        percents = [float(one) for one in re.findall(r"([\d.]+)%", sentence)]
        fractions = [Fraction(one) for one in re.findall(r"[\d/]+", exact)]
        value = oracle.game_value(nine, misses)
        assert f"if miss {misses} loses" in sentence
        assert percents[0] / 100 <= float(fractions[0]) <= value + 1e-9
        assert value - 1e-9 <= float(fractions[-1]) <= percents[-1] / 100
    assert cli("verify", proof).out.splitlines()[1:] == text.splitlines()[1:]
    Path("ten.txt").write_text("\n".join([*nine, "mill"]))
    assert run("--words", "ten.txt", proof)[0] == 1
    Path("cut.json").write_text(Path(proof).read_text()[:300])
    assert (run(proof, "cut.json")[0], "damaged" in run("cut.json")[1]) == (1, True)
    assert cli("verify cut.json").status == 2
    rows = cli("verify --json", proof, STORED / "proofs" / "format-1" / "three.json").json[
        "results"
    ]
    assert [(row["fair_misses"], row["valid"]) for row in rows] == [(2, True), (1, True)]
    source = Path(program).read_text("utf-8")
    assert source.count("\n") <= 500
    assert not any(isinstance(node, ast.Div) for node in ast.walk(ast.parse(source)))


def test_a_length_that_is_not_finished_is_named_and_has_no_file(cli):
    result = cli("prove --length 5 --time-limit 0.01 --json")
    assert result.status == 1
    document = json.loads(result.out)
    assert (document["results"], list(document["unfinished"])) == ([], ["5"])
    assert not list(Path("results/proofs").glob("*.json"))


@pytest.mark.parametrize("target", [0.5, 0.5000004, 0.5000005, 0.5000006, 0.500001])
def test_a_target_on_the_edge_of_a_tie_gets_a_true_proof_or_that_reason(target):
    """The guesser wins 1/3 and 2/3, and distances within 0.000001 count as equal."""
    proofs = eq.prove(["b", "c", "d"], target=target)
    if target == 0.5000005:
        assert (proofs.results, "edge of a tie" in proofs.unfinished[1]) == ((), True)
    else:
        assert proofs.results[0].fair_misses == (1 if target < 0.5000005 else 2)


def test_saved_work_is_blamed_only_if_there_was_some(cli, nine, monkeypatch):
    monkeypatch.setattr("equilibrium.exact.proof.writing.find_claims", lambda *_: None)
    assert "No saved work was used" in cli("prove --words nine.txt").err
    assert "If the saved work is false" in cli("prove --words nine.txt").err


def test_a_proof_can_rest_on_a_sure_win_that_was_never_solved():
    game = eq.Game(["aa", "bb", "cc", "ab"])
    solved = {misses: eq.solve(game, misses=misses) for misses in (1, 2)}
    proof = fair_proof(game, solved, 2, 0.7, Budget.of({}))
    assert assert_true(proof).fair == 2


def test_lengths_side_by_side_give_the_same_proofs(english, monkeypatch):
    monkeypatch.setattr(import_module("equilibrium.fair.prove"), "LARGE_PROOF", 15_000)
    alone, beside = (eq.prove(english, [2, 13, 14], out=f"{n}", jobs=n).results for n in (1, 2))
    assert [row.statement for row in alone] == [row.statement for row in beside]
    assert max(row.size for row in beside) > 15_000


def test_a_large_chooser_is_tightened_and_still_proved(english, monkeypatch):
    monkeypatch.setattr("equilibrium.exact.proof.writing.LARGE_CHOOSER", 0)
    assert [row.fair_misses for row in eq.prove(english, 9, jobs=1).results] == [3]
    assert eq.solve(eq.Game(english, 9), misses=2, out="results", time_limit=1e-9).gap <= 0.04


def test_the_proofs_against_two_choosers_are_two_files():
    weights = {"bill": 3, "fill": 1, "hill": 1}
    files = [
        eq.prove(weights, claim="response", chooser=chooser).results[0].proof_file
        for chooser in ("listed", "uniform")
    ]
    assert len({file.read_bytes() for file in files}) == 2
