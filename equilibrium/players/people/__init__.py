"""A model of ordinary players."""
