"""Images made of pixels, brought to the few forms that every writer can embed.

A JPEG comes out upright, in 8-bit grey or RGB. Anything else comes out as an upright PNG, not
interlaced, in 8-bit L, LA, RGB or RGBA with no colour standing for transparency.
Colours come out in sRGB, which is what every writer takes them for, and no metadata is left.
"""

import io
import warnings
import zlib
from contextlib import suppress
from typing import Literal

from PIL import ExifTags, Image, ImageMath, ImageOps, UnidentifiedImageError

from kitgen.document.geometry.shapes import Picture, Raster
from kitgen.document.geometry.units import INCH, Rect, Size
from kitgen.problems import Private, Report, Source, refusal
from kitgen.sources.images.metadata import bare_jpeg, bare_png, has_metadata

MAX_PIXELS = 50_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_JPEGS = ("JPEG", "MPO")
_SCREEN_DPI = 96
_PNG_DEPTH_AT = 24
_PROFILE_SPACE = slice(16, 20)  # ICC.1, 7.2.6
_SAMPLE_COLOURS = bytes.fromhex("c83232 32c832 3232c8 404040 a0a0a0")
_PLAIN_MODES = ("L", "LA", "RGB", "RGBA")


def raster_picture(data: bytes, shown: str, report: Report, named_at: Source | None) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of refused sizes
            return _picture(data, report)
    except Image.DecompressionBombError:
        what = f"has more than the limit of {MAX_PIXELS // 10**6} million pixels"
        hint = "Scale it down: 300 pixels to the inch is enough for print."
    except UnidentifiedImageError:
        what, hint = "is not an image that can be read", "Save it as PNG, JPEG or SVG."
    except Exception:  # Pillow raises whatever the damage happens to cause
        what, hint = "is damaged or cut short", "Export the image again."
    raise refusal(f'"{shown}" {what}', hint, named_at)


def pixel_size(raster: Raster) -> tuple[int, int]:
    return Image.open(io.BytesIO(raster.data), formats=_FORMATS).size


def _picture(data: bytes, report: Report) -> Picture:
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    image.load()
    if has_metadata(image):
        report.leave_out(Private.METADATA, zlib.crc32(data))
    size, orientation = _printed_size(image), image.getexif().get(ExifTags.Base.Orientation)
    is_jpeg = image.format in _JPEGS
    kind: Literal["image/png", "image/jpeg"] = "image/jpeg" if is_jpeg else "image/png"
    profile = _other_profile(image)
    if orientation in range(2, 9) or profile or not _is_plain(image, data):
        ImageOps.exif_transpose(image, in_place=True)
        plain = _in_plain_mode(image, data)
        data = saved(_in_srgb(plain, profile) if profile else plain, kind)
    else:
        data = bare_jpeg(data) if is_jpeg else bare_png(data)
    if orientation in range(5, 9):
        size = size.turned()
    return Picture(size, (Raster(Rect(0, 0, *size), data, kind),), imported=True)


def lacks_jfif_resolution(image: Image.Image) -> bool:
    return image.format in _JPEGS and image.info.get("jfif_unit") not in (1, 2)


def _printed_size(image: Image.Image) -> Size:
    stated = image.info.get("dpi", (0, 0))
    # Pillow reports 72 for a JPEG whose EXIF data states no resolution.
    assumed = lacks_jfif_resolution(image) and ExifTags.Base.XResolution not in image.getexif()
    if assumed or not all(10 <= dpi <= 10_000 for dpi in stated):
        stated = (_SCREEN_DPI, _SCREEN_DPI)
    across, down = (round(float(dpi), 1) for dpi in stated)  # a PNG counts whole dots to the metre
    return Size(image.width * INCH / across, image.height * INCH / down)


def _is_plain(image: Image.Image, data: bytes) -> bool:
    if image.format == "PNG":
        special = image.info.keys() & {"transparency", "interlace", "loop"}
        return image.mode in _PLAIN_MODES and data[_PNG_DEPTH_AT] == 8 and not special
    return image.format in _JPEGS and image.mode in _PLAIN_MODES


def _in_plain_mode(image: Image.Image, data: bytes) -> Image.Image:
    if image.mode.startswith("I"):
        return _grey_from_16_bits(image)
    if image.mode == "CMYK":
        return _in_srgb(image, image.info.get("icc_profile", b""))
    if image.format == "PNG" and image.mode == "RGB" and data[_PNG_DEPTH_AT] == 16:
        # Pillow narrows the pixels to 8 bits, but not the colour that stands for transparency.
        with suppress(KeyError):
            image.info["transparency"] = tuple(n >> 8 for n in image.info["transparency"])
    colours = "L" if image.mode in ("1", "L", "LA") else "RGB"
    return image.convert(f"{colours}A" if image.has_transparency_data else colours)


def _grey_from_16_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips, which turns nearly every grey white."""
    wide = image.convert("I")
    grey = wide.point(lambda level: level / 257 + 0.5).convert("L")
    if (clear := image.info.get("transparency")) is not None:
        solid = ImageMath.lambda_eval(lambda images: (images["wide"] != clear) * 255, wide=wide)
        grey.putalpha(solid.convert("L"))
    return grey


def _other_profile(image: Image.Image) -> bytes | None:
    """An RGB profile such as Adobe RGB, ProPhoto or Display P3. It is known by what it does."""
    profile: bytes = image.info.get("icc_profile") or b""
    if profile[_PROFILE_SPACE] != b"RGB ":
        return None
    sample = Image.frombytes("RGB", (len(_SAMPLE_COLOURS) // 3, 1), _SAMPLE_COLOURS)
    pairs = zip(_SAMPLE_COLOURS, _in_srgb(sample, profile).tobytes(), strict=True)
    return profile if any(abs(before - after) > 2 for before, after in pairs) else None


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    mode, srgb = "RGBA" if image.mode == "RGBA" else "RGB", ImageCms.createProfile("sRGB")
    converted = None
    with suppress(ImageCms.PyCMSError):  # browsers, too, ignore a damaged profile
        converted = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
    return converted or image.convert(mode)


def saved(image: Image.Image, media_type: str) -> bytes:
    image.info = {}
    file = io.BytesIO()
    image.save(file, media_type.removeprefix("image/"), quality=95, subsampling=0, compress_level=4)
    return file.getvalue()
