"""What a drawing holds and does not show, such as a note beside its page or a cropped photo."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from kitgen.document.geometry.plane import Matrix, extent_of
from kitgen.document.geometry.shapes import SHARE_BEFORE, Group, Lettering, Raster, Shape
from kitgen.document.geometry.units import Rect

_SLACK = 0.01  # of an image's side, which its edge may overhang
_MAX_MITRE = 5  # how many widths of a line its corner may reach


def within(shapes: Iterable[Shape], window: Rect) -> Iterator[Shape]:
    """Without those that lie wholly outside."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield replace(shape, shapes=tuple(within(shape.shapes, _window_of(shape, window))))
        elif min(_reach(shape).overlap(window)[2:]) >= 0:
            yield shape


def has_cropped_image(shapes: Iterable[Shape], window: Rect) -> bool:
    for shape in shapes:
        if isinstance(shape, Group):
            inner = Rect(0, 0, 0, 0) if shape.clip_path else _window_of(shape, window)
            if has_cropped_image(shape.shapes, inner):
                return True
        elif isinstance(shape, Raster):
            shown = shape.rect.overlap(window)
            if min(shown.width / shape.rect.width, shown.height / shape.rect.height) < 1 - _SLACK:
                return True
    return False


def _window_of(group: Group, outer: Rect) -> Rect:
    window = Matrix.of(group).inverse().around(outer)
    for clip in filter(None, (group.clip, extent_of(group.clip_path) if group.clip_path else None)):
        x, y, width, height = window.overlap(clip)
        window = Rect(x, y, max(width, 0), max(height, 0))
    return window


def _reach(shape: Shape) -> Rect:
    """A box that surely holds it."""
    assert not isinstance(shape, Group)
    if isinstance(shape, Raster):
        return shape.rect
    if isinstance(shape, Lettering):
        (x, y), width = shape.at, len(shape.text) * shape.size
        return Rect(x - width * SHARE_BEFORE[shape.align], y - shape.size, width, 2 * shape.size)
    (x, y, width, height), margin = extent_of(shape), shape.pen.width * _MAX_MITRE
    return Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin)
