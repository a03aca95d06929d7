"""Colours as a layout names them, and whether text can be read on them."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import Discriminator, Tag

from kitgen.sources.specs import Spec, Template

HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
LEAST_CONTRAST = 4.5  # WCAG 2.2, level AA


class ColourBy(Spec):
    """A colour for each value of a column."""

    by: Template
    values: dict[str, Template]
    otherwise: Template | None = None


Colour = Annotated[
    Annotated[Template, Tag("colour")] | Annotated[ColourBy, Tag("by column")],
    Discriminator(lambda value: "by column" if isinstance(value, dict) else "colour"),
]


def contrast(one: str, other: str, theme: Mapping[str, str]) -> float:
    def luminance(colour: str) -> float:
        channels = (channel / 255 for channel in bytes.fromhex(theme.get(colour, colour)[1:]))
        red, green, blue = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)
