"""A check passes only what it has checked."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import equilibrium as eq


def check(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    return done.returncode, done.stdout


def printed_check(result):
    return shlex.split(result.out.partition("Check them with: ")[2])[1:]


def test_the_printed_check_is_of_the_latest_list_alone(cli, nine):
    old = printed_check(cli("prove --words nine.txt"))
    Path("nine.txt").write_text("bill\nfill")
    status, said = check(*printed_check(cli("prove --words nine.txt")))
    assert (status, said.count("proves that"), "on 2 words" in said) == (0, 1, True)
    unfinished = cli("prove --length 5 --time-limit 0.001")
    assert (unfinished.status, "Check them" in unfinished.out) == (1, False)
    assert check(*old)[0] == 1


@pytest.mark.parametrize("more", ["cat\ncot", "1917"])
def test_entries_that_no_proof_covers_fail_the_check(cli, nine, more):
    cli("prove --words nine.txt")
    Path("more.txt").write_text("\n".join([*nine, "alone", more]))
    status, said = check("results/proofs/checker.py", "--words", "more.txt", "results/proofs")
    assert (status, said.count("NOT COVERED")) == (1, 1)
    assert cli("verify results/proofs").status == 0


@pytest.mark.parametrize("target", [0.2, 0.39, 0.41, 0.5])
def test_the_checker_and_the_report_agree_on_whether_any_number_is_fair(target):
    """The guesser wins half the games at K = 1."""
    [row] = eq.fair(["bill", "fill"], choosers="equilibrium", target=target).results
    [proof] = eq.prove(["bill", "fill"], target=target).results
    assert row.too_easy == proof.too_easy == (target < 0.4)
    assert ("no number is fair" in proof.statement) == row.too_easy
