"""Fits a picture to a box, and runs a box on into the bleed."""

from typing import Literal

from kitgen.document.geometry.shapes import SHARE_BEFORE, Align, Group, Picture
from kitgen.document.geometry.units import Rect, Size

Fit = Literal["cover", "contain", "stretch"]
_TOUCHING = 0.3  # points, which forgives 63.5mm written for 2.5in


def framed(
    picture: Picture,
    size: Size,
    fit: Fit = "cover",
    align: Align = "centre",
    valign: Literal["top", "middle", "bottom"] = "middle",
) -> Picture:
    """A picture of just that size. The alignments say which part is kept, or where it stands."""
    across, down = size.width / picture.size.width, size.height / picture.size.height
    scale = min(across, down) if fit == "contain" else max(across, down)
    left = (size.width - picture.size.width * scale) * SHARE_BEFORE[align]
    top = (size.height - picture.size.height * scale) * SHARE_BEFORE[valign]
    placed = Group(picture.shapes, (left, top), scale)
    if fit == "stretch":
        placed = Group(picture.shapes, skew=(across, 0, 0, down))
    clip = None if fit == "contain" else Rect(0, 0, *size)
    return Picture(size, (Group((placed,), clip=clip),), picture.imported)


def bled(rect: Rect, size: Size, bleed: float) -> Rect:
    """Each side that touches the card's edge moves out to that of the bleed."""
    gaps = rect.x, rect.y, size.width - rect.x - rect.width, size.height - rect.y - rect.height
    left, top, right, bottom = (bleed if gap < _TOUCHING else 0 for gap in gaps)
    return Rect(rect.x - left, rect.y - top, rect.width + left + right, rect.height + top + bottom)
