"""A document as one Markdown file, with a folder of its pictures."""

import json
from collections.abc import Iterator

from kitgen.document import tree
from kitgen.document.medium import Medium
from kitgen.document.tree import Blocks, Document, Part
from kitgen.problems import Report
from kitgen.writers.formats import Advance, Documents
from kitgen.writers.html.markup import xml_safe
from kitgen.writers.markdown.blocks import BlockWriter
from kitgen.writers.markdown.inlines import LineWriter
from kitgen.writers.markdown.pictures import PictureFolder
from kitgen.writers.markdown.places import Places, inlines_in
from kitgen.writers.output_file import OutputFile


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    for name, document in documents.items():
        blocks = tuple(block for part in dict.fromkeys(document.parts) for block in _body(part))
        drawings = (each for each in inlines_in(blocks) if isinstance(each, tree.Drawing))
        is_piece = any(part.name for part in document.parts)  # of a kit, which has no subfolders
        prefix = f"{name}-picture-" if is_piece else f"{name}-pictures/"
        pictures = PictureFolder(prefix, drawings, medium)
        body = BlockWriter(LineWriter(medium.labels, pictures, Places(blocks))).blocks(blocks)
        pieces = _front_matter(document, blocks), body, pictures.definitions()
        yield OutputFile(f"{name}.md", ("\n\n".join(filter(None, pieces)) + "\n").encode())
        yield from (OutputFile(*file) for file in pictures.files.items())
        advance(1 / len(documents))


def _body(part: Part) -> Blocks:
    blocks = tuple(
        block
        for node in part.body
        for block in (node.panels if isinstance(node, tree.Sheets) else (node,))
    )
    if any(isinstance(block, tree.Section) for block in blocks):
        return blocks
    return (tree.Section(tree.Heading((part.title,)), blocks),)


def _front_matter(document: Document, blocks: Blocks) -> str:
    """A lone top heading is the title, which is then in one place for whoever changes it."""
    tops = [tree.plain_text(b.heading.inlines) for b in blocks if isinstance(b, tree.Section)]
    title = f"title: {json.dumps(xml_safe(document.title), ensure_ascii=False)}\n"
    return f"---\n{'' if tops == [document.title] else title}lang: {document.language}\n---"
