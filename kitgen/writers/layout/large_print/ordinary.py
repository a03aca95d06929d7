"""How large a face's contents are in the ordinary edition, which large print never goes below."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.units import Size
from kitgen.document.tree import Block, Zone
from kitgen.problems import Report
from kitgen.writers.layout.cards.zones import picture_room, shrunk
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Tag
from kitgen.writers.layout.style import BOOK, HANDOUT


def trial_of(frame: Frame) -> Frame:
    """For a setting that is only measured."""
    return replace(frame, report=Report(), parent=Tag("Div"))


def ordinary_size(zone: Zone, frame: Frame) -> float:
    """That of its text once it has shrunk to fit, or more where large print is larger anyway."""
    blocks = list(within(zone.blocks))
    scale = zone.heading_scale if any(isinstance(b, tree.Heading) for b in blocks) else 1
    if zone.size * scale <= frame.medium.min_type or any(isinstance(b, tree.Board) for b in blocks):
        return zone.size
    size, _, _ = shrunk(zone, ordinary_frame(frame))
    return size


def ordinary_frame(frame: Frame) -> Frame:
    trial, fonts = trial_of(frame), frame.context.fonts.ordinary
    context = replace(trial.context, medium=frame.medium.in_large_print(None), fonts=fonts)
    return replace(trial, context=context, layout=HANDOUT, size=BOOK.min_size)


def ordinary_picture(drawing: tree.Drawing, zone: Zone) -> tree.Drawing:
    """As large as its zone lets it be."""
    picture, room = drawing.picture, Size(zone.rect.width, picture_room(zone))
    fit = min(room.width / picture.size.width, room.height / picture.size.height)
    return drawing if fit >= 1 or drawing.ems else replace(drawing, picture=picture.scaled(fit))


def within(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, and those of their sections and columns."""
    for block in blocks:
        yield block
        if isinstance(block, tree.Section | tree.Columns):
            yield from within(tree.children(block))
