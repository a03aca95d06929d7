"""Running text: blocks set one under another, as strips that pages can be filled with."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Pen, line
from kitgen.document.page_marks import only_marks
from kitgen.document.tree import Block, Blocks, plain_text
from kitgen.writers.layout.blocks.chapters import as_opener
from kitgen.writers.layout.blocks.columns import flowing, opens_wide, set_columns, spanning
from kitgen.writers.layout.blocks.covers import set_cover, set_untitled_cover
from kitgen.writers.layout.blocks.fields import label_width, set_field
from kitgen.writers.layout.blocks.headings import set_contents, set_heading
from kitgen.writers.layout.blocks.neighbours import Row, in_rows, place_in
from kitgen.writers.layout.blocks.notes import set_note
from kitgen.writers.layout.blocks.preformatted import set_preformatted
from kitgen.writers.layout.blocks.tables import set_table
from kitgen.writers.layout.blocks.web_links import is_back_to_top
from kitgen.writers.layout.boards.squares import set_board
from kitgen.writers.layout.cards.panels import set_tiles
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.figures import set_drawing
from kitgen.writers.layout.inline.lines import set_lines
from kitgen.writers.layout.marks import (
    Anchor,
    Ink,
    ListFacts,
    Placed,
    Strip,
    Tag,
    Text,
    height_of,
    keep_together,
    shifted,
    stacked,
)

_EXHIBITS = tree.Table, tree.Board, tree.Drawing, tree.Panel, tree.Tiles
_ROOMY = *_EXHIBITS, tree.Note, tree.Columns
_MAX_INTRODUCTION, _MAX_CAPTION = 3, 5
_MAX_UNMARKED_CAPTION = 2  # lines
_NUMBERED_CAPTION = re.compile(r"[^\W\d]+\.? \d[\d.]*[.:] ")
_MAX_LABEL_SHARE = 0.45  # of a field's width, past which its label goes above it
_MIN_TEXT_EMS = 6  # ems of text, past which nesting indents no further


def set_blocks(blocks: Blocks, frame: Frame) -> list[Strip]:
    if frame.in_cell and len(blocks) == 1 and isinstance(blocks[0], tree.Paragraph):
        return set_lines(blocks[0].inlines, frame.style, frame, blocks[0].source)  # needs no P
    if frame.is_book_text:
        blocks = tuple(block for block in blocks if not is_back_to_top(block))
    strips: list[Strip] = []
    previous: Block | None = None
    above: list[Strip] = []  # its strips
    is_tied = False  # it and the block before it are a figure and its caption
    for block, new in _set_each(blocks, frame):
        if not new:
            continue
        for strip in new:
            strip.source = strip.source or block.source
        if previous:
            new[0].space_before = _gap(previous, block, frame)
            is_brief = len(strips) <= _MAX_INTRODUCTION and height_of(strips) <= 6 * frame.size
            if isinstance(block, _EXHIBITS) and is_brief:  # so a heading stays with its subject
                keep_together([*strips, new[0]])
            # Lines that left their column to join something wide would be cut off from the rest.
            if above[-1].flow is None or new[0].flow or len(above) <= _MAX_INTRODUCTION:
                strips[-1].keep_with_next |= _introduces(previous)
            if _is_caption_under(previous, block, len(new), frame):
                keep_together([above[-1], *new])
                is_tied = True
            else:
                if (
                    not is_tied
                    and _may_be_a_caption(previous, block, frame)
                    and len(above) <= _MAX_CAPTION
                ):
                    keep_together([*above, new[0]])
                is_tied = False
        strips += new
        previous, above = block, new
    return strips


def _set_each(blocks: Blocks, frame: Frame) -> Iterator[tuple[Block, list[Strip]]]:
    """Blocks that stand side by side are given as the first of them."""
    column = frame.column()
    hangs, wide, index = _field_hangs(blocks, column), spanning(blocks, frame), 0
    for row in in_rows(blocks, frame):
        block, own = row.blocks[0], frame
        if row.table_size != frame.table_size:
            own = replace(frame, table_size=row.table_size)
        if row.across > 1:
            yield block, _set_row(row, frame)
        elif isinstance(block, tree.Section):
            yield block, _set_section(block, own)
        elif wide[index]:
            if frame.overhang and isinstance(block, tree.Drawing) and not frame.flow:
                own = replace(own, align="centre")
            yield block, shifted(_set_block(block, own.widened(), hangs[index]), -frame.overhang)
        else:
            strips = _set_block(block, column if own is frame else own.column(), hangs[index])
            yield block, flowing(strips, frame) if frame.flow else strips
        index += len(row.blocks)


def _set_row(row: Row, frame: Frame) -> list[Strip]:
    """If a page cannot hold them side by side after all, they go one under another."""
    inner, lefts = place_in(row, frame)
    stacks = [_set_block(block, inner, 0) for block in row.blocks]
    height = max(map(height_of, stacks))
    if height <= frame.height * frame.layout.max_image_height:
        placed = zip(lefts, map(stacked, stacks), strict=False)
        return [Strip(height, [Placed(left, 0, each.marks) for left, each in placed])]
    for each in stacks:
        each[0].space_before = frame.size * frame.layout.exhibit_gap
    return shifted([strip for each in stacks for strip in each], lefts[0])


def _field_hangs(blocks: Blocks, frame: Frame) -> list[float]:
    """For each block, how far in a field's lines start. Those of one run of fields line up."""
    if not any(isinstance(block, tree.Field) for block in blocks):
        return [0] * len(blocks)
    hangs: list[float] = []
    runs = groupby(blocks, lambda block: isinstance(block, tree.Field) and block.style == "line")
    for is_ruled, group in runs:
        run = list(group)
        widths = [label_width(b, frame) for b in run if is_ruled and isinstance(b, tree.Field)]
        beside = [width for width in widths if width < frame.width * _MAX_LABEL_SHARE]
        if beside and max(widths) < frame.width / 2:  # no label goes above for a near miss
            beside = widths
        hangs += [max(beside, default=0)] * len(run)
    return hangs


def _gap(above: Block, below: Block, frame: Frame) -> float:
    style = frame.layout
    chapter_gap, section_gap, columns_gap = style.section_gaps
    is_roomy = isinstance(above, _ROOMY) or isinstance(below, _ROOMY)
    ems = style.exhibit_gap if is_roomy else style.paragraph_gap
    match above, below:
        case tree.Field(style="line" | "box"), tree.Field(style="checkbox"):
            ems = 0.8
        case tree.Field(), tree.Field():
            ems = style.field_gap
        case tree.Heading(), _:
            ems = 1 if isinstance(below, tree.Section) else style.heading_gap
        case _, tree.Columns(columns=[[tree.Section(), *_], *_]):
            ems = max(ems, columns_gap)
        case _, tree.Section():
            ems = max(ems, chapter_gap if frame.depth <= 1 else section_gap)
    return ems * frame.size * frame.spacing


def _is_caption_under(figure: Block, below: Block, lines: int, frame: Frame) -> bool:
    """Few sources mark a caption, so a line or two under a figure is taken for one."""
    if not (isinstance(figure, tree.Drawing) and isinstance(below, tree.Paragraph)):
        return False
    is_set_apart = below.role == "small" or all(isinstance(i, tree.Span) for i in below.inlines)
    if is_set_apart or _NUMBERED_CAPTION.match(plain_text(below.inlines)):
        return lines <= _MAX_CAPTION and not frame.on_card
    is_unclaimed = not (frame.on_card or frame.medium.large_print or _introduces(below))
    return lines <= _MAX_UNMARKED_CAPTION and is_unclaimed


def _may_be_a_caption(above: Block, below: Block, frame: Frame) -> bool:
    """Large print sets one over the other what stood side by side."""
    is_drawn = isinstance(below, tree.Drawing) and below.picture.size.height < frame.height / 3
    return bool(frame.medium.large_print) and isinstance(above, tree.Paragraph) and is_drawn


def _introduces(block: Block) -> bool:
    if isinstance(block, tree.Paragraph):
        return plain_text(block.inlines).endswith(":") or only_marks(block.inlines)
    return isinstance(block, tree.Heading)


def _set_block(block: Block, frame: Frame, hang: float) -> list[Strip]:  # noqa: C901 (a case a node)
    match block:
        case tree.Paragraph():
            return _set_paragraph(block, frame)
        case tree.Section():
            return _set_section(block, frame)
        case tree.Heading():
            return set_heading(block, "", frame, rank=frame.depth)
        case tree.List():
            return _set_list(block, frame)
        case tree.Table():
            return set_table(block, frame)
        case tree.Board():
            return set_board(block, frame)
        case tree.Drawing():
            return set_drawing(block, frame)
        case tree.Field():
            return set_field(block, frame, hang)
        case tree.Note():
            return set_note(block, frame)
        case tree.Preformatted():
            return set_preformatted(block, frame)
        case tree.Divider():
            rule = line((0, 1), (frame.width, 1), pen=Pen("rule", width=0.6))
            return [Strip(2, [Ink([rule])], keep_with_next=True, is_divider=True)]
        case tree.Footnote():
            return _set_footnote(block, frame)
        case tree.Columns():
            return set_columns(block, frame)
        case tree.Cover():
            return set_blocks(block.blocks, frame)
        case tree.TableOfContents():
            return set_contents(block.depth, frame)
        case tree.PageBreak():
            return [Strip(0, [], starts_page=True, keep_with_next=True)]
        case tree.Panel():
            return set_tiles(tree.Tiles((block,), align="centre"), frame, listed=False)
        case tree.Tiles():
            return set_tiles(block, frame, listed=True)
        case _:
            assert_never(block)


def _set_section(section: tree.Section, frame: Frame) -> list[Strip]:
    before = frame.parent.kids[-1:]
    is_title = not frame.depth and not any(isinstance(t, Tag) and t.role == "Sect" for t in before)
    inner = frame.section()
    if section.blocks and isinstance(cover := section.blocks[0], tree.Cover):
        if cover.has_title:
            return [set_cover(section, cover, inner), *set_blocks(section.blocks[1:], inner)]
        title = set_heading(section.heading, section.anchor, inner, 0)
        art = set_untitled_cover(cover, inner)
        rest = set_blocks((*cover.credits, *section.blocks[1:]), inner)
        for first in rest[:1]:
            first.space_before = frame.size
        return [art, *title, *rest]
    if (starts_page := frame.context.openers.get(section.anchor)) is not None:
        scale = frame.layout.opener_scale
        heading = set_heading(section.heading, section.anchor, inner, inner.depth, scale)
        heading = as_opener(heading, inner, starts_page=starts_page)
    elif inner.depth > 1 and frame.flow and not opens_wide(section, inner):
        heading = set_heading(section.heading, section.anchor, inner.column(), inner.depth)
        flowing(heading, frame)
    else:
        rank = 0 if is_title else inner.depth
        heading = set_heading(section.heading, section.anchor, inner, rank)
    body = set_blocks(section.blocks, inner)
    if heading and body:
        body[0].space_before = _gap(section.heading, section.blocks[0], inner)
        heading[-1].keep_with_next = True
    return heading + body


def _set_paragraph(paragraph: tree.Paragraph, frame: Frame) -> list[Strip]:
    style = frame.style
    if paragraph.role == "lead":
        style = frame.font(frame.size * frame.layout.lead_scale)
    elif paragraph.role == "small":
        colour = "muted" if frame.ink == "ink" else None
        style = frame.font(max(frame.size * 0.88, frame.layout.min_size), colour=colour)
    inner = frame.under(frame.parent.child("P"))
    return set_lines(paragraph.inlines, style, inner, paragraph.source)


def _set_list(items: tree.List, frame: Frame) -> list[Strip]:
    start, style = items.start, frame.font(frame.size, "bold", frame.accent)
    labels = ["• " if start is None else f"{items.marker(n)} " for n in range(len(items.items))]
    tag = frame.parent.child("L", ListFacts("bullets" if start is None else items.numerals))
    strips: list[Strip] = []
    hang = max(map(style.width, labels), default=0) + frame.size * 0.25
    is_loose = any(len(item) > 1 and isinstance(item[1], tree.Paragraph) for item in items.items)
    for label, blocks in zip(labels, items.items, strict=True):
        item = tag.child("LI")
        bullet = _label(label, item, frame)
        body = _hanging(bullet, blocks, hang, frame.under(item.child("LBody")))
        body[0].space_before = frame.size * (0.8 * frame.spacing if is_loose else 0.25)
        body[0].keep_with_next |= len(body) > 1
        strips += body
    return strips


def _set_footnote(note: tree.Footnote, frame: Frame) -> list[Strip]:
    tag = frame.parent.child("Note")
    label = _label(f"{note.label}. ", tag, frame)
    hang = max(label.style.width(label.text), 1.7 * frame.size)
    strips = _hanging(label, note.blocks, hang, frame.under(tag))
    strips[0].marks.append(Anchor(note.anchor))
    return strips


def _label(text: str, tag: Tag, frame: Frame) -> Text:
    style = frame.font(frame.size, "bold", frame.accent)
    baseline = style.baseline(frame.size * frame.leading / 2)
    left = frame.left_of(0, style.width(text))
    return Text(left, baseline, text, style, tag.child("Lbl").slot())


def _hanging(label: Text, blocks: Blocks, hang: float, frame: Frame) -> list[Strip]:
    """Blocks beside a label or, when they are nested so deep that no room is left, under it."""
    is_cramped = frame.width - hang < _MIN_TEXT_EMS * frame.size
    hang = 0 if is_cramped else hang
    inner = replace(frame, width=frame.width - hang, align="left", in_cell=False)
    strips = set_blocks(blocks, inner)
    if is_cramped or not strips or strips[0].height < frame.size:
        strips.insert(0, Strip(frame.size * frame.leading, [], keep_with_next=bool(strips)))
    elif isinstance(blocks[0], tree.Paragraph):  # whose line a tall image may have deepened
        label.y += max(strips[0].height - frame.size * frame.leading, 0) / 2
    frame.indent(strips, hang)
    strips[0].marks.insert(0, label)
    return strips
