"""Contrast as WCAG measures it. Colours are `#rrggbb`."""

import re
from functools import lru_cache

HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
MIN_CONTRAST = 4.5  # WCAG 2.2, level AA
FLARE = 0.05  # WCAG adds this to both luminances


@lru_cache(maxsize=256)
def luminance(colour: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in channels_of(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + FLARE) / (darker + FLARE)


@lru_cache(maxsize=256)
def is_dark(colour: str) -> bool:
    return contrast(colour, "#ffffff") > contrast(colour, "#000000")


def channels_of(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]
