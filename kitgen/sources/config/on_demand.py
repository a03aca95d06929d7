"""Validators that cost nothing to declare. pydantic's own build their whole schemas at once."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import GetJsonSchemaHandler, GetPydanticSchema, TypeAdapter
from pydantic_core import CoreSchema, core_schema


def read_by(function: Callable[[Any], object], written_as: Any) -> GetPydanticSchema:
    """As `PlainValidator`. `written_as` is the type that the JSON Schema gives."""
    return GetPydanticSchema(lambda kind, handler: _schema(function, written_as))


def _schema(function: Callable[[Any], object], written_as: Any) -> CoreSchema:
    def described(_: CoreSchema, describe: GetJsonSchemaHandler) -> dict[str, Any]:
        return describe(TypeAdapter(written_as).core_schema)

    return core_schema.no_info_plain_validator_function(
        function, metadata={"pydantic_js_functions": [described]}
    )


def _when_first_met(kind: Any, handler: object) -> CoreSchema:
    adapter = cache(lambda: TypeAdapter(kind))
    return _schema(lambda value: adapter().validate_python(value), kind)


# Marks a key that few games have, so that its validator is built only for those.
OnDemand = GetPydanticSchema(_when_first_met)
