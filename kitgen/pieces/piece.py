"""What every kind of piece has."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import PlainValidator

from kitgen.document.components import Component
from kitgen.document.medium import Paper, parse_paper
from kitgen.document.tree import Blocks, Part, PartKind, Sheets
from kitgen.pieces.scope import Scope
from kitgen.sources.config.specs import AnyCase, Spec, Template

Content = tuple[Blocks | tuple[Sheets, ...], tuple[Component, ...]]


class PieceSpec(Spec):
    part_kind: ClassVar[PartKind]

    kind: str
    title: Template | None = None
    summary: str = ""  # what it is for, in the kit's index
    # A "game" piece is composed once, with no setup, and every table gets a copy. A "room" piece
    # is made only for several tables, and opens their kit.
    per: Annotated[Literal["table", "game", "room"], AnyCase] = "table"
    paper: Annotated[Paper | None, PlainValidator(lambda text: parse_paper(str(text)), str)] = None
    seat: Template | None = None  # whose it is, so that no other seat's kit has it

    @abstractmethod
    def content(self, scope: Scope, title: str) -> Content: ...

    def compose(self, scope: Scope, name: str, imprint: str) -> Part:
        title = scope.text(self.title) or f"{scope.shared.game_title}: {name}"
        body, components = self.content(replace(scope, paper=self.paper), title)
        return Part(
            title,
            imprint,
            body,
            self.part_kind,
            name,
            source=self.source(),
            paper=self.paper,
            components=components,
        )
