"""Writes documents as EPUB 3 books, with one content document for each part."""

import hashlib
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from markupsafe import Markup

from kitgen.document.medium import Medium
from kitgen.document.tree import Bundle, Document, Part
from kitgen.problems import Report
from kitgen.writers.html.article import write_part
from kitgen.writers.html.context import OutlineItem, Shared
from kitgen.writers.html.markup import COPY, xml_safe
from kitgen.writers.html.templates import render_template, stylesheet
from kitgen.writers.output_file import zipped

_FOLDER = "EPUB"
_MAX_LISTED_DEPTH = 3


@dataclass(frozen=True)
class _NavPoint:
    """An entry of the book's navigation."""

    title: str
    address: str
    below: list["_NavPoint"] = field(default_factory=list)


def write(document: Document, medium: Medium, report: Report) -> bytes:
    shared = Shared(medium, report, is_epub=True)
    title = xml_safe(document.title).strip() or medium.labels.documents
    shell = partial(render_template, language=document.language, labels=medium.labels)
    written = cache(partial(write_part, shared=shared))
    bundles = [bundle for bundle in document.bundles if bundle.parts]
    texts: dict[str, str] = {}
    points: list[_NavPoint] = []
    pages: list[_NavPoint] = []
    for bundle in bundles or [Bundle((Part(title, "", (), "handout"),))]:
        own: list[_NavPoint] = []
        gathered = xml_safe(bundle.title).strip()
        for part in bundle.parts:
            name, part_title = f"part-{len(texts) + 1}.xhtml", xml_safe(part.title).strip() or title
            body = Markup(written(part).copy())
            texts[name] = shell("part.xhtml", title=part_title, bundle=gathered, body=body)
            own.append(_NavPoint(part_title, name, _nav_points(written(part).outline, name)))
            ids = written(part).pages
            pages += (_NavPoint(page, f"{name}#{at.removeprefix(COPY)}") for page, at in ids)
        points += [_NavPoint(gathered, own[0].address, own)] if gathered else own

    files = {name: text.encode() for name, text in texts.items()}
    files["nav.xhtml"] = shell("nav.xhtml", title=title, points=points, pages=pages).encode()
    fonts: dict[str, bytes] = {}
    files["book.css"] = stylesheet(shared, "".join([title, *texts.values()]), fonts).encode()
    files |= fonts
    files |= {name: raster.data for name, raster in shared.pictures.files.items()}
    descriptions = shared.pictures.descriptions
    files["package.opf"] = shell(
        "package.opf",
        title=title,
        identifier=_identifier(files.values()),
        parts={name: "<svg" in text for name, text in texts.items()},
        images=shared.pictures.files,
        fonts=fonts,
        has_pages=bool(pages),
        pictured=bool(descriptions),
        # A picture that nobody described is called only by the word for one.
        described=medium.labels.picture not in descriptions,
    ).encode()
    return _archive(files)


def _nav_points(outline: tuple[OutlineItem, ...], file: str) -> list[_NavPoint]:
    """A part's headings, nested. A lone top heading is left to the part's own entry."""
    if sum(entry.depth == 1 for entry in outline) == 1:
        outline = tuple(entry for entry in outline if entry.depth > 1)
    top: list[_NavPoint] = []
    open_lists = [(0, top)]
    for entry in (entry for entry in outline if entry.depth <= _MAX_LISTED_DEPTH):
        while open_lists[-1][0] >= entry.depth:
            open_lists.pop()
        point = _NavPoint(entry.title, f"{file}#{entry.id.removeprefix(COPY)}")
        open_lists[-1][1].append(point)
        open_lists.append((entry.depth, point.below))
    return top


def _identifier(contents: Iterable[bytes]) -> str:
    """The same for the same book, and different for another, so that a library keeps both."""
    digest = hashlib.sha256(b"".join(contents)).hexdigest()
    return uuid.uuid5(uuid.NAMESPACE_OID, digest).urn


def _archive(files: Mapping[str, bytes]) -> bytes:
    members = {
        "mimetype": b"application/epub+zip",  # OCF 4.3: first, and not compressed
        "META-INF/container.xml": render_template("container.xml", folder=_FOLDER).encode(),
        **{f"{_FOLDER}/{name}": content for name, content in files.items()},
    }
    return zipped(members)
