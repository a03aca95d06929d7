"""Writes documents as EPUB 3 books, with one content document for each part."""

import hashlib
import io
import uuid
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from markupsafe import Markup

from kitgen.document.medium import Medium
from kitgen.document.tree import Bundle, Document, Part
from kitgen.problems import Report
from kitgen.writers.html.article import write_part
from kitgen.writers.html.context import Edition, Entry
from kitgen.writers.html.markup import COPY, legal
from kitgen.writers.html.templates import fill, stylesheet

_FOLDER = "EPUB"
_MAX_LISTED_DEPTH = 3


@dataclass(frozen=True)
class _Signpost:
    """An entry of the book's navigation."""

    title: str
    address: str
    below: list["_Signpost"] = field(default_factory=list)


def write(document: Document, medium: Medium, report: Report) -> bytes:
    edition = Edition(medium, report, in_book=True)
    title = legal(document.title).strip() or medium.labels.documents
    shell = partial(fill, language=document.language, labels=medium.labels)
    written = cache(partial(write_part, edition=edition))
    bundles = [bundle for bundle in document.bundles if bundle.parts]
    texts: dict[str, str] = {}
    signposts: list[_Signpost] = []
    for bundle in bundles or [Bundle((Part(title, "", (), "handout"),))]:
        posts: list[_Signpost] = []
        gathered = legal(bundle.title).strip()
        for part in bundle.parts:
            name, part_title = f"part-{len(texts) + 1}.xhtml", legal(part.title).strip() or title
            body = Markup(written(part).copy())
            texts[name] = shell("part.xhtml", title=part_title, bundle=gathered, body=body)
            posts.append(_Signpost(part_title, name, _signposts(written(part).outline, name)))
        signposts += [_Signpost(gathered, posts[0].address, posts)] if gathered else posts

    files = {name: text.encode() for name, text in texts.items()}
    files["nav.xhtml"] = shell("nav.xhtml", title=title, signposts=signposts).encode()
    files["book.css"] = stylesheet(edition).encode()
    files |= {name: raster.data for name, raster in edition.pictures.files.items()}
    descriptions = edition.pictures.descriptions
    files["package.opf"] = shell(
        "package.opf",
        title=title,
        identifier=_identifier(files.values()),
        parts={name: "<svg" in text for name, text in texts.items()},
        images=edition.pictures.files,
        pictured=bool(descriptions),
        # A picture that nobody described is called only by the word for one.
        described=medium.labels.picture not in descriptions,
    ).encode()
    return _archive(files)


def _signposts(outline: tuple[Entry, ...], file: str) -> list[_Signpost]:
    """A part's headings, nested. A lone top heading is left to the part's own entry."""
    if sum(entry.depth == 1 for entry in outline) == 1:
        outline = tuple(entry for entry in outline if entry.depth > 1)
    top: list[_Signpost] = []
    open_lists = [(0, top)]
    for entry in (entry for entry in outline if entry.depth <= _MAX_LISTED_DEPTH):
        while open_lists[-1][0] >= entry.depth:
            open_lists.pop()
        post = _Signpost(entry.title, f"{file}#{entry.id.removeprefix(COPY)}")
        open_lists[-1][1].append(post)
        open_lists.append((entry.depth, post.below))
    return top


def _identifier(contents: Iterable[bytes]) -> str:
    """The same for the same book, and different for another, so that a library keeps both."""
    digest = hashlib.sha256(b"".join(contents)).hexdigest()
    return uuid.uuid5(uuid.NAMESPACE_OID, digest).urn


def _archive(files: Mapping[str, bytes]) -> bytes:
    members = {
        "mimetype": b"application/epub+zip",  # OCF 4.3: first, and not compressed
        "META-INF/container.xml": fill("container.xml", folder=_FOLDER).encode(),
        **{f"{_FOLDER}/{name}": content for name, content in files.items()},
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)  # dated 1980, and so the same on every run
            member.create_system, member.external_attr = 3, 0o644 << 16
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(member, content, method)
    return buffer.getvalue()
