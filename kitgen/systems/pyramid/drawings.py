"""Diagrams of the pyramid, and of one card."""

from collections.abc import Iterator, Sequence
from functools import cache

from kitgen.document.geometry.shapes import Box, Lettering, Pen, Picture, Shape, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.systems.pyramid.openings import PLACES, TOP_RANK

_Entries = Sequence[tuple[object, object]]  # each a label, and what is written by it
_TYPE = 12  # a rulebook's smallest
_CORNER = 1.5 * MM


@cache
def badge(own: int, colour: str = "accent") -> Picture:
    """A tiny pyramid with one place filled in."""
    width, height, gap = 1.7 * MM, 1.2 * MM, 0.45 * MM
    boxes = (
        Box(rect, Pen(colour, colour if index == own else None, width=0.4))
        for index, rect in enumerate(_places(Size(width, height), gap))
    )
    return Picture(Size(5 * width + 4 * gap, 5 * height + 4 * gap), tuple(boxes))


def pyramid_diagram(word: str) -> Picture:
    """The cards as they lie, with `word` and its Rank to the left of each row."""
    card, gap, label = Size(7.5 * MM, 8.5 * MM), 1.5 * MM, 17 * MM
    shapes: list[Shape] = []
    for index, place in enumerate(_places(card, gap)):
        rect, rank = place._replace(x=place.x + label, y=place.y + 1), PLACES[index]
        shapes.append(Box(rect, Pen("accent", "tint", width=0.9), _CORNER / 2))
        if index == PLACES.index(rank):
            at = rect.x - 2 * MM, rect.y + rect.height / 2
            shapes.append(Lettering(f"{word} {rank}", at, _TYPE, "accent", True, "right"))
    size = Size(label + 5 * card.width + 4 * gap + 1, 5 * card.height + 4 * gap + 2)
    return Picture(size, tuple(shapes))


def filled_card(title: str, lines: _Entries, boxes: _Entries) -> Picture:
    """A blank card as a player has filled it in: ruled lines, then a row of boxes."""
    width, margin, pitch = 70 * MM, 3.5 * MM, 7.5 * MM
    written_at, foot = 28 * MM, 12 * MM + len(lines) * pitch
    size = Size(width, foot + 19 * MM)
    shapes: list[Shape] = [
        Box(Rect(0, 0, *size).inset(1), Pen("accent", width=1.2), _CORNER),
        Lettering(str(title), (margin, 6.5 * MM), _TYPE, "accent", True, "left"),
    ]
    for index, (label, value) in enumerate(lines):
        y = 14.5 * MM + index * pitch
        under = y + 2.9 * MM
        shapes += [
            Lettering(str(label), (margin, y), _TYPE, "muted", align="left"),
            Lettering(str(value), (written_at + MM, y), _TYPE, bold=True, align="left"),
            line((written_at, under), (width - margin, under), pen=Pen("rule", width=0.5)),
        ]
    for index, (label, value) in enumerate(boxes):
        share = (width - 2 * margin) / len(boxes)
        x = margin + (index + 0.5) * share
        rect = Rect(x - share / 2 + MM, foot + 6.5 * MM, share - 2 * MM, 9 * MM)
        shapes += [
            Lettering(str(label), (x, foot + 3.3 * MM), _TYPE, "muted"),
            Box(rect, Pen("muted", width=0.7), _CORNER),
            Lettering(str(value), (x, rect.y + rect.height / 2), 16, bold=True),
        ]
    return Picture(size, tuple(shapes))


def _places(card: Size, gap: float) -> Iterator[Rect]:
    for index, rank in enumerate(PLACES):
        along = index - PLACES.index(rank) + (rank - 1) / 2
        yield Rect(along * (card.width + gap), (TOP_RANK - rank) * (card.height + gap), *card)
