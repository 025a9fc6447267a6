"""Ways to choose the word: fixed weightings and the pattern climb."""
