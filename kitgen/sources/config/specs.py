"""Checks what was written against a model, and words each fault for the person who wrote it."""

import re
from collections.abc import Iterator, Sized
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    ModelWrapValidatorHandler,
    PlainSerializer,
    PlainValidator,
    PrivateAttr,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema, ErrorDetails

from kitgen.document.geometry.units import Size, parse_length, parse_size
from kitgen.problems import InvalidValueError, KitError, Problem, Source, counted, suggest
from kitgen.sources.config.on_demand import read_by
from kitgen.sources.config.yaml_text import WrittenList, WrittenMap
from kitgen.sources.files import Written


class Spec(BaseModel):
    """A mapping in a file, which allows no unknown key and remembers its place."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)
    _written: WrittenMap | None = PrivateAttr(None)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        """Built once, where pydantic would build it again for every field that holds one."""
        if handler.field_name:
            cls.model_rebuild()
        return handler(source)

    @model_validator(mode="wrap")
    @classmethod
    def _remember_place(cls, data: object, handler: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(data, WrittenMap):
            return handler(data)
        data.allowed = tuple(field.alias or name for name, field in cls.model_fields.items())
        spec = handler(data)
        spec._written = data
        return spec

    def source(self, key: str = "") -> Source | None:
        """Where this was written, or one of its keys."""
        # `self._written` would go through pydantic's slow `__getattr__`.
        written: WrittenMap | None = (self.__pydantic_private__ or {}).get("_written")
        return None if written is None else written.source_of(key)


def _template(value: object) -> Written:
    if not isinstance(value, str):
        raise InvalidValueError("it must be text", "Put quotes round text that starts with [ or {.")
    return value if isinstance(value, Written) else Written(value, Source("a default"))


def _expression(value: object) -> Written:
    """A plain list is the expression that gives it."""
    if not isinstance(value, WrittenList):
        return _template(value)
    return Written(repr(value), value.source)


def _limit(value: object) -> int | None:
    if value is None or str(value).strip().lower() == "none":
        return None
    if not re.fullmatch(r"\+?[0-9]{1,9}(\.0*)?", str(value).strip()):
        raise InvalidValueError(f'"{value}" is no limit', "Give a whole number from 0 up, or none.")
    return int(float(str(value)))


def _choice(value: object) -> object:
    return value.strip().lower().replace("center", "centre") if isinstance(value, str) else value


def _not_a_truth_value(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value


Template = Annotated[Written, read_by(_template, str | int | float)]
Expression = Annotated[Written, read_by(_expression, str | list[Any])]
Length = Annotated[float, PlainValidator(parse_length, str | Literal[0])]
Measure = Annotated[Size, PlainValidator(lambda value: parse_size(str(value)), str)]
Whole = Annotated[int, BeforeValidator(_not_a_truth_value)]
Limit = Annotated[
    int | None,
    PlainValidator(_limit, int | Literal["none"] | None),
    PlainSerializer(lambda n: "none" if n is None else n),
]
AnyCase = BeforeValidator(_choice)

SpecT = TypeVar("SpecT", bound=Spec)


def validate(model: type[SpecT], data: object, source: Source) -> SpecT:
    """`source` is blamed for what has no place of its own, such as an empty file."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = [_problem(detail, data, source) for detail in error.errors()]
        raise KitError(*sorted(problems, key=_place_order)) from None


def _place_order(problem: Problem) -> tuple[str, int]:
    return (problem.source.file, problem.source.line or 0) if problem.source else ("", 0)


def _trail(data: object, path: tuple[int | str, ...]) -> Iterator[tuple[object, Source | None]]:
    """Each container on the way to a fault, with the place of the step taken from it."""
    for step in path:
        if isinstance(data, dict) and step in data:
            yield data, data.source_of(str(step)) if isinstance(data, WrittenMap) else None
            data = data[step]
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            yield data, getattr(data[step], "source", None)
            data = data[step]


def _problem(detail: ErrorDetails, data: object, source: Source) -> Problem:
    trail = list(_trail(data, detail["loc"]))
    place = next((at for _, at in reversed(trail) if at), getattr(data, "source", source))
    key = next((step for step in reversed(detail["loc"]) if isinstance(step, str)), "this file")
    kind, value = detail["type"], detail["input"]
    if kind == "extra_forbidden":
        allowed = getattr(trail[-1][0], "allowed", ()) if trail else ()
        return Problem(f'"{key}" is not a known key', suggest(key, allowed), place)
    if kind == "missing" and isinstance(detail["loc"][-1], str):
        return Problem(f'"{key}" is missing', "Add it.", place)
    if kind == "value_error":
        error = detail["ctx"]["error"]
        found = error.problems[0] if isinstance(error, KitError) else Problem(str(error))
        return Problem(f"{key}: {found.what}" if detail["loc"] else found.what, found.cure, place)
    return Problem(*_explain(kind, key, value, detail.get("ctx", {}), detail["msg"]), place)


_BOUNDS = {
    "ge": "Give {:,} or more.",
    "gt": "Give more than {:,}.",
    "le": "Give {:,} or less.",
    "lt": "Give less than {:,}.",
}


def _explain(
    kind: str, key: str, value: object, context: dict[str, Any], message: str
) -> tuple[str, str]:
    shown = "empty" if value is None else f'"{value}"'
    if isinstance(value, list | dict):
        shown = "a list" if isinstance(value, list) else "a mapping"
    if kind in ("literal_error", "union_tag_invalid"):
        choices = re.findall(r"'([^']*)'", context.get("expected") or context["expected_tags"])
        value = context.get("tag", value)
        shown = f'"{value}"' if "tag" in context else shown
        return f"{key} cannot be {shown}", suggest(value, choices)
    hints = {
        "int": "Give a whole number.",
        "float": "Give a number.",
        "finite": "Give a number.",
        "bool": "Write true or false.",
        "string": "Give some text, in quotes if it holds a colon or a bracket.",
        "list": "Give a list, such as [a, b].",
        "tuple": "Give a list, such as [a, b].",
        "dict": "Give keys and values, one key: value to a line.",
        "model": "Give keys and values, one key: value to a line.",
        "union": 'Add a "kind".',
        "missing": "Add the missing values.",
    }
    for name, words in _BOUNDS.items():
        if name in context:
            return f"{key} cannot be {shown}", words.format(context[name])
    if kind in ("too_short", "too_long"):
        bound = context.get("min_length", context.get("max_length"))
        hint = f"Give {'at least' if kind == 'too_short' else 'at most'} {bound:,}."
        length = len(value) if isinstance(value, Sized) else context["actual_length"]
        return f"{key} has {counted(length, 'entry', 'entries')}", hint
    return f"{key} cannot be {shown}", hints.get(kind.split("_")[0], f"{message}.")
