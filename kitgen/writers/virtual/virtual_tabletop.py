"""A game for VirtualTabletop: a zip of its widgets and their images."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from math import ceil, sqrt

from kitgen.document.medium import Medium
from kitgen.problems import Report, Source, refusal
from kitgen.writers.formats import Advance, Documents, pieces_of
from kitgen.writers.output_file import OutputFile
from kitgen.writers.rasteriser import encoded
from kitgen.writers.rasteriser import ensure_available as ensure_available
from kitgen.writers.virtual.pieces import Face, Pile, nothing_to_show, pieces_in

_VERSION = 8  # the server brings older files up to date, and refuses newer ones
_TABLE_WIDTH, _TABLE_HEIGHT, _CARD_HEIGHT, _GAP = 1600, 1000, 160, 12
_MAX_ASSET, _MAX_STATE = 10 * 2**20, 20 * 2**20
_Json = dict[str, object]


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    found = {n: pieces_in(each, medium, report) for n, each in pieces_of(documents).items()}
    pieces = {name: each for name, each in found.items() if each}
    advance(1)
    if not pieces:
        report.add(nothing_to_show("VirtualTabletop"))
        return
    room, name = _Room(), next(iter(documents))
    room.add_boards([board for each in pieces.values() for board in each.boards])
    room.add_decks([pile for each in pieces.values() for pile in each.piles])
    origin = documents[name].bundles[0].origin
    title = documents.get("kit", documents[name]).title
    yield OutputFile("kit.vtt" if origin else f"{name}.vtt", room.zipped(title))


class _Room:
    """Boards fill the table, above a row of piles and the hand."""

    def __init__(self) -> None:
        self._widgets: dict[str, _Json] = {}
        self._assets: dict[str, bytes] = {}

    def add_boards(self, boards: Sequence[Face]) -> None:
        across = ceil(sqrt(len(boards))) or 1
        width = _TABLE_WIDTH / across
        height = (_TABLE_HEIGHT - _CARD_HEIGHT - 2 * _GAP) / (ceil(len(boards) / across) or 1)
        for index, board in enumerate(boards):
            scale = min((width - _GAP) / board.size.width, (height - _GAP) / board.size.height)
            wide, tall = (side * scale for side in board.size)
            x, y = (index % across + 0.5) * width - wide / 2, index // across * height + _GAP
            about = {"name": board.name, "description": board.text, "image": self._asset(board)}
            self._add(f"board-{index + 1}", (x, y, wide, tall), movable=False, layer=-4, **about)

    def add_decks(self, decks: Sequence[Pile]) -> None:
        x, y = _GAP, _TABLE_HEIGHT - _CARD_HEIGHT - _GAP - 8
        for number, deck in enumerate(decks, 1):
            size = deck.cards[0].front.size
            width, height = (round(side * _CARD_HEIGHT / max(size)) for side in size)
            pile = f"pile-{number}"
            self._add(pile, (x, y, width + 8, height + 8), type="holder", onEnter={"activeFace": 0})
            self._add_cards(deck, f"deck-{number}", pile, {"width": width, "height": height})
            x += width + 8 + _GAP
        if decks:
            hand = x, y, max(_TABLE_WIDTH - x - _GAP, 300), _CARD_HEIGHT + 8
            spread = {"stackOffsetX": 40, "dropOffsetX": 4, "dropOffsetY": 4}
            turning = {"onEnter": {"activeFace": 1}, "childrenPerOwner": True}
            self._add("hand", hand, type="holder", **spread, **turning)

    def zipped(self, title: str) -> bytes:
        meta = {"version": _VERSION, "info": {"name": title}}
        state = json.dumps({"_meta": meta, **self._widgets}).encode()
        if len(state) >= _MAX_STATE:
            what = "there are more cards than VirtualTabletop loads"
            raise refusal(what, "Build fewer decks with --only.", Source("--format"))
        with zipfile.ZipFile(file := BytesIO(), "w") as archive:
            for name, content in {"0.json": state, **self._assets}.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated
        return file.getvalue()

    def _add_cards(self, deck: Pile, name: str, pile: str, size: dict[str, int]) -> None:
        kinds = {
            f"card-{number}": {
                "face": self._asset(card.front),
                "back": self._asset(card.back),
                "name": card.front.name,
                "text": card.front.text,
            }
            for number, card in enumerate(deck.cards, 1)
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
                self._widgets[own["id"]] = {**own, "cardType": kind, "x": 4, "y": 4}

    def _add(self, key: str, rect: Sequence[float], **more: object) -> None:
        place = dict(zip(("x", "y", "width", "height"), map(round, rect), strict=True))
        self._widgets[key] = {"id": key, **place, **more}

    def _asset(self, face: Face) -> str:
        """The server names a file by its CRC-32, as a signed number, and its length."""
        content = face.png if len(face.png) < _MAX_ASSET else encoded(face.image, "JPEG")
        check = int.from_bytes(zlib.crc32(content).to_bytes(4), signed=True)
        self._assets[name := f"assets/{check}_{len(content)}"] = content
        return f"/{name}"
