from .page import write
from .text import Cell, Table, bounds, markdown, measured, runs, shares

__all__ = ["Cell", "Table", "bounds", "markdown", "measured", "runs", "shares", "write"]
