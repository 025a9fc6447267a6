"""Errors, atomic writes, deadlines, progress, threads and compilation."""
