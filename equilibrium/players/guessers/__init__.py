"""Ways to choose the next letter."""
