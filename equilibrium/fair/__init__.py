"""The fair number of misses, and its proof. Start with fair.py."""
