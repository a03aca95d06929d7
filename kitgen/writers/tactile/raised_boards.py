"""Boards in relief: cells of true size, with their coordinates and contents in braille."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from kitgen.document.board import Board, Space
from kitgen.document.geography import edge_words, holdings
from kitgen.document.labels import Labels
from kitgen.document.units import MM, Rect
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.dots import CLEAR, Dots, Translator
from kitgen.writers.tactile.geometry import Stroke, bounds, corners, holds, shrunk
from kitgen.writers.tactile.lines import GRID, LINES, TEXTURES, edge_lines, route_lines
from kitgen.writers.tactile.names import coordinates, place_names
from kitgen.writers.tactile.relief import KeyEntry, Relief, clear_of, outlined
from kitgen.writers.tactile.short_names import codes

_INSIDE = CLEAR + GRID / 2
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
    body = _map(board, braille, labels) if board.shape == "places" else _cells(board, braille)
    if board.shape == "square":
        inner = Rect(0, 0, *board.size).inset(GRID / 2)
    else:
        inner = bounds(corners(body.rect) + corners(Rect(0, 0, *board.size))).inset(-2 * CLEAR)
    edges = edge_lines(board, inner, bordered=board.shape != "hex")
    key = (KeyEntry(edge_words(e, labels), LINES[e.line]) for e in board.edges if e.words)
    spaces = tuple(space.site.bounds for space in board.spaces)
    return Relief((*body.strokes, *edges), body.braille, spaces, (*key, *body.key))


def _cells(board: Board, braille: Translator) -> Relief:
    names = coordinates(board, braille, _OUTSIDE if board.shape == "square" else _INSIDE + MM)
    spelling, values = _contents(board, braille)
    # Counts are many and change, so only kinds of space have textures.
    kinds = Counter(v for space in board.spaces if (v := _value(space)) and not v.isdecimal())
    by_rarity = [kind for kind, _ in kinds.most_common()]
    textures = dict(zip(by_rarity, TEXTURES, strict=False))
    strokes = list(_grid(board))
    for space, dots in zip(board.spaces, values, strict=True):
        if texture := textures.get(_value(space)):
            strokes += clear_of(texture.over(shrunk(space.site.outline, _INSIDE)), [dots])
    key = (
        KeyEntry(": ".join(filter(None, (spelling.codes.get(kind), kind))), textures.get(kind))
        for kind in sorted(kinds, key=lambda kind: spelling.codes.get(kind, kind))
        if kind in textures or kind in spelling.codes
    )
    return Relief(tuple(strokes), (*names, *(dots for dots in values if dots.text)), (), tuple(key))


def _grid(board: Board) -> Iterator[Stroke]:
    """Each side once. The outer sides of a square board are its edges."""
    found: dict[object, list[Stroke]] = {}
    for stroke in (each for space in board.spaces for each in outlined(space.site.outline)):
        ends = frozenset((round(x + 1e-4, 1), round(y + 1e-4, 1)) for x, y in stroke[:2])
        found.setdefault(ends, []).append(stroke)
    return (same[0] for same in found.values() if len(same) > 1 or board.shape != "square")


def _contents(board: Board, braille: Translator) -> tuple[_Spelling, list[Dots]]:
    """The fullest spelling that fits every space, and the braille in each."""
    kinds = [v for space in board.spaces if (v := _value(space)) and not v.isdecimal()]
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
    for one, other, route in board.links:
        whole = Stroke(one.site.centre, other.site.centre, 0)
        for part in whole.clear_of(space.site.outline for space in board.spaces):
            strokes += clear_of(lines[route].along(part), names)
    key = [KeyEntry(route.name, line) for route, line in lines.items() if route.name]
    for space, dots in zip(board.spaces, names, strict=True):
        code = "" if dots.text == space.name else f"{dots.text}: "
        if code or space.contents.spoken:
            key.append(KeyEntry(code + holdings(board, space, labels)))
    return Relief(tuple(strokes), tuple(names), (), tuple(dict.fromkeys(key)))
