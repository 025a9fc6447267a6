"""Any weights that a float can hold, with Numba checking every index."""

import os
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import equilibrium as eq
from tests import oracle
from tests.paths import ROOT
from tests.sweeps import IS_THOROUGH, seeds

EXTREMES = [0.0, 5e-324, 1e-310, 1e-20, 1.0, 1e300, 1.7e308]


def extreme_weights(seed):
    draw = random.Random(seed)
    words = list(oracle.random_weights(seed, most=8))
    weights = {word: draw.choice([*EXTREMES, 10 ** draw.uniform(-323, 308)]) for word in words}
    return weights | {words[0]: draw.choice(EXTREMES[1:])}


def sweep():
    for weights in map(extreme_weights, seeds(240)):
        exact = {word: Fraction(weight) for word, weight in weights.items()}
        heaviest = max(exact.values())
        scaled = {word: float(weight / heaviest) for word, weight in exact.items()}
        for misses in (None, 2):
            truth = oracle.best_value(scaled, misses)
            assert eq.best_response(weights, misses=misses).value == pytest.approx(truth, abs=1e-9)
        least = oracle.best_value(scaled) - 1e-9
        for guesser in ("greedy", "lookahead", "entropy", "proportional"):
            assert least <= eq.evaluate(weights, guesser).expected_misses < 20
        if IS_THOROUGH:
            assert eq.fair(weights, choosers="listed,equilibrium").results[0].proved


def test_no_weights_lead_a_kernel_astray():
    checked = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(Path("kernels").resolve())}
    command = [sys.executable, "-W", "error::RuntimeWarning", "-m", __spec__.name]
    subprocess.run(command, env=os.environ | checked, cwd=ROOT, timeout=1500, check=True)


@pytest.mark.parametrize(
    "line",
    [
        "optimal --misses 2",
        "optimal",
        "hint _ill --guesser optimal",
        "tiers",
        "hardest",
        "fair --chooser listed",
        "compare --chooser power:80,power:-1e308",
        "levels --games 40",
    ],
)
@pytest.mark.parametrize("weights", [("1e300", *["1e-20"] * 3), ["1.7e308"] * 4])
def test_every_command_takes_extreme_weights(cli, line, weights):
    rows = map(",".join, zip(["bill", "fill", "hill", "ball"], weights, strict=True))
    Path("w.csv").write_text("\n".join(["word,weight", *rows]))
    assert cli(f"{line} --words w.csv --json").json  # which could not hold a NaN


if __name__ == "__main__":
    sweep()
