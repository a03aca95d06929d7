"""Boards in relief: cells of true size, with their coordinates and contents in braille."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from kitgen.document.board import Board, Space
from kitgen.document.geometry.lattices import cell_sides
from kitgen.document.geometry.plane import bounds_of, corners_of
from kitgen.document.geometry.units import MM
from kitgen.document.spoken.board_text import describe_contents, edge_words
from kitgen.document.words.labels import Labels
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.dots import CLEAR, Dots, Translator
from kitgen.writers.tactile.lines import GRID, LINES, TEXTURES, edge_lines, route_lines
from kitgen.writers.tactile.names import coordinates, place_names
from kitgen.writers.tactile.raised_paths import raised_path
from kitgen.writers.tactile.relief import KeyEntry, Relief, clear_of, outlined, raised_routes
from kitgen.writers.tactile.short_names import codes
from kitgen.writers.tactile.strokes import Stroke, holds, shrunk

_INSIDE = CLEAR + GRID / 2
_FITTED_CELLS = 25 * MM, 30 * MM, 36 * MM, 45 * MM
_OUTSIDE = CLEAR + LINES["heavy"].width - GRID / 2


@dataclass(frozen=True)
class _Spelling:
    """A way to write what spaces hold. A value that has no code is written out."""

    codes: Mapping[str, str]
    join: Callable[[str, str], tuple[str, ...]]

    def lines(self, space: Space) -> tuple[str, ...]:
        value = _value(space)
        return self.join(self.codes.get(value, value), space.contents.token)


def raised_board(board: Board, braille: Translator, labels: Labels) -> Relief:
    """One that was only made to fit its place is given cells that suit braille."""
    for cell in () if board.true_size else _FITTED_CELLS:
        with suppress(CannotBeMadeError):
            return _raised(board.scaled(cell / board.cell), braille, labels)
    return _raised(board, braille, labels)


def _raised(board: Board, braille: Translator, labels: Labels) -> Relief:
    if board.shape == "path":
        return raised_path(board, braille, labels)
    body = _map(board, braille, labels) if board.shape == "places" else _cells(board, braille)
    if board.shape == "square":
        inner = board.area.inset(GRID / 2)
    else:
        inner = bounds_of(corners_of(body.rect) + corners_of(board.area)).inset(-2 * CLEAR)
    edges = edge_lines(board, inner, bordered=board.shape != "hex")
    key = (KeyEntry(edge_words(e, labels), LINES[e.line]) for e in board.edges if e.words)
    spaces = tuple(space.site.bounds for space in board.spaces)
    return Relief((*body.strokes, *edges), body.braille, spaces, (*key, *body.key))


def _cells(board: Board, braille: Translator) -> Relief:
    names = coordinates(board, braille, _OUTSIDE if board.shape == "square" else _INSIDE + MM)
    # Counts are many and change, so only kinds of space have textures.
    kinds = Counter(v for space in board.spaces if (v := _value(space)) and not v.isdecimal())
    spelling, values = _contents(board, kinds, braille)
    textures = dict(zip(dict(kinds.most_common()), TEXTURES, strict=False))
    sides = cell_sides(board)  # a square board's outer ones are its edges
    strokes = [Stroke(*ends, GRID) for *_, ends, shared in sides if shared or board.shape == "hex"]
    for space, dots in zip(board.spaces, values, strict=True):
        if texture := textures.get(_value(space)):
            strokes += clear_of(texture.over(shrunk(space.site.outline, _INSIDE)), [dots])
    key = (
        KeyEntry(": ".join(filter(None, (spelling.codes.get(kind), kind))), textures.get(kind))
        for kind in sorted(kinds, key=lambda kind: spelling.codes.get(kind, kind))
        if kind in textures or kind in spelling.codes
    )
    return Relief(tuple(strokes), (*names, *(dots for dots in values if dots.text)), (), tuple(key))


def _contents(
    board: Board, kinds: Collection[str], braille: Translator
) -> tuple[_Spelling, list[Dots]]:
    """The fullest spelling that fits every space, and the braille in each."""
    spellings = [
        _Spelling({}, lambda value, token: (f"{value} {token}".strip(),)),
        _Spelling(codes(kinds, 2), lambda value, token: (f"{value} {token}".strip(),)),
        _Spelling(codes(kinds, 1), lambda value, token: (value + token,)),
        _Spelling(codes(kinds, 1), lambda value, token: (value, token)),
    ]
    if any(space.contents.token and _value(space).isdecimal() for space in board.spaces):
        del spellings[2]  # two numbers would run together
    lines = (line for each in spellings for space in board.spaces for line in each.lines(space))
    braille.learn(lines, board.source)
    for spelling in spellings:
        values = [_within(board, s, braille.dots(*spelling.lines(s))) for s in board.spaces]
        pairs = zip(board.spaces, values, strict=True)
        if all(holds(s.site.outline, dots.rect, _INSIDE) for s, dots in pairs if dots.text):
            return spelling, values
    longest = max(max(dots.rect[2:]) for dots in values) + 2 * _INSIDE
    what = f"cells of {board.cell / MM:.3g} mm are too small for what they hold, in braille"
    raise CannotBeMadeError(what, f"Set cell to {longest // MM + 1:g}mm or more.")


def _within(board: Board, space: Space, dots: Dots) -> Dots:
    if board.shape == "square" and board.values == "corner":  # where a stack leaves it free
        return dots.placed(space.site.bounds.inset(_INSIDE)[:2], 0, 0)
    return dots.placed(space.site.centre)


def _value(space: Space) -> str:
    return space.contents.value or space.contents.text


def _map(board: Board, braille: Translator, labels: Labels) -> Relief:
    names, lines = place_names(board, braille, has_key=True), route_lines(board)
    strokes = [each for space in board.spaces for each in outlined(space.site.outline, 1.5 * GRID)]
    strokes += raised_routes(board, names)
    key = [KeyEntry(route.name, line) for route, line in lines.items() if route.name]
    for space, dots in zip(board.spaces, names, strict=True):
        code = "" if dots.text == space.name else f"{dots.text}: "
        if code or space.contents.spoken:
            key.append(KeyEntry(code + describe_contents(board, space, labels)))
    return Relief(tuple(strokes), tuple(names), (), tuple(dict.fromkeys(key)))
