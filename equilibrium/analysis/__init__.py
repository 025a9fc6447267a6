"""Fair numbers of misses, comparisons, hardest words and letter tiers."""
