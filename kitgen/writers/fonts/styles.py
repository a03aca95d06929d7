"""The fonts of a document, and the styles that text is set in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Literal

from kitgen.document.fonts import BODY, FIGURES, HEADING, Family
from kitgen.document.medium import Medium
from kitgen.document.words.languages import is_right_to_left
from kitgen.sources.font_ranking import Need
from kitgen.sources.installed_fonts import InstalledFonts
from kitgen.writers.fonts.faces import FontFace, bundled_face
from kitgen.writers.fonts.shaping import StyledFace
from kitgen.writers.fonts.typefaces import Typeface

# Heavy is the weight of titles, which the theme's heading font takes if there is one.
Weight = Literal["regular", "bold", "heavy", "mono"]

_BUNDLED: dict[tuple[Weight, bool], str] = {
    ("regular", False): "AtkinsonHyperlegibleNext-Regular",
    ("regular", True): "AtkinsonHyperlegibleNext-Italic",
    ("bold", False): "AtkinsonHyperlegibleNext-Bold",
    ("bold", True): "AtkinsonHyperlegibleNext-BoldItalic",
    ("heavy", False): "AtkinsonHyperlegibleNext-ExtraBold",
    ("heavy", True): "AtkinsonHyperlegibleNext-BoldItalic",
    ("mono", False): "DejaVuSansMono",
    ("mono", True): "DejaVuSansMono",
}
_FIGURES = "LeagueSpartan-Bold"


def typing_face() -> FontFace:
    """For what people type into fields, which may be any letter."""
    return bundled_face(_BUNDLED["regular", False])


class Fonts:
    """The theme's fonts, then Atkinson Hyperlegible, then the fallbacks, then the computer's."""

    def __init__(self, medium: Medium) -> None:
        self._medium = medium
        self.language = medium.labels.language
        self.right_to_left = is_right_to_left(self.language)
        self._face = cache(FontFace)
        self._installed = InstalledFonts()
        self.style = cache(partial(Style, self))
        self.typeface = cache(self._typeface)

    @cached_property
    def ordinary(self) -> "Fonts":
        """Those of the edition that is not large print."""
        return Fonts(self._medium.in_large_print(None))

    def _typeface(self, weight: Weight, italic: bool, family: str, language: str) -> Typeface:
        named, bold = self._medium.theme.fonts, weight in ("bold", "heavy")
        family = family or (HEADING if weight == "heavy" else BODY)
        # A display face is heavy enough as its designer chose it.
        is_display = family == HEADING or (family != BODY and weight == "heavy")
        chosen = [
            self._styled(named[name], bold and not (is_display and name == family), italic)
            for name in dict.fromkeys((family, BODY))
            if name in named
        ]
        bundled = [StyledFace(bundled_face(_BUNDLED[weight, italic]))]
        if family == FIGURES and FIGURES not in named:
            chosen.insert(0, StyledFace(bundled_face(_FIGURES)))
        is_bundled_first = self._medium.large_print or weight == "mono"
        faces = bundled + chosen if is_bundled_first else chosen + bundled
        faces += (self._styled(each, bold, italic) for each in self._medium.fonts)

        def installed(characters: str, need: Need) -> Iterator[StyledFace]:
            for each in self._installed.families_with(characters, need):
                yield self._styled(each, bold, italic)
                yield self._styled(Family(each.regular), bold, italic)  # which may have more

        return Typeface(faces, installed, language or self.language, bold=bold, italic=italic)

    def _styled(self, family: Family, bold: bool, italic: bool) -> StyledFace:
        if bold and italic and family.bold_italic:
            return StyledFace(self._face(family.bold_italic))
        if italic and family.italic:
            return StyledFace(self._face(family.italic), bold)
        if bold and family.bold:
            return StyledFace(self._face(family.bold), False, italic)
        return StyledFace(self._face(family.regular), bold, italic)


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    """Compared by identity, which is quick. `Fonts.style` gives the same one each time."""

    fonts: Fonts
    size: float
    weight: Weight = "regular"
    colour: str = "ink"
    family: str = ""  # a name in the theme's fonts, if the weight is not to choose
    italic: bool = False
    rise: float = 0
    struck: bool = False
    language: str = ""  # if it is not the document's
    typeface: Typeface = field(init=False)

    def __post_init__(self) -> None:
        typeface = self.fonts.typeface(self.weight, self.italic, self.family, self.language)
        object.__setattr__(self, "typeface", typeface)

    @property
    def cap_height(self) -> float:
        return self.size * self.typeface.first.cap_height_ems

    def width(self, text: str) -> float:
        return self.typeface.width(text) * self.size

    def baseline(self, middle: float) -> float:
        """Where to set the baseline so that capitals are centred on `middle`."""
        return middle + self.cap_height / 2
