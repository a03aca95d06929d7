"""A saved object for Tabletop Simulator, with the sheets of images that it names."""

import json
from collections.abc import Iterator, Sequence
from math import ceil
from urllib.parse import quote

from PIL import Image

from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.units import INCH, Rect
from kitgen.document.medium import Medium
from kitgen.problems import Report
from kitgen.writers.formats import Advance, Documents, pieces_of
from kitgen.writers.output_file import OutputFile
from kitgen.writers.rasteriser import encoded
from kitgen.writers.rasteriser import ensure_available as ensure_available
from kitgen.writers.virtual.arrangement import TABLE, arranged
from kitgen.writers.virtual.pieces import CardImages, FaceImage, VirtualPiece, pieces_in

_MAX_ACROSS, _MAX_DOWN, _MAX_PIXELS = 10, 7, 4096
_DECK_TYPES = {"box": 0, "hex": 3, "circle": 4}
_UNIT = 40  # pixels of the arrangement. A unit is about an inch, so the table is 40 by 25.
_TILE_HEIGHT, _CARD_HEIGHT = 2 * _UNIT, 3.1 * _UNIT  # at a scale of 1
_Json = dict[str, object]


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    found = {name: pieces_in(each, medium, report) for name, each in pieces_of(documents).items()}
    # All are arranged together, so that the saved objects share a scale and do not overlap.
    places = dict(arranged([each for pieces in found.values() for each in pieces], _UNIT / INCH))
    for name, pieces in found.items():
        if pieces:
            saved = _SavedObject(name, medium.base_url)
            objects = [(saved.board if p.is_fixed else saved.deck)(p, places[p]) for p in pieces]
            text = json.dumps({"ObjectStates": objects}, indent=1, ensure_ascii=False)
            yield OutputFile(f"{name}.tts.json", text.encode(errors="replace"))
            yield from saved.images
    advance(1)


class _SavedObject:
    def __init__(self, name: str, base_url: str) -> None:
        self._name, self._base_url = name, base_url.removesuffix("/")
        self.images: list[OutputFile] = []
        self._boards = self._sheets = 0

    def deck(self, pile: VirtualPiece, rect: Rect) -> _Json:
        scale = rect.height / _CARD_HEIGHT
        cards, placed = pile.cards, _placed(rect, min(scale, 1) if pile.kind == "deck" else scale)
        width, height = cards[0].front.image.size
        across = min(_MAX_ACROSS, _MAX_PIXELS // width)
        step = across * min(_MAX_DOWN, _MAX_PIXELS // height)
        sheets: dict[str, _Json] = {}
        contained: list[_Json] = []
        for start in range(0, len(cards), step):
            number = self._sheets = self._sheets + 1
            some = cards[start : start + step]
            sheet = self._sheet(some, number, across) | {"Type": _DECK_TYPES[pile.shape]}
            sheets[str(number)] = sheet
            for card_id, card in enumerate(some, 100 * number):
                own = {"CardID": card_id, "CustomDeck": {str(number): sheet}}
                one = _object("Card", card.front.name, card.front.text, placed) | own
                contained += [one] * card.copies
        if len(contained) == 1:  # a deck of one card does not load
            return contained[0] | {"Name": "CardCustom"}
        ids = [each["CardID"] for each in contained]
        held = {"DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": contained}
        return _object("DeckCustom", pile.title, "", placed) | held

    def board(self, board: VirtualPiece, rect: Rect) -> _Json:
        self._boards += 1
        face, placed = board.cards[0].front, _placed(rect, rect.height / _TILE_HEIGHT) | {"rotZ": 0}
        address = self._saved(f"board-{self._boards}.png", face.png)
        tile = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
        image = {"ImageURL": address, "ImageSecondaryURL": "", "CustomTile": tile}
        fixed = {"Locked": True, "CustomImage": image}
        return _object("Custom_Tile", face.name, face.text, placed) | fixed

    def _sheet(self, cards: Sequence[CardImages], number: int, most_across: int) -> _Json:
        across = max(min(most_across, len(cards)), 2)  # the game asks for two each way
        down = max(ceil(len(cards) / across), 2)
        backs = [card.back for card in cards]
        is_shared = len(set(map(id, backs))) == 1
        fronts = _tiled([card.front for card in cards], across, down)
        reverse = _tiled(backs[:1], 1, 1) if is_shared else _tiled(backs, across, down)
        return {
            "FaceURL": self._saved(f"faces-{number}.png", fronts),
            "BackURL": self._saved(f"backs-{number}.png", reverse),
            "NumWidth": across,
            "NumHeight": down,
            "BackIsHidden": True,
            "UniqueBack": not is_shared,
        }

    def _saved(self, label: str, content: bytes) -> str:
        self.images.append(OutputFile(f"{self._name}-tts-{label}", content))
        return f"{self._base_url}/{quote(self.images[-1].name)}"


def _placed(rect: Rect, scale: float) -> _Json:
    """Face down. The table's origin is its middle, and z runs away from the player."""
    x, y = centre_of(rect)
    at = {"posX": (x - TABLE.width / 2) / _UNIT, "posY": 1, "posZ": (TABLE.height / 2 - y) / _UNIT}
    turned = {"rotX": 0, "rotY": 180, "rotZ": 180}
    return {**at, **turned, "scaleX": scale, "scaleY": 1, "scaleZ": scale}


def _object(kind: str, name: str, text: str, placed: _Json) -> _Json:
    # The game reads square brackets as markup.
    name, text = (each.replace("[", "[\u200b") for each in (name, text))
    return {"Name": kind, "Transform": placed, "Nickname": name, "Description": text}


def _tiled(faces: Sequence[FaceImage], across: int, down: int) -> bytes:
    width, height = faces[0].image.size
    sheet = Image.new("RGB", (across * width, down * height), "white")
    for index, face in enumerate(faces):
        sheet.paste(face.image, (index % across * width, index // across * height))
    return encoded(sheet, compress_level=3)
