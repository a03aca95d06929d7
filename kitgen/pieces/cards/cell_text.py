"""A spreadsheet's cell as blocks of text."""

import re

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.tree import Blocks, Inline, Paragraph
from kitgen.document.words.labels import Labels
from kitgen.problems import Report, Source
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.spreadsheet.rich_text import RichText

_ANY_MARKUP = re.compile(r"[\\*_<&~`\[#>|]|^\s*(?:[-+]|\d+[.)]) .*\n", re.MULTILINE)


def plain_blocks(text: str, source: Source) -> Blocks:
    """With its line breaks and paragraphs, and nothing taken for markup."""
    paragraphs: list[list[Inline]] = [[]]
    for words, roles in text.runs if isinstance(text, RichText) else [(text, frozenset())]:
        for piece in re.split(r"(\n\s*\n|\n)", words):
            if piece.count("\n") > 1:
                paragraphs.append([])
            elif piece:
                inline: Inline = tree.LineBreak() if piece == "\n" else piece
                for role in sorted(roles):
                    inline = tree.Span(role, (inline,))
                paragraphs[-1].append(inline)
    return tuple(Paragraph(tuple(each), source=source) for each in paragraphs if each)


def markdown_blocks(
    text: str, source: Source, images: ImageFolder, labels: Labels, report: Report
) -> Blocks:
    """Every line break is kept, whether it is typed, or spelt as \\n."""
    if isinstance(text, RichText) or not _ANY_MARKUP.search(text):
        return plain_blocks(text, source)
    from kitgen.sources.markdown.read import Markdown, parse_markdown  # most decks need none

    lines = [line.strip() for line in text.replace("\\n", "\n").split("\n")]
    file = Markdown("  \n".join(lines), [source] * len(lines), images=images)
    return parse_markdown([file], report, labels) or plain_blocks(text, source)


def labelled(label: str, blocks: Blocks) -> Blocks:
    if not (label and blocks):
        return blocks
    lead = tree.Span("strong", (with_colon(label),))
    if isinstance(first := blocks[0], Paragraph):
        return replace(first, inlines=(lead, " ", *first.inlines)), *blocks[1:]
    return Paragraph((lead,), source=first.source), *blocks


def with_colon(label: str) -> str:
    return re.sub(r"(?<![:?])$", ":", label)


def emphasised(blocks: Blocks) -> Blocks:
    return tuple(
        replace(b, inlines=(tree.Span("emphasis", b.inlines),)) if isinstance(b, Paragraph) else b
        for b in blocks
    )
