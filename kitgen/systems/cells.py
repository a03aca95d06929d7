"""The cells of a grid, as players name them."""

from kitgen.document.words.numerals import column_name


def cell_name(cell: tuple[int, int]) -> str:
    """Of a row and a column, each counted from 0: (1, 2) is C2."""
    row, column = cell
    return f"{column_name(column)}{row + 1}"
