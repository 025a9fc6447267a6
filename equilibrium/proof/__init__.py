"""Checking results without trusting the run that made them."""
