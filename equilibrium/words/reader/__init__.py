"""From a file to its entries: formats.py gives a grid of cells, and table.py gives them roles."""
