"""The ways to choose the next letter, behind one contract. Start with guesser.py."""
