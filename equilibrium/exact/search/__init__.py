"""The guesser's exact best response to one chooser. Start with best_response.py."""
