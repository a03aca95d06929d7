"""Gathers laid-out parts into one PDF/UA file."""

from html import escape
from operator import itemgetter
from typing import Any

from msgspec import Struct

from kitgen.document.geometry.units import Rect, Size
from kitgen.document.medium import Medium
from kitgen.document.tree import Document
from kitgen.writers.fonts.scripts import printable
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.layout.marks import Anchor, Hotspot, Page, Placed, Widget, anchors_in
from kitgen.writers.layout.pages import LaidPart
from kitgen.writers.layout.sheets.footers import label as footer_label
from kitgen.writers.pdf.fingerprints import PDF_KEY, Fingerprints, PrintedCards
from kitgen.writers.pdf.forms import AcroForm
from kitgen.writers.pdf.objects import Bookmark, Name, PdfFile, Reference
from kitgen.writers.pdf.paint import Inks, PaintedPage, Painter
from kitgen.writers.pdf.structure import PlacedAnnotation, StructureTree

_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdfuaid:part>1</pdfuaid:part>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"""
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}
_ROOM_ABOVE_HEADING = 12
_MAX_BOOKMARK_DEPTH = 3


class _PaintedPart(Struct, frozen=True):
    pages: list[PaintedPage]
    streams: list[Reference]
    anchors: list[tuple[Anchor, int, float]]  # with the index of its page, and its height there
    folios: dict[str, int]  # by anchor


class Assembly:
    def __init__(self, medium: Medium, fonts: Fonts) -> None:
        self._file = PdfFile()
        self._resources = self._file.reserve()
        self._inks = Inks(self._file, medium, fonts)
        self.text = self._inks.writer
        self._stamp_style = fonts.style(12, "regular", "muted")
        self.medium = medium
        self.flip, self._is_facing, self.right_to_left = "", True, fonts.right_to_left
        self._structure = StructureTree(self._file)
        self._form = AcroForm(self._file, medium.large_print)
        self._bookmarks: list[Bookmark] = []
        self._painted: dict[LaidPart, _PaintedPart] = {}
        self._labels: list[object] = []
        self.page_count = 0
        self.papers: dict[str, None] = {}  # the sizes of its pages, upright and in order

    def add(self, part: LaidPart, *, label: str, bundle: str, opens: bool, again: bool) -> None:
        """Add a part's pages.

        `label` goes before their numbers in a viewer. `bundle` is the title of the part's bundle,
        which it may open. A part that comes `again` shares its content with its copies.
        """
        if not part.pages:
            return
        painted = self._painted.get(part) or self._paint(part)
        if again:
            self._painted[part] = painted
        pages = [self._file.add_page() for _ in part.pages]
        if opens and bundle:
            self._bookmarks.append(Bookmark(bundle, 0, (pages[0], Name("Fit"))))
        destinations: dict[str, object] = {}
        for anchor, index, top in painted.anchors:
            destination = pages[index], Name("XYZ"), None, top, None
            destinations[f"#{anchor.name}"] = destination
            if anchor.title and anchor.depth <= (1 if bundle else _MAX_BOOKMARK_DEPTH):
                self._bookmarks.append(Bookmark(anchor.title, anchor.depth, destination))
        if not bundle:
            self._add_original_pages([anchor for anchor, _, _ in painted.anchors], destinations)
        stamp = self._stamp(bundle, part.stamp, part.pages[0]) if bundle and part.stamp else None
        self._fill(part, painted, pages, destinations, stamp)
        self.flip = next((page.flip for page in part.pages if page.flip), self.flip)
        self._is_facing &= part.is_facing
        self._labels += self.page_count, {"S": Name("D"), "P": label}
        self.page_count += len(pages)
        sizes = dict.fromkeys(page.size for page in part.pages)
        self.papers |= dict.fromkeys(str(Size(*sorted(size))) for size in sizes)

    def finish(self, document: Document) -> bytes:
        file, title = self._file, printable(document.title)
        file.put(self._resources, self._inks.resources())
        # Some readers end an uncompressed stream at that keyword, whatever its stated length.
        metadata = _XMP.format(title=escape(title).replace("endstream", "end&#115;tream")).encode()
        kind = {"Type": Name("Metadata"), "Subtype": Name("XML")}
        # Boards and cards are true to size only if the print dialogue does not scale them.
        preferences = {"DisplayDocTitle": True, "PrintScaling": Name("None")}
        if self.flip in _DUPLEX:
            preferences["Duplex"] = Name(_DUPLEX[self.flip])
        elif document.is_collated:  # whose sheets are cut up and handed round
            preferences["Duplex"] = Name("Simplex")
        if self.right_to_left:
            preferences["Direction"] = Name("R2L")
        return file.finish(
            title,
            self._bookmarks,
            Lang=document.language,
            MarkInfo={"Marked": True},
            Metadata=file.add_stream(metadata, kind, compress=False),
            PageLayout=Name("TwoPageRight" if self._is_facing else "OneColumn"),
            PageLabels={"Nums": self._labels},
            StructTreeRoot=self._structure.finish(),
            ViewerPreferences=preferences,
            **self._form.catalog_entries(),
            **self._cards(document),
        )

    def _add_original_pages(self, anchors: list[Anchor], destinations: dict[str, Any]) -> None:
        """Their bookmarks come after the last chapter's, under one of their own."""
        depth = 1 + (sum(anchor.depth == 1 for anchor in anchors) == 1)
        pages = [
            Bookmark(anchor.original_page, depth + 1, destinations[f"#{anchor.name}"])
            for anchor in anchors
            if anchor.original_page
        ]
        if pages:
            title = self.medium.labels.original_pages
            self._bookmarks += Bookmark(title, depth, pages[0].destination), *pages

    def _cards(self, document: Document) -> dict[str, Reference]:
        """What `--changed` compares a later deck with."""
        if document.is_collated or self.medium.draft or not document.cards:
            return {}
        marks = PrintedCards.marks(document, Fingerprints(self.medium.theme))
        return {PDF_KEY: self._file.add_stream(marks.encode())}

    def _stamp(self, words: str, place: Rect, page: Page) -> Reference:
        """A stream that says whose copy a shared page is."""
        label = footer_label(words, place.width, self._stamp_style)
        marks = Placed(place.x, place.y, [label], is_footer=True)
        painted = Painter(Page(page.size, [marks]), self._inks, {}).paint()
        return self._file.add_stream("\n".join(["", *painted.operators]).encode())

    def _paint(self, part: LaidPart) -> _PaintedPart:
        found = [
            (number, anchor, index, page.size.height - max(y - _ROOM_ABOVE_HEADING, 0))
            for index, page in enumerate(part.pages)
            for anchor, number, y in anchors_in(page.marks, index + 1)
        ]
        anchors = [each[1:] for each in sorted(found, key=itemgetter(0))]
        folios = {anchor.name: number for number, anchor, _, _ in found}
        pages = [Painter(page, self._inks, folios).paint() for page in part.pages]
        self._inks.images.measure(mark for page in part.pages for mark in page.marks)
        streams = [self._file.add_stream("\n".join(page.operators).encode()) for page in pages]
        return _PaintedPart(pages, streams, anchors, folios)

    def _fill(
        self,
        part: LaidPart,
        painted: _PaintedPart,
        pages: list[Reference],
        destinations: dict[str, object],
        stamp: Reference | None,
    ) -> None:
        annotations: dict[Hotspot | Widget, list[PlacedAnnotation]] = {}
        keyed_pages = []
        each_page = zip(pages, part.pages, painted.pages, painted.streams, strict=True)
        for page, laid, content, stream in each_page:
            boxes = {}
            if laid.trim:
                x, y, width, height = laid.trim
                boxes = {"TrimBox": (x, y, x + width, y + height), "BleedBox": (0, 0, *laid.size)}
            page_key = self._structure.new_key()
            keyed_pages.append((page, page_key, content))
            on_page = []
            for mark, box in content.annotations:
                key, copies = self._structure.new_key(), annotations.setdefault(mark, [])
                if isinstance(mark, Widget):
                    name = mark.field.spoken + (f" ({len(copies) + 1})" if copies else "")
                    turned = mark in content.upside_down
                    added = self._form.add(mark, name, box, page, key, turned=turned)
                else:
                    folio = painted.folios.get(mark.target[1:]) if mark.is_page_number else None
                    name = f"{self.medium.labels.page} {folio}" if folio else ""
                    place = {"Rect": box, "P": page, "StructParent": key}
                    added = self._file.add({**place, **_link(mark, destinations)})
                copies.append(PlacedAnnotation(page, added, key, name))
                on_page.append(added)
            self._file.fill_page(
                page,
                laid.size,
                on_page,
                Contents=[stream, stamp] if stamp else stream,
                Resources=self._resources,
                StructParents=page_key,
                Tabs=Name("S"),  # ISO 14289-1, 7.18.3: tab order follows the structure.
                **boxes,
            )
        self._structure.add_part(part.tag, keyed_pages, annotations)


def _link(link: Hotspot, destinations: dict[str, object]) -> dict[str, object]:
    entries = {
        "Type": Name("Annot"),
        "F": 4,
        "Subtype": Name("Link"),
        "Border": (0, 0, 0),
        "Contents": link.description,
    }
    if link.target in destinations:
        return {**entries, "Dest": destinations[link.target]}
    return {**entries, "A": {"S": Name("URI"), "URI": link.target}}
