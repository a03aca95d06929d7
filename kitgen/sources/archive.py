"""The XML parts of a zipped workbook or document, read as streams and within limits."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, iterparse

import defusedxml.ElementTree

from kitgen.problems import KitError, Source, refusal
from kitgen.sources.files import MAX_FILE_BYTES, past_limit

MAX_UNPACKED_BYTES = 50_000_000
MAX_DEPTH = 60
MAX_ELEMENTS = 5_000_000
_MAX_ELEMENTS_AT_ONCE, _AT_ONCE = 250_000, "XML elements in a row, or in a list or table of text"


def local(name: str) -> str:
    """Without its namespace, which is all that tells Strict OOXML from the usual kind."""
    return name[name.find("}") + 1 :]


@contextmanager
def refusing_damage(what: str, hint: str, source: Source | None) -> Iterator[None]:
    try:
        yield
    except KitError:
        raise
    except Exception:  # damage can cause any error, in the zip, the XML or the values
        raise refusal(what, hint, source) from None


class Archive:
    def __init__(self, data: bytes, shown: str) -> None:
        self.source = Source(shown)
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.sizes = {part.filename: part.file_size for part in self._zip.infolist()}

    def check_size(self, kind: str, hint: str) -> None:
        if sum(size for name, size in self.sizes.items() if ".xml" in name) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 10**6} MB"
            what = f"the {kind} unpacks to more than the limit of {limit}"
            raise refusal(what, hint, self.source)

    def file(self, part: str) -> bytes:
        """Such as an image, within the limit of any file."""
        if self.sizes[part] > MAX_FILE_BYTES:
            raise past_limit(MAX_FILE_BYTES, f'bytes in "{part}"', self.source)
        return self._zip.read(part)

    def related(self, part: str) -> dict[str, tuple[str, str]]:
        """What an OOXML part links to, by ID: the last word of each link's type, and its target."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self.sizes:
            return {}
        related = {}
        for _, link in self.elements(self.read(listing), ("Relationship",)):
            target = link.attrib["Target"]
            if link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            related[link.attrib["Id"]] = link.attrib["Type"].rpartition("/")[2], target
        return related

    def read(self, part: str) -> bytes:
        with self._zip.open(part) as file:
            xml = file.read(MAX_UNPACKED_BYTES)
        if xml.count(b"<") - xml.count(b"</") > MAX_ELEMENTS:
            raise past_limit(MAX_ELEMENTS, "XML elements in a part of the file", self.source)
        return xml

    def elements(
        self,
        xml: bytes,
        wanted: Collection[str],
        opened: Collection[str] = (),
        also: Callable[[Element], bool] | None = None,
    ) -> Iterator[tuple[str, Element]]:
        """Each `wanted` element whole, and each `opened` one as it starts. None is kept.

        `also` may ask for any other whole, by its tag and attributes.
        """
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
                raise past_limit(MAX_DEPTH, "levels of nesting in the file", self.source)
            if whole is not None:
                held += 1
                if held > _MAX_ELEMENTS_AT_ONCE:
                    raise past_limit(_MAX_ELEMENTS_AT_ONCE, _AT_ONCE, self.source)
            elif (name := local(element.tag)) in wanted or (also and also(element)):
                whole = element
            elif name in opened:
                yield name, element
