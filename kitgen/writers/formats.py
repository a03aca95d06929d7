"""Writes documents in each edition that is asked for."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path

from kitgen.document.medium import Medium
from kitgen.document.tree import Document
from kitgen.problems import Report, Source, refusal, suggest
from kitgen.writers.output_file import KitFile

# Each of these modules has `write(document, medium, report)`, and is imported only when used.
_WRITERS = {"html": "html", "txt": "text", "epub": "epub", "brf": "braille"}
FORMATS = ("pdf", *_WRITERS, "png")
DEFAULT_FORMATS = ("pdf", "html", "txt")
INDEX = "index.html"


def ensure_available(formats: Sequence[str], medium: Medium) -> None:
    """Refuse, before any work is done, an edition that needs something which is not installed."""
    if "brf" in formats:
        import_module("kitgen.writers.braille").ensure_available(medium)
    if "png" in formats:
        import_module("kitgen.writers.png").ensure_available()


def render(
    documents: Mapping[str, Document],
    formats: Sequence[str],
    medium: Medium,
    report: Report,
    on_share: Callable[[float], None] = lambda share: None,
) -> list[KitFile]:
    """Each document in each format, in memory. `on_share` is told of each share of the work."""
    others = [name for name in formats if name in _WRITERS]
    paged = 0.0 if len(others) == len(formats) else 1 - 0.1 * len(others)
    files = list(_paged(documents, formats, medium, report, lambda share: on_share(share * paged)))
    for extension in others:
        writer = import_module(f"kitgen.writers.{_WRITERS[extension]}")
        for name, document in documents.items():
            with report.attempt():
                files.append(KitFile(f"{name}.{extension}", writer.write(document, medium, report)))
            on_share((1 - paged) / len(others) / len(documents))
    return files


def _paged(
    documents: Mapping[str, Document],
    formats: Sequence[str],
    medium: Medium,
    report: Report,
    on_share: Callable[[float], None],
) -> Iterator[KitFile]:
    if "pdf" not in formats and "png" not in formats:
        return
    from kitgen.writers.pdf import PdfWriter

    writer = PdfWriter(documents.values(), medium, report)
    parts = sum(len(bundle.parts) for each in documents.values() for bundle in each.bundles)
    for name, document in documents.items():
        pdf = writer.write(document, lambda: on_share(1 / parts))
        if "pdf" in formats:
            yield KitFile(f"{name}.pdf", pdf.content, pdf.pages, pdf.flip)
        if "png" in formats and not report.failed:
            from kitgen.writers import png

            images = png.pages(pdf.content, medium.dpi) if pdf.pages else {}
            images |= png.cards(document, medium) if name != "kit" else {}
            yield from (KitFile(f"{name}-{label}.png", image) for label, image in images.items())


def index_page(
    title: str, language: str, titles: Mapping[str, str], files: Collection[str], medium: Medium
) -> KitFile:
    """The page that says what to open first: the documents, in the order given."""
    from kitgen.writers.html import IndexEntry, write_index

    order = ("html", "pdf", "txt", "epub", "brf")
    entries = [
        IndexEntry(own_title, names)
        for name, own_title in titles.items()
        if (names := tuple(f"{name}.{kind}" for kind in order if f"{name}.{kind}" in files))
    ]
    return KitFile(INDEX, write_index(title, language, entries, medium))


def format_of(path: Path) -> str:
    """The edition that a file's extension asks for."""
    extension = path.suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        what = f'the extension of "{path.name}" names no edition'
        raise refusal(what, suggest(extension, FORMATS), Source("--out"))
    return extension
