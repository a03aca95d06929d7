"""Lays content out afresh for large print: one column, larger cards, and lists for wide tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kitgen.document import reading_order, tree
from kitgen.document.medium import Medium
from kitgen.document.shapes import Box, Group, Pen, Picture, smallest_lettering, without_lettering
from kitgen.document.tree import Block, Blocks, Panel, Zone
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import Report
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Tag, height_of
from kitgen.writers.layout.table_widths import extent
from kitgen.writers.layout.tables import is_too_wide
from kitgen.writers.layout.zones import set_zone

_PADDING = 5 * MM
_BORDER = Pen("accent", width=1)
_MIN_CARD_EMS = 12.5
_MIN_TILE_EMS = 9
_HEADING_SCALE = 1.15


def enlarged(blocks: Blocks, frame: Frame) -> Blocks:
    return tuple(new for block in blocks for new in _enlarged(block, frame))


def unpanelled(panel: Panel, medium: Medium) -> Blocks:
    """A panel's blocks in reading order, with what a listener is told of its copies and back."""
    blocks = reading_order.front(panel, medium.labels, _told(panel))
    back = reading_order.back(panel, medium.labels)
    return (*blocks, tree.Paragraph(back[:1]), back[1]) if back else blocks


def legend(grid: tree.Grid, medium: Medium) -> Blocks:
    """The words of a board's edges, each opening with the name of its side."""
    sides = ((getattr(medium.labels, e.side).capitalize(), e.words) for e in grid.edges if e.words)
    lines = (words if words.startswith(f"{side} ") else f"{side}. {words}" for side, words in sides)
    return (tree.List(tuple((tree.Paragraph((text,)),) for text in lines)),)


def grown_cards(sheets: tree.Sheets, room: Rect, frame: Frame) -> tree.Sheets | None:
    """The cards at one larger size, two across if they can be. None if no page holds one."""
    printing = sheets.printing or tree.Printing()
    folds = printing.backs == "fold" and any(panel.back for panel in sheets.panels)
    spare = 2 * printing.bleed + printing.gutter + 3 * MM
    for across in 2, 1:
        width = (room.width / across - spare) / (1 + folds)
        if width - 2 * _PADDING < _MIN_CARD_EMS * frame.size and (across > 1 or folds):
            continue
        panels = _grown(sheets.panels, width, frame)
        if not panels or panels[0].size.height <= room.height - spare:
            return replace(sheets, panels=panels)
    return None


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
        case tree.Columns():
            yield from enlarged(tuple(b for column in block.columns for b in column), frame)
        case tree.Table() if is_too_wide(block, frame):
            yield from enlarged(tuple(_listed(block)), frame)
        case tree.Drawing():
            yield from _drawing(block, frame)
        case Panel():
            first, *rest = blocks = unpanelled(block, frame.medium) or (tree.Divider(),)
            if isinstance(first, tree.Heading):
                blocks = (tree.Section(first, tuple(rest)),)
            yield from enlarged(blocks, frame)
        case tree.Tiles():
            yield from _tiles(block, frame)
        case _:
            yield block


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


def _listed(table: tree.Table) -> Iterator[Block]:
    """The header once, and then a list of the rows, with each cell after its column's name."""
    placed, names = table.placed(), [""] * table.width
    for column, cell in (item for row in placed[: table.header_rows] for item in row):
        for spanned in range(column, column + cell.columns):
            names[spanned] = f"{names[spanned]} {cell.text}".strip()
    if table.caption:
        yield tree.Paragraph((tree.Span("strong", table.caption),))
    if header := [c.text for row in table.rows[: table.header_rows] for c in row if c.text]:
        yield tree.Paragraph((tree.Span("strong", ("; ".join(header),)),), source=table.source)

    def labelled(column: int, cell: tree.Cell) -> Blocks:
        name = tree.Span("strong", (f"{names[column]}: ",) if names[column] else ())
        first, *rest = cell.blocks
        if not isinstance(first, tree.Paragraph):
            return tree.Paragraph((name,)), *cell.blocks
        inlines = (tree.Span("strong", first.inlines),) if cell.heads else (name, *first.inlines)
        return replace(first, inlines=inlines), *rest

    items = (
        tuple(block for column, cell in row if cell.blocks for block in labelled(column, cell))
        for row in placed[table.header_rows :]
    )
    yield tree.List(tuple(items), source=table.source)


def _tiles(tiles: tree.Tiles, frame: Frame) -> Iterator[Block]:
    if not tiles.panels:
        return
    if all(map(_has_words_on_a_drawing, tiles.panels)):
        smallest = min(z.size for p in tiles.panels for z in p.zones if not _is_drawing(z))
        factor = max(frame.medium.min_type / smallest, 1)
        if tiles.panels[0].size.width * factor <= frame.width:
            yield replace(tiles, panels=tuple(_magnified(p, factor) for p in tiles.panels))
            return
    bold = replace(frame, weight="bold")
    words, wholes = zip(*(extent(_told(panel), bold) for panel in tiles.panels), strict=True)
    typical = sorted(wholes)[len(wholes) // 2]
    needed = max(*words, min(typical, _MIN_TILE_EMS * frame.size)) + 2 * _PADDING
    gutter = max(tiles.gutter, 3 * MM)
    pitch = max(needed, tiles.panels[0].size.width) + gutter
    across = max(int((frame.width + gutter) // pitch), 1)
    panels = _grown(tiles.panels, (frame.width + gutter) / across - gutter, frame)
    if panels[0].size.height <= frame.height:
        yield replace(tiles, panels=panels, gutter=gutter, align="left")
    else:
        yield tree.List(tuple(enlarged((panel,), frame) for panel in tiles.panels))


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


def _grown(panels: Sequence[Panel], width: float, frame: Frame) -> tuple[Panel, ...]:
    """Each face reflowed into one zone, and all made as tall as the tallest."""
    trial = replace(frame, report=Report(), width=width - 2 * _PADDING, height=frame.height * 0.2)

    def zone_of(face: Panel) -> Zone:
        rect, blocks = Rect(_PADDING, _PADDING, trial.width, 0), enlarged(_told(face), trial)
        zone = Zone(rect, blocks, 0, heading_scale=_HEADING_SCALE, max_picture_height=trial.height)
        first = face.zones[0] if face.zones else zone
        return replace(zone, hint=first.hint, source=first.source)

    zones = {id(face): zone_of(face) for panel in panels for face in (panel, panel.back) if face}
    least = frame.layout.min_size
    set_zones = (set_zone(z, least, trial.under(Tag("Div"))) for z in zones.values())
    height = max(map(height_of, set_zones), default=0) + 1
    size = Size(width, height + 2 * _PADDING)
    border = (Box(Rect(0, 0, *size).inset(1.5 * MM), _BORDER, frame.medium.theme.corner),)

    def regrown(face: Panel) -> Panel:
        zone = replace(zones[id(face)], rect=Rect(_PADDING, _PADDING, trial.width, height))
        back = face.back and regrown(face.back)
        return replace(face, size=size, zones=(zone,), decoration=border, ground=None, back=back)

    return tuple(map(regrown, panels))
