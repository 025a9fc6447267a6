"""Errors, files, limits and the compiler's decorators. Nothing here knows about any game."""
