"""Markdown as the nodes of a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from kitgen.document.tree import Blocks
from kitgen.document.words.labels import Labels
from kitgen.problems import Report, Source
from kitgen.sources.elements.reader import Embedded, Parsed, read_elements
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown.comments import without_comments
from kitgen.sources.markdown.syntax import parse_elements

# Every card of a deck and every table repeats most of its text.
_parse_cached = lru_cache(maxsize=256)(parse_elements)


@dataclass(frozen=True)
class Markdown:
    """Text with the source of each line. A template's has `embedded`, for its placeholders."""

    text: str
    sources: Sequence[Source]
    embedded: Sequence[Embedded] | None = None
    images: ImageFolder | None = None
    breaks: bool = False


def parse_markdown(files: Sequence[Markdown], report: Report, labels: Labels) -> Blocks:
    """Some files as one text."""
    parsed = []
    for file in files:
        text, sources = file.text, file.sources
        if "%%" in text or "<!--" in text:
            lines = without_comments(list(zip(text.split("\n"), sources, strict=True)), report)
            text, sources = "\n".join(line for line, _ in lines), [source for _, source in lines]
        root = _parse_cached(text, breaks=file.breaks)
        parsed.append(Parsed(root, sources, file.embedded, file.images))
    return read_elements(parsed, report, labels)
