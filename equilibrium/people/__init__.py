"""The models of ordinary players and of spelling, and the levels that follow from them."""
