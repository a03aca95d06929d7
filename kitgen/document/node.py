"""What all the nodes of the document tree have in common.

Copy a Struct with `msgspec.structs.replace`. mypy accepts `dataclasses.replace`, which then fails.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import ClassVar

from msgspec import Struct

from kitgen.problems import Source


class Node(Struct, frozen=True, kw_only=True):
    """Nodes that print alike are equal, whatever their `source` and their `UNCOMPARED` fields."""

    UNCOMPARED: ClassVar[tuple[str, ...]] = ()

    source: Source | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and compared(self) == compared(other)

    def __hash__(self) -> int:
        return hash(compared(self))


def compared(value: Struct) -> tuple[object, ...]:
    """Its type's name and the fields that count. Cards' fingerprints in stored PDFs rest on it."""
    return _getter(type(value))(value)


@cache
def _getter(kind: type[Struct]) -> Callable[[Struct], tuple[object, ...]]:
    ignored = ("source", *kind.UNCOMPARED) if issubclass(kind, Node) else ()
    names = [name for name in kind.__struct_fields__ if name not in ignored]
    return attrgetter("__class__.__name__", "__class__.__name__", *names)  # a tuple, with no fields
