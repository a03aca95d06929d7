"""SVG files as pictures. svglib reads them, with its reach for files and fonts taken away.

One that shapes cannot show rightly, or that shows only part of an image, becomes pixels.
"""

import base64
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote_to_bytes

from msgspec.structs import replace
from svglib import svglib

from kitgen.document.geometry.shapes import Picture, Raster
from kitgen.document.geometry.units import Rect
from kitgen.problems import KitError, Private, Problem, Report, Source, refusal, series
from kitgen.sources.images.rasters import MAX_PIXELS, pixel_size, raster_picture
from kitgen.sources.images.svg_markup import UnusableSvgError, parse_svg, tag_of, too_intricate
from kitgen.sources.images.svg_pixels import as_pixels
from kitgen.sources.images.svg_shapes import Faded, traced
from kitgen.sources.images.unseen import has_cropped_image, within

_REFERENCE = re.compile(r"""url\(\s*['"]?#([^'")\s]+)""")
_EFFECTS = "filter", "mask", "marker", "marker-start", "marker-mid", "marker-end"
_GRADIENTS = "linearGradient", "radialGradient"
_LETTERING = "text", "tspan", "textPath"
_UNDRAWN = {"foreignObject": "embedded HTML", "flowRoot": "flowed text"}
_BROWSER_SIZE = (300, 150)
_RAISE_BY_BASELINE = {"middle": -0.26, "central": -0.35, "hanging": -0.72, "text-before-edge": -0.9}


def svg_picture(data: bytes, shown: str, report: Report, named_at: Source | None) -> Picture:
    undrawn: set[str] = set()
    try:
        picture = _picture(parse_svg(data, undrawn), undrawn, report)
    except UnusableSvgError as error:
        what, hint = error.args
        raise refusal(f'"{shown}" {what}', hint, named_at) from None
    except Exception:  # svglib raises whatever a bad value happens to cause
        what = f'"{shown}" holds SVG that cannot be drawn'
        raise refusal(what, "Export it again as plain SVG, or as PNG.", named_at) from None
    if undrawn:
        what = f'"{shown}" has parts that are not drawn: {series(sorted(undrawn))}'
        report.add(Problem(what, "Save it as PNG.", named_at, warning=True))
    return picture


def _picture(root: Any, undrawn: set[str], report: Report) -> Picture:
    renderer = _Renderer(deepcopy(root), undrawn, report)
    with _complaints_noted(renderer.attributes):
        picture = traced(renderer.drawing())
    canvas = Rect(0, 0, *picture.size)
    is_cropped = has_cropped_image(picture.shapes, canvas)
    if not (is_cropped or renderer.attributes.needs_pixels):
        return replace(picture, shapes=tuple(within(picture.shapes, canvas)))
    for image in root.iter("{*}image"):  # resvg is given none that was not checked
        if found := renderer.embedded(image.attrib.pop("href", "")):
            data = base64.b64encode(found.raster.data).decode()
            image.set("href", f"data:{found.raster.media_type};base64,{data}")
    root.attrib.update({side: renderer.root.get(side) for side in ("width", "height")})
    picture = as_pixels(root, picture.size)
    if is_cropped:
        report.leave_out(Private.CROP, hash(picture))
    return picture


@contextmanager
def _complaints_noted(attributes: "_Attributes") -> Iterator[None]:
    """svglib logs what it skips, which would otherwise reach the terminal."""

    def note(record: logging.LogRecord) -> bool:
        if str(record.msg).startswith("Too many"):
            raise too_intricate("too many repeated parts")
        if record.levelno >= logging.WARNING:
            attributes.needs_pixels = True
        return False

    loggers = [logging.getLogger(name) for name in ("svglib.svglib", "svglib.utils")]
    for logger in loggers:
        logger.addFilter(note)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(note)


@dataclass(frozen=True)
class _Embedded:
    """What svglib is handed in place of an image that it would have opened."""

    raster: Raster
    size: tuple[int, int]


class _Attributes(svglib.Svg2RlgAttributeConverter):
    """Notes a pattern or a shaded stroke, which no pen has, and never looks for a font."""

    def __init__(self, root: Any) -> None:
        super().__init__()
        self.css_rules = svglib.CSSMatcher()
        self.needs_pixels = False
        self._tags = {element.get("id"): tag_of(element) for element in root.iter()}

    def convertFontFamily(self, _: Any, weight: str = "", *__: Any) -> str:  # noqa: N802
        return "Helvetica-Bold" if re.match("bold|[6-9]00", weight) else "Helvetica"

    def findAttr(self, node: Any, name: str) -> str:  # noqa: N802
        value = super().findAttr(node, name)
        found = _REFERENCE.match(value) if name in ("fill", "stroke") else None
        if not found or found[1] not in self._tags:
            return value
        if name == "fill" and self._tags[found[1]] in _GRADIENTS and tag_of(node) not in _LETTERING:
            return value
        self.needs_pixels = True
        return "black"

    def findOpacity(self, node: Any) -> float:  # noqa: N802
        """svglib fades each shape apart, so that overlaps show. `renderNode` fades the whole."""
        return 1


class _Renderer(svglib.SvgRenderer):
    def __init__(self, root: Any, undrawn: set[str], report: Report) -> None:
        super().__init__("")
        self.attributes = _Attributes(root)
        self.attrConverter = self.shape_converter.attrConverter = self.attributes
        self.root, self._undrawn, self._report = root, undrawn, report
        self._embedded: dict[str, _Embedded | None] = {}
        self._pixels = 0

    def drawing(self) -> Any:
        self._state_size()
        self.root.set("fill", self.root.get("fill", "black"))  # svglib forgets it for polylines
        nodes = list(svglib.NodeTracker.from_xml_root(self.root).iter_subtree())
        # svglib knows a clip path only once it has passed it, and they often come last.
        self.definitions.update((n.get("id"), n) for n in nodes if tag_of(n) == "clipPath")
        self._gradients = [node for node in nodes if tag_of(node) in _GRADIENTS]
        return self.render(self.root)

    def renderGradient(self, node: Any) -> None:  # noqa: N802
        super().renderGradient(node)
        if any(node.get(f"f{axis}", node.get(f"c{axis}")) != node.get(f"c{axis}") for axis in "xy"):
            self.attributes.needs_pixels = True

    def _state_size(self) -> None:
        """A side that is missing, or is a share of some page, follows from the view box."""
        stated = [self.root.attrib.pop(side, "").strip() for side in ("width", "height")]
        width, height = (0 if "%" in side else self._pixels_in(side) for side in stated)
        box = self.get_box(svglib.NodeTracker.from_xml_root(self.root))
        if box.width and box.height:
            width = width or (height * box.width / box.height if height else box.width)
            height = height or width * box.height / box.width
        self.root.set("width", str(width or _BROWSER_SIZE[0]))
        self.root.set("height", str(height or _BROWSER_SIZE[1]))

    def _pixels_in(self, length: str) -> Any:
        return self.attrConverter.convertLength(length, attr_name="width")

    def renderNode(self, node: Any, parent: Any = None) -> None:  # noqa: N802
        while self._gradients:  # likewise, but only now that the style sheets have been read
            self.renderGradient(self._gradients.pop())
        tag = tag_of(node)
        baseline = self.attrConverter.findAttr(node, "dominant-baseline")  # also applies its CSS
        if any(node.get(name, "none") != "none" for name in _EFFECTS):
            self.attributes.needs_pixels = True
        if tag in _UNDRAWN:
            self._undrawn.add(_UNDRAWN[tag])
        if tag == "text" and baseline in _RAISE_BY_BASELINE and not node.get("baseline-shift"):
            node.set("baseline-shift", f"{_RAISE_BY_BASELINE[baseline]}em")
        opacity = node.get("opacity", "").strip()
        if parent is not None and opacity not in ("", "1", "inherit"):
            faded = Faded(self.attrConverter.convertOpacity(opacity))
            parent.add(faded)
            parent = faded
        super().renderNode(node, parent)

    def xlink_href_target(self, node: Any, group: Any = None) -> Any:
        target = node.get("href", "")
        if target.startswith("#"):
            return super().xlink_href_target(node, group)
        return self.embedded(target)

    def embedded(self, address: str) -> _Embedded | None:
        if address.startswith("data:") and address not in self._embedded:
            self._embedded[address] = self._decoded(address)
        return self._embedded.get(address)

    def _decoded(self, address: str) -> _Embedded | None:
        kind, _, payload = address.partition(",")
        try:
            data = unquote_to_bytes(payload)
            data = base64.b64decode(data + b"==") if kind.endswith("base64") else data
            (raster,) = raster_picture(data, "", self._report, None).shapes
        except (KitError, ValueError):
            self._undrawn.add("embedded images that cannot be read")
            return None
        assert isinstance(raster, Raster)
        width, height = pixel_size(raster)
        self._pixels += width * height
        if self._pixels > MAX_PIXELS:
            raise too_intricate(f"more than {MAX_PIXELS // 10**6} million pixels of images")
        return _Embedded(raster, (width, height))
