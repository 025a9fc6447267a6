"""Ways to choose the next letter, from greedy to optimal."""
