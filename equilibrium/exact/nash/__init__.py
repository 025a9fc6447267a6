"""The equilibrium, by a double oracle. Start with solver.py."""
