"""Random setups with no code: grids, bags, ranges, lists and spreadsheets."""

from kitgen.systems.tables.system import Tables

__all__ = ["Tables"]
