"""Cards, counters and boards. Their zones reflow, one after another in reading order."""

from collections.abc import Sequence

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.spoken import reading_order
from kitgen.document.tree import Panel, Zone
from kitgen.writers.html.context import Context
from kitgen.writers.html.fonts import font_class
from kitgen.writers.html.markup import classes, element, escape, number
from kitgen.writers.html.palette import TextColours
from kitgen.writers.html.pictures import rems

_MAX_TYPE, _MAX_HEADING = 2, 2.2


def write_panels(panels: Sequence[Panel], context: Context, align: str = "left") -> str:
    if not panels:
        return ""
    items = "".join(element("li", write_panel(panel, context)) + "\n" for panel in panels)
    style = f"--width:{number(rems(panels[0].size.width, context.shared.medium))}rem"
    # Safari does not announce a list without bullets, unless it is given the role.
    return element("ul", items, class_=f"panels from-{align}", role="list", style=style)


def write_panel(panel: Panel, context: Context) -> str:
    labels = context.shared.medium.labels
    ground = panel.fill or panel.ground or context.colours.ground
    accent = panel.zones[0].colour if panel.zones else context.colours.accent
    colours = TextColours(ground, accent=accent)
    inner = replace(context.under(panel.heading), colours=colours, panel=panel)
    is_section = inner.depth > context.depth
    spoken = (
        replace(z, blocks=reading_order.spoken_blocks(z), label="", spoken=None)
        for z in panel.zones
    )
    zones, copies = tuple(z for z in spoken if z.blocks), reading_order.copies(panel, labels)
    if panel.heading and copies:
        first = replace(zones[0], blocks=reading_order.front(panel, labels, zones[0].blocks))
        zones, copies = (first, *zones[1:]), ()
    # Emblems are not heard, so they can go first and have the text flow round them.
    groups = sorted(reading_order.labelled_zones(zones), key=lambda g: g[0].role != "emblem")
    content = "".join(_group(group, inner) for group in groups)
    content += context.write_blocks(copies, inner)
    if panel.tab and not is_section:
        content = _remark(panel.tab) + content
    if back := reading_order.back(panel, labels):
        face = write_panel(back[1], replace(context, depth=inner.depth))
        content += element("div", _remark(back[0]) + face, class_="back")
    holds_panels = any(isinstance(b, Panel | tree.Tiles) for z in panel.zones for b in z.blocks)
    kind = "tray" if holds_panels and ground == context.colours.ground else "panel"
    kinds = classes(kind, _colour_class(colours, context))
    return element("section" if is_section else "div", content, class_=kinds)


def _group(zones: tuple[Zone, ...], context: Context) -> str:
    """Small zones share a line while there is room, and a value keeps its label above it."""
    content = "".join(_zone(zone, context) for zone in zones)
    is_small = all(zone.role == "stat" for zone in zones)
    return element("div", content, class_="stat") if is_small else content


def _zone(zone: Zone, context: Context) -> str:
    ground = zone.ground or context.colours.ground
    colours = TextColours(ground, zone.ink, zone.colour)
    content = context.write_blocks(zone.blocks, replace(context, colours=colours))
    if zone.role == "emblem":
        return element("div", content, class_="emblem")
    size = min(rems(zone.size, context.shared.medium), _MAX_TYPE)
    style = [f"font-size:{number(size)}rem"] if size > 1 else []
    if any(isinstance(block, tree.Heading | tree.Section) for block in zone.blocks):
        style.append(f"--name:{number(min(max(zone.heading_scale, 1), _MAX_HEADING))}em")
    kinds = classes(
        "zone",
        font_class(zone.font, context.shared.medium),
        "filled" if ground != context.colours.ground else None,
        None if zone.align == "left" else f"to-{zone.align}",
        _colour_class(colours, context),
    )
    return element("div", content, class_=kinds, style=";".join(style) or None) + "\n"


def _colour_class(colours: TextColours, context: Context) -> str | None:
    return None if colours == context.colours else context.shared.palette.class_of(colours)


def _remark(text: str) -> str:
    return element("p", escape(text), class_="remark") + "\n"
