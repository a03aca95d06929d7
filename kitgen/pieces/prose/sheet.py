"""Running text from a Markdown file: a rulebook, or a sheet to hand out."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Annotated, ClassVar, Literal

from msgspec import structs
from pydantic import BeforeValidator, Field

from kitgen.document import tree
from kitgen.document.components import Component
from kitgen.document.medium import MIN_TYPE
from kitgen.document.parts import SheetFold
from kitgen.pieces.boards.inset import BoardInset, shown_boards
from kitgen.pieces.piece import Content, PieceSpec
from kitgen.pieces.prose.book import (
    MAX_COLUMNS,
    NO_COVER,
    Titling,
    binding_of,
    make_book,
    with_title,
)
from kitgen.pieces.prose.insets import CountersSpec, TiersSpec, TrackSpec
from kitgen.pieces.scope import Scope
from kitgen.sources.book.chapter import Chapter
from kitgen.sources.config.on_demand import OnDemand
from kitgen.sources.config.specs import AnyCase, Template, Whole
from kitgen.sources.elements.images import checked_description
from kitgen.sources.files import Written, title_from
from kitgen.sources.markdown.dialects.loose import with_spaced_headings
from kitgen.sources.markdown.front_matter import split_front_matter

_OFFICE_FILE = re.compile(r"(?i).*\.(docx|odt)")
Inset = Annotated[TrackSpec | CountersSpec | TiersSpec | BoardInset, Field(discriminator="kind")]


def as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


class ProseSpec(PieceSpec):
    part_kind: ClassVar[tree.PartKind] = "handout"

    file: Annotated[list[Template], BeforeValidator(as_list, str | list[str]), Field(min_length=1)]
    template: bool = True  # if not, {{ braces }} are text, and contents are added as needed
    size: Annotated[float, Field(ge=MIN_TYPE, le=36)] = 12
    insets: Annotated[dict[str, Inset], OnDemand] = Field(default_factory=dict)
    breaks: bool = False
    columns: Annotated[Whole, Field(ge=1, le=MAX_COLUMNS)] = 1
    facing: bool = False
    booklet: bool = False
    fold: Annotated[SheetFold | None, AnyCase] = None
    cover: Template | None = None
    cover_description: Template | None = None
    cover_title: bool = True

    def compose(self, scope: Scope, name: str, imprint: str) -> tree.Part:
        binding = binding_of(
            self.columns,
            self.fold,
            self.source("fold"),
            facing=self.facing,
            booklet=self.booklet,
            may_shrink="size" not in self.model_fields_set,
        )
        part = super().compose(scope, name, imprint)
        return structs.replace(part, type_size=self.size, binding=binding)

    def content(self, scope: Scope, title: str) -> Content:
        return self.with_insets(scope, title, self.text)

    def with_insets(
        self, scope: Scope, title: str, compose: Callable[[Scope], tree.Blocks]
    ) -> tuple[tree.Blocks, tuple[Component, ...]]:
        insets = {
            name: inset.compose(
                replace(scope, path=(*scope.path, name))
                if isinstance(inset, TrackSpec | BoardInset)
                else scope
            )
            for name, inset in self.insets.items()
        }
        blocks = compose(scope.given(**insets))
        # An inset is played with only if the text shows it, and takes the heading above it.
        components = {
            name: spec.component(scope.component_id(name), heading, scope.handout.seat, block)
            for block, heading in (tree.walk(blocks, title) if insets else ())
            for name, spec in self.insets.items()
            if isinstance(block, tree.Tiles)
            and block.panels
            and block is insets[name]
            and not isinstance(spec, TiersSpec | BoardInset)
        }
        boards = shown_boards(self.insets, insets, blocks, scope, title)
        return blocks, (*components.values(), *boards)

    def text(self, scope: Scope) -> tree.Blocks:
        title = scope.text(self.title) or title_from(Path(self.file[0]))
        may_have_cover = self.part_kind == "book" and not (self.fold or self.cover)
        titling = Titling(
            "",
            title,
            self._art(scope),
            adds_contents=not self.fold,
            emblem=scope.medium.theme.emblem if may_have_cover else None,
            is_title_on_cover=self.cover_title,
        )
        if not self.template or all(_OFFICE_FILE.fullmatch(name) for name in self.file):
            return make_book(self._chapters(scope), titling, scope.medium.labels, scope.report)[0]
        texts = list(map(scope.shared.templates.file, self.file))
        matters, bodies = zip(*(split_front_matter(t, scope.report) for t in texts), strict=True)
        spaced = (Written(with_spaced_headings(body), body.source) for body in bodies)
        blocks = scope.blocks(*spaced, breaks=self.breaks)
        titling = titling.for_length(sum(map(len, bodies)))
        if matters[0] or titling.art:
            matter = {key: scope.text(text) for key, text in matters[0].items()}
            return with_title(blocks, matter, titling, texts[0].source, scope.report)[0]
        if any(isinstance(block, tree.Section) for block in blocks):
            return blocks
        return (tree.Section(tree.Heading((title,)), blocks),)

    def _chapters(self, scope: Scope) -> list[Chapter]:
        from kitgen.sources.book.includes import Includes
        from kitgen.sources.book.project import Project
        from kitgen.sources.book.read import read_chapter

        folder = scope.shared.templates.folder
        includes = Includes(Project(folder.path.resolve()), scope.report)
        return [
            read_chapter(
                folder.file(name, name.source),
                includes,
                scope.images.within(PurePosixPath(name.replace("\\", "/")).parent),
                breaks=self.breaks,
                named_at=name.source,
            )
            for name in self.file
        ]

    def _art(self, scope: Scope) -> tree.Drawing | None:
        if (name := scope.text(self.cover)) in ("", NO_COVER):
            return None
        words, place = scope.text(self.cover_description), self.source("cover")
        if name in scope.shared.art:
            return tree.Drawing(scope.shared.art[name], words or tree.DECORATION, source=place)
        picture = scope.images.picture(name, place)
        return tree.Drawing(picture, checked_description(words, place, scope.report), source=place)


class RulebookSpec(ProseSpec):
    part_kind = "book"

    per: Annotated[Literal["table", "game", "room"], AnyCase] = "game"
    index: bool = False

    def compose(self, scope: Scope, name: str, imprint: str) -> tree.Part:
        """It goes by its own title. A seat's does not, since titles are listed for everyone."""
        part = super().compose(scope, name, imprint)
        first = next((block for block in part.body if isinstance(block, tree.Section)), None)
        is_public = self.per == "game" and not self.seat
        if self.title or not is_public or not first or first in tree.chapters(part.body):
            return part
        own, game = tree.plain_text(first.heading.inlines), scope.shared.game_title
        if own.casefold() == game.casefold():
            return part
        title = own if game.casefold() in own.casefold() else f"{game}: {own}"
        return structs.replace(part, title=title)

    def content(self, scope: Scope, title: str) -> Content:
        blocks, components = self.with_insets(scope, title, self.text)
        if self.index:
            from kitgen.pieces.prose.book_index import with_index

            blocks = with_index(blocks, scope.medium.labels)
        return blocks, components
