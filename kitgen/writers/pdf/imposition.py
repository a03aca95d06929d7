"""Puts panels on sheets of paper, as many to a sheet as fit, with marks to cut by."""

from dataclasses import dataclass

from kitgen.document.medium import UNPRINTABLE, sheet_room
from kitgen.document.shapes import Pen, Shape, line
from kitgen.document.tree import Sheets
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import refusal
from kitgen.writers.pdf.frame import Frame
from kitgen.writers.pdf.marks import Ink, Mark, Page, Placed
from kitgen.writers.pdf.panels import set_panel

_MARK_GAP, _SHORTEST_MARK, _LONGEST_MARK = 0.8 * MM, 2 * MM, 4 * MM


@dataclass(frozen=True)
class _Plan:
    page: Size
    across: int
    down: int

    @property
    def capacity(self) -> int:
        return self.across * self.down


def impose(sheets: Sheets, frame: Frame) -> list[tuple[Page, str]]:
    """The pages, each with the tab of the panel that has it to itself."""
    if not sheets.panels:
        return []
    size = sheets.panels[0].size
    plan = _plan(sheets, frame)
    room = sheet_room(plan.page)
    spare_x = (room.width - plan.across * size.width) / 2
    spare_y = (room.height - plan.down * size.height) / 2
    left, top = UNPRINTABLE + spare_x, UNPRINTABLE + spare_y
    pages = []
    for start in range(0, len(sheets.panels), plan.capacity):
        panels = sheets.panels[start : start + plan.capacity]
        places = [
            Rect(left + n % plan.across * size.width, top + n // plan.across * size.height, *size)
            for n in range(len(panels))
        ]
        marks: list[Mark] = [
            Placed(place.x, place.y, set_panel(panel, frame))
            for place, panel in zip(places, panels, strict=True)
        ]
        if sheets.printing:
            length = min(spare_x - _MARK_GAP, spare_y - _MARK_GAP, _LONGEST_MARK)
            marks.append(Ink(_cut_marks(places, length)))
        pages.append((Page(plan.page, marks), panels[0].tab if plan.capacity == 1 else ""))
    return pages


def _plan(sheets: Sheets, frame: Frame) -> _Plan:
    """Turn the paper whichever way takes more panels, or else the way that the panel lies."""
    size, paper = sheets.panels[0].size, frame.medium.paper
    border = 2 * (_MARK_GAP + _SHORTEST_MARK) if sheets.printing else 0
    pages = [paper.size, paper.size.turned()]
    plans = []
    for page in pages[::-1] if size.width > size.height and not sheets.printing else pages:
        room = sheet_room(page)
        across = int((room.width - border + 0.01) // size.width)
        down = int((room.height - border + 0.01) // size.height)
        most = max(across, down) if sheets.printing else 1
        plans.append(_Plan(page, min(across, most), min(down, most)))
    best = max(plans, key=lambda plan: plan.capacity)
    if not best.capacity:
        room = sheet_room(paper.size)
        raise refusal(
            f"a piece of {size} does not fit on {paper.name} paper, "
            f"which has room for {Size(room.width - border, room.height - border)}",
            "Make it smaller, or choose larger paper with --paper.",
            sheets.source,
        )
    return best


def _cut_marks(places: list[Rect], length: float) -> list[Shape]:
    """Solid marks in the margin for a guillotine, and faint dots between them for scissors."""
    columns: dict[float, float] = {}  # how far down each vertical cut runs
    rows: dict[float, float] = {}  # how far across each horizontal one
    for x, y, width, height in places:
        for cut in x, x + width:
            columns[round(cut, 3)] = max(columns.get(round(cut, 3), 0), y + height)
        for cut in y, y + height:
            rows[round(cut, 3)] = max(rows.get(round(cut, 3), 0), x + width)
    left, top, right, bottom = min(columns), min(rows), max(columns), max(rows)
    solid, dotted = Pen(width=0.5), Pen("rule", width=0.5, dash=(0, 3))
    near, far = _MARK_GAP, _MARK_GAP + length
    shapes: list[Shape] = []
    for x, end in columns.items():
        shapes.append(line((x, top), (x, end), pen=dotted))
        shapes.append(line((x, top - far), (x, top - near), pen=solid))
        shapes.append(line((x, bottom + near), (x, bottom + far), pen=solid))
    for y, end in rows.items():
        shapes.append(line((left, y), (end, y), pen=dotted))
        shapes.append(line((left - far, y), (left - near, y), pen=solid))
        shapes.append(line((right + near, y), (right + far, y), pen=solid))
    return shapes
