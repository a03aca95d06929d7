"""A DOCX or ODT file as a chapter."""

from contextlib import suppress

from kitgen.problems import KitError, Report, Source, refusal
from kitgen.sources.archive import Archive, refusing_damage
from kitgen.sources.book.chapter import SAVE_AGAIN, Chapter, shift_headings
from kitgen.sources.book.titles import trusted_title
from kitgen.sources.book.typesetting import EPUB, needs_converting
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import HEADINGS, Element
from kitgen.sources.elements.reader import Parsed
from kitgen.sources.files import Written
from kitgen.sources.looks.typed import guess_structure
from kitgen.sources.office import references
from kitgen.sources.office.diagrams import gather_labels
from kitgen.sources.office.docx import read_docx
from kitgen.sources.office.markup import parts_of
from kitgen.sources.office.odt import read_odt
from kitgen.sources.office.omissions import Omissions
from kitgen.sources.office.paragraphs import Paragraphs
from kitgen.sources.office.pictures import Pictures

_BACKGROUND = repairs.to_review(
    "a large picture behind the text was taken for the page's background, and left out",
    "To print it, wrap the text round it.",
)


def read_document(data: bytes, shown: str, report: Report) -> Chapter:
    paragraphs = Paragraphs(Omissions(shown, report))
    what = "this is not a DOCX or ODT document that can be read"
    with refusing_damage(what, SAVE_AGAIN, Source(shown)):
        archive = Archive(data, shown)
        pictures = Pictures(archive, report)
        root = _body(archive, paragraphs, pictures)
        title = _stated_title(archive)
    gather_labels(root)
    sources = [Source(shown, number) for number in range(1, paragraphs.count + 2)]
    for guess in paragraphs.guess_headings(root):
        report.add(repairs.GUESSED_HEADING.at(sources[guess.line], f'"{guess.text.strip()}"'))
    report.add(*(_BACKGROUND.at(sources[e.line]) for e in root.find("background")))
    _box_lone_cells(root)
    guess_structure(root, sources, report)
    matter = _take_matter(root, sources)
    references.resolve(root, sources, report)
    is_blank = not (matter or root.text.strip() or root.find("img") or paragraphs.omissions.count)
    language = paragraphs.commonest("language")
    marked = "" if language in ("zxx", "none") else language
    return Chapter(Parsed(root, sources, images=pictures), matter, is_blank, marked, title)


def _stated_title(archive: Archive) -> str:
    with suppress(KitError), refusing_damage("", "", archive.source):  # the text can do without
        for part in "docProps/core.xml", "meta.xml":
            for title in parts_of(archive, part, ("title",)):
                return trusted_title(title.text or "")
    return ""


def _body(archive: Archive, paragraphs: Paragraphs, pictures: Pictures) -> Element:
    archive.check_size("document", "Split it into chapters.")
    if any(name.startswith("word/") for name in archive.sizes):
        return Element("body", 0, {}, read_docx(archive, paragraphs, pictures))
    stated = archive.read("mimetype") if "mimetype" in archive.sizes else b""
    if b"opendocument.text" in stated:
        return Element("body", 0, {}, read_odt(archive, paragraphs, pictures))
    if b"epub" in stated or "META-INF/container.xml" in archive.sizes:
        raise needs_converting(EPUB, archive.source.file)
    if b"spreadsheet" in stated or any(name.startswith("xl/") for name in archive.sizes):
        raise refusal("this is a spreadsheet", "For cards, use kitgen cards.", archive.source)
    raise refusal("this is an archive, and not a DOCX or ODT document", SAVE_AGAIN, archive.source)


def _box_lone_cells(root: Element) -> None:
    """A table of one cell is how people draw a box."""
    for table in root.find("table"):
        match table.children:
            case [Element(children=[Element(children=[Element() as cell])])]:
                table.tag, table.children = "blockquote", cell.children


def _take_matter(root: Element, sources: list[Source]) -> dict[str, Written]:
    """A title heads all other headings. The first subtitle and author leave the text."""
    matter: dict[str, Written] = {}
    if root.find("title") and (headings := root.find(*HEADINGS)):
        shift_headings(root, 2 - min(int(each.tag[1]) for each in headings))
    for each in root.find("title", "subtitle", "author"):
        is_plain = [*each.walk()][1:] == each.find("a")
        if each.tag == "title":
            each.tag = "h1"
        elif each.tag in matter or not is_plain:
            each.tag = "p"
        else:
            matter[each.tag] = Written(" ".join(each.text.split()), sources[each.line])
            each.tag, each.children = "p", []
    return matter
