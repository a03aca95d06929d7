"""One style of one font: its characters, its measures and its glyphs' shapes."""

import re
from functools import cache, cached_property
from importlib.resources import files
from io import BytesIO

import uharfbuzz as hb

from kitgen.document.fonts import FontFile
from kitgen.document.geometry.shapes import Raster
from kitgen.document.geometry.units import Rect
from kitgen.problems import Source

MISSING_GLYPH = "\N{WHITE SQUARE}"
_PIXELS_PER_EM = 256
_MAX_PICTURE_EMS = 8


class FontFace:
    """Lengths are in thousandths of the type size, but where a name says ems."""

    def __init__(self, file: FontFile, *, is_bundled: bool = False) -> None:
        self.file, self.data, self.is_bundled = file, file.data, is_bundled
        self._face = face = hb.Face(file.data, file.index)
        self.font = hb.Font(face)
        self.font.set_variations(dict(file.axes))
        self.scale: float = 1000 / face.upem
        name = face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"
        if file.axes:  # its own name is that of its default style
            name = name.partition("-")[0] + "".join(f"-{a}{n:.0f}" for a, n in file.axes)
        self.name = re.sub(r"[^A-Za-z0-9-]", "", name)[:100] or "Font"
        self.is_cff = not {"CFF ", "CFF2"}.isdisjoint(face.table_tags)
        self.is_coloured: bool = face.has_color_png or face.has_color_layers or face.has_color_paint
        self._may_be_blank = self.is_coloured or not {"SVG ", "sbix"}.isdisjoint(face.table_tags)
        self.has = cache(self._has)
        self.advance = cache(self._advance)
        self.reach = cache(self._reach)
        self.picture = cache(self._picture)

    def glyph(self, character: str) -> int:
        return self.font.get_nominal_glyph(ord(character)) or 0

    def width(self, character: str) -> float:
        """With no shaping."""
        return self.advance(self.glyph(character))

    def metric(self, name: str) -> float:
        """By its name in `hb.OTMetricsTag`. HarfBuzz estimates what a font leaves out."""
        position = self.font.get_metric_position_with_fallback(hb.OTMetricsTag[name])
        return float(position * self.scale)

    @cached_property
    def cap_height_ems(self) -> float:
        """Measured where it can be, since fonts often misstate it."""
        height = self.reach(self.glyph("H"))[0] if self.has("H") else self.metric("CAP_HEIGHT")
        return height / 1000

    def _has(self, character: str) -> bool:
        glyph = self.glyph(character)
        if glyph >= self._face.glyph_count:
            return False
        if not (glyph and self._may_be_blank) or character.isspace():
            return bool(glyph)
        self.font.draw_glyph_with_pen(glyph, outline := Outline())
        return bool(outline.steps or self.picture(glyph))

    def _advance(self, glyph: int) -> float:
        return float(self.font.get_glyph_h_advance(glyph) * self.scale)

    def _reach(self, glyph: int) -> tuple[float, float]:
        """How far its ink goes above the baseline, and below it."""
        ink = self.font.get_glyph_extents(glyph)
        top, bottom = (ink.y_bearing, ink.y_bearing + ink.height) if ink else (0, 0)
        return top * self.scale, -bottom * self.scale

    def _picture(self, glyph: int) -> Raster | None:
        """A colour glyph. Its rectangle starts at its lower left, and y runs up."""
        ink = self.font.get_glyph_extents(glyph) if self.is_coloured else None
        if not (ink and ink.width and ink.height):
            return None
        if png := self.font.get_glyph_color_png(glyph).data:
            box = ink.x_bearing, ink.y_bearing + ink.height, ink.width, -ink.height
            return Raster(Rect(*(n * self.scale for n in box)), png, "image/png")
        face = self._face
        is_painted = face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph)
        if not is_painted or max(ink.width, -ink.height) > _MAX_PICTURE_EMS * self._face.upem:
            return None
        from PIL import Image

        paint, zoom = hb.RasterPaint(), _PIXELS_PER_EM / self._face.upem
        paint.transform = zoom, 0, 0, zoom, 0, 0
        paint.set_glyph_extents(ink)
        paint.paint_glyph(self.font, glyph)
        image = paint.render()
        x, y, width, height, stride = image.extents
        pixels = Image.frombytes("RGBA", (width, height), image.buffer, "raw", "BGRa", stride, -1)
        pixels.save(saved := BytesIO(), "png")
        place = Rect(*(n * 1000 / _PIXELS_PER_EM for n in (x, y, width, height)))
        return Raster(place, saved.getvalue(), "image/png")


class Outline:
    """A pen for HarfBuzz, which gathers lines and cubic curves in a font's own units."""

    def __init__(self) -> None:
        self.steps: list[tuple[str, tuple[float, ...]]] = []

    def moveTo(self, to: tuple[float, float]) -> None:  # noqa: N802
        self.steps.append(("M", to))

    def lineTo(self, to: tuple[float, float]) -> None:  # noqa: N802
        self.steps.append(("L", to))

    def curveTo(self, *points: tuple[float, float]) -> None:  # noqa: N802
        self.steps.append(("C", sum(points, ())))

    def qCurveTo(self, control: tuple[float, float], to: tuple[float, float]) -> None:  # noqa: N802
        ends = self.steps[-1][1][-2:], to
        self.curveTo(*(((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in ends), to)

    def closePath(self) -> None:  # noqa: N802
        self.steps.append(("Z", ()))


@cache
def bundled_face(name: str) -> FontFace:
    data = files("kitgen.data").joinpath(f"fonts/{name}.ttf").read_bytes()
    return FontFace(FontFile(data, Source(f"{name}.ttf")), is_bundled=True)
