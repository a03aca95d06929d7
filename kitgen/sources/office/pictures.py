"""A document's pictures, as it shows them. What is cropped away reaches no edition."""

import io
import math
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PIL import ExifTags, Image, ImageChops, ImageDraw

from kitgen.document.geometry.plane import Matrix
from kitgen.document.geometry.shapes import Picture, Raster
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.problems import KitError, Private, Report, Source, refusal
from kitgen.sources.archive import Archive, refusing_damage
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.images.rasters import lacks_jfif_resolution, saved
from kitgen.sources.images.read import decode_image
from kitgen.sources.office.markup import Line, Type

Wrap = Literal["inline", "floating", "behind"]
_MAX_ICON_HEIGHT = 22
_POINTS_PER_PIXEL = 0.75
_MIN_BACKGROUND_AREA = 105 * MM * 148 * MM  # a quarter of A4
_POLYGONS = {
    "diamond": ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)),
    "triangle": ((0.5, 0), (1, 1), (0, 1)),
    "rtTriangle": ((0, 0), (1, 1), (0, 1)),
    "hexagon": ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)),
}
# What takes an upright photograph back to its pixels as they are stored, by EXIF orientation.
_AS_STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


class Crop(NamedTuple):
    """How much is cut from each side: a share of the picture, or points at its natural size."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0
    unit: Literal["share", "point"] = "share"


@dataclass(frozen=True)
class View:
    """One picture, in the first of `files` that can be read: cropped, and then turned."""

    files: tuple[str, ...]
    crop: Crop = field(default_factory=Crop)
    turn: Matrix = field(default_factory=Matrix)
    outline: str = "rect"

    @property
    def is_cropped(self) -> bool:
        return max(self.crop[:4]) > 0 or self.outline != "rect"


def turning(degrees: float, *, flip_across: bool = False, flip_down: bool = False) -> Matrix:
    """A flip, and then a clockwise turn."""
    flip = Matrix(a=-1 if flip_across else 1, d=-1 if flip_down else 1)
    return Matrix.turning(degrees).after(flip)


class Pictures(ImageFolder):
    """Those inside the document. One that it only links to is never read."""

    def __init__(self, archive: Archive, report: Report) -> None:
        super().__init__(None, report)
        self._archive = archive
        self._addresses: dict[View, str] = {}
        self._views: dict[str, View] = {}

    def place(
        self, line: Line, view: View, description: str | None, size: Size, wrap: Wrap
    ) -> None:
        """An empty description means decoration. One as low as the text stands within it."""
        if wrap == "behind" and size.width * size.height >= _MIN_BACKGROUND_AREA:
            line.after.append(line.element("background"))
            return
        address = self._addresses.setdefault(view, str(len(self._addresses)))
        self._views[address], given = view, {"src": address}
        if description is not None:
            given["alt"] = description
        shown = view.turn.around(Rect(0, 0, *size))
        if 0 < shown.height < _MAX_ICON_HEIGHT:
            given["height"] = "1em"
        elif shown.width:
            given["width"] = f"{shown.width:.1f}pt"
        image = line.element("img", **given)
        if wrap == "inline":
            line.runs.append((Type(), image))
        else:
            has_words = any(isinstance(item, str) and item.strip() for _, item in line.runs)
            (line.after if has_words else line.before).append(line.element("p", [image]))

    def leave_out_shape(self, line: Line, description: str | None) -> None:
        """What is described is like a picture that cannot be read: its description is printed."""
        if description:
            self.place(line, View(()), description, Size(0, 0), "floating")
        else:
            line.after.append(line.element("left-out", title="a shape or a chart"))

    def _load(self, address: str, named_at: Source | None) -> Picture:
        view = self._views[address]
        if not view.files:
            raise refusal("it is a shape or a chart", "Insert it as a picture.", named_at)
        *preferred, last = view.files
        for name in preferred:
            with suppress(KitError):
                return self._viewed(name, view, named_at)
        return self._viewed(last, view, named_at)

    def _viewed(self, name: str, view: View, named_at: Source | None) -> Picture:
        data, shown = self._file(name, named_at), name.rpartition("/")[2]
        picture = decode_image(data, shown, self._report, named_at)
        if view.outline not in ("rect", "ellipse", *_POLYGONS):
            what = f'"{shown}" is cropped to a shape that kitgen cannot cut'
            raise refusal(what, "Crop it in an image editor.", named_at)
        match picture.shapes:
            case (Raster(rect) as raster,) if rect == Rect(0, 0, *picture.size):
                picture = _cut(raster, data, view, named_at)
            case _ if view.is_cropped:
                what = f'"{shown}" is a cropped drawing'
                raise refusal(what, "Insert it as a PNG.", named_at)
        if view.is_cropped:
            self._report.leave_out(Private.CROP, (self._archive.source, view))
        return picture if view.turn == Matrix() else _turned(picture, view.turn)

    def _file(self, name: str, named_at: Source | None) -> bytes:
        if name not in self._archive.sizes:
            raise refusal("it is not inside the document", "Embed it.", named_at)
        with refusing_damage(f'"{name}" is damaged', "Insert it again.", named_at):
            return self._archive.file(name)


def _stored(data: bytes) -> tuple[int, bool]:
    """Its EXIF orientation, and whether it states a resolution elsewhere than in EXIF."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data))
            orientation = int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (OSError, TypeError, ValueError):  # an SVG, or a tag that is no number
        return 1, True
    return orientation, not lacks_jfif_resolution(image)


def _cut(raster: Raster, original: bytes, view: View, named_at: Source | None) -> Picture:
    """A word processor ignores EXIF, and states its own turn and crop of the stored pixels."""
    size, (orientation, has_resolution) = Size(*raster.rect[2:]), _stored(original)
    if orientation not in _AS_STORED and not view.is_cropped:
        return Picture(size, (raster,), imported=True)
    image: Image.Image = Image.open(io.BytesIO(raster.data))
    if orientation in _AS_STORED:
        image = image.transpose(_AS_STORED[orientation])
        size = size.turned() if orientation >= 5 else size
    if not has_resolution:
        size = Size(image.width * _POINTS_PER_PIXEL, image.height * _POINTS_PER_PIXEL)
    wholes = size if view.crop.unit == "point" else (1, 1)
    # Rounding is inwards, but for the error of a number written in five digits.
    left, top, right, bottom = (
        math.ceil(max(amount, 0) / wholes[side % 2] * image.size[side % 2] - 0.05)
        for side, amount in enumerate(view.crop[:4])
    )
    if left + right >= image.width or top + bottom >= image.height:
        raise refusal("all of it is cropped away", "Remove it.", named_at)
    kept = image.crop((left, top, image.width - right, image.height - bottom))
    size = Size(size.width * kept.width / image.width, size.height * kept.height / image.height)
    if view.outline != "rect":
        kept, raster = _in_outline(kept, view.outline), replace(raster, media_type="image/png")
    cut = Raster(Rect(0, 0, *size), saved(kept, raster.media_type), raster.media_type)
    return Picture(size, (cut,), imported=True)


def _in_outline(image: Image.Image, outline: str) -> Image.Image:
    """What lies outside is erased, and not only made transparent."""
    mask = Image.new("L", image.size)
    right, bottom = image.width - 1, image.height - 1
    if outline == "ellipse":
        ImageDraw.Draw(mask).ellipse((0, 0, right, bottom), fill=255)
    else:
        ImageDraw.Draw(mask).polygon([(x * right, y * bottom) for x, y in _POLYGONS[outline]], 255)
    clear = Image.new("RGBA", image.size, (255, 255, 255, 0))
    return ImageChops.composite(image.convert("RGBA"), clear, mask)


def _turned(picture: Picture, turn: Matrix) -> Picture:
    x, y, width, height = turn.around(Rect(0, 0, *picture.size))
    group = turn._replace(e=-x, f=-y).group(*picture.shapes)
    return Picture(Size(width, height), (group,), imported=True)
