"""A game's character, from which every edition takes its colours, type and ornament."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from msgspec import Meta, Struct

from kitgen.document.fonts import HEADING, Family
from kitgen.document.geometry.shapes import Picture
from kitgen.document.geometry.units import MM

PLAIN = "plain"
BASE_COLOURS = {
    "ink": "#1a1a1a",
    "muted": "#505050",
    "rule": "#8a8a8a",
    "paper": "#ffffff",
    "accent": "#1f4468",
    "tint": "#eef2f6",
}


class Manner(Struct, frozen=True):
    """How a theme draws each thing."""

    corners: Literal["round", "cut", "scooped"] = "round"
    border: Literal["single", "heavy", "double", "dotted"] = "single"
    headings: Literal["plain", "tab", "dots", "taper", "double", "stepped"] = "plain"
    notes: Literal["bar", "fill", "box", "scroll"] = "bar"
    tables: Literal["rules", "stripes"] = "rules"
    heading_scale: Annotated[float, Meta(ge=0.7, le=1.5)] = 1  # for a typeface that looks small


@dataclass(frozen=True)
class Theme:
    colours: Mapping[str, str] = field(default_factory=lambda: BASE_COLOURS)
    corner: float = 0
    ornament: Picture | None = None  # by chapters' headings
    fonts: Mapping[str, Family] = field(default_factory=dict)  # body, heading, and any for zones
    hyphenate: bool = False
    manner: Manner = field(default_factory=Manner)
    emblem: Picture | None = None  # with one, books get a cover and cards a back
    pattern: Picture | None = None  # one tile
    type_colours: tuple[str, ...] = ()  # for the types of a deck's cards, in turn

    @property
    def trim(self) -> str:
        """The colour of ornament, which is never that of text."""
        return "trim" if "trim" in self.colours else "accent"

    def over(self, own: "Theme") -> "Theme":
        """A game's other colours and typefaces stay, since its pieces name them."""
        changed = {key: c for key, c in self.colours.items() if c != BASE_COLOURS.get(key)}
        usual = {key: BASE_COLOURS[key] for key in ("accent", "tint")}
        fonts = {name: family for name, family in own.fonts.items() if name != HEADING}
        return replace(
            self,
            colours={**own.colours, **usual, **changed},
            fonts={**fonts, **self.fonts},
            hyphenate=own.hyphenate,
        )


PLAIN_THEME = Theme(corner=2.5 * MM)  # of a lone deck or book
