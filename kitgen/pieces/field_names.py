"""Templates leave their fields unnamed, so that one rendering serves every table and seat."""

from collections.abc import Callable
from operator import is_
from typing import Any

from msgspec.structs import replace

from kitgen.document import tree

Naming = Callable[[tree.Field], tree.Field]


def with_fields_named(blocks: tree.Blocks, named: Naming) -> tree.Blocks:
    """What holds no field is not copied. Those of insets and of cards have their names already."""
    return tuple(_named(block, named) for block in blocks)


def _named(value: Any, named: Naming) -> Any:
    if type(value) is tree.Field:
        return value if value.name else named(value)
    if type(value) is tuple:
        items = tuple([_named(item, named) for item in value])
        return value if all(map(is_, items, value)) else items
    if isinstance(value, (tree.Node, tree.Cell)):
        for name in value.__struct_fields__:
            old = getattr(value, name)
            if old and not isinstance(old, str) and (new := _named(old, named)) is not old:
                value = replace(value, **{name: new})
    return value
