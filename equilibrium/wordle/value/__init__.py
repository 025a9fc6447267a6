"""Wordle's value when the answer is chosen against the guesser. Start reading at solver.py."""
