"""The structure tree: tags joined to the marked content and annotations of pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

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
from kitgen.writers.pdf.objects import PdfFile, array, text_string
from kitgen.writers.pdf.paint import PaintedPage

# An annotation's page, its own reference, and its key in the parent tree.
PlacedAnnotation = tuple[str, str, int]
_STANDARD_HEADINGS = 6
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
    boxes: dict[Slot, str] = field(default_factory=dict)
    owners: dict[Slot, str] = field(default_factory=dict)


class StructureTree:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._root, self._document = file.reserve(), file.reserve()
        self._parts: list[str] = []
        self._notes: list[str] = []
        self._parents: list[str] = []
        self._roles: set[str] = set()

    def new_key(self) -> int:
        """A place in the parent tree, by which a page or annotation finds its tags."""
        self._parents.append("null")
        return len(self._parents) - 1

    def add_part(
        self,
        root: Tag,
        pages: Sequence[tuple[str, int, PaintedPage]],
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
            self._parents[key] = array(map(part.owners.__getitem__, painted.slots))

    def _write(self, tag: Tag, parent: str, part: _Placements) -> str:
        reference = self._file.reserve()
        kids, own_page, attributes = [], "", _spelt(tag.attributes)
        for kid in tag.kids:
            if isinstance(kid, Tag):
                kids.append(self._write(kid, reference, part))
            elif isinstance(kid, Slot):
                part.owners[kid] = reference
                if kid in part.boxes:
                    attributes = f"/O/Layout/BBox{part.boxes[kid]}"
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
        more += f"/Alt{text_string(tag.alt)}" if tag.alt else ""
        if tag.role == "Note":  # ISO 14289-1, 7.9: every note has an ID of its own.
            name = f"(note-{len(self._notes):08})"
            self._notes.append(f"{name} {reference}")
            more += f"/ID{name}"
        self._roles.add(tag.role)
        self._file.put(reference, _element(tag.role, parent, kids, more))
        return reference

    def finish(self) -> str:
        """The reference of the tree's root."""
        self._file.put(self._document, _element("Document", self._root, self._parts))
        entries = array(f"{key} {parent}" for key, parent in enumerate(self._parents))
        parent_tree = self._file.add(f"<</Nums{entries}>>")
        names = f"/IDTree<</Names{array(self._notes)}>>" if self._notes else ""
        self._file.put(
            self._root,
            f"<</Type/StructTreeRoot/K {self._document}/ParentTree {parent_tree}"
            f"/ParentTreeNextKey {len(self._parents)}{names}{_role_map(self._roles)}>>",
        )
        return self._root


def _spelt(attributes: Attributes) -> str:
    match attributes:
        case ListFacts(numerals):
            return f"/O/List/ListNumbering/{_NUMBERING[numerals]}"
        case TableFacts(summary):
            return f"/O/Table/Summary{text_string(summary)}"
        case CellFacts(heads, columns, rows):
            entries = f"/O/Table/Scope/{heads.title()}" if heads else "/O/Table"
            entries += f"/ColSpan {columns}" if columns > 1 else ""
            return entries + (f"/RowSpan {rows}" if rows > 1 else "")
    return ""


def _role_map(roles: set[str]) -> str:
    """PDF/UA wants deeper headings numbered on, and each mapped to a tag that PDF defines."""
    levels = sorted(int(role[1:]) for role in roles if role[0] == "H" and role[1:].isdecimal())
    entries = "".join(f"/H{n}/H{_STANDARD_HEADINGS}" for n in levels if n > _STANDARD_HEADINGS)
    return f"/RoleMap<<{entries}>>" if entries else ""


def _element(role: str, parent: str, kids: list[str], more: str = "") -> str:
    return f"<</Type/StructElem/S/{role}/P {parent}/K[{' '.join(kids)}]{more}>>"
