"""A colour and a pattern for each type of card. The pattern tells them apart without the colour."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from kitgen.document.geometry.contrast import contrast, luminance
from kitgen.document.geometry.shapes import Box, Group, Pen, Shape, circle, line
from kitgen.document.geometry.units import Rect
from kitgen.document.ornament import shaped
from kitgen.document.theme import Theme

# Each has a contrast of over 4.5 to 1 with its own tint.
_COLOURS = {
    "blue": "#1f4e8c",
    "red": "#a3271f",
    "green": "#1d6437",
    "purple": "#63318f",
    "orange": "#96470a",
    "teal": "#0b6168",
    "pink": "#9c1f62",
    "yellow": "#725c00",
    "brown": "#5f4128",
    "grey": "#44494f",
    "black": "#1a1a1a",
}
_PATTERNS = 7
_MIN_CONTRAST = 5.5


class TypeLook(Struct, frozen=True):
    colour: str = "accent"
    tint: str = "tint"
    pattern: int = 0
    pale: str = "rule"  # for ornament


def looks_of(types: Iterable[str], theme: Theme) -> dict[str, TypeLook]:
    """A type that is named for a colour has that colour."""
    names = list(dict.fromkeys(name.casefold() for name in types if name))
    spare = [colour for name, colour in _COLOURS.items() if name not in names] or ["#1a1a1a"]
    if _COLOURS.keys().isdisjoint(names):
        spare = [theme.colours.get(c, c) for c in theme.type_colours] + spare[
            len(theme.type_colours) :
        ]
    return {
        name: look_in(_COLOURS.get(name) or spare[n % len(spare)], n)
        for n, name in enumerate(names)
    }


def softened(name: str, colour: str) -> str:
    """CSS's pure blue and red glare on paper, so a dark one gives way to ours of that name."""
    return _COLOURS.get(name.strip().casefold(), colour) if luminance(colour) < 0.3 else colour


def look_in(colour: str, pattern: int) -> TypeLook:
    """A pale colour is deepened until words can be printed in it."""
    light = luminance(colour)  # so yellow's ground and pattern are still yellow
    tint, deep = paler(colour, 0.92 - 0.22 * light), colour
    while contrast(deep, tint) < _MIN_CONTRAST:
        deep = _mixed(deep, 0.1, 0)
    return TypeLook(deep, tint, pattern % _PATTERNS, paler(colour, 0.62 * (1 - light)))


def usual_look(theme: Theme) -> TypeLook:
    """Of a card that has no type."""
    return TypeLook(pale=paler(theme.colours[theme.trim], 0.45 if theme.emblem else 0.65))


def paler(colour: str, share: float) -> str:
    return _mixed(colour, share, 255)


def _mixed(colour: str, share: float, level: int) -> str:
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(int(each + (level - each) * share) for each in channels).hex()


def ribbon(look: TypeLook, band: Rect, theme: Theme) -> Shape:
    edge = shaped(band, Pen(look.colour, "paper", width=0.6), theme, 0.55)
    return Group((edge, Group(tuple(_pattern(look, band)), clip=band, clip_path=edge)))


def _pattern(look: TypeLook, band: Rect) -> Iterator[Shape]:
    step, pen = band.height / 3, Pen(look.colour, width=0.6)
    top, middle, bottom = band.y, band.y + band.height / 2, band.y + band.height
    xs = [band.x + n * step for n in range(-3, int(band.width / step) + 2)]
    for index, x in enumerate(xs):
        far = x + band.height
        match look.pattern:
            case 0:
                yield line((x, bottom), (far, top), pen=pen)
            case 1:
                for y in (0.5, 2.5) if index % 2 else (1.5,):
                    yield circle((x, top + y * step), step / 3.2, Pen(None, look.colour))
            case 2:
                yield line((x, top), (x + step * 1.2, middle), (x, bottom), pen=pen)
            case 3 if index % 2:
                for start, end in (top, bottom), (bottom, top):
                    yield line((x, start), (far, end), pen=pen)
            case 4:
                yield line((x, top), (x, bottom), pen=Pen(look.colour, width=step / 3))
            case 5 if index % 2:
                yield circle((x, middle), step * 0.9, pen)
            case 6:
                rows = (1,) if index % 2 else (0, 2)
                squares = (Rect(x, top + row * step, step, step) for row in rows)
                yield from (Box(square, Pen(None, look.colour)) for square in squares)
