"""Gathers laid-out parts into one PDF/UA file."""

from dataclasses import dataclass, replace
from html import escape

from kitgen.document.medium import Medium
from kitgen.document.units import Rect
from kitgen.writers.layout.footers import label as footer_label
from kitgen.writers.layout.marks import Anchor, Hotspot, Page, Placed, Widget
from kitgen.writers.layout.pages import LaidPart
from kitgen.writers.layout.text.fonts import Fonts
from kitgen.writers.layout.text.scripts import printable
from kitgen.writers.pdf.bookmarks import Bookmarks
from kitgen.writers.pdf.font_embedding import EmbeddedFonts
from kitgen.writers.pdf.forms import Form
from kitgen.writers.pdf.objects import PdfFile, array, number, numbers, text_string
from kitgen.writers.pdf.paint import Inks, PaintedPage, Painter, anchors_in
from kitgen.writers.pdf.structure import PlacedAnnotation, StructureTree
from kitgen.writers.pdf.xobjects import XObjects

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
_DUPLEX = {"long-edge": "/Duplex/DuplexFlipLongEdge", "short-edge": "/Duplex/DuplexFlipShortEdge"}
_ROOM_ABOVE_HEADING = 12
_MAX_BOOKMARK_DEPTH = 3


@dataclass(frozen=True)
class _PaintedPart:
    pages: list[PaintedPage]
    streams: list[str]
    anchors: list[tuple[Anchor, int, float]]  # with the index of its page, and its height there


class Assembly:
    def __init__(self, medium: Medium, fonts: Fonts) -> None:
        self._file = PdfFile()
        self._resources = self._file.reserve()
        self._fonts = EmbeddedFonts()
        self._xobjects = XObjects(self._file)
        self._inks = Inks(medium, fonts, self._fonts, self._xobjects)
        self._stamp_style = fonts.style(12, "regular", "muted")
        self.flip = ""
        self._structure = StructureTree(self._file)
        self._form = Form(self._file, fonts.typeface().first, medium.large_print)
        self._bookmarks = Bookmarks(self._file)
        self._painted: dict[LaidPart, _PaintedPart] = {}
        self._labels: list[str] = []
        self.page_count = 0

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
        pages = [self._file.add_page(page.size) for page in part.pages]
        if opens and bundle:
            self._bookmarks.add(bundle, 0, f"[{pages[0]}/Fit]")
        destinations = {}
        for anchor, index, top in painted.anchors:
            destination = f"[{pages[index]}/XYZ null {number(top)} null]"
            destinations[f"#{anchor.name}"] = destination
            if anchor.title and anchor.depth <= (1 if bundle else _MAX_BOOKMARK_DEPTH):
                self._bookmarks.add(anchor.title, anchor.depth, destination)
        streams = painted.streams
        if bundle and part.stamp:
            stamp = self._stamp(bundle, part.stamp, part.pages[0])
            streams = [array((stream, stamp)) for stream in streams]
        self._fill(part, replace(painted, streams=streams), pages, destinations)
        self.flip = next((page.flip for page in part.pages if page.flip), self.flip)
        self._labels.append(f"{self.page_count}<</S/D/P{text_string(label)}>>")
        self.page_count += len(pages)

    def finish(self, title: str, language: str) -> bytes:
        file, title = self._file, printable(title)
        file.put(self._resources, f"<</Font{self._fonts.embed(file)}{self._xobjects.resources()}>>")
        # Some readers end an uncompressed stream at that keyword, whatever its stated length.
        metadata = _XMP.format(title=escape(title).replace("endstream", "end&#115;tream")).encode()
        form = self._form.finish()
        duplex = _DUPLEX.get(self.flip, "")
        return file.finish(
            title,
            Lang=text_string(language),
            MarkInfo="<</Marked true>>",
            Metadata=file.add_stream(metadata, "/Type/Metadata/Subtype/XML", compress=False),
            Outlines=self._bookmarks.finish(),
            PageLabels=f"<</Nums{array(self._labels)}>>",
            StructTreeRoot=self._structure.finish(),
            # Boards and cards are true to size only if the print dialogue does not scale them.
            ViewerPreferences=f"<</DisplayDocTitle true/PrintScaling/None{duplex}>>",
            **({"AcroForm": form} if form else {}),
        )

    def _stamp(self, words: str, place: Rect, page: Page) -> str:
        """A stream that says whose copy a shared page is."""
        label = footer_label(words, place.width, self._stamp_style)
        marks = Placed(place.x, place.y, [label], is_footer=True)
        painted = Painter(Page(page.size, [marks]), self._inks, {}).paint()
        return self._file.add_stream("\n".join(["", *painted.operators]).encode())

    def _paint(self, part: LaidPart) -> _PaintedPart:
        anchors = [
            (anchor, index, min(page.size.height - y + _ROOM_ABOVE_HEADING, page.size.height))
            for index, page in enumerate(part.pages)
            for anchor, y in anchors_in(page.marks)
        ]
        folios = {anchor.name: index + 1 for anchor, index, _ in anchors}
        pages = [Painter(page, self._inks, folios).paint() for page in part.pages]
        streams = [self._file.add_stream("\n".join(page.operators).encode()) for page in pages]
        return _PaintedPart(pages, streams, anchors)

    def _fill(
        self, part: LaidPart, painted: _PaintedPart, pages: list[str], destinations: dict[str, str]
    ) -> None:
        annotations: dict[Hotspot | Widget, PlacedAnnotation] = {}
        keyed_pages = []
        for page, laid, content, stream in zip(
            pages, part.pages, painted.pages, painted.streams, strict=True
        ):
            if laid.trim:
                x, y, width, height = laid.trim
                trim, bleed = numbers(x, y, x + width, y + height), numbers(0, 0, *laid.size)
                self._file.fill_page(page, TrimBox=f"[{trim}]", BleedBox=f"[{bleed}]")
            page_key = self._structure.new_key()
            keyed_pages.append((page, page_key, content))
            for mark, box in content.annotations:
                key = self._structure.new_key()
                placement = f"/Type/Annot/Rect{box}/P {page}/F 4/StructParent {key}"
                if isinstance(mark, Widget):
                    annotations[mark] = page, self._form.add(mark, placement), key
                else:
                    annotations[mark] = page, self._link(mark, placement, destinations), key
            on_page = [annotations[mark][1] for mark, _ in content.annotations]
            self._file.fill_page(
                page,
                Contents=stream,
                Resources=self._resources,
                StructParents=str(page_key),
                Tabs="/S",  # ISO 14289-1, 7.18.3: tab order follows the structure.
            )
            self._file.annotate_page(page, on_page)
        self._structure.add_part(part.tag, keyed_pages, annotations)

    def _link(self, link: Hotspot, placement: str, destinations: dict[str, str]) -> str:
        if link.target in destinations:
            action = f"/Dest{destinations[link.target]}"
        else:
            action = f"/A<</S/URI/URI{text_string(link.target)}>>"
        return self._file.add(
            f"<</Subtype/Link{placement}/Border[0 0 0]"
            f"/Contents{text_string(link.description)}{action}>>"
        )
