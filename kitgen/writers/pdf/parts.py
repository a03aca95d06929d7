"""Lays out one part: its pages, their running feet, and its tags."""

from dataclasses import dataclass, replace

from kitgen.document.medium import FOOT_HEIGHT, UNPRINTABLE, Medium
from kitgen.document.shapes import Pen, line
from kitgen.document.tree import Blocks, Contents, Part, Section, Sheets
from kitgen.document.units import MM, Rect
from kitgen.problems import Problem, Report
from kitgen.writers.pdf.flow import set_blocks
from kitgen.writers.pdf.fonts import Style
from kitgen.writers.pdf.frame import Frame
from kitgen.writers.pdf.imposition import impose
from kitgen.writers.pdf.lines import printable, warn_of_missing
from kitgen.writers.pdf.marks import Anchor, Ink, Mark, Page, Placed, Strip, Tag, Text, stacked
from kitgen.writers.pdf.pagination import paginate

_BOOK_TYPE = 12.0
_LONGEST_LINE = 190 * MM
_NEARLY_EMPTY = 0.4
_MOST_PAGES_REFITTED = 24


@dataclass(frozen=True, eq=False)
class LaidPart:
    tag: Tag
    pages: list[Page]


def lay_out(part: Part, medium: Medium, report: Report) -> LaidPart:
    least = max(medium.least_type, _BOOK_TYPE) if part.kind == "book" else medium.least_type
    frame = Frame(medium, report, set_blocks, Tag("Part"), 0, max(least, part.type_size), least)
    warn_of_missing(printable(part.title + part.imprint), frame.style, frame, part.source)
    sheets = [node for node in part.body if isinstance(node, Sheets)]
    blocks = tuple(node for node in part.body if not isinstance(node, Sheets))
    pages = _sheet_pages(part, sheets, frame) if sheets else _text_pages(part, blocks, frame)
    return LaidPart(frame.parent, pages)


def _text_pages(part: Part, blocks: Blocks, frame: Frame) -> list[Page]:
    paper = frame.medium.paper.size
    side, top, bottom = (23, 19, 24) if part.kind == "book" else (14, 12, 16)
    width = min(paper.width - 2 * side * MM, _LONGEST_LINE)
    body = Rect((paper.width - width) / 2, top * MM, width, paper.height - (top + bottom) * MM)
    frame = replace(frame, width=width, height=body.height, chapters=_chapters(blocks))
    if part.kind != "book":
        frame = replace(frame, leading=1.3, display_scales=(2.1, 1.3))
    filled = _copyfit(blocks, frame, body.height)
    foot = Rect(body.x, body.y + body.height + (bottom - 11.5) * MM * 0.6, width, 0)
    pages = []
    for number, strips in enumerate(filled, 1):
        folio = str(number) if len(filled) > 1 or part.kind == "book" else ""
        marks: list[Mark] = [Placed(body.x, body.y, stacked(strips).marks)]
        pages.append(Page(paper, marks + _running_foot(part, folio, foot, frame)))
    return pages


def _copyfit(blocks: Blocks, frame: Frame, height: float) -> list[list[Strip]]:
    """Fill pages, closing the lines up a little if that saves a nearly empty one."""
    filled = paginate(set_blocks(blocks, frame), height)
    nearly_empty = any(stacked(page).height < height * _NEARLY_EMPTY for page in filled)
    if nearly_empty and 1 < len(filled) <= _MOST_PAGES_REFITTED:
        for squeeze in 0.96, 0.92:
            tighter = replace(frame, parent=Tag("Part"), leading=frame.leading * squeeze)
            refilled = paginate(set_blocks(blocks, replace(tighter, spacing=squeeze**3)), height)
            if len(refilled) < len(filled):
                frame.parent.kids = tighter.parent.kids
                return refilled
    return filled


def _chapters(blocks: Blocks) -> tuple[Section, ...]:
    """The sections under the title, but for the one that holds the contents."""
    sections = [block for block in blocks if isinstance(block, Section)]
    if len(sections) == 1:
        sections = [block for block in sections[0].blocks if isinstance(block, Section)]
    return tuple(s for s in sections if not any(isinstance(b, Contents) for b in s.blocks))


def _running_foot(part: Part, folio: str, foot: Rect, frame: Frame) -> list[Mark]:
    style, bold = Style(frame.least_size, colour="muted"), Style(frame.least_size, "bold", "accent")
    words = printable("  ·  ".join(filter(None, (part.title, part.imprint))))
    _check_foot(style.width(words) + bold.width(f" {folio}"), foot.width, part, frame)
    baseline, right = foot.y + style.size * 1.4, foot.x + foot.width
    return [
        Ink([line((foot.x, foot.y), (right, foot.y), pen=Pen("rule", width=0.4))]),
        Text(foot.x, baseline, words, style, None),
        Text(right - bold.width(folio), baseline, folio, bold, None),
    ]


def _sheet_pages(part: Part, runs: list[Sheets], frame: Frame) -> list[Page]:
    """The first sheet's foot is heard, as the part's heading. The rest only repeat it."""
    title, imprint = printable(part.title), printable(part.imprint)
    title_slot = frame.parent.child("H1").slot()
    imprint_slot = frame.parent.child("P").slot() if imprint else None
    frame = replace(frame, depth=1)
    imposed = [sheet for sheets in runs for sheet in impose(sheets, frame)]
    style, bold = Style(frame.least_size, colour="muted"), Style(frame.least_size, "bold", "muted")
    for index, (page, tab) in enumerate(imposed):
        left, right = UNPRINTABLE + 4 * MM, page.size.width - UNPRINTABLE - 4 * MM
        y = page.size.height - UNPRINTABLE - FOOT_HEIGHT * 0.27
        after_title = left + bold.width(title) + style.size
        sheet = f"{index + 1}/{len(imposed)}" if len(imposed) > 1 else ""
        folio = printable(" · ".join(filter(None, (tab, sheet))))
        needed = after_title - left + style.width(f"{imprint}  {folio}")
        _check_foot(needed, right - left, part, frame)
        foot: list[Mark] = [
            Text(left, y, title, bold, title_slot),
            Text(after_title, y, imprint, style, imprint_slot),
            Text(right - style.width(folio), y, folio, style, None),
        ]
        page.marks.insert(0, Placed(0, 0, foot, repeat=index > 0))
    if imposed:
        imposed[0][0].marks.insert(0, Anchor("", title, 1))
    return [page for page, _ in imposed]


def _check_foot(needed: float, room: float, part: Part, frame: Frame) -> None:
    if needed > room:
        what = f'the line "{part.title} {part.imprint}" is too long for the foot of the page'
        frame.report.add(Problem(what, "Shorten the title or the seed.", part.source))
