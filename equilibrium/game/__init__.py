"""From a word list to a reply table; boards; strategies as data, and their replay."""
