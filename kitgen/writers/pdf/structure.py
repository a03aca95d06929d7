"""The structure tree: tags joined to the marked content and annotations of pages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kitgen.writers.pdf.marks import Hotspot, Slot, Tag, Widget
from kitgen.writers.pdf.objects import PdfFile, array, text_string
from kitgen.writers.pdf.paint import PaintedPage

# An annotation's page, its own reference, and its key in the parent tree.
PlacedAnnotation = tuple[str, str, int]


class StructureTree:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._root, self._document = file.reserve(), file.reserve()
        self._parts: list[str] = []
        self._notes: list[str] = []
        self._parents: list[str] = []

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
        content: dict[Slot, list[tuple[str, int]]] = defaultdict(list)
        boxes: dict[Tag, str] = {}
        for page, _, painted in pages:
            boxes |= painted.boxes
            for mcid, slot in enumerate(painted.slots):
                content[slot].append((page, mcid))
        references: dict[Tag, str] = {}

        def write(tag: Tag, parent: str) -> str:
            reference = references[tag] = self._file.reserve()
            kids, own_page = [], ""
            for kid in tag.kids:
                if isinstance(kid, Tag):
                    kids.append(write(kid, reference))
                elif isinstance(kid, Slot):
                    for page, mcid in content.get(kid, ()):
                        own_page = own_page or page
                        elsewhere = f"<</Type/MCR/Pg {page}/MCID {mcid}>>"
                        kids.append(str(mcid) if page == own_page else elsewhere)
                elif kid in annotations:
                    page, annotation, key = annotations[kid]
                    own_page = own_page or page
                    self._parents[key] = reference
                    kids.append(f"<</Type/OBJR/Pg {page}/Obj {annotation}>>")
            # ISO 14289-1, 7.9: every note has an ID of its own.
            name = f"/ID(note-{len(self._notes):08})" if tag.role == "Note" else ""
            self._notes += [f"{name[3:]} {reference}"] * bool(name)
            self._file.put(reference, _element(tag, parent + name, own_page, kids, boxes.get(tag)))
            return reference

        self._parts.append(write(root, self._document))
        for _, key, painted in pages:
            self._parents[key] = array(references[slot.tag] for slot in painted.slots)

    def finish(self) -> str:
        """The reference of the tree's root."""
        self._file.put(self._document, _element(Tag("Document"), self._root, "", self._parts, None))
        entries = array(f"{key} {parent}" for key, parent in enumerate(self._parents))
        parent_tree = self._file.add(f"<</Nums{entries}>>")
        names = f"/IDTree<</Names{array(self._notes)}>>" if self._notes else ""
        self._file.put(
            self._root,
            f"<</Type/StructTreeRoot/K {self._document}/ParentTree {parent_tree}"
            f"/ParentTreeNextKey {len(self._parents)}{names}>>",
        )
        return self._root


def _element(tag: Tag, parent: str, page: str, kids: list[str], box: str | None) -> str:
    attributes = f"/O/Layout/BBox{box}" if box else tag.attributes
    return (
        f"<</Type/StructElem/S/{tag.role}/P {parent}/K[{' '.join(kids)}]"
        + (f"/Pg {page}" if page else "")
        + (f"/A<<{attributes}>>" if attributes else "")
        + (f"/Alt{text_string(tag.alt)}" if tag.alt else "")
        + ">>"
    )
