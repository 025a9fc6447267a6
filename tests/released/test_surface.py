"""A program written against the released version keeps working. Additions are free."""

import json

import pytest

from tests.paths import DATA
from tests.released import surface

RELEASED = json.loads((DATA / "released.json").read_text())


def breaks(old, new):
    """Whether some call that the old parameters took would fail, or mean something else."""
    fixed = [one for one in old if one[1] != "VAR_KEYWORD"]
    added = [one for one in new[len(fixed) :] if not one[1].startswith("VAR")]
    lost_keywords = len(fixed) < len(old) and new[-1][1] != "VAR_KEYWORD"
    return new[: len(fixed)] != fixed or lost_keywords or any(one[2] == "required" for one in added)


@pytest.mark.parametrize("part", [surface.functions, surface.members], ids=lambda one: one.__name__)
def test_names_and_arguments_stay(part):
    old, new = RELEASED[part.__name__], part()
    assert set(old) - set(new) == set()
    assert {name: new[name] for name in old if breaks(old[name], new[name])} == {}


def test_flags_and_their_defaults_stay():
    changed = RELEASED["flags"].items() - surface.flags().items()
    assert {flag.split()[-1] for flag, _ in changed} == {"--memory"}  # less on a small machine
    assert set(RELEASED["flags"]) <= set(surface.flags())


def test_json_fields_stay():
    assert set(RELEASED["json_fields"]) - set(surface.json_fields()) == set()
