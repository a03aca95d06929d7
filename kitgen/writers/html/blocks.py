"""Running text: one element for each block of the tree."""

from typing import assert_never

from kitgen.document import tree
from kitgen.document.tree import Block, Blocks
from kitgen.writers.html.boards import write_map, write_squares
from kitgen.writers.html.context import Context
from kitgen.writers.html.fields import write_field, write_track
from kitgen.writers.html.headings import write_heading
from kitgen.writers.html.inlines import own_language, write_inlines
from kitgen.writers.html.markup import CHAPTERS, element, escape, in_language, scrolling
from kitgen.writers.html.panels import write_panel, write_panels
from kitgen.writers.html.tables import write_table


def write_blocks(blocks: Blocks, context: Context) -> str:
    return "".join(f"{_block(block, context)}\n" for block in blocks)


def _block(block: Block, context: Context) -> str:  # noqa: C901 (one case a node)
    match block:
        case tree.Section():
            inner = context.under(block.heading)
            heading = write_heading(block.heading, inner, block)
            return element("section", heading + write_blocks(block.blocks, inner))
        case tree.Heading():
            return write_heading(block, context)
        case tree.Paragraph():
            tag, inlines = own_language(block.inlines)
            role = None if block.role == "body" else block.role
            return element("p", write_inlines(inlines, context), class_=role, **in_language(tag))
        case tree.List():
            return _list(block, context)
        case tree.Table():
            return write_table(block, context)
        case tree.Board():
            return (write_squares if block.shape == "square" else write_map)(block, context)
        case tree.Drawing():
            return element("div", write_inlines((block,), context), class_="figure")
        case tree.Field():
            return write_field(block, context)
        case tree.Note():
            return _note(block, context)
        case tree.Preformatted():
            return scrolling(element("pre", element("code", escape(block.text)), dir="auto"))
        case tree.Divider():
            return element("hr")
        case tree.Footnote():
            return _footnote(block, context)
        case tree.Columns():
            columns = "".join(_column(column, context) for column in block.columns)
            return element("div", columns, class_="columns")
        case tree.Cover():
            return element("div", write_blocks(block.blocks, context), class_="cover")
        case tree.TableOfContents():
            return CHAPTERS
        case tree.PageBreak():
            return element("div", class_="new-page")
        case tree.Panel():
            return write_panel(block, context)
        case tree.Tiles() if block.choice and context.shared.medium.is_served:
            link = element("a", "The mark is on your seat's page.", href="../", lang="en")
            return write_panels(block.panels, context, block.align) + element("p", link)
        case tree.Tiles():
            if block.choice and block.panels and not context.shared.is_epub:
                return write_track(block, context)
            return write_panels(block.panels, context, block.align)
        case _:
            assert_never(block)


def _list(items: tree.List, context: Context) -> str:
    if items.markers:  # as text, since a browser can only count
        labels = (element("strong", escape(marker), class_="marker") for marker in items.markers)
        marked = (_run_in(a, b, context) for a, b in zip(labels, items.items, strict=True))
        content = "".join(element("li", item) for item in marked)
        return element("ol", content, class_="marked", role="list")
    content = "".join(element("li", write_blocks(blocks, context)) for blocks in items.items)
    name = "ul" if items.start is None else "ol"
    start = None if items.start == 1 else items.start
    numerals = None if items.numerals == "1" or items.start is None else items.numerals
    language = in_language(_language_of(items))
    return element(name, content, start=start, type=numerals, **language) if content else ""


def _language_of(items: tree.List) -> str:
    """That of every item, if they share one, so that their markers stand on its side."""
    firsts = (blocks[0] for blocks in items.items if blocks)
    tags = {own_language(b.inlines)[0] if isinstance(b, tree.Paragraph) else "" for b in firsts}
    return tags.pop() if len(tags) == 1 else ""


def _note(note: tree.Note, context: Context) -> str:
    if not note.label:
        return element("blockquote", write_blocks(note.blocks, context))
    label = element("strong", f"{escape(note.label)}.")
    return element("div", _run_in(label, note.blocks, context), class_="note", role="note")


def _footnote(note: tree.Footnote, context: Context) -> str:
    """Its label leads back to the text that first cites it."""
    name, label = context.anchors.claim(note.anchor), escape(note.label)
    if label.strip() and (citation := context.anchors.citations.get(note.anchor)):
        label = element("a", label, href=f"#{citation}", role="doc-backlink")
    content = _run_in(element("strong", label), note.blocks, context)
    return element("aside", content, id=name, class_="footnote", role="doc-footnote")


def _run_in(label: str, blocks: Blocks, context: Context) -> str:
    """Blocks with a label, which opens the first if that is a paragraph."""
    if blocks and isinstance(first := blocks[0], tree.Paragraph):
        label, blocks = f"{label} {write_inlines(first.inlines, context)}", blocks[1:]
    return f"{element('p', label)}\n{write_blocks(blocks, context)}"


def _column(blocks: Blocks, context: Context) -> str:
    is_drawing = len(blocks) == 1 and isinstance(blocks[0], tree.Drawing)
    return element("div", write_blocks(blocks, context), class_="drawn" if is_drawing else None)
