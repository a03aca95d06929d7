"""Templates leave their fields unnamed, so that one rendering serves every table and seat."""

from collections.abc import Callable
from operator import is_
from typing import Any, TypeVar

from msgspec.structs import replace

from kitgen.document import tree

_Tree = TypeVar("_Tree")
_NODES = tree.Node, tree.Cell
_HOLDERS = tuple, *_NODES


def with_fields_named(value: _Tree, named: Callable[[tree.Field], tree.Field]) -> _Tree:
    """What holds no field is not copied. The cards that a text shows have named their own."""
    result: Any = value
    if isinstance(value, tree.Field):
        result = named(value)
    elif type(value) is tuple:
        items = tuple([with_fields_named(item, named) for item in value])
        result = value if all(map(is_, items, value)) else items
    elif isinstance(value, _NODES) and not isinstance(value, tree.Tiles):
        for name in value.__struct_fields__:
            old = getattr(value, name)
            if isinstance(old, _HOLDERS) and (new := with_fields_named(old, named)) is not old:
                result = replace(result, **{name: new})
    return result  # type: ignore[no-any-return]
