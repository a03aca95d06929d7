"""What every kind of piece has."""

from abc import abstractmethod
from typing import ClassVar

from kitgen.document.tree import Blocks, Layout, Part, Sheets
from kitgen.pieces.scope import Scope
from kitgen.sources.specs import Spec, Template


class PieceSpec(Spec):
    layout: ClassVar[Layout]
    # A piece that is the same for every table is composed once, and is given no setup.
    same_for_all_tables: ClassVar[bool] = False

    kind: str
    title: Template

    @abstractmethod
    def body(self, scope: Scope) -> Blocks | tuple[Sheets, ...]: ...

    def compose(self, scope: Scope, name: str, imprint: str) -> Part:
        title = scope.text(self.title) or name
        body = self.body(scope)
        return Part(title, imprint, body, self.layout, name, self.text_size(), self.source())

    def text_size(self) -> float:
        return 12
