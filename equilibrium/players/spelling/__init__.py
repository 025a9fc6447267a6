"""A model of how a language is spelled, and what it says of a board. It needs no compiler."""
