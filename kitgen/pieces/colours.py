"""Colours as a layout names them."""

from typing import Annotated

from pydantic import Discriminator, Tag

from kitgen.sources.config.specs import Spec, Template


class ColourBy(Spec):
    """A colour for each value of a column."""

    by: Template
    values: dict[str, Template]
    otherwise: Template | None = None


Colour = Annotated[
    Annotated[Template, Tag("colour")] | Annotated[ColourBy, Tag("by column")],
    Discriminator(lambda value: "by column" if isinstance(value, dict) else "colour"),
]
