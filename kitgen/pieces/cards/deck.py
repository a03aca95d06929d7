"""Cards, and how they go on paper."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field, PlainValidator

from kitgen.document.components import Card, Deck
from kitgen.document.geometry.outlines import OutlineName
from kitgen.document.geometry.units import MM, Size, parse_length
from kitgen.document.tree import Panel, Paragraph, Printing
from kitgen.pieces.cards.backs import back_of
from kitgen.pieces.cards.card_frame import CardFrame
from kitgen.pieces.cards.cut import CARD_SIZES, Cut, parse_card_size
from kitgen.pieces.cards.dealing import dealt
from kitgen.pieces.cards.faces import FaceSpec, cards_of
from kitgen.pieces.cards.values import ValueChoice
from kitgen.pieces.piece import Content, PieceSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import InvalidValueError, refusal
from kitgen.sources.config.specs import AnyCase, Length, Spec, Template
from kitgen.sources.files import title_from

_MAX_OFFSET = 20 * MM


def _offset(value: object) -> tuple[float, float]:
    parts = value if isinstance(value, list) else re.split(r"\s*[,;]\s*", str(value).strip())
    if len(parts) != 2:
        raise InvalidValueError(f'"{value}" is not two lengths', "Give right and down: 0.5mm,-1mm.")
    x, y = (parse_length(str(p).lstrip("+-")) * (-1 if str(p)[:1] == "-" else 1) for p in parts)
    if max(abs(x), abs(y)) > _MAX_OFFSET:
        what = f'"{value}" is more than any printer is out'
        raise InvalidValueError(what, f"Give {_MAX_OFFSET / MM:g}mm or less each way.")
    return x, y


class PrintingSpec(Spec):
    layout: Annotated[Literal["sheets", "single"], AnyCase] = "sheets"
    backs: Annotated[Literal["long-edge", "short-edge", "fold", "none"], AnyCase] = "long-edge"
    bleed: Length = 0
    gutter: Length = 0
    margin: Length | None = None
    safe_margin: Length = 0
    marks: bool = True
    offset: Annotated[tuple[float, float], PlainValidator(_offset, str | list[str | int])] = Field(
        default_factory=lambda: (0, 0)
    )

    def over(self, printing: Printing) -> Printing:
        """These settings, and those of `printing` for whatever was not given."""
        return replace(printing, **{key: getattr(self, key) for key in self.model_fields_set})


class DeckSpec(PieceSpec):
    part_kind = "sheets"

    size: Annotated[Size, PlainValidator(parse_card_size, str)] = Field(
        default_factory=lambda: CARD_SIZES["poker"]
    )
    shape: Annotated[OutlineName, AnyCase] = "box"
    printing: PrintingSpec = Field(default_factory=PrintingSpec)
    values: list[Template] | None = None
    cards: Annotated[list[FaceSpec], Field(min_length=1)]

    def content(self, scope: Scope, title: str) -> Content:
        printing = scope.shared.printing(self.printing.over(Printing()))
        sheets, cards = dealt(self.made(scope, printing.bleed), printing, self.source("size"))
        deck = Deck(scope.component_id(), title, scope.handout.seat, cards, self.values is not None)
        return (sheets,), (deck,) if cards else ()

    def made(self, scope: Scope, bleed: float = 0) -> Iterator[Card]:
        if self.shape != "box" and "size" not in self.model_fields_set:
            what = f'a deck of the shape "{self.shape}" needs a size'
            raise refusal(what, 'Add one, such as "size: 60mm".', self.source("shape"))
        choice = None if self.values is None else ValueChoice(self.values)
        cards = cards_of(self.cards, Cut.of(self.size, self.shape, bleed), scope, choice)
        if scope.medium.theme.emblem and not any(face.zones or face.back for face in self.cards):
            back = self._usual_back(scope)
            cards = (replace(c, panel=replace(c.panel, back=c.panel.back or back)) for c in cards)
        # A seat's copy may lack the only cards that have a value.
        return choice.checked(cards) if choice and scope.audience.reader is None else cards

    def _usual_back(self, scope: Scope) -> Panel:
        """The game's title, unless it must be told from another deck's."""
        shared = scope.shared
        is_alone, own = (
            len(shared.decks) == 1,
            scope.text(self.title) or title_from(Path(scope.path[-1])),
        )
        words = (Paragraph((shared.game_title if is_alone else own,)),)
        return back_of(
            CardFrame(self.size, self.shape, scope.medium.theme),
            words,
            scope.medium.icons,
            self.source(),
        )
