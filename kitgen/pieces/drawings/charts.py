"""Bar charts that read in greyscale: every bar has its number, and each series its own fill."""

from collections.abc import Sequence

from kitgen.document.geometry.shapes import Box, Lettering, Pen, Picture, Shape, line
from kitgen.document.geometry.units import MM, Rect, Size

_WIDTH, _PLOT_HEIGHT, _LINE = 178 * MM, 34 * MM, 6 * MM
_FILLS = (Pen("ink", "paper"), Pen("ink", "#c8c8c8"), Pen("ink", "accent"))
_LETTERING = 9


def bar_chart(
    series: Sequence[str], groups: Sequence[tuple[str, Sequence[float]]], axis: str, unit: str
) -> Picture:
    """Groups of bars side by side, under a key. Each group is a label and its values."""
    top, base = 2 * _LINE, 2 * _LINE + _PLOT_HEIGHT
    tallest = max(value for _, values in groups for value in values) or 1
    pitch = _WIDTH / len(groups)
    bar = min(pitch * 0.88 / len(series), 16 * MM)
    shapes: list[Shape] = []
    for index, name in enumerate(series):
        x = index * 40 * MM
        shapes.append(Box(Rect(x + 1, MM, 4 * MM, 4 * MM), _FILLS[index % len(_FILLS)]))
        shapes.append(Lettering(name, (x + 6 * MM, 3 * MM), _LETTERING + 1, align="left"))
    for index, (label, values) in enumerate(groups):
        middle = (index + 0.5) * pitch
        for place, value in enumerate(values):
            x, height = middle + (place - len(values) / 2) * bar, (base - top) * value / tallest
            shapes.append(Box(Rect(x, base - height, bar, height), _FILLS[place % len(_FILLS)]))
            at = x + bar / 2, base - height - 2.2 * MM
            shapes.append(Lettering(f"{value:.0f}{unit}", at, _LETTERING))
        shapes.append(Lettering(label, (middle, base + _LINE / 2), _LETTERING + 1))
    shapes.append(line((0, base), (_WIDTH, base), pen=Pen()))
    shapes.append(Lettering(axis, (_WIDTH / 2, base + 1.4 * _LINE), _LETTERING + 1, bold=True))
    return Picture(Size(_WIDTH, base + 2 * _LINE), tuple(shapes))
