"""Gathers laid-out parts into one PDF/UA file."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from kitgen.writers.pdf.bookmarks import Bookmarks
from kitgen.writers.pdf.embedding import EmbeddedFonts
from kitgen.writers.pdf.forms import Form
from kitgen.writers.pdf.lines import printable
from kitgen.writers.pdf.marks import Anchor, Hotspot, Widget
from kitgen.writers.pdf.objects import PdfFile, array, number, text_string
from kitgen.writers.pdf.paint import PaintedPage, Painter, anchors_in
from kitgen.writers.pdf.parts import LaidPart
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
_ROOM_ABOVE_HEADING = 12
_DEEPEST_BOOKMARK = 3


@dataclass(frozen=True)
class _PaintedPart:
    pages: list[PaintedPage]
    streams: list[str]
    anchors: list[tuple[Anchor, int, float]]  # with the index of its page, and its height there


class Assembly:
    def __init__(self, colours: Mapping[str, str]) -> None:
        self._colours = colours
        self._file = PdfFile()
        self._resources = self._file.reserve()
        self._fonts = EmbeddedFonts()
        self._structure = StructureTree(self._file)
        self._form = Form(self._file)
        self._bookmarks = Bookmarks(self._file)
        self._painted: dict[LaidPart, _PaintedPart] = {}
        self._labels: list[str] = []
        self.page_count = 0

    def add(self, part: LaidPart, *, label: str, opens: str, bundled: bool, again: bool) -> None:
        """Add a part's pages.

        `label` goes before their numbers in a viewer. `opens` is the title of the bundle that
        starts here, if one does. A part that comes `again` shares its content with its copies.
        """
        if not part.pages:
            return
        painted = self._painted.get(part) or self._paint(part)
        if again:
            self._painted[part] = painted
        pages = [self._file.add_page(page.size) for page in part.pages]
        if opens:
            self._bookmarks.add(opens, 0, f"[{pages[0]}/Fit]")
        destinations = {}
        for anchor, index, top in painted.anchors:
            destination = f"[{pages[index]}/XYZ null {number(top)} null]"
            destinations[f"#{anchor.name}"] = destination
            if anchor.depth <= (1 if bundled else _DEEPEST_BOOKMARK):
                self._bookmarks.add(anchor.title, anchor.depth, destination)
        self._fill(part, painted, pages, destinations)
        self._labels.append(f"{self.page_count}<</S/D/P{text_string(label)}>>")
        self.page_count += len(pages)

    def finish(self, title: str, language: str) -> bytes:
        file, title = self._file, printable(title)
        file.put(self._resources, f"<</Font{self._fonts.embed(file)}>>")
        # Some readers end an uncompressed stream at that keyword, whatever its stated length.
        metadata = _XMP.format(title=escape(title).replace("endstream", "end&#115;tream")).encode()
        form = self._form.finish()
        return file.finish(
            title,
            Lang=text_string(language),
            MarkInfo="<</Marked true>>",
            Metadata=file.add_stream(metadata, "/Type/Metadata/Subtype/XML", compress=False),
            Outlines=self._bookmarks.finish(),
            PageLabels=f"<</Nums{array(self._labels)}>>",
            StructTreeRoot=self._structure.finish(),
            # Boards and cards are true to size only if the print dialogue does not scale them.
            ViewerPreferences="<</DisplayDocTitle true/PrintScaling/None>>",
            **({"AcroForm": form} if form else {}),
        )

    def _paint(self, part: LaidPart) -> _PaintedPart:
        anchors = [
            (anchor, index, min(page.size.height - y + _ROOM_ABOVE_HEADING, page.size.height))
            for index, page in enumerate(part.pages)
            for anchor, y in anchors_in(page.marks)
        ]
        folios = {anchor.name: index + 1 for anchor, index, _ in anchors}
        pages = [Painter(page, self._fonts, self._colours, folios).paint() for page in part.pages]
        streams = [self._file.add_stream("\n".join(page.operators).encode()) for page in pages]
        return _PaintedPart(pages, streams, anchors)

    def _fill(
        self, part: LaidPart, painted: _PaintedPart, pages: list[str], destinations: dict[str, str]
    ) -> None:
        annotations: dict[Hotspot | Widget, PlacedAnnotation] = {}
        keyed_pages = []
        for page, content, stream in zip(pages, painted.pages, painted.streams, strict=True):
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
