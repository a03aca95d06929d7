"""A sheet that shows how far a printer's backs fall from its fronts."""

from kitgen.document import tree
from kitgen.document.geometry.shapes import Lettering, Pen, Picture, Shape, line
from kitgen.document.geometry.units import MM, Rect, Size

TITLE = "Duplex calibration"
_SIZE = Size(150 * MM, 200 * MM)
_SIDE, _REACH = 110 * MM, 6
_STEP = 7 * MM


def calibration_sheets(printing: tree.Printing) -> tree.Sheets:
    """Two verniers: each pair of marks, one on either side, is a further half millimetre apart."""
    edge = "short" if printing.backs == "short-edge" else "long"
    across, down = (length / MM for length in printing.offset)
    steps = (
        f"Print this double-sided at actual size, flipping on the {edge} edge.",
        "Hold the sheet up to a light, with the numbers towards you.",
        "In each scale, find the mark that hides the one behind it.",
        f"This has --offset {across:g}mm,{down:g}mm. Add the two numbers to it."
        if across or down
        else "Give those two numbers to --offset, across and then down: --offset 0.5mm,-1mm.",
    )
    advice = (tree.List(tuple((tree.Paragraph((step,)),) for step in steps), start=1),)
    back = _face((tree.Paragraph(("Hold this side towards you.",)),), is_back=True)
    front = _face(advice, is_back=False)
    return tree.Sheets((tree.Panel(_SIZE, front.zones, back=back),), printing)


def _face(words: tree.Blocks, *, is_back: bool) -> tree.Panel:
    shapes: list[Shape] = []
    middle = _SIDE / 2
    for n in range(-_REACH, _REACH + 1):
        # A back that lands half a millimetre left needs half a millimetre right, and so on.
        along = middle + n * _STEP + (n * MM / 2 if is_back else 0)
        x, beside = along if is_back else _SIDE - along, 4 * MM if is_back else _SIDE - 4 * MM
        down = along + 12 * MM
        shapes.append(line((x, 5 * MM), (x, 14 * MM), pen=Pen(width=0.8)))
        shapes.append(line((beside - 4 * MM, down), (beside + 4 * MM, down), pen=Pen(width=0.8)))
        if is_back:
            shapes.append(Lettering(f"{n / 2:g}", (x, 2 * MM), 9))
            shapes.append(Lettering(f"{n / 2:g}", (beside + 6 * MM, down), 9, align="left"))
    description = (
        "A scale across and a scale down, each numbered from -3 to 3 millimetres in halves."
        if is_back
        else "A row and a column of thirteen plain marks, which lie behind the scales overleaf."
    )
    picture = Picture(Size(_SIDE, _SIDE + 4 * MM), tuple(shapes), true_size=True)
    area = Rect((_SIZE.width - _SIDE) / 2, 75 * MM, _SIDE, 120 * MM)
    zones = (
        tree.Zone(Rect(10 * MM, 10 * MM, 130 * MM, 60 * MM), words, 13),
        tree.Zone(area, (tree.Drawing(picture, description),)),
    )
    return tree.Panel(_SIZE, zones)
