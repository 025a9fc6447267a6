"""The rules of hangman, its boards, and strategies with their replay. Start with game.py."""
