"""The climb: a hard chooser, found by hill climbing against a guesser. Start with loop.py."""
