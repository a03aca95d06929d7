"""An SVG as resvg draws it, for those that shapes cannot show rightly."""

from importlib.resources import files
from typing import Any

from lxml import etree
from resvg_py import svg_to_bytes

from kitgen.document.geometry.shapes import Picture, Raster
from kitgen.document.geometry.units import INCH, Rect, Size
from kitgen.sources.images.metadata import bare_png

_DPI = 300
_MIN_SIDE, _MAX_SIDE = 1500, 4200  # the longer one, in pixels: art is often enlarged to fill a card
_NAMESPACE = "http://www.w3.org/2000/svg"
_FAMILY = "Atkinson Hyperlegible Next"


def as_pixels(root: Any, size: Size) -> Picture:
    side = min(max(max(size) / INCH * _DPI, _MIN_SIDE), _MAX_SIDE)
    width, height = (max(round(length * side / max(size)), 1) for length in size)
    if "}" not in root.tag:
        root.set("xmlns", _NAMESPACE)
    png = svg_to_bytes(
        etree.tostring(root, encoding="unicode"),
        width=width,
        height=height,
        dpi=96,
        font_dirs=[str(files("kitgen.data") / "fonts")],
        skip_system_fonts=root.find(".//{*}text") is None,
        font_family=_FAMILY,
        serif_family=_FAMILY,  # which also stands in for any that is not installed
        sans_serif_family=_FAMILY,
    )
    return Picture(size, (Raster(Rect(0, 0, *size), bare_png(png), "image/png"),), imported=True)
