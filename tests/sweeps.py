"""How much `make test` runs, and how much more `make test-all` does."""

import os

import pytest

IS_THOROUGH = bool(os.environ.get("EQUILIBRIUM_TEST_ALL"))

# For a long case of a kind that a quicker case also covers.
slow = pytest.mark.skipif(not IS_THOROUGH, reason="only `make test-all` runs it")


def cases(*alike):
    """Parameters that all test the same thing. `make test` takes only the first."""
    return alike if IS_THOROUGH else alike[:1]


def seeds(count):
    """The seeds of a random sweep. `make test` takes the first sixth, and at least four."""
    return range(count if IS_THOROUGH else min(count, max(4, count // 6)))
