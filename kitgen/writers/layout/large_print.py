"""Lays content out afresh for large print: one column, larger cards, and lists for wide tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from kitgen.document import reading_order, tree
from kitgen.document.copying import changed
from kitgen.document.medium import Medium
from kitgen.document.shapes import Box, Group, Pen, Picture, smallest_lettering, without_lettering
from kitgen.document.tree import Block, Blocks, Panel, Zone
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import Report
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.listed_tables import as_list
from kitgen.writers.layout.marks import Tag, height_of
from kitgen.writers.layout.style import card_style
from kitgen.writers.layout.table_widths import extent
from kitgen.writers.layout.tables import is_too_wide
from kitgen.writers.layout.text.lines import measure
from kitgen.writers.layout.zones import set_zone

_PADDING, _TILE_PADDING = 4.5 * MM, 3 * MM
_BORDER = Pen("accent", width=1)
_MIN_CARD_EMS = 12.5
_MIN_TILE_EMS = 9
_HEADING_SCALE = 1.15


def enlarged(blocks: Blocks, frame: Frame) -> Blocks:
    new = (each for block in blocks for each in _enlarged(block, frame))
    runs = groupby(new, lambda block: isinstance(block, tree.Field) and block.style == "box")
    return tuple(b for are_boxes, run in runs for b in (_in_rows(run, frame) if are_boxes else run))


def _in_rows(blocks: Iterable[Block], frame: Frame) -> Iterator[Block]:
    """A box holds a number or a word, so several share a line."""
    boxes, gap = (
        [b for b in blocks if isinstance(b, tree.Field)],
        frame.layout.column_gap * frame.size,
    )
    style = frame.font(frame.size, frame.layout.field_weight)
    widest = max(measure((box.label,), style, frame)[1] for box in boxes)
    across = max(int((frame.width + gap) // (max(widest, 3 * frame.size) + gap)), 1)
    for start in range(0, len(boxes), across):
        row = boxes[start : start + across]
        yield tree.Columns(tuple((box,) for box in row)) if len(row) > 1 else row[0]


def unpanelled(panel: Panel, medium: Medium) -> Blocks:
    """A panel's blocks in reading order, with what a listener is told of its copies and back."""
    blocks = reading_order.front(panel, medium.labels, _told(panel))
    back = reading_order.back(panel, medium.labels)
    return (*blocks, tree.Paragraph(back[:1]), back[1]) if back else blocks


def grown_cards(sheets: tree.Sheets, rooms: tuple[Rect, Rect], frame: Frame) -> tree.Sheets | None:
    """The cards at the larger size of which a sheet holds most. None if no sheet holds one.

    `rooms` are those of the paper upright, and on its side.
    """
    printing = sheets.printing or tree.Printing()
    folds = printing.backs == "fold" and any(panel.back for panel in sheets.panels)
    spare = 2 * printing.bleed + printing.gutter + 3 * MM
    best, most = None, 0
    for room, across in (rooms[0], 2), (rooms[0], 1), (rooms[1], 2):
        width = (room.width / across - spare) / (1 + folds)
        if width - 2 * _PADDING < _MIN_CARD_EMS * frame.size and (across > 1 or folds):
            continue
        if not (panels := _grown(sheets.panels, width, _PADDING, frame)):
            return sheets
        count = across * int(room.height // (panels[0].size.height + spare))
        if count > most:
            best, most = replace(sheets, panels=panels), count
        if most > 1:
            break
    return best


def _told(panel: Panel) -> Blocks:
    """Its blocks, less the ornaments that would each take a line of their own."""
    blocks = reading_order.face(panel)
    drawn = (b for b in blocks if isinstance(b, tree.Drawing) and not b.picture.imported)
    ornaments = [b for b in drawn if b.description is tree.DECORATION]
    return tuple(block for block in blocks if block not in ornaments) or blocks


def _enlarged(block: Block, frame: Frame) -> Iterator[Block]:
    inner = frame.under(frame.parent, frame.width - 2 * frame.size)
    match block:
        case tree.Section():
            yield replace(block, blocks=enlarged(block.blocks, frame))
        case tree.Note() | tree.Footnote():
            yield replace(block, blocks=enlarged(block.blocks, inner))
        case tree.List():
            yield replace(block, items=tuple(enlarged(item, inner) for item in block.items))
        case tree.Cover():
            yield replace(block, credits=enlarged(block.credits, frame))
        case tree.Columns():
            yield from enlarged(tuple(b for column in block.columns for b in column), frame)
        case tree.Table() if is_too_wide(block, frame):
            yield from enlarged(as_list(block), frame)
        case tree.Drawing():
            yield from _drawing(block, frame)
        case Panel():
            yield from enlarged(_as_text(block, frame), frame)
        case tree.Tiles():
            yield from _tiles(block, frame)
        case _:
            yield block


def _as_text(panel: Panel, frame: Frame) -> Blocks:
    """Tiles within it are parts of a diagram that is now gone, so wordy ones lose their boxes."""
    blocks = tuple(
        tree.List(tuple(_close_set(_as_text(tile, frame)) for tile in block.panels))
        if isinstance(block, tree.Tiles) and block.panels and _tiles_across(block, frame) <= 2
        else block
        for block in unpanelled(panel, frame.medium)
    )
    if blocks and isinstance(blocks[0], tree.Heading):
        return (tree.Section(blocks[0], blocks[1:]),)
    return blocks or (tree.Divider(),)


def _close_set(blocks: Blocks) -> Blocks:
    """Paragraphs as the lines of one."""
    paragraphs = [block for block in blocks if isinstance(block, tree.Paragraph)]
    if not blocks or len(paragraphs) < len(blocks):
        return blocks
    lines = [inline for each in paragraphs for inline in (tree.LineBreak(), *each.inlines)]
    return (tree.Paragraph(tuple(lines[1:]), source=blocks[0].source),)


def _drawing(drawing: tree.Drawing, frame: Frame) -> Iterator[Block]:
    """Lettering that cannot grow enough is left out, and the description is printed instead."""
    picture = drawing.picture
    lettering = None if picture.imported else smallest_lettering(picture.shapes)
    growth = max(frame.medium.min_type / lettering, 1) if lettering else 1
    grown = Size(picture.size.width * growth, picture.size.height * growth)
    if not lettering or (not picture.true_size and Size(frame.width, frame.height).holds(grown)):
        yield drawing
        return
    if picture.true_size:
        bare = Picture(picture.size, without_lettering(picture.shapes))
        yield tree.Drawing(bare, tree.DECORATION)
    if isinstance(drawing.description, str):
        yield tree.Paragraph((drawing.description,), source=drawing.source)


def _tiles(tiles: tree.Tiles, frame: Frame) -> Iterator[Block]:
    if not tiles.panels:
        return
    if all(map(_has_words_on_a_drawing, tiles.panels)):
        smallest = min(z.size for p in tiles.panels for z in p.zones if not _is_drawing(z))
        factor = max(frame.medium.min_type / smallest, 1)
        if tiles.panels[0].size.width * factor <= frame.width:
            yield replace(tiles, panels=tuple(_magnified(p, factor) for p in tiles.panels))
            return
    gutter = max(tiles.gutter, 3 * MM)
    across = _tiles_across(tiles, frame)
    width = (frame.width + gutter) / across - gutter
    # Each row is only as tall as it must be, unless copies move tiles from row to row.
    step = across if all(panel.copies == 1 for panel in tiles.panels) else len(tiles.panels)
    rows = (tiles.panels[start : start + step] for start in range(0, len(tiles.panels), step))
    least = tiles.panels[0].size.height  # so that a token still fits
    panels = tuple(p for row in rows for p in _grown(row, width, _TILE_PADDING, frame, least))
    if all(panel.size.height <= frame.height for panel in panels):
        yield replace(tiles, panels=panels, gutter=gutter, align="left")
    else:
        yield tree.List(tuple(enlarged((panel,), frame) for panel in tiles.panels))


def _tiles_across(tiles: tree.Tiles, frame: Frame) -> int:
    bold = changed(frame, weight="bold")
    words, wholes = zip(*(extent(_told(panel), bold) for panel in tiles.panels), strict=True)
    typical = sorted(wholes)[len(wholes) // 2]
    needed = max(*words, min(typical, _MIN_TILE_EMS * frame.size)) + 2 * _TILE_PADDING
    gutter = max(tiles.gutter, 3 * MM)
    return max(int((frame.width + gutter) // (max(needed, tiles.panels[0].size.width) + gutter)), 1)


def _is_drawing(zone: Zone) -> bool:
    return len(zone.blocks) == 1 and isinstance(zone.blocks[0], tree.Drawing)


def _has_words_on_a_drawing(panel: Panel) -> bool:
    """Such as a marker to cut out, which would lose its words if they were set below it."""
    words = [zone.rect for zone in panel.zones if not _is_drawing(zone)]
    return bool(words) and any(
        all(map(zone.rect.meets, words)) for zone in panel.zones if _is_drawing(zone)
    )


def _magnified(panel: Panel, factor: float) -> Panel:
    def grown(zone: Zone) -> Zone:
        blocks = tuple(
            replace(b, picture=b.picture.scaled(factor)) if isinstance(b, tree.Drawing) else b
            for b in zone.blocks
        )
        rect = Rect(*(length * factor for length in zone.rect))
        return replace(zone, rect=rect, blocks=blocks, size=zone.size * factor)

    return replace(
        panel,
        size=Size(*(side * factor for side in panel.size)),
        zones=tuple(map(grown, panel.zones)),
        decoration=(Group(panel.decoration, scale=factor),),
    )


def _grown(
    panels: Sequence[Panel], width: float, padding: float, frame: Frame, least_height: float = 0
) -> tuple[Panel, ...]:
    """Each face reflowed into one zone, and all made as tall as the tallest."""
    trial = changed(frame, report=Report(), width=width - 2 * padding, height=frame.height * 0.2)
    trial = changed(trial, layout=card_style(frame.layout, _HEADING_SCALE))

    def zone_of(face: Panel) -> Zone:
        rect, blocks = Rect(padding, padding, trial.width, 0), enlarged(_told(face), trial)
        zone = Zone(rect, blocks, 0, heading_scale=_HEADING_SCALE, max_picture_height=trial.height)
        first = face.zones[0] if face.zones else zone
        return replace(zone, hint=first.hint, source=first.source)

    zones = {id(face): zone_of(face) for panel in panels for face in (panel, panel.back) if face}
    least = frame.layout.min_size
    set_zones = (set_zone(z, least, trial.under(Tag("Div"))) for z in zones.values())
    height = max(max(map(height_of, set_zones), default=0) + 1, least_height - 2 * padding)
    size = Size(width, height + 2 * padding)
    border = (Box(Rect(0, 0, *size).inset(padding * 0.3), _BORDER, frame.medium.theme.corner),)

    def regrown(face: Panel) -> Panel:
        zone = replace(zones[id(face)], rect=Rect(padding, padding, trial.width, height))
        back = face.back and regrown(face.back)
        plain = replace(face, decoration=border, ground=None, outline="box")
        return replace(plain, size=size, zones=(zone,), back=back)

    return tuple(map(regrown, panels))
