"""A document's decks and boards as images, each with its name and its text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from math import ceil

from msgspec import structs
from PIL import Image, ImageDraw

from kitgen.document.components import CounterSet, Deck, PlayingBoard
from kitgen.document.geometry import rings_of
from kitgen.document.labels import filled
from kitgen.document.medium import Medium
from kitgen.document.outlines import outline
from kitgen.document.tree import Document, Panel, Printing, Tiles, Zone
from kitgen.document.units import INCH, Rect, Size
from kitgen.problems import Problem, Report, Source
from kitgen.writers.linear.panel_text import panel_text
from kitgen.writers.rasteriser import encoded, face_images

_DPI = 200
_MAX_SPACES_ACROSS = 10
_MAX_BOARD_PIXELS, _MAX_CARD_PIXELS = 4096, 1000  # along a side


@dataclass(frozen=True)
class Face:
    """`png` is clear outside a round or six-sided cut."""

    name: str
    text: str
    size: Size
    png: bytes

    @property
    def image(self) -> Image.Image:
        return Image.open(BytesIO(self.png))


@dataclass(frozen=True)
class Card:
    front: Face
    back: Face
    copies: int


@dataclass(frozen=True)
class Pile:
    """A deck, or a set of counters."""

    title: str
    cards: Sequence[Card]
    shape: str


@dataclass(frozen=True)
class Pieces:
    piles: list[Pile]
    boards: list[Face]


def pieces_in(document: Document, medium: Medium, report: Report) -> Pieces | None:
    """Those of the first table. A track is a small board."""
    pieces = Pieces([], [])
    for each in (each for part in document.bundles[0].parts for each in part.components):
        if isinstance(each, Deck):
            panels = [card.panel for card in each.cards]
        elif isinstance(each, CounterSet):
            panels = [structs.replace(panel, back=panel) for panel in each.tiles.panels]
        else:
            panel = each.panel if isinstance(each, PlayingBoard) else _in_rows(each.tiles)
            faces = _faces([panel], [each.title], _MAX_BOARD_PIXELS, medium, report)
            pieces.boards.extend(face for _, face in faces)
            continue
        cards = list(_cards(panels, each.title, medium, report))
        pieces.piles.append(Pile(each.title, cards, panels[0].outline))
    if not (pieces.piles or pieces.boards):
        return None
    if len(document.bundles) > 1:
        what = "a virtual table is made for the first table alone"
        report.add(Problem(what, "Choose another with --table.", Source("--tables"), warning=True))
    return pieces


def nothing_to_show(name: str) -> Problem:
    what = f"nothing here has a deck, a board, a track or counters, so there is no {name} file"
    return Problem(what, "Leave that format out.", Source("--format"), warning=True)


def _in_rows(tiles: Tiles) -> Panel:
    across = min(len(tiles.panels), _MAX_SPACES_ACROSS)
    width, height = (side + tiles.gutter for side in tiles.panels[0].size)
    size = Size(
        across * width + tiles.gutter, ceil(len(tiles.panels) / across) * height + tiles.gutter
    )
    room = Rect(tiles.gutter, tiles.gutter, *(side - tiles.gutter for side in size))
    return Panel(size, (Zone(room, (tiles,)),))


def _cards(deck: Sequence[Panel], title: str, medium: Medium, report: Report) -> Iterator[Card]:
    """A card that has no back gets a plain one."""
    plain = Panel(deck[0].size, (), ground="accent", outline=deck[0].outline)
    backs = list(dict.fromkeys(panel.back or plain for panel in deck))
    drawn = {
        backs[n]: face
        for n, face in _faces(backs, [title] * len(backs), _MAX_CARD_PIXELS, medium, report)
    }
    names = [filled(medium.labels.card_number, number=n + 1) for n in range(len(deck))]
    for index, front in _faces(deck, names, _MAX_CARD_PIXELS, medium, report):
        yield Card(front, drawn[deck[index].back or plain], deck[index].copies)


def _faces(
    panels: Sequence[Panel], names: Sequence[str], most: int, medium: Medium, report: Report
) -> Iterator[tuple[int, Face]]:
    size, shape = panels[0].size, panels[0].outline
    medium = replace(medium, dpi=min(_DPI, int(most * INCH / max(size))))
    for index, image in face_images(panels, Printing(), medium, report):
        if shape != "box":
            mask = Image.new("L", image.size)
            ring = rings_of(outline(shape, Rect(0, 0, *image.size)))[0]
            ImageDraw.Draw(mask).polygon(list(ring), 255)
            image.putalpha(mask)
        panel = panels[index]
        text = panel_text(panel, medium.labels).removeprefix(panel.title).strip()
        yield index, Face(panel.title or names[index], text, size, encoded(image, compress_level=3))
