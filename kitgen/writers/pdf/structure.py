"""The structure tree: tags joined to the marked content and annotations of pages."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, repeat, takewhile
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from kitgen.writers.layout.marks import (
    Attributes,
    CellFacts,
    Hotspot,
    ListFacts,
    Slot,
    TableFacts,
    Tag,
    Widget,
)
from kitgen.writers.pdf.objects import Name, PdfFile, Reference, numbers
from kitgen.writers.pdf.paint import Box, PaintedPage

_GROUPING = frozenset(("Part", "Sect", "Div", "BlockQuote", "LBody", "Note"))
_DEEP_HEADING = re.compile(r"H([7-9]|\d\d+)")
_NUMBERING = {
    "none": "None",
    "bullets": "Disc",
    "1": "Decimal",
    "a": "LowerAlpha",
    "A": "UpperAlpha",
    "i": "LowerRoman",
    "I": "UpperRoman",
}


class PlacedAnnotation(NamedTuple):
    page: Reference
    reference: Reference
    key: int  # in the parent tree
    name: str  # that it is heard by, if not by its words. Firefox ignores a field's TU.


Annotations = Mapping[Hotspot | Widget, Sequence[PlacedAnnotation]]  # one for each printed copy


class _Placements(Struct):
    """Where a part's content has landed, and then which element owns each slot."""

    annotations: Annotations
    content: dict[Slot, list[tuple[str, int]]] = {}
    boxes: dict[Slot, Box] = {}
    owners: dict[Slot, str] = {}
    # The fields of further copies, with the number of each one's copy. They follow their card.
    waiting: list[tuple[int, PlacedAnnotation]] = []
    tagged: set[Hotspot | Widget] = set()


class StructureTree:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._root, self._document = file.reserve(), file.reserve()
        self._parts: list[str] = []
        self._notes: list[str] = []
        self._parents: list[str] = []
        self._roles: set[str] = set()
        self._spelt = lru_cache(maxsize=256)(self._attributes)

    def new_key(self) -> int:
        """A place in the parent tree, by which a page or annotation finds its tags."""
        self._parents.append("null")
        return len(self._parents) - 1

    def add_part(
        self,
        root: Tag,
        pages: Sequence[tuple[Reference, int, PaintedPage]],
        annotations: Annotations,
    ) -> None:
        """Write a part's tags. Each page comes with its reference and its key."""
        part = _Placements(annotations)
        content: list[tuple[int, Slot, str, int]] = []
        for page, _, painted in pages:
            part.boxes |= painted.boxes
            leaves = map(painted.leaves.get, count(), repeat(0))
            content += zip(leaves, painted.slots, repeat(str(page)), count())
        for _, slot, on_page, mcid in sorted(content, key=itemgetter(0)):
            part.content.setdefault(slot, []).append((on_page, mcid))
        self._parts.append(self._write(root, self._document, part, False))
        for _, key, painted in pages:
            owners = " ".join([part.owners[slot] for slot in painted.slots])
            self._parents[key] = self._add(f"[{owners}]")

    def _add(self, body: str) -> str:
        self._file.put_syntax(number := self._file.new_number(), body)
        return f"{number} 0 R"

    def _write(self, tag: Tag, parent: str, part: _Placements, is_block: bool) -> str:
        number, role = self._file.new_number(), tag.role
        reference = f"{number} 0 R"  # a plain string, which is quicker to format
        kids: list[str] = []
        own_page, box, alt, waiting_before = "", None, tag.alt, len(part.waiting)
        for kid in _with_row_groups(tag) if role == "Table" else tag.kids:
            if type(kid) is Slot:
                part.owners[kid], box = reference, part.boxes.get(kid, box)
                for page, mcid in part.content.get(kid, ()):
                    own_page = own_page or page
                    is_own = page == own_page
                    kids.append(f"{mcid}" if is_own else f"<</Type/MCR/Pg {page}/MCID {mcid}>>")
            elif type(kid) is Tag:
                stands_alone = kid.role == "Figure" and _holds_blocks(tag)
                kids.append(self._write(kid, reference, part, stands_alone))
            elif kid in part.annotations:
                first, *copies = part.annotations[kid]
                part.tagged.add(kid)
                part.waiting += enumerate(copies)
                own_page, alt = own_page or first.page, alt or first.name
                kids.append(self._object_reference(first, reference))
        if role == "Part" or (part.waiting and role in ("Sect", "LBody")):
            kids += self._further_fields(tag, reference, part, waiting_before)
        more = f"/Pg {own_page}" if own_page else ""
        if tag.attributes or box or alt or tag.language or role == "Note":
            more += self._particulars(tag, reference, box, alt, is_block=is_block)
        self._roles.add(role)
        self._file.put_syntax(number, _element(role, parent, kids, more))
        return reference

    def _particulars(
        self, tag: Tag, reference: str, box: Box | None, alt: str, *, is_block: bool
    ) -> str:
        """The entries that few elements have."""
        attributes = f"/O/Layout/BBox[{numbers(*box)}]" if box else self._spelt(tag.attributes)
        if tag.role == "Note" or is_block:  # Notes and figures are inline by default.
            attributes = f"{attributes or '/O/Layout'}/Placement/Block"
        more = f"/A<<{attributes}>>" if attributes else ""
        more += f"/Alt{self._file.string(alt)}" if alt else ""
        more += f"/Lang{self._file.string(tag.language)}" if tag.language else ""
        if tag.role == "Note":  # ISO 14289-1, 7.9: every note has an ID of its own.
            self._notes += f"note-{len(self._notes) // 2:08}", Reference(reference)
            more += f"/ID{self._file.syntax(self._notes[-2])}"
        return more

    def _object_reference(self, annotation: PlacedAnnotation, owner: str) -> str:
        self._parents[annotation.key] = owner
        return f"<</Type/OBJR/Pg {annotation.page}/Obj {annotation.reference}>>"

    def _further_fields(
        self, tag: Tag, parent: str, part: _Placements, start: int
    ) -> Iterator[Reference]:
        """The fields that have waited since `start`, a copy at a time."""
        if tag.role == "Part":  # A shared back is heard once, but each has its own fields.
            for mark, copies in part.annotations.items():
                if mark not in part.tagged:
                    part.waiting += enumerate(copies)
        own, part.waiting[start:] = part.waiting[start:], []
        for _, placed in sorted(own, key=itemgetter(0)):
            reference, name = self._file.reserve(), self._file.syntax(placed.name)
            more = f"/Pg {placed.page}/A<</O/Layout/Placement/Block>>/Alt{name}"
            kids = [self._object_reference(placed, reference)]
            self._file.put_syntax(reference.number, _element("Form", parent, kids, more))
            yield reference

    def finish(self) -> Reference:
        """The reference of the tree's root."""
        self._file.put_syntax(self._document.number, _element("Document", self._root, self._parts))
        root = {"Type": Name("StructTreeRoot"), "K": self._document}
        entries = " ".join([f"{key} {owner}" for key, owner in enumerate(self._parents)])
        parents = Reference(self._add(f"<</Nums[{entries}]>>"))
        more: dict[str, object] = {"ParentTree": parents, "ParentTreeNextKey": len(self._parents)}
        if self._notes:
            more["IDTree"] = {"Names": self._notes}
        # PDF/UA wants deeper headings numbered on, and each mapped to a tag that PDF defines.
        if deep := sorted(filter(_DEEP_HEADING.fullmatch, self._roles)):
            more["RoleMap"] = dict.fromkeys(deep, Name("H6"))
        self._file.put(self._root, root | more)
        return self._root

    def _attributes(self, attributes: Attributes) -> str:
        match attributes:
            case ListFacts(numerals):
                return f"/O/List/ListNumbering/{_NUMBERING[numerals]}"
            case TableFacts(summary):
                return f"/O/Table/Summary{self._file.string(summary)}"
            case CellFacts(heads, columns, rows):
                entries = f"/O/Table/Scope/{heads.title()}" if heads else "/O/Table"
                entries += f"/ColSpan {columns}" if columns > 1 else ""
                return entries + (f"/RowSpan {rows}" if rows > 1 else "")
        return ""


def _holds_blocks(tag: Tag) -> bool:
    is_cell = tag.role in ("TD", "TH")
    return tag.role in _GROUPING or (is_cell and not any(isinstance(kid, Slot) for kid in tag.kids))


def _with_row_groups(table: Tag) -> list[Tag]:
    """Firefox takes every header cell for a column's, unless it is in a TBody."""
    tags = [kid for kid in table.kids if isinstance(kid, Tag)]
    rows = [tag for tag in tags if tag.role == "TR"]
    head = list(takewhile(_names_columns, rows[:-1]))
    groups = Tag("THead", kids=[*head]), Tag("TBody", kids=[*rows[len(head) :]])
    return [*(tag for tag in tags if tag.role != "TR"), *(group for group in groups if group.kids)]


def _names_columns(row: Tag) -> bool:
    facts = (cell.attributes for cell in row.kids if isinstance(cell, Tag))
    return any(isinstance(each, CellFacts) and each.heads == "column" for each in facts)


def _element(role: str, parent: str, kids: list[str], more: str = "") -> str:
    return f"<</Type/StructElem/S/{role}/P {parent}/K[{' '.join(kids)}]{more}>>"
