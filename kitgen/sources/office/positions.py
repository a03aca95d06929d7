"""Where a drawing's shapes stand, so that its labels can be put in reading order."""

from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.office.docx_styles import is_on
from kitgen.sources.office.markup import length, real_number

_EMUS_PER_POINT = 12_700
_VML_UNITS = "coordorigin", "coordsize"
_FIXED = "page", "margin"  # what is measured from anything else moves with its paragraph


@dataclass(frozen=True)
class _Extent:
    """Along one axis, in points. `origin` and `scale` place what a group holds."""

    start: float = 0
    size: float = 0
    origin: float = 0
    scale: float = 1

    def child(self, start: float, size: float) -> "_Extent":
        start = self.origin + start * self.scale
        return _Extent(start, size * self.scale, start, self.scale)

    def holding(self, start: float, size: float, *, is_flipped: bool) -> "_Extent":
        """As a group whose own units run from `start`, for `size`."""
        if not (size and self.size):
            return self
        scale = self.size / size * (-1 if is_flipped else 1)
        edge = self.start + self.size if is_flipped else self.start
        return replace(self, origin=edge - start * scale, scale=scale)

    @property
    def middle(self) -> float:
        return self.start + self.size / 2


@dataclass(frozen=True)
class Position:
    """Two can be compared only if they are measured from the same `base`. "" is unknown."""

    base: str = ""
    across: _Extent = _Extent()
    down: _Extent = _Extent()
    is_in_group: bool = False

    @property
    def attributes(self) -> dict[str, str]:
        measures = {"x": self.across.middle, "y": self.down.middle, "depth": abs(self.down.size)}
        return {"base": self.base} | {name: str(value) for name, value in measures.items()}


def drawingml_position(xml: Xml, outer: Position, paragraph: int) -> Position:
    if xml.tag in ("anchor", "inline"):
        return _anchored(xml, paragraph)
    own = next((e for tag in ("spPr", "grpSpPr") for e in xml.findall(f"{tag}/xfrm")), None)
    if own is None:
        return replace(outer, is_in_group=True) if xml.tag in ("wpc", "wgp") else outer

    def extent(around: _Extent, axis: str, flip: str) -> _Extent:
        if outer.is_in_group:
            around = around.child(_emus(own, "off", axis), _emus(own, "ext", f"c{axis}"))
        start, size = _emus(own, "chOff", axis), _emus(own, "chExt", f"c{axis}")
        return around.holding(start, size, is_flipped=is_on(own.get(flip)))

    across, down = extent(outer.across, "x", "flipH"), extent(outer.down, "y", "flipV")
    return Position(outer.base, across, down, is_in_group=True)


def _emus(parent: Xml, tag: str, name: str) -> float:
    return next((real_number(e.get(name)) for e in parent.findall(tag)), 0) / _EMUS_PER_POINT


def _anchored(xml: Xml, paragraph: int) -> Position:
    sides = [xml.find(f"position{side}") for side in "HV"]
    offsets = [xml.findtext(f"position{side}/posOffset") for side in "HV"]
    across, down = (
        _Extent().child(real_number(offset) / _EMUS_PER_POINT, _emus(xml, "extent", size))
        for offset, size in zip(offsets, ("cx", "cy"), strict=True)
    )
    if None in offsets:  # it is in line or aligned, so only its own shapes can be compared
        return Position(f"drawing {paragraph} {id(xml)}", across, down)
    left, top = (side.get("relativeFrom", "") for side in sides if side is not None)
    return Position(_base(left, top, paragraph), across, down)


def vml_position(xml: Xml, style: dict[str, str], outer: Position, paragraph: int) -> Position:
    def extent(around: _Extent, axis: int, side: str, size: str) -> _Extent:
        start = _signed(style.get(side)) + _signed(style.get(f"margin-{side}"))
        own = [real_number(f"{xml.get(n, '')},".split(",")[axis]) for n in _VML_UNITS]
        is_flipped = "xy"[axis] in style.get("flip", "")
        return around.child(start, _signed(style.get(size))).holding(*own, is_flipped=is_flipped)

    if xml.tag == "textbox":  # its style is that of the words
        return outer
    if outer.is_in_group:
        base = outer.base
    elif style.get("position") == "absolute":
        relative = (style.get(f"mso-position-{s}-relative", "") for s in ("horizontal", "vertical"))
        base = _base(next(relative), next(relative), paragraph)
    else:
        base = f"drawing {paragraph} {id(xml)}"
    across, down = extent(outer.across, 0, "left", "width"), extent(outer.down, 1, "top", "height")
    return Position(base, across, down, is_in_group=True)


def odt_position(xml: Xml, paragraph: int) -> Position:
    if xml.get("y") is None:
        return Position()
    across = _Extent(_signed(xml.get("x")), length(xml.get("width")))
    down = _Extent(_signed(xml.get("y")), length(xml.get("height")))
    anchor = xml.get("anchor-type", "group")
    is_fixed = anchor in ("page", "group")
    where = xml.get("anchor-page-number", "") if is_fixed else paragraph
    return Position("" if anchor == "as-char" else f"{anchor} {where}", across, down)


def _base(left: str, top: str, paragraph: int) -> str:
    left = "margin" if left in ("", "text", "column") else left
    return f"{left} {top if top in _FIXED else paragraph}"


def _signed(text: str | None) -> float:
    """In points, or in a group's own units if it has none."""
    size = (text or "").removeprefix("-")
    return (length(size) or real_number(size)) * (1 if size == text else -1)
