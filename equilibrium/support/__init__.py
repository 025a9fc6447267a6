"""Errors, files, budgets, and what all results share."""
