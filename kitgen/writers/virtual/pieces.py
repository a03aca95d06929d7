"""A document's components as images, each with its name and its text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from math import ceil, sqrt
from typing import Literal

from msgspec import structs
from PIL import Image, ImageDraw

from kitgen.document.components import Component, CounterSet, Deck, Track
from kitgen.document.geometry.outlines import outline
from kitgen.document.geometry.plane import rings_of
from kitgen.document.geometry.shapes import Lettering
from kitgen.document.geometry.units import INCH, MM, Rect, Size
from kitgen.document.medium import Medium
from kitgen.document.tree import Document, Panel, Printing, Zone
from kitgen.document.words.labels import filled
from kitgen.document.words.names import EVERYONE
from kitgen.problems import Problem, Report, Source
from kitgen.writers.linear.panel_text import panel_text
from kitgen.writers.rasteriser import encoded, face_images

_DPI = 200
_SPACES_ACROSS = 7  # of a track, unless that would make it taller than wide
_TITLE_HEIGHT, _TITLE_SIZE = 9 * MM, 14
_MAX_BOARD_PIXELS, _MAX_CARD_PIXELS = 4096, 1000  # along a side
_Kind = Literal["board", "track", "deck", "counters"]


@dataclass(frozen=True)
class FaceImage:
    """`png` is clear outside a round or six-sided cut."""

    name: str
    text: str
    size: Size
    png: bytes

    @property
    def image(self) -> Image.Image:
        return Image.open(BytesIO(self.png))


@dataclass(frozen=True)
class CardImages:
    front: FaceImage
    back: FaceImage
    copies: int


@dataclass(frozen=True, eq=False)
class VirtualPiece:
    """A board or a track is one card, which lies face up and is never moved."""

    kind: _Kind
    title: str
    cards: Sequence[CardImages]
    shape: str = "box"
    is_drawn_from: bool = False  # it is a real deck, and not some secret that lies face down

    @property
    def count(self) -> int:
        return sum(card.copies for card in self.cards)

    @property
    def size(self) -> Size:
        return self.cards[0].front.size

    @property
    def is_fixed(self) -> bool:
        return self.kind in ("board", "track")


def pieces_in(document: Document, medium: Medium, report: Report) -> list[VirtualPiece]:
    """Those of the first table."""
    pieces = [
        _piece(each, medium, report, is_secret=document.has_secret and each.seat != EVERYONE)
        for part in document.bundles[0].parts
        for each in part.components
    ]
    if pieces and len(document.bundles) > 1:
        what = "a virtual table is made for the first table alone"
        report.add(Problem(what, "Choose another with --table.", Source("--tables"), warning=True))
    return pieces


def _piece(each: Component, medium: Medium, report: Report, *, is_secret: bool) -> VirtualPiece:
    """What is secret lies face down as a deck, for its seat to take into their hand."""
    if isinstance(each, Deck):
        panels = [card.panel for card in each.cards]
        names = [filled(medium.labels.card_number, number=n + 1) for n in range(len(panels))]
    elif isinstance(each, CounterSet):
        panels = [
            panel if is_secret else structs.replace(panel, back=panel)
            for panel in each.tiles.panels
        ]
        names = [" ".join(panel.lines) or each.title for panel in panels]
    else:
        panels, names = [_in_rows(each) if isinstance(each, Track) else each.panel], [each.title]
        if not is_secret:
            [(_, face)] = _faces(panels, names, _MAX_BOARD_PIXELS, medium, report)
            kind: _Kind = "track" if isinstance(each, Track) else "board"
            return VirtualPiece(kind, each.title, [CardImages(face, face, 1)])
    cards = list(_cards(panels, names, each.title, medium, report))
    is_loose = isinstance(each, CounterSet) and not is_secret
    kind = "counters" if is_loose else "deck"
    return VirtualPiece(kind, each.title, cards, panels[0].outline, isinstance(each, Deck))


def _in_rows(track: Track) -> Panel:
    """In even rows under its title, which in print is a heading of the page."""
    tiles, count, gutter = track.tiles, len(track.spaces), track.tiles.gutter
    down = ceil(count / max(_SPACES_ACROSS, ceil(sqrt(count))))
    across, (width, height) = ceil(count / down), (side + gutter for side in tiles.panels[0].size)
    room = Rect(gutter, _TITLE_HEIGHT, across * width, down * height)
    size = min(_TITLE_SIZE, room.width / (len(track.title) + 1))
    title = Lettering(track.title, (gutter, _TITLE_HEIGHT / 2), size, "accent", True, "left")
    return Panel(Size(room.x + room.width, room.y + room.height), (Zone(room, (tiles,)),), (title,))


def _cards(
    deck: Sequence[Panel], names: Sequence[str], title: str, medium: Medium, report: Report
) -> Iterator[CardImages]:
    """A card that has no back gets a plain one."""
    plain = Panel(deck[0].size, (), ground="accent", outline=deck[0].outline)
    backs = list(dict.fromkeys(panel.back or plain for panel in deck))
    drawn = {
        backs[n]: face
        for n, face in _faces(backs, [title] * len(backs), _MAX_CARD_PIXELS, medium, report)
    }
    for index, front in _faces(deck, names, _MAX_CARD_PIXELS, medium, report):
        yield CardImages(front, drawn[deck[index].back or plain], deck[index].copies)


def _faces(
    panels: Sequence[Panel], names: Sequence[str], most: int, medium: Medium, report: Report
) -> Iterator[tuple[int, FaceImage]]:
    size, shape = panels[0].size, panels[0].outline
    medium = replace(medium, dpi=min(_DPI, int(most * INCH / max(size))))
    for index, image in face_images(panels, Printing(), medium, report):
        if shape != "box":
            mask = Image.new("L", image.size)
            ring = rings_of(outline(shape, Rect(0, 0, *image.size)))[0]
            ImageDraw.Draw(mask).polygon(list(ring), 255)
            image.putalpha(mask)
        panel, png = panels[index], encoded(image, compress_level=3)
        text = panel_text(panel, medium.labels).removeprefix(panel.title).strip()
        yield index, FaceImage(panel.title or names[index], text, size, png)
