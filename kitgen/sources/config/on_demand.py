"""Marks a key that few games have, so that its validator is built only for those."""

from functools import cache
from typing import Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema


class OnDemand:
    """Written as `Annotated[T, OnDemand]`."""

    @staticmethod
    def __get_pydantic_core_schema__(kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        adapter = cache(lambda: TypeAdapter(kind))

        def described(_: CoreSchema, describe: GetJsonSchemaHandler) -> dict[str, Any]:
            return describe(adapter().core_schema)

        return core_schema.no_info_plain_validator_function(
            lambda value: adapter().validate_python(value),
            metadata={"pydantic_js_functions": [described]},
        )
