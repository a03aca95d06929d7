"""Blocks side by side, and text that flows through columns."""

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.writers.layout.blocks.table_widths import needs_of
from kitgen.writers.layout.blocks.tables import is_too_wide
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Mark, Placed, Strip, stacked

_PROSE = tree.Paragraph, tree.Section, tree.List, tree.Note
_MAX_UNBROKEN = 0.85  # of a page, which leaves room for a heading
_MIN_WIDTH_TO_SPAN = 1.4  # of a column. A picture that is narrower shrinks to fit one.
_MAX_UNWRAPPABLE = 0.8  # of the text's width, for the longest words of a table's columns
_MAX_SHARE_BESIDE = 0.7  # of it, for what stands beside something else
_MAX_SENTENCE = 240  # characters


def flowing(strips: list[Strip], frame: Frame) -> list[Strip]:
    for strip in strips:
        strip.flow = frame.flow
    return strips


def spanning(blocks: tree.Blocks, frame: Frame) -> list[bool]:
    """Which are wider than the text. Across columns, so is a sentence that leads to one."""
    if not frame.flow:
        return [
            bool(frame.overhang) and not isinstance(b, _PROSE) and _overhangs(b, frame)
            for b in blocks
        ]
    wide = [_spans_columns(block, frame) for block in blocks]
    leads = [
        is_wide and not isinstance(b, tree.Paragraph)
        for b, is_wide in zip(blocks, wide, strict=True)
    ]
    return [
        is_wide or (leads_on and _is_sentence(block))
        for block, is_wide, leads_on in zip(blocks, wide, [*leads[1:], False], strict=False)
    ]


def opens_wide(section: tree.Section, frame: Frame) -> bool:
    """Its heading then goes across the columns too."""
    if section.blocks and isinstance(first := section.blocks[0], tree.Section):
        return opens_wide(first, replace(frame, depth=frame.depth + 1))
    return any(spanning(section.blocks[:2], frame)[:1])


def _is_sentence(block: tree.Block) -> bool:
    return (
        isinstance(block, tree.Paragraph) and len(tree.plain_text(block.inlines)) <= _MAX_SENTENCE
    )


def _overhangs(block: tree.Block, frame: Frame) -> bool:
    """Only what would suffer in the width of the text."""
    match block:
        case tree.Columns(columns):
            share = replace(frame, width=frame.width * _MAX_SHARE_BESIDE)
            return len(columns) > 2 or any(_overhangs(each, share) for each in tree.children(block))
        case tree.Drawing(picture):
            return not picture.imported and picture.size.width > frame.width
        case tree.Tiles(panels, gutter):  # a track, say, that was made for one row
            row = sum(panel.size.width + gutter for panel in panels) - gutter
            return frame.width < row <= frame.widened().width or _spans_columns(block, frame)
        case tree.Table():
            needs = needs_of(block, frame)
            return (
                sum(needs.most) > frame.width and sum(needs.least) > frame.width * _MAX_UNWRAPPABLE
            )
        case tree.Board():
            return block.size.width + 4 * block.BAND > frame.width
        case tree.Paragraph():
            return False
    return _spans_columns(block, frame)


def _spans_columns(block: tree.Block, frame: Frame) -> bool:
    column = frame.column()
    match block:
        case tree.Table():
            return is_too_wide(block, column)
        case tree.Drawing(picture):
            is_wide = picture.size.width > column.width * _MIN_WIDTH_TO_SPAN
            if picture.imported:
                return is_wide and picture.size.width >= picture.size.height
            return picture.size.width > column.width
        case tree.Preformatted(text):
            return max(map(column.font(0, "mono").width, text.split("\n"))) > column.width
        case tree.Tiles(panels):
            return any(panel.size.width > column.width for panel in panels)
        case tree.Panel():
            return block.size.width > column.width
        case tree.Paragraph(role="lead"):
            return frame.depth == 1
    return isinstance(block, tree.Columns | tree.Board)


def set_columns(columns: tree.Columns, frame: Frame) -> list[Strip]:
    """Each stays beside the others, unless a page cannot hold them so."""
    count, tags_before = len(columns.columns), len(frame.parent.kids)
    if count > 1 or not frame.is_paged:
        strip = _side_by_side(columns, replace(frame, is_paged=False))
        if not frame.is_paged or strip.height <= frame.height * _MAX_UNBROKEN:
            return [strip]
        del frame.parent.kids[tags_before:]
    return frame.context.set_blocks(tuple(tree.children(columns)), frame.in_columns(max(count, 2)))


def _side_by_side(columns: tree.Columns, frame: Frame) -> Strip:
    """A column that is one drawing takes the drawing's width, and the others share the rest."""
    gutter = frame.size * frame.layout.column_gap
    room = frame.width - gutter * (len(columns.columns) - 1)
    fixed = [
        min(blocks[0].picture.size.width, room * 0.7)
        if len(blocks) == 1 and isinstance(blocks[0], tree.Drawing)
        else None
        for blocks in columns.columns
    ]
    if sum(filter(None, fixed)) > room * 0.8:
        fixed = [None] * len(fixed)
    share = (room - sum(filter(None, fixed))) / max(fixed.count(None), 1)
    widths = [width or share for width in fixed]
    stacks = [
        stacked(frame.context.set_blocks(blocks, frame.under(frame.parent, width)))
        for blocks, width in zip(columns.columns, widths, strict=True)
    ]
    height = max((column.height for column in stacks), default=0)
    marks: list[Mark] = []
    x = 0.0
    for column, width in zip(stacks, widths, strict=True):
        top = (height - column.height) / 2 if any(fixed) else 0
        marks.append(Placed(frame.left_of(x, width), top, column.marks))
        x += width + gutter
    return Strip(height, marks)
