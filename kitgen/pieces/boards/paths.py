"""A path of numbered spaces, which winds to fit its room, with links that run one way."""

from collections.abc import Iterator
from math import ceil
from typing import Literal

from msgspec.structs import replace

from kitgen.document.board import Board, Neighbour, Route, Space
from kitgen.document.geometry.units import MM, Size
from kitgen.document.geometry.winding import direction, path_sites, path_size
from kitgen.pieces.boards.contents import SpaceFiller
from kitgen.pieces.boards.routes import routes_named
from kitgen.pieces.boards.spec import MAX_PATH_SPACES, GridSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import Report, Source, refusal
from kitgen.sources.files import Written

_MIN_FITTED_CELL, _MAX_FITTED_CELL = 12 * MM, 40 * MM
_KEY_HEIGHT = 9 * MM
_MARGINS = 3 * MM + 0.1
_NEARLY = 0.93  # of the largest cell, which is given up for a last row that is full
_LOOKS: tuple[tuple[Literal["solid", "dashed", "dotted", "heavy"], str], ...] = (
    ("solid", "accent"),
    ("dashed", "#a8321c"),
    ("dotted", "ink"),
    ("heavy", "muted"),
)


def path(spec: GridSpec, spaces: Written, room: Size, scope: Scope) -> Board:
    values = _values(spec, spaces, scope)
    count, links = len(values), _links(spec, len(values), scope)
    key = _KEY_HEIGHT if any(route.name and not route.words for *_, route in links) else 0
    columns, cell = _winding(spec, count, Size(room.width - _MARGINS, room.height - _MARGINS - key))
    sites = list(path_sites(count, columns, cell, climbs=spec.start == "bottom"))
    for start, end, route in links:
        link = Neighbour(end, direction(sites[start].centre, sites[end].centre), route)
        sites[start] = replace(sites[start], neighbours=(*sites[start].neighbours, link))
    filler = SpaceFiller(spec, scope)
    made = tuple(
        Space(str(n), site, filler.contents(str(n), value, "", {"number": n}))
        for n, (site, value) in enumerate(zip(sites, values, strict=True), 1)
    )
    width, height = path_size(count, columns, cell)
    return Board("path", Size(width, height + key), cell, made)


def _winding(spec: GridSpec, count: int, room: Size) -> tuple[int, float]:
    """How many spaces make a row, and how large they are."""

    def largest(columns: int) -> float:
        unit = path_size(count, columns, 1)
        return min(room.width / unit.width, room.height / unit.height)

    sizes = {n: largest(n) for n in ([spec.columns] if spec.columns else range(2, count + 1))}
    best = max(sizes.values())
    if not spec.columns and best < (cell := spec.cell or _MIN_FITTED_CELL) - 0.001:
        across = int((room.width - 2 * Board.BAND) // cell)  # so that its sheets join in a line
        return min(max(across, 2), count), cell
    wanted = min(spec.cell or min(best * _NEARLY, _MAX_FITTED_CELL), best)
    fitting = (columns for columns, size in sizes.items() if size >= wanted)
    columns = min(fitting, key=lambda n: (ceil(count / n) * n - count, -n))
    return columns, spec.cell or max(min(sizes[columns], _MAX_FITTED_CELL), _MIN_FITTED_CELL)


def _values(spec: GridSpec, spaces: Written, scope: Scope) -> list[object]:
    given = _count_or_items(spaces, scope)
    count = given if isinstance(given, int) else len(given)
    if not 2 <= count <= MAX_PATH_SPACES:
        hint = f"Give 2 to {MAX_PATH_SPACES:,}, as a number or as a list of their values."
        raise refusal(f"this path has {count:,} spaces", hint, spaces.source)
    values: list[object] = [None] * count if isinstance(given, int) else given
    for number, words in spec.words.items():
        values[_index(number, count, words.source)] = scope.text(words)
    return values


def _count_or_items(spaces: Written, scope: Scope) -> int | list[object]:
    scope.audience.current = scope.handout  # a count that was drawn is there to be seen
    value = scope.shared.templates.value(spaces, scope.values)
    return (
        int(str(value))
        if type(value) is not bool and isinstance(value, int)
        else scope.items(spaces)
    )


def _links(spec: GridSpec, count: int, scope: Scope) -> list[tuple[int, int, Route]]:
    routes, faults, links = dict(_routes(spec, scope)), Report(), []
    for name, ends in spec.links.items():
        for first, last in ends.items():
            with faults.attempt():
                texts = scope.text(Written(first, last.source)), scope.text(last)
                start, end = (_index(text, count, last.source) for text in texts)
                if start == end:
                    what = f"space {start + 1} links to itself"
                    raise refusal(what, "Remove that link.", last.source)
                links.append((start, end, routes[name]))
    faults.stop_if_failed()
    return links


def _routes(spec: GridSpec, scope: Scope) -> Iterator[tuple[str, Route]]:
    """Those with no look of their own are given one that no other has, while any is left."""
    names = {name: "" if name.casefold() == "otherwise" else name for name in spec.links}
    routes = routes_named(names.values(), spec, scope)
    own = {name.casefold(): look.line for name, look in spec.routes.items()}
    spare = [look for look in _LOOKS if look[0] not in own.values()]
    for name, used in names.items():
        if name.casefold() in own or not spare:
            yield name, routes[used]
        else:
            yield name, Route(used, "", *spare.pop(0))


def _index(number: str, count: int, source: Source | None) -> int:
    if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= count):
        raise refusal(f'the path has no space "{number}"', f"Give 1 to {count}.", source)
    return int(number) - 1
