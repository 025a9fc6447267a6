"""Questions about a whole list."""
