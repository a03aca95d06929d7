"""Cards, counters and boards. Their zones reflow, one after another in reading order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from kitgen.document import tree
from kitgen.document.shapes import Box
from kitgen.document.tree import Panel, Zone
from kitgen.document.units import MM, Rect
from kitgen.writers.html.context import Place
from kitgen.writers.html.inlines import words_of
from kitgen.writers.html.markup import classes, element, escape, number
from kitgen.writers.html.palette import Inking
from kitgen.writers.html.pictures import rems

_NARROW = 25 * MM
_LARGEST_TYPE, _LARGEST_HEADING = 2, 2.2


def write_panels(panels: Sequence[Panel], place: Place, align: str = "left") -> str:
    if not panels:
        return ""
    items = "".join(element("li", write_panel(panel, place)) + "\n" for panel in panels)
    style = f"--width:{number(rems(panels[0].size.width, place.edition.medium))}rem"
    # Safari does not announce a list without bullets, unless it is given the role.
    return element("ul", items, class_=f"panels from-{align}", role="list", style=style)


def write_panel(panel: Panel, place: Place) -> str:
    words = place.edition.medium.words
    is_section = bool(panel.heading and words_of(panel.heading.inlines))
    ground = _fill_behind(panel.zones, panel) or panel.ground or place.inking.ground
    accent = panel.zones[0].colour if panel.zones else place.inking.accent
    inking = Inking(ground, accent=accent)
    inner = replace(place, depth=place.depth + is_section, inking=inking, in_panel=True)
    # Emblems are not heard, so they can go first and have the text flow round them.
    zones = sorted(panel.zones, key=lambda zone: not _is_emblem(zone, panel))
    content = "".join(_zones(zones, panel, inner))
    if panel.tab and not is_section:
        content = _remark(panel.tab) + content
    if panel.copies > 1:
        content += _remark(f"{panel.copies} {words.copies}")
    if panel.back and panel.back_is_heard:
        back = _remark(words.back) + write_panel(panel.back, replace(place, depth=inner.depth))
        content += element("div", back, class_="back")
    holds_panels = any(isinstance(b, Panel | tree.Tiles) for z in panel.zones for b in z.blocks)
    kind = "tray" if holds_panels and ground == place.inking.ground else "panel"
    return element(
        "section" if is_section else "div", content, class_=classes(kind, _inked(inking, place))
    )


def _zones(zones: Iterable[Zone], panel: Panel, place: Place) -> Iterator[str]:
    """Small zones share a line while there is room, and a figure keeps its label above it."""
    for left, run in groupby(zones, lambda zone: zone.rect.x if _is_small(zone, panel) else None):
        content = "".join(_zone(zone, panel, place) for zone in run)
        yield content if left is None else element("div", content, class_="stat")


def _zone(zone: Zone, panel: Panel, place: Place) -> str:
    ground = _fill_behind((zone,), panel) or place.inking.ground
    inking = Inking(ground, zone.ink, zone.colour)
    content = place.write_blocks(zone.blocks, replace(place, inking=inking))
    if _is_emblem(zone, panel):
        return element("div", content, class_="emblem")
    size = min(rems(zone.size, place.edition.medium), _LARGEST_TYPE)
    style = [f"font-size:{number(size)}rem"] if size > 1 else []
    if any(isinstance(block, tree.Heading | tree.Section) for block in zone.blocks):
        style.append(f"--name:{number(min(max(zone.heading_scale, 1), _LARGEST_HEADING))}em")
    kinds = classes(
        "zone",
        "filled" if ground != place.inking.ground else None,
        None if zone.align == "left" else f"to-{zone.align}",
        _inked(inking, place),
    )
    return element("div", content, class_=kinds, style=";".join(style) or None) + "\n"


def _is_small(zone: Zone, panel: Panel) -> bool:
    is_text = all(isinstance(block, tree.Paragraph | tree.Field) for block in zone.blocks)
    return is_text and max(zone.rect[2:]) < min(_NARROW, panel.size.width / 3)


def _is_emblem(zone: Zone, panel: Panel) -> bool:
    """A small decoration by the panel's heading."""
    match zone.blocks:
        case (tree.Drawing(picture, tree.DECORATION),) if panel.heading:
            return picture.size.width < panel.size.width / 4
    return False


def _fill_behind(zones: tuple[Zone, ...], panel: Panel) -> str | None:
    """The colour that these zones are printed on. Their ink was chosen to suit it."""
    for box in (shape for shape in reversed(panel.decoration) if isinstance(shape, Box)):
        if box.pen.fill and all(_covers(box.rect, zone.rect) for zone in zones):
            return box.pen.fill
    return None


def _covers(outer: Rect, inner: Rect) -> bool:
    x, y, width, height = outer.inset(-0.01)
    return x <= inner.x <= x + width - inner.width and y <= inner.y <= y + height - inner.height


def _inked(inking: Inking, place: Place) -> str | None:
    return None if inking == place.inking else place.edition.palette.class_of(inking)


def _remark(text: str) -> str:
    return element("p", escape(text), class_="remark") + "\n"
