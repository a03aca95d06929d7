"""Cards, imposed on sheets with cut marks."""

from typing import Annotated

from pydantic import Field, PlainValidator

from kitgen.document.tree import Sheets
from kitgen.document.units import INCH, Size, parse_size
from kitgen.pieces.faces import FaceSpec, panels
from kitgen.pieces.piece import PieceSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import suggest

CARD_SIZES = {"poker": Size(2.5 * INCH, 3.5 * INCH)}


def parse_card_size(value: object) -> Size:
    text = str(value).strip().lower()
    if text[:1].isdigit():
        return parse_size(text)
    if text not in CARD_SIZES:
        cure = f"{suggest(text, CARD_SIZES)} A measure works too: 63x88mm."
        raise ValueError(f'"{value}" is not a card size. {cure}')
    return CARD_SIZES[text]


class DeckSpec(PieceSpec):
    layout = "sheets"

    size: Annotated[Size, PlainValidator(parse_card_size)] = CARD_SIZES["poker"]
    cards: Annotated[list[FaceSpec], Field(min_length=1)]

    def body(self, scope: Scope) -> tuple[Sheets, ...]:
        return (Sheets(tuple(panels(self.cards, self.size, scope)), source=self.source("size")),)
