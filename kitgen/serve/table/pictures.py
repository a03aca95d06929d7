"""Cards and boards as images, at addresses that tell nothing and that only one seat has."""

import secrets
from dataclasses import replace
from functools import lru_cache
from threading import Lock

from starlette.exceptions import HTTPException
from starlette.responses import Response

from kitgen.document.board import Board
from kitgen.document.geometry.units import INCH
from kitgen.document.tree import Printing
from kitgen.game.load import Game
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.problems import KitError, Report
from kitgen.serve.assets import render_template
from kitgen.systems.view import Picture
from kitgen.writers.rasteriser import encoded, face_images

_CARD_PIXELS, _BOARD_PIXELS = 760, 1600  # along the longer side
_LETTER, _MIN_EMS = 0.56, 2.2  # the width of a letter, and the least of a cell
_KEPT = {"Cache-Control": "private, max-age=86400, immutable"}
_ONE_AT_A_TIME = Lock()  # which PDFium requires


class ShownPictures:
    """Those that one seat's page has shown."""

    def __init__(self) -> None:
        self._names: dict[Picture, str] = {}
        self._pictures: dict[str, Picture] = {}

    def address_of(self, picture: Picture) -> str:
        if picture not in self._names:
            self._pictures[name := secrets.token_hex(8)] = picture
            self._names[picture] = name
        return f"pictures/{self._names[picture]}"

    def response(self, file: str, game: Game) -> Response:
        name, _, kind = file.partition(".")
        picture = self._pictures.get(name)
        if picture and picture.board and kind == "css":
            return Response(_placing(name, picture.board), 200, _KEPT, "text/css")
        with _ONE_AT_A_TIME:
            if picture and kind == "webp" and (image := _drawn(picture, game)):
                return Response(image, 200, _KEPT, "image/webp")
        raise HTTPException(404, "This seat has no such picture.")


@lru_cache(maxsize=500)
def _drawn(picture: Picture, game: Game) -> bytes:
    """Nothing, if it cannot be printed. The page has its name all the same."""
    medium = prepare_job(OutputOptions(formats=["png"]), game.look).medium
    pixels = _BOARD_PIXELS if picture.board else _CARD_PIXELS
    medium = replace(medium, dpi=max(round(pixels * INCH / max(picture.panel.size)), 1))
    try:
        _, image = next(face_images([picture.panel], Printing(marks=False), medium, Report()))
    except KitError:
        return b""
    return encoded(image, "WEBP", quality=85)


def _placing(name: str, board: Board) -> str:
    """A style sheet, since the page's policy allows no style attribute."""
    (width, height), margins = board.outer_size, board.margins
    places = [
        (
            (margins.left + box.x) / width,
            (margins.top + box.y) / height,
            box.width / width,
            box.height / height,
        )
        for box in (space.site.bounds for space in board.spaces)
    ]
    narrowest = min(place[2] for place in places)
    # The page sets a cell's words itself, at one size for the board, and whole if it can.
    texts = (space.contents.spoken for space in board.spaces if not space.contents.text)
    letters = max((len(word) for text in texts for word in text.split()), default=0)
    return render_template(
        "spaces.css",
        picture=name,
        places=places,
        across=1 / narrowest,
        ratio=width / height,
        ems=max(letters * _LETTER, _MIN_EMS),
    )
