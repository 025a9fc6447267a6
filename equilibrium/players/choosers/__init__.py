"""Ways to choose the word."""
