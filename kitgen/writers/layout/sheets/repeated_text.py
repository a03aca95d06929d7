"""Text that stands on the sheets of many tables is set once, and copied from then on."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import astuple, replace

from kitgen.document import tree
from kitgen.problems import Report
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.layout.frame import Frame, PartContext
from kitgen.writers.layout.marks import (
    Hotspot,
    Ink,
    Mark,
    PageNumber,
    Placed,
    Slot,
    Strip,
    Tag,
    Text,
    Widget,
)

_TEXT = tree.Heading, tree.Paragraph, tree.List, tree.Drawing, tree.Divider
_OF_ONE_PART = PartContext, Report, Tag  # among the values of a frame
_MAX_TEXTS = 256
_Kid = Tag | Slot | Hotspot | Widget


class _SetText(Struct, frozen=True):
    strips: list[Strip]
    tag: Tag
    fields: list[tree.Field]
    report: Report


def reusing_text(frame: Frame) -> Frame:
    """For a panel that has a sheet to itself."""
    set_blocks = partial(_set_blocks, frame.context)
    return replace(frame, context=replace(frame.context, set_blocks=set_blocks))


def _set_blocks(context: PartContext, blocks: tree.Blocks, frame: Frame) -> list[Strip]:
    frame, fields = replace(frame, context=context), list[tree.Field]()
    # With no heading above it, a section's size depends on what was set before it.
    if not frame.depth or (text := _printed(blocks, fields)) is None:
        return context.set_blocks(blocks, frame)
    setting = [each for each in astuple(frame) if type(each) not in _OF_ONE_PART]
    medium = context.medium
    found = _store(context.fonts)(text, medium.paper, medium.large_print, *setting)
    if not found:
        own = replace(frame, parent=Tag(frame.parent.role), report=Report())
        found.append(_SetText(context.set_blocks(blocks, own), own.parent, fields, own.report))
    first = found[0]
    frame.report.merge(first.report)
    copier = _Copier(dict(zip(map(id, first.fields), fields, strict=True)))
    frame.parent.kids += copier.kids(first.tag)
    return [copier.strip(each) for each in first.strips]


@lru_cache(maxsize=1)  # so that the fonts of earlier builds are let go
def _store(fonts: Fonts) -> Callable[..., list[_SetText]]:
    """Gives the same list for the same arguments, which is empty at first."""
    return lru_cache(maxsize=_MAX_TEXTS)(lambda *key: [])


def _printed(blocks: tree.Blocks, fields: list[tree.Field]) -> Hashable:
    """All but the names of the fields, which go into `fields`. None, if it is not only text."""
    printed: list[Hashable] = []
    for block in blocks:
        if type(block) in _TEXT:
            printed += block, block.source
        elif isinstance(block, tree.Field):
            fields.append(block)
            printed.append((block.label, block.lines, block.style, block.source))
        elif isinstance(block, tree.Section) and (inner := _printed(block.blocks, fields)):
            printed.append((block.heading, block.anchor, block.source, inner))
        else:
            return None
    return tuple(printed)


class _Copier:
    """Slots and annotations are known by identity, so each copy needs its own."""

    def __init__(self, fields: dict[int, tree.Field]) -> None:
        self._fields = fields  # by the identity of those that they replace
        self._slots: dict[Slot | None, Slot] = {}
        self._annotations: dict[Hotspot | Widget, Hotspot | Widget] = {}

    def kids(self, tag: Tag) -> list[_Kid]:
        kids: list[_Kid] = []
        for kid in tag.kids:
            if type(kid) is Tag:
                kids.append(replace(kid, kids=self.kids(kid)))
            elif type(kid) is Slot:
                kids.append(self._slots.setdefault(kid, Slot(kid.role)))
            else:
                kids.append(self._annotation(kid))
        return kids

    def strip(self, strip: Strip) -> Strip:
        header = strip.header and self.strip(strip.header)
        return replace(strip, marks=self._marks(strip.marks), header=header)

    def _marks(self, marks: Iterable[Mark]) -> list[Mark]:
        copies: list[Mark] = []
        for mark in marks:
            if type(mark) is Placed:
                copies.append(replace(mark, marks=self._marks(mark.marks)))
            elif isinstance(mark, (Text, Ink, PageNumber)):
                copies.append(replace(mark, slot=self._slots.get(mark.slot, mark.slot)))
            elif isinstance(mark, (Hotspot, Widget)):
                copies.append(self._annotation(mark))
            else:
                copies.append(mark)
        return copies

    def _annotation(self, mark: Hotspot | Widget) -> Hotspot | Widget:
        if mark not in self._annotations:
            self._annotations[mark] = (
                replace(mark, field=self._fields.get(id(mark.field), mark.field))
                if isinstance(mark, Widget)
                else replace(mark)
            )
        return self._annotations[mark]
