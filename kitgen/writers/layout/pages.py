"""Lays out one part: its pages, their footers, and its tags."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kitgen.document.medium import FOOTER_HEIGHT, UNPRINTABLE, Medium
from kitgen.document.shapes import Pen, line
from kitgen.document.tree import Blocks, Heading, Part, Section, Sheets, Table, chapters
from kitgen.document.units import INCH, MM, Rect, Size
from kitgen.problems import Report
from kitgen.writers.layout import footers, large_print
from kitgen.writers.layout.flow import set_blocks
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.imposition import Room, impose, tiled_board
from kitgen.writers.layout.marks import (
    Anchor,
    Ink,
    Mark,
    Page,
    Placed,
    Strip,
    Tag,
    height_of,
    stacked,
)
from kitgen.writers.layout.pagination import paginate
from kitgen.writers.layout.text.fonts import Fonts

_BOOK_TYPE = 12.0
_MAX_LINE_WIDTH = 190 * MM
_NEARLY_EMPTY = 0.4
_MAX_PAGES_REFITTED = 24
_FOOTER_INSET = UNPRINTABLE + 4 * MM


@dataclass(frozen=True, eq=False)
class LaidPart:
    """`stamp` is where on each page there is room to say whose copy it is."""

    tag: Tag
    pages: list[Page]
    stamp: Rect | None = None


def lay_out(part: Part, medium: Medium, fonts: Fonts, report: Report) -> LaidPart:
    least = max(medium.min_type, _BOOK_TYPE) if part.kind == "book" else medium.min_type
    body = _text_area(part, medium)
    frame = Frame(
        medium,
        fonts,
        report,
        set_blocks,
        Tag("Part"),
        body.width,
        max(least, part.type_size),
        least,
    )
    frame.height = body.height
    if part.kind != "book":
        frame.leading, frame.display_scales = 1.3, (2.1, 1.3)
    if medium.large_print:
        frame.leading, frame.display_scales = 1.25, (1.5, 1.22)
    sheets = [node for node in part.body if isinstance(node, Sheets)]
    if sheets:
        return LaidPart(frame.parent, _sheet_pages(part, sheets, body, frame))
    blocks = tuple(node for node in part.body if not isinstance(node, Sheets))
    if medium.large_print:
        blocks = large_print.enlarged(blocks, frame)
    frame.chapters = chapters(blocks)
    filled = _copyfit(blocks, frame)
    footer = _footer_area(body, frame)
    number = frame.font(least, "bold", "accent")
    furniture = [
        Ink([line((0, -least * 0.45), (footer.width, -least * 0.45), pen=Pen("rule", width=0.4))]),
        footers.text_footer(part, footer.width, frame),
    ]
    pages = []
    for index, strips in enumerate(filled, 1):
        folio = footers.label(
            str(index) if len(filled) > 1 or part.kind == "book" else "", footer.width, number
        )
        marks: list[Mark] = [
            Placed(body.x, body.y, stacked(strips).marks),
            Placed(footer.x, footer.y, [*furniture, folio], is_footer=True),
        ]
        pages.append(Page(medium.paper.size, marks))
    stamp = footer._replace(width=footer.width - number.width("0000"))
    return LaidPart(frame.parent, pages, None if part.imprint or medium.large_print else stamp)


def _text_area(part: Part, medium: Medium) -> Rect:
    paper = medium.paper.size
    side, top, bottom = (mm * MM for mm in ((23, 19, 24) if part.kind == "book" else (14, 12, 16)))
    if medium.large_print:
        side, top, bottom = INCH, INCH * 0.8, 12 * MM + medium.large_print * 2.2
    side = min(side, paper.width / 8)
    width = min(paper.width - 2 * side, max(_MAX_LINE_WIDTH, 34 * medium.min_type))
    return Rect((paper.width - width) / 2, top, width, paper.height - top - bottom)


def _footer_area(body: Rect, frame: Frame) -> Rect:
    under, height = body.y + body.height, frame.min_size * 1.2
    spare = frame.medium.paper.size.height - UNPRINTABLE - under - height
    return Rect(body.x, under + spare * 0.66, body.width, height)


def _copyfit(blocks: Blocks, frame: Frame) -> list[list[Strip]]:
    """Fill pages, closing the lines up a little if that saves a nearly empty one."""
    height = frame.height
    filled = paginate(set_blocks(blocks, frame), height)
    if not 1 < len(filled) <= _MAX_PAGES_REFITTED:
        return filled
    if any(height_of(page) < height * _NEARLY_EMPTY for page in filled):
        for squeeze in 0.96, 0.92:
            tighter = replace(
                frame, parent=Tag("Part"), leading=frame.leading * squeeze, spacing=squeeze**3
            )
            refilled = paginate(set_blocks(blocks, tighter), height)
            if len(refilled) < len(filled):
                frame.parent.kids = tighter.parent.kids
                return refilled
    return filled


def _sheet_pages(part: Part, runs: list[Sheets], body: Rect, frame: Frame) -> list[Page]:
    """The first sheet's footer is heard, as the part's heading. The rest only repeat it."""
    unheard: dict[Size, Strip] = {}

    def footer(page: Size, heading: Tag, imprint: Tag) -> Strip:
        return footers.sheet_footer(part, page.width - 2 * _FOOTER_INSET, frame, heading, imprint)

    def room(page: Size) -> Rect:
        if page not in unheard:
            unheard[page] = footer(page, Tag("H1"), Tag("P"))
        below = max(unheard[page].height + 0.5 * MM, FOOTER_HEIGHT)
        return Rect(0, 0, page.width, page.height - below).inset(UNPRINTABLE)

    if any(sheets.printing and sheets.printing.layout == "single" for sheets in runs):
        return [page for sheets in runs for page in _imposed(sheets, body, frame, room)]
    heading = frame.parent.child("H1")
    imprint = frame.parent.child("P") if part.imprint else Tag("P")
    inner = replace(frame, depth=1)
    pages = [page for sheets in runs for page in _imposed(sheets, body, inner, room)]
    style = frame.font(0, colour="ink" if frame.medium.large_print else "muted")
    for index, page in enumerate(pages):
        top, width = (
            UNPRINTABLE + room(page.size).height + 0.5 * MM,
            page.size.width - 2 * _FOOTER_INSET,
        )
        words = unheard[page.size] if index else footer(page.size, heading, imprint)
        count = f"{index + 1}/{len(pages)}" if len(pages) > 1 else ""
        folio = (
            page.tab or count
            if frame.medium.large_print
            else " · ".join(filter(None, (page.tab, count)))
        )
        marks = [Placed(0, 0, words.marks, repeat=index > 0), footers.label(folio, width, style)]
        page.marks.insert(0, Placed(_FOOTER_INSET, top, marks, is_footer=True))
    if pages:
        pages[0].marks.insert(0, Anchor("", part.title, 1))
    return pages


def _imposed(sheets: Sheets, body: Rect, frame: Frame, room: Room) -> Iterator[Page]:
    if not frame.medium.large_print:
        yield from impose(sheets, frame, room)
        return
    paper = frame.medium.paper.size
    body = body._replace(height=room(paper).height + UNPRINTABLE - body.y - frame.size / 2)
    frame = replace(frame, height=body.height)
    if sheets.printing and (
        grown := large_print.grown_cards(sheets, Size(*room(paper)[2:]), frame)
    ):
        yield from impose(grown, frame, room)
        return
    # Words flow over as many companion sheets as they need, and a board gets a sheet to itself.
    for panel in sheets.panels:
        inner = frame
        strips: list[Strip] = []
        boards: list[Page] = []
        if panel.heading:
            inner = frame.section()
        for block in large_print.unpanelled(panel, frame.medium):
            if isinstance(block, Table) and block.grid:
                legend = large_print.legend(block.grid, frame.medium)
                new = set_blocks(legend, inner)
                boards += tiled_board(block, panel.tab, inner, room)
            else:
                new = set_blocks(large_print.enlarged((block,), inner), inner)
            if new:
                new[0].space_before = frame.size * (0.9 if isinstance(block, Section) else 0.4)
                new[-1].keep_with_next |= isinstance(block, Heading)
            strips += new
        for filled in paginate(strips, body.height):
            yield Page(paper, [Placed(body.x, body.y, stacked(filled).marks)], tab=panel.tab)
        yield from boards
