"""A draw as one seat knows it, when each seat's share is its own secret."""

from dataclasses import replace
from typing import Any

from kitgen.systems.draws.describe import draw_lines
from kitgen.systems.draws.draw import Draw

_HIDDEN = "hidden"


def lines_for(draw: Draw, result: Any, seat: str) -> list[str]:
    return draw_lines(replace(draw, seats=[seat]) if draw.seats else draw, result)


def seen_by(draw: Draw, result: Any, seat: str) -> Any:
    """The other shares keep their shape, so that a template can still list them."""
    if not draw.seats:
        return result
    return {each: share if each == seat else _stand_in(share) for each, share in result.items()}


def _stand_in(share: object) -> object:
    if isinstance(share, dict):
        return dict.fromkeys(share, _HIDDEN)
    return list(map(_stand_in, share)) if isinstance(share, list | tuple) else _HIDDEN
