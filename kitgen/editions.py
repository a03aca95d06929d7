"""Chooses the medium and the writers, and writes documents with them."""

import locale
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from kitgen.document.medium import PAPERS, Medium, Paper, parse_paper
from kitgen.document.tree import Document
from kitgen.folder import KitFile, write_file
from kitgen.problems import Report, Source, refusal, suggest

FORMATS = ("pdf",)


def choose_paper(name: str | None) -> Paper:
    """The paper of this name or, with none, of the locale: Letter in the US and Canada."""
    if name is not None:
        try:
            return parse_paper(name)
        except ValueError as error:
            what, _, cure = str(error).partition(". ")
            raise refusal(what, cure, Source("--paper")) from None
    variables = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    # Windows sets none of the variables, and spells its locales out.
    place = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    return PAPERS["letter" if re.search(r"[_-](US|CA|United States|Canada)\b", place) else "a4"]


def render(
    documents: Mapping[str, Document],
    formats: Sequence[str],
    medium: Medium,
    report: Report,
    on_part: Callable[[], None] = lambda: None,
) -> list[KitFile]:
    """Each document in each format, in memory."""
    from kitgen.writers.pdf import PdfWriter

    writer = PdfWriter(documents.values(), medium, report)
    pdfs = {name: writer.write(document, on_part) for name, document in documents.items()}
    return [KitFile(f"{name}.pdf", pdf.content, pdf.pages) for name, pdf in pdfs.items()]


def format_of(path: Path) -> str:
    """The edition that a file's extension asks for."""
    extension = path.suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        what = f'the extension of "{path.name}" names no edition'
        raise refusal(what, suggest(extension, FORMATS), Source("--out"))
    return extension


def write_document(
    document: Document, path: Path, medium: Medium, report: Report, *, strict: bool = False
) -> KitFile:
    """Write one document to one file, whole or not at all."""
    (file,) = render({path.stem: document}, [format_of(path)], medium, report)
    report.stop_if_failed(strict=strict)
    write_file(path, file.content)
    return file
