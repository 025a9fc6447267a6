"""Ways to play: hints, live games, the play page, the exported opponent and the local app."""
