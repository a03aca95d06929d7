"""The pictures of one file, each traced once however often it is shown."""

import hashlib
from base64 import b64encode
from functools import cache
from itertools import count

from kitgen.document.geometry.contrast import is_dark
from kitgen.document.geometry.shapes import Group, Picture, Raster, Shape
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.legibility import legible
from kitgen.document.medium import Medium
from kitgen.document.tree import DECORATION, Drawing
from kitgen.writers.html.markup import element, escape, number, xml_safe
from kitgen.writers.html.palette import Palette, TextColours
from kitgen.writers.html.svg import SvgWriter, is_themed, with_own_ids

NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
}
_BODY_TYPE = 12
_ON_PAPER = TextColours()
_ORNAMENT_EMS = 0.92
_LEGIBLE = Size(8, 2)  # rems

Tracings = dict[tuple[Picture, bool], str]  # by whether the theme may change their colours


def rems(points: float, medium: Medium) -> float:
    """A printed length, in proportion to the reader's own type size."""
    return points / (medium.large_print or _BODY_TYPE)


def least_rems(size: Size, medium: Medium) -> float:
    """The least width to which a table may shrink a picture. A row of dice is held by height."""
    by_height = _LEGIBLE.height * size.width / size.height if size.height else 0
    return min(rems(size.width, medium), max(_LEGIBLE.width, by_height))


class PictureStore:
    """A page holds its images and shares its shapes. An EPUB keeps images as `files`."""

    def __init__(
        self, medium: Medium, palette: Palette, tracings: Tracings, *, is_epub: bool
    ) -> None:
        self._medium, self._palette, self._is_epub = medium, palette, is_epub
        self._tracings, self._traced = tracings, cache(self._trace)
        self._is_themed = cache(lambda picture: is_themed(Group(picture.shapes), palette))
        self._shared: list[str] = []
        self._serials = count()
        self.files: dict[str, Raster] = {}
        self.descriptions: set[str] = set()

    def show(self, drawing: Drawing, colours: TextColours = _ON_PAPER) -> str:
        drawing = legible(drawing, colours.ink, colours.ground, self._medium.theme.colours)
        picture, (width, height) = drawing.picture, drawing.picture.size
        words = "" if drawing.description is DECORATION else xml_safe(drawing.description).strip()
        if words:
            self.descriptions.add(words)
        if drawing.ems and height:
            style, kind = f"width:{number(drawing.ems * width / height)}em", "icon"
        else:
            usual, least = rems(width, self._medium), least_rems(picture.size, self._medium)
            style, kind = f"width:{number(usual)}rem;--least:{number(least)}rem", "picture"
        if raster := lone_raster(picture.shapes, Rect(0, 0, width, height)):
            src = self._address_of(raster)
            return element("img", src=src, alt=escape(words), class_=f"{kind} plate", style=style)
        # A reading system may darken the page unannounced, so an EPUB's drawings keep their ground.
        keeps_ground = self._is_epub or is_dark(self._palette.hex(colours.ground))
        themed = not keeps_ground and self._is_themed(picture)
        return element(
            "svg",
            (element("title", escape(words)) if words else "")
            + with_own_ids(self._traced(picture, themed), next(self._serials)),
            **(NAMESPACES if self._is_epub else {}),
            viewBox=f"0 0 {number(width)} {number(height)}",
            direction="ltr",  # or a right-to-left page would move its lettering
            role="img" if words else None,
            aria_hidden=None if words else "true",
            class_=kind if themed else f"{kind} plate",
            style=style,
        )

    def ornament(self) -> str:
        picture = self._medium.theme.ornament
        return self.show(Drawing(picture, DECORATION, _ORNAMENT_EMS)) if picture else ""

    def definitions(self) -> str:
        """The shapes that a page's drawings refer to."""
        shapes = element("defs", "\n".join(self._shared))
        return element("svg", shapes, class_="shapes", aria_hidden="true") if self._shared else ""

    def _trace(self, picture: Picture, themed: bool) -> str:
        if (shapes := self._tracings.get((picture, themed))) is None:
            shapes = SvgWriter(self._palette, themed, self._address_of).trace(picture.shapes)
            self._tracings[picture, themed] = shapes
        if self._is_epub:
            return element("g", shapes, stroke_linejoin="round")
        name, shapes = f"shapes.{len(self._shared)}", with_own_ids(shapes, next(self._serials))
        self._shared.append(element("g", shapes, id=name, stroke_linejoin="round"))
        return element("use", href=f"#{name}", aria_hidden="true")

    def _address_of(self, raster: Raster) -> str:
        if not self._is_epub:
            return f"data:{raster.media_type};base64,{b64encode(raster.data).decode()}"
        extension = "png" if raster.media_type == "image/png" else "jpg"
        name = f"image-{hashlib.sha256(raster.data).hexdigest()[:16]}.{extension}"
        self.files[name] = raster
        return name


def lone_raster(shapes: tuple[Shape, ...], canvas: Rect) -> Raster | None:
    """The image that fills the canvas, if there is nothing else and it is not cropped or turned."""
    match shapes:
        case (Raster() as raster,):
            fills = all(abs(a - b) < 0.1 for a, b in zip(raster.rect, canvas, strict=True))
            return raster if fills else None
        case (Group(inner, (0, 0), scale, (1, 0, 0, 1), None, None, 1),) if scale:
            return lone_raster(inner, Rect(*(length / scale for length in canvas)))
    return None
