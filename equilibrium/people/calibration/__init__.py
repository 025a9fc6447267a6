"""Fitting the model of ordinary players to real games. Start with calibrate.py."""
