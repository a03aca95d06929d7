"""A saved object for Tabletop Simulator, with the sheets of images that it names."""

import json
from collections.abc import Iterator, Sequence
from math import ceil
from urllib.parse import quote

from PIL import Image

from kitgen.document.medium import Medium
from kitgen.document.units import INCH
from kitgen.problems import Report
from kitgen.writers.formats import Advance, Documents, pieces_of
from kitgen.writers.output_file import OutputFile
from kitgen.writers.rasteriser import encoded
from kitgen.writers.rasteriser import ensure_available as ensure_available
from kitgen.writers.virtual.pieces import Card, Face, Pile, nothing_to_show, pieces_in

_MAX_ACROSS, _MAX_DOWN, _MAX_PIXELS = 10, 7, 4096
_DECK_TYPES = {"box": 0, "hex": 3, "circle": 4}
_PILES_APART = 4  # units
_Json = dict[str, object]


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    is_empty = True
    for name, document in pieces_of(documents).items():
        if pieces := pieces_in(document, medium, report):
            saved = _SavedObject(name, medium.base_url)
            objects = [*map(saved.deck, pieces.piles), *saved.boards(pieces.boards)]
            text = json.dumps({"ObjectStates": objects}, indent=1, ensure_ascii=False)
            yield OutputFile(f"{name}.tts.json", text.encode(errors="replace"))
            yield from saved.images
            is_empty = False
        advance(1 / len(documents))
    if is_empty:
        report.add(nothing_to_show("Tabletop Simulator"))


class _SavedObject:
    def __init__(self, name: str, base_url: str) -> None:
        self._name, self._base_url = name, base_url.removesuffix("/")
        self.images: list[OutputFile] = []
        self._piles = self._sheets = 0

    def deck(self, pile: Pile) -> _Json:
        cards, placed = pile.cards, {"posZ": -_PILES_APART * self._piles}
        self._piles += 1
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
                contained += [_object("Card", card.front.name, card.front.text) | own] * card.copies
        if len(contained) == 1:  # a deck of one card does not load
            return contained[0] | _object(
                "CardCustom", cards[0].front.name, cards[0].front.text, **placed
            )
        ids = [each["CardID"] for each in contained]
        held = {"DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": contained}
        return _object("DeckCustom", pile.title, "", **placed) | held

    def boards(self, boards: Sequence[Face]) -> Iterator[_Json]:
        """A tile is two units high at a scale of 1, and a unit is about an inch."""
        x = 0.0
        for number, board in enumerate(boards, 1):
            width, height = (side / INCH for side in board.size)
            address = self._saved(f"board-{number}.png", board.png)
            tile = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
            placed = {"posX": x, "rotZ": 0, "scaleX": height / 2, "scaleZ": height / 2}
            yield _object("Custom_Tile", board.name, board.text, **placed) | {
                "Locked": True,
                "CustomImage": {"ImageURL": address, "ImageSecondaryURL": "", "CustomTile": tile},
            }
            x += width + 1

    def _sheet(self, cards: Sequence[Card], number: int, most_across: int) -> _Json:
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


def _object(kind: str, name: str, text: str, **placed: float) -> _Json:
    transform = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    transform |= {"scaleX": 1, "scaleY": 1, "scaleZ": 1}
    # The game reads square brackets as markup.
    name, text = (each.replace("[", "[\u200b") for each in (name, text))
    return {"Name": kind, "Transform": transform | placed, "Nickname": name, "Description": text}


def _tiled(faces: Sequence[Face], across: int, down: int) -> bytes:
    width, height = faces[0].image.size
    sheet = Image.new("RGB", (across * width, down * height), "white")
    for index, face in enumerate(faces):
        sheet.paste(face.image, (index % across * width, index // across * height))
    return encoded(sheet, compress_level=3)
