from .page import write
from .tables import Cell, Table
from .text import bounds, markdown, measured, runs, shares

__all__ = ["Cell", "Table", "bounds", "markdown", "measured", "runs", "shares", "write"]
