"""A cell such as `007`, which prints as it was typed and calculates as a number."""

import operator
import re
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from kitgen.sources.spreadsheet.rich_text import RichText
from kitgen.sources.templates.printed import unwatched

# "1,500" is left as text, since it is one and a half in some countries and 1500 in others.
_NUMBER = re.compile(r"[-+\u2212]?([0-9]{1,15}(\.[0-9]{1,20}|,[0-9]{1,2})?|\.[0-9]{1,20})")

Operation = Callable[[Any, Any], Any]


def as_numeral(value: object) -> object:
    is_plain = isinstance(value, str) and not isinstance(value, RichText | Markup)
    return Numeral(text) if is_plain and _NUMBER.fullmatch(text := unwatched(value)) else value


def as_number(value: Any) -> Any:
    return value.number if isinstance(value, Numeral) else value


def tidied(result: Any) -> Any:
    """As a spreadsheet shows a result: 2 for 4 / 2, and 0.3 for 0.1 + 0.2."""
    if not isinstance(result, float):
        return result
    rounded = float(f"{result:.15g}")
    return int(rounded) if rounded.is_integer() else rounded


def _calculating(operation: Operation, *, swapped: bool = False) -> Any:
    def method(self: "Numeral", other: object) -> object:
        is_text = isinstance(other, str) and not isinstance(other, Numeral)
        sides = (str(self), other) if is_text else (self.number, as_number(other))
        return tidied(operation(*sides[::-1]) if swapped else operation(*sides))

    return method


def _comparing(operation: Operation) -> Any:
    def method(self: "Numeral", other: object) -> object:
        other = as_numeral(other)
        if isinstance(other, Numeral | int | float):
            return operation(self.number, as_number(other))
        return operation(str(self), other)

    return method


class Numeral(str):
    """Beside other text it is text, so `card.cost + " gold"` and `card.cost == "5"` hold."""

    __slots__ = ()

    @property
    def number(self) -> float:
        plain = self.replace(",", ".").replace("\u2212", "-")
        return tidied(float(plain))  # type: ignore[no-any-return]

    __add__, __radd__ = _calculating(operator.add), _calculating(operator.add, swapped=True)
    __sub__, __rsub__ = _calculating(operator.sub), _calculating(operator.sub, swapped=True)
    __truediv__ = _calculating(operator.truediv)
    __rtruediv__ = _calculating(operator.truediv, swapped=True)
    __floordiv__ = _calculating(operator.floordiv)
    __rfloordiv__ = _calculating(operator.floordiv, swapped=True)
    __mod__ = _calculating(operator.mod)
    __eq__, __ne__ = _calculating(operator.eq), _calculating(operator.ne)
    __lt__, __le__ = _comparing(operator.lt), _comparing(operator.le)
    __gt__, __ge__ = _comparing(operator.gt), _comparing(operator.ge)
    __hash__ = str.__hash__

    def __index__(self) -> int:
        return operator.index(self.number)  # type: ignore[arg-type]

    def __int__(self) -> int:
        return int(self.number)

    def __float__(self) -> float:
        return float(self.number)

    def __neg__(self) -> float:
        return -self.number

    def __pos__(self) -> float:
        return self.number

    def __abs__(self) -> float:
        return abs(self.number)

    def __round__(self, digits: int | None = None) -> object:
        return tidied(round(self.number, digits))

    def __format__(self, spec: str) -> str:
        return format(self.number if re.search(r"[,+dfeg%]$", spec) else str(self), spec)

    def lower(self) -> str:
        """jinja2 lowers text before it sorts, and 10 must still come after 9."""
        return self
