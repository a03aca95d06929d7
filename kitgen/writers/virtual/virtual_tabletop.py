"""A game for VirtualTabletop: a zip of its widgets and their images."""

import json
import zlib
from collections.abc import Iterator, Sequence

from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import Medium
from kitgen.document.words.labels import Labels
from kitgen.problems import Report, Source, refusal
from kitgen.writers.formats import Advance, Documents, pieces_of
from kitgen.writers.output_file import OutputFile, zipped
from kitgen.writers.rasteriser import encoded
from kitgen.writers.rasteriser import ensure_available as ensure_available
from kitgen.writers.virtual.arrangement import DeckPlace, arranged_for_play
from kitgen.writers.virtual.pieces import FaceImage, VirtualPiece, pieces_in

_VERSION = 8  # the server brings older files up to date, and refuses newer ones
_MAX_SCALE = 5 / MM  # pixels
_MAX_ASSET, _MAX_STATE = 10 * 2**20, 20 * 2**20
_HOLDER = {"type": "holder", "dropOffsetX": 0, "dropOffsetY": 0}
_BACK, _FRONT = 0, 1
_PRIVATE = {
    "childrenPerOwner": True,
    "hidePlayerCursors": True,
    "onEnter": {"activeFace": _FRONT},
    "onLeave": {"activeFace": _BACK},  # or all would see a card that is dragged out
}
_HAND_STEP, _TYPE_SIZE = 40, 14
_Json = dict[str, object]


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    pieces = [p for each in pieces_of(documents).values() for p in pieces_in(each, medium, report)]
    advance(1)
    if pieces:
        name, first = next(iter(documents.items()))
        content = _Room(pieces, medium.labels).zipped(documents.get("kit", first).title)
        yield OutputFile("kit.vtt" if first.bundles[0].origin else f"{name}.vtt", content)


class _Room:
    def __init__(self, pieces: Sequence[VirtualPiece], labels: Labels) -> None:
        self._labels = labels
        self._widgets: dict[str, _Json] = {}
        self._assets: dict[str, bytes] = {}
        table = arranged_for_play(pieces, _MAX_SCALE)
        for number, (piece, rect) in enumerate(table.pieces, 1):
            if piece.is_fixed:
                face = piece.cards[0].front
                about = {"name": face.name, "description": face.text, "image": self._asset(face)}
                self._place(f"board-{number}", rect, movable=False, layer=-4, **about)
            else:
                self._add_pile(piece, number, rect)
        for number, (deck, place) in enumerate(table.decks, len(table.pieces) + 1):
            self._add_pile(deck, number, place.draw.pile)
            self._add_words("label", f"title-{number}", place.caption, deck.title, place.scale)
            if deck.is_drawn_from:
                self._add_discards_and_buttons(deck, number, place)
        if table.hand:
            step = round(_HAND_STEP * table.decks[0][1].scale)
            self._place("hand", table.hand, **_HOLDER, **_PRIVATE, stackOffsetX=step)
            self._name_holder("hand", table.hand, labels.virtual_hand, 1)

    def zipped(self, title: str) -> bytes:
        meta = {"version": _VERSION, "info": {"name": title}}
        state = json.dumps({"_meta": meta, **self._widgets}).encode()
        if len(state) >= _MAX_STATE:
            what = "there are more cards than VirtualTabletop loads"
            raise refusal(what, "Build fewer decks with --only.", Source("--format"))
        return zipped({"0.json": state, **self._assets})

    def _add_pile(self, deck: VirtualPiece, number: int, rect: Rect) -> None:
        """RECALL finds a holder's cards through the deck that is its child."""
        name, holder = f"deck-{number}", f"pile-{number}"
        self._add_holder(holder, rect, name, face=_BACK)
        size = {key: self._widgets[holder][key] for key in ("width", "height")}
        kinds = {
            f"card-{index}": {
                "face": self._asset(card.front),
                "back": self._asset(card.back),
                "name": card.front.name,
                "text": card.front.text,
            }
            for index, card in enumerate(deck.cards, 1)
        }
        image = {"type": "image", "x": 0, "y": 0, "color": "transparent", **size}
        faces = [
            {"objects": [image | {"dynamicProperties": {"value": s}}]} for s in ("back", "face")
        ]
        looks = {"cardDefaults": {**size, "enlarge": 3}, "faceTemplates": faces}
        self._add(name, type="deck", parent=holder, cardTypes=kinds, **looks)
        parent, below = holder, deck.count
        if deck.count > 1:  # the program dissolves a pile of one
            parent = f"{holder}-cards"
            self._add(parent, type="pile", parent=holder, x=0, y=0, **size)
        for kind, card in zip(kinds, deck.cards, strict=True):
            for copy in range(1, card.copies + 1):
                own = {"deck": name, "cardType": kind, "parent": parent, "z": below}
                self._add(f"{name}-{kind}-{copy}", type="card", x=0, y=0, **own)
                below -= 1

    def _add_discards_and_buttons(self, deck: VirtualPiece, number: int, place: DeckPlace) -> None:
        draw, discards, labels = f"pile-{number}", f"discards-{number}", self._labels
        self._add_holder(discards, place.discards.pile, f"deck-{number}", face=_FRONT)
        self._name_holder(discards, place.discards.pile, labels.virtual_discards, place.scale)
        shuffle = [
            {"func": "FLIP", "holder": draw, "face": _BACK},
            {"func": "SHUFFLE", "holder": draw},
        ]
        self._widgets[draw]["gameStartRoutine"] = shuffle
        recall = {"func": "RECALL", "holder": draw}
        # The word for "all" has changed between versions, and a number has not.
        put_back = {"func": "MOVE", "from": discards, "to": draw, "count": deck.count}
        for key, column, text, gather in (
            (f"recall-{number}", place.draw, labels.virtual_recall, recall),
            (f"reshuffle-{number}", place.discards, labels.virtual_reshuffle, put_back),
        ):
            self._add_words("button", key, column.button, text, place.scale)
            self._widgets[key] |= {"clickRoutine": [gather, *shuffle], "borderRadius": 8}

    def _add_holder(self, key: str, rect: Rect, deck: str, face: int) -> None:
        takes = {"type": "card", "deck": deck}
        self._place(key, rect, **_HOLDER, dropTarget=takes, onEnter={"activeFace": face})

    def _name_holder(self, holder: str, rect: Rect, name: str, scale: float) -> None:
        """Across its middle, until cards cover it."""
        line = _TYPE_SIZE * 1.3 * scale
        middle = Rect(0, (rect.height - line) / 2, rect.width, 2 * line)
        self._add_words("label", key := f"{holder}-title", middle, name, scale)
        self._widgets[key]["parent"] = holder

    def _add_words(self, kind: str, key: str, rect: Rect, text: str, scale: float) -> None:
        css = f"font-size: {_TYPE_SIZE * scale:.1f}px"
        self._place(key, rect, type=kind, text=text, css=css)

    def _place(self, key: str, rect: Rect, **more: object) -> None:
        self._add(key, **{name: round(length) for name, length in rect._asdict().items()}, **more)

    def _add(self, key: str, **properties: object) -> None:
        self._widgets[key] = {"id": key, **properties}

    def _asset(self, face: FaceImage) -> str:
        """The server names a file by its CRC-32, as a signed number, and its length."""
        content = face.png if len(face.png) < _MAX_ASSET else encoded(face.image, "JPEG")
        check = int.from_bytes(zlib.crc32(content).to_bytes(4), signed=True)
        self._assets[name := f"assets/{check}_{len(content)}"] = content
        return f"/{name}"
