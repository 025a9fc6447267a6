"""Fitting the model of ordinary players to a log of real games."""
