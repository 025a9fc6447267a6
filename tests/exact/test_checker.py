"""What the checker takes as a proof's text, and as the list that it is about."""

import gzip
import json
import sys
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.exact.proof import checker
from tests.paths import STORED

EXAMPLE = (STORED / "proofs" / "format-1" / "three.json").read_text()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_proof_saved_another_way_is_still_a_proof(encoding, pack):
    text = json.dumps(json.loads(EXAMPLE), sort_keys=True, indent=4)
    Path("sorted.json").write_bytes(pack(text.encode(encoding)))
    assert eq.verify("sorted.json").fair_misses == 1


@pytest.mark.parametrize("key", ["kind", "about", "goal", "misses", "claims", "roots", "____"])
def test_a_key_given_twice_is_refused(key):
    with pytest.raises(checker.RefusalError, match="same key twice"):
        checker.check_bytes(EXAMPLE.replace(f'"{key}":', f'"{key}": 0, "{key}":', 1).encode())


@pytest.mark.parametrize(
    "path",
    [(), ("statement",), ("rules",), ("choosers", 0), ("guessers", 0, "goal"), ("guessers", 0)],
)
def test_an_unknown_key_is_refused(path):
    part = proof = json.loads(EXAMPLE)
    for step in path:
        part = part[step]
    part["note"] = "the fair number is 9"
    with pytest.raises(checker.RefusalError, match="unknown key 'note'"):
        checker.check(proof)


@pytest.fixture
def checked_against(monkeypatch, capsys):
    """Prove one list, and run the checker with another, or with the same."""

    def run(lines, other=None, **reading):
        Path("list.txt").write_text("\n".join(lines), "utf-8")
        words = eq.load_words("list.txt", **reading)
        [row] = eq.prove(words, jobs=1).results
        Path("list.txt").write_text("\n".join(other or lines), "utf-8")
        monkeypatch.setattr(sys, "argv", ["checker", "--words", "list.txt", str(row.proof_file)])
        return checker.main(), capsys.readouterr().out

    return run


TYPED_LISTS = {
    "curly apostrophes": (["don’t", "won’t", "CAN‘T"], {"keep_marks": True}),
    "a dotted capital": (["İki", "İyi", "iri"], {}),
    "a dotless capital": (["Irk", "İki", "ısı"], {"language": "tr"}),
    "ligatures": (["ﬁll", "ĳzel"[:3], "ｂｉｌｌ"], {}),
    "loose accents": (["cafe\u0301", "CAFE\u0300", "cafe"], {}),
    "final forms": (["ΟΔΟΣ", "οδοσ", "λαός"], {}),
    "spaces and hyphens": (["a\u00a0bc", "a\u2011bd", "ab\u00ade"], {"keep_phrases": True}),
}


@pytest.mark.parametrize("name", TYPED_LISTS)
def test_an_honest_proof_fits_its_list_as_it_was_typed(checked_against, name):
    lines, reading = TYPED_LISTS[name]
    status, said = checked_against(lines, **reading)
    assert (status, "LEAVES OUT" in said) == (0, False)


@pytest.mark.parametrize("reading", [{}, {"keep_phrases": True}], ids=str)
def test_entries_with_marks_are_never_left_out_in_silence(checked_against, reading):
    status, said = checked_against(["bill", "hill", "fill", "he'll", "x-ray"], **reading)
    assert (status, 'only the list has "he\'ll"' in said) == (1, True)


def test_a_refusal_names_a_word_that_differs(checked_against):
    assert (
        "only the list has 'mill'" in checked_against(["bill", "hill"], ["bill", "hill", "mill"])[1]
    )
    assert "only the proof has 'hill'" in checked_against(["bill", "hill"], ["bill"])[1]


def test_a_proof_of_format_2_has_joined_letters():
    result = eq.verify(STORED / "proofs" / "format-2" / "welsh.json")
    assert (result.valid, result.length) == (True, 3)
