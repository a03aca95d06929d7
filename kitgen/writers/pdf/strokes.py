"""Shapes as PDF path operators."""

from functools import cache, lru_cache
from itertools import chain

from reportlab.pdfgen.pathobject import PDFPathObject

from kitgen.document.geometry.contrast import channels_of
from kitgen.document.geometry.shapes import Outline, Oval, Path
from kitgen.writers.pdf.objects import number, numbers

OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


@cache
def colour_operands(colour: str) -> str:
    """The red, green and blue of `#rrggbb`."""
    return numbers(*channels_of(colour))


@lru_cache(maxsize=4096)
def shape_operators(shape: Outline, stroke: str | None, fill: str | None) -> str:
    if not (stroke or fill):
        return ""
    pen, setup = shape.pen, ""
    if fill:
        setup += f"{colour_operands(fill)} rg "
    if stroke:
        # A dash of no length is a dot, which only a round cap shows. Curves end round too.
        curved = isinstance(shape, Path) and any(step.verb == "C" for step in shape.steps)
        cap = int(pen.dash[0] == 0 if pen.dash else curved)
        setup += f"{colour_operands(stroke)} RG {number(pen.width)} w {cap} J "
        setup += f"[{numbers(*pen.dash)}]0 d "
    finish = "B" if fill and stroke else "f" if fill else "S"
    return f"{setup}{_outline(shape)} {finish}{'*' if fill and pen.even_odd else ''}"


def clip_operators(shape: Outline) -> str:
    return f"{_outline(shape)} {'W*' if shape.pen.even_odd else 'W'} n"


def _outline(shape: Outline) -> str:
    if isinstance(shape, Path):
        return " ".join(f"{numbers(*chain(*s.points))} {OPERATORS[s.verb]}" for s in shape.steps)
    path = PDFPathObject()
    if isinstance(shape, Oval):
        path.ellipse(*shape.rect)
    elif shape.radius:
        path.roundRect(*shape.rect, min(shape.radius, shape.rect.width / 2, shape.rect.height / 2))
    else:
        path.rect(*shape.rect)
    return str(path.getCode()).removeprefix("n ")
