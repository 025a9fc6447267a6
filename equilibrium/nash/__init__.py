"""The equilibrium solver, and the checking of its results."""
