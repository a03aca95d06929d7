"""What may be written under `rules:`, and the start that it gives."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    SerializerFunctionWrapHandler,
    TypeAdapter,
    field_serializer,
    field_validator,
    model_serializer,
    model_validator,
)

from kitgen.document.geometry.lattices import hexagon_rows
from kitgen.problems import InvalidValueError
from kitgen.sources.config.specs import AnyCase, Limit, Spec, Whole
from kitgen.sources.config.yaml_text import WrittenMap
from kitgen.systems.draws.values import Scalar, own_value, scalar, scalars
from kitgen.systems.system import Options

MAX_SIDE = 100
MAX_SEATS = 1_000
MAX_DRAWS = 100
MAX_ITEMS = 20_000
MAX_CELLS = 40_000
MAX_IN_A_RANGE = 1_000_000

REST = "rest"
RULE_KEYS = ("fixed", "beside", "joined", "unique", "banded", "distinct")
_LATER_KEYS = ("deck", "hexes", "over", "except", *RULE_KEYS)
_Side = Annotated[Whole, Field(ge=1, le=MAX_SIDE)]
_Copies = Annotated[Whole, Field(ge=0, le=MAX_ITEMS)]


def _amount(value: object) -> int | str | dict[str, int]:
    """Copies, the rest, or the copies from each number of players."""

    def whole(text: object, least: int, most: int) -> int:
        if isinstance(number := scalar(text), int) and least <= number <= most:
            return number
        hint = f'Write 2, or "{REST}", or the copies from so many players: {{5: 1, 7: 2}}.'
        raise InvalidValueError(f'"{text}" is not a whole number from {least} to {most:,}', hint)

    if isinstance(value, dict):
        return {str(whole(n, 1, MAX_SEATS)): whole(c, 0, MAX_ITEMS) for n, c in value.items()}
    if str(value).lower() == REST:
        return REST
    try:
        return _COPIES.validate_python(value)
    except ValueError:
        return whole(value, 0, MAX_ITEMS)


def _one_or_more(value: object, example: str) -> list[Scalar]:
    return scalars(value if isinstance(value, list | dict) else [value], example)


_COPIES: TypeAdapter[int] = TypeAdapter(_Copies)
_Amount = Annotated[Any, PlainValidator(_amount, int | Literal["rest"] | dict[str, int])]


class DrawGridSpec(Spec):
    rows: _Side
    columns: _Side


class DrawHexesSpec(Spec):
    radius: Annotated[Whole, Field(ge=0, lt=MAX_SIDE // 2)] | None = None
    rows: _Side | None = None
    columns: _Side | None = None

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        given = {key for key, value in self if value is not None}
        if given not in ({"radius"}, {"rows", "columns"}):
            raise InvalidValueError(
                "these hexes need a radius, or else rows and columns",
                "Write {radius: 2}, or {rows: 4, columns: 5}.",
            )
        return self

    @property
    def lengths(self) -> tuple[int, ...]:
        if self.rows and self.columns:
            return (self.columns,) * self.rows
        return hexagon_rows(self.radius or 0)


class DrawSpec(Spec):
    range: tuple[int, int] | None = None
    bag: dict[str, _Amount] | None = None
    pick: Annotated[list[Scalar], Field(max_length=MAX_ITEMS)] | None = None
    table: str | None = None
    deck: str | None = None
    grid: DrawGridSpec | None = None
    hexes: DrawHexesSpec | None = None
    over: str | None = None
    except_: Annotated[list[Scalar], Field(alias="except")] = Field(default_factory=list)
    count: Annotated[Whole, Field(ge=1, le=MAX_ITEMS)] | None = None
    per: Annotated[Literal["seat"] | None, AnyCase] = None
    repeat: bool | None = None
    apart: list[tuple[Scalar, Scalar]] = Field(default_factory=list)
    diagonals: bool = False
    fixed: dict[str, Scalar] = Field(default_factory=dict)
    beside: list[tuple[Scalar, list[Scalar]]] = Field(default_factory=list)
    joined: list[list[Scalar]] = Field(default_factory=list)
    unique: bool | list[str] = False
    banded: bool = False
    distinct: bool = False
    max_spread: Limit = None
    total: str | None = None
    seen_by: Annotated[list[str] | None, Field(exclude=True)] = None  # no part of a saved setup

    @field_validator("seen_by", mode="before", json_schema_input_type=str | list[str] | None)
    @classmethod
    def _seats(cls, value: object) -> object:
        seats = [value] if isinstance(value, str) else value
        return seats and list(map(str, scalars(seats, "gm, all or [north, south]")))

    @model_serializer(mode="wrap")
    def _as_saved(self, handler: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A setup that uses none of the later keys is saved as it was before there were any."""
        saved: dict[str, Any] = handler(self)
        saved["except"] = saved.pop("except_", None) or saved.get("except")
        return {key: value for key, value in saved.items() if value or key not in _LATER_KEYS}

    @field_validator("except_", mode="before")
    @classmethod
    def _left_out(cls, value: object) -> object:
        values = [] if value is None else [value] if isinstance(value, str | int) else value
        return scalars(values, "[desert]")

    @field_validator("range", mode="before")
    @classmethod
    def _least_and_most(cls, value: object) -> object:
        if value is None:
            return None
        ends = scalars(value, "[1, 6]")
        if len(ends) != 2 or not all(re.fullmatch(r"[-+]?[0-9]{1,15}", str(n)) for n in ends):
            raise InvalidValueError(
                "this is not two whole numbers", "Give the least and the most: [1, 6]."
            )
        least, most = map(int, ends)
        if least > most:
            raise InvalidValueError("the least comes first", f"Write [{most}, {least}].")
        if max(-least, most) > MAX_IN_A_RANGE:
            raise InvalidValueError("this is too wide", f"Stay within {MAX_IN_A_RANGE:,} of zero.")
        return least, most

    @field_validator("bag", mode="before")
    @classmethod
    def _copies_of_each(cls, value: object) -> object:
        if value is None or isinstance(value, dict):
            return value
        return Counter(map(str, scalars(value, "[reef, reef, palm] or {reef: 2, palm: 1}")))

    @field_validator("pick", mode="before")
    @classmethod
    def _items(cls, value: object) -> object:
        return None if value is None else scalars(value, "[fog, gale]")

    @field_validator("fixed", mode="before")
    @classmethod
    def _values_by_cell(cls, value: object) -> object:
        if not isinstance(value := value or {}, dict):
            raise InvalidValueError("this does not give cells their values", "Write {C3: keep}.")
        return dict(zip(map(str, value), scalars(list(value.values()), "{C3: keep}"), strict=True))

    @field_validator(
        "beside", mode="before", json_schema_input_type=dict[str, Any] | list[Any] | None
    )
    @classmethod
    def _what_each_touches(cls, value: object) -> object:
        example, pairs = (
            "{camp: water}",
            [*value.items()] if isinstance(value, dict) else value or [],
        )
        if not (
            isinstance(pairs, list)
            and all(isinstance(p, list | tuple) and len(p) == 2 for p in pairs)
        ):
            raise InvalidValueError("this does not say what lies beside what", f"Write {example}.")
        return [(*scalars([one], example), _one_or_more(others, example)) for one, others in pairs]

    @field_validator("joined", mode="before", json_schema_input_type=str | list[Any] | None)
    @classmethod
    def _regions(cls, value: object) -> object:
        groups = [] if value is None else value if isinstance(value, list) else [value]
        return [_one_or_more(group, "[water] or [[road, bridge]]") for group in groups]

    @field_validator("unique", mode="before", json_schema_input_type=bool | str | list[str] | None)
    @classmethod
    def _columns(cls, value: object) -> object:
        if isinstance(truth := own_value(value or False), bool):
            return truth
        return list(map(str, _one_or_more(value, "true, Kind or [Kind, Colour]")))

    @field_validator("apart", mode="before")
    @classmethod
    def _pairs(cls, value: object) -> object:
        example, pairs = "[[reef, reef], [reef, palm]]", [] if value is None else value
        if not isinstance(pairs, list) or any(
            not isinstance(p, list) or len(p) != 2 for p in pairs
        ):
            raise InvalidValueError("this is not a list of pairs", f"Write it as {example}.")
        return [scalars(pair, example) for pair in pairs]


class DrawsOptions(Options):
    """Any key that is not named here is the designer's own."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[Any, BeforeValidator(own_value)]] = Field(init=False)

    seats: Annotated[list[str], Field(max_length=MAX_SEATS)] = Field(default_factory=list)
    players: Annotated[Whole, Field(ge=1, le=MAX_SEATS)] | None = None
    draws: Annotated[dict[str, DrawSpec], Field(max_length=MAX_DRAWS)] = Field(default_factory=dict)

    @field_validator("seats", mode="before")
    @classmethod
    def _different_names(cls, value: object) -> list[str]:
        seats = [str(seat) for seat in scalars([] if value is None else value, "[north, south]")]
        for seat, times in Counter(seat.strip().casefold() for seat in seats).items():
            if times > 1 or not seat:
                raise InvalidValueError(
                    f'"{seat}" does not name one seat', "Give each a name of its own."
                )
        return seats

    @field_validator("draws", mode="before")
    @classmethod
    def _may_be_empty(cls, value: object) -> object:
        return {} if value is None else value

    @field_serializer("players")
    def _players_in_force(self, players: int | None) -> int | None:
        return players or len(self.seats) or None

    @property
    def seats_in_use(self) -> list[str]:
        numbered = [f"player {n + 1}" for n in range(self.players or 0)]
        return self.seats[: self.players] or numbered

    @property
    def written(self) -> WrittenMap | None:
        return self._written


@dataclass(frozen=True)
class DrawsStart:
    draws: dict[str, Any]
