"""The equilibrium solver and its saved work. `solver.py` states the method."""
