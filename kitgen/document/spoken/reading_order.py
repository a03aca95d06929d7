"""How a panel is heard, in every edition: its heading, its copies, its face, and then its back."""

from collections.abc import Iterator

from msgspec.structs import replace

from kitgen.document.tree import Block, Blocks, Heading, Inlines, Panel, Paragraph, Section, Zone
from kitgen.document.words.labels import Labels


def face(panel: Panel) -> Blocks:
    """The zones' blocks. A value joins its label, so that nothing separates them: "Physical: 3"."""
    return tuple(block for group in labelled_zones(panel.zones) for block in _joined(group))


def spoken_blocks(zone: Zone) -> Blocks:
    """Its blocks, or the words that stand for them, after its label: "Cost 5"."""
    blocks = zone.blocks
    if zone.spoken is not None:
        kind = Heading if isinstance(blocks[0], Heading) else Paragraph
        blocks = (kind((zone.spoken,), source=zone.source),) if zone.spoken else ()
    if not (zone.label and blocks):
        return blocks
    return opened_with((f"{zone.label}\xa0",), blocks, Paragraph((zone.label,), source=zone.source))


def opened_with(inlines: Inlines, blocks: Blocks, *instead: Block) -> Blocks:
    """The inlines start the first line. If no line comes first, `instead` goes before it all."""
    match blocks:
        case [Paragraph() | Heading() as first, *rest]:
            return replace(first, inlines=(*inlines, *first.inlines)), *rest
        case [Section(heading) as first, *rest]:
            heading = replace(heading, inlines=(*inlines, *heading.inlines))
            return replace(first, heading=heading), *rest
    return *instead, *blocks


def labelled_zones(zones: tuple[Zone, ...]) -> Iterator[tuple[Zone, ...]]:
    """Each zone alone, but for a label, which comes with its value."""
    waiting = iter(zones)
    for zone in waiting:
        yield (zone, next(waiting)) if zone.labels_next else (zone,)


def copies(panel: Panel, labels: Labels) -> tuple[Paragraph, ...]:
    """What the eye gets from the sheet. It is heard after the heading or, with none, last."""
    if panel.copies <= 1:
        return ()
    return (Paragraph((labels.counted("copies", panel.copies),), "remark"),)


def front(panel: Panel, labels: Labels, blocks: Blocks) -> Blocks:
    """Some blocks of the panel's face, from the first, with its copies told in their place."""
    at = 1 if panel.heading else len(blocks)
    return (*blocks[:at], *copies(panel, labels), *blocks[at:])


def back(panel: Panel, labels: Labels) -> tuple[str, Panel] | None:
    """The word that announces the back, and the back. One that is shared is heard only once."""
    return (labels.back, panel.back) if panel.back and panel.back_is_spoken else None


def _joined(group: tuple[Zone, ...]) -> Iterator[Block]:
    match [block for zone in group for block in spoken_blocks(zone)]:
        case [Paragraph() as label, Paragraph() as value] if len(group) == 2:
            yield replace(label, inlines=(*label.inlines, ":\xa0", *value.inlines))
        case blocks:
            yield from blocks
