"""Faces that keep their whole design, and grow just enough to hold their words in large type."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Group, Shape
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.tree import Block, Panel, Zone
from kitgen.writers.layout.cards.face import set_face
from kitgen.writers.layout.cards.zones import picture_room, set_zone
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.large_print.ordinary import ordinary_size, trial_of, within
from kitgen.writers.layout.marks import height_of

HEADING_SCALE = 1.15
_STEP = 1.06


def magnified(
    panels: Sequence[Panel], most: float, frame: Frame
) -> tuple[tuple[Panel, ...], float] | None:
    """The panels, and the one factor that they grow by. None if `most` is not enough."""
    faces = {id(face): face for panel in panels for face in (panel, panel.back) if face}
    if most < 1 or not all(map(_may_grow, faces.values())):
        return None
    magnifier, factor = _Magnifier(frame), 1.0
    for face in faces.values():
        while not _fits(magnifier.face(face, factor), frame):
            if factor >= most:
                return None
            factor = min(factor * _STEP, most)
    grown = {key: magnifier.face(face, factor) for key, face in faces.items()}
    backed = (replace(grown[id(p)], back=p.back and grown[id(p.back)]) for p in panels)
    return tuple(backed), factor


def _may_grow(face: Panel) -> bool:
    """Not if it measures something, or holds a board, whose cells must match the others'."""
    blocks = list(within(tree.children(face)))
    measures = any(isinstance(b, tree.Drawing) and b.picture.true_size for b in blocks)
    has_board = any(isinstance(block, tree.Board) for block in blocks)
    return not (face.true_size or measures or has_board) and all(map(_may_grow, _inner(face)))


def _inner(face: Panel) -> Iterator[Panel]:
    for block in within(tree.children(face)):
        if isinstance(block, Panel):
            yield block
        elif isinstance(block, tree.Tiles):
            yield from block.panels


def _fits(face: Panel, frame: Frame) -> bool:
    """With no word broken, and nothing to warn of, such as a poor contrast."""
    if not all(_fits(each, frame) for each in _inner(face)):
        return False
    trial = trial_of(frame)
    for zone in face.zones:
        if zone.has_words:
            inner = replace(trial, height=picture_room(zone))
            strips = set_zone(zone, zone.min_size or zone.size, inner)
            if height_of(strips) > zone.rect.height or any(each.overrun > 1 for each in strips):
                return False
    set_face(face, trial, tree.Printing())
    return not trial.report.problems


class _Magnifier:
    def __init__(self, frame: Frame) -> None:
        self._frame, self._least = frame, frame.medium.min_type
        self._ordinary_sizes: dict[int, float] = {}  # by identity, since hashing art is slow

    def face(self, face: Panel, factor: float) -> Panel:
        return replace(
            face,
            size=Size(*(side * factor for side in face.size)),
            zones=tuple(self._zone(zone, factor) for zone in face.zones),
            decoration=_scaled(face.decoration, factor),
        )

    def _zone(self, zone: Zone, factor: float) -> Zone:
        """Its text may shrink to fit, but never below either edition's size."""
        if id(zone) not in self._ordinary_sizes:
            self._ordinary_sizes[id(zone)] = ordinary_size(zone, self._frame)
        size, scale = self._ordinary_sizes[id(zone)], zone.heading_scale
        if all(isinstance(b, tree.Heading | tree.Section) for b in within(zone.blocks)):
            size, scale = size * scale, 1
        least = max(size, self._least)
        return replace(
            zone,
            rect=Rect(*(length * factor for length in zone.rect)),
            blocks=tuple(self._block(block, factor) for block in zone.blocks),
            size=max(size * factor, least),
            min_size=least,
            heading_scale=min(scale, max(size * scale / least, HEADING_SCALE)),
            max_picture_height=picture_room(zone) * (factor if len(zone.blocks) == 1 else 1),
            banner_gap=zone.banner_gap * factor,
            plate=zone.plate and Group((zone.plate,), scale=factor),
            overlay=_scaled(zone.overlay, factor),
        )

    def _block(self, block: Block, factor: float) -> Block:
        match block:
            case tree.Drawing():
                return replace(block, picture=block.picture.scaled(factor))
            case tree.Section():
                return replace(block, blocks=tuple(self._block(b, factor) for b in block.blocks))
            case Panel():
                return self.face(block, factor)
            case tree.Tiles():
                panels = tuple(self.face(panel, factor) for panel in block.panels)
                return replace(block, panels=panels, gutter=block.gutter * factor)
        return block


def _scaled(shapes: tuple[Shape, ...], factor: float) -> tuple[Shape, ...]:
    return (Group(shapes, scale=factor),) if shapes else ()
