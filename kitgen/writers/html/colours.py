"""Colours adjusted to keep their contrast. Colours are `#rrggbb`."""

import colorsys
from functools import lru_cache

from kitgen.document.geometry.contrast import FLARE, channels_of, contrast, is_dark, luminance

_DARK_PAPER = 0.008
_PALEST_HUE = 9  # in contrast with the dark page; past this, a hue fades to white
_BISECTIONS = 12


@lru_cache(maxsize=1024)
def in_dark_mode(colour: str) -> str:
    """The same hue for a dark page. It stands out from that about as it did from white."""
    ratio = contrast(colour, "#ffffff")
    if colorsys.rgb_to_hls(*channels_of(colour))[2] > 0.25:
        ratio = min(ratio, _PALEST_HUE)
    wanted = (_DARK_PAPER + FLARE) * ratio - FLARE
    return _with_luminance(colour, wanted, saturated=0.75 if is_dark(colour) else 0.45)


@lru_cache(maxsize=1024)
def legible(colour: str, ground: str, ratio: float = 7) -> str:
    """The nearest shade with this contrast. On a mid tone it is black or white, at 4.5 or more."""
    if contrast(colour, ground) >= ratio:
        return colour
    ratio *= 1.02  # for rounding to whole channels
    wanted = (luminance(ground) + FLARE) * (ratio if is_dark(ground) else 1 / ratio)
    return _with_luminance(colour, wanted - FLARE)


def _with_luminance(colour: str, wanted: float, saturated: float = 1) -> str:
    hue, _, saturation = colorsys.rgb_to_hls(*channels_of(colour))
    low, high = 0.0, 1.0
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        channels = colorsys.hls_to_rgb(hue, middle, saturation * saturated)
        colour = "#" + bytes(round(channel * 255) for channel in channels).hex()
        low, high = (middle, high) if luminance(colour) < wanted else (low, middle)
    return colour
