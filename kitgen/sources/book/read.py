"""Reads the files and folders that are named as a book."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from kitgen.problems import Private, Report, Source, refusal, to_install
from kitgen.sources.book.chapter import SAVE_AGAIN, Chapter, shift_headings
from kitgen.sources.book.includes import Includes
from kitgen.sources.book.listing import Entry, Listing, front_matter, is_listing, list_chapters
from kitgen.sources.book.markdown_file import read_markdown
from kitgen.sources.book.project import Project
from kitgen.sources.book.text_file import is_markdown, read_plain_text
from kitgen.sources.book.titles import title_from_place
from kitgen.sources.book.typesetting import refuse_typesetting
from kitgen.sources.book.unpublished import is_unpublished
from kitgen.sources.book.web_page import is_web_page, read_web_page
from kitgen.sources.elements.element import HEADINGS, Element
from kitgen.sources.elements.reader import Parsed
from kitgen.sources.files import decoded, display_path, read_bytes
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.inputs import note_input

_DOWNLOAD_AGAIN = "Download it again, or give it the right extension."
_OTHER_KINDS = {
    b"{\\rtf": "Rich Text",
    b"\xd0\xcf\x11\xe0": "an old Office file, or one with a password",
    b"<?xml": "XML, such as a flat OpenDocument file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}


@dataclass(frozen=True)
class Manuscript:
    chapters: list[Chapter]
    untitled: str  # the title, if the text gives none
    title: str  # as a tool's settings give it
    is_listed: bool  # by a folder or a summary


def read_manuscript(paths: Sequence[Path], report: Report, *, breaks: bool) -> Manuscript:
    chapters, title = list[Chapter](), ""
    projects: dict[Project, Includes] = {}
    for path in _published(paths, report):
        with report.attempt():
            is_listed = is_listing(path)
            folder = path if is_listed and path.is_dir() else path.parent
            project = Project.around(folder)
            if is_listed and not project.is_certain:
                project = Project(folder.resolve())
            includes = projects.setdefault(project, Includes(project, report))
            if not is_listed:
                chapters.append(read_chapter(path, includes, breaks=breaks))
                continue
            listing = list_chapters(path, includes.project, report)
            chapters += _listed_chapters(listing, path, includes, breaks=breaks)
            if path is paths[0]:
                title = listing.title
    report.stop_if_failed()
    place = paths[0].parent if paths[0].name == "SUMMARY.md" else paths[0]
    untitled = (chapters[0].stated_title if chapters else "") or title_from_place(place)
    return Manuscript(chapters, untitled, title, is_listing(paths[0]) and len(chapters) > 1)


def _published(paths: Sequence[Path], report: Report) -> Sequence[Path]:
    """Several files are often named by a wildcard, which takes in the private ones."""
    if len(paths) == 1:
        return paths
    private = [path for path in paths if path.is_file() and is_unpublished(front_matter(path))]
    if len(private) == len(paths):
        return paths
    for path in private:
        report.leave_out(Private.PAGE, path.resolve())
    return [path for path in paths if path not in private]


def read_chapter(
    path: Path,
    includes: Includes,
    images: ImageFolder | None = None,
    *,
    breaks: bool,
    named_at: Source | None = None,
) -> Chapter:
    """A file is known by what it holds, whatever its name."""
    shown, report = display_path(path), includes.report
    if _is_a_pdf(path):
        return _read_pdf(path, shown, report)
    data = read_bytes(path, named_at)
    if data.startswith(b"PK\x03\x04"):
        from kitgen.sources.office.read import read_document

        return read_document(data, shown, report)
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start) and not (start == b"<?xml" and is_web_page(path, data)):
            raise refusal(f"this is {kind}", SAVE_AGAIN, Source(shown))
    if path.suffix.lower() == ".pdf":  # as when a site sends its login page in the file's place
        raise refusal("this is named as a PDF, but is not one", _DOWNLOAD_AGAIN, Source(shown))
    refuse_typesetting(path, data, shown)
    text = decoded(data, shown, report)
    if "\0" in text[:4096] and text.count("\0") > 8:
        raise refusal("this is not a text file", "Save it as Markdown, DOCX or ODT.", Source(shown))
    images = images or ImageFolder(path.parent, report)
    if is_web_page(path, data):
        return read_web_page(text, path, images, includes)
    is_typed = path.suffix.lower() == ".txt"
    if is_typed and not is_markdown(text):
        return read_plain_text(text)
    return read_markdown(text, path, images, includes, breaks=breaks or is_typed, code=not is_typed)


def _is_a_pdf(path: Path) -> bool:
    """It is not read whole, since it may be far larger than any other kind of file."""
    with suppress(OSError), path.open("rb") as file:
        start = file.read(1024)
        return start.startswith(b"%PDF-") or (path.suffix.lower() == ".pdf" and b"%PDF-" in start)
    return False


def _read_pdf(path: Path, shown: str, report: Report) -> Chapter:
    if find_spec("pypdfium2") is None:
        hint = to_install("pypdfium2")
        raise refusal("reading a PDF needs the extra named pdf", hint, Source(shown))
    from kitgen.sources.pdf.read import read_pdf

    note_input(path)
    return read_pdf(path, shown, report)


def _listed_chapters(
    listing: Listing, path: Path, includes: Includes, *, breaks: bool
) -> list[Chapter]:
    read: list[tuple[Entry, Chapter]] = []
    for entry in listing.entries:
        if entry.path:
            with includes.report.attempt():
                read.append((entry, read_chapter(entry.path, includes, breaks=breaks)))
        else:
            empty = Parsed(Element("body", 0), [Source(display_path(path))])
            read.append((entry, Chapter(empty, {})))
    # A note that another embeds whole is printed there. A summary lists just what it means to.
    embedded = set(includes.paths.values()) if path.is_dir() else set()
    for page in set(listing.unpublished) - embedded:  # the site itself prints its includes
        includes.report.leave_out(Private.PAGE, page.resolve())
    kept = [pair for pair in read if pair[0].path not in (includes.whole & embedded)] or read
    return [_placed(chapter, entry) for entry, chapter in kept]


def _placed(chapter: Chapter, entry: Entry) -> Chapter:
    """With a top heading, and as deep in the book as it is listed."""
    root = chapter.parsed.root
    levels = [int(heading.tag[1]) for heading in root.find(*HEADINGS)]
    opening = next((child for child in root.within() if child.text.strip()), None)
    top = min(levels, default=2)
    opens_with_title = opening and opening.tag == f"h{top}" and levels.count(top) == 1
    if 1 not in levels[:1] and not opens_with_title:
        shift_headings(root, 2 - top)
        title = str(chapter.matter.get("title", entry.name))
        root.children.insert(0, Element("h1", 0, {}, [title]))
    else:
        shift_headings(root, 1 - top)
    shift_headings(root, entry.depth)
    # A page's title and date are not the book's.
    matter = {key: value for key, value in chapter.matter.items() if key.startswith("lang")}
    return Chapter(chapter.parsed, matter, marked_language=chapter.marked_language)
