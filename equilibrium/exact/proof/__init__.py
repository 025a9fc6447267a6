"""Writing proofs, and checking them. Start with checker.py."""
