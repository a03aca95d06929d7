"""A theme's colours as CSS properties, for light, dark and forced-colour modes."""

from dataclasses import dataclass

from kitgen.document.contrast import contrast, is_dark
from kitgen.document.medium import BASE_COLOURS, Theme
from kitgen.writers.html.colours import at_night, legible

_GRAPHIC_CONTRAST = 3
_WASH_CONTRAST = 1.3  # anything fainter than this is a background, and not a mark


@dataclass(frozen=True)
class Inking:
    """The colours of some text and of what it stands on, by name or as `#rrggbb`."""

    ground: str = "paper"
    ink: str = "ink"
    accent: str = "accent"


@dataclass(frozen=True)
class Scheme:
    selector: str
    light: dict[str, str]
    dark: dict[str, str]


class Palette:
    """Gives a class to each inking that a document uses."""

    def __init__(self, theme: Theme) -> None:
        self._colours = {**BASE_COLOURS, **theme.colours}
        # Numbered, since a theme's names are its author's and need not suit CSS.
        self.slots = {name: slot for slot, name in enumerate(self._colours)}
        self._classes: dict[Inking, str] = {}

    def hex(self, colour: str) -> str:
        return f"#{bytes.fromhex(self._colours.get(colour, colour)[1:]).hex()}"

    def class_of(self, inking: Inking) -> str:
        return self._classes.setdefault(inking, f"inking-{len(self._classes)}")

    def schemes(self) -> list[Scheme]:
        selectors = [(Inking(), ":root"), *((i, f".{name}") for i, name in self._classes.items())]
        return [
            Scheme(selector, self._properties(i, night=False), self._properties(i, night=True))
            for i, selector in selectors
        ]

    def forced(self) -> dict[str, str]:
        """Browsers leave drawings alone in forced colours, so each colour is sorted here."""
        paper = self.hex("paper")
        return {
            f"theme-{slot}": "Canvas" if contrast(self.hex(name), paper) < 2 else "CanvasText"
            for name, slot in self.slots.items()
        }

    def _properties(self, inking: Inking, *, night: bool) -> dict[str, str]:
        turned = night and not is_dark(self.hex(inking.ground))

        def shade(colour: str) -> str:
            return at_night(self.hex(colour)) if turned else self.hex(colour)

        ground, tint = shade(inking.ground), shade("tint")
        if contrast(tint, ground) > _WASH_CONTRAST or inking.ground != "paper":
            tint = ground

        def text(colour: str) -> str:
            return legible(legible(shade(colour), tint), ground)

        return {
            "paper": ground,
            "tint": tint,
            "ink": text(inking.ink),
            "muted": text("muted" if inking.ink == "ink" else inking.ink),
            "accent": text(inking.accent),
            "line": legible(shade(inking.accent), ground, _GRAPHIC_CONTRAST),
            "rule": legible(shade("rule"), ground, _GRAPHIC_CONTRAST),
            "plate": self.hex(inking.ground),
            **{f"theme-{slot}": shade(name) for name, slot in self.slots.items()},
        }
