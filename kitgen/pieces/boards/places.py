"""A board of places on a picture, from a spreadsheet with the columns Name, X, Y and Links."""

import re
from collections.abc import Iterator, Mapping
from math import dist
from typing import NamedTuple

from kitgen.document.board import Board, Neighbour, Route, Site, Space
from kitgen.document.geometry.plane import regular_polygon
from kitgen.document.geometry.shapes import Point
from kitgen.document.geometry.units import MM, parse_length
from kitgen.document.geometry.winding import direction, eighths
from kitgen.pieces.boards.contents import SpaceFiller, as_text
from kitgen.pieces.boards.links import Links, read_links, unreachable
from kitgen.pieces.boards.routes import routes_named
from kitgen.pieces.boards.spec import GridSpec, MapSize
from kitgen.pieces.scope import Scope
from kitgen.problems import Problem, Report, Source, refusal, series
from kitgen.sources.files import Written

MAX_PLACES = 1000
_DISC = 12 * MM
_CORNERS = 24  # of the polygon that stands for a disc
_UNITS = "%", "mm", "cm", "in", "pt"
_PLAIN = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]*)?|[-+]?\.[0-9]+")
_THOUSANDS = re.compile(r"\+?([1-9][0-9]{0,2})([.,'\s])([0-9]{3})(?:(?!\2)[.,]([0-9]+))?")
_EDGE = 0.002  # of a map's side


class _PlaceRow(NamedTuple):
    name: str
    centre: Point
    cells: Mapping[str, str]
    source: Source


def places(spec: GridSpec, file: Written, size: MapSize, scope: Scope) -> Board:
    cell, faults = spec.cell or _DISC, Report()
    found = _read(spec, file, size, scope, faults)
    names = [place.name for place in found]
    links = read_links(names, [(p.cells.get("links", ""), p.source) for p in found], faults)
    faults.add(*_overlaps(found, cell))
    faults.stop_if_failed()
    scope.report.add(*faults.problems)
    if spec.connected and any(links):
        scope.report.add(*unreachable(names, [place.source for place in found], links))
    routes = routes_named({name for place in links for _, name in place}, spec, scope)
    spaces, filler = [], SpaceFiller(spec, scope)
    for index, (name, centre, cells, _) in enumerate(found):
        disc = regular_polygon(_CORNERS, centre, cell / 2)
        site = Site(centre, disc, _neighbours(index, found, links, routes))
        value, token = cells.get("value", ""), cells.get("token", "")
        spaces.append(Space(name, site, filler.contents(name, value, token, cells)))
    return Board("places", size.size, cell, tuple(spaces))


def _read(
    spec: GridSpec, file: Written, size: MapSize, scope: Scope, faults: Report
) -> list[_PlaceRow]:
    sheet = scope.spreadsheets(file, None, None)[0]
    keys = sheet.keys
    if missing := [name for name in ("Name", "X", "Y") if name.lower() not in keys]:
        what = f"the places have no column {series(missing, 'or')}"
        raise refusal(what, "Give them the headers Name, X, Y and Links.", sheet.source)
    if not 0 < len(sheet.rows) <= MAX_PLACES:
        what = f"there are {len(sheet.rows):,} places"
        raise refusal(what, f"Give 1 to {MAX_PLACES:,}, a row for each.", sheet.source)
    found = []
    for row in sheet.rows:
        raw = dict(zip(keys, row.cells, strict=True))
        cells = {key: text if key == "links" else as_text(text) for key, text in raw.items()}
        x = y = -1.0
        with faults.attempt():
            x, y = (_coordinate(cells, axis, spec, size, row.source) for axis in (0, 1))
        found.append(_PlaceRow(cells["name"], (x, y), cells, row.source))
    return found


def _coordinate(
    cells: Mapping[str, str], axis: int, spec: GridSpec, size: MapSize, source: Source
) -> float:
    column, side = "XY"[axis], size.size[axis]
    text, name = cells[column.lower()], cells["name"]
    suffix = next((each for each in _UNITS if text.lower().endswith(each)), "")
    bare = side / spec.extent[axis] if spec.extent else size.unit
    unit = side / 100 if suffix == "%" else parse_length(f"1{suffix}") if suffix else bare
    if (number := _number(text.lower().removesuffix(suffix).strip(), side / unit)) is None:
        what = f'the {column} of "{name}" is "{text}", which is no distance'
        hint = f"Measure from the {('left', 'top')[axis]} of the map: 120, 120mm or 25%."
        raise refusal(what, hint, source)
    if not 0 <= number * unit <= side + 0.01:
        what = f'"{name}" is off the map: its {column} is {text}'
        hint = f"Give 0 to {round(side / unit, 1):g}{suffix}, or make the size larger."
        if not (suffix or spec.extent):
            hint += " If X and Y are pixels, give the image's as extent: [width, height]."
        raise refusal(what, hint, source)
    return min(number * unit, side)


def _number(text: str, side: float) -> float | None:
    """1,500 is a fraction on a map of 12 inches. On one of 3,000 pixels, that is the very edge."""
    plain = float(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
    grouped = _THOUSANDS.fullmatch(text)
    if grouped and (plain is None or plain < side * _EDGE):
        return float(f"{grouped[1]}{grouped[3]}.{grouped[4] or 0}")
    return plain


def _overlaps(found: list[_PlaceRow], cell: float) -> Iterator[Problem]:
    placed = sorted((p for p in found if p.centre[0] >= 0), key=lambda place: place.centre)
    for index, one in enumerate(placed):
        for other in placed[index + 1 :]:
            if other.centre[0] - one.centre[0] >= cell:
                break
            if (apart := dist(one.centre, other.centre)) < cell - 0.01:
                what = f'"{other.name}" is {apart / MM:.1f} mm from "{one.name}", so they overlap'
                hint = f"Move them {cell / MM:.3g} mm apart, or make the cell smaller."
                yield Problem(what, hint, other.source, warning=apart > cell / 2)
                break


def _neighbours(
    index: int, found: list[_PlaceRow], links: Links, routes: Mapping[str, Route]
) -> tuple[Neighbour, ...]:
    here = found[index].centre
    clockwise = sorted(links[index], key=lambda link: (eighths(here, found[link[0]].centre), link))
    return tuple(
        Neighbour(other, direction(here, found[other].centre), routes[route])
        for other, route in clockwise
    )
