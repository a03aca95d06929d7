"""A draw without what a seat may not see."""

from collections.abc import Callable, Iterator
from typing import Any

from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.stock import HIDDEN
from kitgen.systems.system import Place, Sees


def seen(draw: Draw, result: Any, sees: Sees) -> Any:
    """None if nothing is. What is hidden within a share keeps its place, as in a grid."""

    def masked(item: Any, place: Place) -> Any:
        if isinstance(item, dict):
            cells = {key: masked(cell, (*place, key)) for key, cell in item.items()}
            return cells | dict.fromkeys(draw.stock.private & cells.keys(), HIDDEN)
        # A gap in a layer is never printed, but is plain to whoever sees what lies under it.
        if item is None and draw.spec.over and sees((draw.spec.over, *place[1:])):
            return None
        return item if sees(place) else HIDDEN

    def is_shown(share: Any, place: Place) -> bool:
        return any(sees((*at, *key)) for at, item in _items(share, place) for key in _cells(item))

    shares = {
        place[-1]: each_item(share, masked, place)
        for place, share in _shares(draw, result)
        if is_shown(share, place)
    }
    return (shares or None) if draw.seats else shares.get(draw.name)


def hides(draw: Draw, result: Any, sees: Sees) -> bool:
    """Whether it is not known which some item is. A row is known by its name."""
    return not all(
        sees((*place, draw.stock.title) if isinstance(item, dict) else place)
        for place, item in items_of(draw, result)
    )


def items_of(draw: Draw, result: Any) -> Iterator[tuple[Place, Any]]:
    for place, share in _shares(draw, result):
        yield from _items(share, place)


def each_item(share: Any, changed: Callable[[Any, Place], Any], place: Place = ()) -> Any:
    if isinstance(share, list):
        return [each_item(each, changed, (*place, n)) for n, each in enumerate(share)]
    return changed(share, place)


def _shares(draw: Draw, result: Any) -> list[tuple[Place, Any]]:
    if draw.seats:
        return [((draw.name, seat), share) for seat, share in result.items()]
    return [((draw.name,), result)]


def _items(share: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    if isinstance(share, list):
        for n, each in enumerate(share):
            yield from _items(each, (*place, n))
    elif share is not None:
        yield place, share


def _cells(item: object) -> list[Place]:
    return [(key,) for key in item] if isinstance(item, dict) else [()]
