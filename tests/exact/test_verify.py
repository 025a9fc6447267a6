import ast
import json
import sys
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.exact.proof import checker
from tests import oracle
from tests.paths import ROOT
from tests.sweeps import seeds


@pytest.fixture
def edited(nine):
    """Solve the nine words, change the saved document, and return the file's name."""

    def save(change, misses=None):
        path = eq.solve(eq.Game(nine), misses=misses).save("solved.json")
        document = json.loads(path.read_text())
        change(document)
        path.write_text(json.dumps(document))
        return path

    return save


@pytest.mark.parametrize("misses", [None, 1, 2])
def test_every_file_proves_its_own_bounds(misses):
    for seed in seeds(20):
        game = eq.Game(oracle.random_weights(seed, most=25))
        for claim in (
            eq.solve(game, misses=misses, gap=0.02),
            eq.best_response(game, misses=misses),
        ):
            result = eq.verify(claim.save("claim.json"))
            assert result.valid
            assert (result.lower, result.upper) == pytest.approx(
                (claim.lower, claim.upper), abs=1e-6
            )


def test_a_file_from_a_run_cut_short_is_valid_too(english):
    game = eq.Game(english, 9)
    for claim in (
        eq.solve(game, misses=3, time_limit=0.2),
        eq.best_response(game, time_limit=0.001),
    ):
        assert eq.verify(claim.save("claim.json")).valid


def test_the_replay_shares_no_code_with_the_solver():
    tree = ast.parse(Path(checker.__file__).read_text())
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = {getattr(node, "module", node.names[0].name).split(".")[0] for node in imports}
    assert modules <= sys.stdlib_module_names


FALSE_CLAIMS = {
    "a higher lower bound": lambda file: file.update(lower=file["upper"] + 0.001),
    "a lower upper bound": lambda file: file.update(upper=file["lower"] - 0.001),
    "a weaker chooser": lambda file: file.update(chooser={"bill": 1}),
    "a weaker guesser": lambda file: file.update(roots={}, positions=[]),
    "one more word": lambda file: file["words"].append("zill"),
}


@pytest.mark.parametrize("name", FALSE_CLAIMS)
@pytest.mark.parametrize("misses", [None, 2])
def test_a_false_claim_exits_1(cli, edited, name, misses):
    result = cli("verify --json", edited(FALSE_CLAIMS[name], misses))
    assert result.status == 1
    assert json.loads(result.out)["results"][0]["valid"] is False


DAMAGE = {
    "field `words`": lambda file: file.pop("words"),
    "not a hangman-equilibrium strategy file": lambda file: file.pop("kind"),
    "format 99": lambda file: file.update(format=99),
    "$.lower": lambda file: file.update(lower=float("nan")),
    "do not sum to 1": lambda file: file["positions"][0][0].__setitem__(1, 0.0001),
    "$.chooser": lambda file: file.update(chooser={"bill": 2, "fill": -1}),
    "not among the words": lambda file: file.update(chooser={"jazz": 1}),
    "no later one": lambda file: file["positions"][0][0][2].update(____=0),
    "repeated": lambda file: file["words"].append("bill"),
    "one length": lambda file: file["words"].append("billy"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_named_as_such(cli, edited, cause):
    result = cli("verify", edited(DAMAGE[cause]))
    assert result.status == 2
    assert cause in result.err


def test_a_cut_or_foreign_file_is_named_as_such(cli, edited):
    path = edited(lambda file: None)
    path.write_text(path.read_text()[:300])
    assert "is damaged" in cli("verify", path).err
    assert "not a hangman-equilibrium strategy file" in cli("verify nine.txt").err


@pytest.mark.parametrize("misses", [None, 1])
def test_probability_that_a_file_leaks_is_not_counted_as_won(misses):
    path = eq.solve(eq.Game(["bill", "fill", "hill"]), misses=misses, gap=0).save("solved.json")
    document = json.loads(path.read_text())
    chain = 5000
    for moves in document["positions"]:
        for move in moves:
            move[2] = {reply: node + chain for reply, node in move[2].items()}
    document["positions"][:0] = [[["l", 1 - 0.99e-9, {"__ll": n + 1}]] for n in range(chain)]
    path.write_text(json.dumps(document))
    assert eq.verify(path).valid
    assert eq.evaluate(eq.Game(document["words"]), path).misses.sum() == pytest.approx(3, abs=1e-9)
    false = 1 / 3 + 3e-6 if misses else 1 - 4e-6
    path.write_text(json.dumps(document | {"lower": false, "upper": false}))
    assert eq.verify(path).valid is False


@pytest.mark.parametrize("objective", [{"misses": 2}, {}], ids=str)
def test_an_objective_may_leave_out_what_it_does_not_use(edited, objective):
    path = edited(lambda file: file.update(objective=objective), objective.get("misses"))
    assert eq.verify(path).valid


def documented_example():
    text = (ROOT / "docs" / "formats.md").read_text("utf-8")
    return json.loads(text.split("```json")[1].split("```")[0])


@pytest.mark.parametrize("limit", [65, 10**49, 10**400], ids=["65", "1e49", "1e400"])
@pytest.mark.parametrize(("bound", "status"), [(0, 1), (0.5, 0)])
def test_a_huge_cap_is_replayed_like_any_other(cli, limit, bound, status):
    changes = {"objective": {"cap": limit}, "lower": bound, "upper": bound}
    Path("capped.json").write_text(json.dumps(documented_example() | changes))
    assert cli("verify --strict capped.json").status == status
    assert cli("verify capped.json").status == status


def test_an_undecided_file_fails_unless_that_is_waived(cli, edited, monkeypatch):
    path = edited(lambda file: None)
    monkeypatch.setattr(checker, "MOST_STATES", 0)
    assert cli("verify --no-strict --json", path).json["results"][0]["valid"] is None
    assert (cli("verify --no-strict", path).status, cli("verify", path).status) == (0, 1)


def test_a_bound_that_the_search_refutes_fails_though_the_replay_is_undecided(edited, monkeypatch):
    monkeypatch.setattr(checker, "MOST_STATES", 0)
    assert eq.verify(edited(lambda file: file.update(lower=0.9, upper=0.1))).valid is False
    assert eq.verify(edited(lambda file: file.update(lower=9.0, upper=9.0))).valid is False
