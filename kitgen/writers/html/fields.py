"""Blanks and tracks, as labelled form controls."""

from collections import Counter

from kitgen.document.spoken import reading_order
from kitgen.document.tree import Field, Paragraph, Tiles
from kitgen.writers.html.context import Context
from kitgen.writers.html.markup import element, escape, number, spoken_text
from kitgen.writers.html.panels import write_panel
from kitgen.writers.html.pictures import rems


def write_field(field: Field, context: Context) -> str:
    name = context.anchors.claim()
    # Chromium would have the label read, and then read again as the field's name.
    label = element("label", escape(field.label), for_=name, aria_hidden="true")
    control = write_control(field, context, name)
    pieces = (control, label) if field.style == "checkbox" else (label, control)
    return element("p", " ".join(pieces), class_=f"field {field.style}")


def write_control(field: Field, context: Context, name: str | None = None) -> str:
    """The box alone, which says its own name."""
    spoken = field.spoken
    if field.label.casefold() not in spoken.casefold():
        # WCAG 2.5.3: someone who speaks to the computer says the label that they see.
        spoken = ", ".join(filter(None, (field.label, spoken)))
    attributes = {"id": name, "aria_label": escape(spoken)}
    is_page = not context.shared.is_epub
    if is_page:
        attributes |= _saved_as(context.anchors.field_name(field.name))
    if field.style == "checkbox":
        return element("input", type="checkbox", **attributes)
    if field.lines > 1 or (is_page and field.style == "line"):  # only a textarea can grow
        return element("textarea", rows=field.lines, dir="auto", **attributes)
    return element("input", type="text", dir="auto", **attributes)


def write_track(track: Tiles, context: Context) -> str:
    """Radio buttons, of which the checked one is where the token stands."""
    outline, group = context.anchors.outline, context.anchors.claim()
    title = escape(outline[-1].title) if outline else None
    saved = _saved_as(context.anchors.field_name(track.choice))
    spaces, met = "", Counter[str]()
    for index, panel in enumerate(track.panels, 1):
        face = reading_order.face(panel)
        words = [spoken_text(block.inlines) for block in face if isinstance(block, Paragraph)]
        words = list(filter(None, words)) or [str(index)]
        met[words[0]] += 1
        value = words[0] if met[words[0]] == 1 else f"{words[0]}~{met[words[0]]}"
        button = element(
            "input",
            type="radio",
            name=group,
            value=escape(value),
            aria_label=escape(", ".join(words)),
            **saved,
        )
        shown = element("div", write_panel(panel, context), aria_hidden="true")
        spaces += element("div", button + shown) + "\n"
    style = f"--width:{number(rems(track.panels[0].size.width, context.shared.medium))}rem"
    return element("div", spaces, class_="track", role="radiogroup", aria_label=title, style=style)


def _saved_as(name: str) -> dict[str, str]:
    """The page restores what was typed, so the browser need not."""
    return {"data_field": escape(name), "autocomplete": "off"}
