"""Lays content out afresh for large print: one column, larger cards, and lists for wide tables."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Picture, smallest_lettering, without_lettering
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import MIN_TYPE
from kitgen.document.spoken import reading_order
from kitgen.document.tree import Block, Blocks, Panel, Zone
from kitgen.writers.layout.blocks.covers import art_scale
from kitgen.writers.layout.blocks.listed_tables import as_list
from kitgen.writers.layout.blocks.table_widths import extent
from kitgen.writers.layout.blocks.tables import is_too_wide
from kitgen.writers.layout.boards.squares import legend, scale_to_fill
from kitgen.writers.layout.cards.zones import set_zone
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import measure
from kitgen.writers.layout.large_print.cues import colour_swatch
from kitgen.writers.layout.large_print.magnified import HEADING_SCALE, magnified
from kitgen.writers.layout.large_print.ordinary import ordinary_frame, trial_of
from kitgen.writers.layout.large_print.reflowed import Reflowed, prefixed
from kitgen.writers.layout.marks import Tag, height_of
from kitgen.writers.layout.style import BOOK, card_style

_Rooms = tuple[Rect, Rect]  # of the paper as it is given, and in landscape
_PADDING, _TILE_PADDING = 4.5 * MM, 3 * MM
_MIN_CARD_EMS = 12.5
_MIN_TILE_EMS = 9
_MAX_TRACK_SHARE = 0.86  # of a page, which leaves room for its heading


def enlarged(blocks: Iterable[Block], frame: Frame) -> Blocks:
    new = (each for block in blocks for each in _enlarged(block, frame))
    runs = groupby(new, lambda block: isinstance(block, tree.Field) and block.style == "box")
    return tuple(b for are_boxes, run in runs for b in (_in_rows(run, frame) if are_boxes else run))


def _in_rows(blocks: Iterable[Block], frame: Frame) -> Iterator[Block]:
    """A box holds a number or a word, so several share a line."""
    boxes = [block for block in blocks if isinstance(block, tree.Field)]
    gap = frame.layout.column_gap * frame.size
    style = frame.font(frame.size, frame.layout.field_weight)
    widest = max(measure((box.label,), style, frame)[1] for box in boxes)
    across = max(int((frame.width + gap) // (max(widest, 3 * frame.size) + gap)), 1)
    for start in range(0, len(boxes), across):
        row = boxes[start : start + across]
        yield tree.Columns(tuple((box,) for box in row)) if len(row) > 1 else row[0]


def unpanelled(panel: Panel, frame: Frame) -> Blocks:
    """A panel's blocks in reading order, with what a listener is told of its copies and back."""
    labels = frame.medium.labels
    blocks = reading_order.front(panel, labels, Reflowed(panel, frame, boxed=False).blocks)
    back = reading_order.back(panel, labels)
    return (*blocks, tree.Paragraph(back[:1]), back[1]) if back else blocks


def magnified_sheets(sheets: tree.Sheets, rooms: _Rooms, frame: Frame) -> tree.Sheets | None:
    """None unless a sheet still holds two faces, or one where it held only one before."""
    if not sheets.panels:
        return sheets
    printing, folds = sheets.printing or tree.Printing(), sheets.folds
    width, height = (side + 2 * printing.bleed for side in sheets.panels[0].size)

    def most(across: int, down: int) -> float:
        """Less a little, so that rounding cannot push a card off the sheet."""
        gaps = printing.gutter + 2 * (printing.margin or 0) + 1
        return max(
            min((room.width - gaps) / across / width, (room.height - gaps) / down / height)
            for room in rooms
        )

    halved = most(2, 1) if folds else max(most(2, 1), most(1, 2))
    limit = halved if folds or (sheets.printing and halved >= 1) else most(1, 1)
    if not (grown := magnified(sheets.panels, limit, frame)):
        return None
    bled = sheets.printing and replace(printing, bleed=printing.bleed * grown[1])
    return replace(sheets, panels=grown[0], printing=bled)


def reflowed_cards(sheets: tree.Sheets, rooms: _Rooms, frame: Frame) -> tree.Sheets | None:
    """The cards at the larger size of which a sheet holds most. None if no sheet holds one."""
    printing, folds = sheets.printing or tree.Printing(), sheets.folds
    spare = 2 * printing.bleed + printing.gutter + 3 * MM
    best, most = None, 0
    for room, across in (rooms[0], 2), (rooms[0], 1), (rooms[1], 2):
        width = (room.width / across - spare) / (1 + folds)
        least = max(_MIN_CARD_EMS * frame.size + 2 * _PADDING, sheets.panels[0].size.width)
        if width < least and (across > 1 or folds):
            continue
        panels = _grown(sheets.panels, width, _PADDING, frame)
        count = across * int(room.height // (panels[0].size.height + spare))
        if count > most:
            best, most = replace(sheets, panels=panels), count
        if most > 1:
            break
    return best


def _enlarged(block: Block, frame: Frame) -> Iterator[Block]:
    inner = frame.under(frame.parent, frame.width - 2 * frame.size)
    match block:
        case tree.Section(blocks=[tree.Cover() as cover, *rest]):
            yield replace(block, blocks=(*_cover(block, cover, frame), *enlarged(rest, frame)))
        case tree.Section():
            yield replace(block, blocks=enlarged(block.blocks, frame))
        case tree.Note() | tree.Footnote():
            yield replace(block, blocks=enlarged(block.blocks, inner))
        case tree.List():
            yield replace(block, items=tuple(enlarged(item, inner) for item in block.items))
        case tree.Cover() | tree.Columns():
            yield from enlarged(tree.children(block), frame)
        case tree.Table() if is_too_wide(block, frame):
            yield from enlarged(_listed(block), frame)
        case tree.Drawing():
            yield from _drawing(block, frame)
        case Panel():
            grown = magnified((block,), _room_for(block, frame.width, frame), frame)
            yield from grown[0] if grown else enlarged(_as_text(block, frame), frame)
        case tree.Board():
            yield from _board(block, frame)
        case tree.Tiles():
            yield from _tiles(block, frame)
        case _:
            yield block


def _board(board: tree.Board, frame: Frame) -> Blocks:
    """One among text or on a card grows as the text has, as far as its place allows."""
    scale = min(scale_to_fill(board, frame), frame.medium.min_type / MIN_TYPE)
    grown = board.scaled(scale)
    return *legend(grown, frame), replace(grown, true_size=True)


def _cover(section: tree.Section, cover: tree.Cover, frame: Frame) -> Blocks:
    """Credits that would take room from the art go overleaf."""
    large = replace(cover, credits=enlarged(cover.credits, frame))
    before = art_scale(section, cover, ordinary_frame(frame))
    if art_scale(section, large, trial_of(frame)) >= before:
        return (large,)
    return replace(cover, credits=()), *large.credits


def _room_for(panel: Panel, width: float, frame: Frame) -> float:
    """The most that it can grow by, in that width and under a heading."""
    height = frame.height * frame.layout.max_image_height
    return min(width / panel.size.width, height / panel.size.height)


def _listed(table: tree.Table) -> Blocks:
    """A cell's fill becomes a swatch. Icons that name the columns are shown once, first."""

    def marked(cell: tree.Cell) -> tree.Cell:
        marks = [colour_swatch(cell.fill)] if cell.fill else []
        return replace(cell, blocks=prefixed(cell.blocks, marks))

    rows = tuple(tuple(map(marked, row)) for row in table.rows)
    header = (block for row in rows[: table.header_rows] for cell in row for block in cell.blocks)
    return *filter(_has_a_drawing, header), *as_list(replace(table, rows=rows))


def _has_a_drawing(node: Block | tree.Inline) -> bool:
    if isinstance(node, tree.Paragraph | tree.Span):
        return any(map(_has_a_drawing, node.inlines))
    return isinstance(node, tree.Drawing)


def _as_text(panel: Panel, frame: Frame) -> Blocks:
    """Tiles within it are parts of a diagram that is now gone, so wordy ones lose their boxes."""

    def opened(block: Block) -> Blocks:
        if isinstance(block, tree.Tiles) and block.panels and _tiles_across(block, frame) <= 2:
            return (tree.List(tuple(_close_set(_as_text(tile, frame)) for tile in block.panels)),)
        return _as_text(block, frame) if isinstance(block, Panel) else (block,)

    blocks = tuple(each for block in unpanelled(panel, frame) for each in opened(block))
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
    """Lettering that cannot grow enough is left out of it, and the description is printed."""
    picture, lettering = drawing.picture, smallest_lettering(drawing.picture.shapes)
    growth = max(frame.medium.min_type / lettering, 1) if lettering else 1
    if picture.imported and not picture.true_size:  # it grows as the text has, if there is room
        growth = max(growth, frame.medium.min_type / BOOK.min_size)
        yield replace(drawing, picture=picture.scaled(growth))
        return
    grown = Size(picture.size.width * growth, picture.size.height * growth)
    fits = not picture.true_size and Size(frame.width, frame.height).holds(grown)
    if picture.imported or not lettering or fits:
        yield drawing
        return
    yield tree.Drawing(Picture(picture.size, without_lettering(picture.shapes)), tree.DECORATION)
    if isinstance(drawing.description, str):
        yield tree.Paragraph((drawing.description,), source=drawing.source)


def _tiles(tiles: tree.Tiles, frame: Frame) -> Iterator[Block]:
    if not tiles.panels:
        return
    if grown := _magnified_tiles(tiles, frame):
        yield grown
        return
    gutter = max(tiles.gutter, 3 * MM)
    across = _tiles_across(tiles, frame)
    width = (frame.width + gutter) / across - gutter
    # Each row is only as tall as it must be, unless copies move tiles from row to row.
    step = across if all(panel.copies == 1 for panel in tiles.panels) else len(tiles.panels)
    rows = (tiles.panels[start : start + step] for start in range(0, len(tiles.panels), step))
    panels = tuple(p for row in rows for p in _grown(row, width, _TILE_PADDING, frame))
    if all(panel.size.height <= frame.height for panel in panels):
        yield replace(tiles, panels=panels, gutter=gutter, align="left")
    else:
        yield tree.List(tuple(enlarged((panel,), frame) for panel in tiles.panels))


def _tiles_across(tiles: tree.Tiles, frame: Frame) -> int:
    bold = replace(frame, weight="bold")
    faces = (Reflowed(panel, frame, boxed=True).blocks for panel in tiles.panels)
    words, wholes = zip(*(extent(blocks, bold) for blocks in faces), strict=True)
    typical = sorted(wholes)[len(wholes) // 2]
    needed = max(*words, min(typical, _MIN_TILE_EMS * frame.size)) + 2 * _TILE_PADDING
    gutter = max(tiles.gutter, 3 * MM)
    return max(int((frame.width + gutter) // (max(needed, tiles.panels[0].size.width) + gutter)), 1)


def _magnified_tiles(tiles: tree.Tiles, frame: Frame) -> tree.Tiles | None:
    """A track must stay on one page, for its token."""
    size, count = tiles.panels[0].size, len(tiles.panels)
    most = _room_for(tiles.panels[0], frame.width, frame)
    if tiles.choice:
        height, gap = frame.height * _MAX_TRACK_SHARE, tiles.gutter
        most = max(
            min(
                frame.width / (across * (size.width + gap) - gap),
                height / (ceil(count / across) * (size.height + gap)),
            )
            for across in range(1, count + 1)
        )
    if not (grown := magnified(tiles.panels, most, frame)):
        return None
    return replace(tiles, panels=grown[0], gutter=tiles.gutter * grown[1])


def _grown(
    panels: Sequence[Panel], width: float, padding: float, frame: Frame
) -> tuple[Panel, ...]:
    """Each face reflowed into one zone, and all made as tall as the tallest, and as they were."""
    trial = replace(trial_of(frame), width=width - 2 * padding)
    trial = replace(trial, layout=card_style(frame.layout, HEADING_SCALE))
    faces = {id(face): face for panel in panels for face in (panel, panel.back) if face}
    least = frame.layout.min_size
    reflowed = {key: Reflowed(face, frame, boxed=True) for key, face in faces.items()}

    def zone_of(face: Panel, text: Reflowed) -> Zone:
        zone = Zone(Rect(padding, padding, trial.width, 0), enlarged(text.blocks, trial), least)
        first = face.zones[0] if face.zones else zone
        zone = replace(zone, colour=text.accent, ground=text.ground, banner=text.banner)
        zone = replace(zone, heading_scale=HEADING_SCALE, max_picture_height=trial.height)
        return replace(zone, hint=first.hint, source=first.source)

    zones = {key: zone_of(face, reflowed[key]) for key, face in faces.items()}
    set_zones = (set_zone(z, least, trial.under(Tag("Div"))) for z in zones.values())
    height = max(max(map(height_of, set_zones)) + 1, panels[0].size.height - 2 * padding)
    size = Size(width, height + 2 * padding)

    def regrown(face: Panel) -> Panel:
        zone = replace(zones[id(face)], rect=Rect(padding, padding, trial.width, height))
        back = face.back and regrown(face.back)
        border = reflowed[id(face)].decoration(size, padding)
        return replace(face, size=size, zones=(zone,), decoration=border, back=back, outline="box")

    return tuple(map(regrown, panels))
