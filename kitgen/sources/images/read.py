"""Image files as pictures. The content says what format a file is in, whatever its name."""

import re
from pathlib import Path

from kitgen.document.shapes import Picture
from kitgen.problems import Report, Source, refusal
from kitgen.sources.files import display_path, read_bytes
from kitgen.sources.images.rasters import raster_picture

_XML = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
_SVG = re.compile(rb"<(\w{1,20}:)?svg[\s>/]")


def read_image(path: Path, report: Report, named_at: Source | None) -> Picture:
    return decode_image(read_bytes(path, named_at), display_path(path), report, named_at)


def decode_image(data: bytes, shown: str, report: Report, named_at: Source | None) -> Picture:
    """`shown` is what messages call the image."""
    if not (_XML.match(data) and _SVG.search(data.replace(b"\0", b""))):
        return raster_picture(data, shown, named_at)
    try:
        from kitgen.sources.images.svg import svg_picture
    except ImportError:
        what = f'"{shown}" is an SVG, which needs the extra named svg: pip install svglib'
        hint = "Run that, or save the image as PNG."
        raise refusal(what, hint, named_at) from None
    return svg_picture(data, shown, report, named_at)
