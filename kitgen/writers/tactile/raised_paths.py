"""A path in relief. Links would cross its spaces and their braille, so its key tells them."""

from collections.abc import Iterator
from itertools import pairwise

from kitgen.document.board import Board
from kitgen.document.geometry.plane import sides_of
from kitgen.document.geometry.units import MM
from kitgen.document.spoken.board_text import describe_contents, is_notable
from kitgen.document.words.labels import Labels
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.dots import CLEAR, Translator
from kitgen.writers.tactile.lines import GRID, LINES
from kitgen.writers.tactile.relief import KeyEntry, Relief, outlined
from kitgen.writers.tactile.strokes import Stroke, holds

_INSIDE = CLEAR + GRID / 2


def raised_path(board: Board, braille: Translator, labels: Labels) -> Relief:
    """A bar under a space's number says that the key has more to tell of it."""
    braille.learn((space.name for space in board.spaces), board.source)
    numbers = [braille.dots(space.name).placed(space.site.centre) for space in board.spaces]
    pairs = list(zip(board.spaces, numbers, strict=True))
    if not all(holds(space.site.outline, dots.rect, _INSIDE) for space, dots in pairs):
        least = max(max(dots.rect.size) for dots in numbers) + 2 * _INSIDE
        what = f"spaces of {board.cell / MM:.3g} mm are too small for their numbers in braille"
        raise CannotBeMadeError(what, f"Set cell to {least // MM + 1:g}mm or more.")
    strokes = [side for space in board.spaces for side in outlined(space.site.outline)]
    notable = list(filter(is_notable, board.spaces))
    for space in notable:
        bottom = Stroke(*list(sides_of(space.site.outline))[2], LINES["solid"].width)
        strokes.append(bottom.part(0.25, 0.75).moved(0, -2.6 * MM))
    key = (KeyEntry(describe_contents(board, space, labels)) for space in notable)
    bounds = tuple(space.site.bounds for space in board.spaces)
    return Relief((*strokes, *turns(board)), tuple(numbers), bounds, tuple(key))


def turns(board: Board) -> Iterator[Stroke]:
    """A heavy line from the end of each row to the start of the next."""
    for before, after in pairwise(space.site for space in board.spaces):
        if before.row != after.row:
            whole = Stroke(before.centre, after.centre, LINES["heavy"].width)
            yield from whole.clear_of((before.outline, after.outline))
