"""Hints and live games."""
