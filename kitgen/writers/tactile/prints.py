"""Trays and counters for a 3D printer, as a file for each load of its bed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from kitgen.document.components import PlayingBoard, Track
from kitgen.document.geometry.units import MM, Size
from kitgen.document.medium import Medium
from kitgen.document.tree import Document
from kitgen.problems import Report, Source, refusal, to_install
from kitgen.writers.braille import writer as braille_writer
from kitgen.writers.formats import Advance, Documents, pieces_of
from kitgen.writers.output_file import OutputFile
from kitgen.writers.tactile.components import CannotBeMadeError, Tangible, or_left_out, tangibles
from kitgen.writers.tactile.counters import CounterPlan, CounterShapes, counters
from kitgen.writers.tactile.dots import Translator
from kitgen.writers.tactile.splitting import fits, sections
from kitgen.writers.tactile.tray_plans import TrayPlan, board_tray, track_tray

if TYPE_CHECKING:
    from manifold3d import Manifold

_BED_MARGIN = 5 * MM  # for clips and the printer's first line
_APART = 4.0  # millimetres between solids on the bed
_ON_COUNTER = 1.5 * MM  # between braille and a counter's edge, which does not rise
_Plan = TrayPlan | tuple[CounterPlan, ...]
Load = Sequence[tuple[str, "Manifold"]]  # named solids, laid out on the bed


def ensure_available(medium: Medium) -> None:
    if find_spec("manifold3d") is None:
        hint = to_install("manifold3d")
        raise refusal("3D prints need the extra named tactile", hint, Source("--format"))
    braille_writer.ensure_available(medium)


def print_files(
    extension: str,
    encode: Callable[[str, Load], bytes],
    documents: Documents,
    medium: Medium,
    report: Report,
    advance: Advance,
) -> Iterator[OutputFile]:
    """What several seats or tables have alike is made once, with the number to print."""
    room, names = Size(*(side - 2 * _BED_MARGIN for side in medium.bed)), Counter[str]()
    for piece, document in pieces_of(documents).items():
        for plan, alike in _plans(document, room, medium, report).items():
            with or_left_out(alike[0], "the 3D prints", report):
                loads = list(_loads(list(_solids(plan, alike[0].title, room)), room))
                stem = f"{piece}-{_part_name(alike)}"
                names[stem] += 1
                stem += f"-v{names[stem]}" if names[stem] > 1 else ""
                for number, load in enumerate(loads, 1):
                    name = stem if len(loads) == 1 else f"{stem}-{number}-of-{len(loads)}"
                    yield OutputFile(f"{name}.{extension}", encode(name, load), copies=len(alike))
        advance(1 / len(documents))


def _plans(
    document: Document, room: Size, medium: Medium, report: Report
) -> dict[_Plan, list[Tangible]]:
    plans: dict[_Plan, list[Tangible]] = {}
    braille, shapes = None, CounterShapes()
    for each, _ in tangibles(document):
        braille = braille or Translator(document.language, medium, report)
        with or_left_out(each, "the 3D prints", report):
            if isinstance(each, PlayingBoard):
                plan: _Plan = board_tray(each.board, braille)
            elif isinstance(each, Track):
                plan = track_tray(each.tiles, braille, room)
            else:
                outline = shapes.outline(each.title, each.tiles.panels[0])
                plan = tuple(counters(each.tiles, outline, braille, _ON_COUNTER))
            plans.setdefault(plan, []).append(each)
    return plans


def _part_name(alike: Sequence[Tangible]) -> str:
    """The words that all their titles have, or else what they are."""
    titles = [re.findall(r"[^\W_]+", each.title.lower()) for each in alike]
    shared = [word for word in titles[0] if all(word in title for title in titles)]
    return "-".join(shared)[:40].strip("-") or "tray"


def _solids(plan: _Plan, title: str, room: Size) -> Iterator[tuple[str, "Manifold"]]:
    from kitgen.writers.tactile import solids

    if isinstance(plan, TrayPlan):
        made = solids.tray(plan, sections(plan, room))
        yield from ((f"{title} {number}", solid) for number, solid in enumerate(made, 1))
    else:
        yield from ((each.name or title, solids.counter(each)) for each in plan)


def _loads(solids: Load, room: Size) -> Iterator[Load]:
    """Fills the bed in rows, turning a solid only if it must."""
    width, depth, margin = room.width / MM, room.height / MM, _BED_MARGIN / MM
    load: list[tuple[str, Manifold]] = []
    x = y = row = 0.0
    for name, upright in solids:
        if not fits(size := _size(upright), room):
            what = f"a piece of {size} is larger than the printer's bed"
            raise CannotBeMadeError(what, "Give a larger --bed, or make it smaller.")
        solid = upright if room.holds(size) else upright.rotate((0, 0, 90))
        across, deep = (side / MM for side in _size(solid))
        if x and x + across > width:
            x, y, row = 0, y + row + _APART, 0
        if load and y + deep > depth:
            yield load
            load, x, y, row = [], 0, 0, 0
        left, near, *_ = solid.bounding_box()
        load.append((name, solid.translate((margin + x - left, margin + y - near, 0))))
        x, row = x + across + _APART, max(row, deep)
    yield load


def _size(solid: "Manifold") -> Size:
    left, near, _, right, far, _ = solid.bounding_box()
    return Size((right - left) * MM, (far - near) * MM)
