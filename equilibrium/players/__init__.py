"""Guessers and choosers as objects, and the one registry of their names."""
