"""Lengths and angles that are written out, or else worked out by a template."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import PlainValidator

from kitgen.document.geometry.units import parse_length
from kitgen.pieces.scope import Scope
from kitgen.problems import InvalidValueError, refusal
from kitgen.sources.files import Written

_FULL_TURN = 360


def parse_angle(value: object) -> float:
    hint = f"Give degrees clockwise, from -{_FULL_TURN} to {_FULL_TURN}."
    try:
        angle = float(str(value).replace(",", "."))
    except ValueError:
        raise InvalidValueError(f'"{value}" is not an angle', hint) from None
    if not abs(angle) <= _FULL_TURN:
        raise InvalidValueError(f'"{value}" is more than a full turn', hint)
    return angle


def _or_template(parse: Callable[[object], float]) -> Callable[[object], float | Written]:
    return lambda value: value if isinstance(value, Written) and "{" in value else parse(value)


ComputedLength = Annotated[
    float | Written, PlainValidator(_or_template(parse_length), str | Literal[0])
]
ComputedAngle = Annotated[float | Written, PlainValidator(_or_template(parse_angle), float | str)]


def computed(value: float | Written, parse: Callable[[object], float], scope: Scope) -> float:
    if not isinstance(value, Written):
        return value
    text = scope.text(value)
    try:
        return parse(text)
    except InvalidValueError as error:
        problem = error.problems[0]
        raise refusal(problem.what, problem.cure, value.source) from None
