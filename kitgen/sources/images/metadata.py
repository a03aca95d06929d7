"""An image file with its pixels alone. The rest may say who took it, when and where.

Only what is known to be needed is kept, and it is copied as it is: a JPEG that is saved again
loses quality.
"""

import re

from PIL import Image

_JPEG_MARKER = re.compile(rb"\xff([^\x00\xd0-\xd8\xff])")  # ITU T.81, B.1.1.2
_JPEG_SCAN, _JPEG_END, _JPEG_COMMENT = 0xDA, 0xD9, 0xFE
_JPEG_APPLICATIONS = range(0xE0, 0xF0)
_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"  # with no thumbnail
_PNG_SIGNATURE_LENGTH = 8
_PNG_PIXELS = b"IHDR", b"IDAT", b"IEND"
_TELLING = frozenset({"exif", "xmp", "comment", "photoshop", "mp"})


def has_metadata(image: Image.Image) -> bool:
    return bool(_TELLING & image.info.keys() or getattr(image, "text", None))


def bare_jpeg(data: bytes) -> bytes:
    """Without what follows its end, too: a phone puts a video or the unedited picture there."""
    kept, at = [data[:2]], 2
    while (marker := _JPEG_MARKER.search(data, at)) and (kind := marker[1][0]) != _JPEG_END:
        at = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        if kind == _JPEG_SCAN:
            at = found.start() if (found := _JPEG_MARKER.search(data, at)) else len(data)
        segment = data[marker.start() : at]
        if kind != _JPEG_COMMENT and kind not in _JPEG_APPLICATIONS:
            kept.append(segment)
        elif segment[4:9] == b"JFIF\x00":  # this and Adobe's say how the colours are coded
            kept.append(_JFIF)
        elif segment[4:9] == b"Adobe":
            kept.append(segment[:2] + b"\x00\x0e" + segment[4:16].ljust(12, b"\x00"))
    return b"".join([*kept, b"\xff\xd9"])


def bare_png(data: bytes) -> bytes:
    """For one with no palette, and no colour that stands for transparency."""
    kept, at, name = [data[:_PNG_SIGNATURE_LENGTH]], _PNG_SIGNATURE_LENGTH, b""
    while at < len(data) and name != b"IEND":  # a chunk is its length, name, data and check
        end, name = at + 12 + int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        if name in _PNG_PIXELS:
            kept.append(data[at:end])
        at = end
    return b"".join(kept)
