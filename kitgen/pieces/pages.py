"""Running text from a Markdown file: a rulebook, or a sheet to hand out."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from kitgen.document.medium import LEAST_TYPE
from kitgen.document.tree import Blocks, Heading, Layout, Section
from kitgen.pieces.insets import CountersSpec, TiersSpec, TrackSpec
from kitgen.pieces.piece import PieceSpec
from kitgen.pieces.scope import Scope
from kitgen.sources.specs import AnyCase, Template

Inset = Annotated[TrackSpec | CountersSpec | TiersSpec, Field(discriminator="kind")]


class SheetSpec(PieceSpec):
    layout: ClassVar[Layout] = "handout"

    file: Template
    size: Annotated[float, Field(ge=LEAST_TYPE, le=36)] = 12
    insets: dict[str, Inset] = Field(default_factory=dict)

    def text_size(self) -> float:
        return self.size

    def body(self, scope: Scope) -> Blocks:
        insets = {name: inset.compose(scope) for name, inset in self.insets.items()}
        blocks = scope.given(**insets).blocks(scope.templates.file(self.file))
        if any(isinstance(block, Section) for block in blocks):
            return blocks
        return (Section(Heading((scope.text(self.title) or self.file,)), blocks),)


class RulebookSpec(SheetSpec):
    layout = "book"

    per: Annotated[Literal["table", "game", "room"], AnyCase] = "game"
