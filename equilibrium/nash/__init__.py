"""The equilibrium solver and its saved work."""
