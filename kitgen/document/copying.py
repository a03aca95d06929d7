"""`dataclasses.replace`, eight times as fast, for the frames and zones of which there are most.

It suits only a class with no slots, no `__post_init__` and no cached property.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace as changed
else:

    def changed(original: object, /, **changes: object) -> object:
        copy = object.__new__(type(original))
        copy.__dict__.update(original.__dict__, **changes)
        return copy


__all__ = ["changed"]
