"""From names and files to guessers and choosers; hints and live games."""
