"""Strategies as data, their replay and evaluation, and claims with their files."""
