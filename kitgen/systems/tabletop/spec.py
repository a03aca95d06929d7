"""What may be written under `play:`."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator, field_validator

from kitgen.problems import InvalidValueError
from kitgen.sources.config.specs import AnyCase, Spec, Whole
from kitgen.sources.files import Written

MAX_COUNTER = 1_000_000_000
_MAX_OF_A_KIND = 100


def _names(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    if not items or any(item is None or isinstance(item, list | dict) for item in items):
        raise InvalidValueError("this is not a list of names", "Write it as [north, south].")
    return [str(item) for item in items]


def _start(value: object) -> str | dict[str, str]:
    if isinstance(value, dict):
        return {str(seat): str(space) for seat, space in value.items()}
    if value is None or isinstance(value, list):
        raise InvalidValueError("this is no space", "Name one, or one a seat: {sun: A1, moon: F1}.")
    return str(value)


def _faces(value: object) -> str | list[str]:
    return _names(value) if isinstance(value, list) else _names(value)[0]


def _amount(value: object) -> Written:
    if not isinstance(value, Written):
        raise InvalidValueError("this is not a number", 'Write 3, or "{{ rules.hand_size }}".')
    return value


def _none_removes(entries: Any) -> Any:
    """In place, so that each entry keeps its line."""
    for name in entries if isinstance(entries, dict) else ():
        if entries[name] is None:
            entries[name] = {}
        elif str(entries[name]).lower() == "none":
            entries[name] = None
    return {} if entries is None else entries


_Seats = Annotated[list[str], PlainValidator(_names, str | list[str])]
_Amount = Annotated[Written | None, PlainValidator(_amount, int | str)]  # which may be a template
_Per = Annotated[Literal["seat"] | None, AnyCase]
_FEW = Field(max_length=_MAX_OF_A_KIND)


def _removable(spec: Any) -> BeforeValidator:
    return BeforeValidator(_none_removes, dict[str, spec | Literal["none"] | None] | None)


class PileSpec(Spec):
    from_: Annotated[str | None, Field(alias="from")] = None
    count: _Amount = None
    per: _Per = None
    seen_by: _Seats | None = None


class PawnSpec(Spec):
    board: str | None = None
    per: _Per = None
    count: Annotated[Whole, Field(ge=1, le=_MAX_OF_A_KIND)] = 1
    start: Annotated[str | dict[str, str], PlainValidator(_start, str | int | dict[str, str])] = ""


class CounterSpec(Spec):
    per: _Per = None
    start: _Amount = None
    seen_by: _Seats | None = None


class PlaySpec(Spec):
    piles: Annotated[dict[str, PileSpec | None], _FEW, _removable(PileSpec)] = Field(
        default_factory=dict
    )
    pawns: Annotated[dict[str, PawnSpec | None], _FEW, _removable(PawnSpec)] = Field(
        default_factory=dict
    )
    counters: Annotated[dict[str, CounterSpec | None], _FEW, _removable(CounterSpec)] = Field(
        default_factory=dict
    )
    dice: dict[str, Annotated[str | list[str], PlainValidator(_faces, str | list[str | int])]] = (
        Field(default_factory=dict, max_length=_MAX_OF_A_KIND)
    )

    @field_validator("dice", mode="before")
    @classmethod
    def _may_be_empty(cls, value: object) -> object:
        return {} if value is None else value
