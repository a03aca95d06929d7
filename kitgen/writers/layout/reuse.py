"""Zones that one part has in common with the part before it, which are set only once."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from kitgen.document.tree import Zone
from kitgen.writers.layout.marks import Hotspot, Placed, Slot, Tag, Widget

_Setting = tuple[Zone, list[Placed], list[Tag | Slot | Hotspot | Widget]]


class SetZones:
    """A setting serves once in each part, since a part's tags must all be different ones."""

    def __init__(self) -> None:
        self._before: dict[Hashable, list[_Setting]] = {}
        self._now: dict[Hashable, list[_Setting]] = defaultdict(list)

    def next_part(self) -> None:
        self._before, self._now = self._now, defaultdict(list)

    def setting(
        self, zone: Zone, place: Hashable, parent: Tag, set_it: Callable[[], list[Placed]]
    ) -> list[Placed]:
        """`place` is all else that bears on it. Text that is the same has the very same blocks."""
        key = id(zone.blocks), place
        if (waiting := self._before.get(key)) and waiting[-1][0] == zone:
            _, placed, tags = waiting.pop()
            parent.kids += tags
        else:
            count = len(parent.kids)
            placed, tags = set_it(), parent.kids[count:]
        self._now[key].append((zone, placed, tags))
        return placed
