"""The SVG of one icon as shapes. Filled paths, which most sets are made of, need no extra."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from kitgen.document.geometry.shapes import Group, Path, Pen, Shape
from kitgen.document.geometry.units import Rect
from kitgen.problems import InvalidValueError, Report, Source, refusal
from kitgen.sources.images.path_data import path_steps

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_PLAIN_ATTRIBUTES = {"d", "fill", "fill-rule", "clip-rule"}
_PLAIN_FILL = re.compile("currentColor|none|#[0-9a-fA-F]{6}")
_MAX_DEPTH = 20
_MAX_COORDINATE = 1e7


def body_shapes(body: str, box: Rect, shown: str, place: Source) -> tuple[Shape, ...]:
    """In the coordinates of `box`."""
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="{" ".join(map(str, box))}" width="{box.width}" height="{box.height}">'
        f"{body}</svg>"
    )
    try:
        root = ElementTree.fromstring(svg)
        if all(_is_plain(child, 0) for child in root):
            return tuple(_paths(root, {}))
    except (ParseError, ValueError):
        what = f'"{shown}" is not an SVG that can be drawn'
        raise refusal(what, "Choose another icon, or correct the file.", place) from None
    from kitgen.sources.images.read import decode_image

    picture = decode_image(svg.replace("currentColor", "#000000").encode(), shown, Report(), place)
    return (Group(picture.shapes, box[:2], box.width / picture.size.width),)


def _is_plain(element: Element, depth: int) -> bool:
    return (
        depth < _MAX_DEPTH
        and element.tag.removeprefix(_NAMESPACE) in ("g", "path")
        and element.attrib.keys() <= _PLAIN_ATTRIBUTES
        and bool(_PLAIN_FILL.fullmatch(element.get("fill", "none")))
        and all(_is_plain(child, depth + 1) for child in element)
    )


def _paths(element: Element, inherited: Mapping[str, str]) -> Iterator[Path]:
    style = {**inherited, **element.attrib}
    if (data := element.get("d")) and (fill := style.get("fill", "#000000")) != "none":
        steps = path_steps(data)
        if not all(abs(n) < _MAX_COORDINATE for s in steps for point in s.points for n in point):
            raise InvalidValueError("a path is too large", "Make it smaller.")
        colour = "ink" if fill == "currentColor" else fill.lower()
        yield Path(steps, Pen(None, colour, even_odd=style.get("fill-rule") == "evenodd"))
    for child in element:
        yield from _paths(child, style)
