"""Keeps icons and line art visible on whatever they are set on."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from io import BytesIO

from msgspec.structs import replace

from kitgen.document.geometry.contrast import contrast, is_dark, luminance
from kitgen.document.geometry.plane import Matrix, corners_of, encloses, rings_of
from kitgen.document.geometry.shapes import Group, Lettering, Picture, Raster, Shape
from kitgen.document.geometry.units import Rect
from kitgen.document.tree import Drawing

_MIN_VISIBLE = 2  # the contrast that at least one of a drawing's colours must have
_MIN_ORNAMENT = 1.12  # an ornament may be meant to be faint, but not to be unseen
_MIN_DETAIL = 3  # and that which makes one colour a detail within another
_PNG_COLOUR_TYPE_AT, _PNG_HAS_ALPHA = 25, 4
_THUMBNAIL = 24, 24


def legible(drawing: Drawing, ink: str, ground: str, theme: Mapping[str, str]) -> Drawing:
    """In the colour of the text if it asks to be, or if it would be lost on its ground."""
    if not drawing.follows_ink:
        if not is_lost(drawing, under := theme.get(ground, ground), theme):
            return drawing
        if contrast(theme.get(ink, ink), under) < _MIN_VISIBLE:
            ink = opposite_of(under)
    return replace(drawing, picture=_inked(drawing.picture, ink, ground, tuple(theme.items())))


def is_lost(drawing: Drawing, ground: str, theme: Mapping[str, str]) -> bool:
    picture, is_spoken = drawing.picture, drawing.ems or isinstance(drawing.description, str)
    if not (is_spoken or picture.imported):
        return False
    least = _MIN_VISIBLE if is_spoken else _MIN_ORNAMENT
    return not any(
        colour is None or contrast(theme.get(colour, colour), theme.get(ground, ground)) >= least
        for colour in _colours(picture.shapes)
    ) and bool(drawing.ems or not _fills(picture.shapes, Rect(0, 0, *picture.size)))


def opposite_of(colour: str) -> str:
    return "#ffffff" if is_dark(colour) else "#000000"


def _fills(shapes: Iterable[Shape], canvas: Rect) -> bool:
    """Whether it is a sheet of its own, such as pale parchment, which ink would turn black."""
    corners = corners_of(canvas.inset(min(canvas.size) / 20))
    return any(
        _fills(shape.shapes, Matrix.of(shape).inverse().around(canvas))
        if isinstance(shape, Group)
        else not isinstance(shape, Raster | Lettering)
        and shape.pen.fill
        and all(encloses(rings_of(shape), x, y, even_odd=shape.pen.even_odd) for x, y in corners)
        for shape in shapes
    )


def _colours(shapes: Iterable[Shape]) -> Iterator[str | None]:
    """None stands for a photograph or a gradient, which brings its own ground."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from _colours(shape.shapes)
        elif isinstance(shape, Raster):
            yield from _pixel_colours(shape.data) if _has_alpha(shape) else [None]
        elif isinstance(shape, Lettering):
            yield shape.colour
        elif shape.pen.gradient:
            yield None
        else:
            yield from filter(None, (shape.pen.stroke, shape.pen.fill))


@lru_cache(maxsize=256)
def _inked(
    picture: Picture, ink: str, ground: str, colours: tuple[tuple[str, str], ...]
) -> Picture:
    """Of two tones, the darker takes the ink, and the lighter shows as the ground."""
    theme = dict(colours)
    used = {theme.get(name, name) for name in _colours(picture.shapes) if name}
    darkest = min(used, key=luminance, default="#000000")

    def recoloured(name: str) -> str:
        colour = theme.get(name, name)
        is_detail = not is_dark(colour) and contrast(colour, darkest) >= _MIN_DETAIL
        return ground if is_detail else ink

    shapes = tuple(_recoloured(shape, recoloured, theme.get(ink, ink)) for shape in picture.shapes)
    return replace(picture, shapes=shapes)


def _recoloured(shape: Shape, new: Callable[[str], str], ink: str) -> Shape:
    if isinstance(shape, Group):
        return replace(shape, shapes=tuple(_recoloured(each, new, ink) for each in shape.shapes))
    if isinstance(shape, Raster):
        return replace(shape, data=_stencil(shape.data, ink), media_type="image/png")
    if isinstance(shape, Lettering):
        return replace(shape, colour=new(shape.colour))
    stroke, fill = (colour and new(colour) for colour in (shape.pen.stroke, shape.pen.fill))
    return replace(shape, pen=replace(shape.pen, stroke=stroke, fill=fill, gradient=None))


def _has_alpha(raster: Raster) -> bool:
    is_png = raster.media_type == "image/png"
    return is_png and bool(raster.data[_PNG_COLOUR_TYPE_AT] & _PNG_HAS_ALPHA)


@lru_cache(maxsize=256)
def _pixel_colours(data: bytes) -> frozenset[str | None]:
    from PIL import Image

    pixels = Image.open(BytesIO(data)).convert("RGBA").resize(_THUMBNAIL, Image.Resampling.NEAREST)
    found = [each.tobytes() for each in pixels.split()]
    solid = [bytes(colour) for *colour, alpha in zip(*found, strict=True) if alpha > 127]
    is_cut_out = 0 < len(solid) < len(found[0])
    return frozenset([f"#{colour.hex()}" for colour in solid] if is_cut_out else [None])


def _stencil(data: bytes, colour: str) -> bytes:
    """One colour wherever the image is solid or, if it has two tones, wherever it is dark."""
    from PIL import Image, ImageChops, ImageOps, ImageStat

    grey, alpha = Image.open(BytesIO(data)).convert("LA").split()
    solid = alpha.point(lambda level: 255 if level > 127 else 0)
    darkest, lightest = ImageStat.Stat(grey, solid).extrema[0]
    if lightest - darkest > 127:
        alpha = ImageChops.multiply(alpha, ImageOps.invert(ImageOps.autocontrast(grey, mask=solid)))
    stencil, file = Image.new("RGB", alpha.size, colour), BytesIO()
    stencil.putalpha(alpha)
    stencil.save(file, "PNG")
    return file.getvalue()
