"""A plate is a patch of colour behind a picture that would be lost on its ground."""

import io
from collections.abc import Iterator, Mapping
from functools import lru_cache

from kitgen.document.contrast import contrast, is_dark
from kitgen.document.shapes import Group, Lettering, Picture, Raster, Shape

_MIN_CONTRAST_ON_DARK = 3  # WCAG 2.2, 1.4.11
_MIN_CONTRAST_ON_LIGHT = 1.4  # gold on white is faint, but it is seen, and it is what was meant
_SAMPLES_A_SIDE = 32


def plate_for(picture: Picture, ground: str, theme: Mapping[str, str]) -> str | None:
    """White or near black, if no colour of the picture shows on `ground`, which is `#rrggbb`."""
    colours = {theme.get(colour, colour) for colour in _colours(Group(picture.shapes))}
    enough = _MIN_CONTRAST_ON_DARK if is_dark(ground) else _MIN_CONTRAST_ON_LIGHT
    if not colours or any(contrast(colour, ground) >= enough for colour in colours):
        return None
    return "#ffffff" if is_dark(ground) else "#1a1a1a"


def _colours(shape: Shape) -> Iterator[str]:
    match shape:
        case Group():
            for inner in shape.shapes:
                yield from _colours(inner)
        case Raster():
            yield from _sampled(shape.data, shape.media_type)
        case Lettering():
            yield shape.colour
        case _:
            yield from filter(None, (shape.pen.fill, shape.pen.stroke))


@lru_cache(maxsize=256)
def _sampled(data: bytes, media_type: str) -> frozenset[str]:
    from PIL import Image

    image = Image.open(io.BytesIO(data)) if media_type == "image/png" else None
    if image is None or "A" not in image.getbands():
        return frozenset(("#000000", "#ffffff"))  # it hides its ground, so any will do
    pixels = image.convert("RGBA").resize((_SAMPLES_A_SIDE,) * 2, Image.Resampling.BOX).tobytes()
    return frozenset(
        f"#{pixels[n : n + 3].hex()}" for n in range(0, len(pixels), 4) if pixels[n + 3] > 32
    )
