"""Wordle's replies and guessers, on hangman's partitions, scores and strategies."""
