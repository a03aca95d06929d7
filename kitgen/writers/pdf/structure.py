"""The structure tree: tags joined to the marked content and annotations of pages."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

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

# An annotation's page, its own reference, and its key in the parent tree.
PlacedAnnotation = tuple[Reference, Reference, int]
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


@dataclass
class _Placements:
    """Where a part's content has landed, and then which element owns each slot."""

    annotations: Mapping[Hotspot | Widget, PlacedAnnotation]
    content: dict[Slot, list[tuple[str, int]]] = field(default_factory=dict)
    boxes: dict[Slot, Box] = field(default_factory=dict)
    owners: dict[Slot, Reference] = field(default_factory=dict)


class StructureTree:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._root, self._document = file.reserve(), file.reserve()
        self._parts: list[str] = []
        self._notes: list[str] = []
        self._parents: list[object] = []
        self._roles: set[str] = set()

    def new_key(self) -> int:
        """A place in the parent tree, by which a page or annotation finds its tags."""
        self._parents.append(None)
        return len(self._parents) - 1

    def add_part(
        self,
        root: Tag,
        pages: Sequence[tuple[Reference, int, PaintedPage]],
        annotations: Mapping[Hotspot | Widget, PlacedAnnotation],
    ) -> None:
        """Write a part's tags. Each page comes with its reference and its key."""
        part = _Placements(annotations)
        for page, _, painted in pages:
            part.boxes |= painted.boxes
            for mcid, slot in enumerate(painted.slots):
                part.content.setdefault(slot, []).append((page, mcid))
        self._parts.append(self._write(root, self._document, part))
        for _, key, painted in pages:
            self._parents[key] = self._file.add([part.owners[slot] for slot in painted.slots])

    def _write(self, tag: Tag, parent: str, part: _Placements) -> Reference:
        reference = self._file.reserve()
        kids, own_page, attributes = [], "", self._spelt(tag.attributes)
        for kid in tag.kids:
            if isinstance(kid, Tag):
                kids.append(self._write(kid, reference, part))
            elif isinstance(kid, Slot):
                part.owners[kid] = reference
                if kid in part.boxes:
                    attributes = f"/O/Layout/BBox[{numbers(*part.boxes[kid])}]"
                for page, mcid in part.content.get(kid, ()):
                    own_page = own_page or page
                    kids.append(
                        str(mcid) if page == own_page else f"<</Type/MCR/Pg {page}/MCID {mcid}>>"
                    )
            elif kid in part.annotations:
                page, annotation, key = part.annotations[kid]
                own_page = own_page or page
                self._parents[key] = reference
                kids.append(f"<</Type/OBJR/Pg {page}/Obj {annotation}>>")
        more = f"/Pg {own_page}" if own_page else ""
        more += f"/A<<{attributes}>>" if attributes else ""
        more += f"/Alt{self._file.syntax(tag.alt)}" if tag.alt else ""
        if tag.role == "Note":  # ISO 14289-1, 7.9: every note has an ID of its own.
            self._notes += f"note-{len(self._notes) // 2:08}", reference
            more += f"/ID{self._file.syntax(self._notes[-2])}"
        self._roles.add(tag.role)
        self._file.put_syntax(reference, _element(tag.role, parent, kids, more))
        return reference

    def finish(self) -> Reference:
        """The reference of the tree's root."""
        self._file.put_syntax(self._document, _element("Document", self._root, self._parts))
        root = {"Type": Name("StructTreeRoot"), "K": self._document}
        parents = self._file.add({"Nums": list(chain(*enumerate(self._parents)))})
        more: dict[str, object] = {"ParentTree": parents, "ParentTreeNextKey": len(self._parents)}
        if self._notes:
            more["IDTree"] = {"Names": self._notes}
        # PDF/UA wants deeper headings numbered on, and each mapped to a tag that PDF defines.
        if deep := sorted(filter(_DEEP_HEADING.fullmatch, self._roles)):
            more["RoleMap"] = dict.fromkeys(deep, Name("H6"))
        self._file.put(self._root, root | more)
        return self._root

    def _spelt(self, attributes: Attributes) -> str:
        match attributes:
            case ListFacts(numerals):
                return f"/O/List/ListNumbering/{_NUMBERING[numerals]}"
            case TableFacts(summary):
                return f"/O/Table/Summary{self._file.syntax(summary)}"
            case CellFacts(heads, columns, rows):
                entries = f"/O/Table/Scope/{heads.title()}" if heads else "/O/Table"
                entries += f"/ColSpan {columns}" if columns > 1 else ""
                return entries + (f"/RowSpan {rows}" if rows > 1 else "")
        return ""


def _element(role: str, parent: str, kids: list[str], more: str = "") -> str:
    return f"<</Type/StructElem/S/{role}/P {parent}/K[{' '.join(kids)}]{more}>>"
