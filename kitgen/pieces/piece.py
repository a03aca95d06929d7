"""What every kind of piece has."""

import re
from abc import abstractmethod
from collections.abc import Sized
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from msgspec import structs
from pydantic import Field, PlainValidator

from kitgen.document.components import Component
from kitgen.document.cut_outs import HOW_TO_FIT, MAX_PER_SHEET, CutOuts
from kitgen.document.medium import Paper, parse_paper
from kitgen.document.tree import Blocks, Part, PartKind, Sheets
from kitgen.pieces.scope import Scope
from kitgen.problems import Source, refusal
from kitgen.sources.config.specs import AnyCase, Spec, Template, Whole

Content = tuple[Blocks | tuple[Sheets, ...], tuple[Component, ...]]
_INITIALS = re.compile(r"\b(gm|dm|npc|pc|faq)(?=s?\b)")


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

    @property
    def own_seat(self) -> Template | None:
        """Whose the whole piece is."""
        return self.seat

    def page(self, scope: Scope) -> Paper | None:
        """What it is composed to fit, if that is not the kit's paper."""
        return self.paper

    @abstractmethod
    def content(self, scope: Scope, title: str) -> Content: ...

    def compose(self, scope: Scope, name: str, imprint: str) -> Part:
        title = scope.text(self.title) or f"{scope.shared.game_title}: {_in_words(name)}"
        body, components = self.content(replace(scope, paper=self.page(scope)), title)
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


class SmallPieceSpec(PieceSpec):
    """A piece whose pages may be cut-outs, several to a sheet."""

    per_sheet: Annotated[Whole, Field(ge=1, le=MAX_PER_SHEET)] = 1

    @property
    @abstractmethod
    def repeats(self) -> bool:
        """Whether it has `each`, so that a lone cut-out is one of a set, and is not copied."""

    @property
    def cut_outs(self) -> CutOuts | None:
        return CutOuts(self.per_sheet, not self.repeats) if self.per_sheet > 1 else None

    def page(self, scope: Scope) -> Paper | None:
        if self.cut_outs is None or scope.medium.large_print:
            return self.paper
        return self.cut_outs.part_of(self.paper or scope.medium.paper)

    def compose(self, scope: Scope, name: str, imprint: str) -> Part:
        return structs.replace(super().compose(scope, name, imprint), cut_outs=self.cut_outs)


def _in_words(key: str) -> str:
    """A key such as gm_screen or playerAid, as a title."""
    words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda found: f" {found[0].lower()}", key)
    words = _INITIALS.sub(lambda found: found[0].upper(), re.sub(r"[-_]+", " ", words).strip())
    return words[:1].upper() + words[1:]


def refuse_split(pages: Sized, scope: Scope, source: Source | None) -> None:
    """For the pages of one item, which cutting would separate."""
    if (paper := scope.medium.paper).is_cut_out and len(pages) > 1:
        what = f"a board and its notes do not fit together on {paper.name} paper"
        raise refusal(what, HOW_TO_FIT, source)
