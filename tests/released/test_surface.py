"""A program written against the released version keeps working. Additions are free."""

import json

import pytest

from equilibrium.support.budget import Budget
from tests.paths import DATA
from tests.released import surface

pytestmark = pytest.mark.usefixtures("_no_figures")

LATEST = json.loads((DATA / "released.json").read_text())
FIRST = json.loads((DATA / "released-9fcb614.json").read_text())


def breaks(old, new):
    """Whether some call that the old parameters took would fail, or mean something else."""
    fixed = [one for one in old if one[1] != "VAR_KEYWORD"]
    added = [one for one in new[len(fixed) :] if not one[1].startswith("VAR")]
    lost_keywords = len(fixed) < len(old) and new[-1][1] != "VAR_KEYWORD"
    return new[: len(fixed)] != fixed or lost_keywords or any(one[2] == "required" for one in added)


@pytest.mark.parametrize("part", [surface.functions, surface.members], ids=lambda one: one.__name__)
def test_names_and_arguments_stay(part):
    new = part()
    if "HumanModel" in new:  # its defaults are fitted figures, which a better fit may change
        released = LATEST["functions"]["HumanModel"]
        new["HumanModel"] = [
            [*one[:2], old[2]] for one, old in zip(new["HumanModel"], released, strict=True)
        ]
    for old in (FIRST[part.__name__], LATEST[part.__name__]):
        assert set(old) - set(new) == set()
        assert {name: new[name] for name in old if breaks(old[name], new[name])} == {}


def test_flags_and_their_defaults_stay():
    flags = surface.flags()
    assert LATEST["flags"].items() - flags.items() == set()
    assert set(FIRST["flags"]) - set(flags) == set()


def test_the_default_memory_is_still_2gb_on_a_large_machine(monkeypatch):
    """The flag once had that as its default. Now the default is left to the library."""
    assert FIRST["flags"]["equilibrium solve --memory"] == "2GB"
    monkeypatch.setattr("equilibrium.support.machine.memory", lambda: 64 << 30)
    assert Budget.of({}).memory == 2 << 30


@pytest.mark.parametrize(
    "part",
    [surface.json_fields, surface.routes, surface.script_exports],
    ids=lambda one: one.__name__,
)
def test_fields_routes_and_exports_stay(part):
    released = {*FIRST.get(part.__name__, ()), *LATEST[part.__name__]}
    assert released
    assert released - set(part()) == set()
