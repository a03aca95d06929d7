"""The numbers that authors give their rules: 3., b), (iv) and 2.1."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from kitgen.document.words.numerals import NUMERALS, numeral
from kitgen.sources.elements.element import Element, has_tag

_NUMBER = r"(?:\d{1,4}|[a-zA-Z]|[ivxl]{2,7}|[IVXL]{2,7})"
MARKER = rf"\({_NUMBER}\)|\d{{1,4}}(?:\.\d{{1,3}}){{1,5}}[.)]?|{_NUMBER}[.)]"
_MAX_LETTERED = 60


@dataclass(frozen=True)
class Marker:
    form: str  # its punctuation, such as "({})"
    numerals: str
    numbers: tuple[int, ...]

    def moved(self, steps: int) -> "Marker":
        return replace(self, numbers=(*self.numbers[:-1], self.numbers[-1] + steps))

    @property
    def style(self) -> tuple[str, str, int]:
        return self.form if len(self.numbers) == 1 else "", self.numerals, len(self.numbers)

    def __str__(self) -> str:
        return self.form.format(".".join(numeral(n, self.numerals) for n in self.numbers))


@cache
def _lettered() -> dict[str, list[tuple[str, int]]]:
    values: dict[str, list[tuple[str, int]]] = {}
    for number in range(1, _MAX_LETTERED):
        for numerals in NUMERALS[1:]:
            values.setdefault(numeral(number, numerals), []).append((numerals, number))
    return values


def readings(written: str) -> list[Marker]:
    """Each way to read it, the lowest first: "i." is the first numeral, or the ninth letter."""
    number = written.strip("().")
    form = written.replace(number, "{}", 1)
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})*", number):
        return [Marker(form, "1", tuple(map(int, number.split("."))))]
    return [Marker(form, numerals, (n,)) for numerals, n in _lettered().get(number, ())]


def counted(markers: Sequence[str]) -> tuple[int, str, tuple[str, ...]]:
    """A list's start and numerals, with the markers themselves if those two do not give them."""
    firsts = readings(markers[0])
    for first in firsts:
        start = first.numbers[-1]
        if all(m == f"{numeral(start + n, first.numerals)}." for n, m in enumerate(markers)):
            return start, first.numerals, ()
    return 1, firsts[0].numerals if firsts else "1", tuple(markers)


def nest_by_marker(items: Element) -> None:
    """An item in a new style goes within the one before it, however it was indented."""
    levels: list[tuple[Element, Marker]] = []
    children, items.children = items.children, []
    for item in children:
        if not has_tag(item, "li"):
            (levels[-1][0] if levels else items).children.append(item)
            continue
        depth, marker = _place(item.get("marker"), [last for _, last in levels])
        if depth < len(levels):
            parent = levels[depth][0]
        elif levels:
            levels[-1][0].within()[-1].children.append(parent := Element("ol", item.line))
        else:
            parent = items
        item.attributes["marker"] = str(marker)
        parent.children.append(item)
        levels[depth:] = [(parent, marker)]


def _place(written: str, lasts: Sequence[Marker]) -> tuple[int, Marker]:
    """An item's depth and marker, given the last marker at each depth."""
    options = readings(written)
    if not options:  # Pandoc's "#."
        return 0, lasts[0].moved(1) if lasts else Marker("{}.", "1", (1,))
    inside_out = list(enumerate(lasts))[::-1]
    for depth, last in inside_out:
        if last.moved(1) in options:
            return depth, last.moved(1)
    marker = options[0]
    for depth, last in inside_out:
        if last.style == marker.style:
            # Markdown lets every item be "1.".
            is_lazy = marker.style == ("{}.", "1", 1) and marker.numbers <= last.numbers
            return depth, last.moved(1) if is_lazy else marker
    is_decimal = lasts and marker.numerals == lasts[0].numerals == "1"
    return 0 if is_decimal and len(marker.numbers) < len(lasts[0].numbers) else len(lasts), marker
