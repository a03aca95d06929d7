"""Turns a page's marks into a content stream, with every mark either tagged or an artifact."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import assert_type

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry import shapes
from kitgen.document.geometry.plane import Matrix
from kitgen.document.geometry.units import Rect
from kitgen.document.medium import Medium
from kitgen.writers.fonts.scripts import printable
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.layout import marks
from kitgen.writers.pdf.effects import Effects
from kitgen.writers.pdf.font_embedding import EmbeddedFonts
from kitgen.writers.pdf.glyphs import TextWriter
from kitgen.writers.pdf.images import Images
from kitgen.writers.pdf.lettering import lettering_runs
from kitgen.writers.pdf.objects import PdfFile, Reference, numbers
from kitgen.writers.pdf.strokes import clip_operators, colour_operands, shape_operators
from kitgen.writers.pdf.xobjects import XObjects

_NOTHING_OPEN = marks.Slot("")
_FOOTER = marks.Slot("Artifact")
_LARGE_PRINT_WEIGHT = 1.9
_MAX_REMEMBERED = 2**11  # texts, and drawings
Box = tuple[float, float, float, float]  # left, bottom, right and top


class PaintedPage(Struct):
    """A content stream, and where its tagged things are. Boxes are in PDF's own coordinates."""

    operators: list[str] = []
    slots: list[marks.Slot] = []  # by marked-content id
    leaves: dict[int, int] = {}  # on a folded sheet, the page of each such id
    boxes: dict[marks.Slot, Box] = {}
    annotations: list[tuple[marks.Hotspot | marks.Widget, Box]] = []
    upside_down: set[marks.Hotspot | marks.Widget] = set()


class Inks:
    """Writes text and shapes as operators, for all the pages of one file."""

    def __init__(self, file: PdfFile, medium: Medium, fonts: Fonts) -> None:
        self._file, self._fonts, self._embedded = file, fonts, EmbeddedFonts()
        self.images, self._xobjects = Images(medium.image_dpi), XObjects(file)
        self._effects = Effects(file, self._xobjects)
        self.writer = TextWriter(self._embedded, self._xobjects, self.images)
        self._large = bool(medium.large_print)
        self._colours = dict(medium.theme.colours)
        if self._large:
            self._colours |= {"rule": self._colours["muted"], "muted": self._colours["ink"]}
        self._operands = cache(lambda colour: colour_operands(self._hex(colour)))
        self._texts: dict[object, str] = {}  # most stand in the same place on every table's pages
        # By identity, since hashing a drawing costs as much as painting it.
        self._painted: dict[int, tuple[object, str]] = {}

    def text(self, text: marks.Text, x: float, y: float) -> str:
        x, y = x + text.x, y + text.y
        key = text.text, x, y, text.style, text.turns, text.unseen, text.leftwards
        if not (operators := self._texts.get(key)):
            operators = self.writer.operators(text, self._operands(text.style.colour), x, y)
            if len(self._texts) < _MAX_REMEMBERED:
                self._texts[key] = operators
        return operators

    def drawing(self, some: Sequence[shapes.Shape]) -> str:
        return self._xobjects.shared(self._shapes(some))

    def resources(self) -> dict[str, dict[str, Reference]]:
        """Embeds all that has been drawn with, once the last page is painted."""
        xobjects = self._xobjects.by_name | self.images.embed(self._file)
        fonts = self._embedded.embed(self._file)
        return {"Font": fonts, "XObject": xobjects, **self._effects.resources}

    def _hex(self, colour: str) -> str:
        return self._colours.get(colour, colour)

    def _shapes(self, some: Sequence[shapes.Shape]) -> str:
        if id(some) in self._painted:
            return self._painted[id(some)][1]
        operators = "\n".join(map(self._shape, some))
        if isinstance(some, tuple) and len(self._painted) < _MAX_REMEMBERED:
            self._painted[id(some)] = some, operators
        return operators

    def _shape(self, shape: shapes.Shape) -> str:
        match shape:
            case shapes.Group():
                matrix = " ".join(f"{n * shape.scale:.6f}" for n in shape.skew)
                clip = f" {numbers(*shape.clip)} re W n" if shape.clip else ""
                content = self._effects.group(shape, self._shapes(shape.shapes))
                return f"q {matrix} {numbers(*shape.at)} cm{clip}\n{content}\nQ"
            case shapes.Lettering():
                text, weight = printable(shape.text), "bold" if shape.bold else "regular"
                style = self._fonts.style(shape.size, weight, shape.colour)
                before = style.width(text) * shapes.SHARE_BEFORE[shape.align]
                at = shape.at[0] - before, style.baseline(shape.at[1])
                return self.text(marks.Text(0, 0, text, style, None), *at)
            case shapes.Raster():
                x, y, width, height = shape.rect
                matrix = numbers(width, 0, 0, -height, x, y + height)
                return f"q {matrix} cm/{self.images.name(shape)} Do Q"
        pen = shape.pen
        stroke, fill = (colour and self._hex(colour) for colour in (pen.stroke, pen.fill))
        if self._large and pen.stroke in ("ink", "muted", "rule"):
            shape = replace(shape, pen=replace(pen, width=pen.width * _LARGE_PRINT_WEIGHT))
        if pen.gradient:
            filled = self._effects.gradient_fill(shape, pen.gradient)
            return f"{filled} {shape_operators(shape, stroke, None)}"
        return shape_operators(shape, stroke, fill)


class Painter:
    """Paints one page."""

    def __init__(self, page: marks.Page, inks: Inks, page_numbers: Mapping[str, int]) -> None:
        self._page, self._inks, self._page_numbers = page, inks, page_numbers
        self._painted = PaintedPage()
        self._write = self._painted.operators.append
        self._open: marks.Slot | None = _NOTHING_OPEN
        self._artifact: marks.Slot | None = None  # the kind of artifact being drawn
        self._rotation: Matrix | None = None  # of what is being drawn

    def paint(self) -> PaintedPage:
        # Flip the page once, so that y runs down as it does in layout.
        width, height = self._page.size
        flip = (-1, 0, 0, 1, width, 0) if self._page.upside_down else (1, 0, 0, -1, 0, height)
        self._write(f"q {numbers(*flip)} cm 1 j")
        self._marks(self._page.marks, 0, 0, tagged=True)
        self._enter(_NOTHING_OPEN)
        self._write("Q")
        return self._painted

    def _marks(self, some: Iterable[marks.Mark], x: float, y: float, *, tagged: bool) -> None:
        for mark in some:
            if type(mark) is marks.Text:
                if mark.text and (tagged or not mark.unseen):
                    self._enter(mark.slot if tagged else None)
                    self._write(self._inks.text(mark, x, y))
            elif type(mark) is marks.Placed:
                self._placed(mark, x, y, tagged=tagged)
            elif type(mark) is marks.Ink:
                self._ink(mark, x, y, tagged=tagged)
            elif type(mark) is marks.PageNumber:
                folio = str(self._page_numbers.get(mark.anchor, ""))
                left = mark.x - mark.style.width(folio)
                text = marks.Text(left, mark.y, folio, mark.style, mark.slot)
                self._marks([text], x, y, tagged=tagged)
            elif type(mark) is marks.Widget or type(mark) is marks.Hotspot:
                self._annotation(mark, x, y, tagged=tagged)
            else:
                assert_type(mark, marks.Anchor)

    def _annotation(
        self, mark: marks.Hotspot | marks.Widget, x: float, y: float, *, tagged: bool
    ) -> None:
        if tagged or isinstance(mark, marks.Widget):  # each copy can be filled in
            self._painted.annotations.append((mark, self._box(mark.rect, x, y)))
            if self._is_upside_down():
                self._painted.upside_down.add(mark)

    def _enter(self, slot: marks.Slot | None) -> None:
        """Make what is drawn next belong to a slot or, with none, be an artifact."""
        slot = slot or self._artifact
        if slot is self._open:
            return
        if self._open is not _NOTHING_OPEN:
            self._write("EMC")
        if slot is None:
            self._write("/Artifact BMC")
        elif slot is _FOOTER:
            self._write("/Artifact <</Type/Pagination/Subtype/Footer>> BDC")
        elif slot is not _NOTHING_OPEN:
            self._write(f"/{slot.role} <</MCID {len(self._painted.slots)}>> BDC")
            self._painted.slots.append(slot)
        self._open = slot

    def _is_upside_down(self) -> bool:
        return self._page.upside_down != (self._rotation is not None and self._rotation.a == -1)

    def _box(self, rect: Rect, x: float, y: float) -> Box:
        width, height = self._page.size
        if self._rotation:
            rect, x, y = self._rotation.around(rect._replace(x=x + rect.x, y=y + rect.y)), 0, 0
        left, bottom = x + rect.x, height - y - rect.y - rect.height
        if self._page.upside_down:
            left, bottom = width - left - rect.width, y + rect.y
        return left, bottom, left + rect.width, bottom + rect.height

    def _ink(self, ink: marks.Ink, x: float, y: float, *, tagged: bool) -> None:
        if tagged and ink.slot and ink.size:
            self._painted.boxes[ink.slot] = self._box(Rect(0, 0, *ink.size), x, y)
        elif not ink.shapes:
            return
        slot = ink.slot if tagged else None
        for is_lettering, run in lettering_runs(ink.shapes) if slot else [(False, ink.shapes)]:
            self._enter(slot)  # which leaves a figure of lettering alone something to tag
            self._enter(None if is_lettering else slot)
            self._write(f"q 1 0 0 1 {x:.3f} {y:.3f} cm\n{self._inks.drawing(run)}\nQ")

    def _placed(self, placed: marks.Placed, x: float, y: float, *, tagged: bool) -> None:
        left, top = x + placed.x, y + placed.y
        if placed.page_number:
            first = len(self._painted.slots)
            self._enter(_NOTHING_OPEN)
            self._marks(placed.marks, placed.x, placed.y, tagged=True)
            ids = range(first, len(self._painted.slots))
            self._painted.leaves |= dict.fromkeys(ids, placed.page_number)
        elif placed.rotation:
            outer, turn = self._rotation, Matrix.turning(placed.rotation, (left, top))
            self._rotation = outer.after(turn) if outer else turn
            matrix = " ".join(f"{n:.6f}" for n in turn)
            self._within(f"{matrix} cm", replace(placed, rotation=0), x, y, tagged=tagged)
            self._rotation = outer
        elif placed.is_footer:
            self._artifact = _FOOTER
            self._marks(placed.marks, left, top, tagged=tagged)
            self._artifact = None
        elif placed.clip:
            clip = f"{numbers(left + placed.clip.x, top + placed.clip.y, *placed.clip.size)} re W n"
            if placed.clip_path:
                there, back = (f"1 0 0 1 {numbers(way * left, way * top)} cm" for way in (1, -1))
                clip += f"\n{there} {clip_operators(placed.clip_path)} {back}"
            self._within(clip, replace(placed, clip=None), x, y, tagged=tagged)
        else:
            self._marks(placed.marks, left, top, tagged=tagged and not placed.repeat)

    def _within(self, state: str, inner: marks.Placed, x: float, y: float, *, tagged: bool) -> None:
        """Marked content must nest inside a graphics state, so none stays open across it."""
        self._enter(_NOTHING_OPEN)
        self._write(f"q {state}")
        self._placed(inner, x, y, tagged=tagged)
        self._enter(_NOTHING_OPEN)
        self._write("Q")
