"""The colour that a cell names."""

import re
from functools import lru_cache

_NAME = re.compile(r"[a-z]{3,20}|#([0-9a-f]{3}){1,2}")


@lru_cache(maxsize=1024)
def colour_of(cell: str) -> str | None:
    """As "#rrggbb", from that, from "#rgb", or from one of CSS's names, such as "Dark green"."""
    name = re.sub(r"[\s_-]", "", cell.lower())
    if not _NAME.fullmatch(name):
        return None
    from PIL.ImageColor import getrgb  # most decks name no colour

    try:
        return "#" + bytes(getrgb(name)).hex()
    except ValueError:
        return None
