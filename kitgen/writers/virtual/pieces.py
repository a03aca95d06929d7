"""A document's decks and boards as images, each with its name and its text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO

from PIL import Image, ImageDraw

from kitgen.document.geometry import rings_of
from kitgen.document.labels import filled
from kitgen.document.medium import Medium
from kitgen.document.outlines import outline
from kitgen.document.tree import Board, Document, Panel, Printing, Sheets
from kitgen.document.units import INCH, Rect, Size
from kitgen.problems import Problem, Report, Source
from kitgen.writers.linear.panel_text import panel_text
from kitgen.writers.rasteriser import encoded, face_images

_DPI = 200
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
class Pieces:
    title: str
    cards: Sequence[Card]
    boards: Sequence[Face]
    shape: str = "box"


def pieces_in(document: Document, medium: Medium, report: Report) -> Pieces | None:
    """Those of the first table."""
    runs = [n for part in document.bundles[0].parts for n in part.body if isinstance(n, Sheets)]
    decks = [sheets.panels for sheets in runs if sheets.printing and sheets.panels]
    boards = [p for sheets in runs if not sheets.printing for p in sheets.panels if _is_board(p)]
    if not (decks or boards):
        return None
    if len(document.bundles) > 1:
        what = "a virtual table is made for the first table alone"
        report.add(Problem(what, "Choose another with --table.", Source("--tables"), warning=True))
    cards = [card for deck in decks for card in _cards(deck, document.title, medium, report)]
    faces = [
        face
        for board in boards
        for _, face in _faces([board], [board.tab or document.title], medium, report)
    ]
    return Pieces(document.title, cards, faces, decks[0][0].outline if decks else "box")


def nothing_to_show(name: str) -> Problem:
    what = f"nothing here has a deck or a board, so there is no {name} file"
    return Problem(what, "Leave that format out.", Source("--format"), warning=True)


def _is_board(panel: Panel) -> bool:
    return any(isinstance(block, Board) for zone in panel.zones for block in zone.blocks)


def _cards(deck: Sequence[Panel], title: str, medium: Medium, report: Report) -> Iterator[Card]:
    """A card that has no back gets a plain one."""
    plain = Panel(deck[0].size, (), ground="accent", outline=deck[0].outline)
    backs = list(dict.fromkeys(panel.back or plain for panel in deck))
    drawn = {backs[n]: face for n, face in _faces(backs, [title] * len(backs), medium, report)}
    names = [filled(medium.labels.card_number, number=n + 1) for n in range(len(deck))]
    for index, front in _faces(deck, names, medium, report):
        yield Card(front, drawn[deck[index].back or plain], deck[index].copies)


def _faces(
    panels: Sequence[Panel], names: Sequence[str], medium: Medium, report: Report
) -> Iterator[tuple[int, Face]]:
    size, shape = panels[0].size, panels[0].outline
    most = _MAX_BOARD_PIXELS if _is_board(panels[0]) else _MAX_CARD_PIXELS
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
