"""Lays out one part: its pages, their footers, and its tags."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.shapes import Pen, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import FOOTER_HEIGHT, UNPRINTABLE, Medium
from kitgen.document.parts import SheetFold
from kitgen.document.tree import Blocks, Board, Heading, Part, Section, Sheets, chapters
from kitgen.problems import Problem, Report, refusal
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.layout.blocks.chapters import openers
from kitgen.writers.layout.boards.squares import fits_under, legend
from kitgen.writers.layout.flow import set_blocks
from kitgen.writers.layout.frame import Frame, PartContext
from kitgen.writers.layout.marks import (
    Anchor,
    Ink,
    Mark,
    Page,
    Placed,
    Strip,
    Tag,
    anchors_in,
    height_of,
    stacked,
    unseen,
)
from kitgen.writers.layout.pagination import paginate
from kitgen.writers.layout.sheets import folds, footers, one_sheet
from kitgen.writers.layout.sheets.imposition import Room, impose, tiled_board
from kitgen.writers.layout.style import CHARACTER_WIDTH, FOLDED, LayoutStyle, page_style

_MIN_COLUMN_EMS = 9
_MIN_EASY_LINE = 35  # characters
_RAG = 4  # characters that a line leaves empty, on average
_SQUARE_MEASURE = 40  # characters of Chinese, Japanese or Korean, which are an em each
_SPINE_SHIFT = 2.5 * MM
_NEARLY_EMPTY = 0.4
_MAX_PAGES_REFITTED = 24
_MAX_SETTINGS = 6
_FOOTER_INSET = UNPRINTABLE + 4 * MM


class LaidPart(Struct, frozen=True, eq=False):
    """`stamp` is where on each page there is room to say whose copy it is."""

    tag: Tag
    pages: list[Page]
    stamp: Rect | None = None
    is_facing: bool = False


def lay_out(part: Part, medium: Medium, fonts: Fonts, report: Report) -> LaidPart:
    medium = medium.on(part.paper)
    if part.cut_outs and part.is_cut_on(medium):
        medium = medium.on(part.cut_outs.part_of(medium.paper))
    if medium.large_print and medium.large_print < part.type_size:
        medium = medium.in_large_print(part.type_size)
    fold = folds.fold_of(part, medium)
    if fold and fold != "booklet":
        return _on_one_sheet(part, fold, medium, fonts, report)
    if part.binding.fold and not fold:
        report.remark(f"Large print has whole pages, so there is no {part.binding.fold}.")
    return _laid_out(part, page_style(part, medium), medium, fonts, report)


def _on_one_sheet(
    part: Part, fold: SheetFold, medium: Medium, fonts: Fonts, report: Report
) -> LaidPart:
    small = medium.on(folds.page_of(fold, medium.paper))

    def set_in(size: float, own: Report) -> LaidPart:
        return _laid_out(replace(part, type_size=size), FOLDED, small, fonts, own)

    return one_sheet.fitted(part, fold, medium.paper, set_in, report)


def _laid_out(
    part: Part, style: LayoutStyle, medium: Medium, fonts: Fonts, report: Report
) -> LaidPart:
    body, size = _text_area(style, medium), max(style.min_size, part.type_size)
    context = PartContext(medium, fonts, set_blocks, chapters(part.body), part.kind == "book")
    frame = Frame(context, report, style, Tag("Part"), body.width, body.height, size, style.leading)
    if sheets := [node for node in part.body if isinstance(node, Sheets)]:
        return LaidPart(frame.parent, _sheet_pages(part, sheets, body, frame))
    blocks = tuple(node for node in part.body if not isinstance(node, Sheets))
    if medium.large_print:
        from kitgen.writers.layout.large_print.enlarge import enlarged

        blocks = enlarged(blocks, frame)
    else:
        body, overhang = _to_measure(body, part.binding.columns, frame)
        frame = replace(frame, width=body.width, overhang=overhang, is_paged=True)
        frame = frame.in_columns(part.binding.columns)
        _check_columns(part, frame)
        context.openers.update(openers(context.chapters, frame))
    pages = _with_page_references(part, blocks, body, frame)
    footer, is_facing = _footer_area(body, frame), part.binding.facing
    stamp = footer._replace(width=footer.width - frame.font(style.min_size, "bold").width("0000"))
    has_room = not (part.imprint or medium.large_print or is_facing or fonts.right_to_left)
    return LaidPart(frame.parent, pages, stamp if has_room else None, is_facing)


def _has_square_letters(frame: Frame) -> bool:
    return frame.context.fonts.language.partition("-")[0].lower() in ("ja", "ko", "zh")


def _to_measure(area: Rect, columns: int, frame: Frame) -> tuple[Rect, float]:
    """The middle of the area, for lines that are easy to follow, and what is left on each side."""
    if frame.layout.measure is None:
        return area, 0
    measure = _SQUARE_MEASURE if _has_square_letters(frame) else frame.layout.measure
    ems = columns * measure + (columns - 1) * frame.layout.column_gap
    spare = max(area.width - ems * frame.size, 0)
    return area._replace(x=area.x + spare / 2, width=area.width - spare), spare / 2


def _check_columns(part: Part, frame: Frame) -> None:
    if frame.flow is None:
        return
    ems, hint = frame.flow.width / frame.size, "Ask for fewer, or for larger paper."
    columns = f"{part.binding.columns} columns on {frame.medium.paper.name} paper"
    if ems < _MIN_COLUMN_EMS:
        raise refusal(f"{columns} are too narrow to read", hint, part.source)
    characters = round(ems / CHARACTER_WIDTH) - _RAG
    if characters < _MIN_EASY_LINE and not _has_square_letters(frame):
        what = f"{columns} hold only about {characters} characters a line"
        hint = f"Lines of under {_MIN_EASY_LINE} are hard to read. {hint}"
        frame.report.add(Problem(what, hint, part.source, warning=True, topic="review"))


def _with_page_references(part: Part, blocks: Blocks, body: Rect, frame: Frame) -> list[Page]:
    """A page's number takes room in the text, which is set again until none of them changes."""
    cited = frame.context.page_numbers

    def set_pages() -> list[Page]:
        frame.parent.kids = []
        frame.context.table_needs.clear()
        return list(_text_pages(part, _copyfit(blocks, frame), body, frame))

    for _ in range(_MAX_SETTINGS):
        pages = set_pages()
        if not cited:
            return pages
        found = {
            anchor.name: str(number)
            for index, page in enumerate(pages, 1)
            for anchor, number, _ in anchors_in(page.marks, index)
        }
        moved = {name: found[name] for name in cited if found.get(name, cited[name]) != cited[name]}
        if not moved:
            return pages
        cited |= moved
    cited.clear()  # numbers that never settle give way to the words, which cannot be wrong
    return set_pages()


def _text_pages(part: Part, filled: list[list[Strip]], body: Rect, frame: Frame) -> Iterator[Page]:
    """Facing pages leave more room at the spine, and have their numbers away from it."""
    footer, paper, size = _footer_area(body, frame), frame.medium.paper.size, frame.layout.min_size
    number = frame.font(size, "bold", "accent")
    ends = (0, -size * 0.45), (footer.width, -size * 0.45)
    rule = Ink([line(*ends, pen=Pen("rule", width=0.4))])
    running = list(footers.running_chapters(part, filled))
    titles = {name: footers.text_footer(part, name, footer.width, frame) for name in running}
    is_numbered, is_facing = len(filled) > 1 or part.kind == "book", part.binding.facing
    for index, strips in enumerate(filled, 1):
        if strips[0].is_cover:
            yield Page(paper, strips[0].marks)
            continue
        title = titles[running[index - 1]]
        words = [title, footers.label(str(index) if is_numbered else "", footer.width, number)]
        is_left = (is_facing and index % 2 == 0) != frame.context.fonts.right_to_left
        if is_left:
            words = [replace(w, x=footer.width - w.x - w.style.width(w.text)) for w in words]
        x = body.x + (0 if not is_facing else -_SPINE_SHIFT if is_left else _SPINE_SHIFT)
        placed = Placed(x - frame.overhang, footer.y, [rule, *words], is_footer=True)
        yield Page(paper, [Placed(x, body.y, stacked(strips).marks), placed])


def _text_area(style: LayoutStyle, medium: Medium) -> Rect:
    paper, (side, top, bottom) = medium.paper.size, style.margins
    width = paper.width - 2 * min(side, paper.width / 8)
    width = min(width, max(style.max_width, 34 * medium.min_type))
    if not medium.large_print:
        top, bottom = min(top, paper.height / 14), min(bottom, max(paper.height / 11, 16 * MM))
    return Rect((paper.width - width) / 2, top, width, paper.height - top - bottom)


def _footer_area(body: Rect, frame: Frame) -> Rect:
    under, height = body.y + body.height, frame.layout.min_size * 1.2
    spare = frame.medium.paper.size.height - UNPRINTABLE - under - height
    return Rect(body.x - frame.overhang, under + spare * 0.66, frame.widened().width, height)


def _copyfit(blocks: Blocks, frame: Frame) -> list[list[Strip]]:
    """Fill pages, closing the lines up a little if that saves a nearly empty one."""
    height = frame.height
    filled = paginate(set_blocks(blocks, frame), height, frame.layout.min_last_page)
    has_slack = any(height_of(page) < height * _NEARLY_EMPTY for page in filled)
    if not has_slack or not 1 < len(filled) <= _MAX_PAGES_REFITTED:
        return filled
    for squeeze in 0.96, 0.92:
        leading, spacing = frame.leading * squeeze, squeeze**3
        tight = replace(frame, parent=Tag("Part"), leading=leading, spacing=spacing)
        refilled = paginate(set_blocks(blocks, tight), height, frame.layout.min_last_page)
        if len(refilled) < len(filled):
            frame.parent.kids = tight.parent.kids
            return refilled
    return filled


def _sheet_pages(part: Part, runs: list[Sheets], body: Rect, frame: Frame) -> list[Page]:
    """The first sheet's footer is heard, as the part's heading. The rest only repeat it."""
    untagged: dict[Size, Strip] = {}
    is_cut_out = frame.medium.paper.is_cut_out
    style = frame.font(0, colour=frame.layout.footer_ink)
    inset = UNPRINTABLE + 2 * MM if is_cut_out else _FOOTER_INSET
    tabs = [panel.tab or f"{len(runs)}/{len(runs)}" for sheets in runs for panel in sheets.panels]

    def label_share(page: Size) -> float:
        """A cut-out's label says whose it is, so it gets the room that it needs."""
        return (
            footers.label_share(tabs, page.width - 2 * inset, style)
            if is_cut_out
            else footers.LABEL_SHARE
        )

    def footer(page: Size, heading: Tag, imprint: Tag) -> Strip:
        width = (page.width - 2 * inset) * (1 - label_share(page))
        return footers.sheet_footer(part, width, frame, heading, imprint)

    def room(page: Size) -> Rect:
        if page not in untagged:
            untagged[page] = footer(page, Tag("H1"), Tag("P"))
        below = max(untagged[page].height + 0.5 * MM, FOOTER_HEIGHT)
        return Rect(0, 0, page.width, page.height - below).inset(UNPRINTABLE)

    if any(sheets.printing and sheets.printing.layout == "single" for sheets in runs):
        return [page for sheets in runs for page in _imposed(sheets, body, frame, room)]
    heading = frame.parent.child("H1")
    imprint = frame.parent.child("P") if part.imprint else Tag("P")
    inner = replace(frame, depth=1)
    pages = [page for sheets in runs for page in _imposed(sheets, body, inner, room)]
    shares = {size: label_share(size) for size in {page.size for page in pages}}
    for index, page in enumerate(pages):
        top = UNPRINTABLE + room(page.size).height + 0.5 * MM
        width = page.size.width - 2 * inset
        words = untagged[page.size] if index else footer(page.size, heading, imprint)
        count = f"{index + 1}/{len(pages)}" if len(pages) > 1 else ""
        names = [name for name in (page.tab, count) if name]
        folio = " · ".join(names[:1] if frame.medium.large_print or is_cut_out else names)
        marks: list[Mark] = [Placed(0, 0, words.marks, repeat=index > 0)]
        marks += [] if page.is_full else [footers.label(folio, width, style, shares[page.size])]
        shown = unseen(marks) if page.is_full else marks
        layer = len(page.marks) if part.kind == "handout" else 0  # whose art may fill the page
        page.marks.insert(layer, Placed(inset, top, shown, is_footer=True))
    if pages:
        pages[0].marks.insert(0, Anchor("", part.title, 1))
    return pages


def _imposed(sheets: Sheets, body: Rect, frame: Frame, room: Room) -> Iterator[Page]:
    if not frame.medium.large_print or any(panel.true_size for panel in sheets.panels):
        yield from impose(sheets, frame, room)
        return
    from kitgen.writers.layout.large_print import enlarge as large_print

    paper = frame.medium.paper.size
    body = body._replace(height=room(paper).height + UNPRINTABLE - body.y - frame.size / 2)
    frame = replace(frame, height=body.height)
    rooms = room(paper), room(frame.medium.paper.in_landscape().size)
    grown = large_print.magnified_sheets(sheets, rooms, frame)
    if sheets.printing and not grown:
        grown = large_print.reflowed_cards(sheets, rooms, frame)
    if grown:
        yield from impose(grown, frame, room)
        return
    # Words flow over as many companion sheets as they need, and a board gets a sheet to itself.
    frame = replace(frame, layout=replace(frame.layout, has_ornaments=False))  # as on a card
    for panel in sheets.panels:
        inner = frame.section() if panel.heading else frame
        strips: list[Strip] = []
        boards: list[Page] = []
        for block in large_print.unpanelled(panel, frame):
            if isinstance(block, Board):
                new = set_blocks(legend(block, inner), inner)
                if fits_under([*strips, *new], block, panel, inner):
                    new += set_blocks((replace(block, true_size=True),), inner)
                else:
                    boards += tiled_board(block, panel.tab, inner, room)
            else:
                new = set_blocks(large_print.enlarged((block,), inner), inner)
            if new:
                new[0].space_before = frame.size * (0.9 if isinstance(block, Section) else 0.4)
                new[-1].keep_with_next |= isinstance(block, Heading)
            strips += new
        for filled in paginate(strips, body.height, frame.layout.min_last_page):
            yield Page(paper, [Placed(body.x, body.y, stacked(filled).marks)], tab=panel.tab)
        yield from boards
