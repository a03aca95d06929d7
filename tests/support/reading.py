"""Reads a PDF back with pikepdf and pdfplumber, which share no code with the writer."""

import io
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pikepdf
import pypdfium2

from support.page_contents import pages_of

MM = 72 / 25.4
_ON_ONE_LINE = {"P", "H1", "H2", "H3", "H4", "H5", "H6", "TR", "TOCI", "Figure", "Lbl"}


@dataclass
class Element:
    role: str
    raw: pikepdf.Dictionary
    file: pikepdf.Pdf  # `raw` dies with it
    kids: list = field(default_factory=list)  # elements, texts and annotations
    pages: set = field(default_factory=set)

    def walk(self):
        yield self
        for kid in self.kids:
            if isinstance(kid, Element):
                yield from kid.walk()

    def all(self, *roles):
        return [element for element in self.walk() if element.role in roles]

    @property
    def text(self):
        """What a listener hears."""
        return " ".join(self._heard().split())

    def _heard(self):
        if self.role == "Figure":
            return f"[Figure: {self.raw.Alt}] "
        if self.role == "Form":
            return f"[Field: {self.kids[0].TU}]"
        if self.role == "Link" and "/Alt" in self.raw:
            return str(self.raw.Alt)
        if self.role == "TR":
            return " | ".join(f"<{c.text}>" if c.role == "TH" else c.text for c in self.kids) + " "
        parts = (k._heard() if isinstance(k, Element) else k for k in self.kids)
        heard = "".join(part for part in parts if isinstance(part, str))
        return heard if self.role in ("Link", "Code", "Span", "Reference") else f"{heard} "

    def outline(self, depth=0):
        """The reading order, a block to a line."""
        if self.role in _ON_ONE_LINE or (self.role == "LI" and len(self.all("P")) == 1):
            return [f"{'  ' * depth}{self.role}: {self.text}"]
        lines = [line for kid in self.kids for line in kid.outline(depth + 1)]
        return [f"{'  ' * depth}{self.role}", *lines]


class Pdf:
    def __init__(self, source):
        self.content = source if isinstance(source, bytes) else Path(source).read_bytes()
        self.file = pikepdf.open(io.BytesIO(self.content))

    @cached_property
    def pages(self):
        return pages_of(self.content, self.file)

    @cached_property
    def root(self):
        numbers = {page.objgen: index for index, page in enumerate(self.file.pages)}

        def read(raw):
            element = Element(str(raw.S)[1:], raw, self.file)
            for kid in raw.K if isinstance(raw.K, pikepdf.Array) else [raw.K]:
                if isinstance(kid, int) or kid.get("/Type") == "/MCR":
                    page, mcid = (raw.Pg, kid) if isinstance(kid, int) else (kid.Pg, kid.MCID)
                    element.kids.append(self.pages[numbers[page.objgen]].marked_texts[mcid])
                    element.pages.add(numbers[page.objgen])
                elif kid.get("/Type") == "/OBJR":
                    element.kids.append(kid.Obj)
                else:
                    inner = read(kid)
                    element.kids += inner.kids if inner.role in ("THead", "TBody") else [inner]
                    element.pages |= inner.pages
            return element

        return read(self.file.Root.StructTreeRoot.K)

    @property
    def text(self):
        return self.root.text

    @property
    def quick_text(self):
        """What is printed, with no regard to tags. pdfplumber takes a minute over a long book."""
        document = pypdfium2.PdfDocument(self.content)
        try:
            return " ".join(page.get_textpage().get_text_bounded() for page in document)
        finally:
            document.close()

    @property
    def fields(self):
        return list(self.file.Root.AcroForm.Fields) if "/AcroForm" in self.file.Root else []

    @property
    def bookmarks(self):
        with self.file.open_outline() as outline:
            return list(outline.root)

    def printed(self, page):
        """All the text on a page, artifacts too, in the order that it is drawn."""
        return "".join(char["text"] for char in self.pages[page].chars)

    def artifacts(self, page):
        return "".join(c["text"] for c in self.pages[page].chars if c["tag"] == "Artifact")

    def page_of(self, destination):
        return [page.objgen for page in self.file.pages].index(destination[0].objgen)

    def images(self, dpi):
        document = pypdfium2.PdfDocument(self.content)
        try:
            return [page.render(scale=dpi / 72).to_pil().convert("L") for page in document]
        finally:
            document.close()
