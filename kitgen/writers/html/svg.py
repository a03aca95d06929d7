"""Shapes as SVG elements."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import assert_never

from msgspec import Struct, field

from kitgen.document.geometry.shapes import (
    Box,
    Gradient,
    Group,
    Lettering,
    Outline,
    Oval,
    Path,
    Pen,
    Raster,
    Shape,
)
from kitgen.document.geometry.units import Rect
from kitgen.writers.html.markup import classes, element, escape, number
from kitgen.writers.html.palette import Palette

_ID = "paint."
_ID_USE = re.compile(rf"""(?: id="|="url\(#){re.escape(_ID)}""")
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_HALF_A_CAPITAL = 0.334  # of the type size


def is_themed(shape: Shape, palette: Palette) -> bool:
    """Whether every colour is the theme's, so that all can change together on a dark page."""
    match shape:
        case Group():
            return all(is_themed(inner, palette) for inner in shape.shapes)
        case Raster():
            return False
        case Lettering():
            return shape.colour in palette.slots
    return all(colour in palette.slots for colour in (shape.pen.fill, shape.pen.stroke) if colour)


class SvgWriter(Struct, frozen=True):
    """Writes each colour as it prints. If `themed`, a class lets the stylesheet change it."""

    palette: Palette
    themed: bool
    address_of: Callable[[Raster], str]
    _ids: Iterator[int] = field(default_factory=count)

    def trace(self, shapes: Iterable[Shape]) -> str:
        return "".join(map(self._shape, shapes))

    def _shape(self, shape: Shape) -> str:
        if isinstance(shape, Outline) and shape.pen.gradient:
            name = f"{_ID}{next(self._ids)}"
            return _gradient(shape.pen.gradient, name) + self._outline(shape, fill=f"url(#{name})")
        match shape:
            case Box() | Oval() | Path():
                return self._outline(shape)
            case Lettering():
                return self._lettering(shape)
            case Raster():
                address = {"xlink:href": self.address_of(shape)}
                return element("image", **_rect(shape.rect), preserveAspectRatio="none", **address)
            case Group():
                return self._group(shape)
            case _:
                assert_never(shape)

    def _outline(self, shape: Outline, **extra: str | None) -> str:
        curved = isinstance(shape, Path) and any(step.verb == "C" for step in shape.steps)
        inked = self._pen(shape.pen, curved=curved) | extra
        match shape:
            case Box(rect, _, radius):
                corner = number(min(radius, rect.width / 2, rect.height / 2)) if radius else None
                return element("rect", **_rect(rect), rx=corner, **inked)
            case Oval(rect):
                across, down = rect.width / 2, rect.height / 2
                centre = {"cx": number(rect.x + across), "cy": number(rect.y + down)}
                radii = {"rx": number(abs(across)), "ry": number(abs(down))}
                return element("ellipse", **centre, **radii, **inked)
            case Path(steps):
                data = "".join(s.verb + _numbers(n for p in s.points for n in p) for s in steps)
                return element("path", d=data, **inked)

    def _group(self, group: Group) -> str:
        content = self.trace(group.shapes)
        if group.clip_path:
            name = f"{_ID}{next(self._ids)}"
            rule = "evenodd" if group.clip_path.pen.even_odd else None
            clip = element("clipPath", self._outline(group.clip_path, clip_rule=rule), id=name)
            content = clip + element("g", content, clip_path=f"url(#{name})")
        if group.clip:  # an inner svg clips as a clipPath does, and needs no id
            view = _numbers(group.clip)
            content = element("svg", content, **_rect(group.clip), viewBox=view, overflow="hidden")
        linear = " ".join(f"{value * group.scale:.6g}" for value in group.skew)
        opacity = number(group.opacity) if group.opacity < 1 else None
        return element(
            "g", content, transform=f"matrix({linear} {_numbers(group.at)})", opacity=opacity
        )

    def _lettering(self, label: Lettering) -> str:
        return element(
            "text",
            escape(label.text),
            x=number(label.at[0]),
            y=number(label.at[1] + label.size * _HALF_A_CAPITAL),
            font_size=number(label.size),
            font_weight="bold" if label.bold else "normal",
            text_anchor=_ANCHORS[label.align],
            aria_hidden="true",  # or Firefox reads it out after the drawing's description
            **self._pen(Pen(None, label.colour)),
        )

    def _pen(self, pen: Pen, *, curved: bool = False) -> dict[str, str | None]:
        attributes = {
            "fill": self.palette.hex(pen.fill) if pen.fill else "none",
            "fill_rule": "evenodd" if pen.even_odd else None,
        }
        if pen.stroke:
            attributes |= {
                "stroke": self.palette.hex(pen.stroke),
                "stroke_width": number(pen.width),
                "stroke_dasharray": _numbers(pen.dash) or None,
                # A dash of no length is a dot, which only a round cap shows.
                "stroke_linecap": "round" if curved or pen.dash[:1] == (0,) else None,
            }
        if self.themed:
            slots = self.palette.slots
            attributes["class"] = classes(
                pen.fill and f"f{slots[pen.fill]}", pen.stroke and f"s{slots[pen.stroke]}"
            )
        return attributes


def with_own_ids(markup: str, serial: int) -> str:
    """Traced shapes, with ids that no other tracing in the file has."""
    return _ID_USE.sub(rf"\g<0>{serial}.", markup) if _ID in markup else markup


def _gradient(gradient: Gradient, name: str) -> str:
    stops = "".join(
        element(
            "stop", offset=f"{s.offset:.4g}", stop_color=s.colour, stop_opacity=number(s.opacity)
        )
        for s in gradient.stops
    )
    kind, names = "linearGradient", ["x1", "y1", "x2", "y2"]
    if gradient.radius:
        kind, names = "radialGradient", ["fx", "fy", "cx", "cy", "r"]
    values = (f"{n:.6f}" for n in (*gradient.start, *gradient.end, gradient.radius))
    matrix = f"matrix({' '.join(f'{n:.6f}' for n in gradient.matrix)})"
    space = {"gradientUnits": "userSpaceOnUse", "gradientTransform": matrix}
    return element(kind, stops, id=name, **dict(zip(names, values, strict=False)), **space)


def _rect(rect: Rect) -> dict[str, str]:
    return {name: number(value) for name, value in rect._asdict().items()}


def _numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))
