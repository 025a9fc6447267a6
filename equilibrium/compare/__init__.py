"""Guessers and choosers side by side: compare, hardest, tiers and openers."""
