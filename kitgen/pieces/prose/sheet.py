"""Running text from a Markdown file: a rulebook, or a sheet to hand out."""

from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from kitgen.document.medium import MIN_TYPE
from kitgen.document.tree import Blocks, Heading, PartKind, Section
from kitgen.pieces.piece import PieceSpec
from kitgen.pieces.prose.book import read_book, title_from, with_title
from kitgen.pieces.prose.insets import CountersSpec, TiersSpec, TrackSpec
from kitgen.pieces.scope import Scope
from kitgen.sources.config.specs import AnyCase, Template
from kitgen.sources.markdown.front_matter import split_front_matter

Inset = Annotated[TrackSpec | CountersSpec | TiersSpec, Field(discriminator="kind")]


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


class SheetSpec(PieceSpec):
    part_kind: ClassVar[PartKind] = "handout"

    file: Annotated[list[Template], BeforeValidator(_as_list, str | list[str]), Field(min_length=1)]
    template: bool = True  # if not, {{ braces }} are text, and contents are added as needed
    size: Annotated[float, Field(ge=MIN_TYPE, le=36)] = 12
    insets: dict[str, Inset] = Field(default_factory=dict)

    def text_size(self) -> float:
        return self.size

    def body(self, scope: Scope) -> Blocks:
        texts = list(map(scope.shared.templates.file, self.file))
        title = scope.text(self.title) or title_from(Path(self.file[0]))
        if not self.template:
            folders = (PurePosixPath(name.replace("\\", "/")).parent for name in self.file)
            files = list(zip(texts, map(scope.images.within, folders), strict=True))
            return read_book(files, title, scope.medium.labels, scope.report).blocks
        insets = {
            name: inset.compose(
                replace(scope, path=(*scope.path, name)) if isinstance(inset, TrackSpec) else scope
            )
            for name, inset in self.insets.items()
        }
        matters, bodies = zip(*(split_front_matter(t, scope.report) for t in texts), strict=True)
        blocks = scope.given(**insets).blocks(*bodies)
        if matters[0]:
            start = texts[0].source
            matter = {key: scope.text(text) for key, text in matters[0].items()}
            return with_title(blocks, matter, title, start, scope.report)[0]
        if any(isinstance(block, Section) for block in blocks):
            return blocks
        return (Section(Heading((title,)), blocks),)


class RulebookSpec(SheetSpec):
    part_kind = "book"

    per: Annotated[Literal["table", "game", "room"], AnyCase] = "game"
