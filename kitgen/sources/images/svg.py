"""SVG files as vector shapes. svglib reads them, with its reach for files and fonts taken away."""

import base64
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote_to_bytes

from svglib import svglib

from kitgen.document.shapes import Picture, Raster
from kitgen.problems import KitError, Problem, Report, Source, refusal, series
from kitgen.sources.images.rasters import MAX_PIXELS, pixel_size, raster_picture
from kitgen.sources.images.svg_markup import UnusableSvgError, parse_svg, tag_of, too_intricate
from kitgen.sources.images.svg_shapes import Faded, traced

_REFERENCE = re.compile(r"""url\(\s*['"]?#([^'")\s]+)""")
_EFFECTS = {
    "filter": "filters",
    "mask": "masks",
    **dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), "markers"),
}
_GRADIENTS = "linearGradient", "radialGradient"
_LETTERING = "text", "tspan", "textPath"
_UNDRAWN = {"foreignObject": "embedded HTML", "flowRoot": "flowed text"}
_BROWSER_SIZE = (300, 150)
_PATTERN_GREY = "#cccccc"
_RAISE_BY_BASELINE = {"middle": -0.26, "central": -0.35, "hanging": -0.72, "text-before-edge": -0.9}


def svg_picture(data: bytes, shown: str, report: Report, named_at: Source | None) -> Picture:
    unfaithful: set[str] = set()
    try:
        with _complaints_noted(unfaithful):
            root = parse_svg(data, unfaithful)
            picture = traced(_Renderer(root, unfaithful).drawing())
    except UnusableSvgError as error:
        what, hint = error.args
        raise refusal(f'"{shown}" {what}', hint, named_at) from None
    except Exception:  # svglib raises whatever a bad value happens to cause
        what = f'"{shown}" holds SVG that cannot be drawn'
        raise refusal(what, "Export it again as plain SVG, or as PNG.", named_at) from None
    if unfaithful:
        what = f'"{shown}" has parts that are not drawn faithfully: {series(sorted(unfaithful))}'
        report.add(Problem(what, "If it looks wrong, save it as PNG.", named_at, warning=True))
    return picture


@contextmanager
def _complaints_noted(unfaithful: set[str]) -> Iterator[None]:
    """svglib logs what it skips, which would otherwise reach the terminal."""

    def note(record: logging.LogRecord) -> bool:
        if str(record.msg).startswith("Too many"):
            raise too_intricate("too many repeated parts")
        if record.levelno >= logging.WARNING:
            unfaithful.add("values that were not understood")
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
    """Gives one flat colour for a pattern or a shaded stroke, and never looks for a font."""

    def __init__(self, root: Any, unfaithful: set[str]) -> None:
        super().__init__()
        self.css_rules = svglib.CSSMatcher()
        self._unfaithful = unfaithful
        nodes = svglib.NodeTracker.from_xml_root(root).iter_subtree()
        self._by_id = {node.get("id"): node for node in nodes}
        self._flattened: dict[str, str] = {}

    def convertFontFamily(self, _: Any, weight: str = "", *__: Any) -> str:  # noqa: N802
        return "Helvetica-Bold" if re.match("bold|[6-9]00", weight) else "Helvetica"

    def findAttr(self, node: Any, name: str) -> str:  # noqa: N802
        value = super().findAttr(node, name)
        found = _REFERENCE.match(value) if name in ("fill", "stroke") else None
        if not found or found[1] not in self._by_id:
            return value
        if (
            name == "fill"
            and tag_of(self._by_id[found[1]]) in _GRADIENTS
            and tag_of(node) not in _LETTERING
        ):
            return value
        if found[1] not in self._flattened:
            self._flattened[found[1]] = self._flat(self._by_id[found[1]])
        return self._flattened[found[1]]

    def findOpacity(self, node: Any) -> float:  # noqa: N802
        """svglib fades each shape apart, so that overlaps show. `renderNode` fades the whole."""
        return 1

    def _flat(self, paint: Any) -> str:
        if tag_of(paint) == "pattern":
            self._unfaithful.add("patterns")
            return _PATTERN_GREY
        for _ in range(10):  # a gradient may borrow its stops from one that borrows them
            if stops := [self._stop(n) for n in paint.iter_children() if tag_of(n) == "stop"]:
                break
            paint = self._by_id.get(paint.get("href", "")[1:], paint)
        if len(set(stops)) > 1:
            self._unfaithful.add("gradients on lines or text")
        if not (cover := sum(stop[3] for stop in stops)):
            return "none"
        mean = [sum(stop[n] * stop[3] for stop in stops) / cover for n in range(3)]
        return "#" + bytes(round(255 * part) for part in (*mean, cover / len(stops))).hex()

    def _stop(self, stop: Any) -> tuple[float, ...]:
        written = self.findAttr(stop, "stop-color")
        if written.lower() == "currentcolor":
            written = self.findAttr(stop, "color")
        colour = self.convertColor(written) or self.convertColor("black")
        opacity = self.convertOpacity(self.findAttr(stop, "stop-opacity") or "1")
        return (*colour.rgb(), colour.alpha * opacity)


class _Renderer(svglib.SvgRenderer):
    def __init__(self, root: Any, unfaithful: set[str]) -> None:
        super().__init__("")
        self.attrConverter = self.shape_converter.attrConverter = _Attributes(root, unfaithful)
        self._root, self._unfaithful = root, unfaithful
        self._embedded: dict[str, _Embedded | None] = {}
        self._pixels = 0

    def drawing(self) -> Any:
        self._state_size()
        self._root.set("fill", self._root.get("fill", "black"))  # svglib forgets it for polylines
        nodes = list(svglib.NodeTracker.from_xml_root(self._root).iter_subtree())
        # svglib knows a clip path only once it has passed it, and they often come last.
        self.definitions.update((n.get("id"), n) for n in nodes if tag_of(n) == "clipPath")
        self._gradients = [node for node in nodes if tag_of(node) in _GRADIENTS]
        return self.render(self._root)

    def renderGradient(self, node: Any) -> None:  # noqa: N802
        super().renderGradient(node)
        if any(node.get(f"f{axis}", node.get(f"c{axis}")) != node.get(f"c{axis}") for axis in "xy"):
            self._unfaithful.add("gradients with a focus off their centre")

    def _state_size(self) -> None:
        """A side that is missing, or is a share of some page, follows from the view box."""
        stated = [self._root.attrib.pop(side, "").strip() for side in ("width", "height")]
        width, height = (0 if "%" in side else self._pixels_in(side) for side in stated)
        box = self.get_box(svglib.NodeTracker.from_xml_root(self._root))
        if box.width and box.height:
            width = width or (height * box.width / box.height if height else box.width)
            height = height or width * box.height / box.width
        self._root.set("width", str(width or _BROWSER_SIZE[0]))
        self._root.set("height", str(height or _BROWSER_SIZE[1]))

    def _pixels_in(self, length: str) -> Any:
        return self.attrConverter.convertLength(length, attr_name="width")

    def renderNode(self, node: Any, parent: Any = None) -> None:  # noqa: N802
        while self._gradients:  # likewise, but only now that the style sheets have been read
            self.renderGradient(self._gradients.pop())
        tag = tag_of(node)
        baseline = self.attrConverter.findAttr(node, "dominant-baseline")  # also applies its CSS
        self._unfaithful.update(
            feature for name, feature in _EFFECTS.items() if node.get(name, "none") != "none"
        )
        if tag in _UNDRAWN:
            self._unfaithful.add(_UNDRAWN[tag])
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
        if target.startswith("data:") and target not in self._embedded:
            self._embedded[target] = self._decoded(target)
        return self._embedded.get(target)

    def _decoded(self, address: str) -> _Embedded | None:
        kind, _, payload = address.partition(",")
        try:
            data = unquote_to_bytes(payload)
            data = base64.b64decode(data + b"==") if kind.endswith("base64") else data
            (raster,) = raster_picture(data, "", None).shapes
        except (KitError, ValueError):
            self._unfaithful.add("embedded images that cannot be read")
            return None
        assert isinstance(raster, Raster)
        width, height = pixel_size(raster)
        self._pixels += width * height
        if self._pixels > MAX_PIXELS:
            raise too_intricate(f"more than {MAX_PIXELS // 10**6} million pixels of images")
        return _Embedded(raster, (width, height))
