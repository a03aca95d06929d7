"""Reads braille from where its dots lie, as a finger would. Lengths are in millimetres."""

import math
from itertools import combinations

# ADA 703.3.1
ACROSS, HIGH, IN_A_CELL, CELL_TO_CELL = (1.5, 1.6), (0.6, 0.9), (2.3, 2.5), (6.1, 7.6)


def within(value, span):
    return span[0] - 0.02 <= value <= span[1] + 0.02


def nearest_gap(centres):
    return min(math.dist(one, other) for one, other in combinations(centres, 2))


def cells(centres, pitch=6.2, step=2.5):
    """One line of dots as Unicode braille. y runs down, and some cell has a top dot."""
    left, top = min(x for x, _ in centres), min(y for _, y in centres)
    if any(abs(x - left - (pitch - step)) < 0.1 for x, _ in centres):
        left -= step  # the first cell has only its right column
    found = {}
    for x, y in centres:
        cell, within_cell = divmod(x - left + 0.1, pitch)
        column, row = (within_cell - 0.1) / step, (y - top) / step
        assert abs(column - round(column)) < 0.03 > abs(row - round(row)), (x, y)
        found[cell] = found.get(cell, 0) | 1 << (3 * round(column) + round(row))
    return "".join(chr(0x2800 + found.get(n, 0)) for n in range(int(max(found)) + 1))


def words(centres, apart=9):
    """Each group of dots that stands apart from the rest, from the top left."""
    groups = []
    for dot in centres:
        near = [g for g in groups if any(math.dist(dot, other) < apart for other in g)]
        groups = [g for g in groups if g not in near] + [[dot, *(d for g in near for d in g)]]
    return sorted(groups, key=lambda g: (round(min(y for _, y in g)), min(g)))


def number(value):
    return "⠼" + "".join("⠚⠁⠃⠉⠙⠑⠋⠛⠓⠊"[int(digit)] for digit in str(value))
