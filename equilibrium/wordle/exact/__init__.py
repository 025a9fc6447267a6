"""The exact search for the fewest guesses. Start reading at branch_and_bound.py."""
