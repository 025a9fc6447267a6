from .tables import Cell, Table
from .text import bounds, markdown, measured, runs, shares
from .writing import write

__all__ = ["Cell", "Table", "bounds", "markdown", "measured", "runs", "shares", "write"]
