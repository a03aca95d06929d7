"""Running text: one element for each block of the tree."""

from dataclasses import replace
from typing import assert_never

from kitgen.document import tree
from kitgen.document.tree import Block, Blocks
from kitgen.writers.html.context import Place
from kitgen.writers.html.fields import write_field
from kitgen.writers.html.headings import write_heading
from kitgen.writers.html.inlines import words_of, write_inlines
from kitgen.writers.html.markup import CHAPTERS, element, escape
from kitgen.writers.html.panels import write_panel, write_panels
from kitgen.writers.html.tables import scrolling, write_table


def write_blocks(blocks: Blocks, place: Place) -> str:
    return "".join(f"{_block(block, place)}\n" for block in blocks)


def _block(block: Block, place: Place) -> str:  # noqa: C901 (one case a node)
    match block:
        case tree.Section():
            inner = replace(place, depth=place.depth + bool(words_of(block.heading.inlines)))
            heading = write_heading(block.heading, inner, block)
            return element("section", heading + write_blocks(block.blocks, inner))
        case tree.Heading():
            return write_heading(block, place)
        case tree.Paragraph():
            role = None if block.role == "body" else block.role
            return element("p", write_inlines(block.inlines, place), class_=role)
        case tree.List():
            return _list(block, place)
        case tree.Table():
            return write_table(block, place)
        case tree.Drawing():
            return element("div", place.edition.pictures.show(block), class_="figure")
        case tree.Field():
            return write_field(block, place)
        case tree.Note():
            return _note(block, place)
        case tree.Preformatted():
            return scrolling(element("pre", element("code", escape(block.text))), "", place)
        case tree.Divider():
            return element("hr")
        case tree.Footnote():
            return _footnote(block, place)
        case tree.Columns():
            return element(
                "div", "".join(_column(c, place) for c in block.columns), class_="columns"
            )
        case tree.Contents():
            return CHAPTERS
        case tree.PageBreak():
            return element("div", class_="new-page")
        case tree.Panel():
            return write_panel(block, place)
        case tree.Tiles():
            return write_panels(block.panels, place, block.align)
        case _:
            assert_never(block)


def _list(items: tree.List, place: Place) -> str:
    content = "".join(element("li", write_blocks(blocks, place)) for blocks in items.items)
    name = "ul" if items.start is None else "ol"
    start = None if items.start == 1 else items.start
    numerals = None if items.numerals == "1" or items.start is None else items.numerals
    return element(name, content, start=start, type=numerals) if content else ""


def _note(note: tree.Note, place: Place) -> str:
    if not note.label:
        return element("blockquote", write_blocks(note.blocks, place))
    label = element("strong", f"{escape(note.label)}.")
    return element("div", _run_in(label, note.blocks, place), class_="note", role="note")


def _footnote(note: tree.Footnote, place: Place) -> str:
    """Its label leads back to the text that first cites it."""
    name, label = place.anchors.claim(note.anchor), escape(note.label)
    if label.strip() and (citation := place.anchors.citations.get(note.anchor)):
        label = element("a", label, href=f"#{citation}", role="doc-backlink")
    content = _run_in(element("strong", label), note.blocks, place)
    return element("aside", content, id=name, class_="footnote", role="doc-footnote")


def _run_in(label: str, blocks: Blocks, place: Place) -> str:
    """Blocks with a label, which opens the first if that is a paragraph."""
    if blocks and isinstance(first := blocks[0], tree.Paragraph):
        label, blocks = f"{label} {write_inlines(first.inlines, place)}", blocks[1:]
    return f"{element('p', label)}\n{write_blocks(blocks, place)}"


def _column(blocks: Blocks, place: Place) -> str:
    is_drawing = len(blocks) == 1 and isinstance(blocks[0], tree.Drawing)
    return element("div", write_blocks(blocks, place), class_="drawn" if is_drawing else None)
