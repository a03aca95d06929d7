"""Blanks, as labelled form controls."""

from kitgen.document.tree import Field
from kitgen.writers.html.context import Context
from kitgen.writers.html.markup import element, escape


def write_field(field: Field, context: Context) -> str:
    name = context.anchors.claim()
    spoken = field.spoken
    if field.label.casefold() not in spoken.casefold():
        # WCAG 2.5.3: someone who speaks to the computer says the label that they see.
        spoken = ", ".join(filter(None, (field.label, spoken)))
    attributes = {"id": name, "aria_label": None if spoken == field.label else escape(spoken)}
    label = element("label", escape(field.label), for_=name)
    if field.style == "checkbox":
        pieces = element("input", type="checkbox", **attributes), label
    elif field.lines > 1:
        pieces = label, element("textarea", rows=field.lines, **attributes)
    else:
        pieces = label, element("input", type="text", **attributes)
    return element("p", " ".join(pieces), class_=f"field {field.style}")
