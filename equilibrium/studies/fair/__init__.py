"""The fair number of misses."""
