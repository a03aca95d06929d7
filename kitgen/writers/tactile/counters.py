"""Counters that differ by shape and by braille."""

from collections.abc import Iterator
from dataclasses import dataclass

from kitgen.document.geometry.plane import Ring, centre_of, corners_of, regular_polygon
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.tree import Panel, Tiles
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.dots import Dots, Translator
from kitgen.writers.tactile.strokes import holds

_LIKE_SIZE = 1.25  # BANA: a finger needs sizes to differ by a quarter
_SIDES = {"box": 4, "circle": 48, "hex": 6, "pentagon": 5, "triangle": 3}


@dataclass(frozen=True)
class CounterPlan:
    outline: Ring
    dots: Dots
    name: str


class CounterShapes:
    """A set keeps its printed shape, unless an earlier set would feel the same."""

    def __init__(self) -> None:
        self._used: dict[str, tuple[str, Size]] = {}

    def outline(self, title: str, panel: Panel) -> Ring:
        if title not in self._used:
            alike = [shape for shape, size in self._used.values() if _are_alike(size, panel.size)]
            free = (shape for shape in (panel.outline, *_SIDES) if shape not in alike)
            self._used[title] = next(free, panel.outline), panel.size
        shape, rect = self._used[title][0], Rect(0, 0, *panel.size)
        if shape == "box":
            return corners_of(rect)
        return regular_polygon(_SIDES[shape], centre_of(rect), min(panel.size) / 2)


def counters(tiles: Tiles, outline: Ring, braille: Translator, margin: float) -> list[CounterPlan]:
    """All are labelled in one way: the fullest that fits, and that tells them apart."""
    faces = [tuple(panel.lines) for panel in tiles.panels]
    first_lines_tell = len({face[:1] for face in faces}) == len(set(faces))
    names = [" ".join(face[:1] if first_lines_tell else face) for face in faces]
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names), 1)}
    choices = [list(_labels(name, numbers[name])) for name in names]
    braille.learn((line for each in choices for lines in each for line in lines), tiles.source)
    centre = centre_of(Rect(0, 0, *tiles.panels[0].size))
    for way in zip(*choices, strict=True):
        labels = [braille.dots(*lines).placed(centre) for lines in way]
        is_telling = len({dots.lines for dots in labels}) == len(numbers)
        if is_telling and all(holds(outline, dots.rect, margin) for dots in labels if dots.text):
            return [
                CounterPlan(outline, dots, name)
                for dots, name, panel in zip(labels, names, tiles.panels, strict=True)
                for _ in range(panel.copies)
            ]
    widest = max(braille.dots(*each[-1]).rect.width for each in choices)
    hint = f"Make them {(widest + 2 * margin + 3 * MM) // MM:g}mm or more."
    raise CannotBeMadeError(f"counters of {tiles.panels[0].size} are too small for braille", hint)


def _labels(name: str, number: int) -> Iterator[tuple[str, ...]]:
    *first, last = name.split() or [""]
    yield (name,)
    yield " ".join(first), last
    yield name[:3], last if first else ""
    yield ("".join(word if word.isdecimal() else word[0] for word in name.split()),)
    yield (str(number),)


def _are_alike(one: Size, other: Size) -> bool:
    return all(max(pair) < min(pair) * _LIKE_SIZE for pair in zip(one, other, strict=True))
