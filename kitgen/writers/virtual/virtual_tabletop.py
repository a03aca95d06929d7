"""A game for VirtualTabletop: a zip of its widgets and their images."""

import json
import zlib
from collections.abc import Iterator, Sequence

from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import Medium
from kitgen.problems import Report, Source, refusal
from kitgen.writers.formats import Advance, Documents, pieces_of
from kitgen.writers.output_file import OutputFile, zipped
from kitgen.writers.rasteriser import encoded
from kitgen.writers.rasteriser import ensure_available as ensure_available
from kitgen.writers.virtual.arrangement import HAND, arranged
from kitgen.writers.virtual.pieces import FaceImage, VirtualPiece, pieces_in

_VERSION = 8  # the server brings older files up to date, and refuses newer ones
_MAX_SCALE = 5 / MM  # pixels
_MAX_ASSET, _MAX_STATE = 10 * 2**20, 20 * 2**20
_HOLDER = {"type": "holder", "dropOffsetX": 0, "dropOffsetY": 0}
_Json = dict[str, object]


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    pieces = [p for each in pieces_of(documents).values() for p in pieces_in(each, medium, report)]
    advance(1)
    if pieces:
        name, first = next(iter(documents.items()))
        content = _Room(pieces).zipped(documents.get("kit", first).title)
        yield OutputFile("kit.vtt" if first.bundles[0].origin else f"{name}.vtt", content)


class _Room:
    def __init__(self, pieces: Sequence[VirtualPiece]) -> None:
        self._widgets: dict[str, _Json] = {}
        self._assets: dict[str, bytes] = {}
        for number, (piece, rect) in enumerate(arranged(pieces, _MAX_SCALE), 1):
            if piece.is_fixed:
                face = piece.cards[0].front
                about = {"name": face.name, "description": face.text, "image": self._asset(face)}
                self._add(f"board-{number}", rect, movable=False, layer=-4, **about)
            else:
                self._add_pile(piece, number, rect)
        if any(piece.kind == "deck" for piece in pieces):
            turning = {"onEnter": {"activeFace": 1}, "childrenPerOwner": True}
            self._add("hand", HAND, **_HOLDER, stackOffsetX=40, **turning)

    def zipped(self, title: str) -> bytes:
        meta = {"version": _VERSION, "info": {"name": title}}
        state = json.dumps({"_meta": meta, **self._widgets}).encode()
        if len(state) >= _MAX_STATE:
            what = "there are more cards than VirtualTabletop loads"
            raise refusal(what, "Build fewer decks with --only.", Source("--format"))
        return zipped({"0.json": state, **self._assets})

    def _add_pile(self, deck: VirtualPiece, number: int, rect: Rect) -> None:
        name, pile = f"deck-{number}", f"pile-{number}"
        size = {"width": round(rect.width), "height": round(rect.height)}
        self._add(pile, rect, **_HOLDER, onEnter={"activeFace": 0})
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
        self._widgets[name] = {"id": name, "type": "deck", "parent": pile, "cardTypes": kinds}
        self._widgets[name] |= {"cardDefaults": {**size, "enlarge": 3}, "faceTemplates": faces}
        for kind, card in zip(kinds, deck.cards, strict=True):
            for copy in range(1, card.copies + 1):
                own = {"id": f"{name}-{kind}-{copy}", "type": "card", "deck": name, "parent": pile}
                self._widgets[own["id"]] = {**own, "cardType": kind, "x": 0, "y": 0}

    def _add(self, key: str, rect: Rect, **more: object) -> None:
        place = {name: round(length) for name, length in rect._asdict().items()}
        self._widgets[key] = {"id": key, **place, **more}

    def _asset(self, face: FaceImage) -> str:
        """The server names a file by its CRC-32, as a signed number, and its length."""
        content = face.png if len(face.png) < _MAX_ASSET else encoded(face.image, "JPEG")
        check = int.from_bytes(zlib.crc32(content).to_bytes(4), signed=True)
        self._assets[name := f"assets/{check}_{len(content)}"] = content
        return f"/{name}"
