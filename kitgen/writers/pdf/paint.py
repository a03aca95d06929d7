"""Turns a page's marks into a content stream, with every mark either tagged or an artifact."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import assert_never

from kitgen.document import shapes
from kitgen.document.units import Rect
from kitgen.writers.pdf import marks
from kitgen.writers.pdf.embedding import EmbeddedFonts
from kitgen.writers.pdf.fonts import Style
from kitgen.writers.pdf.lines import printable
from kitgen.writers.pdf.objects import number, numbers
from kitgen.writers.pdf.strokes import colour_operands, shape_operators

_TEXT_MATRIX = {0: "1 0 0 -1", 1: "0 -1 -1 0", -1: "0 1 1 0"}
_NOTHING_OPEN = marks.Slot(marks.Tag(""))


@dataclass
class PaintedPage:
    """A content stream, and where its tagged things are. Boxes are in PDF's own coordinates."""

    operators: list[str] = field(default_factory=list)
    slots: list[marks.Slot] = field(default_factory=list)  # by marked-content id
    boxes: dict[marks.Tag, str] = field(default_factory=dict)
    annotations: list[tuple[marks.Hotspot | marks.Widget, str]] = field(default_factory=list)


def anchors_in(page_marks: Iterable[marks.Mark], y: float = 0) -> list[tuple[marks.Anchor, float]]:
    """The anchors among some marks, each with how far down the page it is."""
    found = []
    for mark in page_marks:
        if isinstance(mark, marks.Anchor):
            found.append((mark, y))
        elif isinstance(mark, marks.Placed) and not mark.repeat:
            found += anchors_in(mark.marks, y + mark.y)
    return found


class Painter:
    """Paints one page."""

    def __init__(
        self,
        page: marks.Page,
        fonts: EmbeddedFonts,
        colours: Mapping[str, str],
        page_numbers: Mapping[str, int],
    ) -> None:
        self._page, self._fonts = page, fonts
        self._colours, self._page_numbers = colours, page_numbers
        self._painted = PaintedPage()
        self._write = self._painted.operators.append
        self._open: marks.Slot | None = _NOTHING_OPEN

    def paint(self) -> PaintedPage:
        # Flip the page once, so that y runs down as it does in layout.
        self._write(f"1 0 0 -1 0 {number(self._page.size.height)} cm 1 j")
        self._marks(self._page.marks, 0, 0, heard=True)
        self._enter(_NOTHING_OPEN)
        return self._painted

    def _marks(self, some: Iterable[marks.Mark], x: float, y: float, *, heard: bool) -> None:
        for mark in some:
            match mark:
                case marks.Placed():
                    self._marks(mark.marks, x + mark.x, y + mark.y, heard=heard and not mark.repeat)
                case marks.Text():
                    if mark.text:
                        self._enter(mark.slot if heard else None)
                        self._text(mark.text, mark.style, x + mark.x, y + mark.y, mark.turns)
                case marks.Ink():
                    self._ink(mark, x, y, heard=heard)
                case marks.PageNumber():
                    folio = str(self._page_numbers[mark.anchor])
                    self._enter(mark.slot)
                    self._text(folio, mark.style, x + mark.x - mark.style.width(folio), y + mark.y)
                case marks.Hotspot() | marks.Widget():
                    if heard:
                        self._painted.annotations.append((mark, self._box(mark.rect, x, y)))
                case marks.Anchor():
                    pass
                case _:
                    assert_never(mark)

    def _enter(self, slot: marks.Slot | None) -> None:
        """Make what is drawn next belong to a slot or, with none, be an artifact."""
        if slot is self._open:
            return
        if self._open is not _NOTHING_OPEN:
            self._write("EMC")
        if slot is None:
            self._write("/Artifact BMC")
        elif slot is not _NOTHING_OPEN:
            self._write(f"/{slot.tag.role} <</MCID {len(self._painted.slots)}>> BDC")
            self._painted.slots.append(slot)
        self._open = slot

    def _box(self, rect: Rect, x: float, y: float) -> str:
        left, top = x + rect.x, self._page.size.height - y - rect.y
        return f"[{numbers(left, top - rect.height, left + rect.width, top)}]"

    def _text(self, text: str, style: Style, x: float, y: float, turns: int = 0) -> None:
        size = number(style.size)
        shown = "".join(
            f"/{font} {size} Tf<{codes}>Tj"
            for face, run in style.typeface.runs(text)
            for font, codes in self._fonts.encode(face, run)
        )
        colour = colour_operands(self._colours.get(style.colour, style.colour))
        self._write(f"BT {colour} rg {_TEXT_MATRIX[turns]} {x:.2f} {y:.2f} Tm{shown} ET")

    def _ink(self, ink: marks.Ink, x: float, y: float, *, heard: bool) -> None:
        self._enter(ink.slot if heard else None)
        if heard and ink.slot and ink.size:
            self._painted.boxes[ink.slot.tag] = self._box(Rect(0, 0, *ink.size), x, y)
        self._group(ink.shapes, (x, y), 1)

    def _group(self, some: Iterable[shapes.Shape], at: shapes.Point, scale: float) -> None:
        self._write(f"q {scale:.5g} 0 0 {scale:.5g} {numbers(*at)} cm")
        for shape in some:
            if isinstance(shape, shapes.Group):
                self._group(shape.shapes, shape.at, shape.scale)
            elif isinstance(shape, shapes.Label):
                text = printable(shape.text)
                style = Style(shape.size, "bold" if shape.bold else "regular", shape.colour)
                before = style.width(text) * {"left": 0, "centre": 0.5, "right": 1}[shape.align]
                self._text(text, style, shape.at[0] - before, style.baseline(shape.at[1]))
            else:
                stroke, fill = (
                    colour and self._colours.get(colour, colour)
                    for colour in (shape.pen.stroke, shape.pen.fill)
                )
                self._write(shape_operators(shape, stroke, fill))
        self._write("Q")
