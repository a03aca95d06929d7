"""Writes a few nodes, or some Markdown, as a PDF in the test's folder."""

from pathlib import Path

from kitgen.document import tree
from kitgen.document.medium import PAPERS, Medium
from kitgen.document.words.labels import Labels
from kitgen.problems import Report, Source
from kitgen.sources.markdown.read import Markdown, parse_markdown
from kitgen.writers.pdf import writer
from support.reading import Pdf


def from_markdown(text, report=None):
    sources = [Source("book.md", n + 1) for n in range(text.count("\n") + 1)]
    return parse_markdown([Markdown(text, sources)], report or Report(), Labels())


def written(body, *, report=None, title="Test", kind="book"):
    report = report or Report()
    body = from_markdown(body, report) if isinstance(body, str) else tuple(body)
    document = tree.Document(title, "en", (tree.Bundle((tree.Part(title, "", body, kind),)),))
    content = next(writer.write_files({"test": document}, Medium(PAPERS["a4"]), report)).content
    report.stop_if_failed()
    Path(f"written-{len(list(Path().glob('*.pdf')))}.pdf").write_bytes(content)
    return Pdf(content)
