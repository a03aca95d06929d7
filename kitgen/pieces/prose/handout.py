"""A sheet to hand out: running text or zones, once or for each item, whole or as a cut-out."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace
from pydantic import BeforeValidator, Field

from kitgen.document import tree
from kitgen.document.components import Component
from kitgen.document.cut_outs import CUT_OUT_FOOTER_HEIGHT
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import FOOTER_HEIGHT, UNPRINTABLE, Paper
from kitgen.pieces.cards.cut import Cut
from kitgen.pieces.cards.faces import SideSpec, side_panel, titled
from kitgen.pieces.cards.zones import ZoneSpec
from kitgen.pieces.piece import Content, SmallPieceSpec
from kitgen.pieces.prose.sheet import ProseSpec, as_list
from kitgen.pieces.scope import Repeated, Scope
from kitgen.problems import Problem, refusal
from kitgen.sources.config.specs import Template

_CUT_OUT_PADDING = 2 * MM
_CUT_OUT_HEADING_SCALE = 1.5
_KEYS_OF_PAGES = "columns", "facing", "booklet", "fold", "cover", "cover_description"
_KEYS_OF_FILES = "file", "template", "size", "breaks", *_KEYS_OF_PAGES


class SheetSpec(ProseSpec, SmallPieceSpec, Repeated):
    file: Annotated[list[Template], BeforeValidator(as_list, str | list[str])] = Field(
        default_factory=list
    )
    zones: list[ZoneSpec] = Field(default_factory=list)

    @property
    def repeats(self) -> bool:
        return self.each is not None

    @property
    def own_seat(self) -> Template | None:
        return None if self.repeats else self.seat

    def content(self, scope: Scope, title: str) -> Content:
        self._refuse_idle_keys()
        items = scope.repeat(self, labelled=True) if self.repeats else [(1, scope)]
        made = [self._one(item, title) for _, item in items]
        components = tuple(each for _, own in made for each in own)
        if self.zones or self.per_sheet > 1:
            panels = (b for blocks, _ in made for b in blocks if isinstance(b, tree.Panel))
            return tuple(tree.Sheets((p,), None, source=self.source()) for p in panels), components
        broken = tuple(block for blocks, _ in made for block in (tree.PageBreak(), *blocks))
        return broken[1:], components

    def _one(self, scope: Scope, title: str) -> tuple[tree.Blocks, tuple[Component, ...]]:
        if self.zones:
            return self.with_insets(scope, title, self._in_zones)
        return self.with_insets(scope, title, self._cut_out if self.per_sheet > 1 else self.text)

    def _page(self, scope: Scope) -> Paper:
        """What it is designed for, which large print does not change."""
        paper = self.paper or scope.shared.medium.paper
        return self.cut_outs.part_of(paper) if self.cut_outs else paper

    def _in_zones(self, scope: Scope) -> tree.Blocks:
        page, side = self._page(scope), SideSpec(zones=self.zones)
        panel = side_panel(side, Cut(page.size), scope, None)
        scope.report.add(*_in_the_margins(panel, page))
        return (replace(panel, tab=scope.owner, source=self.source("zones")),)

    def _cut_out(self, scope: Scope) -> tree.Blocks:
        page, blocks = self._page(scope), self.text(scope)
        for block, _ in tree.walk(blocks):
            if isinstance(block, tree.PageBreak):
                hint = 'Leave it out. For several cut-outs, use "each".'
                place = block.source or self.source("per_sheet")
                raise refusal("a cut-out is one page, and this breaks it", hint, place)
        zone = tree.Zone(
            _printable(page).inset(_CUT_OUT_PADDING),
            titled(blocks),
            self.size,
            heading_scale=_CUT_OUT_HEADING_SCALE,
            hint=f"It has {page.name} paper. Shorten it, lower per_sheet, or choose larger paper.",
            source=self.source("per_sheet"),
        )
        return (tree.Panel(page.size, (zone,), tab=scope.owner, source=self.source()),)

    def _refuse_idle_keys(self) -> None:
        if not (self.file or self.zones):
            raise refusal("this sheet has nothing on it", 'Add "file" or "zones".', self.source())
        idle: dict[str, str] = {}
        if self.per_sheet > 1:
            idle |= dict.fromkeys(_KEYS_OF_PAGES, 'cannot go with "per_sheet"')
        if self.zones:
            idle |= dict.fromkeys(_KEYS_OF_FILES, 'cannot go with "zones"')
        if not self.repeats:
            idle |= dict.fromkeys(("as_", "name"), 'does nothing without "each"')
        for field, why in idle.items():
            if field in self.model_fields_set:
                key = field.rstrip("_")
                raise refusal(f'"{key}" {why}', "Leave it out.", self.source(key))


def _printable(page: Paper) -> Rect:
    footer = CUT_OUT_FOOTER_HEIGHT if page.is_cut_out else FOOTER_HEIGHT
    return Rect(0, 0, page.size.width, page.size.height - footer).inset(UNPRINTABLE)


def _in_the_margins(panel: tree.Panel, page: Paper) -> Iterator[Problem]:
    """Art may run to the edge, where a printer clips it. Words and fields should not."""
    area = _printable(page)
    left, far = area.x / MM, Size(area.x + area.width, area.y + area.height)
    for zone in panel.zones:
        if zone.has_words and not area.covers(zone.bounds):
            what = f"this zone reaches into the margin or the footer of {page.name} paper"
            hint = f"Keep it {left:.1f} mm from the top and the left, and within {far}."
            yield Problem(what, hint, zone.designed_at, warning=True)
