"""The exact search for the guesser's best response."""
