"""A theme's colours as CSS properties, for light, dark and forced-colour modes."""

from msgspec import Struct

from kitgen.document.geometry.contrast import contrast, is_dark
from kitgen.document.theme import BASE_COLOURS, Theme
from kitgen.writers.html.colours import in_dark_mode, legible

_GRAPHIC_CONTRAST = 3
_WASH_CONTRAST = 1.3  # anything fainter than this is a background, and not a mark


class TextColours(Struct, frozen=True):
    """The colours of some text and of what it stands on, by name or as `#rrggbb`."""

    ground: str = "paper"
    ink: str = "ink"
    accent: str = "accent"


class Palette:
    """Gives a class to each set of colours that a document uses."""

    def __init__(self, theme: Theme) -> None:
        self.colours = {**BASE_COLOURS, **theme.colours}
        # Numbered, since a theme's names are its author's and need not suit CSS.
        self.slots = {name: slot for slot, name in enumerate(self.colours)}
        self._classes: dict[TextColours, str] = {}

    def hex(self, colour: str) -> str:
        return f"#{bytes.fromhex(self.colours.get(colour, colour)[1:]).hex()}"

    def class_of(self, colours: TextColours) -> str:
        return self._classes.setdefault(colours, f"inking-{len(self._classes)}")

    def scheme(self, *, dark: bool) -> dict[str, dict[str, str]]:
        """The properties of each selector, on a light page or a dark one."""
        selectors = {":root": TextColours()} | {f".{n}": c for c, n in self._classes.items()}
        return {selector: self._properties(c, dark=dark) for selector, c in selectors.items()}

    def forced(self) -> dict[str, str]:
        """Browsers leave drawings alone in forced colours, so each colour is sorted here."""
        paper = self.hex("paper")
        return {
            f"theme-{slot}": "Canvas" if contrast(self.hex(name), paper) < 2 else "CanvasText"
            for name, slot in self.slots.items()
        }

    def _properties(self, colours: TextColours, *, dark: bool) -> dict[str, str]:
        turned = dark and not is_dark(self.hex(colours.ground))

        def shade(colour: str) -> str:
            return in_dark_mode(self.hex(colour)) if turned else self.hex(colour)

        ground, tint = shade(colours.ground), shade("tint")
        if contrast(tint, ground) > _WASH_CONTRAST or colours.ground != "paper":
            tint = ground

        def text(colour: str) -> str:
            return legible(legible(shade(colour), tint), ground)

        return {
            "paper": ground,
            "tint": tint,
            "ink": text(colours.ink),
            "muted": text("muted" if colours.ink == "ink" else colours.ink),
            "accent": text(colours.accent),
            "line": legible(shade(colours.accent), ground, _GRAPHIC_CONTRAST),
            "rule": legible(shade("rule"), ground, _GRAPHIC_CONTRAST),
            "trim": shade("trim" if "trim" in self.colours else colours.accent),
            "plate": self.hex(colours.ground),
            **{f"theme-{slot}": shade(name) for name, slot in self.slots.items()},
        }
