"""SVG's path data as steps."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import ceil, radians, tan

from svg.path import Arc, Close, CubicBezier, Move, PathSegment, QuadraticBezier, parse_path

from kitgen.document.geometry.shapes import Step, Verb
from kitgen.problems import InvalidValueError

_PATH_DATA = re.compile(r"\s*M[MLHVCSQTAZE\d\s,.+-]*", re.IGNORECASE)
_END = 1e9  # a radius that no drawing has


def path_steps(text: object) -> tuple[Step, ...]:
    with suppress(ValueError, ArithmeticError):
        # svg.path stops in silence at a stray number, and then never reaches the arc added here.
        if _PATH_DATA.fullmatch(str(text)):
            *segments, last = parse_path(f"{text} a {_END} 1 0 0 0 1 1")
            if isinstance(last, Arc) and last.radius.real == _END:
                return tuple(step for segment in segments for step in _steps(segment))
    hint = 'Begin it "M x y", and go on with SVG\'s commands, each with all of its numbers.'
    raise InvalidValueError("this is not a path that can be drawn", hint)


def _step(verb: Verb, *points: complex) -> Step:
    return Step(verb, tuple((point.real, point.imag) for point in points))


def _steps(segment: PathSegment) -> Iterator[Step]:
    start, end = segment.start, segment.end
    match segment:
        case CubicBezier():
            yield _step("C", segment.control1, segment.control2, end)
        case QuadraticBezier():
            yield _step(
                "C", (start + 2 * segment.control) / 3, (end + 2 * segment.control) / 3, end
            )
        case Arc() if start != end and segment.radius.real and segment.radius.imag:
            yield from _curves(segment)
        case Close():
            yield Step("Z")
        case _:
            yield _step("M" if isinstance(segment, Move) else "L", end)


def _curves(arc: Arc) -> Iterator[Step]:
    """One for each quarter turn. On an ellipse, a tangent is the radius a quarter turn further."""
    count = max(ceil(abs(arc.delta) / 90 - 1e-6), 1)
    reach, quarter = 4 / 3 * tan(radians(arc.delta / count) / 4), 90 / (arc.delta or 90)

    def handle(share: float) -> complex:
        return (arc.point(share + quarter) - arc.center) * reach

    for n in range(count):
        a, b = n / count, (n + 1) / count
        yield _step("C", arc.point(a) + handle(a), arc.point(b) - handle(b), arc.point(b))
