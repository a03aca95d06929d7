"""Lets commands share a group of options, and be given what the group makes of them."""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from inspect import Parameter, Signature, isfunction, signature
from typing import Any

_Function = Callable[..., Any]


def with_groups(command: _Function) -> _Function:
    """A parameter of the type `Annotated[T, function]` stands for that function's parameters."""

    @wraps(command)
    def run(**values: Any) -> Any:
        return _call(command, values)

    flat = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in _parameters(command)]
    vars(run)["__signature__"] = Signature(flat)
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run


def _group(parameter: Parameter) -> _Function | None:
    return next(filter(isfunction, getattr(parameter.annotation, "__metadata__", ())), None)


def _parameters(function: _Function) -> Iterator[Parameter]:
    for each in signature(function).parameters.values():
        yield from _parameters(group) if (group := _group(each)) else [each]


def _call(function: _Function, values: Mapping[str, Any]) -> Any:
    return function(
        **{
            name: _call(group, values) if (group := _group(each)) else values[name]
            for name, each in signature(function).parameters.items()
        }
    )
