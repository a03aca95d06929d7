"""Files that hold no rows to read are named for what they are, and are never printed as junk."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from kitgen.problems import KitError, Source, refusal

if TYPE_CHECKING:
    from kitgen.sources.archive import Archive

_EXPORT = "Save the table as CSV, XLSX or ODS, or give a list in JSON or YAML."
_BOOK = f"For a book, use kitgen rulebook. For cards: {_EXPORT[0].lower()}{_EXPORT[1:]}"
_IMAGE = "Name it in the Image column of a CSV file."
_BY_CONTENT = {
    rb"\xd0\xcf\x11\xe0": ("an old Office file (XLS or DOC), or one with a password", _EXPORT),
    rb"%PDF-": ("a PDF", _EXPORT),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|8BPS\0|II\*\0|MM\0\*": ("an image", _IMAGE),
    rb"SQLite format 3\0": ("an SQLite database", _EXPORT),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": ("a compressed archive", "Unpack it first."),
    rb"\{\\rtf": ("an RTF document", _EXPORT),
    rb"version https://git-lfs": ("a Git LFS pointer, and not the file", "Run git lfs pull."),
    rb"(?i:(\xef\xbb\xbf)?\s*+<(!doctype html|html|table)\b)": ("a web page", _EXPORT),
    rb"(\xef\xbb\xbf)?\s*+<(\?xml|svg\b)": ("an XML file", _EXPORT),
}
_BY_SUFFIX = {
    ".md .markdown": ("a Markdown document", _BOOK),
    ".html .htm": ("a web page", _EXPORT),
    ".xml .fods": ("an XML file", _EXPORT),
    ".toml": ("a TOML file", _EXPORT),
    ".ini .cfg": ("a file of settings", _EXPORT),
    ".tex": ("a TeX document", _EXPORT),
    ".gsheet": ("a link to a Google sheet", "Download the sheet as XLSX or CSV."),
    ".py .rb .js .ts .lua .gd .cs .java .php .sql .sh .typ": ("a program's source", _EXPORT),
}
_BY_PART = {
    "word/": ("a Word document", _BOOK),
    "ppt/": ("a PowerPoint presentation", _EXPORT),
    "Index/": ("an Apple Numbers or Pages file", _EXPORT),
    "xl/workbook.bin": ("a binary Excel workbook (XLSB)", _EXPORT),
    "META-INF/container.xml": ("an EPUB book", _EXPORT),
}
_BARE_TABLE = re.compile(rb"(\xef\xbb\xbf)?\s*+(\||```)")


def _named(kind: tuple[str, str], source: Source) -> KitError:
    return refusal(f"this is {kind[0]}, which cannot be read as rows", kind[1], source)


def refuse_other_file(data: bytes, path: Path, source: Source) -> None:
    for start, kind in _BY_CONTENT.items():
        if re.match(start, data, re.DOTALL):
            raise _named(kind, source)
    for suffixes, kind in _BY_SUFFIX.items():
        if path.suffix.lower() in suffixes.split() and not _BARE_TABLE.match(data):
            raise _named(kind, source)


def refuse_other_archive(archive: "Archive") -> None:
    for start, kind in _BY_PART.items():
        if any(name.startswith(start) for name in archive.sizes):
            raise _named(kind, archive.source)
    if "mimetype" in archive.sizes and b"spreadsheet" not in (stated := archive.read("mimetype")):
        if b".text" in stated:
            raise _named(("an OpenDocument text", _BOOK), archive.source)
        raise _named(("a drawing or slides", _EXPORT), archive.source)
    if not archive.sizes.keys() & {"content.xml", "_rels/.rels"}:
        raise _named(("a ZIP archive", "Unpack it first."), archive.source)
