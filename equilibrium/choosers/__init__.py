"""The ways to choose the word, and their play against a guesser. Start with chooser.py."""
