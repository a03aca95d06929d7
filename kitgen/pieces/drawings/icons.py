"""A row of one icon, which is heard once, with its number."""

from msgspec.structs import replace

from kitgen.document.geometry.shapes import Group
from kitgen.document.geometry.units import Size
from kitgen.document.tree import Drawing
from kitgen.problems import refusal

MAX_ICONS = 20
_PITCH = 1.08  # of an icon's width


def repeated(icon: Drawing, count: object) -> Drawing | str:
    """Nothing for 0, or for a blank cell."""
    written = str(count).strip().removesuffix(".0") or "0"
    if not (written.isdecimal() and len(written) < 4 and int(written) <= MAX_ICONS):
        what = f'an icon cannot be repeated "{count}" times'
        raise refusal(what, f"Give a whole number from 0 to {MAX_ICONS}.")
    if not (number := int(written)):
        return ""
    width, height = icon.picture.size
    row = tuple(Group(icon.picture.shapes, (n * _PITCH * width, 0)) for n in range(number))
    size = Size(((number - 1) * _PITCH + 1) * width, height)
    picture = replace(icon.picture, size=size, shapes=row)
    return replace(icon, picture=picture, description=f"{number} {icon.description}")
