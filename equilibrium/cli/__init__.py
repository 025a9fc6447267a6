"""Arguments, progress and printing. No game logic."""
