"""The XML parts of a zipped workbook, read as streams and within limits."""

import io
import zipfile
from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element, iterparse

import defusedxml.ElementTree

from kitgen.problems import Source, refusal
from kitgen.sources.spreadsheet.rows import past_limit

MAX_UNPACKED_BYTES = 50_000_000
MAX_DEPTH = 60
MAX_ELEMENTS = 5_000_000
_MAX_ELEMENTS_AT_ONCE = 100_000


def local(name: str) -> str:
    """Without its namespace, which is all that tells Strict OOXML from the usual kind."""
    return name[name.find("}") + 1 :]


class Archive:
    def __init__(self, data: bytes, shown: str) -> None:
        self.source = Source(shown)
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.sizes = {part.filename: part.file_size for part in self._zip.infolist()}

    def check_size(self) -> None:
        if sum(size for name, size in self.sizes.items() if ".xml" in name) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 10**6} MB"
            what = f"the workbook unpacks to more than the limit of {limit}"
            raise refusal(what, "Save the one sheet as CSV.", self.source)

    def read(self, part: str) -> bytes:
        with self._zip.open(part) as file:
            xml = file.read(MAX_UNPACKED_BYTES)
        if xml.count(b"<") - xml.count(b"</") > MAX_ELEMENTS:
            raise past_limit(MAX_ELEMENTS, "XML elements in a part of the workbook", self.source)
        return xml

    def elements(
        self, xml: bytes, wanted: Collection[str], opened: Collection[str] = ()
    ) -> Iterator[tuple[str, Element]]:
        """Each `wanted` element whole, and each `opened` one as it starts. None is kept."""
        # defusedxml checks the prolog. Its parser is pure Python, and too slow for the rest.
        next(defusedxml.ElementTree.iterparse(io.BytesIO(xml), ("start",), forbid_dtd=True))
        ancestors: list[Element] = []
        whole: Element | None = None
        held = 0
        for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
            if event == "end":
                ancestors.pop()
                if whole is not None and element is whole:
                    yield local(element.tag), element
                    whole, held = None, 0
                if whole is None and ancestors:
                    del ancestors[-1][:]
                continue
            ancestors.append(element)
            if len(ancestors) > MAX_DEPTH:
                raise past_limit(MAX_DEPTH, "levels of nesting in the workbook", self.source)
            if whole is not None:
                held += 1
                if held > _MAX_ELEMENTS_AT_ONCE:
                    raise past_limit(_MAX_ELEMENTS_AT_ONCE, "XML elements in a row", self.source)
            elif (name := local(element.tag)) in wanted:
                whole = element
            elif name in opened:
                yield name, element
