"""Image files as pictures. The content says what format a file is in, whatever its name."""

import re
from hashlib import sha256
from pathlib import Path
from weakref import WeakKeyDictionary, WeakValueDictionary

from kitgen.document.geometry.shapes import Picture, Raster
from kitgen.document.geometry.units import Size
from kitgen.problems import Report, Source, refusal
from kitgen.sources.files import display_path, read_bytes
from kitgen.sources.images.rasters import raster_picture

_XML = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
_SVG = re.compile(rb"<(\w{1,20}:)?svg[\s>/]")
# So that a preview decodes only the image that was saved, and not all that it shows.
_in_use = WeakValueDictionary[bytes, Raster]()
_left_out = WeakKeyDictionary[Raster, Report]()


def read_image(path: Path, report: Report, named_at: Source | None) -> Picture:
    data = read_bytes(path, named_at)
    if _is_svg(data):
        return decode_image(data, display_path(path), report, named_at)
    if not (raster := _in_use.get(key := sha256(data).digest())):
        (shape,) = raster_picture(data, display_path(path), own := Report(), named_at).shapes
        assert isinstance(shape, Raster)
        raster = _in_use[key] = shape
        _left_out[raster] = own
    report.merge(_left_out.get(raster) or Report())
    return Picture(Size(*raster.rect[2:]), (raster,), imported=True)


def _is_svg(data: bytes) -> bool:
    return bool(_XML.match(data) and _SVG.search(data.replace(b"\0", b"")))


def decode_image(data: bytes, shown: str, report: Report, named_at: Source | None) -> Picture:
    """`shown` is what messages call the image."""
    if not _is_svg(data):
        return raster_picture(data, shown, report, named_at)
    try:
        from kitgen.sources.images.svg import svg_picture
    except ImportError:
        what = f'"{shown}" is an SVG, which needs the extra named svg: pip install svglib resvg-py'
        raise refusal(what, "Run that, or save the image as PNG.", named_at) from None
    return svg_picture(data, shown, report, named_at)
