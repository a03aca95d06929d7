"""Which image files a card shows, so that a search can find it by their names."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from kitgen.document.geometry.shapes import Picture
from kitgen.document.tree import Panel


class PictureNames:
    """A picture has no name, but its shapes stay the same objects as it is scaled and placed."""

    def __init__(self, pictures: Sequence[tuple[str, Picture]]) -> None:
        self._pictures = pictures  # which keeps each id in use
        self._names = {id(s): name for name, each in pictures for s in each.shapes}

    def within(self, card: Panel | None) -> list[str]:
        return sorted(set(self._found(card))) if self._names else []

    def _found(self, value: object) -> Iterator[str]:
        if id(value) in self._names:
            yield self._names[id(value)]
        elif isinstance(value, Struct | tuple):
            for each in structs.astuple(value) if isinstance(value, Struct) else value:
                yield from self._found(each)
