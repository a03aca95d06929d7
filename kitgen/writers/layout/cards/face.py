"""One face of a panel, in layers: its ground, its pictures and fills in order, then all text."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from kitgen.document.geometry.outlines import grown, outline
from kitgen.document.geometry.plane import Matrix, centre_of
from kitgen.document.geometry.shapes import Box, Group, Pen, Shape
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import MIN_TYPE
from kitgen.document.spoken import reading_order
from kitgen.document.tree import Panel, Printing, Zone
from kitgen.writers.layout.cards import face_checks
from kitgen.writers.layout.cards.backdrop import Backdrop
from kitgen.writers.layout.cards.zones import fit_zone, set_zone
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import set_lines
from kitgen.writers.layout.marks import Ink, Mark, Placed, Tag, stacked, unseen

_MAX_ICON_EMS = 2.5  # a taller figure is a picture, which a later fill may lie over
_USUAL_SAFE_MARGIN, _TITLE_BAND = 3 * MM, 9 * MM
_GUIDE = Pen("#0057d9", width=0.4)
_TRIM, _SAFE = Pen("#d00000", width=0.5), Pen("#007a33", width=0.5, dash=(3, 2))
_BLEED = Pen("#d00000", width=0.5, dash=(0, 2))


def set_face(panel: Panel, frame: Frame, printing: Printing) -> list[list[Mark]]:
    """There is more than one face if a zone continues."""
    whole = Rect(0, 0, *panel.size)
    area = grown(panel.outline, whole, printing.bleed)
    under: list[Mark] = [Ink([Box(area, Pen(None, panel.ground))])] if panel.ground else []
    under.append(Ink(panel.decoration))
    parts = [_set_zone(zone, panel, frame) for zone in panel.zones]
    fitted = [each[0] for each in parts]
    same = [Placed(0, 0, [each[0] for each in parts if not each[1:]], repeat=True)]
    further: list[list[Mark]] = [[*under, part, *same] for each in parts for part in each[1:]]
    over: list[Mark] = []
    for zone, placed in zip(panel.zones, fitted, strict=True):
        if zone.overlay or zone.has_picture:
            least = _MAX_ICON_EMS * zone.size if zone.has_words else 0
            under += *_sifted([placed], least, pictures=True), Ink(zone.overlay)
            over += _sifted([placed], least, pictures=False)
        else:
            over.append(placed)
    if panel.outline != "box":
        under = [Placed(0, 0, under, clip=area, clip_path=outline(panel.outline, area))]
    frame.report.add(*face_checks.collisions(panel.zones, fitted))
    _check_text(panel, [*under, *over], fitted, frame, printing)
    guides = [_guides(panel, printing)] if frame.medium.draft else []
    return [[*face, *guides] for face in ([*under, *over], *further)]


def _set_zone(zone: Zone, panel: Panel, frame: Frame) -> list[Placed]:
    zone = replace(zone, ground=panel.ground) if panel.ground and not zone.ground else zone
    tags_before = len(frame.parent.kids)
    placed, *further = fit_zone(zone, frame if zone.spoken is None else frame.under(Tag("Div")))
    placed.repeat = zone.spoken is not None
    if zone.plate:
        placed = Placed(0, 0, [Ink([zone.plate]), placed])
    if zone.rotation:
        x, y = centre_of(zone.rect)
        placed = Placed(x, y, [Placed(-x, -y, [placed])], rotation=zone.rotation)
    if zone.spoken is None and not zone.label:
        return [placed, *further]
    # Larger words start higher, so that they stay off the line that is printed there.
    top = zone.bounds.y - (frame.medium.min_type - MIN_TYPE)
    top = 0 if zone.label and top < _TITLE_BAND else top  # and off the title beside a badge
    room = Rect(MM, max(top, MM), panel.size.width - 2 * MM, 0)
    if zone.spoken is None:
        words = _label(zone.label, tags_before, frame.under(frame.parent, room.width))
    else:
        spoken = Zone(room, reading_order.spoken_blocks(zone), heading_scale=1)
        words = stacked(set_zone(spoken, frame.medium.min_type, frame)).marks
    return [Placed(0, 0, [Placed(room.x, room.y, unseen(words)), placed]), *further]


def _label(label: str, tags_before: int, frame: Frame) -> list[Mark]:
    """It joins the paragraph or heading that opens its zone, so that both are said at once."""
    opening = frame.parent.kids[tags_before] if frame.parent.kids[tags_before:] else None
    while isinstance(opening, Tag) and opening.role == "Sect":
        opening = opening.kids[0]
    if not (isinstance(opening, Tag) and opening.role.rstrip("123456") in ("P", "H")):
        frame.parent.kids.insert(tags_before, opening := Tag("P"))
    own = Tag(opening.role)
    lines = set_lines((f"{label}\xa0",), frame.font(0), frame.under(own), None)
    opening.kids[:0] = own.kids
    return stacked(lines).marks


def _sifted(marks: Iterable[Mark], least: float, *, pictures: bool) -> Iterator[Mark]:
    """Either the figures that are over some height, or all the rest."""
    for mark in marks:
        if isinstance(mark, Placed):
            if inner := list(_sifted(mark.marks, least, pictures=pictures)):
                yield replace(mark, marks=inner)
        elif pictures == bool(isinstance(mark, Ink) and mark.size and mark.size.height > least):
            yield mark


def _check_text(
    panel: Panel, marks: Sequence[Mark], fitted: Sequence[Placed], frame: Frame, printing: Printing
) -> None:
    theme = frame.medium.theme.colours
    has_edge = printing.safe_margin or panel.outline != "box"
    if not (has_edge or any(zone.designed_at for zone in panel.zones)):
        return
    backdrop, whole = Backdrop(list(_shapes(marks)), theme), Rect(0, 0, *panel.size)
    safe = outline(panel.outline, grown(panel.outline, whole, -printing.safe_margin))
    name = f"the safe area, {printing.safe_margin / MM:.1f} mm inside the cut"
    for zone, placed in zip(panel.zones, fitted, strict=True):
        runs = list(face_checks.runs_in(placed))
        if zone.designed_at:
            frame.report.add(*face_checks.low_contrast(zone, runs, backdrop, theme))
        if has_edge:
            edge = name if printing.safe_margin else "the cut line"
            frame.report.add(*face_checks.outside(zone, runs, safe, edge))


def _shapes(marks: Iterable[Mark]) -> Iterator[Shape]:
    for mark, matrix in face_checks.located(marks, Matrix()):
        if isinstance(mark, Ink) and matrix == Matrix():
            yield from mark.shapes
        elif isinstance(mark, Ink) and mark.shapes:
            clip = Rect(0, 0, *mark.size) if mark.size else None
            yield replace(matrix.group(*mark.shapes), clip=clip)


def _guides(panel: Panel, printing: Printing) -> Ink:
    """Each line has a style of its own, as well as a colour."""
    whole, safe = Rect(0, 0, *panel.size), printing.safe_margin or _USUAL_SAFE_MARGIN
    edges = (0, _TRIM), (-safe, _SAFE), (printing.bleed, _BLEED)
    lines = (outline(panel.outline, grown(panel.outline, whole, by), pen) for by, pen in edges)
    zones = (
        Matrix.turning(zone.rotation, centre_of(zone.rect)).group(Box(zone.rect, _GUIDE))
        for zone in panel.zones
    )
    return Ink([Group((*lines, *zones))])
